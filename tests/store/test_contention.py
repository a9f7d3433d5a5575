"""Transactions that get in each other's way wait or try again, and lose nothing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from sqlalchemy import text

from bot.wiring import DIALOGS
from dialogs.core import dispatch
from dialogs.core.events import Event, Press, Text
from dialogs.core.manager import Manager
from domain.store.conversations import conversations
from domain.store.db import leases
from domain.store.db.database import Busy
from scheduler.runtime.turns import Turns
from tests.support.chat import Chat
from tests.support.contributors import tick
from tests.support.postgres import SERVER

only_on_postgres = pytest.mark.skipif(not SERVER, reason="SQLite has one writer")


async def test_a_turn_waits_for_a_held_conversation_without_blocking_the_loop(chat, database):
    chat.say("/start")
    with database.write() as connection:
        conversations.lock_and_load(connection, chat.address, "")
        waiting = asyncio.create_task(
            Turns(chat.manager).take(Event(chat.address, "held", Text("/help")))
        )
        await asyncio.sleep(0.05)
        assert not waiting.done()
    assert (await waiting).screens[-1].kind != "error"


def test_nobody_writes_during_a_restore_or_a_migration_but_all_can_read(chat, database):
    chat.say("/start")
    with database.write_alone():
        assert chat.manager.history(chat.address)
        with pytest.raises(Busy):
            chat.manager.attempt(Event(chat.address, "held", Text("/help")))


def test_a_lease_has_one_holder_until_it_runs_out(database):
    def take(holder, now):
        with database.write() as connection:
            return leases.take(connection, "work", holder, now, now + 5)

    with ThreadPoolExecutor(4) as pool:
        for now, holders in {0: "abcd", 5: "efgh"}.items():
            assert sum(pool.map(take, holders, [now] * 4)) == 1
    assert not take("late", 9)
    with database.write() as connection:
        assert not any(leases.hold(connection, "work", old, 99) for old in "abcd")


@only_on_postgres
def test_the_loser_of_a_deadlock_is_busy(manager, database):
    addresses, both = [Chat(manager, key).say("/start").address for key in "ab"], Barrier(2)

    def lock(order):
        with database.write() as connection:
            for address in order:
                conversations.lock_and_load(connection, address, "")
                if address is order[0]:
                    both.wait()

    with ThreadPoolExecutor(2) as pool:
        attempts = [pool.submit(lock, order) for order in (addresses, addresses[::-1])]
    assert {type(attempt.exception()) for attempt in attempts} == {Busy, type(None)}


@only_on_postgres
@pytest.mark.parametrize("conflict", ["deadlock_detected", "serialization_failure"])
async def test_a_conflict_inside_a_dialog_is_retried(chat, conflict, monkeypatch, caplog):
    respond = dispatch.respond

    def conflict_once(turn, body):
        monkeypatch.setattr(dispatch, "respond", respond)
        turn.connection.execute(text(f"DO $$ BEGIN RAISE {conflict}; END $$"))

    monkeypatch.setattr(dispatch, "respond", conflict_once)
    reply = await Turns(chat.manager).take(Event(chat.address, "first", Text("/start")))
    assert reply.screens[-1].kind != "error"
    assert "A dialog failed" not in caplog.text


def test_push_rounds_at_the_same_moment_give_each_subscriber_one_task(invited, manager, database):
    people = [invited().be_present().say("/subscribe").press("Done") for _ in range(8)]
    others = [Manager(database, DIALOGS, "cameras", manager.clock) for _ in range(3)]
    for other in others:
        other.snapshots.catch_up("cameras")
    with ThreadPoolExecutor(len(others)) as pool:
        list(pool.map(tick, others))
    for _ in people:  # Someone whose question was taken meanwhile stays due.
        tick(manager)
    assert [[screen.kind for screen in person.pushed()] for person in people] == [["task"]] * 8


def test_a_character_that_postgres_cannot_store_breaks_no_turn(chat):
    assert chat.send(Text("zzyzx \0 qwfp")).screen.kind != "error"
    assert chat.send(Press("\0")).screen.kind != "error"
    assert chat.say("/join \0").screen.kind != "error"
