"""Real worker processes, with tasks that misbehave."""

import os
import queue
import time
from functools import partial

import psutil
import pytest

from collinearity_lab.hosts.server import jobs
from collinearity_lab.memory import MEGABYTE
from collinearity_lab.session.results import JobLost
from tests.support.servers import eventually, is_running


def own_pid(progress):
    return os.getpid()


def for_ever(progress):
    while True:
        progress(0.5)
        time.sleep(0.005)


def deaf(progress):
    """Like a long native call, it never reports again."""
    progress(0.5)
    time.sleep(600)


def crash(progress):
    os.abort()


def hoard(progress):
    hoarded = b"x" * (400 * MEGABYTE)
    time.sleep(600)
    return hoarded


def until_told(path, progress):
    while not path.exists():
        progress(0.5)
        time.sleep(0.005)
    return os.getpid()


class Page:
    def __init__(self, task, cost=1):
        self.answers, self.news = queue.Queue(), []
        self.job = jobs.Workers(lambda callback: callback()).start(task, cost, self.take_news, self.answers.put)

    def take_news(self):
        self.news.append(self.job.ahead)

    def result(self):
        return self.answers.get(timeout=60)()

    def until_it_runs(self):
        eventually(lambda: self.job.fraction == 0.5)
        return self


@pytest.fixture(autouse=True)
def lanes(monkeypatch):
    huge = jobs.Lane(float("inf"), float("inf"), None, is_background=True)
    small = jobs.Lane(10, 0.2, huge, is_background=False)
    monkeypatch.setattr(jobs, "LANES", (small, huge))
    yield
    small.close()
    huge.close()


def test_a_small_job_does_not_wait_for_huge_ones_and_those_who_wait_are_told():
    first, second, third = (Page(for_ever, cost=100) for _ in range(3))
    assert Page(own_pid).result() != os.getpid()
    eventually(lambda: third.news)
    assert [page.job.ahead for page in (first, second, third)] == [0, 1, 2]
    first.job.abandon()
    second.until_it_runs()
    assert third.job.ahead == 1


def test_a_job_that_was_thought_small_makes_way_and_still_gets_done(tmp_path):
    long = Page(partial(until_told, tmp_path / "go")).until_it_runs()
    small_lane = Page(own_pid).result()
    (tmp_path / "go").touch()
    assert long.result() != small_lane


@pytest.mark.parametrize(("task", "keeps_its_process"), [(for_ever, True), (deaf, False)])
def test_an_abandoned_job_stops_and_calls_nobody_back(task, keeps_its_process):
    worker = psutil.Process(Page(own_pid, cost=100).result())
    page = Page(task, cost=100).until_it_runs()
    page.job.abandon()
    assert (Page(own_pid, cost=100).result() == worker.pid) == is_running(worker) == keeps_its_process
    assert page.answers.empty()


@pytest.mark.parametrize(("task", "reason"), [(crash, "crashed"), (hoard, "too much memory")])
def test_a_crash_or_a_memory_overrun_ends_that_job_alone(monkeypatch, task, reason):
    monkeypatch.setattr(jobs, "MOST_MEMORY", 400 * MEGABYTE)
    doomed, next_in_line = Page(task, cost=100), Page(own_pid, cost=100)
    with pytest.raises(JobLost, match=reason):
        doomed.result()
    assert next_in_line.result() > 0


def test_a_worker_that_died_while_idle_costs_no_job():
    worker = psutil.Process(Page(own_pid).result())
    worker.kill()
    eventually(lambda: not is_running(worker))
    assert Page(own_pid).result() != worker.pid
