"""The server on a loopback port, and a visitor who uses its API.

Import the fixtures that a test module needs, or name them in a conftest.py.
"""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

import aiohttp
import pytest
from aiohttp import web

from bot.channels.web.connections import CONNECTIONS
from bot.channels.web.visitors import COOKIE, address_of
from bot.server import build
from bot.settings import read_settings
from domain.store.conversations import conversations
from tests.support.labels import place_of

PATIENCE_SECONDS = 15


async def until(condition):
    """Waits for something that the server does in the background."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


class Site:
    """The whole server, in the test's own event loop."""

    def __init__(self, manager):
        self.manager = manager
        self.port = 0
        self._runner = None
        self._visitors = AsyncExitStack()

    async def start(self):
        """Reads the settings afresh. After `stop`, it starts again on the same port."""
        self.service = build(read_settings(), self.manager)
        self._runner = web.AppRunner(self.service.app, access_log=None, shutdown_timeout=5)
        await self._runner.setup()
        connections = self.service.app[CONNECTIONS]
        self._listener = await connections.listen(self._runner, "127.0.0.1", self.port)
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    async def stop(self):
        if self._runner:
            self._listener.close()
            await self._runner.cleanup()
            self._runner = None

    async def restart(self):
        await self.stop()
        await self.start()

    async def close(self):
        await self._visitors.aclose()
        await self.stop()

    def visitor(self, **headers):
        return self.closing(Visitor(self.url, headers))

    def closing(self, visitor):
        """Returns the visitor, whose connections are closed along with the site."""
        self._visitors.push_async_callback(visitor.http.close)
        return visitor

    def identity(self, address):
        """Has the address's `person` and `reachable_until`, or is None for a stranger."""
        with self.manager.database.write() as connection:
            return conversations.lock_and_load(connection, address, "")


class Visitor:
    """A client with a cookie jar, and a driver for `tests.support.script`."""

    _ids = count()

    def __init__(self, url, headers):
        # The default jar refuses cookies from a numeric address.
        jar = aiohttp.CookieJar(unsafe=True)
        self.http = aiohttp.ClientSession(url, cookie_jar=jar, headers=headers)
        self.screens = []
        self.buttons = []

    @property
    def token(self):
        return next(cookie.value for cookie in self.http.cookie_jar if cookie.key == COOKIE)

    @property
    def address(self):
        return address_of(self.token)

    async def request(self, method, path, **options):
        """The response, whatever its status, with its body read."""
        response = await self.http.request(method, path, **options)
        await response.read()
        return response

    async def post(self, headers=None, **fields):
        message = {"id": next(self._ids), **fields}
        return await self.request("POST", "/api/chat", json=message, headers=headers)

    async def get(self, path="/api/chat"):
        response = await self.request("GET", path)
        assert response.status == 200, await response.text()
        return await response.json()

    async def send(self, **fields):
        response = await self.post(**fields)
        assert response.status == 200, await response.text()
        self.screens = (await response.json())["screens"]
        self._note_buttons()
        return self.screens

    async def say(self, text):
        return await self.send(text=text)

    async def press(self, label):
        self._note_buttons()
        place = place_of(label, (button["label"] for button in self.buttons))
        return await self.send(press=self.buttons[place]["id"])

    def _note_buttons(self):
        """Keeps the earlier buttons when the latest screen has none, as after a notice."""
        self.buttons = [one for row in self.screens[-1]["buttons"] for one in row] or self.buttons

    async def text(self):
        return "\n\n".join(screen["text"] for screen in self.screens)

    @asynccontextmanager
    async def stream(self, after=0, headers=None):
        async with self.http.get(f"/api/stream?after={after}", headers=headers) as response:
            assert response.status == 200, await response.text()
            yield Stream(response)


class Stream:
    def __init__(self, response):
        self.response = response
        self.last_id = None

    async def next(self):
        """The next exchange, or None when the stream has ended."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while line := (await self.response.content.readline()).decode():
                name, _, value = line.rstrip("\n").partition(": ")
                if name == "id":
                    self.last_id = value
                elif name == "data":
                    return json.loads(value)
        return None


@pytest.fixture
async def site(manager):
    site = Site(manager)
    await site.start()
    yield site
    await site.close()


@pytest.fixture
async def visitor(site):
    return site.visitor()
