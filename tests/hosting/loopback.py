"""Just enough of Discord, on a local port, for the real client to log in and hold a session."""

import asyncio
import json

from aiohttp import web

TOKEN = "a.good-token"
CONTENT_FLAG, CONTENT_INTENT = 1 << 19, 1 << 15
USER = {"id": "5", "username": "Arbiter", "discriminator": "0", "avatar": None}
APPLICATION = {
    "id": "5",
    "name": "Arbiter",
    "description": "",
    "icon": None,
    "owner": USER,
    "verify_key": "",
    "bot_public": False,
    "bot_require_code_grant": False,
}


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():  # noqa: ASYNC110 - there is no event to wait on
            await asyncio.sleep(0.005)


def _json(data, status=200):
    return web.Response(body=json.dumps(data), status=status, content_type="application/json")


class Loopback:
    def __init__(self):
        self.guilds = set()
        self.in_outage = set()
        self.application = APPLICATION["id"]
        self.guild_status = None  # set it to override the answer to a request for one guild
        self.commands = []
        self.syncs = 0
        self.sync_status = 200
        self.sessions_left = 1000
        self.identified = []
        self.close_code = None
        self.message_content = False  # the developer portal's switch
        self.content_refused = False  # whatever the switch says
        self.asked_for_content = []  # by each session
        self.accepting = asyncio.Event()
        self.accepting.set()
        self.sockets = {}

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api/{route:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *error):
        await self.stop()

    async def stop(self):
        if self._runner.server:
            await self._runner.cleanup()

    async def send(self, event, data, shard=0):
        await self.sockets[shard].send_json({"op": 0, "s": 1, "t": event, "d": data})

    async def end_session(self, shard=0):
        await self.sockets[shard].send_json({"op": 9, "d": False})

    async def _rest(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if request.method == "PUT":
            if self.sync_status != 200:
                code = 50035 if self.sync_status == 400 else 0
                return _json({"code": code, "message": "Not\ntoday"}, self.sync_status)
            self.syncs += 1
            added = {"id": "1", "application_id": "5", "version": "1", "description": ""}
            self.commands = [added | command for command in await request.json()]
        if guild := request.match_info["route"].partition("guilds/")[2]:
            status = self.guild_status or (200 if int(guild) in self.guilds else 404)
            return _json({"id": guild}, status)
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": 86_400_000}
        answers = {
            "users/@me": USER,
            "oauth2/applications/@me": APPLICATION
            | {"id": self.application, "flags": CONTENT_FLAG if self.message_content else 0},
            f"applications/{self.application}/commands": self.commands,
            "gateway/bot": {
                "url": f"ws://{self.address}",
                "shards": 1,
                "session_start_limit": limit,
            },
        }
        return _json(answers[request.match_info["route"]])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 3_600_000}})
        async for frame in socket:
            if (packet := frame.json())["op"] == 2:
                self.asked_for_content.append(bool(packet["d"]["intents"] & CONTENT_INTENT))
                if self.asked_for_content[-1] and (
                    self.content_refused or not self.message_content
                ):
                    await socket.close(code=4014)
                else:
                    await self._identify(socket, *packet["d"]["shard"])
        return socket

    async def _identify(self, socket, shard, count):
        self.identified.append((shard, count))
        self.sockets[shard] = socket
        await self.accepting.wait()
        if self.close_code:
            await socket.close(code=self.close_code)
            return
        ours = {guild for guild in self.guilds if (guild >> 22) % count == shard}
        ready = {
            "user": USER,
            "shard": [shard, count],
            "session_id": "1",
            "resume_gateway_url": f"ws://{self.address}",
            "guilds": [{"id": str(guild), "unavailable": True} for guild in ours],
        }
        await self.send("READY", ready, shard)
        for guild in ours - self.in_outage:
            await self.send("GUILD_CREATE", {"id": str(guild), "unavailable": False}, shard)
