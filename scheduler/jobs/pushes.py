"""A push round chooses and assigns a task for each due subscriber. Signals then deliver them."""

import asyncio
from collections import defaultdict
from functools import partial
from itertools import islice

import msgspec
import numpy as np

from domain.community.tasks import push_schedule
from domain.community.tasks.agenda import Agenda
from domain.community.tasks.profile import Activity
from domain.community.tasks.routing import (
    PUSH_LEASE_SECONDS,
    Offer,
    Router,
    lease_until,
    push_priority,
)
from domain.learning.snapshot import Snapshot
from domain.store.catalogue import recommenders
from domain.store.conversations import signals
from domain.store.conversations.signals import PendingSignal
from domain.store.db.database import Connection
from domain.store.people import standing
from domain.store.people.contributors import read_profile
from domain.store.tasks import assignments, subscriptions
from domain.store.tasks.assignments import Assignment
from domain.store.tasks.subscriptions import DueSubscriber
from scheduler.jobs.question_pushes import push_questions, replace_open_pushes
from scheduler.runtime.turns import Turns

#: One transaction assigns this many tasks. Turns are answered between two transactions.
PUSHES_PER_COMMIT = 100
#: Each of these batches is a few milliseconds of work, after which the round yields to turns.
OFFERS_PER_YIELD, SUBSCRIBERS_PER_READ = 10, 250
#: A reply takes several passes of the event loop, so yielding for just one would not let it out.
YIELD_SECONDS, CROWDED_YIELD_SECONDS = 0.001, 0.025
#: These apply while people keep the server busy. The rate stays ahead of Telegram's 30 a second.
CROWDED_PUSHES_PER_SECOND, CROWDED_PUSHES_PER_COMMIT = 40, 10

_read_activity = msgspec.json.Decoder(Activity).decode


async def push_round(turns: Turns) -> None:
    """Serves every due subscriber in small batches, and more slowly while the server is busy."""
    manager = turns.manager
    now = manager.clock()
    await replace_open_pushes(turns, now)
    for key, subscribers in (await _due_subscribers(turns, now)).items():
        snapshot = await asyncio.to_thread(manager.snapshots.catch_up, key, any_fit=True)
        agenda = await turns.write(partial(manager.snapshots.agenda, snapshot=snapshot, now=now))
        established = await asyncio.to_thread(_established, turns, snapshot)
        queue = await _by_priority(turns, snapshot, subscribers, now)
        served = await push_questions(turns, snapshot, queue, established, now)
        queue = [due for due in queue if due.subscription.person_id not in served]
        for is_established in (True, False):
            if group := [
                due
                for due in queue
                if (due.subscription.person_id in established) == is_established
            ]:
                router = await asyncio.to_thread(_router, turns, agenda, now, is_established)
                await _push_to(turns, router, group)


async def _push_to(turns: Turns, router: Router, subscribers: list[DueSubscriber]) -> None:
    manager, queue = turns.manager, iter(subscribers)
    while batch := list(
        islice(queue, CROWDED_PUSHES_PER_COMMIT if turns.is_crowded else PUSHES_PER_COMMIT)
    ):
        routed = []
        for due in batch:
            routed.append((due, _offer(router, due)))
            if len(routed) % OFFERS_PER_YIELD == 0:
                await asyncio.sleep(0)
        await turns.write(partial(_assign, router=router, routed=routed, now=manager.clock()))
        await asyncio.sleep(
            len(batch) / CROWDED_PUSHES_PER_SECOND if turns.is_crowded else YIELD_SECONDS
        )


