"""A stranger's recommender is listed only at the revision that an admin has approved."""

from sqlalchemy import update

from domain.store.db import tables
from domain.store.db.database import Connection

_recommender = tables.core(tables.RecommenderTable)


def keep_approval(connection: Connection, recommender: int) -> None:
    """Lets an admin's approval outlast the next revision, which is none of the owner's doing."""
    r = _recommender.c
    approved = update(_recommender).where(r.id == recommender, r.approved_revision == r.revision)
    connection.execute(approved.values(approved_revision=r.revision + 1))
