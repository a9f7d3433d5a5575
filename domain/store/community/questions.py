"""This module stores the questions that shoppers put to the crowd, and who has asked each."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Double,
    FromClause,
    Integer,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from domain.community.questions.threads import (
    ANSWERS_WANTED,
    OPEN_SECONDS,
    PUBLIC,
    CrowdQuestion,
    RecentAsking,
    TextStatus,
)
from domain.durations import DAY
from domain.store.community import feedback
from domain.store.community.forum import NOBODY
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import owner_lists
from domain.store.people.owner_lists import Query
from domain.store.people.public_names import banned

#: A query reads no more questions than this.
MOST_LOADED = 100

_question, _asking, _offer, _answer = map(
    tables.core,
    (
        tables.QuestionTable,
        tables.AskingTable,
        tables.QuestionOfferTable,
        tables.QuestionAnswerTable,
    ),
)
_person = tables.core(tables.PersonTable)
_q, _k, _o, _a = _question.c, _asking.c, _offer.c, _answer.c
_wording = _asking.alias("wording")
_HERE, _READER = bindparam("recommender", type_=Integer), bindparam("reader", type_=Integer)
_NOW = bindparam("now", type_=Double)


def is_public(text: FromClause) -> ColumnElement[bool]:
    """Returns the condition that everyone may see an asking's or an answer's text."""
    return text.c.status.in_(PUBLIC) & ~banned(text.c.person_id)


def _of_question(column: ColumnElement[Any], *where: ColumnElement[bool]) -> ColumnElement[Any]:
    return select(column).where(*where).correlate(_question).scalar_subquery()


_FIRST_WORDING = (
    select(_k.id)
    .where(_k.question_id == _q.id, _k.text != "")
    .order_by(case((is_public(_asking), 0), (_k.person_id == _READER, 1), else_=2), _k.id)
    .limit(1)
    .correlate(_question)
    .scalar_subquery()
)
_ANSWERS = _of_question(func.count(_a.id), _a.question_id == _q.id, is_public(_answer))
_READABLE_ANSWERS = _of_question(
    func.count(_a.id), _a.question_id == _q.id, is_public(_answer), ~feedback.was_reported("answer")
)
_LEASES = _of_question(func.count(_o.id), _o.question_id == _q.id, _o.leased_until > _NOW)
_IS_READERS = exists().where(_k.question_id == _q.id, _k.person_id == _READER).correlate(_question)
_WAS_OFFERED = exists().where(_o.question_id == _q.id, _o.person_id == _READER).correlate(_question)
_QUESTIONS = (
    select(_q.id, _q.item_id, _q.rivals, _q.askers, _q.asked_at, _q.attribute)
    .add_columns(*(_wording.c[name] for name in ("id", "person_id", "text", "subject")))
    .add_columns(is_public(_wording), _READABLE_ANSWERS, _LEASES, _IS_READERS)
    .join_from(_question, _wording, _wording.c.id == _FIRST_WORDING)
    .limit(MOST_LOADED)
)
_ALL_HERE = _QUESTIONS.where(_q.recommender_id == _HERE)
_ONE = _ALL_HERE.where(_q.id == bindparam("question"))
_ABOUT_ITEM = _QUESTIONS.where(_q.item_id == bindparam("item"), _q.rivals == "").order_by(
    is_public(_wording).desc(), _ANSWERS.desc(), _q.askers.desc(), _q.id.desc()
)
_OPEN = _ALL_HERE.where(
    _q.asked_at > _NOW - OPEN_SECONDS,
    is_public(_wording),
    _ANSWERS < ANSWERS_WANTED,
    ~_IS_READERS,
    ~_WAS_OFFERED,
).order_by(_ANSWERS, _q.askers.desc(), _q.id.desc())
_OWN = _ALL_HERE.where(
    _q.id.in_(select(_k.question_id).where(_k.person_id == _READER).correlate(None))
).order_by(_q.id.desc())
_FREQUENT = _ALL_HERE.where(is_public(_wording), _q.rivals == "").order_by(
    _q.askers.desc(), _q.id.desc()
)
_ASKERS = owner_lists.with_person(
    select(func.count(owner_lists.SOURCE.distinct())).select_from(_asking), _k.person_id
).where(_k.question_id == bindparam("question"), ~owner_lists.IS_BANNED)


def find(
    connection: Connection, recommender: int, reader: int, id: int, now: float
) -> CrowdQuestion | None:
    """Returns the question even if its wording is hidden from the reader."""
    return next(iter(_read(connection, _ONE, recommender, reader, now, question=id)), None)


def about_item(
    connection: Connection, recommender: int, reader: int, item: int, now: float
) -> list[CrowdQuestion]:
    """Returns the item's questions, the answered first. Those with hidden wordings are last."""
    return _read(connection, _ABOUT_ITEM, recommender, reader, now, item=item)


