"""Whole Telegram turns per CPU second, against a ConversationHandler that pickles its state.

The shoppers' presses are rehearsed first, so that neither side pays for playing them. Both sides
then fetch the same updates, answer each query, edit each message and store each state, through
the same in-process request class. The peer is handed its screen and its state ready-made: it
ranks nothing and renders nothing. It stores user data only, and does not sync its file. Its pickler
calls Python code for every object, so it is also run with each state as one JSON string.
"""

import argparse
import asyncio
import gc
import json
import tempfile
import time
import warnings
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from aiohttp import web
from telegram import InlineKeyboardMarkup, Update, ext
from telegram.request import BaseRequest, RequestData

from bot.service import Service
from bot.settings import Settings
from bot.telegram import channel, updates
from bot.telegram.messages import compose
from bot.telegram.splitting import visible
from bot.wiring import open_manager
from dialogs.events import Event
from dialogs.screens import Screen
from domain.store import conversations, outbox
from scheduler.delivery.pace import Limits, Rate
from scheduler.ticker import Ticker
from scheduler.turns import Turns

USERS = 1_000
#: Each shopper is up to this many presses into their visit when the clock starts.
HEAD_START = 8
ROUNDS = 4
#: The peer rewrites every user's state each time, so a part of each round is enough to time it.
PEER_TURNS_A_ROUND = 200
TOKEN, NOWHERE = "1:benchmark", "http://127.0.0.1:9"
NO_LIMITS = Limits(Rate(1e9, 1), Rate(1e9, 1))
BOT = {"id": 1, "is_bot": True, "first_name": "Bot", "username": "benchmark_bot"}
BROWSING = ("Why?", "More", "Cheaper", "Lighter", "Compare", "Results")


class Step(NamedTuple):
    user: int
    update: bytes
    kind: str
    html: str
    #: The message as Telegram sends it back, and the conversation as it is stored.
    message: dict[str, Any]
    state: str


def next_press(screen: Screen, random: Random) -> str | None:
    """Answers questions until it has had enough, and then looks through the results."""
    buttons = [button for button in screen.all_buttons() if button.id]
    labelled = {button.label: button for button in buttons}
    if "Show me now" in labelled and random.random() < 0.2:
        return labelled["Show me now"].id
    liked = [b for b in buttons if b.role == "continue"] or [
        b for b in buttons if b.role == "answer" or b.card is not None or b.label in BROWSING
    ]
    return random.choice(liked or buttons).id


def rehearse(folder: Path) -> tuple[list[Step], list[list[Step]]]:
    """The steps that lead up to the start, and those of each timed round."""
    manager, random = open_manager(f"sqlite:///{folder}/rehearsal.db", "cameras"), Random(1)
    latest: dict[int, tuple[Screen, dict[str, Any]]] = {}
    numbers = iter(range(1, 10**9))

    def step(user: int) -> Step:
        person = {"id": user, "is_bot": False, "first_name": "Shopper"}
        base = {"message_id": 1, "date": 1_800_000_000, "chat": {"id": user, "type": "private"}}
        update: dict[str, Any] = {"update_id": next(numbers)}
        if user in latest:
            screen, message = latest[user]
            query = {"id": str(update["update_id"]), "from": person, "chat_instance": "1"}
            press = {"data": next_press(screen, random), "message": message}
            update["callback_query"] = query | press
        else:
            command = [{"type": "bot_command", "offset": 0, "length": 5}]
            update["message"] = base | {"from": person, "text": "/find", "entities": command}
        event = updates.meaning(update)
        assert isinstance(event, Event)
        reply = manager.handle(event)
        [shown] = compose(reply.screens)
        keys = {"inline_keyboard": shown.keyboard}
        message = base | {"from": BOT, "text": visible(shown.html), "reply_markup": keys}
        screen = reply.screens[-1]
        assert screen.kind != "error"
        latest[user] = screen, message
        with manager.database.read() as connection:
            opened = conversations.open_for(connection, reply.address, "")
        assert opened
        raw = json.dumps(update).encode()
        return Step(user, raw, screen.kind, shown.html, message, opened.state)

    users = range(10, 10 + USERS)
    lead_up = [step(user) for user in users for _ in range(1 + random.randint(0, HEAD_START))]
    rounds = [[step(user) for user in users] for _ in range(ROUNDS)]
    manager.database.close()
    return lead_up, rounds


class Telegram(BaseRequest):
    """Hands out the updates that it is fed, and checks that the expected messages come back."""

    read_timeout = None

    def __init__(self, updates_a_poll: int) -> None:
        self._updates_a_poll = updates_a_poll
        self._updates: deque[bytes] = deque()
        self._expected: dict[str, deque[tuple[str, bytes]]] = {}
        self._outstanding = 0
        self._fed, self.done = asyncio.Event(), asyncio.Event()

    async def initialize(self) -> None: ...

    async def shutdown(self) -> None: ...

    def feed(self, steps: list[Step]) -> None:
        for step in steps:
            self._updates.append(step.update)
            answer = json.dumps({"ok": True, "result": step.message}).encode()
            self._expected.setdefault(str(step.user), deque()).append((step.html, answer))
            self._outstanding += 1 + (b"callback_query" in step.update)
        self._fed.set()
        self.done.clear()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        name, sent = url.rpartition("/")[2], request_data.json_parameters if request_data else {}
        if name == "getMe":
            return 200, json.dumps({"ok": True, "result": BOT}).encode()
        if name == "getUpdates":
            while not self._updates:
                self._fed.clear()
                await self._fed.wait()
            size = min(self._updates_a_poll, len(self._updates))
            batch = b",".join(self._updates.popleft() for _ in range(size))
            return 200, b'{"ok":true,"result":[%s]}' % batch
        answer = b'{"ok":true,"result":true}'
        if "text" in sent:
            html, answer = self._expected[sent["chat_id"]].popleft()
            assert sent["text"] == html
        if "text" in sent or name == "answerCallbackQuery":
            self._outstanding -= 1
            if not self._outstanding:
                self.done.set()
        return 200, answer


