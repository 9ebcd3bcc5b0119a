"""A bounded load test on loopback: light clients that each make two changes a second."""

import asyncio
import random
import statistics
import time
from functools import cache, partial

import numpy as np
import psutil

from tests.benchmarks.measure import EXPERT, heading, line, ratio, verdict
from tests.support import servers
from tests.support.sockets import BokehClient, Student

PERIOD = 0.5
SECONDS = 8
P95_LIMIT_MS = 250

# What a class does: each view, its share of the time, and its controls. One change in fifteen goes to another view.
MIX = {
    "sampling": (30, ["rho", "rho", "rho", "sigma", "n", "refits", "seed"]),
    "plane": (20, ["rho", "rho", "turn", "lift", "refit", "taken"]),
    "sweep": (12, ["rho", "sigma", "n", "true_beta2"]),
    "remedies": (12, ["rho", "penalty", "sigma", "n"]),
    "spectrum": (8, ["rho", "sigma", "n"]),
    "precision": (6, ["rho", "sigma", "n"]),
    "exact": (4, ["t"]),
    "indicator": (4, ["point_y", "point_x"]),
    "data": (4, ["predictors"]),
}
VALUES = {
    "rho": lambda chance: round(chance.uniform(-0.99, 0.99), 3),
    "sigma": lambda chance: round(chance.uniform(0.5, 5), 1),
    "n": lambda chance: chance.choice([20, 30, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400]),
    "refits": lambda chance: chance.choice([100, 150, 200, 250, 300]),
    "seed": lambda chance: chance.randrange(10**6),
    "refit": lambda chance: chance.randrange(100),
    "turn": lambda chance: chance.randrange(360),
    "taken": lambda chance: round(chance.random(), 2),
    "penalty": lambda chance: round(chance.random(), 3),
    "predictors": lambda chance: chance.sample(["gnp", "gnp_deflator", "unemployed", "population", "year"], 4),
}


class MixedStudent(Student):
    """With a seed of their own, so that nobody's draws serve anybody else."""

    @classmethod
    async def arrive(cls, url, chance):
        view = cls.any_view(chance)
        self = await cls.join(f"{url}?seed={chance.randrange(10**6)}")
        await self.go(view)
        return self

    @staticmethod
    def any_view(chance):
        return chance.choices(list(MIX), [share for share, _ in MIX.values()])[0]

    async def go(self, view):
        self.view = view
        await self.ask(do="go", value=view)

    async def act(self, chance):
        if chance.random() < 1 / 15:
            return await self.go(self.any_view(chance))
        name = chance.choice(MIX[self.view][1])
        value = VALUES[name](chance) if name in VALUES else round(chance.uniform(-5, 5), 1)
        return await self.ask(do="set", name=name, value=value)


class HomeStudent(Student):
    @classmethod
    async def arrive(cls, url, chance):
        return await cls.join(f"{url}?seed={chance.randrange(10**6)}")

    async def act(self, chance):
        await self.set_rho(VALUES["rho"](chance))


class BaselineStudent(BokehClient):
    @classmethod
    async def arrive(cls, url, chance):
        return await cls.join(url)

    async def act(self, chance):
        rho = round(chance.uniform(-0.98, 0.98), 4)
        change = {"kind": "ModelChanged", "model": self.model("Slider"), "attr": "value", "new": rho}
        self.write("PATCH-DOC", {"events": [change]})
        while f"rho={rho:.4f}" not in await self.read("PATCH-DOC"):
            pass


CHANCE = random.Random(1)


async def work(student, seconds, seed):
    """Each wait counts from when the change was due, so a slow server cannot hide its queue."""
    chance, start, waits = random.Random(seed), time.perf_counter(), []
    due = start + chance.uniform(0, PERIOD)
    while due < start + seconds and time.perf_counter() < start + 2 * seconds:
        await asyncio.sleep(due - time.perf_counter())
        await student.act(chance)
        waits.append(1000 * (time.perf_counter() - due))
        due += PERIOD
    return waits


async def waits_of(students, seconds=SECONDS):
    return np.concatenate(await asyncio.gather(*(work(student, seconds, CHANCE.random()) for student in students)))


async def capacity(kind, sizes, url):
    """The largest of `sizes` that stays under the limit."""
    students, held = [], 0
    for size in sizes:
        students += [await kind.arrive(url, CHANCE) for _ in range(size - len(students))]
        p95 = np.percentile(await waits_of(students), 95)
        line(f"  {size} × {kind.__name__}", f"p95 {p95:7.1f} ms")
        if p95 >= P95_LIMIT_MS:
            break
        held = size
    return held


