"""This module stores people's conversations, and the events that have been handled in them.

It is on the hot path of every turn, so its statements are built once.
"""

import math
import secrets
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Select,
    and_,
    bindparam,
    delete,
    func,
    insert,
    literal_column,
    select,
    tuple_,
    update,
)
from sqlalchemy.exc import IntegrityError

from domain.batches import batched
from domain.store.catalogue.recommenders import VERSION_SUM
from domain.store.conversations import history_cap, numbering, quotes
from domain.store.db import tables
from domain.store.db.database import Busy, Connection, Database, upsert
from domain.store.learning import ratings
from domain.store.tasks import subscriptions

_person, _identity, _conversation, _turn = map(
    tables.core,
    (tables.PersonTable, tables.IdentityTable, tables.ConversationTable, tables.TurnTable),
)
#: An identity with an outbox stays reachable until this time, unless its channel says otherwise.
FOREVER = 1e18
#: This is well under the number of parameters that a statement may have.
_KEYS_PER_QUERY = 10_000


class Address(NamedTuple):
    """An address names one chat: a channel, and that channel's key for the chat."""

    channel: str
    key: str
    #: If this is set, screens wait in the outbox, rather than being fetched by the person's client.
    queued: bool = False


class LockedConversation(NamedTuple):
    """One query locks a conversation and reads this, which is all that a turn needs to begin."""

    person: int
    address: Address
    reachable_until: float
    state: str
    #: This is the sum of all recommenders' versions, which tells whether any has changed.
    version_sum: int
    #: This is the stored reply, if the event was handled before.
    earlier_reply: str | None
    #: This is the number of that reply's last screen.
    earlier_reply_seq: int
    #: The next screen is numbered above this, even if the state says less.
    seq: int
    has_rated: bool


class Exchange(NamedTuple):
    """An exchange is one turn in the history: what the person typed or pressed, and the reply."""

    said: str | None
    screens: str
    at: float
    #: This is the number of the last screen so far.
    seq: int


