"""Just enough of Discord, on 127.0.0.1, to put the bot's real process under faults and load."""

import asyncio
import json
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from aiohttp import web

TOKEN = "loopback.token.that-opens-nothing"
APPLICATION, SERVER, REFEREE = 11, 12, 13
PATIENCE = 90  # seconds; only a test that is failing waits this long

_DISCORD_EPOCH = 1_420_070_400
_EPHEMERAL = 64
_DEFERRED, _DEFERRED_EDIT, _EDIT = 5, 6, 7
_FIRST_COMMAND_ID = 1_000
_SAME_SERVER = object()
DROPPED = object()


class Upload(NamedTuple):
    name: str
    data: bytes


_THREAD = {
    "type": 11,
    "owner_id": REFEREE,
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": "2020-01-01T00:00",
    },
}
_SENT = {"id": 1, "type": 0, "content": "", "channel_id": 1}
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, Upload: 11}


class Exchange:
    """One interaction. Await it for the answer, which is the first message that is not a placeholder."""

    def __init__(self, event):
        self.event, self.id = event, int(event["id"])
        # For each of its next requests: None, (status, body), DROPPED, or an event to hold it until.
        self.faults = deque()
        self.callbacks = 0  # tries at a first response
        self.requests = 0  # of every kind
        self.heard = asyncio.Event()
        self.private = True
        self.first_response = None  # its type
        self.rewrote = False  # the text of the message that was pressed
        self.answered = asyncio.Event()
        self.followed = asyncio.Event()
        self.sent_at = time.perf_counter()

    def __await__(self):
        yield from asyncio.wait_for(self.answered.wait(), PATIENCE).__await__()
        return self

    async def follow_up(self):
        """The exchange as its second message leaves it, timed to that one's arrival."""
        await asyncio.wait_for(self.followed.wait(), PATIENCE)
        self.take(self.second, [], private=bool(self.second.get("flags", 0) & _EPHEMERAL))
        self.seconds = self.second_at - self.sent_at
        return self

    def take(self, message, files, private):
        self.seconds = time.perf_counter() - self.sent_at
        self.text, self.files, self.private = message["content"], files, private
        self.components = message.get("components", ())
        items = [item for row in self.components for item in row["components"]]
        self.buttons = {item["label"]: item["custom_id"] for item in items if "label" in item}
        self.choices = {
            option["label"]: (item["custom_id"], option["value"])
            for item in items
            for option in item.get("options", ())
        }
        self.answered.set()


class Shard:
    """One gateway session, which numbers its own events."""

    def __init__(self):
        self.events = []
        self.socket = None  # None while it is down

    async def dispatch(self, event, kind):
        self.events.append(json.dumps({"op": 0, "t": kind, "s": len(self.events) + 1, "d": event}))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(self.events[-1])


