"""Finds the claims' phrases in a paragraph, and reports each figure that is false or has no claim."""

import re
from functools import cache

from tests.claims.figures import FIGURE, agrees, find_figures, value_of

GAP = re.compile(r"\{(\w*)\}")


@cache
def pattern(phrase):
    """Each gap becomes a group. The phrase "ρ = 0" must not match the start of "ρ = 0.9"."""
    literals = [re.escape(words).replace(r"\ …\ ", ".*?") for words in GAP.split(phrase)[::2]]
    return re.compile(f"({FIGURE})".join(literals) + r"(?!(?<=\d)[.,]?\d)", re.IGNORECASE)


def gaps(phrase, match):
    """The figures that are to be held, and the settings that the named gaps ask for."""
    named = list(zip(GAP.findall(phrase), match.groups(), strict=True))
    settings = {name: value_of(figure) for name, figure in named if name}
    return [figure for name, figure in named if not name], settings


def false_figures(paragraph, phrase, compute, match):
    figures, settings = gaps(phrase, match)
    try:
        computed = compute(paragraph.lab.but(**settings) if settings else paragraph.lab)
    except Exception as error:
        error.add_note(f"while checking “{match[0]}” in {paragraph.file}")
        raise
    for figure, value in zip(figures, computed if isinstance(computed, tuple) else [computed], strict=True):
        if not agrees(figure, value):
            yield f"“{figure}” in “{match[0]}” is false: the lab gives {value}"


def covered(claim, match):
    """Where the figures end that a match accounts for: in a claim's gaps, or anywhere in a declaration."""
    if callable(claim):
        return {end for _, end in match.regs[1:]}
    return set(range(match.start() + 1, match.end() + 1))


def faults(paragraph, own, general):
    """A text's own claims come first: its "ρ = 0" may be a comparison, and not the setting."""
    unclaimed = {figure.end(): figure[0] for figure in find_figures(paragraph.words)}
    for phrase, claim in [*own.items(), *general.items()]:
        for match in pattern(phrase).finditer(paragraph.words):
            newly_claimed = [unclaimed.pop(end) for end in covered(claim, match) if end in unclaimed]
            if callable(claim) and (newly_claimed or own.get(phrase) is claim):
                yield from false_figures(paragraph, phrase, claim, match)
    for end, figure in unclaimed.items():
        yield f"“{figure}” in “{paragraph.words[max(0, end - 40) : end + 20]}” has no claim"


def lost_phrases(claims, paragraphs):
    return [phrase for phrase in claims if not any(pattern(phrase).search(each.words) for each in paragraphs)]
