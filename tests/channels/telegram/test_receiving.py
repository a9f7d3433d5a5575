"""An update is confirmed after its commit, and trouble with Telegram stays with Telegram."""

import asyncio
import logging
import math

import aiohttp
import pytest

from bot.channels.telegram import receiving
from bot.channels.telegram.apologies import DELAYED
from dialogs.core.events import Text
from dialogs.home import HomeDialog
from domain.store.db.database import Busy
from scheduler.runtime import retries, turns
from tests.support.bot_api.server import TOKEN
from tests.support.telegram import Person, serving, until

both_ways = pytest.mark.parametrize("by_webhook", [False, True], ids=["polling", "webhook"])


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_BACKOFF_SECONDS", 0.01)


def warnings(caplog):
    ours = (record for record in caplog.records if record.name.startswith(("bot", "scheduler")))
    return [record.getMessage() for record in ours if record.levelno >= logging.WARNING]


async def status(method, url, **options):
    async with aiohttp.request(method, url, **options) as response:
        return response.status


@both_ways
async def test_a_repeated_update_has_one_effect_and_its_query_is_answered(api, manager, by_webhook):
    person = Person(api)
    async with serving(api, manager, by_webhook):
        await person.say("/find")
        update = person.tap("Travel")
        await until(lambda: len(person.methods) == 2 and not api.feed.pending)
        api.feed.add(update)
        await until(lambda: not api.feed.pending and not api.queries)
        await person.say("back")
    assert person.methods == ["sendMessage", "editMessageText", "sendMessage"]


@both_ways
async def test_a_locked_database_neither_loses_nor_confirms_an_update(
    api, manager, database, by_webhook, monkeypatch, caplog
):
    monkeypatch.setattr(turns, "GIVE_UP_SECONDS", 0.02)
    person = Person(api)
    async with serving(api, manager, by_webhook):
        await person.say("/start")
        with database.write_alone():
            update = person.write("/find")
            await until(lambda: "updates wait for the database" in caplog.text)
            await until(lambda: "cannot save anything" in person.messages[-1].text)
            assert update in api.feed.pending
            assert "not affected" not in caplog.text
        await until(lambda: len(person.messages) == 3 and not api.feed.pending)


async def test_a_repeated_update_has_one_effect_after_a_restart_too(api, manager):
    person = Person(api)
    update = person.write("/start")
    async with serving(api, manager):
        await until(lambda: person.messages and not api.feed.pending)
    api.feed.add(update)
    async with serving(api, manager):
        await person.say("/find")
    assert ["shoot?" in message.text for message in person.messages] == [False, True]


async def test_a_polls_chats_are_taken_side_by_side_and_each_in_its_order(
    api, manager, monkeypatch
):
    take, waiting, most_waiting = turns.Turns.take, [], 0

    async def watched(self, event):
        nonlocal most_waiting
        waiting.append(event.who)
        most_waiting = max(most_waiting, len(waiting))
        await asyncio.sleep(0.05 if event.body == Text("/find") else 0)
        waiting.remove(event.who)
        return await take(self, event)

    monkeypatch.setattr(turns.Turns, "take", watched)
    people = [Person(api, id) for id in (1, 2, 3)]
    for text in ("/find", "travel"):
        for person in people:
            person.write(text)
    async with serving(api, manager):
        await until(lambda: all(len(person.messages) == 2 for person in people))
    assert most_waiting == len(people)
    assert all("shoot?" in person.messages[0].text for person in people)


async def test_a_poll_that_fails_half_way_is_not_confirmed_and_nothing_in_it_happens_twice(
    api, manager, post, monkeypatch
):
    take, faults = turns.Turns.take, [Busy()]
    unlucky, returning = Person(api, 1), Person(api, 2)

    async def failing_once(self, event):
        if event.who.key == "1" and faults:
            await until(lambda: returning.messages)
            raise faults.pop()
        return await take(self, event)

    monkeypatch.setattr(turns.Turns, "take", failing_once)
    unlucky.write("/find")
    unlucky.write("travel")
    api.feed.add(returning.block())
    api.chats.blocked.clear()
    returning.write("/start")
    async with serving(api, manager):
        await until(lambda: not api.feed.pending and post.is_empty())
    first, second = (message.text for message in unlucky.messages if message.text != DELAYED)
    assert ("shoot?" in first, "budget" in second) == (True, True)
    assert len(returning.messages) == 1
    assert post.is_reachable(returning.id)


async def test_ids_that_start_again_from_lower_down_are_not_lost(api, manager, monkeypatch):
    monkeypatch.setattr(receiving, "LONG_POLL_SECONDS", 0)
    person = Person(api)
    async with serving(api, manager):
        await person.say("/start")
        await until(lambda: not api.feed.pending)
        api.feed.next_id = 5
        await person.say("/find")
    assert "What will you mostly shoot?" in await person.text()


async def test_a_dialog_that_raises_blocks_nobody(api, service, monkeypatch):
    monkeypatch.setattr(HomeDialog, "handle_text", lambda *_: 1 / 0)
    unlucky, next_one = Person(api, 1), Person(api, 2)
    unlucky.write("hello")
    await next_one.say("/start")
    await until(lambda: unlucky.messages and not api.feed.pending)
    assert "Something went wrong" in unlucky.messages[0].text


