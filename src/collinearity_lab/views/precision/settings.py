from collinearity_lab.core.designs import Correlated
from collinearity_lab.settings.kinds import Amount, Choice
from collinearity_lab.settings.shared import Rho, Rows, Seeded, Sigma, Truth
from collinearity_lab.settings.stops import decades

GAPS = (*(10.0**-nines for nines in range(16)), 2.0**-53)  # values of 1 − |ρ|, down to the last float before 1


class PrecisionSettings(Rho, Sigma, Rows, Seeded):
    dtype = Choice(
        "float64",
        "Arithmetic",
        "Each stored number has about 16 digits, or about 7.",
        {"float64": "float64", "float32": "float32"},
    )
    nudge = Amount(
        1e-6, "Size of the nudge", "How far y is moved, as a share of its size.", decades(1e-16, 0.1, (1, 3))
    )
    direction = Choice(
        "random", "Direction", "The worst is the one that moves β̂ most.", {"random": "Random", "worst": "Worst"}
    )

    def population(self, rho: float) -> Correlated:
        return Correlated(rho, self.sigma, (Truth.true_beta1, Truth.true_beta2))

    def cost(self) -> float:
        return self.n * len(GAPS) * 10
