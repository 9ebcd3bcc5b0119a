from collinearity_lab.views import Group, View

ABOUT = View(
    name="sweep",
    order=3,
    group=Group.HARM,
    label="Sweep",
    topic="Every correlation at once",
    question="What changes as ρ goes from −0.99 to 0.99?",
    shows_model=True,
)
