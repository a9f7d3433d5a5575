"""Stores what players picked for each request. A guest's picks are stored, but never read."""

from functools import cache
from typing import Any

from sqlalchemy import bindparam, func, select

from domain.community.games.crowd_votes import LEAST_INTEGRITY, StoredPick
from domain.store.db import tables
from domain.store.db.database import Connection, upsert
from domain.store.people import owner_lists, standing
from domain.store.people.leaving import is_staying

_pick, _contributor = map(tables.core, (tables.GamePickTable, tables.ContributorTable))
_p = _pick.c
_COLUMNS = select(
    _p.person_id, _p.item_id, owner_lists.IS_ESTABLISHED, owner_lists.SOURCE, standing.INTEGRITY
)
_LATEST = (
    owner_lists.with_person(_COLUMNS.select_from(_pick), _p.person_id)
    .where(_p.recommender_id == bindparam("recommender"), _p.ballot == bindparam("ballot"))
    .where(owner_lists.IS_ESTABLISHED | (func.coalesce(_contributor.c.role, "guest") != "guest"))
    .where(~owner_lists.IS_BANNED, is_staying(_p.person_id))
    .order_by(_p.at.desc())
    .limit(bindparam("most"))
)
_COUNTED = _LATEST.where(owner_lists.IS_ESTABLISHED, standing.INTEGRITY >= LEAST_INTEGRITY)


def add(
    connection: Connection, recommender: int, person: int, ballot: int, item: int, now: float
) -> bool:
    """Stores the pick unless the person has one on this ballot, and returns whether it did."""
    row = {
        "person_id": person,
        "ballot": ballot,
        "recommender_id": recommender,
        "item_id": item,
        "at": now,
    }
    return connection.scalar(_add(connection.dialect.name), row) is not None


def latest(connection: Connection, recommender: int, ballot: int, most: int) -> list[StoredPick]:
    asked = {"recommender": recommender, "ballot": ballot, "most": most}
    return [StoredPick(*row) for row in connection.execute(_LATEST, asked)]


def counted(connection: Connection, recommender: int, ballot: int, most: int) -> int:
    """Returns how many established and trusted people have picked, up to `most`."""
    asked = {"recommender": recommender, "ballot": ballot, "most": most}
    return len(connection.execute(_COUNTED, asked).all())


@cache
def _add(dialect: str) -> Any:
    return upsert(dialect, _pick).on_conflict_do_nothing().returning(_p.ballot)
