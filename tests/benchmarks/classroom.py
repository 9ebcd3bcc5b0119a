"""A bounded load test on loopback: light clients that each change ρ twice a second."""

import asyncio
import random
import time
from functools import cache, partial

import numpy as np

from tests.benchmarks.measure import TUTORIAL, heading, line, ratio, verdict
from tests.support import servers
from tests.support.sockets import Client, Student

PERIOD = 0.5
SECONDS = 6
P95_LIMIT_MS = 250


class TutorialStudent(Client):
    async def set_rho(self, rho):
        change = {"kind": "ModelChanged", "model": self.model("Slider"), "attr": "value", "new": rho}
        self.write("PATCH-DOC", {"events": [change]})
        while f"rho={rho:.4f}" not in await self.read("PATCH-DOC"):
            pass


async def work(student, seconds, seed):
    """Each wait counts from when the change was due, so a slow server cannot hide its queue."""
    chance, start, waits = random.Random(seed), time.perf_counter(), []
    due = start + chance.uniform(0, PERIOD)
    while due < start + seconds and time.perf_counter() < start + 2 * seconds:
        await asyncio.sleep(due - time.perf_counter())
        await student.set_rho(round(chance.uniform(-0.98, 0.98), 4))
        waits.append(1000 * (time.perf_counter() - due))
        due += PERIOD
    return waits


async def waits_of(students, seconds=SECONDS):
    return np.concatenate(await asyncio.gather(*(work(student, seconds, random.random()) for student in students)))


async def capacity(kind, url, sizes):
    """The largest of `sizes` that stays under the limit."""
    students, held = [], 0
    for size in sizes:
        students += [await kind.join(url) for _ in range(size - len(students))]
        p95 = np.percentile(await waits_of(students), 95)
        line(f"  {size} of the {'lab' if kind is Student else 'baseline'}", f"p95 {p95:7.1f} ms")
        if p95 >= P95_LIMIT_MS:
            break
        held = size
    return held


async def thirty_join(kind, url, already):
    """How long until all are in, and the longest wait meanwhile of those already working."""
    working = [await kind.join(url) for _ in range(already)]
    waits = asyncio.ensure_future(waits_of(working, 3))
    await asyncio.sleep(0.5)
    start = time.perf_counter()
    await asyncio.gather(*(kind.join(url) for _ in range(30)))
    return 1000 * (time.perf_counter() - start), max(await waits)


async def largest_simulation(student, step):
    await student.ask(do="open", value=f"n=10000&refits=10000&rho={step / 100}")


@cache
def largest_file():
    rows = np.random.default_rng(1).normal(size=(100_000, 14))
    lines = [",".join(f"{value:.3f}" for value in row) + f",{'abc'[index % 3]}" for index, row in enumerate(rows)]
    return "\n".join([",".join("yabcdefghijklmn"), *lines]).encode()


async def largest_upload(student, step):
    await student.ask(do="go", value="data")
    student.files[str(step)] = f"large{step}.csv", largest_file()
    await student.ask(do="upload", file=str(step))


async def beside(greed, url):
    """Thirty students' waits, alone and then beside one who does the heaviest thing again and again."""
    students = [await Student.join(url) for _ in range(30)]
    calm = await waits_of(students)
    greedy = await Student.join(url)

    async def keep_asking():
        for step in range(20):
            await greed(greedy, step)

    asking = asyncio.ensure_future(keep_asking())
    shared = await waits_of(students)
    asking.cancel()
    return calm, shared


def on_fresh(server, measurement):
    with server:
        return asyncio.run(measurement(server.url))


def run():
    heading(f"Students that one process holds at p95 under {P95_LIMIT_MS} ms")
    baseline = on_fresh(servers.panel_serve(TUTORIAL), lambda url: capacity(TutorialStudent, url, range(1, 11)))
    ours = on_fresh(servers.lab(), lambda url: capacity(Student, url, (30, 50, 100, 125, 150, 175, 200)))
    line(
        "students", f"{ours} against {baseline}  {verdict(ours >= max(50, 15 * baseline), '50, and 15× the baseline')}"
    )

    heading("Thirty join at once")
    slow, slow_wait = on_fresh(servers.panel_serve(TUTORIAL), lambda url: thirty_join(TutorialStudent, url, 1))
    quick, wait = on_fresh(servers.lab(), lambda url: thirty_join(Student, url, 10))
    ratio("all are in", quick, slow, 2.5)
    ratio("longest wait of those already working", wait, slow_wait, 2.5)

    heading("Thirty students beside one at the largest n and refits")
    calm, shared = on_fresh(servers.lab(), partial(beside, largest_simulation))
    for label, percentile in (("median wait", 50), ("p95 wait", 95)):
        before, after = np.percentile(calm, percentile), np.percentile(shared, percentile)
        goal = verdict(after <= 3 * before, "≤ 3×")
        line(label, f"{before:5.1f} ms becomes {after:5.1f} ms: {after / before:.1f}×  {goal}")

    heading("Thirty students beside one who keeps uploading 100,000 rows")
    largest_file()
    _, shared = on_fresh(servers.lab(), partial(beside, largest_upload))
    line("median, p95 and longest wait", ", ".join(f"{wait:.0f} ms" for wait in np.percentile(shared, [50, 95, 100])))
