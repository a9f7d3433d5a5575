"""The outbox reaches everyone, in order and within the flood limits."""

import asyncio
import math
import time

import pytest

from bot.channels.telegram.limits import FLOOD_LIMITS
from dialogs.core.screens import Button, CaptchaImage, Screen
from domain.store.db import leases
from scheduler.outbox.cursor import OutboxCursor
from scheduler.outbox.flood_control import FloodLimits
from scheduler.runtime import retries
from scheduler.runtime.rate_limits import Rate
from tests.support.bot_api import chats
from tests.support.telegram import NO_LIMITS, Person, serving, until


def note(text="A task for you"):
    return Screen("notice", text)


def texts(person):
    return [message.text for message in person.messages]


@pytest.fixture
def crowd(api, post):
    """Makes people for whom a push is waiting."""

    def gather(size):
        people = [Person(api, id) for id in range(1, size + 1)]
        for person in people:
            post.leave(person.id, note())
        return people

    return gather


async def test_a_letter_from_another_process_is_found_by_the_tick(person, post):
    await person.say("/start")
    post.leave(person.id, Screen("captcha", "", [CaptchaImage("Letters", "ABCDE", 1)]))
    await until(post.is_empty)
    assert person.methods == ["sendMessage", "sendPhoto"]


async def test_a_chat_keeps_its_order_and_its_slow_send_delays_no_other(api, manager, post):
    slow, other = Person(api, 1), Person(api, 2)
    for text in "123":
        post.leave(slow.id, note(text))
    release = api.hold("sendMessage", chat=slow.id)
    async with serving(api, manager):
        await other.say("/start")
        assert not slow.messages
        release.set()
        await until(post.is_empty)
    assert texts(slow) == ["1", "2", "3"]


async def test_one_person_blocks_the_bot_and_everyone_else_gets_their_push(
    api, manager, post, crowd
):
    first, blocker, last = crowd(3)
    post.leave(blocker.id, note("another"))
    blocker.block()
    async with serving(api, manager):
        await until(post.is_empty)
        assert len(first.messages) == len(last.messages) == len(blocker.methods) == 1
        assert not post.is_reachable(blocker.id)
        api.chats.blocked.clear()
        await blocker.say("/start")
    assert post.is_reachable(blocker.id)
    assert len(blocker.messages) == 1


async def test_news_of_a_block_drops_what_waits_for_that_person(person, api, post):
    await person.say("/start")
    api.fail("sendMessage", "Service Unavailable", 503, times=math.inf)
    post.leave(person.id, note())
    api.feed.add(person.block())
    await until(post.is_empty)
    assert not post.is_reachable(person.id)
    assert len(person.messages) == 1


async def test_a_429_in_a_push_round_waits_resumes_and_skips_nobody(api, manager, post, crowd):
    people = crowd(20)
    api.fail("sendMessage", "Too Many Requests: retry after 1", 429, chat=3, retry_after=1)
    async with serving(api, manager, limits=FloodLimits(NO_LIMITS.chat, Rate(40, 1))):
        await until(post.is_empty)
    assert all(len(person.messages) == 1 for person in people)
    refused, repeated = api.made("sendMessage", chat=3)
    assert repeated.at - refused.at >= 1
    assert api.made("sendMessage", chat=20)[0].at - refused.at >= 1


async def test_a_reply_overtakes_a_push_round_even_from_behind_its_own_push(api, manager, crowd):
    *others, last = crowd(60)
    manager.snapshots.catch_up("cameras")  # Otherwise the round would race with that load.
    async with serving(api, manager, limits=FLOOD_LIMITS):
        last.write("/start")
        await until(lambda: len(last.messages) == 2)
        assert sum(bool(person.messages) for person in others) < 45
    assert texts(last)[0] == "A task for you"


async def test_a_chat_gets_a_burst_and_then_one_a_second_and_all_get_thirty(
    api, manager, post, crowd
):
    busy, *_ = crowd(31)
    for _ in range(FLOOD_LIMITS.chat.burst):
        post.leave(busy.id, note(), is_push=False)
    start = time.monotonic()
    async with serving(api, manager, limits=FLOOD_LIMITS):
        await until(post.is_empty)
    assert api.made("sendMessage", chat=busy.id)[-1].at - start >= 1
    assert api.made("sendMessage")[30].at - start >= 1


