"""This stores the questions that were given out, with their leases and routing reasons."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import bindparam, func, insert, select, update

from domain.community.quotes import Quote
from domain.community.tasks.routing import RoutingReason
from domain.store.catalogue import recommenders
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import contributors
from domain.store.tasks import demand

_assignment, _person, _contributor = map(
    tables.core, (tables.AssignmentTable, tables.PersonTable, tables.ContributorTable)
)
_a = _assignment.c
_read_reason = msgspec.json.Decoder(RoutingReason).decode
_LIVE = select(_a.item_id, _a.topic).where(
    _a.item_id.in_(bindparam("items")), _a.leased_until > bindparam("now")
)
_item = tables.core(tables.ItemTable)
_ALL_LIVE = select(_a.item_id, _a.topic).where(
    _a.item_id.in_(select(_item.c.id).where(_item.c.recommender_id == bindparam("recommender"))),
    _a.leased_until > bindparam("now"),
)
_FIND = select(_a.recommender_id, _a.item_id, _a.topic, _a.at).where(_a.id == bindparam("id"))
_ADD = insert(_assignment).returning(_a.id, _a.person_id)
_RELEASE = update(_assignment).where(_a.id.in_(bindparam("ids"))).values(leased_until=0)


class Assignment(NamedTuple):
    """One cell is leased to one person. Only the cell that the router chose has a reason."""

    person_id: int
    item_id: int
    topic: str
    leased_until: float
    reason: RoutingReason | None = None


class RoutedAssignment(NamedTuple):
    """This is an assignment as admins see it, with the person's name or handle."""

    who: Quote
    item_id: int
    topic: str
    pushed: bool
    at: float
    reason: RoutingReason


def lease_counts(
    connection: Connection, recommender: int, items: Collection[int], now: float
) -> Counter[tuple[int, str]]:
    """Counts the live leases on these items' cells. A lock keeps that true until the commit."""
    recommenders.lock(connection, recommender)
    rows = connection.execute(_LIVE, {"items": list(items), "now": now})
    return Counter((item, topic) for item, topic in rows.all())


def all_lease_counts(
    connection: Connection, recommender: int, now: float
) -> Counter[tuple[int, str]]:
    """Counts the live leases on every cell of the recommender, without taking the lock."""
    rows = connection.execute(_ALL_LIVE, {"recommender": recommender, "now": now})
    return Counter((item, topic) for item, topic in rows.all())


def add(
    connection: Connection, recommender: int, given: Sequence[Assignment], pushed: bool, now: float
) -> dict[int, int]:
    """Stores the assignments, and returns the person of each by its new id."""
    if not given:
        return {}
    common = {"recommender_id": recommender, "pushed": pushed, "at": now}
    rows = [
        one._asdict() | common | {"reason": one.reason and msgspec.json.encode(one.reason).decode()}
        for one in given
    ]
    leased = ((one.item_id, one.topic) for one in given if one.leased_until)
    demand.note_given(connection, recommender, leased, now)
    return dict(connection.execute(_ADD, rows).all())


def release(connection: Connection, ids: Collection[int]) -> None:
    if ids:
        connection.execute(_RELEASE, {"ids": list(ids)})


def find(connection: Connection, id: int) -> tuple[int, int, str, float] | None:
    """Returns the recommender, the item, the topic, and when it was given."""
    row = connection.execute(_FIND, {"id": id}).first()
    return None if row is None else (row[0], row[1], row[2], row[3])


def person_called(connection: Connection, who: str) -> int | None:
    """Returns the person who has this name's key, or else this handle."""
    handled = select(_person.c.id).where(_person.c.handle == who)
    return contributors.person_with_name(connection, who) or connection.scalar(handled)


def latest(
    connection: Connection, recommender: int, who: str, skipped: int, most: int
) -> list[RoutedAssignment]:
    """Returns the last routed tasks, of everyone or of the person with this name or handle."""
    name = func.coalesce(_contributor.c.name, _person.c.handle)
    query = (
        select(_a.person_id, name, _a.item_id, _a.topic, _a.pushed, _a.at, _a.reason)
        .join_from(_assignment, _person)
        .outerjoin(_contributor)
        .where(_a.reason.is_not(None))
    )
    if who:
        if (person := person_called(connection, who)) is None:
            return []
        # The sum keeps the planner off the recommender's index, under which lie far more rows.
        query = query.where(_a.person_id == person, _a.recommender_id + 0 == recommender)
    else:
        query = query.where(_a.recommender_id == recommender)
    rows = connection.execute(query.order_by(_a.id.desc()).offset(skipped).limit(most))
    return [
        RoutedAssignment(Quote(id, called, "name"), item, topic, pushed, at, _read_reason(reason))
        for id, called, item, topic, pushed, at, reason in rows
    ]
