from collinearity_lab.views import Group, View

ABOUT = View(
    name="indicator",
    order=6,
    group=Group.CAUSE,
    label="Indicator",
    topic="Indicator columns",
    question="What does a column for one row do?",
)
