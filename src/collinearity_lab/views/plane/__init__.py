from collinearity_lab.views import Group, View

ABOUT = View(
    name="plane",
    order=1,
    group=Group.HARM,
    label="Plane",
    topic="One dataset at a time",
    question="Why does the fit wobble when predictors move together?",
    shows_model=True,
)