async def thirty_join(kind, url):
    start = time.perf_counter()
    await asyncio.gather(*(kind.arrive(url, CHANCE) for _ in range(30)))
    return 1000 * (time.perf_counter() - start)


async def largest_sweep(student, step):
    await student.ask(do="open", value=f"view=sweep&n=10000&refits=10000&seed={CHANCE.randrange(10**6)}")


@cache
def table(rows):
    values = np.random.default_rng(1).normal(size=(rows, 14))
    lines = [",".join(f"{value:.3f}" for value in row) + f",{'abc'[index % 3]}" for index, row in enumerate(values)]
    return "\n".join([",".join("yabcdefghijklmn"), *lines]).encode()


async def largest_upload(student, step):
    await student.ask(do="go", value="data")
    await student.offer("upload", table(100_000), f"large{step}.csv")


async def brackets(student, step):
    await student.offer("load", b"a = " + b"[" * (900_000 + step), "lesson.toml")


async def small_jobs(student):
    """The median time of each, in ms. Both are too large to be answered at once."""

    async def timed(**request):
        start = time.perf_counter()
        await student.ask(**request)
        return 1000 * (time.perf_counter() - start)

    await student.ask(do="open", value="n=2000&refits=2000")
    simulation = [await timed(do="new_seed") for _ in range(7)]
    await student.ask(do="go", value="data")
    await student.offer("upload", table(3200))
    untick = [await timed(do="set", name="predictors", value=CHANCE.sample("abcdefghijklm", 12)) for _ in range(7)]
    return statistics.median(simulation), statistics.median(untick)


async def beside(greed, count, url):
    """Small jobs and thirty students' waits: alone, and then beside some who do the heaviest thing again and again."""

    async def keep_asking(student):
        for step in range(40):
            await greed(student, step)

    async def measure():
        return *await small_jobs(modest), np.percentile(await waits_of(students, 4), 95)

    modest, students = await Student.join(url), [await HomeStudent.arrive(url, CHANCE) for _ in range(30)]
    alone = await measure()
    asking = [asyncio.ensure_future(keep_asking(await Student.join(url))) for _ in range(count)]
    await asyncio.sleep(1.5)
    shared = await measure()
    for task in asking:
        task.cancel()
    return alone, shared


async def stopping(server):
    """From closing a tab in the middle of a job, until its worker rests."""
    student = await Student.join(server.url)
    student.request(do="open", value="view=sweep&n=10000&refits=10000&sigma=0")
    await asyncio.sleep(3)
    worker = max(server.process.children(), key=lambda child: child.cpu_times().user)
    student.close()
    start = time.perf_counter()
    while psutil.pid_exists(worker.pid) and worker.cpu_percent(0.05) > 20:
        pass
    return 1000 * (time.perf_counter() - start)


def on_fresh(server, measurement):
    with server:
        return asyncio.run(measurement(server.url))


def run():
    heading(f"Students that one server holds at p95 under {P95_LIMIT_MS} ms")
    mixed = on_fresh(servers.lab(), partial(capacity, MixedStudent, range(80, 261, 20)))
    line("on a mix of views and controls", f"{mixed}  {verdict(mixed >= 100, '100; aim 200')}")
    home = on_fresh(servers.lab(), partial(capacity, HomeStudent, range(100, 401, 50)))
    baseline = on_fresh(servers.bokeh_serve(EXPERT), partial(capacity, BaselineStudent, range(50, 401, 50)))
    line("moving ρ on the home page", f"{home} against the expert's page's {baseline}")

    heading("Thirty join at once")
    slow = on_fresh(servers.bokeh_serve(EXPERT), partial(thirty_join, BaselineStudent))
    ratio("all are in", on_fresh(servers.lab(), partial(thirty_join, HomeStudent)), slow, 1)

    table(100_000)
    for title, greed, count in (
        ("five at the limits of sweep", largest_sweep, 5),
        ("one who keeps uploading 100,000 rows", largest_upload, 1),
        ("one who keeps loading 900 kB of [", brackets, 1),
    ):
        heading(f"Alone, and beside {title}")
        labels = "a new seed at 2,000 × 2,000", "unticking a column of a 300 kB file", "p95 of thirty on the home page"
        for label, before, after in zip(labels, *on_fresh(servers.lab(), partial(beside, greed, count)), strict=True):
            line(
                label,
                f"{before:6.1f} ms, {after:6.1f} ms: {after / before:.1f}×  {verdict(after <= 3 * before, '≤ 3×')}",
            )

    heading("A closed tab's job")
    with servers.lab() as server:
        took = asyncio.run(stopping(server))
    line("stops after", f"{took:6.0f} ms  {verdict(took < 1000, '1 s')}")
