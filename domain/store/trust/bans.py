"""This module stores bans. A banned person's answers stay stored, and weigh nothing."""

from sqlalchemy import bindparam, delete, insert, select

from domain.store.catalogue import recommenders
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.learning import votes

_ban = tables.core(tables.BanTable)
_b = _ban.c
_BANNED_AT = select(_b.at).where(
    _b.recommender_id == bindparam("recommender"), _b.person_id == bindparam("person")
)


def is_banned(connection: Connection, person: int, recommender: int) -> bool:
    return connection.scalar(_BANNED_AT, {"recommender": recommender, "person": person}) is not None


def ban(connection: Connection, person: int, recommender: int, now: float) -> None:
    recommenders.lock(connection, recommender)
    if not is_banned(connection, person, recommender):
        row = {"recommender_id": recommender, "person_id": person, "at": now}
        connection.execute(insert(_ban), row)
        votes.reweigh_person(connection, person, recommender)


def lift(connection: Connection, person: int, recommender: int) -> None:
    removal = delete(_ban).where(_b.recommender_id == recommender, _b.person_id == person)
    if connection.execute(removal).rowcount:
        votes.reweigh_person(connection, person, recommender)
