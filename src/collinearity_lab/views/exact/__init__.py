from collinearity_lab.views import Group, View

ABOUT = View(
    name="exact",
    order=5,
    group=Group.CAUSE,
    label="Exact",
    topic="Rank and estimability",
    question="What is still determined when columns are exactly dependent?",
)
