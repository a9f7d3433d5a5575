"""This module stores groups' questions of the day, and their members' answers."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row, case, delete, exists, func, insert, select, update

from domain.community.groups import FOR_ANSWERING, FOR_THE_MOST_COMMON
from domain.community.quotes import Quote
from domain.store.conversations.conversations import Address
from domain.store.db import tables
from domain.store.db.database import Connection, upsert
from domain.store.groups.chats import is_or_was_at
from domain.store.people.public_names import PUBLIC_NAME, banned

_group, _question, _answer, _contributor = map(
    tables.core,
    (
        tables.GroupTable,
        tables.GroupQuestionTable,
        tables.GroupAnswerTable,
        tables.ContributorTable,
    ),
)
_g, _q, _a, _c = _group.c, _question.c, _answer.c, _contributor.c
_IS_GUEST = func.coalesce(_c.role, "guest") == "guest"
_WITH_RECORD = _answer.outerjoin(_contributor, _c.person_id == _a.person_id)


class DailyQuestion(NamedTuple):
    """This is a question's row, which `GroupQuestionTable` explains."""

    id: int
    recommender_id: int
    source: str
    subject: str
    is_open: bool
    labels: list[str]


class MemberAnswer(NamedTuple):
    label: str
    vote_id: int | None


class GroupTally(NamedTuple):
    """These count the answers by label. Those of banned people are left out."""

    of_all: Counter[str]
    #: These are from people who have passed a CAPTCHA or were invited.
    of_admitted: Counter[str]


_QUESTIONS = select(*(_q[name] for name in DailyQuestion._fields))


def _read(row: Row[Any]) -> DailyQuestion:
    return DailyQuestion._make([*row[:-1], msgspec.json.decode(row.labels, type=list[str])])


def add(
    connection: Connection,
    group: int,
    recommender: int,
    named: tuple[str, str],
    labels: Sequence[str],
    now: float,
) -> int:
    """Stores an open question, which is `named` by its source and its subject."""
    row = {"group_id": group, "recommender_id": recommender, "is_open": True, "at": now}
    asked = {
        "source": named[0],
        "subject": named[1],
        "labels": msgspec.json.encode(labels).decode(),
    }
    return int(connection.execute(insert(_question).returning(_q.id), row | asked).scalar_one())


def latest(connection: Connection, group: int, most: int) -> list[DailyQuestion]:
    query = _QUESTIONS.where(_q.group_id == group).order_by(_q.id.desc()).limit(most)
    return list(map(_read, connection.execute(query)))


def were_answered(connection: Connection, group: int, most: int) -> list[bool]:
    """Tells of the questions since the group was last heard from whether each got an answer."""
    query = select(exists().where(_a.question_id == _q.id)).join_from(_question, _group)
    query = query.where(_q.group_id == group, _q.at >= _g.heard_at).order_by(_q.id.desc())
    return list(connection.scalars(query.limit(most)))


def find_open(connection: Connection, address: Address, id: int) -> DailyQuestion | None:
    """Returns the question if it is open in this group, and keeps it open until the commit."""
    query = _QUESTIONS.join_from(_question, _group).where(
        _q.id == id, _q.is_open, is_or_was_at(address)
    )
    row = connection.execute(query.with_for_update(read=True, of=_question)).first()
    return _read(row) if row else None


def answer_of(connection: Connection, question: int, person: int) -> MemberAnswer | None:
    query = select(_a.label, _a.vote_id).where(_a.question_id == question, _a.person_id == person)
    row = connection.execute(query).first()
    return MemberAnswer(*row) if row else None


def save_answer(
    connection: Connection, question: int, person: int, answer: MemberAnswer, now: float
) -> None:
    key, given = {"question_id": question, "person_id": person}, answer._asdict() | {"at": now}
    row = upsert(connection.dialect.name, _answer).values(key | given)
    connection.execute(row.on_conflict_do_update(index_elements=list(key), set_=given))


def close(connection: Connection, question: DailyQuestion) -> GroupTally:
    connection.execute(update(_question).where(_q.id == question.id).values(is_open=False))
    counts = select(_a.label, _c.role, func.count()).select_from(_WITH_RECORD)
    counts = counts.where(_a.question_id == question.id, ~banned(_a.person_id))
    tally = GroupTally(Counter(), Counter())
    here = {"recommender": question.recommender_id}
    for label, role, count in connection.execute(counts.group_by(_a.label, _c.role), here):
        tally.of_all[label] += count
        if role not in (None, "guest"):
            tally.of_admitted[label] += count
    return tally


def give_points(connection: Connection, question: int, most_common: Collection[str]) -> None:
    points = FOR_ANSWERING + case((_a.label.in_(most_common), FOR_THE_MOST_COMMON), else_=0)
    connection.execute(update(_answer).where(_a.question_id == question).values(points=points))


def leaders(
    connection: Connection, group: int, recommender: int, since: float, most: int
) -> list[tuple[Quote | None, int]]:
    """Returns the best members' points, each with their name if others may see it."""
    points = func.sum(_a.points).label("points")
    totals = (
        select(_a.person_id, points)
        .select_from(_WITH_RECORD.join(_question, _q.id == _a.question_id))
        .where(_q.group_id == group, _q.recommender_id == recommender, _q.at >= since)
        .where(~_q.is_open, ~_IS_GUEST, ~banned(_a.person_id))
        .group_by(_a.person_id)
        .order_by(points.desc(), func.min(_a.at))
        .limit(most)
        .subquery()
    )
    named = select(totals.c.person_id, PUBLIC_NAME, totals.c.points).join_from(
        totals, _contributor, _c.person_id == totals.c.person_id
    )
    rows = connection.execute(named.order_by(totals.c.points.desc()), {"recommender": recommender})
    return [(Quote(id, name, "name") if name else None, int(total)) for id, name, total in rows]


def forget(connection: Connection, before: float, most: int) -> int:
    old = select(_q.id).where(_q.at < before).limit(most)
    return connection.execute(delete(_question).where(_q.id.in_(old))).rowcount
