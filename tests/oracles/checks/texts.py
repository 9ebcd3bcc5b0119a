"""The figures quoted in a text, compared to the digits shown."""

import math
import re

from tests.oracles.checks.values import Between, near

WORDS = {"undefined": math.nan, "broke down": math.nan, "∞": math.inf}
FIGURE = re.compile(
    r"""undefined | broke\ down | ∞
    | (?<![\w^\[.])                           # not part of a name, such as x1, year^2 or year[2008]
      (?P<bound>[<>]\ )?
      (?P<digits>−?[0-9]+(,[0-9]{3})*(\.[0-9]+)?)
      (/(?P<denominator>[0-9]+) | ×10(?P<power>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+) | (?P<percent>%))?""",
    re.VERBOSE,
)
TO_ASCII = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def check_text(text, quoted):
    """Strings in `quoted` must occur in the text. The rest are its figures: all of them, in order."""
    rest = text
    for words in (item for item in quoted if isinstance(item, str)):
        assert words in rest, f"{text!r} does not say {words!r}"
        rest = rest.replace(words, " ", 1)
    figures = [item for item in quoted if not isinstance(item, str)]
    found = list(FIGURE.finditer(rest))
    assert len(found) == len(figures), f"{text!r} quotes {len(found)} figures, but the oracle has {figures}"
    for match, figure in zip(found, figures, strict=True):
        assert _stands_for(match).overlaps(near(figure)), f"{text!r} quotes {match[0]}, expected {figure}"


def known(*figures):
    """For small print that leaves out a figure with no value."""
    return [figure for figure in figures if not math.isnan(figure)]


def _stands_for(match):
    """All the values that would be printed like this."""
    if match[0] in WORDS:
        return near(WORDS[match[0]])
    digits = match["digits"].translate(TO_ASCII)
    if match["denominator"]:
        return near(int(digits) / int(match["denominator"]))
    scale = 0.01 if match["percent"] else 10.0 ** int((match["power"] or "0").translate(TO_ASCII))
    value, margin = float(digits) * scale, _last_place(digits) / 2 * scale
    if match["bound"]:
        return Between(-math.inf, value) if "<" in match["bound"] else Between(value, math.inf)
    return Between(value - margin, value + margin)


def _last_place(digits):
    """0.01 for 1.25, and 10 for 5290. Nothing is rounded to one digit, so a lone digit is exact."""
    whole, _, decimals = digits.lstrip("-").partition(".")
    if decimals:
        return 10.0 ** -len(decimals)
    if len(whole) == 1:
        return 0
    return 10 ** (len(whole) - max(len(whole.rstrip("0")), 2))
