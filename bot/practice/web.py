"""Serves the page, and its requests, on loopback."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.helpers import content_disposition_header
from aiohttp.typedefs import Handler
from msgspec import Struct

from bot.practice.sitting import Sitting, Viewer
from bot.practice.typed_commands import Mistake, Upload
from bot.practice.views import Presenter, picture_type

T = TypeVar("T")

_LOOPBACK = "127.0.0.1"
_UPLOAD_MIB = 25  # what the simulated Discord tells the bot that it carries
_STATIC = Path(__file__).parent / "static"
_REQUEST_BYTES = _UPLOAD_MIB * 2**20 * 4 // 3 + 2**16  # files are sent in Base64
_STOP_SECONDS = 2

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@web.middleware
async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse any request that does not come from the practice table's own page."""
    _, port = request.get_extra_info("sockname", ("", 0))
    # Another site can point a name of its own at this machine, and is then its own origin.
    is_our_host = request.host in (f"127.0.0.1:{port}", f"localhost:{port}")
    # A browser names the origin of every POST, and of every GET whose answer another site could read.
    origin = request.headers.get("Origin")
    is_our_origin = origin == f"http://{request.host}" or (origin is None and request.method == "GET")
    if not (is_our_host and is_our_origin):
        raise web.HTTPForbidden(
            text=f"The practice table answers only its own page, http://127.0.0.1:{port}/"
        )
    return await handler(request)


async def add_safety_headers(_: web.Request, response: web.StreamResponse) -> None:
    """Add the headers that keep other sites' content out of the page, and the page out of other sites."""
    response.headers.update(_HEADERS)


class _Line(Struct):
    """What is in the command box."""

    line: str
    upload: Upload | None = None


class _Use(Struct):
    """A button that was pressed, or a menu and what was chosen from it."""

    custom_id: str
    values: list[str] | None = None


class _Taken(Struct):
    """One of the guide's choices."""

    title: str


class _FilledForm(Struct):
    """A form's answers, by the custom id of each field."""

    custom_id: str
    values: dict[str, str | bool | list[str]]
    uploads: dict[str, list[Upload]] = {}


class _Handlers:
    """Answers the page's requests from one sitting."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._presenter = Presenter(sitting)

    def routes(self) -> list[web.AbstractRouteDef]:
        """Every address that the page uses, each with its handler."""
        viewer = "/api/{person}/{channel}"
        return [
            web.get("/", self._page),
            web.static("/static", _STATIC),
            web.get("/api/table", self._table),
            web.get("/api/channels/{channel}", self._channel),
            web.post("/api/afresh", self._start_afresh),
            web.post(viewer + "/completions", self._complete),
            web.post(viewer + "/commands", self._send),
            web.post(viewer + "/shortcuts", self._take_shortcut),
            web.post(viewer + "/forms", self._submit),
            web.post(viewer + "/messages/{message}", self._press),
            web.get(viewer + "/messages/{message}/files/{file}", self._file),
        ]

    async def _page(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def _table(self, _: web.Request) -> web.Response:
        return _json(self._presenter.table())

    async def _channel(self, request: web.Request) -> web.Response:
        return _json(self._presenter.channel(request.match_info["channel"]))

    async def _take_shortcut(self, request: web.Request) -> web.Response:
        taken = await _body(request, _Taken)
        await self._sitting.take_shortcut(self._viewer(request).person, taken.title)
        return _json({})

    async def _start_afresh(self, _: web.Request) -> web.Response:
        try:
            await self._sitting.start_afresh()
        except (OSError, sqlite3.Error) as error:
            raise Mistake(f"The old database could not be set aside: {error}.") from error
        return _json({})

    async def _complete(self, request: web.Request) -> web.Response:
        typed = await _body(request, _Line)
        return _json(await self._sitting.complete(self._viewer(request), typed.line))

    async def _send(self, request: web.Request) -> web.Response:
        typed = await _body(request, _Line)
        return _json({"form": await self._sitting.send(self._viewer(request), typed.line, typed.upload)})

    async def _submit(self, request: web.Request) -> web.Response:
        form = await _body(request, _FilledForm)
        files = {field: [(each.name, each.data) for each in given] for field, given in form.uploads.items()}
        await self._sitting.submit(self._viewer(request), form.custom_id, {**form.values, **files})
        return _json({})

    async def _press(self, request: web.Request) -> web.Response:
        use, message = await _body(request, _Use), request.match_info["message"]
        form = await self._sitting.press(self._viewer(request), message, use.custom_id, use.values)
        return _json({"form": form})

    async def _file(self, request: web.Request) -> web.Response:
        post = self._sitting.find_post(self._viewer(request), request.match_info["message"])
        file = next((each for each in post.files if str(each.id) == request.match_info["file"]), None)
        if not file:
            raise Mistake("That file is gone.")
        picture = picture_type(file)
        disposition = content_disposition_header("inline" if picture else "attachment", filename=file.name)
        return web.Response(
            body=self._sitting.conversation.read_file(post, file),
            content_type=picture or "application/octet-stream",
            headers={"Content-Disposition": disposition},
        )

    def _viewer(self, request: web.Request) -> Viewer:
        return self._sitting.viewer(request.match_info["person"], request.match_info["channel"])


@asynccontextmanager
async def serve_page(sitting: Sitting, port: int = 0) -> AsyncIterator[str]:
    """Serve the page on loopback and give its address, which is on another port if this one is taken."""
    app = web.Application(middlewares=[own_page_only, _hint_at_mistakes], client_max_size=_REQUEST_BYTES)
    app.on_response_prepare.append(add_safety_headers)
    app.add_routes(_Handlers(sitting).routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_STOP_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, _LOOPBACK, port).start()
        except OSError:
            await web.TCPSite(runner, _LOOPBACK, 0).start()
        host, port = runner.addresses[0]
        yield f"http://{host}:{port}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _hint_at_mistakes(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Mistake as mistake:
        return _json({"hint": str(mistake)}, status=web.HTTPBadRequest.status_code)


async def _body(request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except web.HTTPRequestEntityTooLarge as error:
        raise Mistake(f"Discord carries no file of more than {_UPLOAD_MIB} MiB.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Mistake(f"That request could not be read: {error}.") from error


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")
