"""The tour through each channel of a server in this process. Times include the client's work."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

from benchmarks.everything.timing import Times
from benchmarks.everything.tour import ANY, Step, tour
from benchmarks.load.community import token_of
from bot.channels.terminal.drawing import numbered_buttons
from bot.channels.web.visitors import address_of
from bot.server import tune_interpreter
from dialogs.core.events import Address
from dialogs.core.manager import Manager
from dialogs.core.screens import Button, Screen, current_screen, plain_text, read_screens
from domain.store.conversations.conversations import FOREVER
from domain.store.db import tables
from domain.store.people import contributors
from tests.support import telegram
from tests.support.bot_api.server import BotApi
from tests.support.installation import KEY
from tests.support.refits import hold_refit
from tests.support.terminal import TerminalDriver
from tests.support.web import Visitor

ROUNDS = 3


class InBrowser(Visitor):
    async def tap_on(self, button: Button, screen: Screen) -> None:
        await self.send(press=button.id)


class OnTelegram(telegram.Person):
    async def tap_on(self, button: Button, screen: Screen) -> None:
        if all(key.get("callback_data") != button.id for key in self.with_buttons.buttons):
            await self.unfold()
        keys = self.with_buttons.buttons
        [label] = [key["text"] for key in keys if key.get("callback_data") == button.id]
        await self.press(label.removeprefix(telegram.SELECTED))

    async def _reply_to(self, act) -> None:
        """Until the reply is there, be it only a toast, looking often enough to time it."""
        before = self._shown()
        act()
        async with asyncio.timeout(30):
            while self._shown() == before:  # noqa: ASYNC110
                await asyncio.sleep(0.001)

    def _shown(self) -> tuple[int, int]:
        return len(self.methods), len(self.api.toasts)


class InTerminal(TerminalDriver):
    async def tap_on(self, button: Button, screen: Screen) -> None:
        await self.say(str([each.id for each in numbered_buttons(screen)].index(button.id) + 1))


Driver = InBrowser | OnTelegram | InTerminal


async def measure(manager: Manager, times: Times, seed: int) -> None:
    async with BotApi() as api, telegram.serving(api, manager) as (_, url):
        tune_interpreter()
        for round in range(ROUNDS):
            for at, channel in enumerate(("browser API", "Telegram", "terminal")):
                person, random = 1 + 3 * round + at, Random(f"{seed} {round}")
                async with _member(manager, channel, person, api, url) as (driver, address):
                    await _walk(manager, driver, address, random, times, channel)


@asynccontextmanager
async def _member(
    manager: Manager, channel: str, person: int, api: BotApi, url: str
) -> AsyncIterator[tuple[Driver, Address]]:
    """One of the simulated people, with their past, who now comes by this channel."""
    if channel == "browser API":
        visitor = InBrowser(url, {"Authorization": f"Bearer {token_of(person)}"})
        async with visitor.http:
            yield visitor, address_of(token_of(person))
        return
    driver = OnTelegram(api, person) if channel == "Telegram" else InTerminal(manager)
    address = Address(channel.lower(), str(person), queued=channel == "Telegram")
    if isinstance(driver, InTerminal):
        driver.terminal.address = address
    identity = tables.core(tables.IdentityTable)
    with manager.database.write() as connection:
        moved = identity.update().where(identity.c.person_id == person)
        connection.execute(moved.values(address._asdict()))
    yield driver, address


async def _walk(
    manager: Manager, driver: Driver, address: Address, random: Random, times: Times, channel: str
) -> None:
    """A feature's time is the mean of its steps, so that a slow one cannot hide in a median."""
    with manager.database.write() as connection:
        code = contributors.invite(connection, "admin", manager.clock())
    spent, steps = Counter[str](), Counter[str]()
    for step in list(tour(manager.snapshots.catch_up(KEY), random, code)):
        with manager.database.write() as connection:  # The load benchmark times that.
            hold_refit(connection, KEY, FOREVER)
        if step.label:
            screen = _latest(manager, address)
            acting = driver.tap_on(_button(step, screen, random), screen)
        else:
            acting = driver.say(step.text)
        began = times.clock()
        await acting
        spent[step.feature] += times.clock() - began
        steps[step.feature] += 1
        await telegram.until(lambda: not _is_being_sent(manager, address))
        assert _latest(manager, address).kind != "error", step
    for feature, seconds in spent.items():
        times.add(feature, channel, seconds / steps[feature])


def _is_being_sent(manager: Manager, address: Address) -> bool:
    """A reply may have several messages, and the next step needs the buttons on the last."""
    outbox = tables.core(tables.OutboxTable)
    with manager.database.read() as connection:
        return bool(connection.execute(outbox.select().where(outbox.c.key == address.key)).first())


def _latest(manager: Manager, address: Address) -> Screen:
    """Returns the current screen, which may stand above some notices."""
    replies = (read_screens(exchange.screens) for exchange in reversed(manager.history(address)))
    return next(filter(None, map(current_screen, replies)))


def _button(step: Step, screen: Screen, random: Random) -> Button:
    buttons = [button for button in screen.all_buttons() if button.id]
    if step.label == ANY:
        answers = [button for button in buttons if button.role == "answer"]
        return random.choice(answers or [b for b in buttons if b.role == "continue"] or buttons)
    found = [button for button in buttons if button.label.startswith(step.label)]
    assert found, f"{step} is not among {[b.label for b in buttons]} on:\n{plain_text(screen)}"
    return found[0]
