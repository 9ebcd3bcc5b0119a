"""A broken file gets one message for each fault, all at once, and no others."""

import pytest

from collinearity_lab import InputError
from collinearity_lab.scenarios import reader

HEAD = 'title = "x"\nview = "sampling"\n'
QUESTION = HEAD + '[question]\nprompt = "?"\n'
ANSWER = '[[question.answer]]\ntext = "a"\nfeedback = "b"\n'
LESSON = 'title = "x"\n'
STEP = "[[step]]\n" + HEAD
TWICE = "is given twice, in different letter case"
BRACKETS = "must be tables, each under a heading in double brackets"

BROKEN = {
    "empty": ("", ["the file is empty"]),
    "only a comment": ("# soon", ["title is missing", "view is missing"]),
    "blank texts": ('title = " "\nview = ""', ["title = ' ': is required", "view = '': is required"]),
    "wrong types": (
        HEAD + 'text = 1\nlocked = "rho"\nminutes = true\nversion = "1"\norder = 1.5',
        [
            "text = 1: must be text in quotes",
            "locked = 'rho': must be a list",
            "minutes = True: must be a whole number",
            "version = '1': must be a whole number",
            "order = 1.5: must be a whole number",
        ],
    ),
    "a view that is no text": ('title = "x"\nview = ["sampling"]', ["view = ['sampling']: must be text in quotes"]),
    "a bad view hides nothing": (
        'title = "x"\nview = "sweeep"\n[settings]\nrho = 5\npenalty = 1\nnotes = "a"',
        [
            "view = 'sweeep': no such view; did you mean 'sweep'?",
            "settings.rho = 5: must be a number",
            "settings.notes = 'a': no such setting; move it above the [headings]",
        ],
    ),
    "a key twice": (
        HEAD + 'Title = "y"\nminutes = -1\nNots = ""',
        [f"Title = 'y': {TWICE}", "minutes = -1: must be from 0", "Nots = '': no such key here; did you mean 'notes'?"],
    ),
    "a setting twice": (
        HEAD + "[settings]\nRho = 1\nRHO = 0\nn = 2",
        [f"settings.RHO = 0: {TWICE}", "settings.n = 2: must be a whole number"],
    ),
    "too few answers, and no feedback": (
        QUESTION + '[[question.answer]]\ntext = "a"',
        ["question.answer: 1 given, but there must be 2 to 8", "question.answer[1].feedback is missing"],
    ),
    "no answers": (QUESTION, ["question.answer: 0 given"]),
    "too many answers": (QUESTION + ANSWER * 9, ["question.answer: 9 given"]),
    "bare answers": (QUESTION + 'answer = ["a", "b"]', [f"question.answer = ['a', 'b']: {BRACKETS}"]),
    "keys under the last answer": (
        QUESTION + ANSWER * 2 + "minutes = 5\nrho = 1",
        [
            "question.answer[2].minutes = 5: no such key here; move it above the [headings]",
            "question.answer[2].rho = 1: no such key here; settings go under the heading [settings]",
        ],
    ),
    "a pin that is no table": (HEAD + "pin = 3", ["pin = 3: must be a table"]),
    "a bad pin": (
        HEAD + "[pin]\nrho = 7\nsigm = 1",
        ["pin.rho = 7: must be a number", "pin.sigm = 1: no such setting; did you mean 'sigma'?"],
    ),
    "a step in single brackets": (LESSON + "[step]\nminutes = 1", [f"step = {{'minutes': 1}}: {BRACKETS}"]),
    "steps for step": (
        LESSON + "[[steps]]",
        ["step: 0 given, but there must be 1 to 100", "steps = [{}]: no such key here; did you mean 'step'?"],
    ),
    "too many steps, one of them broken": (
        LESSON + STEP + 'locked = ["r"]\nquestion = {prompt = "?"}\n' + STEP * 100,
        ["step: 101 given", "step[1].locked = 'r': no such setting", "step[1].question.answer: 0 given"],
    ),
    "a scenario's heading in a lesson": (
        LESSON + STEP + "[pin]\nrho = 0",
        ["pin = {'rho': 0}: no such key here; in a lesson, the heading is [step.pin]"],
    ),
}


@pytest.mark.parametrize("case", BROKEN)
def test_every_fault_has_its_own_message(case):
    content, beginnings = BROKEN[case]
    with pytest.raises(InputError) as raised:
        reader.read("a.toml", content.encode())
    messages = str(raised.value).splitlines()
    assert len(messages) == len(beginnings), messages
    for message, beginning in zip(sorted(messages), sorted(beginnings), strict=True):
        assert message.startswith(f"a.toml: {beginning}")
