"""Only Telegram's own errors say anything about a person, and none makes a stream of copies."""

import json
import math

import pytest

from bot.channels.telegram.errors import ErrorAnswer, to_failure
from dialogs.core.screens import Screen
from scheduler.outbox.failures import Unreachable
from scheduler.runtime import retries
from tests.support.telegram import Person, serving, until


@pytest.fixture
def reader(api, post, monkeypatch):
    """A person for whom a push is waiting."""
    monkeypatch.setattr(retries, "FIRST_BACKOFF_SECONDS", 0.01)
    person = Person(api)
    post.leave(person.id, Screen("notice", "A task for you"))
    return person


@pytest.mark.parametrize("status", [200, 302, 400, 401, 403, 404, 409, 429, 503])
async def test_a_gateways_refusal_is_logged_and_costs_no_message(
    api, manager, post, reader, caplog, status
):
    api.gateway_answers("sendMessage", status, times=3)
    async with serving(api, manager):
        await until(post.is_empty)
    assert len(reader.messages) == 1
    assert f"HTTP {status}, which is not from the Bot API" in caplog.text


async def test_a_403_in_other_words_than_telegrams_is_no_block(api, manager, post, reader):
    api.fail("sendMessage", "Access denied by policy", 403)
    async with serving(api, manager):
        await until(post.is_empty)
    assert len(reader.messages) == 1


@pytest.mark.parametrize("status", [500, 502, 504, 520])
async def test_an_error_after_the_message_has_arrived_makes_only_one_copy(
    api, manager, post, reader, status
):
    api.gateway_answers("sendMessage", status, times=math.inf, after_passing_on=True)
    async with serving(api, manager):
        await until(post.is_empty)
    assert len(reader.messages) == 2


async def test_a_message_outlasts_an_outage_in_which_every_call_gets_a_502(
    api, manager, post, reader
):
    outage = [
        api.fail(name, "Bad Gateway", 502, times=math.inf) for name in ("sendMessage", "getMe")
    ]
    async with serving(api, manager):
        await until(lambda: api.made("sendMessage"))
        checks = len(api.made("getMe"))
        await until(lambda: len(api.made("getMe")) > checks + 5)
        for fault in outage:
            fault.times = 0
        await until(post.is_empty)
    assert len(reader.messages) == 1


async def test_a_message_that_is_too_large_does_not_hold_up_its_chat(api, manager, post, reader):
    post.leave(reader.id, Screen("notice", "next"))
    api.gateway_answers("sendMessage", 413, times=2)
    async with serving(api, manager):
        await until(post.is_empty)
    assert [message.text for message in reader.messages] == ["next"]


@pytest.mark.parametrize(
    ("status", "description"),
    [
        (403, "Forbidden: the group chat was deleted"),
        (403, "Forbidden: bot was kicked from the supergroup chat"),
        (403, "Forbidden: bot is not a member of the group chat"),
        (400, "Bad Request: CHAT_WRITE_FORBIDDEN"),
        (400, "Bad Request: have no write access to the chat"),
    ],
)
def test_the_servers_words_for_a_closed_group_make_it_unreachable(status, description):
    body = json.dumps({"error_code": status, "description": description}).encode()
    assert isinstance(to_failure(ErrorAnswer(status, body), "1:secret"), Unreachable)
