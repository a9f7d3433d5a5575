"""This module stores people's votes and picks. A guest's are stored, but never read."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import bindparam, case, delete, func, insert, select, union, update

from domain.catalogue.definition import Definition
from domain.files.votes import VoteRow
from domain.learning.votes.topics import Topic
from domain.store.catalogue import batches, recommenders, staging
from domain.store.db import tables
from domain.store.db.arrays import STREAMED
from domain.store.db.database import Connection, Database
from domain.store.learning import facts
from domain.store.people.leaving import is_staying
from domain.store.people.standing import without_guests

_vote, _pick, _person = map(tables.core, (tables.VoteTable, tables.PickTable, tables.PersonTable))
_IS_LIVE = batches.is_live(_vote)
_ADD = insert(_vote).returning(_vote.c.id)
_LATEST = (
    select(*_vote.c["recommender_id", "attribute", "item_id", "value"])
    .where(_vote.c.person_id == bindparam("person"))
    .order_by(_vote.c.id.desc())
    .limit(bindparam("most"))
)


def import_rows(database: Database, recommender: int, rows: Sequence[VoteRow], now: float) -> None:
    staging.stage(database, recommender, _vote, VoteRow._fields[1:], rows, now)


def add(
    connection: Connection,
    recommender: int,
    person: int,
    row: VoteRow,
    now: float,
    self_chosen: bool = False,
    first_hand: bool = False,
) -> int:
    fields = row._asdict() | {"recommender_id": recommender, "person_id": person, "at": now}
    del fields["contributor"]
    fields |= {"self_chosen": self_chosen, "first_hand": first_hand}
    recommenders.note_change(
        connection, recommender, [(Topic(row.attribute, row.value), row.item_id)]
    )
    return int(connection.execute(_ADD, fields).scalar_one())


def take_back(connection: Connection, vote: int) -> None:
    v = _vote.c
    deletion = delete(_vote).where(v.id == vote)
    returned = deletion.returning(v.recommender_id, v.item_id, v.attribute, v.value)
    for recommender, item, *topic in connection.execute(returned).all():
        recommenders.note_change(connection, recommender, [(Topic(*topic), item)])


def set_first_hand(
    connection: Connection, recommender: int, person: int, item: int, has_used: bool
) -> None:
    """Marks the votes that the person has given on the item, except imported and older ones."""
    v = _vote.c
    theirs = update(_vote).where(v.person_id == person, v.item_id == item, v.first_hand != has_used)
    changed = connection.execute(theirs.values(first_hand=has_used).returning(v.attribute, v.value))
    if cells := {(Topic(*topic), item) for topic in changed.all()}:
        recommenders.note_change(connection, recommender, cells)


def latest_on(connection: Connection, person: int, item: int, topic: Topic) -> int | None:
    """Returns the id of the person's current vote on the cell."""
    v = _vote.c
    theirs = (v.person_id == person, v.item_id == item, v.attribute == topic.attribute)
    of_value = [v.value == topic.value] if topic.value else []
    latest: int | None = connection.scalar(select(func.max(v.id)).where(*theirs, *of_value))
    return latest


def add_pick(
    connection: Connection,
    recommender: int,
    person: int,
    topic: tuple[str, str],
    winner: int,
    among: Sequence[int],
    source: str,
    now: float,
    self_chosen: bool = False,
) -> list[int]:
    """Stores that the winner is the best among the items. `topic` is an attribute and a value."""
    common = {
        "attribute": topic[0],
        "value": topic[1],
        "winner_id": winner,
        "source": source,
        "self_chosen": self_chosen,
        "at": now,
    }
    common |= {"recommender_id": recommender, "person_id": person}
    recommenders.note_change(connection, recommender, [(Topic(*topic), i) for i in among])
    rows = [common | {"loser_id": item} for item in among if item != winner]
    return list(connection.scalars(insert(_pick).returning(_pick.c.id), rows))


