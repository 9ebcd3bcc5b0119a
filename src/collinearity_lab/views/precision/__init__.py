from collinearity_lab.views import View

ABOUT = View(
    name="precision",
    order=5,
    label="Precision",
    topic="Rounding error",
    question="How many digits does each solver keep?",
)
