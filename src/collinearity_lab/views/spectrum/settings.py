from collinearity_lab.settings.kinds import Amount, Choice
from collinearity_lab.settings.shared import Experiment
from collinearity_lab.settings.stops import decades


class SpectrumSettings(Experiment):
    design = Choice(
        "rho",
        "Design",
        "How the predictors are drawn.",
        {"rho": "Two with correlation ρ", "pair": "Pair: x₂ = 2x₁ + δ", "triple": "Triple: x₃ = x₁ + x₂ + δ"},
    )
    delta_sd = Amount(0.1, "SD of the gap δ", "δ is random. Less makes the dependency tighter.", decades(0.001, 10))
    x2_units = Amount(1.0, "Units of x₂", "Multiplies x₂, as from m to mm.", decades(0.001, 1000, (1, 2, 5)))
    x2_origin = Amount(
        0.0, "Origin of x₂", "Is added to x₂, as from °C to kelvin.", (0, *decades(1, 10_000, (1, 2, 5)))
    )

    def unused(self) -> set[str]:
        return {"delta_sd"} if self.design == "rho" else {"rho"}

    def cost(self) -> float:
        return 2 * super().cost()
