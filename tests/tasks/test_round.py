from collections import Counter

from bot.wiring import open_manager
from dialogs.core.events import Address, Event, Text
from domain.community.tasks.need import MOST_AT_ONCE
from domain.store.conversations import signals
from domain.store.tasks import assignments
from scheduler.jobs.pushes import CROWDED_PUSHES_PER_SECOND, PUSHES_PER_COMMIT, push_round
from scheduler.runtime.turns import CROWDED_FROM, Turns
from tests.support.installation import KEY, install


async def test_a_round_of_several_transactions_gives_everyone_one_task(tmp_path, monkeypatch):
    monkeypatch.setattr("scheduler.jobs.pushes.SUBSCRIBERS_PER_READ", 40)
    people = 2 * PUSHES_PER_COMMIT + 1
    manager = open_manager(install(tmp_path / "round.db", 216, people, 2_000), KEY)
    for _ in range(2):
        await push_round(Turns(manager))
        with manager.database.read() as connection:
            assert len(signals.due(connection, manager.clock(), 2 * people)) > 2 * 40
    with manager.database.read() as connection:
        raised = signals.due(connection, manager.clock(), 2 * people).values()
        leases = assignments.all_lease_counts(
            connection, manager.snapshots.headers[KEY].id, manager.clock()
        )
    manager.database.close()
    assert Counter(signal.person_id for signal in raised) == Counter(range(1, people + 1))
    assert leases.total() == people
    assert max(leases.values()) <= MOST_AT_ONCE


async def test_a_round_goes_in_small_steps_while_people_keep_the_server_busy(tmp_path, monkeypatch):
    manager = open_manager(install(tmp_path / "round.db", 216, 24, 2_000), KEY)
    turns, pauses = Turns(manager), []
    monkeypatch.setattr("scheduler.runtime.turns.time.perf_counter", lambda: 0.0)
    for turn in range(CROWDED_FROM):
        assert not turns.is_crowded
        await turns.take(Event(Address("web", "shopper"), str(turn), Text("/help")))

    async def pause(seconds):
        pauses.append(seconds)

    monkeypatch.setattr("scheduler.jobs.pushes.asyncio.sleep", pause)
    await push_round(turns)
    manager.database.close()
    steps = [round(seconds * CROWDED_PUSHES_PER_SECOND) for seconds in pauses if seconds]
    assert steps[-3:] == [10, 10, 4]
