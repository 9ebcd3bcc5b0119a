from collinearity_lab.views import Group, View

ABOUT = View(
    name="spectrum",
    order=4,
    group=Group.CAUSE,
    label="Spectrum",
    topic="Eigenvalues and the valley",
    question="Why does one small eigenvalue do the damage?",
)
