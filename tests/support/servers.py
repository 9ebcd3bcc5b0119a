"""Real servers on loopback, for tests and benchmarks."""

import contextlib
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
LAB = (sys.executable, "-m", "collinearity_lab")
PANEL = (sys.executable, "-m", "panel")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    """`{port}` in the command is filled in. It can be stopped and started again on the same port."""

    def __init__(self, *command, path="/"):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}{path}"
        self.command = [str(word).replace("{port}", str(self.port)) for word in command]
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        with self._log.open("a") as log:
            self.process = psutil.Popen(self.command, stdout=log, stderr=subprocess.STDOUT, cwd=self._folder.name)
        eventually(self._listens)
        return self

    def _listens(self):
        assert self.process.poll() is None, self.log
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self.process.poll() is None:
            family = [self.process, *self.process.children(recursive=True)]
            for process in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
        self._folder.cleanup()


def lab(*options):
    return Server(*LAB, "serve", "--port", "{port}", "--no-browser", *options)


def bokeh_serve(script):
    return panel_serve(script, command=(sys.executable, "-m", "bokeh"))


def panel_serve(script, *options, command=PANEL):
    return Server(
        *command, "serve", script, "--port", "{port}", "--address", "127.0.0.1", *options, path=f"/{Path(script).stem}"
    )
