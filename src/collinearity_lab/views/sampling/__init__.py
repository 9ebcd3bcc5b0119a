from collinearity_lab.views import Group, View

ABOUT = View(
    name="sampling",
    order=2,
    group=Group.HARM,
    label="Sampling",
    topic="Conditioning, Collinearity, and Unstable Coefficients",
    question="What happens to the estimates when two predictors move together?",
    shows_model=True,
)
