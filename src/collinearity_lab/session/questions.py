"""The questions on a page, each with an id under which its answer is kept."""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from collinearity_lab.scenarios.format import Question, Step
from collinearity_lab.scenarios.reader import view_questions
from collinearity_lab.views import View


class Asked(NamedTuple):
    id: str
    question: Question


def _identify(source: str, question: Question, title: str = "") -> str:
    """By its words, so that an answer follows its question when a teacher moves it, and is never given to another."""
    words = "\n".join([title, question.prompt, *(answer.text for answer in question.answers)])
    return f"{source}/{hashlib.sha256(words.encode()).hexdigest()[:12]}"


@cache
def of_view(view: View) -> dict[str, Asked]:
    """By their key in a link."""
    own = view_questions(view)
    questions = {"predict": own.predict} | {f"check{number}": item for number, item in enumerate(own.check, 1)}
    return {key: Asked(_identify(view.name, question), question) for key, question in questions.items()}


def of_steps(source: str, steps: Sequence[Step]) -> list[Asked | None]:
    """A lesson may ask the very same thing twice, and each time is answered apart."""
    asked: list[Asked | None] = []
    seen: list[str] = []
    for step in steps:
        if step.question:
            seen.append(name := _identify(source, step.question, step.title))
            asked.append(Asked(f"{name}-{seen.count(name)}", step.question))
        else:
            asked.append(None)
    return asked