def _loading_query(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    same_event = and_(
        _turn.c.person_id == _identity.c.person_id, _turn.c.event_id == bindparam("event")
    )
    return (
        select(
            *(_identity.c[name] for name in ("person_id", *Address._fields, "reachable_until")),
            _conversation.c.state,
            VERSION_SUM,
            _turn.c.screens,
            func.coalesce(_turn.c.seq, literal_column("0")),
            _conversation.c.seq,
            ratings.any_by(_identity.c.person_id),
        )
        .join_from(_identity, _conversation, _conversation.c.person_id == _identity.c.person_id)
        .outerjoin(_turn, same_event)
        .where(*conditions)
    )


_AT_ADDRESS = (
    _identity.c.channel == bindparam("at_channel"),
    _identity.c.key == bindparam("at_key"),
)
_PERSON_AT = select(_identity.c.person_id).where(*_AT_ADDRESS)
_LOAD_BY_ADDRESS = _loading_query(*_AT_ADDRESS)
_LOCK_BY_ADDRESS = _LOAD_BY_ADDRESS.with_for_update(of=_conversation)
_LOCK_BY_PERSON = (
    _loading_query(_identity.c.person_id == bindparam("person"))
    .with_for_update(of=_conversation)
    .order_by((_identity.c.reachable_until > bindparam("now")).desc(), _identity.c.used_at.desc())
)
_SAVE = (
    update(_conversation)
    .where(_conversation.c.person_id == bindparam("person"))
    .values(history_bytes=_conversation.c.history_bytes + bindparam("added"))
    .returning(_conversation.c.history_bytes)
)
_ADD_TURN = insert(_turn)
_UPDATE_IDENTITY = update(_identity).where(*_AT_ADDRESS)
_HISTORY = (
    select(*(_turn.c[name] for name in Exchange._fields))
    .join_from(_identity, _turn, _turn.c.person_id == _identity.c.person_id)
    .where(*_AT_ADDRESS, _turn.c.seq > bindparam("after"), _turn.c.screens != "[]")
    .order_by(_turn.c.seq.desc())
    .limit(bindparam("most"))
)
_HISTORY_BEFORE = _HISTORY.where(_turn.c.seq < bindparam("before"))
_LAST_SEQ = (
    select(_turn.c.seq)
    .where(_turn.c.person_id == _identity.c.person_id)
    .order_by(_turn.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)
_LAST_SEQ_BY_KEY = select(_identity.c.key, _LAST_SEQ).where(
    _identity.c.channel == bindparam("channel"), _identity.c.key.in_(bindparam("keys"))
)


def _at(address: Address) -> dict[str, object]:
    return {"at_channel": address.channel, "at_key": address.key}


def lock_and_load(
    connection: Connection, who: Address | int, event: str, now: float = 0
) -> LockedConversation | None:
    """Locks and loads the conversation at an address, or that of a person.

    A person's address is the one that they used last, among those that are reachable if any is.
    """
    if isinstance(who, Address):
        row = connection.execute(_LOCK_BY_ADDRESS, _at(who) | {"event": event}).first()
    else:
        row = connection.execute(
            _LOCK_BY_PERSON, {"person": who, "event": event, "now": now}
        ).first()
    if row is None:
        return None
    # The reply goes back the way that the event came.
    return LockedConversation(
        row[0], who if isinstance(who, Address) else Address(*row[1:4]), *row[4:]
    )


def load(connection: Connection, address: Address) -> LockedConversation | None:
    """Loads the conversation at an address without locking it, so it must not be stored again."""
    row = connection.execute(_LOAD_BY_ADDRESS, _at(address) | {"event": ""}).first()
    return None if row is None else LockedConversation(row[0], address, *row[4:])


def person_at(connection: Connection, address: Address) -> int | None:
    person: int | None = connection.scalar(_PERSON_AT, _at(address))
    return person


@cache
def _new_identity(dialect: str) -> Any:
    return upsert(dialect, _identity).on_conflict_do_nothing().returning(_identity.c.person_id)


def new_person(now: float) -> dict[str, object]:
    """Returns the row for a new person, with a random handle."""
    return {"handle": f"person-{secrets.token_hex(6)}", "created_at": now}


def create_person(
    connection: Connection, address: Address, now: float, network: int | None = None
) -> None:
    """Makes a new person, who has this one identity."""
    person = connection.execute(
        insert(_person).returning(_person.c.id), new_person(now) | {"network": network}
    ).scalar_one()
    identity = address._asdict() | {"person_id": person, "reachable_until": now, "used_at": now}
    identity["starts_after"] = seq = numbering.floor(connection)
    if connection.scalar(_new_identity(connection.dialect.name), identity) is None:
        # Another process has just created them.
        connection.execute(delete(_person).where(_person.c.id == person))
        return
    connection.execute(
        insert(_conversation), {"person_id": person, "state": "{}", "updated_at": now, "seq": seq}
    )


def save(connection: Connection, person: int, event: str, state: str, exchange: Exchange) -> int:
    """Stores the state and the turn, and returns the turn's size in bytes.

    It raises `Busy` if the event has been handled meanwhile.
    """
    added = history_cap.turn_bytes(exchange.said, exchange.screens)
    change = {"person": person, "state": state, "updated_at": exchange.at, "added": added}
    history_bytes = connection.scalar(_SAVE, change | {"seq": exchange.seq})
    try:
        turn = {"person_id": person, "event_id": event, **exchange._asdict()}
        connection.execute(_ADD_TURN, turn)
    except IntegrityError as error:
        raise Busy("Another process has just handled this event.") from error
    if history_bytes > history_cap.MOST_HISTORY_BYTES:
        history_cap.cut(connection, person)
    return added


def set_reachable(connection: Connection, address: Address, until: float) -> None:
    connection.execute(_UPDATE_IDENTITY, _at(address) | {"reachable_until": until})
    if address.queued and not until:  # They have blocked the bot.
        subscriptions.end_for(connection, address.channel, address.key)


def history(
    connection: Connection,
    address: Address,
    after: int,
    most: int,
    most_bytes: float = math.inf,
    before: int | None = None,
) -> list[Exchange]:
    """Returns the latest exchanges with a screen numbered above `after`, oldest first.

    It reads no further back than the one that reaches `most_bytes`. With `before`, it returns only
    exchanges whose screens are all numbered below that.
    """
    latest: list[Exchange] = []
    query = _HISTORY if before is None else _HISTORY_BEFORE
    bounds = {"after": after, "before": before, "most": most}
    with connection.execute(query, _at(address) | bounds) as rows:
        for exchange in map(Exchange._make, rows):
            latest.append(exchange)
            most_bytes -= history_cap.turn_bytes(exchange.said, exchange.screens)
            if most_bytes <= 0:
                break
    return [with_quotes(connection, exchange) for exchange in reversed(latest)]


def with_quotes(connection: Connection, stored: Exchange) -> Exchange:
    """Returns a stored exchange as it is shown, with other people's names and words filled in."""
    said = stored.said and quotes.in_text(connection, stored.said)
    return stored._replace(said=said, screens=quotes.in_json(connection, stored.screens))


def reply_with(connection: Connection, address: Address, seq: int) -> str | None:
    """Returns the stored reply that has the screen with this number, or else the next one."""
    first = _HISTORY.order_by(None).order_by(_turn.c.seq)
    row = connection.execute(first, _at(address) | {"after": seq - 1, "most": 1}).first()
    return row.screens if row else None


def shown_reply_with(connection: Connection, address: Address, seq: int) -> str | None:
    """Returns the same reply as `reply_with`, with other people's names and words filled in."""
    stored = reply_with(connection, address, seq)
    return stored and quotes.in_json(connection, stored)


def latest_seqs(database: Database, channel: str, keys: Sequence[str]) -> dict[str, int]:
    """Returns the last screen's number for each of the keys that belongs to someone."""
    found: dict[str, int] = {}
    with database.read() as connection:
        for batch in batched(keys, _KEYS_PER_QUERY):
            rows = connection.execute(_LAST_SEQ_BY_KEY, {"channel": channel, "keys": list(batch)})
            found |= {key: seq or 0 for key, seq in rows}
    return found


def pop_turns(connection: Connection, person: int, most: int) -> dict[str, Exchange]:
    """Removes a person's turns, and returns the latest by event id, oldest first."""
    theirs = _turn.c.person_id == person
    latest = select(_turn.c.event_id, *(_turn.c[name] for name in Exchange._fields)).where(theirs)
    rows = connection.execute(latest.order_by(_turn.c.seq.desc()).limit(most)).all()
    connection.execute(delete(_turn).where(theirs))
    return {event: Exchange(*fields) for event, *fields in reversed(rows)}


def add_turns(connection: Connection, person: int, turns: dict[str, Exchange]) -> None:
    for event, exchange in turns.items():
        connection.execute(
            _ADD_TURN, {"person_id": person, "event_id": event, **exchange._asdict()}
        )


def note_use(connection: Connection, address: Address, now: float) -> None:
    """Records that the person has switched to this chat from another."""
    connection.execute(_UPDATE_IDENTITY, _at(address) | {"used_at": now})


def forget_turns(connection: Connection, before: float, most: int) -> int:
    """Removes up to `most` old turns, so that the write lock is held only briefly."""
    key = tuple_(_turn.c.person_id, _turn.c.event_id)
    old = select(*key.clauses).where(_turn.c.at < before).limit(most)
    return connection.execute(delete(_turn).where(key.in_(old))).rowcount
