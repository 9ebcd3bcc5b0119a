from collinearity_lab.views import View

ABOUT = View(
    name="remedies", order=4, label="Remedies", topic="Bias against variance", question="Should I drop a predictor?"
)
