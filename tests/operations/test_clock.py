"""A jump of the system clock stalls no work and removes no data."""

import asyncio
from datetime import datetime, timedelta

import pytest
from apscheduler.schedulers import base as apscheduler_base
from sqlalchemy import Float, func, select

from domain.durations import DAY, HOUR, MINUTE
from domain.store.db import clock_record, tables
from scheduler.jobs import housekeeping
from scheduler.runtime import ticker
from scheduler.runtime.clock_rules import advance
from scheduler.runtime.leases import Lease
from scheduler.runtime.rate_limits import Rate, TokenBuckets
from scheduler.runtime.turns import Turns
from tests.games.playing import Player
from tests.operations.machine import Machine
from tests.support.chat import Chat
from tests.support.contributors import Contributor
from tests.support.owners import upload
from tests.support.web import until

YEAR = 365 * DAY
KEPT = ("person", "turn", "game_match", "job", "saved_search")


def counts(database):
    with database.read() as connection:
        return {
            name: connection.exec_driver_sql(f"SELECT count(*) FROM {name}").scalar_one()
            for name in KEPT
        }


def latest_stored_time(database, before):
    with database.read() as connection:
        return max(
            connection.scalar(select(func.max(column)).where(column < before)) or 0
            for table in tables.metadata.sorted_tables
            for column in table.columns
            if isinstance(column.type, Float)
        )


def tidy(server):
    for job in (housekeeping.tidy, housekeeping.forget_old_matches):
        asyncio.run(job(Turns(server)))


def jumps(caplog):
    return [record for record in caplog.records if "system clock" in record.getMessage()]


@pytest.fixture
def machine(database):
    return Machine(database)


@pytest.fixture
def used(machine):
    """Gives a server that has had a shopper, a match and an upload."""
    server = machine.start()
    Chat(server, "shopper").say("sport under 900").say("/save")
    Player(server, "player").alone().say("/cancel")
    upload(Contributor(server, "owner").join().say("/new"), "name,size\nA,1\nB,2\n")
    machine.run(2)
    return server


@pytest.mark.parametrize("restarts", [False, True])
def test_two_years_ahead_and_back_removes_nothing_and_leaves_nothing_ahead(
    machine, used, database, restarts, caplog
):
    def set_clock(by):
        machine.error += by
        if restarts:
            machine.restart(after=20)
        machine.run(2)
        tidy(machine.server)

    before = counts(database)
    set_clock(2 * YEAR)
    assert counts(database) == before
    Contributor(machine.server, "meanwhile").join().say("/subscribe").say("/task").answer()
    before = counts(database)
    set_clock(-2 * YEAR)
    assert counts(database) == before
    assert machine.server.clock() == pytest.approx(machine.system(), abs=0.01)
    assert latest_stored_time(database, machine.system() + 3 * YEAR) < machine.system() + 8 * DAY
    with database.read() as connection:
        stored = "SELECT state FROM conversation UNION ALL SELECT profile FROM standing"
        blobs = " ".join(connection.exec_driver_sql(stored).scalars())
    assert f":{machine.system() + 2 * YEAR:.0f}"[:6] not in blobs
    assert len(jumps(caplog)) == 2


def test_the_first_start_after_an_upgrade_may_have_the_wrong_clock(chat, database):
    chat.say("sport")
    before, machine = counts(database), Machine(database, chat.manager.clock() + 2 * YEAR)
    tidy(machine.start())
    assert counts(database) == before


def test_what_is_stored_after_a_gap_ages_at_once(machine, used, database):
    machine.restart(after=300 * DAY)
    with database.read() as connection:
        record = clock_record.load(connection)
    later = record._replace(seen_at=record.seen_at + 2 * HOUR)
    assert housekeeping.time_ago(later, HOUR) == later.seen_at - HOUR
    assert housekeeping.time_ago(later, DAY) < later.seen_at - 300 * DAY


