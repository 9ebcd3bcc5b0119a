from collinearity_lab.views import View

ABOUT = View(
    name="data",
    order=8,
    label="Your data",
    topic="Diagnosing a real table",
    question="Which columns of my table are entangled, and what does it cost?",
)
