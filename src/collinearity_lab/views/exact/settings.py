from typing import ClassVar

from collinearity_lab.settings import Settings
from collinearity_lab.settings.kinds import Amount, Choice, Lines, Switch, Text
from collinearity_lab.settings.stops import steps
from collinearity_lab.views.exact import typed

T_RANGE = (-5, 5)

_EXAMPLES = {
    "duplicate": "x1 x2 y\n0 0 2\n1 1 5\n2 2 8",
    "sum": "x1 x2 x3 y\n1 0 1 5\n0 1 1 8\n1 1 2 11\n2 1 3 14\n1 2 3 17",
    "weighted_sum": "x1 x2 x3 y\n1 0 2 5\n0 1 1 5\n1 1 3 9\n2 1 5 12\n1 2 4 12\n0 0 0 1",
    "dummy_trap": "treated control y\n1 0 6\n1 0 8\n1 0 7\n0 1 3\n0 1 5\n0 1 4",
}


class ExactSettings(Settings):
    t = Amount(
        0.0, "Step along the floor", "Step 0 is the best fit with the smallest coefficients.", steps(*T_RANGE, 0.1)
    )
    design = Choice(
        "duplicate",
        "Design",
        "A small table with an exact dependency.",
        {
            "duplicate": "Duplicate: x₂ = x₁",
            "sum": "Sum: x₃ = x₁ + x₂",
            "weighted_sum": "Weighted sum: x₃ = 2x₁ + x₂",
            "dummy_trap": "Dummy trap: a column for every group",
            "own": "Your own table",
        },
    )
    table = Lines(
        "x1 x2 x3 y\n1  2  0  4\n2  1  3  7\n3  4  2  9\n4  2  6  12\n5  7  3  15",
        "Your table",
        "One row on each line, with y last. Fractions such as 1/3 are exact.",
        typed.small_table,
    )
    intercept = Switch(True, "Intercept", "Adds a column of ones, with coefficient β₀.")
    weights = Text(
        "",
        "Weights c",
        "What to multiply each coefficient by, in order, before adding. If empty, it asks about β₁ alone.",
        typed.numbers,
    )
    point = Text("", "New point", "One value for each predictor. If empty, x₁ is 1 and the rest are 0.", typed.numbers)

    belongs_to: ClassVar = {"weights": ("design", "intercept"), "point": ("design",)}

    def unused(self) -> set[str]:
        return set() if self.design == "own" else {"table"}

    def data(self) -> typed.SmallTable:
        return typed.small_table(_EXAMPLES.get(self.design, self.table))
