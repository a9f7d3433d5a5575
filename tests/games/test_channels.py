"""These tests play whole matches through real browser windows and the loopback Bot API."""

import re

from dialogs.core.events import Event, Press
from dialogs.core.turn import IMMEDIATELY
from domain.store.conversations import signals
from domain.store.conversations.signals import PendingSignal
from scheduler.runtime.turns import Turns
from tests.support.bot_api.server import BotApi
from tests.support.browser import IN_BROWSER, PHONE, Tab, browser_site, chromium, open_tab
from tests.support.matches import agree, first_answer, in_browser, move_on, on_telegram
from tests.support.telegram import Person, serving, until

__all__ = ["browser_site", "chromium", "open_tab"]
pytestmark = IN_BROWSER

OVER = "That is the match!"
DEADLINE = r'<tg-time unix="18\d{8}" format="r">in 55 seconds'


async def sees(tab, words):
    await tab.current.get_by_text(words).first.wait_for()


async def test_two_browser_windows_play_a_whole_match_across_a_restart(open_tab, browser_site):
    first, second = await open_tab(), await open_tab()
    for tab in (first, second):
        await tab.press("Play a game")
        await tab.press("All cameras")
    seats = [in_browser(first), in_browser(second)]
    for number in range(1, 9):
        label = await first_answer(seats, number)
        assert await second.overflow() == 0
        await seats[0].answer(label)
        if number == 4:
            await browser_site.restart()
        await seats[1].answer(label)
        assert await second.overflow() == 0
        await move_on(seats, number)
    for tab in (first, second):
        await sees(tab, OVER)
    await first.press("Rematch")
    await sees(second, "would like a rematch")
    await second.press("Rematch")
    await sees(first, "Round 1 of 8")


async def test_a_friend_comes_by_the_pages_own_link_and_both_see_the_clock_run(open_tab):
    host = await open_tab(permissions=["clipboard-read"])
    await host.say("/play friend")
    await host.press("All cameras")
    await host.current.get_by_role("button", name="Copy link").click()
    await sees(host, "Copied")
    link = await host.page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{host.url}/?start=play-")
    friend = await open_tab()
    await friend.page.clock.install(time=0)  # Decades away from the server's.
    await friend.open(link.removeprefix(host.url))
    for tab in (host, friend):
        await sees(tab, "Round 1 of 8")
    await friend.page.clock.fast_forward(51_000)
    await friend.page.locator("#announcer").get_by_text("seconds left").wait_for()
    assert re.search(r"\b[0-4] s", await friend.page.get_by_role("timer").inner_text())
    assert re.search(r"\b[3-5]\d s", await host.page.get_by_role("timer").inner_text())


async def test_a_browser_plays_a_friend_on_telegram(chromium, manager):
    async with (
        BotApi() as api,
        serving(api, manager) as (_, url),
        await chromium.new_context(**PHONE) as context,
    ):
        await until(lambda: "Telegram" in manager.links)
        tab, person = await Tab(await context.new_page(), url).open(), Person(api)
        await tab.say("/play friend")
        await tab.press("All cameras")
        await person.say(f"/start {re.search(r'start=(play-[0-9A-Z]+)', await tab.text())[1]}")
        seats = [in_browser(tab), on_telegram(person)]
        await first_answer(seats, 1)
        assert re.search(DEADLINE, person.messages[-1].html)
        await agree(seats)
        await sees(tab, OVER)
        await until(lambda: OVER in person.messages[-1].text)


async def test_the_partners_result_is_a_reply_that_goes_out_ahead_of_waiting_pushes(
    player, manager
):
    first, second = player(queued=True), player()
    first.queue()
    second.queue()
    turns, messages = Turns(manager), []
    await turns.take(*turns.signals_due(IMMEDIATELY, 5))
    first.pushed()
    first.press("Pass")
    with manager.database.write() as connection:
        signals.add(connection, [PendingSignal(first.person, "pushes", "paused", 0, 1.0)] * 100)
    turns.listeners.append(lambda reply: messages.append(reply.outbox_message))
    await turns.take(Event(second.address, "move", Press(second.button("Pass").id)))
    [message] = filter(None, messages)
    assert "You both passed" in message.screens
    assert not message.is_push
