"""A browser and a host for a session, in plain Python. It stores and sends as the page's scripts do."""

import base64
import html
import json
import pickle
import re
from collections import defaultdict

from collinearity_lab.progress import unwatched
from collinearity_lab.scenarios import library
from collinearity_lab.session.results import INSTANT_COST
from collinearity_lab.session.session import Session

PIECE_BYTES = 50


def sent_over(value):
    """As between the server and a worker."""
    return pickle.loads(pickle.dumps(value))


class WaitingJob:
    fraction, ahead = 0.0, 0

    def __init__(self, task, on_progress, on_done):
        self.task, self.on_progress, self.on_done = task, on_progress, on_done
        self.is_over = False

    def abandon(self):
        self.is_over = True

    def finish(self):
        self.is_over = True
        self.on_done(lambda: sent_over(sent_over(self.task)(unwatched)))


class Tab:
    """Tabs of one browser share `kept` and `files`."""

    def __init__(self, link="", folder=None, beside=None):
        self.folder = folder
        self.kept, self.files = (beside.kept, beside.files) if beside else ({}, {})
        self.own, self.history, self.position = {}, [{"link": link, "entry": {}}], 0
        self.does_jobs = True
        self.reload()

    def reload(self):
        """On a new session, as after a restart of the server."""
        self.inbox, self.jobs, self.received = [], [], []
        self.slots, self.controls = defaultdict(str), {}
        self.session = Session(library.load(self.folder), self.inbox.append, self, lambda chart, scale: None)
        self.first = self.session.first_page(self.link)
        self.at = self.first["at"]
        stored = {"browser": self.kept, "tab": self.own, "entry": self.history[self.position]["entry"]}
        return self.do("start", link=self.link, stored=stored, layout="none")

    def wants(self, cost):
        return cost > INSTANT_COST

    def start(self, task, cost, on_progress, on_done):
        self.jobs.append(WaitingJob(task, on_progress, on_done))
        return self.jobs[-1]

    def do(self, do, **details):
        return self.send([{"do": do, "at": self.at, **details}])

    def send(self, batch):
        """Returns the last message."""
        self.session.receive(json.dumps(batch))
        return self.settle()

    def settle(self):
        while self.inbox or (self.does_jobs and self.running):
            if self.inbox:
                self._receive(json.loads(self.inbox.pop(0)))
            else:
                self.running[0].finish()
        return self.received[-1]

    @property
    def running(self):
        return [job for job in self.jobs if not job.is_over]

    def _receive(self, message):
        self.received.append(message)
        if "fetch" in message:
            self._send_piece(**message["fetch"])
        if "history" in message:
            self.at = message["at"]
            self._keep(message)
            self.slots |= self.session._display._shown.slots if "layout" in message else message["slots"]
            self.controls |= message["controls"]

    def _send_piece(self, file, offset):
        piece = {"file": file}
        if file in self.files:
            name, content = self.files[file]
            part = content[offset : offset + max(PIECE_BYTES, len(content) // 4)]
            piece |= {"name": name, "size": len(content), "content": base64.b64encode(part).decode()}
        self.session.receive(json.dumps(piece))

    def _keep(self, message):
        for store, changes in ((self.kept, message["browser"]), (self.own, message["tab"])):
            store |= changes
            for name in [name for name, text in changes.items() if text is None]:
                del store[name]
        self.history[self.position], *newer = message["history"]
        if newer:
            self.history[self.position + 1 :] = newer
            self.position += len(newer)

    def back(self, steps=1):
        self.position -= steps
        assert 0 <= self.position < len(self.history), "there is no such entry in the history"
        return self.do("back", **self.history[self.position])

    def set(self, **values):
        for name, value in values.items():
            self.do("set", name=name, value=value)

    def offer(self, do, content, name="mine"):
        self.files[file_id := f"id{len(self.files)}"] = name, content.encode() if isinstance(content, str) else content
        return self.do(do, file=file_id)

    def button(self, element_id):
        """The request that an element of the page makes."""
        element = re.search(rf'<\w+[^>]* id="{element_id}"[^>]*>', "".join(self.slots.values()))[0]
        details = {name: html.unescape(value) for name, value in re.findall(r'data-(\w+)="([^"]*)"', element)}
        return {"at": self.at, **details}

    def press(self, element_id):
        return self.send([self.button(element_id)])

    def saved(self, do, **details):
        [file] = self.do(do, **details)["saved"]
        return file["text"]

    @property
    def link(self):
        return self.history[self.position]["link"]

    @property
    def visit(self):
        return self.session.visit

    @property
    def settings(self):
        return self.visit.settings

    @property
    def notices(self):
        return [html.unescape(notice) for notice in re.findall(r"<li>(.*?)</li>", self.slots["notices"])]

    def text(self, slot):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.slots[slot])).split())
