"""Linear combinations in words."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from collinearity_lab.notation.numbers import number


def rational(value: Fraction) -> str:
    """Exactly, where a short decimal or a small fraction will do."""
    if abs(value) < 10**12 and Fraction(text := f"{float(value):.12g}") == value and "e" not in text:
        return text.replace("-", "−")
    if value.denominator < 1000 and abs(value.numerator) < 10_000:
        return str(value).replace("-", "−")
    return number(float(value), 6)


def combination(terms: Iterable[tuple[Fraction, str]]) -> str:
    """Such as "2·x₁ − x₂". A term with no name is a constant."""
    text = ""
    for weight, name in terms:
        if weight:
            size = "" if abs(weight) == 1 and name else rational(abs(weight))
            sign = (" − " if weight < 0 else " + ") if text else ("−" if weight < 0 else "")
            text += sign + "·".join(filter(None, [size, name]))
    return text or "0"


def count_figures(weights: Mapping[int, Fraction], names: Sequence[str]) -> int:
    """How many numbers a dependency with these weights has when it is written out."""
    terms = [(weight, names[column]) for column, weight in weights.items() if weight]
    return sum(abs(weight) != 1 or not name for weight, name in terms) if terms else 1


def dependencies(relations: Mapping[int, Mapping[int, Fraction]], names: Sequence[str]) -> list[str]:
    """Such as "c = 2·a − b", for each dependent column. The column of ones has no name."""
    return [
        f"{names[column]} = {combination((weight, names[other]) for other, weight in weights.items())}"
        for column, weights in relations.items()
    ]
