"""This module stores what readers say of answers and reasons, and their reports of any text."""

from collections.abc import Collection
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Integer,
    Table,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    union,
    update,
)

from domain.community.questions.threads import Feedback, after_report
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import owner_lists
from domain.store.people.owner_lists import Query

#: Readers can say of a text of these kinds that it has helped them.
RatedKind = Literal["answer", "reason"]

#: These tables hold the texts that can wait for review, by their kind in the queue.
TEXTS: dict[str, Table[Any]] = {
    "question": tables.core(tables.AskingTable),
    "answer": tables.core(tables.QuestionAnswerTable),
    "reason": tables.core(tables.ReasonTable),
}
#: These columns tie a row of feedback to its text.
_SUBJECTS = {
    "answer": tables.core(tables.AnswerFeedbackTable).c.answer_id,
    "reason": tables.core(tables.ReasonFeedbackTable).c.reason_id,
}
_q = tables.core(tables.QuestionTable).c


def _readers(kind: RatedKind, said: Feedback) -> Query:
    """Selects those who have said this of the text. Uninvited people share their network's row."""
    subject, t = _SUBJECTS[kind], TEXTS[kind].c
    f = subject.table.c
    query = owner_lists.with_person(
        select(owner_lists.SOURCE).select_from(subject.table), f.person_id
    )
    return query.where(
        subject == t.id, f.feedback == said, f.person_id != t.person_id, ~owner_lists.IS_BANNED
    )


def readers_count(kind: RatedKind, said: Feedback) -> ColumnElement[int]:
    """Counts the readers who have said this of the enclosing statement's text."""
    counted = _readers(kind, said).with_only_columns(func.count(owner_lists.SOURCE.distinct()))
    return counted.correlate(TEXTS[kind]).scalar_subquery()


def was_reported(kind: RatedKind) -> ColumnElement[bool]:
    """Returns the condition that the statement's parameter `reader` has reported its text."""
    subject = _SUBJECTS[kind]
    f, reader = subject.table.c, bindparam("reader", type_=Integer)
    return exists().where(
        subject == TEXTS[kind].c.id, f.person_id == reader, f.feedback == "reported"
    )


def give(
    connection: Connection, kind: RatedKind, id: int, person: int, said: Feedback, now: float
) -> bool:
    """Stores what a reader says of a text, and returns False if they have said it before."""
    subject = _SUBJECTS[kind]
    table = subject.table
    theirs = (subject == id, table.c.person_id == person)
    if said in connection.scalars(select(table.c.feedback).where(*theirs)).all():
        return False
    connection.execute(delete(table).where(*theirs))
    row = {subject.name: id, "person_id": person, "feedback": said, "at": now}
    connection.execute(insert(table), row)
    return True


def has_judged(connection: Connection, answers: Collection[int], person: int, since: float) -> bool:
    """Tells whether the reader has said anything of one of the answers since that time."""
    f = _SUBJECTS["answer"].table.c
    said = exists().where(f.answer_id.in_(answers), f.person_id == person, f.at >= since)
    return bool(connection.scalar(select(said)))


def report(connection: Connection, kind: str, id: int, is_established: bool) -> bool:
    """Puts a text before the owner, and returns whether that changed anything."""
    t = TEXTS[kind].c
    before = connection.scalar(select(t.status).where(t.id == id))
    if before is None or (after := after_report(before, is_established)) == before:
        return False
    connection.execute(update(TEXTS[kind]).where(t.id == id).values(status=after))
    return True


def shoppers_helped(connection: Connection, recommender: int, person: int) -> int:
    """Counts the shoppers who have said that one of the person's answers or reasons helped them."""
    a, r = TEXTS["answer"].c, TEXTS["reason"].c
    readers = union(
        _readers("answer", "helped").where(
            a.person_id == person, a.question_id == _q.id, _q.recommender_id == recommender
        ),
        _readers("reason", "helped").where(r.person_id == person, r.recommender_id == recommender),
    )
    counted = select(func.count()).select_from(readers.subquery())
    return connection.execute(counted, {"recommender": recommender}).scalar_one()
