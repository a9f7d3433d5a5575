"""A lease records which process does a piece of work that only one may do, and until when."""

from sqlalchemy import bindparam, delete, or_, select, update

from domain.store.db.database import Connection, upsert
from domain.store.db.tables import LeaseTable, core

_lease = core(LeaseTable)
_l = _lease.c
_HELD_UNTIL = select(_l.held_until).where(
    _l.name == bindparam("lease"), _l.holder != bindparam("ours")
)
_HELD = select(_l.name).where(_l.held_until > bindparam("now"))
_EXTEND = update(_lease).where(_l.name == bindparam("lease"), _l.holder == bindparam("ours"))


def is_free(connection: Connection, name: str, now: float, holder: str = "") -> bool:
    """Says whether the lease can be taken. A holder never has to wait for its own term to end."""
    return (connection.scalar(_HELD_UNTIL, {"lease": name, "ours": holder}) or 0) <= now


def held_names(connection: Connection, now: float) -> set[str]:
    return set(connection.scalars(_HELD, {"now": now}))


def take(connection: Connection, name: str, holder: str, now: float, until: float) -> bool:
    """Gives the lease to the holder, and returns False instead while someone else has it."""
    ours = {"holder": holder, "held_until": until}
    insert = upsert(connection.dialect.name, _lease).values(name=name, **ours)
    insert = insert.on_conflict_do_update(
        index_elements=[_l.name], set_=ours, where=or_(_l.held_until <= now, _l.holder == holder)
    )
    return connection.scalar(insert.returning(_l.name)) is not None


def hold(connection: Connection, name: str, holder: str, until: float) -> bool:
    """Moves the end of the holder's lease, and returns False if someone else has taken over."""
    change = {"lease": name, "ours": holder, "held_until": until}
    return connection.execute(_EXTEND, change).rowcount == 1


def pop_lapsed(connection: Connection, prefix: str, now: float) -> list[float]:
    """Removes the lapsed leases whose names begin with the prefix, and returns when they ended."""
    lapsed = delete(_lease).where(_l.name.startswith(prefix), _l.held_until <= now)
    return list(connection.scalars(lapsed.returning(_l.held_until)))


def revoke(connection: Connection, name: str) -> None:
    """Frees the lease now, so that its holder cannot extend it either."""
    connection.execute(delete(_lease).where(_l.name == name))


def forget(connection: Connection, prefix: str, before: float) -> None:
    """Removes the leases whose names begin with the prefix, and that end before this time."""
    connection.execute(delete(_lease).where(_l.name.startswith(prefix), _l.held_until < before))
