"""Every view from Python and from the command line, at three sizes. These have no baseline."""

import subprocess
import time
import urllib.request

import collinearity_lab
from collinearity_lab.views import all_views
from tests.benchmarks.measure import heading, line, median_ms
from tests.support import servers

SIZES = ({}, {"n": 400, "refits": 600}, {"n": 10_000, "refits": 10_000})


def time_view(view, size):
    """Each repeat has a new seed, so that nothing comes from a cache."""
    controls = view.settings.controls()
    values = {name: value for name, value in size.items() if name in controls}
    if size and not values:
        return f"{'—':>19}"
    repeats = 1 if size is SIZES[-1] else 3

    def compute(repeat):
        seed = {"seed": repeat + 2} if "seed" in controls else {}
        return collinearity_lab.run(view.name, **values, **seed).readouts

    in_python = median_ms(compute, repeats)
    command = [*servers.LAB, "run", view.name, "--json", *(f"--set={name}={value}" for name, value in values.items())]
    in_shell = median_ms(lambda _: subprocess.run(command, check=True, capture_output=True), repeats)
    return f"{in_python:9.1f} /{in_shell:7.0f} "


def run():
    heading("Python / command line, in ms: at the defaults, at ten times the size, at the limits")
    for view in all_views().values():
        line(view.name, "".join(time_view(view, size) for size in SIZES))
    start = time.perf_counter()
    with servers.lab() as lab:
        urllib.request.urlopen(lab.url).read()
        line("serve, from the command to the first page", f"{1000 * (time.perf_counter() - start):9.0f} ms")
