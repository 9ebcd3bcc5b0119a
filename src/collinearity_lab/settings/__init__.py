"""A view's settings, as one value. Each is declared once, and every host reads users' input through it."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any, ClassVar, NamedTuple, Self

import param

from collinearity_lab.errors import Fault, InputError, suggest
from collinearity_lab.files import File
from collinearity_lab.settings.kinds import Control


class Reading(NamedTuple):
    values: dict[str, Any]  # the good ones
    faults: list[Fault]  # one for each bad one


class Settings(param.Parameterized):
    """Always valid, and equal when their values are. Only an `editable` copy can change in place."""

    belongs_to: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Settings that mean something only beside others, as a response does beside its dataset."""

    after_fitting: ClassVar[tuple[str, ...]] = ()
    """Settings that only choose what to show of the refits, so that changing one needs no new refits."""

    def __init__(self, /, **given: Any) -> None:
        files = [name for name in self._attachments() if name in given and isinstance(given[name], File | None)]
        attached = {name: given.pop(name) for name in files}
        values, faults = self.read(given)
        if faults:
            raise InputError(*faults)
        super().__init__(**values, **attached)
        self._is_editable = False
        # param is slow to read from, and these are compared at every move of a slider.
        self._fixed = {name: control.default for name, control in self.controls().items()} | values

    def __setattr__(self, name: str, value: Any) -> None:
        # Python would take a misspelt name for a new attribute, and nothing would change.
        if not name.startswith("_") and not hasattr(type(self), name):
            raise InputError(*self.read({name: value}).faults)
        super().__setattr__(name, value)

    @classmethod
    @cache
    def controls(cls) -> dict[str, Control[Any]]:
        """The settings that can be written as text: the shared ones in the order of the bases, then the view's own."""
        members = (member for owner in (*cls.__mro__[1:], cls) for member in vars(owner).items())
        return {name: item for name, item in members if isinstance(item, Control)}

    @classmethod
    @cache
    def _attachments(cls) -> tuple[str, ...]:
        """The other settings, such as a user's file."""
        return tuple(name for name in cls.param if name != "name" and name not in cls.controls())

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Reading:
        controls, reading = cls.controls(), Reading({}, [])
        for name, value in given.items():
            if name not in controls:
                reading.faults.append(Fault.of_value(name, value, f"no such setting; {suggest(name, controls)}"))
                continue
            try:
                reading.values[name] = controls[name].checked(value)
            except InputError as error:
                reading.faults.extend(error.faults)
        return reading

    @classmethod
    def label(cls, name: str) -> str:
        """What a setting is called on screen."""
        return str(cls.controls()[name].label) if name in cls.controls() else name

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.controls()} if self._is_editable else dict(self._fixed)

    def everything(self) -> dict[str, Any]:
        """With any file too."""
        return self.values() | {name: getattr(self, name) for name in self._attachments()}

    def replace(self, /, **changes: Any) -> Self:
        return type(self)(**self.everything() | changes)

    def with_defaults(self, *names: str) -> Self:
        return self.replace(**{name: self.controls()[name].default for name in names})

    def editable(self) -> Self:
        """A copy for widgets to be bound to. `replace()` gives a fixed one back."""
        copy = self.replace()
        copy._is_editable = True
        for name in self.everything():
            copy.param[name].constant = False
        return copy

    def key_without(self, *names: str) -> tuple[Any, ...]:
        """A cache key for work that does not depend on the named settings."""
        return tuple(value for name, value in self.everything().items() if name not in names)

    def differs_only_in(self, other: "Settings", *names: str) -> bool:
        return type(other) is type(self) and other.key_without(*names) == self.key_without(*names)

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the values go to another process."""
        return partial(type(self), **self.everything()), ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and type(other) is type(self) and other.key_without() == self.key_without()

    def __hash__(self) -> int:
        # Panel keeps the objects that it watches in dictionaries, where one that changes must stay put.
        return id(self) if self._is_editable else hash(self.key_without())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.values().items())})"

    __str__ = __repr__

    def written(self, start: Mapping[str, Any] | None = None) -> dict[str, str]:
        """As text, the settings that differ from their values in `start`, or else from their defaults."""
        start, controls = start or {}, self.controls()
        return {
            name: controls[name].write(value)
            for name, value in self.values().items()
            if value != start.get(name, controls[name].default)
        }

    def unused(self) -> set[str]:
        """Those that the other settings make irrelevant, and that hosts therefore hide."""
        return set()

    def implied_by(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """What must be set along with a change by hand, so that nothing else on screen changes."""
        return {}

    def cost(self) -> float:
        """Roughly, the rows to draw and fit. It tells a host whether the answer will be instant."""
        return 0

    def cost_after(self, earlier: "Settings") -> float:
        """The same, given the result at other settings."""
        return 0 if self.differs_only_in(earlier, *self.after_fitting) else self.cost()
