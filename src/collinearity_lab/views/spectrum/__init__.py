from collinearity_lab.views import View

ABOUT = View(
    name="spectrum",
    order=3,
    label="Spectrum",
    topic="Eigenvalues and the valley",
    question="Why does one small eigenvalue do the damage?",
)
