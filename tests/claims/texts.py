"""The built-in texts, cut into paragraphs, each with the lab that a reader sees beside it."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from urllib.parse import parse_qsl

from tests.claims.lab import Lab

PACKAGE = files("collinearity_lab")
LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")
BUTTON = re.compile(r"\[([^\]]*)\]\(\?([^)#]*)[^)]*\)")
SYMBOLS = {r"\hat\beta": "β̂", r"\beta": "β", r"\rho": "ρ", r"\sigma": "σ", r"\delta": "δ", r"\sim": "~", r"\ne": "≠"}
SYMBOLS |= {r"{\lvert ": "|", r" \rvert}": "|", r"\pm": "±", "^2": "²", "$": "", "*": ""}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass
class Paragraph:
    name: str  # of its text: "severe", "quick-tour 2", "exact predict", "exact check 1" or "exact lesson"
    file: str
    words: str
    lab: Lab


def plain(markdown):
    """The words as the page shows them, so that a phrase needs no Markdown or LaTeX."""
    words = " ".join(LINK.sub(r"\1", markdown).split())
    words = re.sub(r"(?:(\d) \\times )?10\^\{(-?\d+)\}", lambda power: f"{power[1] or 1}e{power[2]}", words)
    for latex, symbol in SYMBOLS.items():
        words = words.replace(latex, symbol)
    return re.sub(r"_(\d|\{\d+\})", lambda index: index[1].strip("{}").translate(SUBSCRIPTS), words)


def read_files(folder, ending):
    """The name of the subfolder, the path and the content of each folder/*/*ending."""
    for subfolder in sorted(PACKAGE.joinpath(folder).iterdir(), key=str):
        for file in sorted(subfolder.iterdir(), key=str) if subfolder.is_dir() else []:
            if file.name.endswith(ending):
                yield subfolder.name, f"{folder}/{subfolder.name}/{file.name}", file.read_text(encoding="utf-8")


def strings(table):
    """All that a scenario, step or question says."""
    yield from (table[key] for key in ("title", "text", "notes", "prompt") if key in table)
    for answer in table.get("answer", []):
        yield f"{'✓' if answer.get('correct') else '✗'} {answer['text']} → {answer.get('feedback', '')}"
    if "question" in table:
        yield from strings(table["question"])


def toml_texts():
    """The name, file, table and lab of each scenario, lesson, step and question."""
    for _, file, content in read_files("scenarios/builtin", ".toml"):
        name, table = file.split("/")[-1].removesuffix(".toml"), tomllib.loads(content)
        steps = table.get("step", [table])
        labs = [Lab(step["view"], step.get("settings", {})) for step in steps]
        yield name, file, table, labs[0]
        for number, step in enumerate(table.get("step", []), start=1):
            yield f"{name} {number}", file, step, labs[number - 1]
    for view, file, content in read_files("views", "questions.toml"):
        questions = tomllib.loads(content)
        yield f"{view} predict", file, questions["predict"], Lab(view, questions["predict"].get("then", {}))
        for number, check in enumerate(questions.get("check", []), start=1):
            yield f"{view} check {number}", file, check, Lab(view, {})


def follow(link, view):
    """The lab that a button opens."""
    settings = dict(parse_qsl(link))
    view, pin = settings.pop("view", view), settings.pop("pin", None)
    if "scenario" in settings:
        return LABS[settings.pop("scenario")].but(**settings)
    return Lab(view, settings, pinned=follow(pin, view) if pin else None)


def lesson_paragraphs(view, file, markdown):
    """A button's label goes with its link. The words around it go with the paragraph's last button."""
    markdown = re.sub(r"\$\$.*?\$\$", "", markdown, flags=re.DOTALL)
    for block in re.split(r"\n+\d+\. |\n\n", markdown):
        lab = Lab(view, {})
        for label, link in BUTTON.findall(block):
            lab = follow(link, view)
            yield Paragraph(f"{view} lesson", file, plain(label), lab)
        yield Paragraph(f"{view} lesson", file, plain(BUTTON.sub("", block)), lab)


def all_paragraphs():
    for name, file, table, lab in TOML_TEXTS:
        yield from (Paragraph(name, file, plain(words), lab) for words in strings(table))
    for view, file, markdown in read_files("views", "lesson.md"):
        yield from lesson_paragraphs(view, file, markdown)


TOML_TEXTS = list(toml_texts())
TABLES = {name: table for name, _, table, _ in TOML_TEXTS}
LABS = {name: lab for name, _, _, lab in TOML_TEXTS}
PARAGRAPHS = list(all_paragraphs())