def open_to(
    connection: Connection, recommender: int, person: int, now: float
) -> list[CrowdQuestion]:
    """Returns the public questions that want answers, and are neither theirs nor known to them."""
    return _read(connection, _OPEN, recommender, person, now)


def asked_by(
    connection: Connection, recommender: int, person: int, now: float
) -> list[CrowdQuestion]:
    return _read(connection, _OWN, recommender, person, now)


def most_asked(
    connection: Connection, recommender: int, now: float, skipped: int = 0, most: int = MOST_LOADED
) -> list[CrowdQuestion]:
    return _read(connection, _FREQUENT.offset(skipped).limit(most), recommender, NOBODY, now)


def add(connection: Connection, recommender: int, items: Sequence[int], now: float) -> int:
    """Stores a question that nobody has asked yet, and returns its id."""
    rivals = " ".join(map(str, items[1:]))
    row = {"recommender_id": recommender, "item_id": items[0], "rivals": rivals, "asked_at": now}
    return int(connection.execute(insert(_question).returning(_q.id), row).scalar_one())


def join(
    connection: Connection,
    recommender: int,
    question: int,
    person: int,
    now: float,
    wording: tuple[str, str] = ("", ""),
    status: TextStatus = "public",
) -> int:
    """Makes the person an asker, with a text and its subject or without. Returns the askers."""
    text, subject = wording
    unworded = (_k.question_id == question, _k.person_id == person, _k.text == "")
    connection.execute(delete(_asking).where(*unworded))
    row = {"question_id": question, "person_id": person, "text": text, "subject": subject}
    connection.execute(insert(_asking), row | {"status": status, "at": now})
    return _count_askers(connection, recommender, question, asked_at=now)


def leave(connection: Connection, recommender: int, question: int, person: int) -> None:
    connection.execute(delete(_asking).where(_k.question_id == question, _k.person_id == person))
    _count_askers(connection, recommender, question)


def askers_of(connection: Connection, question: int, only_with_words: bool = False) -> set[int]:
    """Those without words of their own have found the question, and not put it to the crowd."""
    asked = select(_k.person_id).where(_k.question_id == question)
    return set(connection.scalars(asked.where(_k.text != "") if only_with_words else asked))


def lately_asked_in(connection: Connection, since: float) -> set[int]:
    """Returns the recommenders in which a question has been asked since that time."""
    r = tables.core(tables.RecommenderTable).c
    is_asked = exists().where(_q.recommender_id == r.id, _q.asked_at > since)
    return set(connection.scalars(select(r.id).where(is_asked)))


def recent_asking(
    connection: Connection, recommender: int, person: int, now: float
) -> RecentAsking:
    lately = select(func.count(_k.id)).where(_k.at > now - DAY, _k.text != "")
    network = select(_person.c.network).where(_person.c.id == person).correlate(None)
    counts = (
        lately.where(_k.person_id == person),
        lately.join(_person).where(_person.c.network == network.scalar_subquery()),
        lately.join(_question).where(_q.recommender_id == recommender, _k.status == "waiting"),
    )
    return RecentAsking(*(connection.execute(count).scalar_one() for count in counts))


def set_attribute(connection: Connection, questions: Sequence[int], key: str) -> None:
    connection.execute(update(_question).where(_q.id.in_(questions)).values(attribute=key))


def remove(connection: Connection, question: int) -> None:
    connection.execute(delete(_question).where(_q.id == question))


def forget(connection: Connection, before: float, most: int) -> int:
    """Removes some old questions that have neither askers nor answers, and returns how many."""
    is_used = exists().where(_k.question_id == _q.id) | exists().where(_a.question_id == _q.id)
    unused = select(_q.id).where(_q.asked_at < before, ~is_used).limit(most)
    ids = connection.scalars(unused).all()
    return connection.execute(delete(_question).where(_q.id.in_(ids))).rowcount


def _count_askers(connection: Connection, recommender: int, question: int, **values: float) -> int:
    asked = {"recommender": recommender, "question": question}
    askers: int = connection.execute(_ASKERS, asked).scalar_one()
    connection.execute(update(_question).where(_q.id == question).values(askers=askers, **values))
    return askers


def _read(
    connection: Connection, query: Query, recommender: int, reader: int, now: float, **more: int
) -> list[CrowdQuestion]:
    rows = connection.execute(
        query, {"recommender": recommender, "reader": reader, "now": now} | more
    )
    return [
        CrowdQuestion(id, (item, *map(int, rivals.split())), *rest)
        for id, item, rivals, *rest in rows
    ]
