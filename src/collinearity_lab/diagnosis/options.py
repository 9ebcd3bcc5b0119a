"""What a user can choose about a table and its model."""

from collections.abc import Iterable

from collinearity_lab.progress import Progress
from collinearity_lab.settings import Settings
from collinearity_lab.settings.kinds import Choice, Count, Names, Switch, Text
from collinearity_lab.tables import design
from collinearity_lab.tables.cells import DECIMAL_MARKS
from collinearity_lab.tables.delimited import SEPARATORS
from collinearity_lab.tables.source import DataFile
from collinearity_lab.tables.table import DataTable

READING = ("separator", "decimal", "sheet")


def _with_auto(names: Iterable[str]) -> dict[str, str]:
    return {"auto": "Work it out"} | {name: name.capitalize() for name in names}


class Options(Settings):
    response = Text("", "Response", "The column to explain.")
    predictors = Names("Predictors", "Untick one to see what moves.")
    categorical = Names("Read as categories", "For codes such as 1, 2 and 3 that are not amounts.")
    degree = Count(1, "Polynomial degree", "Adds powers of each numeric predictor.", range(1, 21))
    intercept = Switch(True, "Intercept", "Without it, the fit goes through 0.")
    separator = Choice("auto", "Separator", "What stands between the cells.", _with_auto(SEPARATORS))
    decimal = Choice("auto", "Decimal mark", "As in 1.5 or 1,5.", _with_auto(DECIMAL_MARKS))
    sheet = Text("", "Sheet", "The sheet that holds the table.")

    @property
    def named_columns(self) -> list[str]:
        return [name for name in (self.response, *(self.predictors or ()), *(self.categorical or ())) if name]

    def read_table(self, file: DataFile, progress: Progress) -> DataTable:
        return file.table(self.separator, self.decimal, self.sheet, self.named_columns, progress)

    def model_matrix(self, table: DataTable) -> design.ModelMatrix:
        return design.build(table, self.response, self.predictors, self.categorical or (), self.degree, self.intercept)