class Loopback:
    def __init__(self):
        self.commands, self.identified, self.resumed = [], [], 0
        self.exchanges, self.uploads = {}, {}
        self.landed = []  # the text of every message and edit, in the order that they took effect
        self.threads = {}  # each one's parent channel
        self.ready = asyncio.Event()  # set whenever a shard connects
        self.socket = None  # of the shard that connected last
        self.close_code = None  # what to answer an identify with, in place of READY
        self.uploads_open = asyncio.Event()  # clear it to hold a command in flight
        self.uploads_open.set()
        self.downloading = asyncio.Event()
        self.pace = 0.5  # seconds between ids, which is what the rate limit goes by
        self._clock = time.time()
        self._shards, self._shard_count = defaultdict(Shard), 1
        self._command_ids = {}

    async def command(self, name, /, *, server=SERVER, channel=1, user=REFEREE, faults=(), **options):
        """Send a slash command, and give its exchange without waiting for the answer.

        With `server=None` it is a direct message.
        """
        attachments = {}
        typed = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        for option in typed:
            if isinstance(upload := option["value"], Upload):
                key = option["value"] = str(len(self.uploads) + 1)
                self.uploads[key] = upload.data
                url = f"{self.url}/uploads/{key}"
                file = {"id": key, "filename": upload.name, "size": len(upload.data)}
                attachments[key] = file | {"url": url, "proxy_url": url}
        name, *subcommand = name.split()
        if subcommand:
            typed = [{"name": subcommand[0], "type": 1, "options": typed}]
        data = {
            "id": self._command_id(name),
            "type": 1,
            "name": name,
            "options": typed,
            "resolved": {"attachments": attachments},
        }
        return await self._interact(2, data, server, channel, user, faults)

    async def ask(self, name, /, **options):
        return await (await self.command(name, **options))

    async def press(self, answer, label, *, server=_SAME_SERVER, user=REFEREE, faults=(), edits=False):
        """With `edits` the press comes with its message, which the bot can then rewrite."""
        if server is _SAME_SERVER:
            server = answer.event.get("guild_id")
        data = {"custom_id": answer.buttons[label], "component_type": 2}
        source = _SENT | {"id": answer.id, "author": _user(APPLICATION), "flags": _EPHEMERAL * answer.private}
        on = {"message": source} if edits else {}
        return await self._interact(3, data, server, answer.event["channel"]["id"], user, faults, **on)

    async def choose(self, answer, label, *, user=REFEREE):
        menu, value = answer.choices[label]
        data = {"custom_id": menu, "component_type": 3, "values": [value]}
        server, channel = answer.event["guild_id"], answer.event["channel"]["id"]
        source = _SENT | {"author": _user(APPLICATION), "components": answer.components}
        return await self._interact(3, data, server, channel, user, (), message=source)

    async def dispatch(self, event, kind="INTERACTION_CREATE"):
        """Send an event to its server's shard. If that is down, it is replayed when the bot resumes."""
        number = (int(event.get("guild_id", 0)) >> 22) % self._shard_count
        await self._shards[number].dispatch(event, kind)

    async def drop(self, code=4000):
        """Close every shard's connection."""
        self.ready.clear()
        for shard in list(self._shards.values()):
            socket, shard.socket = shard.socket, None
            if socket is not None:
                await socket.close(code=code)

    def _command_id(self, name):
        """A command keeps its id from one sync to the next."""
        return self._command_ids.setdefault(name, str(_FIRST_COMMAND_ID + len(self._command_ids)))

    async def _interact(self, kind, data, server, channel, user, faults, **more):
        self._clock += self.pace
        snowflake = int((self._clock - _DISCORD_EPOCH) * 1000) << 22 | len(self.exchanges) % 2**22
        event = {
            "id": str(snowflake),
            "type": kind,
            "data": data,
            "token": f"reply-{snowflake}",
            "version": 1,
        }
        event |= {"application_id": APPLICATION, "attachment_size_limit": 10 * 2**20} | more
        if server is None:
            event["channel"] = {"id": channel, "type": 1, "recipients": [_user(user)]}
            event["user"] = _user(user)
        else:
            event["guild_id"] = server
            event["channel"] = {"id": channel, "type": 0, "name": "table", "position": 0}
            if parent := self.threads.get(channel):
                event["channel"] |= _THREAD | {"parent_id": parent}
            event["member"] = {"user": _user(user), "roles": [], "flags": 0, "permissions": "0"}
        exchange = self.exchanges[event["token"]] = Exchange(event)
        exchange.faults.extend(faults)
        await self.dispatch(event)
        return exchange

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                match frame.json():
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 2} if self.close_code:
                        await socket.close(code=self.close_code)
                    case {"op": 2, "d": identity}:
                        shard = identity.get("shard", [0, 1])
                        self.identified.append(shard)
                        number, self._shard_count = shard
                        self._shards[number] = Shard()
                        ready = {"user": _user(APPLICATION), "guilds": [], "shard": shard}
                        await self._greet(socket, number, 0, "READY", ready | {"session_id": str(number)})
                    case {"op": 6, "d": {"seq": seen, "session_id": session}}:
                        self.resumed += 1
                        await self._greet(socket, int(session), seen, "RESUMED", {})
        return socket

    async def _greet(self, socket, number, seen, kind, event):
        shard = self._shards[number]
        while seen < len(shard.events):  # more may come while these are sent
            await socket.send_str(shard.events[seen])
            seen += 1
        self.socket = shard.socket = socket
        self.ready.set()
        await shard.dispatch(event | {"resume_gateway_url": self.gateway}, kind)

    async def _reply(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        first = request.path.endswith("/callback")
        exchange.callbacks += first
        exchange.requests += 1
        exchange.heard.set()
        if request.method == "DELETE":
            return web.Response(status=204)
        if request.content_type == "multipart/form-data":
            form = dict(await request.post())
            body, files = json.loads(form.pop("payload_json")), [file.file.read() for file in form.values()]
        else:
            body, files = await request.json(), []
        fault = exchange.faults.popleft() if exchange.faults else None
        if fault is DROPPED:
            request.transport.abort()
            return web.Response()
        if isinstance(fault, asyncio.Event):
            await fault.wait()
        elif fault:
            status, error = fault
            return _json(error, status)
        message = body.get("data", {}) if first else body
        private = bool(message.get("flags", 0) & _EPHEMERAL)
        if first:
            exchange.first_response = body["type"]
        if message.get("content"):
            self.landed.append(message["content"])
            is_original = first or request.path.endswith("@original")
            exchange.rewrote |= is_original and exchange.first_response in (_DEFERRED_EDIT, _EDIT)
        if first and body["type"] == _DEFERRED:
            exchange.private = private
        elif "content" in message and (first or "components" in message) and not exchange.answered.is_set():
            exchange.take(message, files, exchange.private if request.method == "PATCH" else private)
        elif request.method == "POST" and not first and exchange.answered.is_set():
            exchange.second, exchange.second_at = message, time.perf_counter()
            exchange.followed.set()
        sent = _SENT | {"author": _user(APPLICATION)}
        return _json({"interaction": {"id": exchange.id}} if first else sent)

    async def _start_up(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if request.method == "PUT":
            given = {"application_id": str(APPLICATION), "version": "1"}
            self.commands = [
                command | given | {"id": self._command_id(command["name"])}
                for command in await request.json()
            ]
            return _json(self.commands)
        application = {"id": APPLICATION, "name": "Lairkeeper", "description": "", "owner": _user(REFEREE)}
        application |= dict.fromkeys(("icon", "bot_public", "bot_require_code_grant", "verify_key"))
        answers = {
            "/users/@me": _user(APPLICATION),
            "/oauth2/applications/@me": application,
            "/gateway/bot": {"url": self.gateway, "shards": 1, "session_start_limit": {}},
        }
        return _json(answers[request.path])

    async def _upload(self, request):
        self.downloading.set()
        await self.uploads_open.wait()
        return web.Response(body=self.uploads[request.match_info["key"]])


@asynccontextmanager
async def serve_loopback():
    discord = Loopback()
    app = web.Application(client_max_size=32 * 2**20)
    app.router.add_get("/socket", discord._gateway)
    app.router.add_get("/uploads/{key}", discord._upload)
    app.router.add_route("*", "/{kind:interactions|webhooks}/{id}/{token}{rest:.*}", discord._reply)
    app.router.add_route("*", "/{rest:.*}", discord._start_up)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    discord.port = runner.addresses[0][1]
    address = f"127.0.0.1:{discord.port}"
    discord.url, discord.gateway = f"http://{address}", f"ws://{address}/socket"
    try:
        yield discord
    finally:
        await runner.cleanup()


def _user(user):
    return {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}


def _json(body, status=200):
    # The library wants this content type exactly, and takes a 429 with no Via header for a ban.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
