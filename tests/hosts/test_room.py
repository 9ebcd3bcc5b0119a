"""A real server under a whole room's sockets, a neighbour's jobs, and a teacher's edits."""

import asyncio
import contextlib
import socket
import sys

import pytest

from tests.support import servers
from tests.support.sockets import PanelStudent, Refused, Student

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit and signals")
HUGE = "view=sweep&n=10000&refits=10000&sigma=0"  # it fits every row at every ρ, for many seconds


def lab_with_few_files(flags):
    command = (*servers.LAB, "serve", "--port", "{port}", "--no-browser")
    return servers.Server("sh", "-c", f'ulimit {flags} 256 && exec "$@"', "sh", *command)


@pytest.fixture
def browsers():
    """Like a browser, each student also opens sockets that it then leaves idle."""
    resource = pytest.importorskip("resource")
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with contextlib.ExitStack() as sockets:

        async def join(server):
            for _ in range(6):
                sockets.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            return await Student.join(server.url)

        yield join


@needs_unix
@pytest.mark.parametrize("flags", ["-S -n", "-n"], ids=["soft limit", "hard limit too"])
def test_150_browsers_get_in_and_work_under_a_limit_of_256_files(browsers, flags):
    async def lesson(server):
        students = [await browsers(server) for _ in range(150)]
        await students[0].ask(do="open", value="n=10000&refits=2000")  # another worker needs files too
        return await asyncio.gather(*(student.ask(do="set", name="rho", value=0.6) for student in students))

    with lab_with_few_files(flags) as server:
        assert all("rho=0.6" in answer["history"][-1]["link"] for answer in asyncio.run(lesson(server)))
        assert "Traceback" not in server.log


@needs_unix
def test_past_the_ceiling_a_student_is_told_and_the_others_go_on(browsers):
    async def crowd(server):
        students = []
        with pytest.raises(Refused, match="The lab is full"):  # noqa: PT012
            for _ in range(256):
                students.append(await browsers(server))
        await students[0].set_rho(0.6)
        students.pop().close()
        await asyncio.sleep(0.2)
        await Student.join(server.url)
        return len(students)

    with lab_with_few_files("-n") as server:
        assert asyncio.run(crowd(server)) > 170
        assert "Traceback" not in server.log


def busiest_worker(server):
    return max(server.process.children(), key=lambda child: child.cpu_percent(0.1))


@pytest.mark.parametrize("kind", [Student, PanelStudent])
def test_a_waiting_student_is_told_in_words_and_a_closed_tab_makes_way(kind):
    async def queue(server):
        first, second = [await kind.join(server.url) for _ in range(2)]
        first.request(do="open", value=HUGE)
        await first.message()
        second.request(do="open", value=HUGE)
        while "1 job ahead of yours" not in (await second.message()).get("status", ""):
            pass
        first.close()
        while not (message := await second.message())["progress"]:
            pass
        return message["progress"]

    with servers.lab() if kind is Student else servers.panel_serve(servers.ROOT / "apps/lab.py") as server:
        assert 0 < asyncio.run(asyncio.wait_for(queue(server), 15)) < 1  # far less than the first job would take
        assert "Traceback" not in server.log


def test_a_worker_s_crash_gives_a_message_and_keeps_the_work():
    async def crash(server):
        student = await Student.join(server.url)
        student.request(do="open", value=HUGE)
        while not (await student.message())["progress"]:
            pass
        busiest_worker(server).kill()
        failure = await student.answer()
        student.request(do="retry")
        assert "Computing" in (await student.message())["status"]
        return failure, await student.ask(do="set", name="refits", value=10)

    with servers.lab() as server:
        failure, later = asyncio.run(crash(server))
    assert "only it was stopped" in failure["slots"]["notices"]
    assert "data-readout" in later["slots"]["readouts"]
    assert later["history"][-1]["link"] == "view=sweep&sigma=0&n=10000&refits=10"


def test_a_broken_file_or_folder_keeps_a_student_s_place_and_only_the_teacher_hears(tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    lesson = 'title = "Monday"\n[[step]]\ntitle = "One"\nview = "sampling"\n[[step]]\ntitle = "Two"\nview = "exact"\n'
    (folder / "monday.toml").write_text(lesson)
    mishaps = {
        "may be half written": lambda: (folder / "monday.toml").write_text(lesson.rpartition("[[step]]")[0]),
        "not valid TOML": lambda: (folder / "monday.toml").write_text(lesson + "[[step"),
        "dozens of dots": lambda: (folder / "monday.toml").write_text("a." * 200_000 + "a = 1"),
        "is empty": lambda: (folder / "monday.toml").write_text(""),
        "no such folder": lambda: folder.rename(tmp_path / "moved"),
    }
    with servers.lab("--scenarios", folder) as server:
        for complaint, mishap in mishaps.items():
            mishap()
            first = asyncio.run(Student.join(f"{server.url}?lesson=monday&step=2")).first
            assert first["history"][-1]["link"] == "view=exact&lesson=monday&step=2"
            assert "notices" not in first["layout"]["html"].replace('data-slot="notices"', "")
            assert server.log.count(complaint) >= 1
