from collinearity_lab.views import View

ABOUT = View(
    name="sampling",
    order=1,
    label="Sampling",
    topic="Conditioning, Collinearity, and Unstable Coefficients",
    question="What happens to the estimates when two predictors move together?",
)
