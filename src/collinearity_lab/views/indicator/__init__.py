from collinearity_lab.views import View

ABOUT = View(
    name="indicator",
    order=7,
    label="Indicator",
    topic="Indicator columns",
    question="What does a column for one row do?",
)
