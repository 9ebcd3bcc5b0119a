"""The `collinearity-lab` command. Each subcommand imports what it needs, so none waits for Panel but serve."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from collinearity_lab.errors import InputError, quote
from collinearity_lab.report.export import to_csv, to_json
from collinearity_lab.report.numbers import counted
from collinearity_lab.report.terminal import aligned, printable, to_text

DEFAULT_PORT = 5006


def main(arguments: Sequence[str] | None = None) -> int:
    # The matrices are small: more BLAS threads would only take the processor from other students.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows would choke on ρ in a pipe
    try:
        options = _parser().parse_args(arguments)
        options.command(options)
        sys.stdout.flush()
    except InputError as error:
        print("\n".join(map(printable, error.faults)), file=sys.stderr)
        return 2
    except BrokenPipeError:  # a reader such as `head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _serve(options: argparse.Namespace) -> None:
    from collinearity_lab.classroom.server import serve

    serve(options.port, not options.no_browser, options.classroom, options.scenarios, options.processes)


def _run(options: argparse.Namespace) -> None:
    from collinearity_lab.scenarios import library
    from collinearity_lab.scenarios.format import Lesson, Scenario
    from collinearity_lab.views import all_views

    if view := all_views().get(options.name.lower()):
        scenario: Scenario | Lesson = Scenario("", view, {})
    else:
        scenario = library.find(options.name, options.scenarios, also=all_views())[1]
    if isinstance(scenario, Lesson):
        raise InputError(f"{options.name}: is a lesson; run takes a view or a scenario, and worksheet a lesson")
    settings, result = scenario.view.run({**scenario.settings, **dict(options.set)})
    if options.json:
        readouts = {item.key: item.value for item in result.readouts}
        tables = {name: table.rows for name, table in result.tables.items()}
        document = {"view": scenario.view.name, "settings": settings.values(), "sentence": result.sentence}
        print(to_json(document | {"readouts": readouts, "tables": tables}))
    elif options.csv:
        print(to_csv(next(iter(result.tables.values()))), end="")
    else:
        print(printable(scenario.title or scenario.view.question))
        print(printable(", ".join(f"{name} = {text}" for name, text in settings.written(*settings.used()).items())))
        print(f"\n{to_text(result)}")


def _diagnose(options: argparse.Namespace) -> None:
    from collinearity_lab.api import diagnose

    chosen = ("predictors", "degree", "categorical", "separator", "decimal", "sheet")
    given = {name: value for name in chosen if (value := getattr(options, name)) is not None}
    diagnosis = diagnose(options.file, options.response, intercept=not options.no_intercept, **given)
    print(to_json(diagnosis.to_dict()) if options.json else diagnosis)


def _list_scenarios(options: argparse.Namespace) -> None:
    from collinearity_lab.scenarios import library

    offered = library.load(options.scenarios)
    rows = [[name, item.view.name, item.title] for name, item in offered.scenarios.items()]
    rows += [[name, "(lesson)", item.title] for name, item in offered.lessons.items()]
    print(aligned([["NAME", "VIEW", "TITLE"], *rows], right=set()))
    if offered.broken:
        raise InputError(*(fault for faults in offered.broken.values() for fault in faults))


def _check_scenarios(options: argparse.Namespace) -> None:
    from collinearity_lab.scenarios import library

    faults: list[str] = []
    for given in options.paths:
        paths = library.files_in(given) if given.is_dir() else [given]
        if not paths:
            faults.append(f"{given}: no .toml file in this folder")
        for path in paths:
            try:
                library.try_out(str(path), item := library.read_file(path))
                print(printable(f"{path}: ok: {item.title}"))
            except InputError as error:
                faults += error.faults
    if faults:
        raise InputError(*faults, f"{counted(len(faults), 'fault')} found")


def _worksheet(options: argparse.Namespace) -> None:
    from collinearity_lab.classroom.network import room_addresses
    from collinearity_lab.classroom.worksheet import worksheet
    from collinearity_lab.scenarios import library

    name, item = library.find(options.lesson, options.scenarios)
    library.try_out(options.lesson, item)
    if options.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"-o = {quote(str(options.output))}: must end in .html")
    base_url = options.base_url or [*room_addresses(DEFAULT_PORT), f"http://localhost:{DEFAULT_PORT}/"][0]
    page = worksheet(name, item, base_url, options.answers)
    try:
        options.output.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{options.output}: cannot be written: {error.strerror}") from None
    print(f"Wrote {options.output}. Its links go to {base_url}")
    if not options.base_url:
        print("That is this machine's address now, for serve --classroom. Give another with --base-url.")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message} (see {self.prog} --help)")


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{quote(text)} must have the form NAME=VALUE")
    return name.strip().lower(), value


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{quote(text)} must be a whole number from {low} to {high}")
        return int(text)

    return read


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query:
        raise argparse.ArgumentTypeError(f"{quote(text)} must be an address such as http://192.168.1.20:5006/")
    return text if parts.path else f"{text}/"


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="collinearity-lab", description="A lab for collinearity in least squares.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    folder = _Parser(add_help=False)
    folder.add_argument("--scenarios", type=Path, metavar="DIR", help="a folder of your own scenarios and lessons")

    serve = commands.add_parser("serve", parents=[folder], help="open the lab in a browser")
    serve.set_defaults(command=_serve)
    serve.add_argument("--port", type=_whole_number(0, 65535), default=DEFAULT_PORT, metavar="N")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--classroom", action="store_true", help="let the local network in, and show a QR code")
    serve.add_argument("--processes", type=_whole_number(1, 64), default=1, metavar="N", help="server processes")

    run = commands.add_parser("run", parents=[folder], help="print a view's or a scenario's numbers")
    run.set_defaults(command=_run)
    run.add_argument("name", metavar="VIEW_OR_SCENARIO", help="a name, or the path of a scenario file")
    run.add_argument("--set", type=_assignment, action="append", default=[], metavar="NAME=VALUE")
    formats = run.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print everything as JSON")
    formats.add_argument("--csv", action="store_true", help="print the main table as CSV")

    diagnose = commands.add_parser("diagnose", help="diagnose collinearity in a CSV, TSV or xlsx file")
    diagnose.set_defaults(command=_diagnose)
    diagnose.add_argument("file", type=Path, metavar="FILE")
    diagnose.add_argument("--response", required=True, metavar="COLUMN")
    diagnose.add_argument("--predictors", metavar="A,B", help="default: every other column that can be used")
    diagnose.add_argument("--degree", metavar="K", help="add the powers 2 to K of each numeric predictor")
    diagnose.add_argument("--no-intercept", action="store_true")
    diagnose.add_argument("--categorical", metavar="A,B", help="columns to read as categories, whatever they hold")
    diagnose.add_argument("--separator", metavar="NAME", help="comma, semicolon, tab, pipe or space")
    diagnose.add_argument("--decimal", metavar="NAME", help="point or comma")
    diagnose.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    diagnose.add_argument("--json", action="store_true")

    scenarios = commands.add_parser("scenarios", help="list or check scenario and lesson files")
    tasks = scenarios.add_subparsers(required=True, metavar="TASK")
    tasks.add_parser("list", parents=[folder], help="list what is on offer").set_defaults(command=_list_scenarios)
    check = tasks.add_parser("check", help="report every fault in files or folders")
    check.set_defaults(command=_check_scenarios)
    check.add_argument("paths", type=Path, nargs="+", metavar="PATH")

    worksheet = commands.add_parser("worksheet", parents=[folder], help="write a lesson as a printable page")
    worksheet.set_defaults(command=_worksheet)
    worksheet.add_argument("lesson", metavar="LESSON", help="a name, or the path of a lesson file")
    worksheet.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html")
    worksheet.add_argument("--answers", action="store_true", help="add the key and the teacher's notes")
    worksheet.add_argument("--base-url", type=_web_address, metavar="URL", help="where students reach the lab")
    return parser
