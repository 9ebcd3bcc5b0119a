from collinearity_lab.views import View

ABOUT = View(
    name="exact",
    order=6,
    label="Exact",
    topic="Rank and estimability",
    question="What is still determined when columns are exactly dependent?",
)
