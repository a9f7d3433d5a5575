"""This part of a push round gives shoppers' questions to the subscribers who may know."""

import asyncio
from functools import partial

import numpy as np

from domain.community.questions import routing
from domain.community.questions.routing import QuestionPush, Respondent
from domain.community.tasks import push_schedule
from domain.community.tasks.routing import PUSH_LEASE_SECONDS, lease_until
from domain.learning.snapshot import Snapshot
from domain.store.community import forum, question_offers, questions
from domain.store.conversations import signals
from domain.store.conversations.signals import PendingSignal
from domain.store.db.database import Connection
from domain.store.people.contributors import read_profile
from domain.store.tasks import subscriptions
from domain.store.tasks.subscriptions import DueSubscriber
from scheduler.runtime.turns import Turns

#: A round weighs this many of the subscribers who are due, and of those who soon will be.
MOST_WEIGHED = 1_000
#: A newcomer's answer waits for review, and anyone can make any number of newcomers.
NEWCOMER_SHARE = 0.5


async def push_questions(
    turns: Turns, snapshot: Snapshot, queue: list[DueSubscriber], established: set[int], now: float
) -> set[int]:
    """Returns the people who have been given a question, and so get no other task."""
    pushes = await asyncio.to_thread(_route, turns, snapshot, queue, established, now)
    if pushes:
        due = {one.subscription.person_id: one for one in queue}
        given = [(push, due[push.person], push.person in established) for push in pushes]
        await turns.write(partial(_assign, recommender=snapshot.id, given=given, now=now))
    return {push.person for push in pushes}


def _route(
    turns: Turns, snapshot: Snapshot, queue: list[DueSubscriber], established: set[int], now: float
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
    return list(routing.question_pushes(found, *weighed, ruled_out, snapshot.catalogue, now))


def _assign(
    connection: Connection,
    recommender: int,
    given: list[tuple[QuestionPush, DueSubscriber, bool]],
    now: float,
) -> None:
    still_due = subscriptions.still_due(connection, [push.person for push, _, _ in given], now)
    for (question, person), due, is_established in given:
        if person in still_due and questions.find(connection, recommender, person, question, now):
            until = lease_until(is_established, now + PUSH_LEASE_SECONDS)
            question_offers.add(connection, question, person, until, now)
            signals.add(connection, [PendingSignal(person, "pushes", "question", question, now)])
            after = push_schedule.after_push(due.subscription, now)
            subscriptions.reschedule(connection, {person: after})