@pytest.mark.parametrize("how", ["withheld", "dropped"])
async def test_a_send_that_arrived_unanswered_is_repeated_only_once(api, manager, post, crowd, how):
    [person] = crowd(1)
    api.lose_answer("sendMessage", how, times=math.inf)
    async with serving(api, manager, answer_seconds=0.5 if how == "withheld" else 10):
        await until(lambda: post.is_empty() and len(person.messages) >= 2)
    assert len(person.messages) == 2


async def test_a_photo_whose_answer_the_library_cannot_read_is_repeated_only_once(
    api, manager, post, monkeypatch
):
    person = Person(api)
    monkeypatch.setattr(chats.Message, "as_json", lambda *_: {"message_id": 1})
    post.leave(person.id, Screen("captcha", "", [CaptchaImage("Letters", "ABCDE", 1)]))
    async with serving(api, manager):
        await until(post.is_empty)
    assert person.methods == ["sendPhoto"] * 2


async def test_messages_wait_out_an_outage(api, manager, post, crowd, monkeypatch, caplog):
    monkeypatch.setattr(retries, "FIRST_BACKOFF_SECONDS", 0.01)
    [person] = crowd(1)
    api.fail("sendMessage", "Service Unavailable", 503, times=3)
    await api.go_down()
    async with serving(api, manager):
        await until(lambda: "Messages wait" in caplog.text)
        await api.come_up()
        await until(post.is_empty)
    assert len(person.messages) == 1


async def test_a_refused_message_is_dropped_and_the_next_one_goes(api, manager, post, crowd):
    [person] = crowd(1)
    post.leave(person.id, note("next"))
    api.fail("sendMessage", "something new", times=2)
    async with serving(api, manager):
        await until(post.is_empty)
    assert texts(person) == ["next"]


async def test_a_link_that_telegram_refuses_does_not_cost_the_message(api, manager, post):
    person = Person(api)
    buttons = [[Button("Shop", url="http://intranet/1"), Button("Back", id="1.0")]]
    post.leave(person.id, Screen("detail", "<3", buttons=buttons))
    async with serving(api, manager):
        await until(post.is_empty)
    assert texts(person) == ["<3"]
    assert [button["text"] for button in person.messages[0].buttons] == ["Back"]


async def test_a_split_reply_resumes_at_the_part_that_failed(api, manager, post):
    person = Person(api)
    post.leave(person.id, note("a" * 4000), note("b" * 4000))
    api.hold("sendMessage").set()
    api.fail("sendMessage", "Bad Gateway", 502)
    async with serving(api, manager):
        await until(post.is_empty)
    assert texts(person) == ["a" * 4000, "b" * 4000]


async def test_a_reply_waits_behind_a_letter_that_another_process_has_just_written(
    person, post, monkeypatch
):
    await person.say("/start")
    monkeypatch.setattr(OutboxCursor, "poll", lambda *_, **__: [])
    post.leave(person.id, note("first"))
    person.write("/help")
    await until(lambda: len(person.messages) == 3)
    assert texts(person)[1] == "first"


async def test_two_servers_send_each_letter_once_and_share_the_flood_limit(
    api, manager, post, crowd
):
    limits = FloodLimits(NO_LIMITS.chat, Rate(20, 1))
    async with serving(api, manager, limits=limits), serving(api, manager, limits=limits):
        start = time.monotonic()
        people = crowd(21)
        await until(post.is_empty)
    assert all(len(person.messages) == 1 for person in people)
    assert api.made("sendMessage")[-1].at - start >= 1


async def test_a_server_that_has_lost_its_lease_is_silent_until_it_has_it_again(
    api, manager, post, person, caplog
):
    await person.say("/start")
    with manager.database.write() as connection:
        assert leases.take(connection, "telegram", "another", now=math.inf, until=1e18)
    await until(lambda: "could not be renewed" in caplog.text)
    await asyncio.sleep(0.1)
    post.leave(person.id, note("first"))
    update = person.write("/help")
    await asyncio.sleep(0.4)
    assert len(person.messages) == 1
    assert update in api.feed.pending
    with manager.database.write() as connection:
        leases.hold(connection, "telegram", "another", until=0)
    await until(lambda: len(person.messages) == 3)
    assert texts(person)[1] == "first"
