"""This module deletes a person in short steps, each of which is a transaction of its own.

The first step cuts every chat off from the data, so that nobody can reach it while the rest go on.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Column, Row, delete, func, insert, select, tuple_, update

from domain.learning.votes.topics import Topic
from domain.store.account import drafts, fingerprints, kept_points, personal_data, unlinking
from domain.store.account.person_columns import owned_rows
from domain.store.conversations import conversations
from domain.store.conversations.conversations import Address
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.learning import facts
from domain.store.people import codes, contributors

_person, _identity, _ban, _deletion = map(
    tables.core, (tables.PersonTable, tables.IdentityTable, tables.BanTable, tables.DeletionTable)
)
_LEARNED_FROM = tuple(
    map(tables.core, (tables.VoteTable, tables.PickTable, tables.RatingTable, tables.ChoiceTable))
)


def begin(connection: Connection, person: int, address: Address | None, now: float) -> int | None:
    """Starts a deletion, and finishes it too if the person has so little that it is one step.

    The chat at the address goes on as a new person, whose id is returned.
    """
    until = address and connection.scalar(select(_identity.c.reachable_until).where(*_at(address)))
    codes.revoke_all(connection, person)
    unlinking.end_chats(connection, person)
    fingerprints.note_deleted(connection, person)
    successor = _add_successor(connection, person, address, until or 0, now) if address else None
    connection.execute(insert(_deletion), {"person_id": person})
    if not (_next_step(connection, person) or drafts.fill_a_step(connection, person)):
        personal_data.erase(connection, person)
        return successor
    record = contributors.load(connection, person)
    facts.withdraw_person(connection, person)
    for table, column in owned_rows():
        if tables.rules_of(table).is_public:
            connection.execute(delete(table).where(column == person))
    # Without a record, the answers that are left would count in full, as imported ones do.
    contributors.add(connection, replace(record, name=None, name_key=None))
    return successor


def advance(connection: Connection) -> bool:
    """Takes the next step of the oldest deletion, and returns False if none has rows left."""
    waiting = select(_deletion.c.person_id).where(_deletion.c.person_id.is_not(None))
    person = connection.scalar(waiting.order_by(_deletion.c.id).limit(1).with_for_update())
    if person is None:
        return False
    conversations.lock_and_load(connection, person, "")
    if step := _next_step(connection, person):
        _delete_some(connection, person, *step)
    elif drafts.fill_a_step(connection, person):
        drafts.delete_some_items(connection, person)
    else:
        personal_data.erase(connection, person)
    return True


def have_rows_left(connection: Connection) -> bool:
    return bool(connection.scalar(select(func.count(_deletion.c.person_id))))


def awaiting_scrub(connection: Connection) -> list[int]:
    """Returns the deletions whose rows are gone, but may have left traces in the files."""
    return list(connection.scalars(select(_deletion.c.id).where(_deletion.c.person_id.is_(None))))


def close(connection: Connection, scrubbed: list[int]) -> None:
    connection.execute(delete(_deletion).where(_deletion.c.id.in_(scrubbed)))


def _at(address: Address) -> tuple[Any, ...]:
    return _identity.c.channel == address.channel, _identity.c.key == address.key


def _add_successor(
    connection: Connection, person: int, address: Address, reachable_until: float, now: float
) -> int:
    """Makes a new person at the address, who inherits only what deleting must not lift."""
    network = connection.scalar(select(_person.c.network).where(_person.c.id == person))
    conversations.create_person(connection, address, now, network)
    successor = conversations.person_at(connection, address)
    assert successor is not None
    erased = update(_person).values(created_at=personal_data.JUST_ERASED)
    connection.execute(erased.where(_person.c.id == successor))
    connection.execute(
        update(_identity).where(*_at(address)).values(reachable_until=reachable_until)
    )
    for ban in connection.execute(select(_ban).where(_ban.c.person_id == person)).mappings().all():
        connection.execute(insert(_ban), {**ban, "person_id": successor})
    if kept := contributors.load(connection, person).after_erasure(now):
        contributors.add(connection, replace(kept, person_id=successor))
    return successor


def _next_step(connection: Connection, person: int) -> tuple[Column[Any], int] | None:
    """Finds a table in which the person's rows fill a step. Returns its column and that size."""
    for table, column in owned_rows():
        if most := tables.rules_of(table).rows_per_step:
            last = select(column).where(column == person).offset(most - 1).limit(1)
            if connection.scalar(last) is not None:
                return column, most
    return None


def _delete_some(connection: Connection, person: int, column: Column[Any], most: int) -> None:
    table = column.table
    key = list(table.primary_key)
    some = select(*key).where(column == person).limit(most)
    removal = delete(table).where(tuple_(*key).in_(some))
    if table in _LEARNED_FROM:
        _note_changes(connection, connection.execute(removal.returning(table)).all())
    else:
        connection.execute(removal)


def _note_changes(connection: Connection, deleted: Sequence[Row[Any]]) -> None:
    """Tells every process which cells have lost a vote or a pick, and asks for a refit."""
    changed: defaultdict[int, set[tuple[Topic, int]]] = defaultdict(set)
    for row in deleted:
        cells, fields = changed[row.recommender_id], row._asdict()
        if "attribute" in fields:
            items = filter(None, map(fields.get, ("item_id", "winner_id", "loser_id")))
            cells.update((Topic(row.attribute, row.value), item) for item in items)
    for recommender, cells in sorted(changed.items()):
        kept_points.note_deleted_votes(connection, recommender, cells)
