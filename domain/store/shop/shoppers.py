"""This module stores each shopper's latest search, and counts shoppers for the dashboard."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, bindparam, exists, func, select

from domain.search.wishes import Search
from domain.store.db import tables
from domain.store.db.database import Connection, upsert
from domain.store.people import owner_lists

_shopper, _choice = map(tables.core, (tables.ShopperTable, tables.ChoiceTable))
_s = _shopper.c
_encode, _read_search = msgspec.json.Encoder().encode, msgspec.json.Decoder(Search).decode
_RECENT = (
    select(_s.person_id, _s.search, _s.saw_results)
    .where(_s.recommender_id == bindparam("recommender"), _s.at > bindparam("since"))
    .order_by(_s.at.desc())
    .limit(bindparam("most"))
    .subquery()
)
_LATEST = owner_lists.with_person(
    select(
        *_RECENT.c["person_id", "search"], owner_lists.IS_ESTABLISHED, owner_lists.SOURCE
    ).select_from(_RECENT),
    _RECENT.c.person_id,
).where(_RECENT.c.saw_results, ~owner_lists.IS_BANNED)


class ShopperVisit(NamedTuple):
    """This is a shopper's row, which `ShopperTable` explains."""

    person_id: int
    recommender_id: int
    search: Search
    place: str
    saw_results: bool
    at: float


class ShopperCounts(NamedTuple):
    searched: int
    saw_results: int
    chose: int


def note(connection: Connection, visit: ShopperVisit) -> None:
    row = visit._asdict() | {"search": _encode(visit.search).decode()}
    connection.execute(_note(connection.dialect.name), row)


def counts(connection: Connection, recommender: int, since: float) -> ShopperCounts:
    figures = (func.count().filter(which) for which in (_s.saw_results, _has_chosen(since)))
    query = _of_shoppers(recommender, since, func.count(), *figures)
    return ShopperCounts(*connection.execute(query).one())


def searches(connection: Connection, recommender: int, since: float) -> list[tuple[Search, int]]:
    """Returns each search with the number of shoppers whose latest it is."""
    query = _of_shoppers(recommender, since, _s.search, func.count()).group_by(_s.search)
    return [(_search(stored), people) for stored, people in connection.execute(query)]


def searches_of(
    connection: Connection, recommender: int, people: Collection[int]
) -> dict[int, Search]:
    query = _of_shoppers(recommender, 0, _s.person_id, _s.search).where(_s.person_id.in_(people))
    return {person: _search(stored) for person, stored in connection.execute(query)}


def latest(
    connection: Connection, recommender: int, since: float, most: int
) -> list[tuple[int, Search, bool, int]]:
    """Returns the person, search, standing and source of the latest shoppers who saw results.

    Newcomers whose channel tells no network share one source, since such accounts are cheap.
    """
    asked = {"recommender": recommender, "since": since, "most": most}
    rows = connection.execute(_LATEST, asked).all()
    searches = {stored: _search(stored) for stored in {row[1] for row in rows}}
    return [
        (
            person,
            searches[stored],
            bool(is_established),
            source if is_established else max(source, -1),
        )
        for person, stored, is_established, source in rows
    ]


def exits(connection: Connection, recommender: int, since: float, until: float) -> dict[str, int]:
    """Counts the last places of those who chose nothing, and have not been back since `until`."""
    query = _of_shoppers(recommender, since, _s.place, func.count()).group_by(_s.place)
    return dict(connection.execute(query.where(_s.at < until, ~_has_chosen(since))).all())


def shared_networks(connection: Connection, recommender: int, since: float) -> list[int]:
    """Returns the number of uninvited shoppers on each network that has several."""
    source = (
        _of_shoppers(recommender, since, owner_lists.SOURCE.label("source")).subquery().c.source
    )
    query = select(func.count()).group_by(source).having(func.count() > 1)
    return list(connection.scalars(query.select_from(source.table), {"recommender": recommender}))


def _of_shoppers(recommender: int, since: float, *columns: ColumnElement[Any]) -> owner_lists.Query:
    """Selects from the shoppers who were here since that time, without the banned."""
    query = owner_lists.with_person(select(*columns).select_from(_shopper), _s.person_id)
    query = query.where(_s.recommender_id == recommender, _s.at > since, ~owner_lists.IS_BANNED)
    return query.params(recommender=recommender)


def _has_chosen(since: float) -> ColumnElement[bool]:
    c = _choice.c
    theirs = (c.person_id == _s.person_id, c.recommender_id == _s.recommender_id)
    return exists().where(*theirs, c.at > since, c.batch_id.is_(None))


def _search(stored: str) -> Search:
    with suppress(msgspec.DecodeError):  # An older version's may be unreadable.
        return _read_search(stored)
    return Search()


@cache
def _note(dialect: str) -> Any:
    insert = upsert(dialect, _shopper)
    changes = {name: insert.excluded[name] for name in ("search", "place", "saw_results", "at")}
    return insert.on_conflict_do_update(
        index_elements=[_s.person_id, _s.recommender_id], set_=changes
    )
