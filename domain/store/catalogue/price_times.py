"""Each recommender notes when its prices next change, so that nothing need search its items."""

from collections.abc import Sequence

from sqlalchemy import or_, select, update

from domain.catalogue.items import Item
from domain.catalogue.later_prices import next_price_at
from domain.store.catalogue.approval import keep_approval
from domain.store.db import tables
from domain.store.db.database import Connection

_recommender = tables.core(tables.RecommenderTable)
_r = _recommender.c


def note(connection: Connection, recommender: int, items: Sequence[Item]) -> None:
    """Brings the time forward to the first later price of these items, which are being stored."""
    if (at := next_price_at(items)) is not None:
        is_later = or_(_r.next_price_at.is_(None), _r.next_price_at > at)
        this = update(_recommender).where(_r.id == recommender, is_later)
        connection.execute(this.values(next_price_at=at))


def move_on(connection: Connection, recommender: int, at: float | None) -> None:
    """Sets the time, in the transaction that stores the prices that were due.

    That raises the revision, but an admin who listed the recommender has approved those prices.
    """
    this = update(_recommender).where(_r.id == recommender)
    connection.execute(this.values(next_price_at=at))
    keep_approval(connection, recommender)


def due(connection: Connection, now: float) -> list[str]:
    """Returns the keys of the recommenders that have a price whose time has come."""
    return list(connection.scalars(select(_r.key).where(_r.next_price_at <= now)))