async def _due_subscribers(turns: Turns, now: float) -> dict[str, list[DueSubscriber]]:
    """Returns the due subscribers of each published recommender.

    It reads in pages on the event loop, because a thread would delay turns at every statement.
    """
    with turns.manager.database.read() as connection:
        headers = recommenders.headers(connection)
    keys = {header.id: key for key, header in headers.items() if header.published}
    found, after = defaultdict(list), None
    while True:
        with turns.manager.database.read() as connection:
            page = subscriptions.due(connection, now, after, SUBSCRIBERS_PER_READ)
        for due in page:
            key = keys.get(due.subscription.recommender_id)
            if key and not push_schedule.is_quiet_time(due.subscription, now):
                found[key].append(due)
        if len(page) < SUBSCRIBERS_PER_READ:
            return found
        after = page[-1].subscription
        await _give_way(turns)


async def _give_way(turns: Turns) -> None:
    await asyncio.sleep(CROWDED_YIELD_SECONDS if turns.is_crowded else 0)


def _established(turns: Turns, snapshot: Snapshot) -> set[int]:
    with turns.manager.database.read() as connection:
        return standing.established_people(connection, snapshot.id)


def _router(turns: Turns, agenda: Agenda, now: float, established: bool) -> Router:
    with turns.manager.database.read() as connection:
        leases = assignments.all_lease_counts(connection, agenda.snapshot.id, now)
    return Router(agenda, now, leases, established)


async def _by_priority(
    turns: Turns, snapshot: Snapshot, subscribers: list[DueSubscriber], now: float
) -> list[DueSubscriber]:
    """Sorts the subscribers so that the trusted and active get first pick of the tasks."""
    reliability = snapshot.vote_model.reliabilities.of(
        np.array([due.subscription.person_id for due in subscribers])
    )
    trust = reliability * [due.integrity for due in subscribers]
    priority = np.empty(len(subscribers))
    for first in range(0, len(subscribers), SUBSCRIBERS_PER_READ):
        batch = slice(first, first + SUBSCRIBERS_PER_READ)
        activities = (_read_activity(due.profile) for due in subscribers[batch])
        priority[batch] = push_priority(activities, trust[batch], now)
        await _give_way(turns)
    return [subscribers[at] for at in np.argsort(-priority, kind="stable").tolist()]


def _offer(router: Router, due: DueSubscriber) -> Offer | None:
    offer = next(router.offers(read_profile(due.profile)), None)
    if offer:
        router.give(offer)
    return offer


def _assign(
    connection: Connection,
    router: Router,
    routed: list[tuple[DueSubscriber, Offer | None]],
    now: float,
) -> None:
    """Stores the offers that still stand, with their signals and each person's next push time."""
    agenda = router.agenda
    recommender, items = agenda.snapshot.id, agenda.snapshot.items
    offered = {items[offer.item].id for _, offer in routed if offer}
    leases = assignments.lease_counts(connection, recommender, offered, now)
    still_due = subscriptions.still_due(
        connection, [due.subscription.person_id for due, _ in routed], now
    )
    given, raised = [], []
    schedule: dict[int, tuple[float | None, int]] = {}
    for due, offer in routed:
        person, ignored = due.subscription.person_id, due.subscription.ignored
        if person not in still_due:
            continue
        if ignored >= push_schedule.MOST_IGNORED:
            schedule[person] = (None, 0)
            raised.append(PendingSignal(person, "pushes", "paused", 0, now))
        elif offer is None:
            schedule[person] = (now + push_schedule.NOTHING_TO_ASK_SECONDS, ignored)
        else:
            cell = items[offer.item].id, agenda.keys[offer.row]
            if leases[cell] >= agenda.wanted.item(offer.row, offer.item):
                continue  # It was taken during this round. The person stays due for the next.
            until = lease_until(router.established, now + PUSH_LEASE_SECONDS)
            leases[cell] += bool(until)
            given.append(Assignment(person, *cell, until, router.reason(offer)))
            schedule[person] = push_schedule.after_push(due.subscription, now)
    assigned = assignments.add(connection, recommender, given, True, now)
    raised += [PendingSignal(person, "pushes", "task", id, now) for id, person in assigned.items()]
    signals.add(connection, raised)
    subscriptions.reschedule(connection, schedule)
