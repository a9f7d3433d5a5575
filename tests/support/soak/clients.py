"""A person's client on each channel. It notes what was acknowledged, and what was shown."""

import asyncio
import secrets
from contextlib import suppress
from random import Random
from typing import NamedTuple

import aiohttp

from bot.channels.telegram import folding
from bot.channels.web.visitors import address_of
from tests.support.bot_api.chats import Message
from tests.support.bot_api.server import SHOWING, BotApi
from tests.support.telegram import Person

RETRY_SECONDS = 0.1
LOOK_SECONDS = 0.1
#: How often an acknowledged event is sent once more, as a proxy or Telegram may.
REPEATED = 0.05


class View(NamedTuple):
    text: str
    #: Their ids, by label.
    buttons: dict[str, str]


def identity_of(button: str) -> int:
    return int(button.partition(".")[0])


class Client:
    channel: str
    key: str

    def __init__(self, random: Random) -> None:
        self.random = random
        #: Each event's id in the database, with the last `seq` of its reply if that was told.
        self.acknowledged: dict[str, int | None] = {}
        #: By the identity in their buttons, so that a copy of a screen counts once.
        self.shown: dict[int, View] = {}
        self.view = View("", {})
        self.retried = 0
        self.complaints: list[str] = []

    def _see(self, text: str, buttons: dict[str, str]) -> None:
        if "Something went wrong" in text:
            self.complaints.append("was shown an error")
        if buttons:
            identity = identity_of(next(iter(buttons.values())))
            is_latest = identity >= next(reversed(self.shown), 0)
            self.shown.setdefault(identity, View(text, buttons))
            if is_latest:
                self.view = View(text, buttons)


class Browser(Client):
    channel = "web"

    def __init__(self, random: Random, http: aiohttp.ClientSession) -> None:
        super().__init__(random)
        token = secrets.token_urlsafe(24)
        self.key = address_of(token).key
        self._http, self._headers = http, {"Authorization": f"Bearer {token}"}
        self._seq = 0

    async def say(self, text: str) -> None:
        await self._send({"text": text})

    async def press(self, label: str) -> None:
        await self._send({"press": self.view.buttons[label]})

    async def look(self) -> None:
        history = await self._insist("GET", f"/api/history?after={self._seq}")
        for exchange in history["exchanges"]:
            self._read(exchange["screens"])

    async def _send(self, body: dict[str, str]) -> None:
        id = len(self.acknowledged)
        reply = await self._insist("POST", "/api/chat", body | {"id": id})
        screens = reply["screens"]
        self.acknowledged[f"web:{id}:{self.key[:8]}"] = screens[-1]["seq"]
        if screens[0]["seq"] > self._seq + 1:
            await self.look()
        else:
            self._read(screens)
        if self.random.random() < REPEATED:
            again = await self._insist("POST", "/api/chat", body | {"id": id})
            if again != reply:
                self.complaints.append(f"got two different replies to event {id}")

    def _read(self, screens: list[dict]) -> None:
        self._seq = screens[-1]["seq"]
        buttons = {b["label"]: b["id"] for row in screens[-1]["buttons"] for b in row if "id" in b}
        self._see("\n\n".join(screen["text"] for screen in screens), buttons)

    async def _insist(self, method: str, path: str, body: dict | None = None) -> dict:
        is_first = True
        while True:
            with suppress(aiohttp.ClientError):
                request = self._http.request(method, path, json=body, headers=self._headers)
                async with request as response:
                    if response.ok:
                        return await response.json()
                    if response.status != 503:
                        raise RuntimeError(f"{response.status}: {await response.text()}")
            self.retried += is_first and body is not None
            is_first = False
            await asyncio.sleep(RETRY_SECONDS)


class Telegram(Client):
    """The Bot API does the retrying: it offers an update until the bot has confirmed it."""

    channel = "telegram"

    def __init__(self, random: Random, api: BotApi, id: int) -> None:
        super().__init__(random)
        self.key = str(id)
        self._api, self._person = api, Person(api, id)
        self._calls_read = 0

    async def say(self, text: str) -> None:
        await self._confirmed(self._person.write(text))

    async def press(self, label: str) -> None:
        button = {"text": label, "callback_data": self.view.buttons[label]}
        newest = self._person.messages[-1]
        pressed = Message(newest.id, newest.text, newest.html, [[button]], newest.photo)
        await self._confirmed(self._person.tap("", on=pressed))

    async def look(self) -> None:
        """Reads the calls, because a message may be edited again before anyone has looked."""
        for call in self._api.calls[self._calls_read :]:
            if call.chat == self._person.id and call.method in SHOWING and call.status == 200:
                sent = call.parameters.get("media", call.parameters)
                rows = (call.parameters.get("reply_markup") or {}).get("inline_keyboard", [])
                keys = [key for row in rows for key in row if "callback_data" in key]
                buttons = {key["text"]: key["callback_data"] for key in keys}
                buttons.pop(folding.LABEL, None)  # It takes no turn, so there is none to audit.
                self._see(sent.get("text") or sent.get("caption", ""), buttons)
            self._calls_read += 1

    async def _confirmed(self, update: dict) -> None:
        before = self.view
        while update in self._api.feed.pending:  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)
        self.acknowledged[f"update-{update['update_id']}"] = None
        if self.random.random() < REPEATED:
            self._api.feed.add(update)
        # A double tap gets no reply, so a person does not wait for ever.
        for _ in range(20):
            await self.look()
            if self.view is not before:
                return
            await asyncio.sleep(LOOK_SECONDS)
