"""A bot process, and just enough of Discord on 127.0.0.1 to time its answers."""

import asyncio
import json
import os
import re
import sys
import time
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from benchmarks import payloads

PLAYER = 1 << 59
_DEFERRED = 5


def guild_ids(number):
    return [(1 << 58) + (place << 22) for place in range(number)]


@dataclass
class Answer:
    sent_at: float = field(default_factory=time.perf_counter)
    arrived: asyncio.Event = field(default_factory=asyncio.Event)
    acknowledged: float = 0  # seconds until the first response
    seconds: float = 0  # until the content
    body: str = ""
    until: str = ""  # what the last message says, if there may be several
    sizes: list[int] = field(default_factory=list)  # of each message


class Request(NamedTuple):
    method: str
    path: str
    body: bytes


class Bot:
    """`async with Bot("arbiter", folder, guilds) as bot: await bot.ask(guild, "sheet")`."""

    def __init__(self, name, folder, guilds):
        self.name, self.folder, self.guilds = name, folder, guilds
        self._ids = count(time.time_ns())
        self._waiting = {}
        self._uploaded = b""
        self.other_requests = 0  # those that answer no interaction
        self.heard = None  # make it a list, to be given every `Request`
        self._connected = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=32 * 2**20, middlewares=[self._note])
        app.router.add_get("/socket", self._gateway)
        app.router.add_get("/upload", self._download)
        app.router.add_post("/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/webhooks/{id}/{token}{rest:.*}", self._follow_up)
        app.router.add_route("*", "/channels/{id}/messages/{message}", self._message)
        app.router.add_post("/channels/{id}/messages", self._message)
        app.router.add_get("/channels/{id}/messages", _no_history)
        app.router.add_post("/channels/{id}/threads", self._new_thread)
        app.router.add_get("/channels/{id}/webhooks", self._webhooks)
        app.router.add_route("*", "/{path:.*}", self._start_up)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self._url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.folder.mkdir(exist_ok=True)
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("ARBITER_")}
        with (self.folder / "log").open("w") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, Path(__file__).with_name("launch.py"), self._url, self.name),
                env=inherited | {"DISCORD_TOKEN": "token", "ARBITER_DATA_DIR": str(self.folder)},
                cwd=self.folder,
                stderr=log,
            )
        await asyncio.wait_for(self._connected.wait(), 60)
        await asyncio.sleep(3)  # discord.py waits two seconds for the last guild
        return self

    async def __aexit__(self, *error):
        self._process.terminate()
        await self._process.wait()
        await self._runner.cleanup()

    @property
    def errors(self):
        return len(re.findall(r" (ERROR|CRITICAL) ", (self.folder / "log").read_text()))

    def megabytes(self, kind):
        """VmRSS for now, or VmHWM for the peak. Linux only."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.search(rf"{kind}:\s+(\d+)", status)[1]) / 1024

    async def processor_seconds(self, idle_for=0.2):
        """All that it has used, once it has nothing left to do. Linux only."""
        clock, before = ~self._process.pid << 3 | 2, -1  # as clock_getcpuclockid(3) makes it
        while (used := time.clock_gettime(clock)) - before > idle_for / 100:
            before = used
            await asyncio.sleep(idle_for)
        return used

    async def post(self, guild, text, user=PLAYER):
        await self._dispatch("MESSAGE_CREATE", payloads.post(next(self._ids), guild, user, text))

    async def ask(self, guild, command, expect="", *, user=PLAYER, focus=None, until="", **options):
        return await self.send(
            guild, user, payloads.command(command, options, focus), expect, until
        )

    async def upload(self, guild, command, content, expect):
        event = payloads.command(command, {"file": self.attach(content)})
        return await self.send(guild, PLAYER, event, expect, until=expect)

    def attach(self, content, name="upload"):
        self._uploaded = content
        return payloads.attachment(name, f"{self._url}/upload", len(content))

    async def press(self, guild, answer, label, expect, user=PLAYER):
        rows = json.loads(answer.body)
        buttons = (b for row in rows.get("data", rows)["components"] for b in row["components"])
        custom_id = next(button["custom_id"] for button in buttons if button["label"] == label)
        return await self.use(guild, custom_id, expect, user)

    async def use(self, guild, custom_id, expect, user=PLAYER):
        return await self.send(guild, user, payloads.press(custom_id), expect, until=expect)

    async def send(self, guild, user, event, expect="", until=""):
        key = next(self._ids)
        event |= payloads.interaction(key, guild, user)
        answer = self._waiting[str(key)] = Answer(until=until)
        await self._dispatch("INTERACTION_CREATE", event)
        await asyncio.wait_for(answer.arrived.wait(), 600)
        del self._waiting[str(key)]
        assert re.search(expect, answer.body), f"{event['data']} got {answer.body[:500]}"
        return answer

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "s": 1, "t": name, "d": data})

    @web.middleware
    async def _note(self, request, handler):
        if self.heard is not None and request.path != "/upload":
            self.heard.append(Request(request.method, request.path, await request.read()))
        return await handler(request)

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            if frame.json()["op"] == 1:
                await socket.send_json({"op": 11})
            elif frame.json()["op"] == 2:
                await self._welcome()
        return socket

    async def _welcome(self):
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self.guilds],
            "shard": [0, 1],
            "session_id": "session",
            "resume_gateway_url": self._url,
        }
        await self._dispatch("READY", ready)
        for guild in self.guilds:
            await self._dispatch("GUILD_CREATE", payloads.guild(guild))
        self._connected.set()

    async def _start_up(self, request):
        self.other_requests += 1
        sessions = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        socket = self._url.replace("http", "ws") + "/socket"
        known = {
            "/users/@me": payloads.user(payloads.APPLICATION),
            "/oauth2/applications/@me": payloads.application(),
            "/gateway/bot": {"url": socket, "shards": 1, "session_start_limit": sessions},
        }
        return _json(known.get(request.path, []))

    async def _message(self, request):
        self.other_requests += 1
        await request.read()
        return _json(payloads.message(next(self._ids)))

    async def _new_thread(self, request):
        self.other_requests += 1
        return _json(payloads.thread(next(self._ids), int(request.match_info["id"])))

    async def _webhooks(self, request):
        self.other_requests += 1
        return _json([payloads.webhook(next(self._ids), int(request.match_info["id"]))])

    async def _download(self, request):
        return web.Response(body=self._uploaded)

    async def _callback(self, request):
        answer, body = self._waiting[request.match_info["token"]], await request.read()
        answer.acknowledged = time.perf_counter() - answer.sent_at
        if request.content_type != "application/json" or json.loads(body)["type"] != _DEFERRED:
            self._arrive(answer, body)
        shown = {"id": request.match_info["id"], "response_message_id": str(next(self._ids))}
        return _json({"interaction": shown | {"type": 2}})

    async def _follow_up(self, request):
        body = await request.read()
        if answer := self._waiting.get(request.match_info["token"]):
            self._arrive(answer, body)
        return _json(payloads.message(next(self._ids), request.match_info["token"]))

    def _arrive(self, answer, body):
        answer.seconds = time.perf_counter() - answer.sent_at
        answer.body = body[:10_000].decode(errors="replace")
        answer.sizes.append(len(body))
        if answer.until in answer.body:
            answer.arrived.set()


async def _no_history(request):
    """An empty one would say that all of a story's posts had been deleted."""
    return web.Response(status=403)


def _json(value):
    # discord.py reads a body as JSON only when the type has no charset after it.
    return web.Response(body=json.dumps(value).encode(), content_type="application/json")
