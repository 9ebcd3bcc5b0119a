"""What can be typed on the command line."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

from collinearity_lab.errors import InputError, quote
from collinearity_lab.hosts.cli import commands


class _Parser(argparse.ArgumentParser):
    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """argparse would take the codes in `--missing -9,-99` for an option."""
        words = list(sys.argv[1:] if args is None else args)
        if "--missing" in words[:-1]:
            place = words.index("--missing")
            words[place : place + 2] = ["=".join(words[place : place + 2])]
        return super().parse_args(words, namespace)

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


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="collinearity-lab", description="A lab for collinearity in least squares.")
    subcommands = top.add_subparsers(required=True, metavar="COMMAND")
    folder = _Parser(add_help=False)
    folder.add_argument("--scenarios", type=Path, metavar="DIR", help="a folder of your own scenarios and lessons")

    serve = subcommands.add_parser("serve", parents=[folder], help="open the lab in a browser")
    serve.set_defaults(command=commands.serve)
    serve.add_argument("--port", type=_whole_number(0, 65535), default=commands.DEFAULT_PORT, metavar="N")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--classroom", action="store_true", help="let the local network in, and show a QR code")
    serve.add_argument("--processes", type=_whole_number(1, 64), default=1, metavar="N", help="server processes")

    run = subcommands.add_parser("run", parents=[folder], help="a view's or a scenario's numbers, tables and figures")
    run.set_defaults(command=commands.run)
    run.add_argument("name", metavar="VIEW_OR_SCENARIO", help="a name, or the path of a scenario file")
    run.add_argument("--set", type=_assignment, action="append", default=[], metavar="NAME=VALUE")
    formats = run.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print everything as JSON")
    formats.add_argument("--csv", action="store_true", help="print a table as CSV")
    formats.add_argument("--figure", metavar="PART", help="draw a chart as SVG")
    run.add_argument("--table", metavar="NAME", help="with --csv: which table; by default the first")
    run.add_argument("--no-truth", action="store_true", help="with --figure: leave out truth and theory, for an exam")
    run.add_argument("-o", "--output", type=Path, metavar="FILE", help="write to a file instead of printing")

    diagnose = subcommands.add_parser("diagnose", help="diagnose collinearity in a CSV, xlsx, Stata or SPSS file")
    diagnose.set_defaults(command=commands.diagnose)
    diagnose.add_argument("file", type=Path, metavar="FILE")
    diagnose.add_argument("--response", required=True, metavar="COLUMN")
    diagnose.add_argument("--predictors", metavar="A,B", help="default: every other column that can be used")
    diagnose.add_argument("--degree", metavar="K", help="add the powers 2 to K of each numeric predictor")
    diagnose.add_argument("--no-intercept", action="store_true")
    diagnose.add_argument("--categorical", metavar="A,B", help="columns to read as categories, exactly as typed")
    diagnose.add_argument("--numeric", metavar="A,B", help="columns whose numbers are all real, and all else missing")
    diagnose.add_argument("--missing", metavar="CODES", help="codes for a missing value, such as -999,n.d.")
    diagnose.add_argument("--header-row", metavar="N", help="the row of names; 0 if there is none")
    diagnose.add_argument("--first-row", metavar="N", help="the data start in this row")
    diagnose.add_argument("--last-row", metavar="N", help="every row up to this one is data")
    diagnose.add_argument("--encoding", metavar="NAME", help="such as cp1250")
    diagnose.add_argument("--separator", metavar="NAME", help="comma, semicolon, tab, pipe, space or aligned")
    diagnose.add_argument("--decimal", metavar="NAME", help="point or comma")
    diagnose.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    diagnose.add_argument("--json", action="store_true")

    scenarios = subcommands.add_parser("scenarios", help="list or check scenario and lesson files")
    tasks = scenarios.add_subparsers(required=True, metavar="TASK")
    listing = tasks.add_parser("list", parents=[folder], help="list what is on offer")
    listing.set_defaults(command=commands.list_scenarios)
    check = tasks.add_parser("check", help="report every fault in files or folders")
    check.set_defaults(command=commands.check_scenarios)
    check.add_argument("paths", type=Path, nargs="+", metavar="PATH")

    worksheet = subcommands.add_parser("worksheet", parents=[folder], help="write a lesson as a printable page")
    worksheet.set_defaults(command=commands.worksheet)
    worksheet.add_argument("lesson", metavar="LESSON", help="a name, or the path of a lesson file")
    worksheet.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html")
    worksheet.add_argument("--answers", action="store_true", help="add the key and the teacher's notes")
    worksheet.add_argument("--base-url", type=_web_address, metavar="URL", help="where students reach the lab")
    return top
