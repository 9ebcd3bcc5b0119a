"""What a browser may ask for. An element's `data-do` names a method here."""

import base64
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from collinearity_lab.app.visit import OWN_FILE, Visit
from collinearity_lab.controls import Number
from collinearity_lab.errors import InputError
from collinearity_lab.scenarios import reader
from collinearity_lab.scenarios.format import Scenario, write_scenario
from collinearity_lab.views import find_view


@dataclass
class Actions:
    """Applies one batch of requests to a visit, and notes what the reply must do besides drawing."""

    visit: Visit
    reply: dict[str, Any] = field(default_factory=dict)
    touched: set[str] = field(default_factory=set)  # controls whose widgets may now show a refused value
    wants_table: bool = False
    wants_everything: bool = False

    def apply(self, request: Mapping[str, Any]) -> None:
        arguments = dict(request)
        try:
            getattr(self, f"_do_{arguments.pop('do')}")(**arguments)
        except InputError as error:
            self.visit.notices += error.faults

    def _do_set(self, name: str, value: Any) -> None:
        self.touched.add(name)
        self.visit.change({name: value})

    def _do_slide(self, name: str, value: int) -> None:
        # The request may come from the view before, if the student was quick.
        if isinstance(control := self.visit.settings.controls().get(name), Number):
            self._do_set(name, control.stops[value])

    def _do_pick(self, name: str, value: float) -> None:
        """A place on a chart, moved to the nearest stop."""
        if isinstance(control := self.visit.settings.controls().get(name), Number):
            self._do_slide(name, control.position(value))

    def _do_new_seed(self) -> None:
        self.visit.change({"seed": secrets.randbelow(1_000_000)})

    def _do_reset(self) -> None:
        self.visit.reset()

    def _do_restore(self) -> None:
        self.visit.restore()

    def _do_pin(self) -> None:
        self.visit.pinned = None if self.visit.pinned else self.visit.settings

    def _do_answer(self, name: str, value: str) -> None:
        visit = self.visit
        if (question := visit.questions.get(name)) and 1 <= int(value) <= len(question.answers):
            if question.then:
                visit.reset()
                visit.change(question.then)
            visit.commit(name, int(value))

    def _do_open(self, value: str) -> None:
        query, _, block = value.partition("#")
        self.visit.open(query)
        self.reply |= {"navigated": True, "reveal": block}

    def _do_back(self, value: str) -> None:
        self.visit.open(value)

    def _do_go(self, value: str) -> None:
        self.visit.go(find_view(value))
        self.reply["navigated"] = True

    def _do_projector(self) -> None:
        self.visit.modes ^= {"projector"}

    def _do_download(self) -> None:
        self.wants_table = True

    def _do_save(self) -> None:
        visit = self.visit
        scenario = visit.scenario or Scenario("My scenario", visit.view, {})
        self.reply["download"] = {"name": "my-scenario.toml", "text": write_scenario(scenario, visit.settings)}

    def _do_load(self, name: str, value: str) -> None:
        self.visit.own_file = reader.read(name, base64.b64decode(value))
        self.visit.begin(self.visit.own_file, OWN_FILE)
        self.reply |= {"navigated": True, "accepted": "load"}

    def _do_upload(self, name: str, value: str) -> None:
        visit = self.visit
        if attach := visit.view.model.attach:
            visit.settings, visit.pinned = attach(visit.settings, name, base64.b64decode(value)), None
            self.reply["accepted"] = "upload"

    def _do_too_large(self, name: str, value: str) -> None:
        """The browser checks sizes itself, since a huge message would close the connection."""
        raise InputError(f"{name}: the file is over {int(value) // 1_000_000} MB, the limit")

    def _do_resume(self, value: str, files: list[Mapping[str, Any]]) -> None:
        """A browser that lost its connection brings back its files and its place."""
        for request in files:
            if request["do"] == "upload":
                self.visit.open(f"view={request['view']}")
            self.apply({key: item for key, item in request.items() if key != "view"})
        self.visit.notices.clear()
        self.visit.open(value)
        self.reply.clear()
        self.wants_everything = True

    def _do_dismiss(self) -> None:
        """Every request clears the notices; this one does nothing more."""

    def _do_ping(self) -> None:
        """Any reply shows that the connection lives."""
