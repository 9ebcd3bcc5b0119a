"""The end of a lesson: each of its questions, with what the student answered."""

from typing import NamedTuple

from markupsafe import Markup

from collinearity_lab.notation.numbers import counted
from collinearity_lab.render import prose
from collinearity_lab.render.templating import macros
from collinearity_lab.scenarios.format import Answer, Question
from collinearity_lab.session.visit import Visit


class Entry(NamedTuple):
    step: int
    title: str
    question: Question
    chosen: Answer | None


def summary(visit: Visit) -> Markup:
    if not (visit.lesson and visit.shows_summary):
        return Markup()
    entries = []
    for number, (step, asked) in enumerate(zip(visit.lesson.steps, visit.step_questions, strict=True), 1):
        if asked:
            choice = visit.choice(asked)
            entries.append(
                Entry(number, step.title, asked.question, asked.question.answers[choice - 1] if choice else None)
            )
    return macros("session/templates/summary.html").summary(visit, _tally(entries), entries, prose.on_paper)


def _tally(entries: list[Entry]) -> str:
    if not entries:
        return "This lesson asked no questions."
    answered = f"You answered {sum(1 for entry in entries if entry.chosen)} of {counted(len(entries), 'question')}"
    marked = [entry.chosen for entry in entries if entry.chosen and entry.question.is_marked]
    return f"{answered}, and got {sum(answer.correct for answer in marked)} right." if marked else f"{answered}."
