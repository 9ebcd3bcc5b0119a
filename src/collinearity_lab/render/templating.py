"""Jinja escapes every value, so users' text stays text."""

from functools import cache
from typing import Any

import jinja2

from collinearity_lab.scene import theme

# Templates are named by their path in the package, so each lives beside the code that fills it.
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


@cache
def macros(path: str) -> Any:
    """A template's macros, as functions that return Markup."""
    return TEMPLATES.get_template(path).module
