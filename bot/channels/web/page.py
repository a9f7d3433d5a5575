"""This serves the chat page, its static files, and the description of the API."""

import asyncio
import hashlib
import logging
import re
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.channels.web.headers import framed_by
from domain.store.catalogue import recommenders
from domain.store.db.database import Busy, Database, DatabaseError
from scheduler.runtime.retries import warn_of_outage

log = logging.getLogger(__name__)

STATIC = Path(__file__).parent / "static"
CHAT_PAGE = STATIC / "index.html"
OPENAPI = Path(__file__).parent / "openapi.yaml"
#: Editors and file managers leave files with other names, such as `._main.js`.
_PLAIN_NAME = re.compile(r"\w[\w.-]*")
# Some systems' MIME tables call a script plain text, and browsers then refuse it as a module.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".yaml": "application/yaml",
}


def routes() -> list[web.RouteDef]:
    return [
        *static_routes(STATIC, "/static"),
        web.get("/", _file_handler(CHAT_PAGE)),
        web.get("/api/openapi.yaml", _file_handler(OPENAPI)),
        web.get("/app", _file_handler(CHAT_PAGE, framed_by(["https://web.telegram.org"]))),
    ]


def embed_route(database: Database) -> web.RouteDef:
    """Returns the route of a recommender's chat page, which only its listed sites may frame."""

    def allowed_origins(key: str) -> list[str]:
        with database.read() as connection:
            header = recommenders.headers(connection).get(key)
            if header is None:
                origins = recommenders.deleted_origins(connection, key) or []
            else:
                origins = recommenders.origins(connection, header.id)
        if not (header and header.published):  # The sites' frames show this text.
            raise web.HTTPNotFound(text="This advisor is closed.", headers=framed_by(origins))
        return origins

    async def embedded(request: web.Request) -> web.Response:
        try:
            origins = await asyncio.to_thread(allowed_origins, request.match_info["key"])
        except (Busy, DatabaseError) as error:
            warn_of_outage(log, error)
            text = "This advisor cannot answer just now. Please try again in a moment."
            raise web.HTTPServiceUnavailable(text=text, headers={"Retry-After": "2"}) from error
        # The page is never cached, or a site that is no longer listed could keep its permission.
        headers = {"Content-Type": _CONTENT_TYPES[".html"]} | framed_by(origins)
        return web.Response(body=await asyncio.to_thread(CHAT_PAGE.read_bytes), headers=headers)

    return web.get("/embed/{key}", embedded)


def static_routes(folder: Path, prefix: str) -> list[web.RouteDef]:
    """Returns a route under `prefix` for each file in the folder that has a known type."""
    return [
        web.get(f"{prefix}/{path.relative_to(folder).as_posix()}", _file_handler(path))
        for path in folder.rglob("*")
        if path.suffix in _CONTENT_TYPES and path.is_file() and _PLAIN_NAME.fullmatch(path.stem)
    ]


def _file_handler(path: Path, extra_headers: dict[str, str] | None = None) -> Handler:
    # Browsers check their copy each time, so an upgrade never mixes old modules with new.
    headers = {"Content-Type": _CONTENT_TYPES[path.suffix], "Cache-Control": "no-cache"} | (
        extra_headers or {}
    )

    # The files are small. From memory, a request takes no thread and keeps no file open.
    body = path.read_bytes()
    tag = hashlib.sha256(body).hexdigest()[:20]
    headers["ETag"] = f'"{tag}"'

    async def serve(request: web.Request) -> web.Response:
        if any(cached.value == tag for cached in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, headers=headers)

    return serve
