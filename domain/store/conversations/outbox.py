"""The outbox stores screens until they have been sent to a channel such as Telegram."""

from collections.abc import Collection, Container, Iterator
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from domain.batches import batched
from domain.store.conversations import quotes
from domain.store.conversations.conversations import Address
from domain.store.db import tables
from domain.store.db.database import Connection

_outbox = tables.core(tables.OutboxTable)
_ADD = insert(_outbox)
_AMONG = _outbox.c.id.in_(bindparam("ids", expanding=True))
_REMOVE = delete(_outbox).where(_AMONG)
_THIS = _outbox.c.id == bindparam("message")
_IN_CHANNEL = _outbox.c.channel == bindparam("channel")
_CHATS = select(_outbox.c.key).where(_IN_CHANNEL, _outbox.c.id > bindparam("after"))
_ANY_AFTER = _CHATS.limit(1)
_WAITING_IDS = select(_outbox.c.id).where(_IN_CHANNEL, _outbox.c.key.in_(_CHATS.correlate(None)))
#: This is well below either database's limit on a statement's parameters.
_IDS_PER_STATEMENT = 500


class OutboxMessage(NamedTuple):
    """An outbox message holds the screens of one turn, addressed to one chat."""

    id: int
    person_id: int | None
    channel: str
    key: str
    screens: str
    context: str | None
    is_push: bool
    due_at: float
    attempts: int


_MESSAGES = (
    select(*(_outbox.c[name] for name in OutboxMessage._fields)).where(_AMONG).order_by("id")
)


def add(
    connection: Connection,
    person: int | None,
    address: Address,
    screens: str,
    context: str | None,
    is_push: bool,
    now: float,
) -> OutboxMessage:
    message = OutboxMessage(
        0, person, address.channel, address.key, screens, context, is_push, now, 0
    )
    row = message._asdict()
    del row["id"]
    key = connection.execute(_ADD, row).inserted_primary_key
    assert key is not None
    return message._replace(id=key[0])


def waiting(
    connection: Connection, channel: str, after: int = 0, known: Container[int] = ()
) -> list[OutboxMessage]:
    """Returns, in order, all unknown messages of the chats that have an id above `after`."""
    where = {"channel": channel, "after": after}
    if connection.scalar(_ANY_AFTER, where) is None:
        return []
    new = sorted(id for id in connection.scalars(_WAITING_IDS, where).all() if id not in known)
    stored = [
        OutboxMessage(*row)
        for ids in _in_batches(new)
        for row in connection.execute(_MESSAGES, ids)
    ]
    return [one._replace(screens=quotes.in_json(connection, one.screens)) for one in stored]


def has(connection: Connection, message: int) -> bool:
    return connection.scalar(select(_outbox.c.id).where(_THIS), {"message": message}) is not None


def save_attempts(connection: Connection, message: OutboxMessage) -> None:
    change = {"message": message.id, "attempts": message.attempts}
    connection.execute(update(_outbox).where(_THIS), change)


def remove(connection: Connection, messages: Collection[int]) -> None:
    for ids in _in_batches(list(messages)):
        connection.execute(_REMOVE, ids)


def remove_all_to(connection: Connection, address: Address) -> None:
    connection.execute(
        delete(_outbox).where(_outbox.c.channel == address.channel, _outbox.c.key == address.key)
    )


def _in_batches(ids: list[int]) -> Iterator[dict[str, list[int]]]:
    return ({"ids": batch} for batch in batched(ids, _IDS_PER_STATEMENT))
