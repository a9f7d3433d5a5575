"""This module stores who has been given which of the shoppers' questions."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import delete, exists, func, insert, select, union, update

from domain.store.db import tables
from domain.store.db.database import Connection

LATEST_EXAMINED = 50

_offer, _asking, _answer = map(
    tables.core, (tables.QuestionOfferTable, tables.AskingTable, tables.QuestionAnswerTable)
)
_question, _assignment = map(tables.core, (tables.QuestionTable, tables.AssignmentTable))
_o, _k, _a = _offer.c, _asking.c, _answer.c


def add(connection: Connection, question: int, person: int, until: float, now: float) -> None:
    row = {"question_id": question, "person_id": person, "leased_until": until, "at": now}
    connection.execute(insert(_offer), row)


def release(connection: Connection, question: int, person: int) -> None:
    """Ends the person's lease. They are not given the question again."""
    theirs = (_o.question_id == question, _o.person_id == person)
    connection.execute(update(_offer).where(*theirs).values(leased_until=0))


def withdraw(connection: Connection, question: int, person: int) -> None:
    """Forgets an offer that the person has not seen, or has only put off."""
    connection.execute(delete(_offer).where(_o.question_id == question, _o.person_id == person))


def find(connection: Connection, question: int, person: int) -> tuple[int, float] | None:
    """Returns the question's recommender, and when the person was given it."""
    query = select(_question.c.recommender_id, _o.at).join_from(_offer, _question)
    row = connection.execute(
        query.where(_o.question_id == question, _o.person_id == person)
    ).first()
    return (row[0], row[1]) if row else None


def has_contributors(connection: Connection, recommender: int, but: int, since: float) -> bool:
    """Tells whether anyone else is among the last who were given a task, since that time."""
    t, q = _assignment.c, _question.c
    tasks = select(t.person_id, t.at).where(t.recommender_id == recommender, t.reason.is_not(None))
    offers = select(_o.person_id, _o.at).join(_question).where(q.recommender_id == recommender)
    return any(
        person != but and at > since
        for query in (tasks.order_by(t.id.desc()), offers.order_by(_o.id.desc()))
        for person, at in connection.execute(query.limit(LATEST_EXAMINED)).all()
    )


def passes_since(connection: Connection, person: int, since: float) -> int:
    """Counts the questions that the person was given and has not answered."""
    answered = exists().where(_a.question_id == _o.question_id, _a.person_id == person)
    passed = select(func.count(_o.id)).where(_o.person_id == person, _o.at > since, ~answered)
    return connection.execute(passed).scalar_one()


def given_any_since(connection: Connection, people: Collection[int], since: float) -> set[int]:
    lately = select(_o.person_id).where(_o.person_id.in_(people), _o.at > since)
    return set(connection.scalars(lately))


def ruled_out(connection: Connection, questions: Collection[int]) -> dict[int, set[int]]:
    """Returns, by question, the people who have asked it, been given it or answered it."""
    involved = (select(t.question_id, t.person_id) for t in (_o, _k, _a))
    people = defaultdict(set)
    for question, person in connection.execute(
        union(*(one.where(one.selected_columns[0].in_(questions)) for one in involved))
    ):
        people[question].add(person)
    return people