def take_back_pick(connection: Connection, ids: Sequence[int]) -> None:
    p = _pick.c
    deletion = delete(_pick).where(p.id.in_(ids))
    returned = deletion.returning(p.recommender_id, p.attribute, p.value, p.winner_id, p.loser_id)
    for recommender, key, value, *items in connection.execute(returned).all():
        recommenders.note_change(connection, recommender, [(Topic(key, value), i) for i in items])


def latest_of(connection: Connection, person: int, most: int) -> list[tuple[int, str, int, str]]:
    """Returns the recommender, attribute, item and value of the person's votes, latest first."""
    rows = connection.execute(_LATEST, {"person": person, "most": most}).all()
    return [(recommender, key, item, value) for recommender, key, item, value in rows]


def cells_of(connection: Connection, person: int) -> dict[int, list[tuple[Topic, int]]]:
    """Returns every topic and item id that the person has voted or picked on, by recommender."""
    v, p = _vote.c, _pick.c
    queries = (
        select(t.recommender_id, item, t.attribute, t.value).where(t.person_id == person)
        for t, item in ((v, v.item_id), (p, p.winner_id), (p, p.loser_id))
    )
    cells: dict[int, list[tuple[Topic, int]]] = {}
    for recommender, item, *topic in connection.execute(union(*queries)):
        cells.setdefault(recommender, []).append((Topic(*topic), item))
    return cells


def values_answered(connection: Connection, recommender: int) -> list[tuple[str, str]]:
    """Returns each attribute and value that has a vote or a pick."""
    queries = (
        select(table.c.attribute, table.c.value).where(table.c.recommender_id == recommender)
        for table in (_vote, _pick)
    )
    return [
        (key, value) for query in queries for key, value in connection.execute(query.distinct())
    ]


def current_rows(
    connection: Connection, recommender: int, definition: Definition
) -> Iterator[VoteRow]:
    """Returns each person's last vote on each cell, in the order in which they were given."""
    v = _vote.c
    singles = [key for key, a in definition.user_attributes.items() if a.choice == "single"]
    cell = (v.item_id, v.attribute, case((v.attribute.in_(singles), ""), else_=v.value))
    last = (
        select(func.max(v.id))
        .where(v.recommender_id == recommender, _IS_LIVE)
        .group_by(v.person_id, *cell)
    )
    columns = select(_person.c.handle, *(v[name] for name in VoteRow._fields[1:]))
    query = without_guests(columns.join_from(_vote, _person), _vote).where(
        v.id.in_(last), is_staying(v.person_id)
    )
    rows = connection.execute(query.order_by(v.id), execution_options=STREAMED)
    # Votes on what the definition no longer has, or not yet, could not be imported again.
    listed = {(key, value) for key, a in definition.user_attributes.items() for value in a.values}
    return (VoteRow(*row) for row in rows if (row[2], row[3]) in listed)


def current_picks(connection: Connection, recommender: int) -> Iterator[tuple[Any, ...]]:
    """Returns each person's last verdict on each pair of items.

    A row has the contributor, attribute, value, winner, loser and source.
    """
    p = _pick.c
    pair = (p.winner_id + p.loser_id, func.abs(p.winner_id - p.loser_id))
    last = select(func.max(p.id)).where(p.recommender_id == recommender)
    last = last.group_by(p.person_id, p.attribute, p.value, *pair)
    columns = select(_person.c.handle, p.attribute, p.value, p.winner_id, p.loser_id, p.source)
    query = without_guests(columns.join_from(_pick, _person), _pick).where(
        p.id.in_(last), is_staying(p.person_id)
    )
    return map(tuple, connection.execute(query.order_by(p.id)))


def reweigh_person(connection: Connection, person: int, recommender: int) -> None:
    """Marks the person's cells as changed, settles their facts, and asks for an early refit.

    The refit updates cells with many votes, ratings, choices and other people's trust.
    """
    cells = cells_of(connection, person).get(recommender, [])
    recommenders.note_change(connection, recommender, cells)
    recommenders.hasten_refit(connection, recommender)
    facts.reweigh_person(connection, person, recommender)
