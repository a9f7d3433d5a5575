"""Everyone who has contributed to one recommender, in chat or by import."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, exists, func, or_, select, union_all

from domain.store import batches, tables
from domain.store.contributors import INTEGRITY, Role
from domain.store.database import Connection

_person, _contributor, _standing, _ban = map(
    tables.core, (tables.Person, tables.Contributor, tables.Standing, tables.Ban)
)
_evaluation, _pick, _rating = map(tables.core, (tables.Evaluation, tables.Pick, tables.Rating))
_request, _reply, _suggestion = map(
    tables.core, (tables.Request, tables.RequestReply, tables.Suggestion)
)
_p, _c, _s, _b = _person.c, _contributor.c, _standing.c, _ban.c


class Entry(NamedTuple):
    id: int
    handle: str
    name: str | None
    #: None for someone who was only imported.
    role: Role | None
    integrity: float
    points: int
    agreed: int
    judged: int
    is_banned: bool

    @property
    def called(self) -> str:
        return self.name or self.handle


class Given(NamedTuple):
    answers: int
    picks: int
    ratings: int


def everyone(connection: Connection, recommender: int) -> list[Entry]:
    """Reads each table straight through, which is quicker than looking people up one by one."""
    return _entries(connection, recommender, _p.id.in_(union_all(*_authors(recommender))))


def earners(connection: Connection, recommender: int) -> list[Entry]:
    """Those who may be rewarded: no guests, and nobody who is banned."""
    found = _entries(connection, recommender, _s.points > 0)
    return [entry for entry in found if entry.role != "guest" and not entry.is_banned]


def find(connection: Connection, recommender: int, person: int) -> Entry | None:
    own = (
        exists(authors.where(authors.selected_columns[0] == person))
        for authors in _authors(recommender)
    )
    return next(iter(_entries(connection, recommender, (_p.id == person) & or_(*own))), None)


def given(connection: Connection, recommender: int, people: Collection[int]) -> dict[int, Given]:
    """Answers that were replaced later count too."""
    counts = []
    for table in (_evaluation, _pick, _rating):
        t = table.c
        query = select(t.person_id, func.count()).where(
            t.person_id.in_(people),
            t.recommender_id == recommender,
            *([batches.is_live(table)] if "batch_id" in t else []),
        )
        counts.append(dict(connection.execute(query.group_by(t.person_id)).all()))
    return {person: Given(*(own.get(person, 0) for own in counts)) for person in people}


def _authors(recommender: int) -> list[Select[Any]]:
    kept = (_standing, _ban, _evaluation, _pick, _rating, _request, _suggestion)
    repliers = select(_reply.c.person_id).join_from(_reply, _request)
    found = [select(t.c.person_id).where(t.c.recommender_id == recommender) for t in kept]
    found.append(repliers.where(_request.c.recommender_id == recommender))
    return [query.correlate(None) for query in found]


def _entries(connection: Connection, recommender: int, which: ColumnElement[bool]) -> list[Entry]:
    merit = (func.coalesce(column, 0) for column in (_s.points, _s.agreed, _s.judged))
    query = (
        select(_p.id, _p.handle, _c.name, _c.role, INTEGRITY, *merit, _b.at.is_not(None))
        .join_from(_person, _contributor, isouter=True)
        .outerjoin(_standing, (_s.person_id == _p.id) & (_s.recommender_id == recommender))
        .outerjoin(_ban, (_b.person_id == _p.id) & (_b.recommender_id == recommender))
    )
    return list(map(Entry._make, connection.execute(query.where(which)).all()))
