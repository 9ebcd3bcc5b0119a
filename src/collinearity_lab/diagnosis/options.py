"""What a user can choose about a table and its model."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import fields

from collinearity_lab.errors import within
from collinearity_lab.files import File
from collinearity_lab.progress import Progress
from collinearity_lab.settings import Settings
from collinearity_lab.settings.kinds import Choice, Codes, Count, Names, RowNumber, Switch, Text
from collinearity_lab.tables import Reading, design, source
from collinearity_lab.tables.cells import DECIMAL_MARKS
from collinearity_lab.tables.delimited import SEPARATORS
from collinearity_lab.tables.fields import DataTable

READING = ("encoding", "separator", "decimal", "sheet", "header_row", "first_row", "last_row", "missing")
"""The options that are about one file, rather than about its columns."""


def _with_auto(names: Iterable[str]) -> dict[str, str]:
    return {"auto": "Work it out"} | {name: name.capitalize() for name in names}


def _check_encoding(name: str) -> None:
    """Python also has codecs that are no character sets, such as punycode."""
    try:
        known_as = codecs.lookup(name or "utf-8").name
    except (LookupError, ValueError):
        known_as = ""
    if not re.match(r"utf-[^7]|cp|iso|mac|koi8|gb|big5|shift|euc|tis|ascii", known_as):
        raise ValueError("must be the name of an encoding, such as utf-8, cp1250 or cp1251")


class Options(Settings):
    response = Text("", "Response", "The column to explain.")
    predictors = Names("Predictors", "Untick one to see what moves.")
    categorical = Names("Read as categories", "Exactly as typed: for codes such as 1, 2, 3 or NA.")
    numeric = Names("Read as numbers", "Every number is real, and anything else is missing.")
    degree = Count(1, "Polynomial degree", "Adds powers of each numeric predictor.", range(1, 21))
    intercept = Switch(True, "Intercept", "Without it, the fit goes through 0.")
    encoding = Text("", "Encoding", "Such as cp1250 (Central European) or cp1251 (Cyrillic).", _check_encoding)
    separator = Choice("auto", "Separator", "What stands between the cells.", _with_auto(SEPARATORS))
    decimal = Choice("auto", "Decimal mark", "As in 1.5 or 1,5.", _with_auto(DECIMAL_MARKS))
    sheet = Text("", "Sheet", "The sheet that holds the table.")
    header_row = RowNumber("Header row", "0 if there is none. Empty works it out.")
    first_row = RowNumber("First row", "The data start here. Empty works it out.", least=1)
    last_row = RowNumber("Last row", "Every row up to it is data. Empty works it out.", least=1)
    missing = Codes("Missing codes", "Such as -999, with commas between.")

    @property
    def named_columns(self) -> list[str]:
        lists = (self.predictors or (), self.categorical or (), self.numeric or ())
        return [name for names in ((self.response,), *lists) for name in names if name]

    @property
    def reading(self) -> Reading:
        return Reading(**{item.name: getattr(self, item.name) for item in fields(Reading)})

    def read_table(self, file: File, progress: Progress) -> DataTable:
        with within(file.name):
            return source.read_table(file, self.reading, progress)

    def model_matrix(self, table: DataTable) -> design.ModelMatrix:
        with within(table.source):
            for option in ("categorical", "numeric"):
                for name in getattr(self, option) or ():
                    table.field(name, option)
            return design.build(table, self.response, self.predictors, self.degree, self.intercept)
