"""Links in a teacher's text, such as [the cloud](#cloud), that lead nowhere."""

from collections.abc import Iterator

from collinearity_lab.errors import Fault, unknown
from collinearity_lab.render.prose import parts_named
from collinearity_lab.scenarios.format import Lesson, Scenario, Step
from collinearity_lab.scenarios.library import steps_by_place


def dead_links(name: str, item: Scenario | Lesson) -> list[Fault]:
    steps = steps_by_place(item)
    texts = [(prefix + key, text, step) for prefix, step in steps.items() for key, text in _texts(step)]
    if isinstance(item, Lesson):
        texts.insert(0, ("text", item.text, item.steps[0]))  # which is where it shows
    return [
        unknown("link", f"#{part}", f"part of the view {step.view.name}", _targets(step), f"{name}: {place}")
        for place, text, step in texts
        for part in parts_named(text)
        if f"#{part}" not in _targets(step)
    ]


def _texts(step: Step) -> Iterator[tuple[str, str]]:
    yield "text", step.text
    for number, answer in enumerate(step.question.answers if step.question else (), 1):
        yield f"question.answer[{number}].feedback", answer.feedback


def _targets(step: Step) -> list[str]:
    layout = step.view.layout
    parts = [*layout.charts, *layout.panes, *step.view.settings.controls(), *(["pin"] if layout.pinnable else [])]
    return [f"#{part}" for part in parts]
