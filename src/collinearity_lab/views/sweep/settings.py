from collinearity_lab.settings.shared import SolvedExperiment
from collinearity_lab.settings.stops import steps

_POSITIVE = (*steps(0.1, 0.9, 0.1), 0.95, 0.98, 0.99)
GRID = (*(-rho for rho in reversed(_POSITIVE)), 0.0, *_POSITIVE)


class SweepSettings(SolvedExperiment):
    """The shared settings. Here `rho` only marks one place among those of the grid."""

    def cost(self) -> float:
        return super().cost() * len(GRID) / 2
