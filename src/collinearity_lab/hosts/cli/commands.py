"""What each subcommand does. Each imports what it needs, so none waits for Panel but serve."""

import argparse
from dataclasses import replace
from pathlib import Path

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import write_whole
from collinearity_lab.notation.numbers import counted
from collinearity_lab.notation.printing import aligned, printable

DEFAULT_PORT = 5006


def as_flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def serve(options: argparse.Namespace) -> None:
    from collinearity_lab.hosts.server.serve import serve

    serve(options.port, not options.no_browser, options.classroom, options.scenarios, options.processes)


def run(options: argparse.Namespace) -> None:
    from collinearity_lab.api.result import computed
    from collinearity_lab.api.setup import set_up
    from collinearity_lab.render.export import BYTE_ORDER_MARK, to_json

    if options.table and not options.csv:
        raise InputError("--table needs --csv")
    if options.no_truth and not options.figure:
        raise InputError("--no-truth needs --figure")
    if options.figure and options.output:
        _check_ending(options.output, ".svg", hint="; for PNG, use the chart's download button on the page")
    elif options.output and options.output.suffix.lower() in (".svg", ".png"):
        raise InputError(Fault.of_value("output", str(options.output), "a picture needs --figure"))
    try:
        result = computed(set_up(options.name, dict(options.set), None, options.scenarios))
    except InputError as error:
        raise InputError(*map(_about_a_setting, error.faults)) from None
    if options.figure:
        text = result.svg(options.figure, truth=not options.no_truth)
    elif options.csv:
        text = (BYTE_ORDER_MARK if options.output else "") + result.csv(options.table)
    else:
        text = f"{to_json(result.to_dict()) if options.json else result}\n"
    if options.output:
        write_whole(options.output, text)
    else:
        print(text, end="")


def _about_a_setting(fault: Fault) -> str:
    """Worded here, or the setting `table` would be taken for the option --table."""
    ways = tuple(way._replace(option=f"--set {way.option}") for way in fault.ways)
    return replace(fault, remedy=f"--set {fault.remedy}=…" if fault.remedy else "", ways=ways).worded()


def _check_ending(path: Path, *endings: str, hint: str = "") -> None:
    if path.suffix.lower() not in endings:
        raise InputError(Fault.of_value("output", str(path), f"must end in {endings[0]}{hint}"))


def diagnose(options: argparse.Namespace) -> None:
    from collinearity_lab.api.diagnosis import diagnose
    from collinearity_lab.diagnosis.options import Options
    from collinearity_lab.render.export import to_json

    chosen = Options.controls().keys() - {"response", "intercept"}
    given = {name: value for name in chosen if (value := getattr(options, name)) is not None}
    diagnosis = diagnose(options.file, options.response, intercept=not options.no_intercept, **given)
    diagnosis = diagnosis.with_options_named(as_flag)
    print(to_json(diagnosis.to_dict()) if options.json else diagnosis)


def list_scenarios(options: argparse.Namespace) -> None:
    from collinearity_lab.scenarios import library

    offered = library.load(options.scenarios)
    rows = [[name, item.view.name, item.title] for name, item in offered.scenarios.items()]
    rows += [[name, "(lesson)", item.title] for name, item in offered.lessons.items()]
    print(aligned([["NAME", "VIEW", "TITLE"], *rows], right=set()))
    if offered.broken:
        raise InputError(*(fault for faults in offered.broken.values() for fault in faults))


def check_scenarios(options: argparse.Namespace) -> None:
    from collinearity_lab.scenarios import library, pointers

    faults: list[Fault | str] = []
    for given in options.paths:
        paths = library.files_in(given) if given.is_dir() else [given]
        if not paths:
            faults.append(f"{given}: no .toml file in this folder")
        for path in paths:
            try:
                library.try_out(str(path), item := library.read_file(path))
                if dead := pointers.dead_links(str(path), item):
                    raise InputError(*dead)
                print(printable(f"{path}: ok: {item.title}"))
            except InputError as error:
                faults += error.faults
    if faults:
        raise InputError(*faults, f"{counted(len(faults), 'fault')} found")


def worksheet(options: argparse.Namespace) -> None:
    from collinearity_lab.hosts.server.network import room_addresses
    from collinearity_lab.hosts.worksheet import worksheet
    from collinearity_lab.scenarios import library

    name, item = library.find(options.lesson, options.scenarios)
    library.try_out(options.lesson, item)
    _check_ending(options.output, ".html", ".htm")
    base_url = options.base_url or [*room_addresses(DEFAULT_PORT), f"http://localhost:{DEFAULT_PORT}/"][0]
    write_whole(options.output, worksheet(name, item, base_url, options.answers))
    print(f"Wrote {options.output}. Its links go to {base_url}")
    if not options.base_url:
        print("That is this machine's address now, for serve --classroom. Give another with --base-url.")
