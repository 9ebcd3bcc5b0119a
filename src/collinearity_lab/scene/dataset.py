"""The rows of "this dataset", the code that refits them outside the lab, and the table of all the refits."""

from dataclasses import dataclass

from collinearity_lab.core import Array
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.notation.numbers import subscript
from collinearity_lab.scene.tables import Column, Table

NAME = "dataset"


@dataclass(frozen=True)
class Dataset:
    predictors: Array  # one in each row
    y: Array
    has_intercept: bool = True

    def table(self) -> Table:
        columns = [Column(f"x{index}", f"x{subscript(index)}", x) for index, x in enumerate(self.predictors, 1)]
        return Table(NAME, "This dataset", [*columns, Column("y", "y", self.y)])

    def refit_code(self) -> dict[str, str]:
        terms = " + ".join(f"x{index}" for index in range(1, len(self.predictors) + 1))
        formula = f"y ~ {terms}" if self.has_intercept else f"y ~ 0 + {terms}"
        return {
            "R": f'rows <- read.csv("{NAME}.csv", fileEncoding = "UTF-8-BOM")\nsummary(lm({formula}, data = rows))',
            "Python": "import pandas as pd\nimport statsmodels.formula.api as smf\n\n"
            f'rows = pd.read_csv("{NAME}.csv")\nprint(smf.ols("{formula}", data=rows).fit().summary())',
        }


def refits_table(simulation: Simulation) -> Table:
    intercept, beta1, beta2 = simulation.coefficients.T
    columns = [
        Column("refit", "Refit", range(simulation.refits)),
        Column("intercept", "β̂₀", intercept),
        Column("beta1", "β̂₁", beta1),
        Column("beta2", "β̂₂", beta2),
        Column("sum", "Sum", simulation.combination(1)),
        Column("difference", "Difference", simulation.combination(-1)),
        Column("r_squared", "R²", simulation.r_squared),
        Column("residual_se", "Residual SE", simulation.residual_se),
        Column("failed", "Failed", simulation.fits.failed),
    ]
    return Table("refits", "Refits", columns)