async def test_an_update_that_fails_outside_any_dialog_blocks_nobody(api, service, caplog):
    api.feed.add({"message": {"chat": {"id": 1, "type": "private"}, "text": "/start"}})
    api.feed.add(
        {
            "callback_query": {
                "id": "1",
                "data": "\ud800",
                "message": {"message_id": 1, "chat": {"id": 1, "type": "private"}},
            }
        }
    )
    await Person(api, 2).say("/start")
    assert "is skipped" in caplog.text


async def test_the_webhook_takes_only_updates_with_its_secret(api, manager):
    person = Person(api)
    update = {"update_id": 1, "message": {"chat": person.chat, "text": "/start"}}
    async with serving(api, manager, webhook=True):
        await until(lambda: api.feed.url)
        url, right = api.feed.url, {receiving.SECRET_HEADER: api.feed.secret}
        for wrong in ({}, {receiving.SECRET_HEADER: "guess"}, {receiving.SECRET_HEADER: "é"}):
            assert await status("POST", url, json=update, headers=wrong) == 403
        for nonsense in (b"\xff", b"[]", b"{}"):
            assert await status("POST", url, data=nonsense, headers=right) == 400
        assert not person.messages
        assert await status("POST", url, json=update, headers=right) == 200
        await until(lambda: person.messages)


async def test_the_secret_outlives_a_restart_and_polling_removes_the_webhook(api, manager):
    for restarts in range(2):
        async with serving(api, manager, webhook=True):
            await until(lambda n=restarts: len(api.made("setWebhook")) > n)
    first, second = (call.parameters["secret_token"] for call in api.made("setWebhook"))
    assert first == second
    person = Person(api)
    person.write("/start")
    async with serving(api, manager):
        await until(lambda: person.messages)


@pytest.mark.parametrize("left", [None, "http://127.0.0.1:1/other"], ids=["removed", "replaced"])
async def test_a_lost_webhook_is_reported_and_set_again(api, manager, monkeypatch, caplog, left):
    monkeypatch.setattr(receiving, "WEBHOOK_CHECK_SECONDS", 0.01)
    async with serving(api, manager, webhook=True):
        await until(lambda: len(api.made("getWebhookInfo")) > 1)
        assert len(api.made("setWebhook")) == 1
        ours, api.feed.url = api.feed.url, left
        api.fail("setWebhook", "bad webhook: Failed to resolve host")
        await until(lambda: api.feed.url == ours)
        await Person(api).say("/start")
    lost, refused = warnings(caplog)
    assert "removed or replaced the webhook" in lost
    assert "Failed to resolve host" in refused


async def test_a_webhook_that_was_set_with_another_secret_is_set_again(
    api, manager, monkeypatch, caplog
):
    monkeypatch.setattr(receiving, "WEBHOOK_CHECK_SECONDS", 0.01)
    async with serving(api, manager, webhook=True):
        await until(lambda: api.feed.url)
        api.feed.secret = None
        await Person(api).say("/start")
    [line] = warnings(caplog)
    assert "changed its secret" in line


async def test_a_second_poller_is_reported_once_and_outlasted(api, manager, caplog):
    api.fail("getUpdates", "Conflict: terminated by other getUpdates request", 409, times=4)
    async with serving(api, manager):
        await Person(api).say("/start")
    [line] = warnings(caplog)
    assert "Another program" in line
    times = [call.at for call in api.made("getUpdates")]
    assert times[4] - times[3] >= 0.07


async def test_a_wrong_token_is_reported_once_and_the_server_stays_up(api, manager, caplog):
    caplog.set_level(logging.DEBUG)
    async with serving(api, manager, token="42:WrongSecret") as (_, url):
        await until(lambda: len(api.calls) > 2)
        assert await status("GET", f"{url}/health") == 200
    [line] = warnings(caplog)
    assert "TELEGRAM_BOT_TOKEN" in line
    assert "WrongSecret" not in caplog.text


async def test_health_does_not_wait_for_telegram(api, manager):
    api.hold("getMe", times=math.inf)
    async with serving(api, manager) as (_, url):
        assert await status("GET", f"{url}/health") == 200


async def test_the_bot_comes_back_when_telegram_does(api, manager, caplog):
    await api.go_down()
    async with serving(api, manager):
        await until(lambda: "cannot be reached" in caplog.text)
        await api.come_up()
        await Person(api).say("/start")
    assert len(warnings(caplog)) == 1


async def test_no_log_line_holds_the_token_even_if_the_server_quotes_it(api, manager, caplog):
    caplog.set_level(logging.DEBUG)
    for method in ("getMe", "getUpdates", "sendMessage"):
        api.fail(method, f"No upstream for /bot{TOKEN}/{method}", 502)
    async with serving(api, manager):
        await Person(api).say("/start")
    assert "No upstream" in caplog.text
    assert TOKEN.partition(":")[2] not in caplog.text
