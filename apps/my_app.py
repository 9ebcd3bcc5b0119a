"""The lab inside an app of your own. Try it with `panel serve apps/my_app.py`."""

import panel as pn

from collinearity_lab import Result, explore

pn.extension(inline=True)

lab = explore("sampling", rho=0.99)


def verdict(result: Result) -> str:
    return f"β̂₂ has the wrong sign in {result.readouts['wrong_sign']:.0%} of the refits."


rows = pn.widgets.IntInput.from_param(lab.settings.param.n, label="Rows in our study", step=100)
pn.Column(rows, pn.pane.Str(pn.bind(verdict, lab.param.result)), lab, sizing_mode="stretch_width").servable()
