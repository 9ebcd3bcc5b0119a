from collinearity_lab.views import Group, View

ABOUT = View(
    name="remedies",
    order=7,
    group=Group.CURE,
    label="Remedies",
    topic="Bias against variance",
    question="Should I drop a predictor?",
    shows_model=True,
)
