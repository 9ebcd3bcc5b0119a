"""A student without a browser: fetches the page, then speaks Bokeh's protocol over a websocket."""

import base64
import itertools
import json
import re
from urllib.parse import urlsplit

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

_ids = itertools.count()


class Client:
    @classmethod
    async def join(cls, url, host=None, origin=None):
        """Always connects to loopback; `host` and `origin` are only what the headers claim."""
        self, parts = cls(), urlsplit(url)
        host, place = host or parts.netloc, f"127.0.0.1:{parts.port}{parts.path}"
        http = AsyncHTTPClient(max_clients=200)
        page = await http.fetch(f"http://{place}?{parts.query}", headers={"Host": host}, request_timeout=120)
        self.page = page.body.decode()
        token = re.search(r'"token":\s*"([^"]+)"', self.page)[1]
        headers = {"Host": host, "Origin": origin or f"http://{host}"}
        request = HTTPRequest(f"ws://{place.rstrip('/')}/ws", headers=headers, request_timeout=120)
        self.socket = await websocket_connect(request, subprotocols=["bokeh", token], max_message_size=2**27)
        self.socket.protocol.set_nodelay(True)  # as browsers do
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


class Student(Client):
    """Of the lab."""

    @classmethod
    async def join(cls, url, host=None, origin=None):
        self = await super().join(url, host, origin)
        self.files = {}  # id → name and content
        await self.ask(do="start", link=urlsplit(url).query)
        return self

    def send(self, message):
        self.send_event("data_event", model=self.model("ReactiveESM"), data=json.dumps(message))

    def request(self, **request):
        self.send([request])

    def send_piece(self, file, offset):
        name, content = self.files[file]
        piece = base64.b64encode(content[offset : offset + 500_000]).decode()
        self.send({"file": file, "name": name, "size": len(content), "content": piece})

    async def message(self):
        while "esm_event" not in (content := await self.read("PATCH-DOC")):
            pass
        return json.loads(dict(json.loads(content)["events"][0]["msg_data"]["values"]["entries"])["data"])

    async def ask(self, **request):
        """The message that ends the work."""
        self.request(**request)
        while True:
            message = await self.message()
            if "fetch" in message:
                self.send_piece(**message["fetch"])
            elif message["progress"] is None:
                return message

    async def set_rho(self, rho):
        await self.ask(do="set", name="rho", value=rho)
