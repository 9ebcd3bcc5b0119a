"""Jinja escapes every value, so users' text stays text."""

import base64
from functools import cache
from importlib import resources
from typing import Any

import jinja2

from collinearity_lab.render import glossary
from collinearity_lab.scene import theme


@cache
def _font_url(style: str) -> str:
    """The font stands in the page or the picture itself, which then needs no other file."""
    content = resources.files("collinearity_lab.render").joinpath(f"fonts/beta-{style}.woff").read_bytes()
    return f"data:font/woff;base64,{base64.b64encode(content).decode()}"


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
TEMPLATES.globals |= {"theme": theme, "font_url": _font_url, "glossary": glossary}


@cache
def macros(path: str) -> Any:
    """A template's macros, as functions that return Markup."""
    return TEMPLATES.get_template(path).module
