"""A change by hand, which forgets nothing: what belonged to the old value comes back with it."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from collinearity_lab.settings import Settings

SetAside = Mapping[str, str]
"""Such as {"response?dataset=macro": "cpi"}."""


class Changed(NamedTuple):
    settings: Settings
    set_aside: SetAside


def by_hand(settings: Settings, changes: Mapping[str, Any], set_aside: SetAside) -> Changed:
    changes = settings.implied_by(changes) | dict(changes)
    changed, set_aside = settings.replace(**changes), set_aside_from(settings, set_aside)
    brought_back = {
        name: set_aside.get(key, settings.controls()[name].default)
        for name in settings.belongs_to
        if name not in changes and (key := _key(changed, name)) != _key(settings, name)
    }
    return Changed(changed.replace(**brought_back) if brought_back else changed, set_aside)


def set_aside_from(settings: Settings, set_aside: SetAside) -> SetAside:
    """Adds the present value of each setting that belongs to others. A default needs no entry."""
    if not settings.belongs_to:
        return set_aside
    written = settings.written()
    present = {_key(settings, name): written.get(name) for name in settings.belongs_to}
    return {key: text for key, text in {**set_aside, **present}.items() if text is not None}


def _key(settings: Settings, name: str) -> str:
    return f"{name}?{urlencode({owner: getattr(settings, owner) for owner in settings.belongs_to[name]})}"
