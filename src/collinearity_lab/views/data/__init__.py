from collinearity_lab.views import Group, View

ABOUT = View(
    name="data",
    order=9,
    group=Group.PRACTICE,
    label="Your data",
    topic="Diagnosing a real table",
    question="Which columns of my table are entangled, and what does it cost?",
)
