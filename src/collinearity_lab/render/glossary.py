"""Finds the glossary's terms in the lab's text, and makes each one explain itself."""

import re
import tomllib
from collections.abc import Callable
from functools import lru_cache
from importlib import resources

from markupsafe import Markup, escape

TERMS = tomllib.loads(resources.files("collinearity_lab.scene").joinpath("glossary.toml").read_text(encoding="utf-8"))

Explain = Callable[[str], Markup]

_BY_SPELLING = {
    variant: key
    for key, term in TERMS.items()
    for spelling in term["spellings"]
    for variant in ([spelling, spelling[0].upper() + spelling[1:]] if spelling.isascii() else [spelling])
}
_SPELLINGS = "|".join(map(re.escape, sorted(_BY_SPELLING, key=len, reverse=True)))
# Tags, links and formulas are matched too, only so that the search steps over them.
_TERM = re.compile(rf"<(a|math|code)\b.*?</\1>|<[^>]*>|(?<!\w)(?P<term>{_SPELLINGS})(?!\w)", re.DOTALL)


@lru_cache(maxsize=1024, typed=True)
def on_tap(text: str) -> Markup:
    """For the lab's page, whose script shows the entry."""
    return _marked(text, lambda key: Markup('role="button" tabindex="0" data-term="{}"').format(key))


def on_hover(text: str) -> Markup:
    """For a host with no script of ours."""
    return _marked(text, lambda key: Markup('title="{}"').format(TERMS[key]["text"]))


def _marked(text: str, attributes: Callable[[str], str]) -> Markup:
    """Each term the first time that it occurs. Plain text is escaped, and Markup is kept."""
    seen = set()

    def mark(match: re.Match[str]) -> str:
        key = _BY_SPELLING.get(match["term"])
        if key is None or key in seen:
            return match[0]
        seen.add(key)
        return f'<span class="term" {attributes(key)}>{match[0]}</span>'

    return Markup(_TERM.sub(mark, str(escape(text))))
