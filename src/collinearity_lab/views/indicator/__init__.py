from collinearity_lab.views import Group, View

ABOUT = View(
    name="indicator",
    order=6,
    group=Group.CAUSE,
    label="Indicator",
    topic="Indicator columns",
    question="Collinearity rests a slope on a few rows. What if it rests on just one?",
)
