"""One process at a time does a piece of work, and faults in the program are never hidden."""

import asyncio

import pytest

from dialogs.core.events import Event, Text
from domain.store.authoring import upload_jobs
from domain.store.db import leases
from domain.store.db.database import Busy
from domain.store.operations import restores
from scheduler.runtime.leases import TERM_SECONDS, LeaderLease, Lease
from scheduler.runtime.turns import Turns
from tests.store.filling import fill


async def test_a_job_waits_again_once_its_holder_stops_renewing(manager, database, clock):
    def waiting():
        with database.read() as connection:
            return upload_jobs.waiting(connection, clock())

    with database.write() as connection:
        fill(connection)
    first, second = (Lease(Turns(manager), upload_jobs.lease_name(1), clock) for _ in range(2))
    assert await first.try_acquire()
    clock.advance(TERM_SECONDS - 1)
    await first.renew()
    clock.advance(TERM_SECONDS - 1)
    assert (waiting(), await second.try_acquire()) == ([], False)
    clock.advance(2)
    assert (waiting(), await second.try_acquire()) == ([1], True)
    await first.release()
    assert waiting() == []
    await second.release()
    assert waiting() == [1]


async def test_a_leader_that_stepped_down_leads_again_with_no_wait_for_a_handover(manager, clock):
    lease = LeaderLease(Turns(manager), "work")
    async with lease.acquired():
        clock.advance(TERM_SECONDS)
        await lease.renew_until_lost()
    async with asyncio.timeout(30), lease.acquired():
        assert lease.is_leader


def test_forgetting_old_jobs_removes_their_leases_and_no_others(database):
    with database.write() as connection:
        restores.record_restore(connection)
        for id, until in {1: 5, 2: 50}.items():
            leases.take(connection, upload_jobs.lease_name(id), "a server", now=0, until=until)
        upload_jobs.forget(connection, before=10)
        assert leases.held_names(connection, now=-1) == {"restore", upload_jobs.lease_name(2)}


@pytest.mark.parametrize(("error", "logged"), [(Busy, []), (TypeError, [TypeError])])
async def test_a_leader_outlasts_a_failure_and_logs_it_unless_it_is_an_outage(
    manager, monkeypatch, caplog, error, logged
):
    def fail_once(*_):
        monkeypatch.setattr(leases, "is_free", is_free)
        raise error

    is_free = leases.is_free
    monkeypatch.setattr(leases, "is_free", fail_once)
    lease = LeaderLease(Turns(manager), "work")
    async with asyncio.timeout(30), lease.acquired():
        assert lease.is_leader
    assert [record.exc_info[0] for record in caplog.records] == logged


async def test_a_fault_in_a_group_commit_is_logged_and_costs_no_turn(chat, monkeypatch, caplog):
    monkeypatch.setattr(chat.manager.database, "has_one_writer", True)
    monkeypatch.setattr(chat.manager, "attempt_together", lambda: None)
    reply = await Turns(chat.manager).take(Event(chat.address, "first", Text("/help")))
    assert reply.screens[-1].kind != "error"
    assert [record.exc_info[0] for record in caplog.records] == [TypeError]
