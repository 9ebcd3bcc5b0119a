"""A student without a browser: fetches the page, and then talks over a websocket."""

import base64
import itertools
import json
import re
from urllib.parse import urlsplit

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

_ids = itertools.count()


async def fetch_page(url, host, origin):
    """The page, and the request for its socket. Always to loopback: `host` and `origin` are only what headers claim."""
    parts = urlsplit(url)
    host, place = host or parts.netloc, f"127.0.0.1:{parts.port}{parts.path}"
    http = AsyncHTTPClient(max_clients=200)
    page = await http.fetch(f"http://{place}?{parts.query}", headers={"Host": host}, request_timeout=120)
    headers = {"Host": host, "Origin": origin or f"http://{host}"}
    return page.body.decode(), HTTPRequest(f"ws://{place.rstrip('/')}/ws", headers=headers, request_timeout=120)


async def connect(request, **options):
    socket = await websocket_connect(request, max_message_size=2**27, **options)
    socket.protocol.set_nodelay(True)  # as browsers do
    return socket


class BokehClient:
    """Speaks Bokeh's protocol."""

    @classmethod
    async def join(cls, url, host=None, origin=None):
        self = cls()
        page, request = await fetch_page(url, host, origin)
        token = re.search(r'"token":\s*"([^"]+)"', page)[1]
        self.socket = await connect(request, subprotocols=["bokeh", token])
        await self.read("ACK")
        self.write("PULL-DOC-REQ", {})
        self.document = await self.read("PULL-DOC-REPLY")
        self.send_event("document_ready")
        return self

    def write(self, kind, content):
        for frame in ({"msgid": str(next(_ids)), "msgtype": kind}, {}, content):
            self.socket.write_message(json.dumps(frame))

    async def read(self, kind):
        """The content of the next message of this kind, as text."""
        while True:
            header = json.loads(await self.socket.read_message())
            frames = [await self.socket.read_message() for _ in range(2 + 2 * header.get("num_buffers", 0))]
            assert header["msgtype"] != "ERROR", frames
            if header["msgtype"] == kind:
                return frames[1]

    def send_event(self, name, **values):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": list(values.items())}}
        self.write("PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]})

    def model(self, name):
        return {"id": re.search(rf'"name":\s*"[\w.]*{name}",\s*"id":\s*"([^"]+)"', self.document)[1]}

    def close(self):
        self.socket.close()


class Refused(Exception):
    pass


class Student:
    """Of the lab's own server."""

    @classmethod
    async def join(cls, url, host=None, origin=None):
        self = cls()
        self.files = {}  # id → name and content
        await self.connect(url, host, origin)
        self.first = await self.ask(do="start", link=urlsplit(url).query, layout=None)
        return self

    async def connect(self, url, host, origin):
        _, request = await fetch_page(url, host, origin)
        self.socket = await connect(request)

    def send(self, message):
        self.socket.write_message(json.dumps(message))

    async def message(self):
        if (text := await self.socket.read_message()) is None:
            raise Refused(self.socket.close_reason)
        return json.loads(text)

    def close(self):
        self.socket.close()

    def request(self, **request):
        self.send([request])

    def send_piece(self, file, offset):
        name, content = self.files[file]
        piece = base64.b64encode(content[offset : offset + 500_000]).decode()
        self.send({"file": file, "name": name, "size": len(content), "content": piece})

    async def ask(self, **request):
        self.request(**request)
        return await self.answer()

    async def answer(self):
        """The message that ends the work."""
        while True:
            message = await self.message()
            if "fetch" in message:
                self.send_piece(**message["fetch"])
            elif message["progress"] is None:
                return message

    async def offer(self, do, content, name="mine.csv"):
        self.files[file := f"id{len(self.files)}"] = name, content
        return await self.ask(do=do, file=file)

    async def set_rho(self, rho):
        await self.ask(do="set", name="rho", value=rho)


class PanelStudent(Student):
    """Of the lab under `panel serve`."""

    async def connect(self, url, host, origin):
        self.client = await BokehClient.join(url, host, origin)
        self.socket = self.client.socket

    def send(self, message):
        self.client.send_event("data_event", model=self.client.model("ReactiveESM"), data=json.dumps(message))

    async def message(self):
        while "esm_event" not in (content := await self.client.read("PATCH-DOC")):
            pass
        return json.loads(dict(json.loads(content)["events"][0]["msg_data"]["values"]["entries"])["data"])
