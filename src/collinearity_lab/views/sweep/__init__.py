from collinearity_lab.views import View

ABOUT = View(
    name="sweep",
    order=2,
    label="Sweep",
    topic="Every correlation at once",
    question="What changes as ρ goes from −0.99 to 0.99?",
)