def test_months_without_a_server_count_once_it_has_run_for_a_day(machine, used, database):
    machine.restart(after=95 * DAY)
    with database.write() as connection:
        record = clock_record.load(connection)
        for _ in range(DAY // 2):
            record, _ = advance(record, record.seen_at + 2, record.seen_at + 2)
        clock_record.save(connection, record)
    tidy(machine.server)
    left = counts(database)
    assert (left["turn"], left["game_match"], left["job"]) == (0, 0, 0)


def test_a_server_that_runs_five_minutes_a_day_still_counts_the_days():
    record = clock_record.ClockRecord(0)
    for day in range(1, 41):
        record, _ = advance(record, record.seen_at, day * DAY)
        for _ in range(5 * MINUTE):
            record, _ = advance(record, record.seen_at + 1, record.seen_at + 1)
    assert housekeeping.time_ago(record, 30 * DAY) > 7 * DAY


def test_a_step_back_that_has_stood_for_a_day_is_followed():
    record, made = clock_record.ClockRecord(10 * HOUR), []
    for second in range(2, DAY + 10, 2):
        record, corrections = advance(record, record.seen_at + 2, 9 * HOUR + second)
        made += corrections
    assert [correction.seconds for correction in made] == [HOUR]
    assert record.seen_at == 9 * HOUR + second


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("back", [HOUR, YEAR])
def test_time_runs_on_when_the_clock_is_set_back(machine, used, database, back, restarts, caplog):
    assert asyncio.run(Lease(Turns(used), "work", used.clock).try_acquire())
    before, began = counts(database), used.clock()
    machine.error -= back
    for _ in range(2 * restarts):
        machine.restart(after=0)
    machine.run(6)
    server = machine.server
    assert server.clock() == pytest.approx(began + 6, abs=0.01)
    assert asyncio.run(Lease(Turns(server), "work", server.clock).try_acquire())
    assert len(jumps(caplog)) == 1
    machine.error += back
    machine.run(2)
    tidy(server)
    assert counts(database) == before
    assert server.clock() == pytest.approx(machine.system(), abs=0.01)


def test_servers_agree_while_one_has_the_wrong_clock_and_after_its_correction(machine, used):
    before = counts(used.database)
    for error in (2 * YEAR, 0, -YEAR):
        other = machine.start(error)
        machine.run(3)
        assert used.clock() == pytest.approx(other.clock(), abs=1.5)
        tidy(used)
        machine.kill(other)
    machine.run(10)
    assert used.clock() == pytest.approx(machine.system(), abs=0.01)
    assert counts(used.database) == before


def test_every_real_column_is_known_to_be_a_time_or_not():
    others = {
        column.name
        for table in tables.metadata.sorted_tables
        for column in table.columns
        if isinstance(column.type, Float) and not column.info["is_time"]
    }
    assert others == {
        "integrity",
        "demand",
        "score",
        "seconds",
        "stars",
        "behind_seconds",
        "seen_at",
        "next_price_at",
        "tolerance",
    }


def test_a_rate_limit_that_was_reached_in_the_future_ends(clock):
    buckets, rate = TokenBuckets(clock), Rate(1, 1)
    buckets.spend(rate, "someone")
    clock.advance(-YEAR)
    assert buckets.wait(rate, "someone") == 0


@pytest.mark.parametrize("jump", [-HOUR, -YEAR, 2 * YEAR])
async def test_the_ticker_goes_on_after_a_jump(jump, monkeypatch):
    class Jumped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(seconds=jump)

    async def job():
        runs.append(None)

    monkeypatch.setattr(ticker, "CLOCK_CHECK_SECONDS", 0.01)
    runs, ticking = [], ticker.Ticker()
    ticking.every(0.01, job)
    ticking.start()
    await until(lambda: runs)
    for module in (ticker, apscheduler_base):
        monkeypatch.setattr(module, "datetime", Jumped)
    runs.clear()
    await until(lambda: len(runs) > 3)
    await ticking.stop()
