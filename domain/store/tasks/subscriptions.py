"""This stores who wants pushes, and when their next one is due."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import and_, bindparam, exists, insert, select, tuple_, update

from domain.community.tasks.push_schedule import Subscription
from domain.store.db import tables
from domain.store.db.database import Connection

_subscription, _identity, _contributor, _participation = map(
    tables.core,
    (
        tables.SubscriptionTable,
        tables.IdentityTable,
        tables.ContributorTable,
        tables.ParticipationTable,
    ),
)
_s, _i, _c = _subscription.c, _identity.c, _contributor.c
_PERSON = _s.person_id == bindparam("person")


class DueSubscriber(NamedTuple):
    """This holds what a push round needs of a subscriber. The profile is still JSON."""

    subscription: Subscription
    integrity: float
    profile: str


_COLUMNS = [_s[name] for name in Subscription.__struct_fields__]
_LOAD = select(*_COLUMNS).where(_PERSON)
_CHANGE = update(_subscription).where(_PERSON)
#: `count_reachable` stops at this many.
MOST_COUNTED = 50
_REACHABLE = (
    select(_c.integrity, _participation.c.profile, *_COLUMNS)
    .join_from(_subscription, _contributor, _c.person_id == _s.person_id)
    .outerjoin(
        _participation,
        and_(
            _participation.c.person_id == _s.person_id,
            _participation.c.recommender_id == _s.recommender_id,
        ),
    )
    .where(exists().where(_i.person_id == _s.person_id, _i.reachable_until > bindparam("now")))
    .order_by(_s.next_at, _s.person_id)
    .limit(bindparam("most"))
)
_DUE = _REACHABLE.where(
    tuple_(_s.next_at, _s.person_id) > tuple_(bindparam("after_time"), bindparam("after")),
    _s.next_at <= bindparam("now"),
)
_STILL_DUE = (
    select(_s.person_id)
    .where(_s.person_id.in_(bindparam("people")), _s.next_at <= bindparam("now"))
    .with_for_update(skip_locked=True)
)


def load(connection: Connection, person: int) -> Subscription | None:
    row = connection.execute(_LOAD, {"person": person}).first()
    return None if row is None else Subscription(*row)


def save(connection: Connection, subscription: Subscription) -> None:
    fields = msgspec.structs.asdict(subscription)
    if not connection.execute(_CHANGE, fields | {"person": subscription.person_id}).rowcount:
        connection.execute(insert(_subscription), fields)


def due(
    connection: Connection, now: float, after: Subscription | None, most: int
) -> list[DueSubscriber]:
    """Returns the next subscribers whose time has come, and whom a push would reach."""
    at, person = (after.next_at, after.person_id) if after else (0.0, 0)
    given = {"now": now, "after_time": at, "after": person, "most": most}
    return _subscribers(connection.execute(_DUE, given).all())


def due_between(
    connection: Connection, recommender: int, now: float, until: float, most: int, ignored: int = 0
) -> list[DueSubscriber]:
    """Returns the recommender's subscribers who are due next, and have ignored so many pushes."""
    soon = (_s.recommender_id == recommender, _s.next_at > now, _s.next_at <= until)
    query = _REACHABLE.where(*soon, _s.ignored == ignored)
    return _subscribers(connection.execute(query, {"now": now, "most": most}).all())


def count_reachable(connection: Connection, recommender: int, but: int, now: float) -> int:
    """Counts the recommender's other subscribers whom a push would reach."""
    others = (_s.recommender_id == recommender, _s.next_at.is_not(None), _s.person_id != but)
    query = _REACHABLE.with_only_columns(_s.person_id).where(*others)
    return len(connection.execute(query, {"now": now, "most": MOST_COUNTED}).all())


def still_due(connection: Connection, people: Collection[int], now: float) -> set[int]:
    """Locks and returns those of the people whom no other round has served meanwhile."""
    return set(connection.scalars(_STILL_DUE, {"people": list(people), "now": now}).all())


def reschedule(connection: Connection, changes: Mapping[int, tuple[float | None, int]]) -> None:
    """Sets each person's next time and number of ignored pushes."""
    rows = [
        {"person": p, "next_at": at, "ignored": ignored} for p, (at, ignored) in changes.items()
    ]
    if rows:
        connection.execute(_CHANGE, rows)


def end_for(connection: Connection, channel: str, key: str) -> None:
    """Turns off the pushes of the person who has this identity."""
    person = select(_i.person_id).where(_i.channel == channel, _i.key == key).scalar_subquery()
    connection.execute(update(_subscription).where(_s.person_id == person).values(next_at=None))


def _subscribers(rows: Iterable[Sequence[Any]]) -> list[DueSubscriber]:
    return [
        DueSubscriber(Subscription(*fields), integrity, profile or "{}")
        for integrity, profile, *fields in rows
    ]
