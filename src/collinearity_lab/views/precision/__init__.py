from collinearity_lab.views import Group, View

ABOUT = View(
    name="precision",
    order=8,
    group=Group.ARITHMETIC,
    label="Precision",
    topic="Rounding error",
    question="How many digits does each solver keep?",
    shows_model=True,
)
