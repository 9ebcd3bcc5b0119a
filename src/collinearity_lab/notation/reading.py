"""The one grammar of a number, whether it is in a link, a typed table or a file."""

import re

_SPACES = " \u00a0\u202f\u2009"


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9][0-9]{{0,2}}(?:[{grouping}'’{_SPACES}][0-9]{{3}})+|[0-9]+"
    return re.compile(rf"[-+−]?(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+−]?[0-9]{{1,3}})?")


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("−", "-", f",'’{_SPACES}"), ",": str.maketrans("−,", "-.", f".'’{_SPACES}")}


def python_spelling(text: str, mark: str) -> str | None:
    """What `float` and `Fraction` can read, or None if the text is no number with this decimal mark."""
    return text.translate(_TO_PYTHON[mark]) if _NUMBER[mark].fullmatch(text) else None
