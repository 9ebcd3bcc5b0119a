"""The rows of "this dataset", and the code that refits them outside the lab."""

from dataclasses import dataclass

from collinearity_lab.core import Array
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