#: Prepares the steps, off the clock, and returns the work of taking them.
Side = Callable[[list[Step]], Awaitable[None]]


async def start_crowdpick(folder: Path, telegram: Telegram) -> tuple[Side, web.AppRunner]:
    manager = open_manager(f"sqlite:///{folder}/crowdpick.db", "cameras")
    given: dict[str, Any] = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": NOWHERE}
    settings = Settings(CROWDPICK_PUBLIC_URL=None, **given)
    service = Service(settings, Turns(manager), Ticker(), web.Application())
    channel.attach(service, telegram, NO_LIMITS)
    runner = web.AppRunner(service.app)
    await runner.setup()
    service.ticker.start()

    async def drain() -> None:
        await asyncio.wait_for(telegram.done.wait(), 300)
        while True:
            with manager.database.read() as connection:
                if not outbox.waiting(connection, updates.CHANNEL):
                    return
            await asyncio.sleep(0.1)

    def prepare(steps: list[Step]) -> Awaitable[None]:
        telegram.feed(steps)
        return drain()

    return prepare, runner


async def start_peer(
    file: Path, telegram: Telegram, lead_up: list[Step], as_data: Callable[[str], Any]
) -> Side:
    ready: dict[int, tuple[str, Any, Any]] = {}
    stored = ext.PersistenceInput(bot_data=False, chat_data=False, callback_data=False)
    builder = ext.ApplicationBuilder().token(TOKEN).base_url(f"{NOWHERE}/bot").job_queue(None)
    builder.request(telegram).get_updates_request(telegram)
    persistence = ext.PicklePersistence(file, stored, on_flush=True)
    app = builder.persistence(persistence).build()

    async def pressed(update: Update, context: Any) -> int:
        assert update.callback_query
        html, keyboard, state = ready[update.callback_query.from_user.id]
        context.user_data["conversation"] = state
        await update.callback_query.answer()
        await update.callback_query.edit_message_text(html, "HTML", reply_markup=keyboard)
        return 0

    press: Any = ext.CallbackQueryHandler(pressed)
    with warnings.catch_warnings(action="ignore"):  # It advises on tracking each message apart.
        app.add_handler(
            ext.ConversationHandler([press], {0: [press]}, [], name="shop", persistent=True)
        )
    await app.initialize()

    def prepare(steps: list[Step]) -> Awaitable[None]:
        for step in steps:
            keyboard = InlineKeyboardMarkup.de_json(step.message["reply_markup"])
            ready[step.user] = step.html, keyboard, as_data(step.state)
        telegram.feed(steps)
        return drain()

    async def drain() -> None:
        while not telegram.done.is_set():
            for update in await app.bot.get_updates():
                await app.process_update(update)
                await app.update_persistence()

    await prepare(lead_up)
    persistence.on_flush = False  # From here on, the file is written after each update.
    return prepare


async def measure(folder: Path, updates_a_poll: int) -> None:
    lead_up, (warm_up, *rounds) = rehearse(folder)
    ours, runner = await start_crowdpick(folder, Telegram(updates_a_poll))
    await ours(lead_up + warm_up)
    sides = {"Crowdpick": ours}
    for form, as_data in (("Python data", json.loads), ("one JSON string", str)):
        peer = await start_peer(folder / form, Telegram(updates_a_poll), warm_up, as_data)
        sides[f"Peer, state as {form}"] = peer
    rates: dict[str, list[float]] = {name: [] for name in sides}
    for steps in rounds:  # The sides alternate, so that a busy machine slows both alike.
        for name, side in sides.items():
            taken = steps if side is ours else steps[:PEER_TURNS_A_ROUND]
            work = side(taken)
            gc.freeze()  # Neither pays for collecting the rehearsal's objects, or the other's.
            start = time.process_time()
            await work
            rates[name].append(len(taken) / (time.process_time() - start))
    await runner.cleanup()

    overall = {name: len(each) / sum(1 / rate for rate in each) for name, each in rates.items()}
    print("| side | turns per CPU second | by round | Crowdpick is |\n| --- | --- | --- | --- |")
    for name, rate in overall.items():
        by_round = ", ".join(f"{each:,.0f}" for each in rates[name])
        print(f"| {name} | {rate:,.0f} | {by_round} | {overall['Crowdpick'] / rate:.1f} times |")
    timed = [step for steps in rounds for step in steps]
    print(
        f"\n{len(timed):,} presses by {USERS:,} users, {updates_a_poll} to a poll."
        f" {sum(step.kind == 'results' for step in timed) / len(timed):.0%} show ranked results."
        f" A stored state has {sum(len(step.state) for step in timed) // len(timed)} bytes of JSON."
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--updates-a-poll", type=int, default=10, help="1 shares no commit")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), options.updates_a_poll))


if __name__ == "__main__":
    main()
