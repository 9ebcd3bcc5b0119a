from collinearity_lab.views import Group, View

ABOUT = View(
    name="sweep",
    order=3,
    group=Group.HARM,
    label="Sweep",
    topic="Every correlation at once",
    question="What changes as the correlation ρ grows, and what does not?",
    shows_model=True,
)
