"""The real server, over loopback."""

import asyncio
import gzip
import re
import signal
import subprocess
import sys
import urllib.request

import ifaddr
import psutil
import pytest
import segno
from tornado.httpclient import HTTPClientError

from collinearity_lab.hosts.server import handlers, network
from tests.support import servers
from tests.support.sockets import PanelStudent, Student


@pytest.fixture(scope="module")
def classroom():
    with servers.lab("--classroom") as server:
        servers.eventually(lambda: "/join" in server.log)
        yield server


def listening(server):
    return {item.laddr.ip for item in server.process.net_connections() if item.status == psutil.CONN_LISTEN}


async def vif_after(url, rho, kind=Student, **names):
    student = await kind.join(url, **names)
    message = await student.ask(do="set", name="rho", value=rho)
    student.close()
    return re.search(r'data-readout="vif"[^>]*>([^<]*)', message["slots"]["readouts"])[1]


def test_only_a_classroom_listens_beyond_loopback(classroom):
    assert "0.0.0.0" in listening(classroom)
    with servers.lab() as private:
        assert listening(private) == {"127.0.0.1"}


@pytest.mark.parametrize("host", ["192.168.1.20", "teachers-laptop.local", "localhost"])
def test_students_get_in_by_any_name(classroom, host):
    assert asyncio.run(vif_after(classroom.url, 0.6, host=f"{host}:{classroom.port}")) == "1.562"


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://localhost:1", "null"])
def test_a_foreign_site_is_refused(classroom, origin):
    with pytest.raises(HTTPClientError, match="403"):
        asyncio.run(vif_after(classroom.url, 0.6, origin=origin))


def test_the_terminal_and_the_join_page_show_every_address(classroom):
    page = urllib.request.urlopen(f"{classroom.url}join").read().decode()
    urls = network.room_addresses(classroom.port)
    assert page.count("<svg") == len(urls)
    assert all(url in page and url in classroom.log for url in urls)


@pytest.mark.parametrize(
    ("name", "address", "prefix"),
    [
        ("docker0", "172.17.0.1", 16),
        ("tun0", "10.8.0.6", 24),
        ("utun4", "10.8.0.6", 24),
        ("wg0", "10.8.0.6", 24),
        ("work", "10.8.0.6", 32),
        ("home", "100.101.3.4", 10),
        ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "10.8.0.6", 20),
        ("TAP-Windows Adapter V9", "10.8.0.6", 24),
        ("Ethernet", "169.254.3.4", 16),
    ],
)
def test_the_room_s_address_comes_before_a_vpn_s_or_a_virtual_one(monkeypatch, name, address, prefix):
    adapters = [("lo", "127.0.0.1", 8), (name, address, prefix), ("Intel(R) Wi-Fi 6 AX201", "10.0.0.4", 22)]
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)]) for name, ip, prefix in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    assert network.room_addresses(80) == ["http://10.0.0.4:80/", f"http://{address}:80/"]


def test_the_terminal_s_code_is_dark_on_light_whatever_the_terminal_s_colours():
    url, is_dark = "http://10.0.0.4:5006/", {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
    lines = [re.fullmatch(r"\033\[97;40m(.*)\033\[0m", line)[1] for line in network.qr_text(url).splitlines()]
    squares = [[is_dark[block][half] for block in line] for line in lines for half in (0, 1)]
    expected = [list(row) for row in segno.make_qr(url).matrix_iter()]
    assert squares[: len(expected)] == expected


def test_a_port_in_use_gets_a_clear_message(classroom):
    ended = subprocess.run(
        [*servers.LAB, "serve", "--no-browser", "--port", str(classroom.port)],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ended.returncode == 2
    assert ended.stderr.startswith(f"--port = {classroom.port}: another program is using it")


def test_bundles_are_compressed(classroom):
    request = urllib.request.Request(f"{classroom.url}{handlers.SCRIPT_PATH}", headers={"Accept-Encoding": "gzip"})
    body = urllib.request.urlopen(request).read()
    assert len(gzip.decompress(body)) > 3 * len(body)


def test_students_keep_their_own_settings_beside_the_largest_job(classroom):
    async def scene():
        greedy, other = [await Student.join(classroom.url) for _ in range(2)]
        greedy.request(do="open", value="view=sweep&n=10000&refits=10000")
        assert (await greedy.message())["progress"] is not None
        assert (await other.ask(do="set", name="refits", value=3000))["history"][-1][
            "link"
        ] == "view=sampling&refits=3000"
        assert (await greedy.ask(do="reset"))["history"][-1]["link"] == "view=sweep"

    asyncio.run(scene())


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("how", "processes"), [("SIGINT", 1), ("SIGTERM", 1), ("SIGTERM", 2), ("SIGKILL", 1)])
def test_a_signal_stops_every_process_in_the_middle_of_long_jobs(how, processes):
    async def interrupt(server):
        for student in [await Student.join(server.url) for _ in range(8)]:
            student.request(do="open", value="view=sweep&n=10000&refits=10000&sigma=0")
            await student.message()
        family = server.process.children(recursive=True)
        server.process.send_signal(getattr(signal, how))
        return family

    with servers.lab("--processes", processes) as server:
        family = asyncio.run(interrupt(server))
        assert len(family) >= 2
        assert server.process.wait(timeout=30) == 0 or (how, processes) not in (("SIGINT", 1), ("SIGTERM", 1))
        servers.eventually(lambda: not any(map(servers.is_running, family)))
        assert "Traceback" not in server.log


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_several_processes_serve_one_port():
    with servers.lab("--processes", "2") as server:
        assert {asyncio.run(vif_after(f"{server.url}?n=2000", 0.6)) for _ in range(8)} == {"1.562"}
        assert len(server.process.children()) == 2


@pytest.mark.parametrize("kind", [Student, PanelStudent])
def test_memory_levels_off_as_500_pages_open_and_close(kind):
    forget = ("--unused-session-lifetime", "300", "--check-unused-sessions", "200")

    async def megabytes_after(server, pages):
        for batch in range(pages // 10):
            links = (f"{server.url}?seed={seed}&n={100 + batch % 3}" for seed in range(10))
            await asyncio.gather(*(vif_after(link, 0.6, kind) for link in links))
        return server.process.memory_info().rss / 2**20

    async def soak(server):
        # The first pages fill the caches, and the slack that the garbage collector allows itself.
        return await megabytes_after(server, 400), await megabytes_after(server, 500)

    with servers.lab() if kind is Student else servers.panel_serve(servers.ROOT / "apps/lab.py", *forget) as server:
        before, after = asyncio.run(soak(server))
        assert "Traceback" not in server.log
    assert after - before < 40  # 500 pages that stayed would take over 100 MB
