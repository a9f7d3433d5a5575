"""This stores the searches that people have saved."""

import logging

import msgspec
from sqlalchemy import bindparam, delete, insert, select

from domain.search.saving import refusal_to_save
from domain.search.wishes import Search
from domain.store.db import tables
from domain.store.db.database import Connection

log = logging.getLogger(__name__)

_saved = tables.core(tables.SavedSearchTable)
_THEIRS = (
    select(_saved.c.id, _saved.c.search)
    .where(_saved.c.person_id == bindparam("person"))
    .where(_saved.c.recommender_id == bindparam("recommender"))
    .order_by(_saved.c.id.desc())
)


def saved(connection: Connection, person: int, recommender: int) -> dict[int, Search]:
    """Returns a person's searches by id, the newest first. An unreadable one is passed over."""
    rows = connection.execute(_THEIRS, {"person": person, "recommender": recommender})
    searches = {}
    for id, stored in rows:
        try:
            searches[id] = msgspec.json.decode(stored, type=Search)
        except msgspec.DecodeError as error:
            log.warning("Saved search %d cannot be read: %s", id, error)
    return searches


def save(connection: Connection, person: int, recommender: int, search: Search, now: float) -> None:
    row = {
        "person_id": person,
        "recommender_id": recommender,
        "search": msgspec.json.encode(search).decode(),
        "at": now,
    }
    connection.execute(insert(_saved), row)


def forget(connection: Connection, person: int, search: int) -> None:
    connection.execute(delete(_saved).where(_saved.c.person_id == person, _saved.c.id == search))


def trim(connection: Connection, person: int) -> int:
    """Removes what a linked person could not have saved, and counts those that found no room."""
    theirs = select(_saved.c.recommender_id).where(_saved.c.person_id == person).distinct()
    lost = 0
    for recommender in connection.scalars(theirs).all():
        kept: list[Search] = []
        for id, search in saved(connection, person, recommender).items():
            if refusal := refusal_to_save(search, kept):
                forget(connection, person, id)
                lost += refusal == "full"
            else:
                kept.append(search)
    return lost
