"""Markdown to HTML, at two levels of trust."""

from functools import lru_cache
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

# No HTML, link, image or maths: nothing that a teacher's file says can run or load anything.
_RESTRICTED = MarkdownIt("zero").enable(["emphasis", "list", "backticks", "escape", "newline"])


def _mathml(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


_FULL = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_mathml)


def lesson(text: str) -> Markup:
    """One of the lab's own lessons. A link that starts with "?" becomes a button that sets the lab up."""
    page = _FULL.render(text).replace('<a href="?', '<a class="button" data-do="open" href="?')
    return Markup(page.replace('<div class="math block">', '<div class="math block" tabindex="0">'))


@lru_cache(maxsize=128)
def restricted(text: str) -> Markup:
    return Markup(_RESTRICTED.render(text))
