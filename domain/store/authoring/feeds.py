"""This module stores each recommender's feed, and counts the fetches that are limited."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import delete, func, insert, select, update

from domain.authoring.updates.feeds import USUAL_INTERVAL, Feed, FeedVersion, check_allowance
from domain.durations import DAY
from domain.store.db import tables
from domain.store.db.database import Connection, upsert
from domain.store.learning import facts

_feed, _fetch = tables.core(tables.FeedTable), tables.core(tables.FetchTable)
_f = _feed.c


def load(connection: Connection, recommender: int, lock: bool = False) -> Feed | None:
    query = select(*_f[Feed._fields]).where(_f.recommender_id == recommender)
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None:
        return None
    return Feed._make(row)._replace(version=msgspec.json.decode(row.version, type=FeedVersion))


def save(connection: Connection, feed: Feed) -> None:
    row = feed._asdict() | {"version": msgspec.json.encode(feed.version).decode()}
    new = upsert(connection.dialect.name, _feed).values(row)
    connection.execute(new.on_conflict_do_update(index_elements=[_f.recommender_id], set_=row))


def set_address(
    connection: Connection, recommender: int, address: str, is_full: bool, worked_at: float | None
) -> None:
    """Gives the recommender this feed. One that replaces another takes over its schedule."""
    earlier = load(connection, recommender, lock=True)
    every = earlier.every if earlier else USUAL_INTERVAL
    due_at = worked_at + every if every and worked_at is not None else None
    feed = Feed(recommender, address, every, is_full, FeedVersion(), due_at, None, worked_at, 0, "")
    save(connection, feed)
    facts.remove_prices(connection, recommender)


def set_schedule(connection: Connection, recommender: int, every: int | None, now: float) -> None:
    _change(connection, recommender, every=every, due_at=every and now + every, asked_by=None)


def set_full(connection: Connection, recommender: int, is_full: bool) -> None:
    """Also forgets the feed's version, so that the next fetch acts on the new setting."""
    _change(connection, recommender, is_full=is_full, version="{}")


def fetch_now(connection: Connection, recommender: int, person: int, now: float) -> None:
    """Makes a fetch due, unless one that was asked for is still to end."""
    this = update(_feed).where(_f.recommender_id == recommender, _f.asked_by.is_(None))
    connection.execute(this.values(due_at=now, asked_by=person))


def remove(connection: Connection, recommender: int) -> None:
    connection.execute(delete(_feed).where(_f.recommender_id == recommender))


def due(connection: Connection, now: float) -> Sequence[int]:
    """Returns the recommenders whose feeds are due, first those for which a person is waiting."""
    query = select(_f.recommender_id).where(_f.due_at <= now)
    return connection.scalars(query.order_by(_f.asked_by.is_(None), _f.due_at)).all()


def count_fetch(connection: Connection, person: int | None, by_stranger: bool, now: float) -> None:
    """Counts one fetch, or raises `InputError` if it would be one too many."""
    c = _fetch.c
    connection.execute(delete(_fetch).where(c.at <= now - DAY))
    counts = select(func.count().filter(c.person_id == person), func.count().filter(c.by_stranger))
    check_allowance(by_stranger, *connection.execute(counts).one())
    connection.execute(insert(_fetch).values(person_id=person, by_stranger=by_stranger, at=now))


def _change(connection: Connection, recommender: int, **values: object) -> None:
    connection.execute(update(_feed).where(_f.recommender_id == recommender).values(values))
