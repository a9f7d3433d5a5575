"""People chat with the real server through telegram-test-api. `.ci/check-emulator` runs this."""

import asyncio
import sys
import time
from contextlib import closing
from itertools import takewhile
from pathlib import Path

import aiohttp

from bot.channels.telegram import folding
from bot.channels.telegram.splitting import visible_text
from bot.wiring import open_manager
from tests.support.bot_api.server import TOKEN
from tests.support.contributors import invitation
from tests.support.labels import place_of
from tests.support.matches import Seat, agree
from tests.support.script import SCRIPT, play
from tests.support.server import Server

PATIENCE_SECONDS = 20
#: The emulator drops toasts, so a press that brings only a toast shows nothing there.
TOASTED = "Save this search"


class EmulatedPerson:
    def __init__(self, http, id):
        self._http, self._id = http, id
        self._before = {}
        #: The bot's messages, by id.
        self.messages = {}

    async def say(self, text):
        await self._send("sendMessage", text=text, **self._message())

    async def press(self, label):
        await self._look()
        id = max(id for id in self.messages if self.buttons(id))
        buttons = self.buttons(id)
        if not any(button["text"].startswith(label) for button in buttons):
            return await self._press_folded(id, label)
        button = buttons[place_of(label, (button["text"] for button in buttons))]
        pressed = self._message() | {"message_id": id}
        return await self._send("sendCallback", data=button["callback_data"], message=pressed)

    async def _press_folded(self, id, label):
        folded, pressed = self.buttons(id), self._message() | {"message_id": id}
        assert folded[-1]["text"] == folding.LABEL, f"no {label!r} among {folded}"
        data = folded[-1]["callback_data"]
        await self._post("sendCallback", botToken=TOKEN, data=data, message=pressed)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.buttons(id) == folded:
                await self._look()
        await self.press(label)

    async def text(self):
        changed = (one for id, one in self.messages.items() if self._before.get(id) != one["text"])
        return "\n\n".join(visible_text(message["text"]) for message in changed)

    def buttons(self, id=None):
        markup = self.messages[id or max(self.messages)].get("reply_markup", {})
        return [button for row in markup.get("inline_keyboard", []) for button in row]

    async def labels(self):
        return [button["text"] for button in self.buttons()]

    async def sees(self, words):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while words not in await self.text() or not await self.text():
                await self._look()

    def _message(self):
        user = {"id": self._id, "first_name": "A"}
        return {"from": user, "chat": user | {"type": "private"}, "date": int(time.time())}

    async def _send(self, route, **content):
        await self._look()
        self._before = {id: message["text"] for id, message in self.messages.items()}
        await self._post(route, botToken=TOKEN, **content)
        await self.sees("")

    async def _look(self):
        await asyncio.sleep(0.05)
        self.messages = {
            entry["messageId"]: entry["message"]
            for entry in await self._post("getUpdatesHistory", token=TOKEN)
            if str(entry.get("message", {}).get("chat_id")) == str(self._id)
        }

    async def _post(self, route, **content):
        async with self._http.post(f"/{route}", json=content) as response:
            return (await response.json())["result"]


async def shop(person):
    await play(person, list(takewhile(lambda step: step[1] != TOASTED, SCRIPT)))


async def answer_tasks(person):
    await person.say("/task")
    for _ in range(5):
        await person.press(person.buttons()[0]["text"])


async def play_match(*players):
    for player in players:
        await player.say("/play")
        await player.press("All")
    await agree([Seat(player, player.labels, player.sees) for player in players])
    for player in players:
        await player.sees("That is the match!")


async def main(port, folder):
    emulator, database = f"http://127.0.0.1:{port}", f"sqlite:///{folder}/crowdpick.db"
    manager = open_manager(database, "cameras")
    with closing(manager.database):
        codes = [invitation(manager) for _ in range(3)]
    async with (
        Server(folder, database, emulator) as server,
        aiohttp.ClientSession(emulator) as http,
    ):
        await server.healthy()
        shopper, *members = (EmulatedPerson(http, id) for id in range(1, 5))
        await shop(shopper)
        for member, code in zip(members, codes, strict=True):
            await member.say(f"/join {code}")
        await answer_tasks(members[0])
        await play_match(*members[1:])
    print(f"A search: {len(shopper.messages)} messages")
    for name, member in zip(("Tasks", "A match", "Its partner"), members, strict=True):
        print(f"{name}: {len(member.messages) - 1} after the welcome")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), Path(sys.argv[2])))
