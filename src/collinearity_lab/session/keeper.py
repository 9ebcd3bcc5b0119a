"""Tells the browser what to store, and which entries to add to its history."""

from typing import Any

from collinearity_lab.session import links, records
from collinearity_lab.session.records import Stored
from collinearity_lab.session.visit import Visit
from collinearity_lab.session.work import Desk


class Keeper:
    def __init__(self) -> None:
        self._stored = Stored()
        self._may_store = False
        self._left: list[dict[str, Any]] = []

    def begin(self, stored: Stored) -> None:
        """What a later release stored is not ours to overwrite."""
        self._stored, self._may_store, self._left = stored, not stored.is_from_a_later_release, []

    def leave(self, visit: Visit, replaced: Desk | None) -> None:
        """The visit becomes an entry that Back leads to."""
        self._left.append({"link": links.write(visit), "entry": records.entry(visit.work, *filter(None, [replaced]))})

    def news(self, visit: Visit) -> dict[str, Any]:
        """The last of `history` is the present entry."""
        earlier, left = self._stored, self._left
        self._stored, self._left = Stored.of(visit.work), []
        if not self._may_store:
            return {"history": [{"link": links.write(visit), "entry": {}}], "browser": {}, "tab": {}}
        return {
            "history": [*left, {"link": links.write(visit), "entry": self._stored.entry}],
            "browser": records.changes(earlier.browser, self._stored.browser),
            "tab": records.changes(earlier.tab, self._stored.tab),
        }
