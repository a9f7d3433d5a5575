"""This module stores the groups that have asked something, and their settings."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, select, tuple_, update

from domain.store.conversations import outbox
from domain.store.conversations.conversations import Address
from domain.store.db import tables
from domain.store.db.database import Connection, upsert

_group, _event = tables.core(tables.GroupTable), tables.core(tables.GroupEventTable)
_g, _e = _group.c, _event.c


@dataclass
class Group:
    """This is a group's row, which `GroupTable` explains."""

    id: int
    channel: str
    key: str
    recommender_id: int | None
    next_at: float | None
    context: str | None

    @property
    def address(self) -> Address:
        return Address(self.channel, self.key, queued=True)


_COLUMNS = [_g[field.name] for field in fields(Group)]


def _at(address: Address) -> ColumnElement[bool]:
    return (_g.channel == address.channel) & (_g.key == address.key)


def hear_from(connection: Connection, address: Address, now: float) -> Group:
    """Locks the group, which is added if it is new. Being asked is a reason to try writing."""
    heard: dict[str, Any] = {"heard_at": now, "may_write": True}
    insert = upsert(connection.dialect.name, _group)
    insert = insert.values(channel=address.channel, key=address.key, **heard)
    insert = insert.on_conflict_do_update(index_elements=["channel", "key"], set_=heard)
    return Group(*connection.execute(insert.returning(*_COLUMNS)).one())


def save(connection: Connection, group: Group) -> None:
    connection.execute(update(_group).where(_g.id == group.id).values(asdict(group)))


def note_event(connection: Connection, group: int, event: str, checksum: int, now: float) -> bool:
    """Records an event, and returns False if it has been seen with this checksum already."""
    seen = {"checksum": checksum, "at": now}
    insert = upsert(connection.dialect.name, _event).values(group_id=group, event_id=event, **seen)
    insert = insert.on_conflict_do_update(
        index_elements=["group_id", "event_id"], set_=seen, where=_e.checksum != checksum
    )
    return connection.scalar(insert.returning(_e.group_id)) is not None


def due(connection: Connection, channels: list[str], now: float, most: int) -> list[int]:
    """Returns the ids of groups whose question of the day is due, the earliest first."""
    query = select(_g.id).where(_g.next_at <= now, _g.may_write, _g.channel.in_(channels))
    return list(connection.scalars(query.order_by(_g.next_at).limit(most)))


def lock_if_due(connection: Connection, group: int, now: float) -> Group | None:
    query = select(*_COLUMNS).where(_g.id == group, _g.next_at <= now, _g.may_write)
    row = connection.execute(query.with_for_update()).first()
    return Group(*row) if row else None


def set_may_write(connection: Connection, address: Address, may_write: bool) -> None:
    connection.execute(update(_group).where(_at(address)).values(may_write=may_write))
    if not may_write:
        outbox.remove_all_to(connection, address)


def question_message(connection: Connection, address: Address) -> int | None:
    message: int | None = connection.scalar(select(_g.question_message).where(_at(address)))
    return message


def set_question_message(connection: Connection, address: Address, message: int | None) -> None:
    connection.execute(update(_group).where(_at(address)).values(question_message=message))


def move(connection: Connection, address: Address, key: str, now: float) -> Group | None:
    """Gives a group its new key, and returns it. Its messages' ids do not go along."""
    group = connection.scalar(select(_g.id).where(_at(address)).with_for_update())
    if group is None or key == address.key:
        return None
    # A member may have asked something under the new key before the news came.
    connection.execute(delete(_group).where(_at(address._replace(key=key))))
    connection.execute(delete(_event).where(_e.group_id == group))
    note_event(connection, group, _move_from(address), 0, now)
    moved = update(_group).values(key=key, may_write=True, question_message=None)
    return Group(*connection.execute(moved.where(_g.id == group).returning(*_COLUMNS)).one())


def is_or_was_at(address: Address) -> ColumnElement[bool]:
    """Taps on the messages from before a move still come with the old key."""
    has_moved = exists().where(_e.group_id == _g.id, _e.event_id == _move_from(address))
    return (_g.channel == address.channel) & ((_g.key == address.key) | has_moved)


def _move_from(address: Address) -> str:
    return f"move-{address.key}"


def remove(connection: Connection, address: Address) -> None:
    """Removes the group with its questions and leaderboard. Members keep their votes and points."""
    connection.execute(delete(_group).where(_at(address)))
    outbox.remove_all_to(connection, address)


def forget_events(connection: Connection, before: float, most: int) -> int:
    key = tuple_(_e.group_id, _e.event_id)
    old = select(*key.clauses).where(_e.at < before).limit(most)
    return connection.execute(delete(_event).where(key.in_(old))).rowcount


def forget_silent(connection: Connection, before: float, most: int) -> int:
    """Removes groups that have asked nothing since then, and that get no questions."""
    gets_none = _g.next_at.is_(None) | ~_g.may_write
    old = select(_g.id).where(_g.heard_at < before, gets_none).limit(most)
    return connection.execute(delete(_group).where(_g.id.in_(old))).rowcount
