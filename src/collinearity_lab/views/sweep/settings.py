from collections.abc import Sequence

from collinearity_lab.settings import Settings
from collinearity_lab.settings.shared import ManyRhos, Solving
from collinearity_lab.settings.stops import steps

_POSITIVE = (*steps(0.1, 0.9, 0.1), 0.95, 0.98, 0.99)
GRID = (*(-rho for rho in reversed(_POSITIVE)), 0.0, *_POSITIVE)


class SweepSettings(ManyRhos, Solving):
    """The shared settings. Here `rho` only marks one place among those of the grid."""

    def rhos(self) -> Sequence[float]:
        return GRID

    def solver_name(self) -> str:
        return self.solver

    def cost_after(self, earlier: Settings) -> float:
        return self._cost_of_fitting(self.rho) if self.differs_only_in(earlier, "rho") else super().cost_after(earlier)
