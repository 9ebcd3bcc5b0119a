from collections.abc import Mapping
from typing import Any, ClassVar

from collinearity_lab.settings.kinds import Amount, Index
from collinearity_lab.settings.shared import MOST_REFITS, OneRefit
from collinearity_lab.settings.stops import steps

MOST_POSTS = 200  # more rows than this would hide the plane


class PlaneSettings(OneRefit):
    drawn = Index(1, "Refits drawn so far", "The Draw buttons add to them.", (1, MOST_REFITS))
    lift = Amount(0.0, "Move the marked row", "Adds to its y. Or drag it.", steps(-10, 10, 0.1))
    row = Index(0, "The marked row", "0 is the furthest off the fence. Or tap a row.", (0, MOST_POSTS - 1))
    turn = Amount(160.0, "Turn the picture", "In degrees. Or drag it.", steps(-360, 360, 1))
    tilt = Amount(20.0, "Look down on it", "In degrees: 90 is from above.", steps(0, 90, 1))
    case_x1 = Amount(1.0, "The new case's x₁", "", steps(-3, 3, 0.1))
    case_x2 = Amount(1.0, "The new case's x₂", "", steps(-3, 3, 0.1))
    taken = Amount(0.0, "Take from x₁ what x₂ explains", "0 takes none of it, and 1 all.", steps(0, 1, 0.02))

    after_fitting: ClassVar = ("refit", "drawn", "lift", "row", "turn", "tilt", "case_x1", "case_x2", "taken")

    @property
    def dots(self) -> int:
        """How many refits are on show: all up to this one, and any that were drawn after it."""
        return min(max(self.drawn, self.refit + 1), self.refits)

    def implied_by(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """A row that was moved goes back when another row or dataset is chosen. No dot leaves the cloud."""
        if changes.get("refit", self.refit) != self.refit:
            return {"lift": 0.0, "drawn": self.dots}
        return {"lift": 0.0} if changes.get("row", self.row) != self.row else {}
