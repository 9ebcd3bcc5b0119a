"""Markdown to HTML, at two levels of trust."""

import re
from functools import lru_cache
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from collinearity_lab.render import glossary


class _Restricted(MarkdownIt):
    """No HTML, image or maths, and links only within the page: nothing in a teacher's file can run or load."""

    def __init__(self) -> None:
        super().__init__("zero")
        self.enable(["emphasis", "list", "backticks", "escape", "newline", "link"])

    def validateLink(self, url: str) -> bool:
        return bool(re.fullmatch(r"#[\w-]+", url))


_RESTRICTED = _Restricted()


def _mathml(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


_FULL = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_mathml)


def lesson(text: str) -> Markup:
    """One of the lab's own lessons. A link that starts with "?" becomes a button that sets the lab up."""
    page = _FULL.render(text).replace('<a href="?', '<a class="button" data-do="open" href="?')
    return glossary.on_tap(Markup(page.replace('<div class="math block">', '<div class="math block" tabindex="0">')))


@lru_cache(maxsize=128)
def restricted(text: str) -> Markup:
    """The star in b1*x1 is a product, not the start of italics."""
    return Markup(_RESTRICTED.render(re.sub(r"(?<=\w)\*(?=\w)", r"\\*", text)))


def on_page(text: str) -> Markup:
    return glossary.on_tap(restricted(text))


def parts_named(text: str) -> list[str]:
    """The parts of the page that restricted text links to."""
    return re.findall(r'<a href="#([\w-]+)"', restricted(text))


def on_paper(text: str) -> Markup:
    """Restricted text, with its links to the lab's page as plain words."""
    return Markup(re.sub(r"</?a\b[^>]*>", "", restricted(text)))
