"""Work that is too slow for a turn is done off the event loop, with the same outcome."""

import threading

import pytest

from dialogs.core import long_messages
from dialogs.core.events import Address, Event, Text
from scheduler.runtime.turns import Turns
from tests.support.chat import Chat

LONG = "I would like a camera for wildlife, under 1500. " + "That is all there is to say. " * 25


async def reply_to(manager, text):
    reply = await Turns(manager).take(Event(Address("test", "long"), "1", Text(text)))
    return reply.screens


@pytest.fixture
def readers(monkeypatch):
    """Lists the thread in which each message was read."""
    threads, read = [], long_messages.read

    def noting(*arguments):
        threads.append(threading.current_thread())
        return read(*arguments)

    monkeypatch.setattr(long_messages, "read", noting)
    return threads


async def test_a_long_message_is_read_in_a_thread_and_gets_the_same_reply(
    manager, readers, monkeypatch
):
    screens = await reply_to(manager, LONG)
    assert readers
    assert threading.current_thread() not in readers
    monkeypatch.setattr(long_messages, "MOST_CHARACTERS_IN_A_TURN", len(LONG))
    assert Chat(manager).say(LONG).screens == screens


async def test_a_short_message_is_read_in_its_turn(manager, readers):
    await reply_to(manager, "wildlife, under 1500")
    assert readers == [threading.current_thread()]


async def test_a_fault_in_the_thread_gets_an_apology_like_any_other(manager, monkeypatch):
    monkeypatch.setattr(long_messages, "read", lambda *_: 1 / 0)
    assert [screen.kind for screen in await reply_to(manager, LONG)] == ["error"]


def test_a_reading_is_not_kept_beyond_its_turn(manager, readers):
    Chat(manager).say(LONG).say("/start").say("/find").say("/start")
    readers.clear()
    Chat(manager).say(LONG)
    assert len(readers) == 1
