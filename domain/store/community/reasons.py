"""This module stores the reasons for votes, and finds the ones that are worth quoting."""

from collections.abc import Collection

from sqlalchemy import Double, bindparam, delete, func, insert, or_, select, update

from domain.community.questions.threads import TextStatus
from domain.community.reasons.quoting import LARGEST_CHANGE_OF_MIND, PRAISE_FROM, VoteReason
from domain.store.community import feedback, questions
from domain.store.community.forum import NOBODY
from domain.store.conversations import quotes
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import owner_lists

_reason, _vote = map(tables.core, (tables.ReasonTable, tables.VoteTable))
_r, _v = _reason.c, _vote.c

#: Nearly every row meets this, so it is written in a way that keeps SQLite off the column's index.
STANDS = func.coalesce(_r.replaced_by, 0) == 0
_IS_FIRST_HAND = func.coalesce(_v.first_hand, False) & owner_lists.IS_ESTABLISHED
_PUBLIC = owner_lists.with_person(
    select(_r.id, _r.person_id, _r.item_id, _r.topic, _v.value, _v.score, _r.text, _r.helped)
    .add_columns(_IS_FIRST_HAND.label("is_first_hand"))
    .join_from(_reason, _vote, _v.id == _r.vote_id),
    _r.person_id,
).where(questions.is_public(_reason), STANDS, ~feedback.was_reported("reason"))
_HERE = _PUBLIC.where(_r.recommender_id == bindparam("recommender"))
_PLACE = func.row_number().over(
    partition_by=(_r.item_id, _r.topic, _v.value, _v.score >= PRAISE_FROM),
    order_by=(_r.helped.desc(), _IS_FIRST_HAND.desc(), _r.id.desc()),
)
_RANKED = (
    _PUBLIC.add_columns(_PLACE.label("place"))
    .where(_r.item_id.in_(bindparam("items")), _r.topic.in_(bindparam("topics")))
    .subquery()
)
_BEST = select(
    *_RANKED.c[VoteReason._fields[:-1]],
    quotes.current_key(_RANKED.c.person_id, _RANKED.c.text, bindparam("now", type_=Double)),
).where(_RANKED.c.place == 1)
_SAYS_OTHERWISE = (
    select(
        or_(
            _v.value != bindparam("value"),
            func.abs(_v.score - bindparam("score", type_=Double)) > LARGEST_CHANGE_OF_MIND,
        )
    )
    .where(_v.id == _r.vote_id)
    .scalar_subquery()
)
_ON_CELL = update(_reason).where(
    _r.person_id == bindparam("person"),
    _r.item_id == bindparam("item"),
    _r.topic == bindparam("key"),
    STANDS,
)
_REPLACE = _ON_CELL.values(replaced_by=bindparam("vote"))
_CONTRADICT = _REPLACE.where(_SAYS_OTHERWISE)


def best(
    connection: Connection,
    recommender: int,
    reader: int,
    items: Collection[int],
    topics: Collection[str],
    now: float,
) -> list[VoteReason]:
    """Returns the most helpful public reason on each side of each of these cells, in one query."""
    asked = {"recommender": recommender, "reader": reader, "now": now}
    rows = connection.execute(_BEST, asked | {"items": list(items), "topics": list(topics)})
    return list(map(VoteReason._make, rows))


def find(connection: Connection, recommender: int, reader: int, id: int) -> VoteReason | None:
    """Returns the reason if the reader may see it."""
    asked = {"recommender": recommender, "reader": reader}
    row = connection.execute(_HERE.where(_r.id == id), asked).first()
    return VoteReason._make((*row, None)) if row else None


def latest(connection: Connection, recommender: int, skipped: int, most: int) -> list[VoteReason]:
    """Returns a page of the public reasons, the newest first."""
    query = _HERE.order_by(_r.id.desc()).offset(skipped).limit(most)
    rows = connection.execute(query, {"recommender": recommender, "reader": NOBODY})
    return [VoteReason._make((*row, None)) for row in rows]


def add(
    connection: Connection,
    person: int,
    vote: int,
    topic: str,
    text: str,
    status: TextStatus,
    now: float,
) -> bool:
    """Stores the reason in place of the author's last on its cell, unless the vote is gone."""
    this = select(_v.recommender_id, _v.item_id).where(_v.id == vote, _v.person_id == person)
    if (cell := connection.execute(this).first()) is None:
        return False
    remove_of_vote(connection, person, vote)
    asked = {"person": person, "item": cell.item_id, "key": topic, "vote": vote}
    connection.execute(_REPLACE, asked)
    row = {"person_id": person, "vote_id": vote, "topic": topic, "text": text, "status": status}
    connection.execute(insert(_reason), cell._asdict() | row | {"at": now})
    return True


def note_vote(
    connection: Connection, person: int, vote: int, cell: tuple[int, str], said: tuple[str, float]
) -> None:
    """Retires the person's reason on an item and a topic, if this value and score contradict it."""
    asked = {"person": person, "item": cell[0], "key": cell[1], "vote": vote}
    connection.execute(_CONTRADICT, asked | {"value": said[0], "score": said[1]})


def cell_of(connection: Connection, id: int) -> tuple[int, str]:
    """Returns the item's id and the topic's key of a reason that exists, whoever may see it."""
    item, topic = connection.execute(select(_r.item_id, _r.topic).where(_r.id == id)).one()
    return item, topic


def remove_of_vote(connection: Connection, person: int, vote: int) -> None:
    connection.execute(delete(_reason).where(_r.vote_id == vote, _r.person_id == person))


def remove(connection: Connection, recommender: int, id: int) -> bool:
    this = delete(_reason).where(_r.id == id, _r.recommender_id == recommender)
    return bool(connection.execute(this).rowcount)


def count_since(connection: Connection, person: int, since: float) -> int:
    theirs = select(func.count(_r.id)).where(_r.person_id == person, _r.at > since)
    return connection.execute(theirs).scalar_one()


def count_helped(connection: Connection, recommender: int, id: int) -> None:
    """Stores the count with the reason, so that showing results need not read the feedback."""
    counted = select(feedback.readers_count("reason", "helped")).where(_r.id == id)
    helped = connection.scalar(counted, {"recommender": recommender})
    connection.execute(update(_reason).where(_r.id == id).values(helped=helped))
