"""A process recovers from faults in a dialog's statement, in a job, in a refit and in Telegram."""

import asyncio
import math
import sqlite3
import sys

import pytest

from bot.wiring import open_manager
from dialogs.core.events import Text
from dialogs.home import HomeDialog
from domain.store.catalogue import recommenders
from domain.store.db.database import DatabaseError
from scheduler.jobs import refit_scheduling
from scheduler.runtime import retries
from scheduler.runtime.ticker import Ticker
from scheduler.runtime.turns import Turns
from tests.support.chat import Chat
from tests.support.telegram import Person, serving, until
from tests.support.web import Visitor


def test_a_disk_that_fills_inside_a_dialog_leaves_the_event_to_be_sent_again(
    sqlite_file, monkeypatch
):
    def outgrow_the_disk(self, _):
        run = self.turn.connection.exec_driver_sql
        run("PRAGMA max_page_count = 1")
        try:
            run("UPDATE conversation SET state = zeroblob(1000000)")
        finally:
            run("PRAGMA max_page_count = 1000000")

    chat = Chat(open_manager(f"sqlite:///{sqlite_file}", "cameras"))
    with monkeypatch.context() as patch:
        patch.setattr(HomeDialog, "handle_text", outgrow_the_disk)
        with pytest.raises(DatabaseError, match="disk is full"):
            chat.send(Text("sport"), id="same")
    assert "Sport" in chat.send(Text("sport"), id="same").text
    chat.manager.database.close()


def test_a_faulty_statement_is_no_outage_and_blocks_nobody(chat, monkeypatch):
    monkeypatch.setattr(
        HomeDialog, "handle_text", lambda self, _: self.turn.connection.exec_driver_sql("OOPS")
    )
    assert chat.say("sport").kinds == ["error"]


async def test_a_job_runs_again_and_only_its_own_fault_gets_a_traceback(sqlite_file, caplog):
    runs = []

    async def job():
        runs.append(sqlite3.connect(sqlite_file, timeout=0, isolation_level=None))
        if len(runs) <= 2:
            runs[-1].execute("BEGIN IMMEDIATE")
        elif len(runs) == 3:
            raise ValueError

    ticker = Ticker()
    ticker.every(0.01, job)
    ticker.start()
    await until(lambda: len(runs) > 3)
    await ticker.stop()
    for connection in runs:
        connection.close()
    locked, faulty = caplog.records
    assert "database is locked" in locked.getMessage()
    assert (locked.exc_info, faulty.exc_info[0]) == (None, ValueError)


async def test_a_refit_that_is_killed_costs_no_answer_and_is_tried_again(
    invited, manager, clock, tmp_path, monkeypatch, caplog
):
    person = invited().say("/review nikon z8").answer("50%")
    killed_script = tmp_path / "doomed"
    killed_script.write_text("#!/bin/sh\nkill -9 $$\n")
    killed_script.chmod(0o700)
    turns = Turns(manager)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(killed_script))
        await refit_scheduling.refit_due(turns)
        await refit_scheduling.refit_due(turns)
    [line] = caplog.records
    assert "refit cameras failed" in line.getMessage()
    assert "1 vote averaging 50%" in person.say("/start").say("sport").say("nikon z8").text

    clock.advance(refit_scheduling.REST_SECONDS + 1)
    await refit_scheduling.refit_due(turns)
    with manager.database.read() as connection:
        header = recommenders.find(connection, "cameras")
    assert header.fitted_changes == header.changes > 0


@pytest.mark.parametrize("is_asked_for", [True, False])
async def test_a_refit_that_is_asked_for_during_another_follows_it_without_a_pause(
    manager, clock, monkeypatch, is_asked_for
):
    def change(is_urgent=False):
        with manager.database.write() as connection:
            recommenders.note_change(connection, 1)
            if is_urgent:
                recommenders.hasten_refit(connection, 1)

    def due():
        with manager.database.read() as connection:
            return recommenders.awaiting_refit(connection, clock())

    async def refit(*_):
        change(is_asked_for)
        due_meanwhile.append(due())

    due_meanwhile = []
    monkeypatch.setattr(refit_scheduling.subprocesses, "output_of", refit)
    change()
    await refit_scheduling.refit_due(Turns(manager))
    assert due_meanwhile == [[]]
    assert due() == (["cameras"] if is_asked_for else [])


@pytest.mark.parametrize("fault", ["slow", "down", "429"])
async def test_trouble_with_telegram_spares_the_browser_and_loses_no_reply(
    api, manager, fault, monkeypatch
):
    monkeypatch.setattr(retries, "FIRST_BACKOFF_SECONDS", 0.01)
    person = Person(api)
    async with serving(api, manager) as (_, url):
        await person.say("/start")
        wait = {"retry_after": 1} if fault == "429" else {}
        if fault == "slow":
            released = api.hold("sendMessage")
        else:
            failing = api.fail("sendMessage", "No", 429 if wait else 502, times=math.inf, **wait)
        person.write("/find")
        await until(lambda: len(person.methods) > 1)
        visitor = Visitor(url, {})
        async with visitor.http:
            assert await visitor.say("/find")
        if fault == "slow":
            released.set()
        else:
            failing.times = 0
        await until(lambda: len(person.messages) > 1)
        await asyncio.sleep(0.05)
    assert ["mostly shoot" in message.text for message in person.messages] == [False, True]
