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
    for name in settings.belongs_to:  # one by one, as a setting may belong to an earlier one
        if name not in changes and (key := _key(changed, name)) != _key(settings, name):
            changed = changed.replace(**{name: set_aside.get(key, settings.controls()[name].default)})
    return Changed(changed, set_aside)


def set_aside_from(settings: Settings, set_aside: SetAside) -> SetAside:
    """Adds the present value of each setting that belongs to others. A default needs no entry."""
    if not settings.belongs_to:
        return set_aside
    written = settings.written()
    present = {_key(settings, name): written.get(name) for name in settings.belongs_to}
    return {key: text for key, text in {**set_aside, **present}.items() if text is not None}


def _key(settings: Settings, name: str) -> str:
    """Without defaults, so that a stored key still fits when a setting gains another owner."""
    owners = {owner: text for owner, text in settings.written().items() if owner in settings.belongs_to[name]}
    return f"{name}?{urlencode(sorted(owners.items()))}"
