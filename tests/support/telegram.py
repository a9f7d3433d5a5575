"""The server joined to the loopback Bot API, and a person who chats with it there."""

import asyncio
import socket
import time
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from itertools import count
from unittest.mock import patch

import httpx
from aiohttp import web
from telegram.request import HTTPXRequest

from bot import server
from bot.channels.telegram import channel, folding
from bot.channels.telegram.messages import SELECTED
from bot.settings import Settings
from domain.durations import DAY
from scheduler.outbox.flood_control import FloodLimits
from scheduler.runtime import leases
from scheduler.runtime.rate_limits import Rate
from tests.support.bot_api.chats import DATE
from tests.support.bot_api.server import SHOWING, TOKEN
from tests.support.chat import Clock
from tests.support.labels import place_of

NO_LIMITS = FloodLimits(Rate(1e9, 1), Rate(1e9, 1))
PATIENCE_SECONDS = 20


async def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.005)


@contextmanager
def leading_throughout(clock):
    """Keeps the channel's lease while a test skips days. Losing it would cut a message off."""
    if not isinstance(clock, Clock):
        yield
        return
    with patch.object(leases, "TERM_SECONDS", 1000 * DAY):
        yield
    clock.advance(leases.HANDOVER_SECONDS)  # The next server waits for this one's handover.


@asynccontextmanager
async def serving(api, manager, webhook=False, limits=NO_LIMITS, token=TOKEN, answer_seconds=10):
    """Runs the whole server in this process. Yields its `Service` and its address."""
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    public = {"CROWDPICK_PUBLIC_URL": url} if webhook else {}
    settings = Settings(TELEGRAM_BOT_TOKEN=token, TELEGRAM_API_URL=api.url, **public)
    # Plain HTTP needs no certificates, and loading them would take longer than most tests.
    plain = {"transport": httpx.AsyncHTTPTransport(verify=False)}
    request = HTTPXRequest(read_timeout=answer_seconds, httpx_kwargs=plain)
    with patch.object(channel, "attach", partial(channel.attach, request=request, limits=limits)):
        service = server.build(settings, manager)
    runner = web.AppRunner(service.app, access_log=None, shutdown_timeout=0.1)
    with leading_throughout(manager.clock):
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield service, url
        finally:
            await runner.cleanup()


class Person:
    """`say`, `press` and `send` wait for the reply. `write`, `tap` and `post` do not."""

    _queries = count(1)

    def __init__(self, api, id=5_000_000_000, name="<3", has_written=True):
        self.api = api
        self.id = id
        self.user = {"id": id, "is_bot": False, "first_name": name}
        self.chat = {"id": id, "type": "private", "first_name": name}
        # The bot cannot write to someone who has only been seen in a group.
        self.messages = api.chats.of(id) if has_written else []
        self._before, self._toasts_before = [], 0

    def post(self, kind="message", **content):
        id = next(self.api.chats.ids)
        message = {"message_id": id, "date": DATE, "from": self.user, "chat": self.chat}
        return self.api.feed.add({kind: message | content})

    def write(self, text):
        return self.post(text=text)

    def tap(self, label, on=None, chat=None):
        """Taps the button with this label, on this message or the last with any."""
        message = on or self.with_buttons
        labels = (button["text"].removeprefix(SELECTED) for button in message.buttons)
        button = message.buttons[place_of(label, labels, message.text)]
        id = str(next(self._queries))
        self.api.queries.add(id)
        query = {"id": id, "from": self.user, "chat_instance": "1"}
        query |= {"data": button["callback_data"], "message": message.as_json(chat or self.id)}
        return self.api.feed.add({"callback_query": query})

    @property
    def with_buttons(self):
        return next(one for one in reversed(self.messages) if one.buttons)

    @property
    def labels(self):
        """The labels of each message's buttons."""
        return [[button["text"] for button in message.buttons] for message in self.messages]

    def block(self):
        """Returns the update that tells of it, for a test to deliver or to lose."""
        self.api.chats.blocked.add(self.id)
        change = {"chat": self.chat, "from": self.user, "new_chat_member": {"status": "kicked"}}
        return {"my_chat_member": change}

    async def say(self, text):
        await self.send(text=text)

    async def send(self, kind="message", **content):
        await self._reply_to(partial(self.post, kind, **content))

    async def unfold(self):
        """Brings the buttons of results that are one tap away."""
        folded = self.with_buttons
        self.tap(folding.LABEL)
        await until(lambda: folded not in self.messages)

    async def press(self, label, on=None):
        labels = [button["text"] for button in (on or self.with_buttons).buttons]
        if not on and folding.LABEL in labels and not any(one.startswith(label) for one in labels):
            await self.unfold()
        await self._reply_to(partial(self.tap, label, on))

    async def text(self):
        """The latest reply's toast, and every message that it added or changed."""
        return "\n\n".join(self._news())

    @property
    def methods(self):
        return [call.method for call in self.api.made(*SHOWING, chat=self.id)]

    def _news(self):
        changed = [new.text for new in self.messages if new.content not in self._before]
        return self.api.toasts[self._toasts_before :] + changed

    async def _reply_to(self, act):
        self._before = [message.content for message in self.messages]
        self._toasts_before = len(self.api.toasts)
        act()
        await until(self._news)
