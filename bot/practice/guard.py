"""Keeps other sites that are open in the same browser from reading the table or playing at it."""

from aiohttp import web
from aiohttp.typedefs import Handler

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@web.middleware
async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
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
    response.headers.update(_HEADERS)
