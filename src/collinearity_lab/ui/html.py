"""HTML pieces. Jinja escapes every value, so users' text stays text."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from collinearity_lab.report import Readout, Table, display, is_absent, numbers
from collinearity_lab.report.export import strict
from collinearity_lab.ui import theme

# Templates are named by their path in the package, so a view keeps its own in its folder.
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("collinearity_lab", "."),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.policies["json.dumps_kwargs"] = {}  # unsorted: Bokeh defines a model where it first names it
TEMPLATES.globals["theme"] = theme
TEMPLATES.filters.update(
    number=numbers.number,
    brief=numbers.brief,
    percent=numbers.percent,
    plain=numbers.plain,
    display=display,
    strict=strict,
)
TEMPLATES.tests["present"] = lambda value: not is_absent(value)


@cache
def macros(path: str) -> Any:
    """A template's macros, as functions that return Markup."""
    return TEMPLATES.get_template(path).module


def _pieces() -> Any:
    return macros("ui/templates/pieces.html")


def readouts(items: Sequence[Readout]) -> Markup:
    return _pieces().readouts(items)


def inline_readout(item: Readout) -> Markup:
    return _pieces().inline_readout(item)


def table(content: Table, note: str = "", links: Sequence[str] = ()) -> Markup:
    """`links` gives each row's first cell a target."""
    return _pieces().table(content, note, links)


def link_button(label: str, target: str) -> Markup:
    return Markup('<a class="button" data-do="open" href="{}">{}</a>').format(target, label)
