from collections.abc import Sequence

from collinearity_lab.settings.kinds import Amount
from collinearity_lab.settings.shared import ManyRhos
from collinearity_lab.settings.stops import decades

PENALTIES = decades(1e-4, 10)
CURVE_SIZES = (0, 0.5, 0.75, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999)  # the values of |ρ| that are simulated


class RemediesSettings(ManyRhos):
    penalty = Amount(0.02, "Ridge penalty", "How hard ridge pulls the slopes toward 0.", (0, *PENALTIES))

    def rhos(self) -> Sequence[float]:
        return [-size if self.rho < 0 else size for size in CURVE_SIZES]
