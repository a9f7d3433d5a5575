"""This module stores the answers to shoppers' questions, and what their readers say of them."""

from typing import Any

from sqlalchemy import Integer, Table, bindparam, delete, exists, func, insert, select, update

from domain.community.questions.threads import (
    CrowdAnswer,
    Feedback,
    Stance,
    TextStatus,
    after_report,
)
from domain.store.community import news, questions
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import owner_lists

MOST_LOADED = 20

_question, _asking, _answer, _feedback = map(
    tables.core,
    (
        tables.QuestionTable,
        tables.AskingTable,
        tables.QuestionAnswerTable,
        tables.AnswerFeedbackTable,
    ),
)
_q, _a, _f = _question.c, _answer.c, _feedback.c
_READER = bindparam("reader", type_=Integer)
#: These tables hold the texts that can wait for review, by their kind in the queue.
TEXTS: dict[str, Table[Any]] = {"question": _asking, "answer": _answer}

_READERS = owner_lists.with_person(
    select(func.count(owner_lists.SOURCE.distinct())).select_from(_feedback), _f.person_id
).where(_f.answer_id == _a.id, _f.person_id != _a.person_id, ~owner_lists.IS_BANNED)
_HELPED, _UNHELPED = (_READERS.where(_f.feedback == said) for said in ("helped", "unhelpful"))
_HAS_REPORTED = exists().where(
    _f.answer_id == _a.id, _f.person_id == _READER, _f.feedback == "reported"
)
_ANSWERS = (
    owner_lists.with_person(
        select(_a.id, _a.question_id, _a.person_id, owner_lists.SOURCE).select_from(_answer),
        _a.person_id,
    )
    .add_columns(_a.text, _a.stance, _a.item_id, _a.at)
    .add_columns(*(one.correlate(_answer).scalar_subquery() for one in (_HELPED, _UNHELPED)))
    .where(questions.is_public(_answer), ~_HAS_REPORTED)
    .order_by(_a.id.desc())
    .limit(MOST_LOADED)
)
_TO_QUESTION = _ANSWERS.where(_a.question_id == bindparam("question"))
_ONE = _ANSWERS.where(_a.id == bindparam("answer"))


def to_question(
    connection: Connection, recommender: int, reader: int, question: int
) -> list[CrowdAnswer]:
    """Returns the latest public answers, without those that the reader has reported."""
    asked = {"recommender": recommender, "reader": reader, "question": question}
    return [CrowdAnswer(*row) for row in connection.execute(_TO_QUESTION, asked)]


def find(connection: Connection, recommender: int, reader: int, id: int) -> CrowdAnswer | None:
    asked = {"recommender": recommender, "reader": reader, "answer": id}
    row = connection.execute(_ONE, asked).first()
    return CrowdAnswer(*row) if row else None


def add(
    connection: Connection,
    question: int,
    person: int,
    said: tuple[str, Stance, int | None],
    status: TextStatus,
    now: float,
) -> int:
    """Stores a text, its stance and its pick in place of the person's earlier answer."""
    theirs = (_a.question_id == question, _a.person_id == person)
    connection.execute(delete(_answer).where(*theirs))
    row = dict(zip(("text", "stance", "item_id"), said, strict=True))
    row |= {"question_id": question, "person_id": person, "status": status}
    return int(connection.execute(insert(_answer).returning(_a.id), row | {"at": now}).scalar_one())


def remove(connection: Connection, question: int, answer: int) -> bool:
    this = delete(_answer).where(_a.id == answer, _a.question_id == question)
    return bool(connection.execute(this).rowcount)


def count_since(connection: Connection, person: int, since: float) -> int:
    theirs = select(func.count(_a.id)).where(_a.person_id == person, _a.at > since)
    return connection.execute(theirs).scalar_one()


def announce(connection: Connection, recommender: int, answer: int, now: float) -> None:
    """Tells those who wait for it of an answer that has become public."""
    question, author = connection.execute(
        select(_a.question_id, _a.person_id).where(_a.id == answer)
    ).one()
    for asker in questions.askers_of(connection, question):
        if asker != author:
            news.tell(connection, asker, recommender, "question_answered", question, now)


def give_feedback(
    connection: Connection, answer: int, person: int, feedback: Feedback, now: float
) -> bool:
    """Stores what a reader says of an answer, and returns False if they have said it before."""
    theirs = (_f.answer_id == answer, _f.person_id == person)
    if feedback in connection.scalars(select(_f.feedback).where(*theirs)).all():
        return False
    connection.execute(delete(_feedback).where(*theirs))
    row = {"answer_id": answer, "person_id": person, "feedback": feedback, "at": now}
    connection.execute(insert(_feedback), row)
    return True


def report(connection: Connection, kind: str, id: int, is_established: bool) -> bool:
    """Puts a wording or an answer before the owner, and returns whether that changed anything."""
    t = TEXTS[kind].c
    before = connection.scalar(select(t.status).where(t.id == id))
    if before is None or (after := after_report(before, is_established)) == before:
        return False
    connection.execute(update(TEXTS[kind]).where(t.id == id).values(status=after))
    return True


def shoppers_helped(connection: Connection, recommender: int, person: int) -> int:
    """Counts the shoppers who have said that one of the person's answers helped them."""
    theirs = _HELPED.where(_a.person_id == person, _a.question_id == _q.id)
    here = theirs.where(_q.recommender_id == recommender)
    return int(connection.execute(here, {"recommender": recommender}).scalar_one())
