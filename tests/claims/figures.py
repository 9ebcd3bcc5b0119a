"""Finds the figures in a text, and says which values each one stands for."""

import re
from dataclasses import dataclass
from decimal import Decimal
from math import inf, isclose

COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
COUNTS |= {"eleven": 11, "twelve": 12, "dozen": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16}
COUNTS |= {"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
COUNTS |= {"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100, "thousand": 1000, "million": 10**6}
RATIOS = {"twice": 2, "doubles": 2, "triples": 3, "quadruples": 4, "half": 1 / 2, "halves": 1 / 2}
RATIOS |= {"a third": 1 / 3, "a quarter": 1 / 4, "a fifth": 1 / 5, "a tenth": 1 / 10, "a hundredth": 1 / 100}
MAGNITUDES = {"tens": 10, "hundreds": 100, "thousands": 1000, "millions": 10**6}

ROUGHLY = ["about", "around", "near", "nearly", "roughly", "much above", "≈"]
MORE = ["over", "above", "past", "more than", "at least"]
LESS = ["under", "below", "within", "less than", "at most", "even"]  # as in "none has even half"

HEDGE = "|".join(ROUGHLY + MORE + LESS)
DIGITS = r"[−+]?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?(?![.,]?\d)"
COUNT = rf"(?:a )?(?:{'|'.join(COUNTS)})(?:-?fold)?\b|{DIGITS}(?:%|-fold)?"
RATIO = rf"one (?:\S+ )?in (?:{COUNT})|a \d+th|(?:{'|'.join(RATIOS)})\b"
START = r"(?:(?<![\w.])|(?<=float))"  # not inside a word or a number, but the 32 of float32 is a setting
FIGURE = rf"{START}(?:(?:{HEDGE}) )?(?:{RATIO}|(?:{'|'.join(MAGNITUDES)})\b|{COUNT})"

WIDEST = 0.12  # however few its digits, a figure is held to 12%: "about 1" must not pass for 1.4


@dataclass
class Exact:
    """A value that a text may not round, such as a setting."""

    value: float


@dataclass
class Rough:
    """A value that is itself known only to within `error`."""

    value: float
    error: float


def find_figures(text):
    """A lone "one" and "the two" are grammar, as in "when one is too high, the two cancel"."""
    for figure in re.finditer(FIGURE, text, re.IGNORECASE):
        word, before = figure[0].lower(), text[: figure.start()].lower()
        if word != "one" and not (word == "two" and before.endswith(("the ", "these "))):
            yield figure


def split_hedge(figure):
    return re.fullmatch(rf"(?:({HEDGE}) )?(.+)", figure.lower()).groups()


def read(words):
    """The value, and the size of its last digit. A ratio in words has no last digit."""
    if words in RATIOS:
        return RATIOS[words], inf
    if fraction := re.fullmatch(r"one .*in (.+)|a (\d+)th", words):
        return 1 / read(fraction[1] or fraction[2])[0], inf
    words = re.sub(r"^a |-?fold$|,", "", words).replace("−", "-")
    if words in COUNTS:
        return COUNTS[words], 1
    number = Decimal(words.removesuffix("%")).scaleb(-2 if words.endswith("%") else 0)
    return float(number), 10.0 ** number.as_tuple().exponent


def value_of(figure):
    return read(split_hedge(figure)[1])[0]


def limits(figure):
    """The least and the greatest value of which the figure is true."""
    hedge, words = split_hedge(figure)
    if words in MAGNITUDES:
        return MAGNITUDES[words], 10 * MAGNITUDES[words]
    value, last_digit = read(words)
    if hedge in MORE:
        return value, inf
    if hedge in LESS:
        return -inf, value
    # The zeros that end "about 1,800" only fill places, so its last digit is the 8.
    while hedge and value and value % (10 * last_digit) == 0 and last_digit >= 1:
        last_digit *= 10
    margin = min(last_digit if hedge else last_digit / 2, WIDEST * abs(value))
    margin = margin or 1e-12  # a computed 0 carries rounding error
    return value - margin, value + margin


def agrees(figure, computed):
    if isinstance(computed, Exact):
        return isclose(value_of(figure), computed.value, rel_tol=1e-14)
    value, error = (computed.value, computed.error) if isinstance(computed, Rough) else (computed, 0)
    low, high = limits(figure)
    return low - error <= value <= high + error
