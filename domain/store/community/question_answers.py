"""This module stores the answers to shoppers' questions."""

from sqlalchemy import bindparam, delete, func, insert, select

from domain.community.news import CORRECTING_SECONDS
from domain.community.questions.threads import (
    PUBLIC,
    CrowdAnswer,
    Stance,
    TextStatus,
)
from domain.store.community import feedback, news, questions
from domain.store.community.forum import NOBODY
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import owner_lists

MOST_LOADED = 20

_answer = tables.core(tables.QuestionAnswerTable)
_a = _answer.c

_ANSWERS = (
    owner_lists.with_person(
        select(_a.id, _a.question_id, _a.person_id, owner_lists.SOURCE).select_from(_answer),
        _a.person_id,
    )
    .add_columns(_a.text, _a.stance, _a.item_id, _a.at)
    .add_columns(
        feedback.readers_count("answer", "helped"), feedback.readers_count("answer", "unhelpful")
    )
    .where(questions.is_public(_answer), ~feedback.was_reported("answer"))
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
    """Stores a text, its stance and its pick. Any earlier answer must have been retracted."""
    row = dict(zip(("text", "stance", "item_id"), said, strict=True))
    row |= {"question_id": question, "person_id": person, "status": status}
    return int(connection.execute(insert(_answer).returning(_a.id), row | {"at": now}).scalar_one())


def text_by(connection: Connection, question: int, person: int) -> str | None:
    theirs = select(_a.text).where(_a.question_id == question, _a.person_id == person)
    text: str | None = connection.scalar(theirs)
    return text


def remove(connection: Connection, question: int, answer: int) -> bool:
    this = delete(_answer).where(_a.id == answer, _a.question_id == question)
    return bool(connection.execute(this).rowcount)


def count_since(connection: Connection, person: int, since: float) -> int:
    theirs = select(func.count(_a.id)).where(_a.person_id == person, _a.at > since)
    return connection.execute(theirs).scalar_one()


def announce(connection: Connection, recommender: int, answer: int, now: float) -> None:
    """Tells of an answer that has become public. Those who only joined hear of the first alone."""
    question, author = connection.execute(
        select(_a.question_id, _a.person_id).where(_a.id == answer)
    ).one()
    is_later = len(to_question(connection, recommender, NOBODY, question)) > 1
    askers = questions.askers_of(connection, question, only_with_words=is_later) - {author}
    for asker in sorted(askers - news.yet_to_hear(connection, askers, "answer_changed", question)):
        news.tell(connection, asker, recommender, "question_answered", question, now)


def retract(
    connection: Connection, recommender: int, question: int, person: int, now: float
) -> None:
    """Removes the person's answer, and tells the askers who may be relying on it."""
    theirs = (_a.question_id == question, _a.person_id == person)
    if connection.scalar(delete(_answer).where(*theirs).returning(_a.status)) in PUBLIC:
        askers = questions.askers_of(connection, question) - {person}
        askers -= news.yet_to_hear(connection, askers, "question_answered", question)
        news.take_back(connection, askers, "question_answered", question)
        for asker in sorted(askers):
            news.tell(
                connection, asker, recommender, "answer_changed", question, now, CORRECTING_SECONDS
            )
