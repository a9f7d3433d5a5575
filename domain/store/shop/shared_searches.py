"""This stores the shared searches that are too long for their links."""

import msgspec
from sqlalchemy import delete, select

from domain.search.sharing import SharedSearch
from domain.store.db import tables
from domain.store.db.database import Connection, upsert

_shared = tables.core(tables.SharedSearchTable)
_s = _shared.c


def save(
    connection: Connection, code: str, recommender: int, shared: SharedSearch, now: float
) -> None:
    search = msgspec.json.encode(shared).decode()
    row = {"code": code, "recommender_id": recommender, "search": search, "shared_at": now}
    insert = upsert(connection.dialect.name, _shared).values(row)
    connection.execute(insert.on_conflict_do_update(index_elements=["code"], set_=row))


def find(connection: Connection, code: str) -> SharedSearch | None:
    stored = connection.scalar(select(_s.search).where(_s.code == code))
    try:
        return msgspec.json.decode(stored or "", type=SharedSearch)
    except msgspec.DecodeError:
        return None


def forget(connection: Connection, before: float, most: int) -> int:
    old = select(_s.code).where(_s.shared_at < before).limit(most)
    return connection.execute(delete(_shared).where(_s.code.in_(old))).rowcount
