"""Every view from Python and from the command line, at three sizes. These have no baseline."""

import statistics
import subprocess
import time
import urllib.request
from itertools import islice

import collinearity_lab
from collinearity_lab.views import all_views
from tests.benchmarks.measure import heading, line, median_ms, verdict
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
        seed = {"seed": 10 * view.order + repeat} if "seed" in controls else {}
        return collinearity_lab.run(view.name, **values, **seed).readouts

    in_python = median_ms(compute, repeats)
    command = [*servers.LAB, "run", view.name, "--json", *(f"--set={name}={value}" for name, value in values.items())]
    in_shell = median_ms(lambda _: subprocess.run(command, check=True, capture_output=True), repeats)
    return f"{in_python:9.1f} /{in_shell:7.0f} "


def many_rhos():
    """Every view gets seeds of its own, so that none finds the draws of another."""

    def timed(view, size, seed, **changes):
        return median_ms(lambda _: collinearity_lab.run(view, **size, seed=seed, **changes), 1)

    heading("With a new seed, against the home page; and the next change of σ")
    for index, (n, refits) in enumerate(((1300, 900), (7100, 450), (2900, 3300), (60, 9000), (10_000, 10_000))):
        size, seeds = {"n": n, "refits": refits}, iter(range(100 * index + 100, 10**6))
        repeats = 1 if n * refits > 10**7 else 3
        home = statistics.median(timed("sampling", size, next(seeds)) for _ in range(repeats))
        for view in ("sweep", "remedies"):
            own = list(islice(seeds, repeats))
            first = statistics.median(timed(view, size, seed) for seed in own)
            again = timed(view, size, own[-1], sigma=2.5)
            goal = verdict(first <= 1.5 * home, "≤ 1.5×")
            line(f"{view}, {n:,} × {refits:,}", f"{first:7.0f} ms: {first / home:4.2f}× {goal}; then {again:4.0f} ms")


def run():
    heading("Python / command line, in ms: at the defaults, at ten times the size, at the limits")
    for view in all_views().values():
        line(view.name, "".join(time_view(view, size) for size in SIZES))
    many_rhos()
    start = time.perf_counter()
    with servers.lab() as lab:
        urllib.request.urlopen(lab.url).read()
        line("serve, from the command to the first page", f"{1000 * (time.perf_counter() - start):9.0f} ms")
