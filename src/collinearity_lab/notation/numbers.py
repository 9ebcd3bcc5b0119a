"""Numbers as people read them: few digits, true minus signs, real powers of ten."""

import math
from numbers import Integral

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def number(value: float, digits: int | None = None) -> str:
    """A computed number, to four significant digits, or three when it is below 1 or needs a power of ten."""
    if isinstance(value, Integral):
        return f"{value:,}".replace("-", "−")
    if math.isnan(value):
        return "undefined"
    sign, size = ("−" if value < 0 else ""), abs(value)
    if size in (0, math.inf):
        return f"{sign}∞" if size else "0"
    if not 1e-3 <= size < 1e6:
        leading, power = f"{size:.{(digits or 3) - 1}e}".split("e")
        return f"{sign}{leading}×10{superscript(int(power))}"
    digits = digits or (4 if size >= 0.9995 else 3)
    power_of_rounded = int(f"{size:.{digits - 1}e}".split("e")[1])
    places = digits - 1 - power_of_rounded
    return f"{sign}{round(size, places):,.{max(places, 0)}f}"


def brief(value: float) -> str:
    return number(value, 2)


def short(value: float) -> str:
    """Without padding zeros, for results that are often round."""
    if not 1e-3 <= abs(value) < 1e6:
        return number(value)
    whole, _, decimals = number(float(value), 5 if abs(value) < 1e5 else 6).partition(".")
    return f"{whole}.{decimals.rstrip('0')}".removesuffix(".")


def tenths(value: float) -> str:
    return f"{value:.1f}"


def hundredths(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")


def percent(share: float) -> str:
    """Never rounded to all or nothing."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "< 0.1%" if share < 0.5 else "> 99.9%"
    return f"{share:.1%}"


def p_value(value: float) -> str:
    """Floats run out near 10⁻³⁰⁰, so a p-value that small is only a bound."""
    return f"< {number(value, 1)}" if value <= 1e-300 else brief(value)


def with_error(value: float, error: float) -> str:
    return f"{number(value)} ± {brief(error)}"


def to_its_error(value: float, error: float) -> str:
    """With enough digits that rounding is small beside the error."""
    needed = math.ceil(math.log10(abs(value) / error)) + 1 if value and error else 3
    return f"{number(value, min(max(needed, 3), 12))} ± {brief(error)}"


def plain(value: float) -> str:
    """A setting, with every digit that was typed. Next to ±1 the gap is easier to read than the nines."""
    text = repr(float(value)).removesuffix(".0")
    if 0 < 1 - abs(value) < 1e-6:
        gap = float(f"{1 - abs(value):.0e}")
        if 1 - gap == abs(value):
            text = f"1-{gap}" if value > 0 else f"-1+{gap}"
    return text.replace("e-0", "e-").replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: list[str], most: int = 6) -> str:
    """Words joined as in a sentence."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
