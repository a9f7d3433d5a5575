"""This part of a push round gives shoppers' questions to the subscribers who may know."""

import asyncio
from functools import partial

import numpy as np

from domain.community.questions import routing
from domain.community.questions.routing import QuestionPush, Respondent
from domain.community.tasks import push_schedule
from domain.community.tasks.routing import PUSH_LEASE_SECONDS, lease_until
from domain.durations import DAY
from domain.learning.snapshot import Snapshot
from domain.store.catalogue import recommenders
from domain.store.community import forum, question_offers, questions
from domain.store.conversations import signals
from domain.store.conversations.signals import PendingSignal
from domain.store.db.database import Connection
from domain.store.people import standing
from domain.store.people.contributors import read_profile
from domain.store.tasks import subscriptions
from domain.store.tasks.subscriptions import DueSubscriber
from scheduler.runtime.turns import Turns

#: A round weighs this many of the subscribers who are due, and of those who soon will be.
MOST_WEIGHED = 1_000
#: A newcomer's answer waits for review, and anyone can make any number of newcomers.
NEWCOMER_SHARE = 0.5


async def push_questions(
    turns: Turns,
    snapshot: Snapshot,
    queue: list[DueSubscriber],
    established: set[int],
    now: float,
    least: float = 0,
) -> set[int]:
    """Returns the people who have been given a question, and so get no other task."""
    pushes = await asyncio.to_thread(_route, turns, snapshot, queue, established, now, least)
    if pushes:
        due = {one.subscription.person_id: one for one in queue}
        given = [(push, due[push.person], push.person in established) for push in pushes]
        await turns.write(partial(_assign, recommender=snapshot.id, given=given, now=now))
    return {push.person for push in pushes}


async def replace_open_pushes(turns: Turns, now: float) -> None:
    """Gives new questions to people who know the item, in place of a task that they have left."""
    for key, queue, established in await asyncio.to_thread(_held_back, turns, now):
        snapshot = await asyncio.to_thread(turns.manager.snapshots.catch_up, key, any_fit=True)
        await push_questions(turns, snapshot, queue, established, now, routing.KNOWS)


def _held_back(turns: Turns, now: float) -> list[tuple[str, list[DueSubscriber], set[int]]]:
    """Returns each recommender's key with such subscribers, and its established people.

    An open push lapses in a day, so an older question has had its turn with everyone.
    """
    found, since = [], now - DAY
    with turns.manager.database.read() as connection:
        asked_in = questions.lately_asked_in(connection, since)
        for key, header in recommenders.headers(connection).items() if asked_in else ():
            if not (header.published and header.id in asked_in):
                continue
            # Someone whose push was only put off is about to be due in any case.
            times = (now + push_schedule.PUT_OFF_SECONDS, now + DAY)
            left = subscriptions.due_between(connection, header.id, *times, MOST_WEIGHED, ignored=1)
            held = {
                one.subscription.person_id: one
                for one in left
                if push_schedule.has_only_an_open_push(one.subscription, now)
            }
            busy = question_offers.given_any_since(connection, held.keys(), since)
            if queue := [one for person, one in held.items() if person not in busy]:
                found.append((key, queue, standing.established_people(connection, header.id)))
    return found


def _route(
    turns: Turns,
    snapshot: Snapshot,
    queue: list[DueSubscriber],
    established: set[int],
    now: float,
    least: float,
) -> list[QuestionPush]:
    with turns.manager.database.read() as connection:
        found = questions.open_to(connection, snapshot.id, forum.NOBODY, now)
        if not any(question.room > 0 for question in found):
            return []
        ruled_out = question_offers.ruled_out(connection, [question.id for question in found])
        until = now + routing.WAITING_SECONDS
        soon = subscriptions.due_between(connection, snapshot.id, now, until, MOST_WEIGHED)

    def respondents(subscribers: list[DueSubscriber]) -> list[Respondent]:
        people = [one.subscription.person_id for one in subscribers]
        reliability = snapshot.vote_model.reliabilities.of(np.array(people, int))
        return [
            Respondent(
                person,
                read_profile(one.profile),
                reliable * one.integrity * (1 if person in established else NEWCOMER_SHARE),
                now,
            )
            for person, one, reliable in zip(people, subscribers, reliability.tolist(), strict=True)
        ]

    due = [one for one in queue if one.subscription.ignored < push_schedule.MOST_IGNORED]
    weighed = respondents(due[:MOST_WEIGHED]), respondents(soon)
    return list(routing.question_pushes(found, *weighed, ruled_out, snapshot.catalogue, now, least))


def _assign(
    connection: Connection,
    recommender: int,
    given: list[tuple[QuestionPush, DueSubscriber, bool]],
    now: float,
) -> None:
    for (question, person), due, is_established in given:
        # Another round that has served the person has moved their next push beyond this time.
        is_unserved = subscriptions.still_due(connection, [person], due.subscription.next_at or now)
        if is_unserved and questions.find(connection, recommender, person, question, now):
            until = lease_until(is_established, now + PUSH_LEASE_SECONDS)
            question_offers.add(connection, question, person, until, now)
            signals.add(connection, [PendingSignal(person, "pushes", "question", question, now)])
            after = push_schedule.after_push(due.subscription, now)
            subscriptions.reschedule(connection, {person: after})
