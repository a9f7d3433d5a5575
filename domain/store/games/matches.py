"""Stores matches with their seats, and finds those that wait for a partner or are overdue.

A seat is stored in a row of its person, so linking and deleting find it by its foreign key.
Locks are taken in one order: the person's conversation, the recommender, and then the match.
"""

import logging
from collections.abc import Collection, Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, delete, func, insert, or_, select, update

from domain.community.games.habits import Habits
from domain.community.games.match import FORGOTTEN, Match, Seat
from domain.community.games.waiting import present_since
from domain.store.catalogue import recommenders
from domain.store.db import tables
from domain.store.db.database import Connection

log = logging.getLogger(__name__)


class SeatState(Struct, omit_defaults=True):
    """Holds a `Seat` without its person, and that person's part of each round."""

    is_guest: bool = False
    habits: Habits | None = None
    share: float = 1.0
    best: int = 0
    missed: int = 0
    #: Each of these has an entry for each round, or is empty if the seat has no such thing.
    moves: list[list[int]] = []
    seconds: list[float | None] = []
    recorded: list[list[int]] = []
    reasons: list[str | None] = []


_match, _identity = tables.core(tables.GameMatchTable), tables.core(tables.IdentityTable)
_seat = tables.core(tables.GameSeatTable)
_m, _i, _s = _match.c, _identity.c, _seat.c
_read = msgspec.json.Decoder(Match).decode
_read_seat = msgspec.json.Decoder(SeatState).decode
_encode = msgspec.json.Encoder().encode

_MATCHES = select(_m.id)
_IS_OPEN = _m.deadline.is_not(None)
# The matches of a deleted recommender count as gone before their rows are.
_IS_WANTED = (_m.id == bindparam("match"), recommenders.is_live(_m.recommender_id))
_EXISTS = _MATCHES.where(*_IS_WANTED)
# A match is read after it is locked, since a statement that waited for the lock sees old seats.
_LOCK = _EXISTS.with_for_update(key_share=True)
_LOAD = (
    select(_m.state, _s.seat, _s.person_id, _s.state)
    .outerjoin_from(_match, _seat)
    .where(*_IS_WANTED)
)
_ADD_SEAT = insert(_seat)
_SAVE_SEAT = update(_seat).where(_s.match_id == bindparam("match"), _s.seat == bindparam("at"))
_ADD = insert(_match).returning(_m.id)
_SAVE = update(_match).where(_m.id == bindparam("match"))
# The `door` column says how a partner enters a waiting match: by a queue, or by a code.
_HAS_ENTRY = _m.door == bindparam("entry")
_IS_PRESENT = _i.reachable_until > bindparam("since")
# The host is the only one who has a seat in a waiting match.
_PRESENT_HOST = select(_i.key).where(
    _s.match_id == _m.id, _i.person_id == _s.person_id, _IS_PRESENT
)
_HOST_IS_PRESENT = _PRESENT_HOST.exists()
_PART = bindparam("wanted", type_=_m.part.type)
_STRANGER = (
    _MATCHES.where(_HAS_ENTRY, _PRESENT_HOST.where(_s.person_id != bindparam("person")).exists())
    .where(or_(_m.part == _PART, _m.part == "", _PART == ""))
    .order_by(_m.id)
    .limit(1)
    .with_for_update(key_share=True, of=_match)
)
# Whoever holds the lock is taking the seat or closing the match.
_INVITED = _MATCHES.where(_HAS_ENTRY).with_for_update(key_share=True, skip_locked=True)
_QUEUED = select(_m.part, func.count()).where(_HAS_ENTRY, _HOST_IS_PRESENT).group_by(_m.part)
_PRESENT = select(_i.person_id).where(_i.person_id.in_(bindparam("people")), _IS_PRESENT)
_PLAYERS = select(_s.person_id).where(_s.match_id == _m.id, ~_s.is_recorded)
_OVERDUE = (
    select(_m.id, _PLAYERS.order_by(_s.seat).limit(1).scalar_subquery(), _m.deadline)
    .where(_m.deadline <= bindparam("now"), _PLAYERS.exists())
    .order_by(_m.deadline)
    .limit(bindparam("most"))
)


def add(connection: Connection, match: Match, now: float) -> None:
    """Stores a new match, and sets its id."""
    fixed = {"recommender_id": match.recommender, "opened_at": now}
    match.id = connection.execute(_ADD, _row(match) | fixed).scalar_one()
    add_seat(connection, match, 0)


def add_seat(connection: Connection, match: Match, seat: int) -> None:
    """Stores a seat that has just been taken. `save` never does, so it revives no deleted one."""
    row = {
        "match_id": match.id,
        "seat": seat,
        "person_id": match.seats[seat].person,
        "is_recorded": seat >= len(match.players),
        "state": _seat_state(match, seat),
    }
    connection.execute(_ADD_SEAT, row)


def save(connection: Connection, match: Match) -> None:
    connection.execute(_SAVE, _row(match) | {"match": match.id})
    save_seats(connection, match)


def save_seats(connection: Connection, match: Match) -> None:
    """Stores only the seats, whose rows are small beside that of the match with its questions."""
    states = [
        {"match": match.id, "at": seat, "state": _seat_state(match, seat)}
        for seat in range(len(match.seats))
    ]
    connection.execute(_SAVE_SEAT, states)


def load(connection: Connection, id: int, lock: bool = False) -> Match | None:
    """Returns None if the match is gone or cannot be read."""
    if lock:
        return _loaded_or_closed(connection, connection.scalar(_LOCK, {"match": id}))
    return _loaded(connection, id)


def exists(connection: Connection, id: int) -> bool:
    return connection.scalar(_EXISTS, {"match": id}) is not None


def with_stranger(
    connection: Connection, recommender: int, part: str, person: int, now: float
) -> Match | None:
    """Locks the match that has waited longest. The whole catalogue goes with any part of it."""
    recommenders.lock(connection, recommender)  # Otherwise two who come at once would both wait.
    asked = _queue_parameters(recommender, now) | {"wanted": part, "person": person}
    while id := connection.scalar(_STRANGER, asked):
        if match := _loaded_or_closed(connection, id):
            return match
    return None


def with_code(connection: Connection, code: str) -> Match | None:
    """Locks the match whose invitation this is, if it still waits."""
    return _loaded_or_closed(connection, connection.scalar(_INVITED, {"entry": f"code {code}"}))


def queued(connection: Connection, recommender: int, now: float) -> dict[str, int]:
    """Returns how many people wait for a stranger, by part."""
    return dict(connection.execute(_QUEUED, _queue_parameters(recommender, now)).all())


def absent(connection: Connection, people: Collection[int], now: float) -> list[int]:
    """Returns those of the people who have closed the chat or blocked the bot."""
    here = set(connection.scalars(_PRESENT, {"people": list(people), "since": present_since(now)}))
    return [person for person in people if person not in here]


def overdue(connection: Connection, now: float, most: int) -> list[tuple[int, int, float]]:
    """Returns the id, the first player and the deadline of each match whose deadline has passed."""
    rows = connection.execute(_OVERDUE, {"now": now, "most": most})
    return [(id, host, deadline) for id, host, deadline in rows]


def open_ids(connection: Connection) -> list[int]:
    """Returns the matches that have not ended."""
    return list(connection.scalars(select(_m.id).where(_IS_OPEN).order_by(_m.id)))


def keep_players_present(connection: Connection, present_at: float, until: float) -> None:
    """Prolongs the presence of the open matches' players, if it lasted beyond `present_at`."""
    players = select(_s.person_id).join_from(_seat, _match).where(_IS_OPEN, ~_s.is_recorded)
    lapsing = update(_identity).where(
        _i.person_id.in_(players), _i.reachable_until > present_at, _i.reachable_until < until
    )
    connection.execute(lapsing.values(reachable_until=until))


def forget(connection: Connection, before: float, most: int) -> int:
    """Removes up to `most` old matches with their results, so that the lock is held briefly."""
    old = select(_m.id).where(_m.opened_at < before, _m.deadline.is_(None)).limit(most)
    return connection.execute(delete(_match).where(_m.id.in_(old))).rowcount


def release(connection: Connection, person: int) -> None:
    """Locks the matches in which the person has a seat, and removes those of no other player."""
    theirs = _m.id.in_(select(_s.match_id).where(_s.person_id == person))
    connection.execute(_MATCHES.where(theirs).order_by(_m.id).with_for_update(key_share=True))
    connection.execute(
        delete(_match).where(theirs, ~_PLAYERS.where(_s.person_id != person).exists())
    )


def _queue_parameters(recommender: int, now: float) -> dict[str, object]:
    return {"entry": f"queue {recommender}", "since": present_since(now)}


def _row(match: Match) -> dict[str, object]:
    entries = {"stranger": f"queue {match.recommender}", "friend": f"code {match.code}"}
    return {
        "part": match.part,
        "door": entries.get(match.awaits) if match.is_waiting else None,
        "deadline": None if match.ending else match.deadline,
        "state": _encode(_shared_part(match)).decode(),
    }


def _seat_state(match: Match, seat: int) -> str:
    return _encode(_state_of(match, seat)).decode()


def _loaded_or_closed(connection: Connection, id: int | None) -> Match | None:
    """Reads a locked match.

    An unreadable match is closed, or it would head the queue and be overdue for ever.
    """
    if id is None:
        return None
    if not (match := _loaded(connection, id)):
        connection.execute(_SAVE, {"match": id, "door": None, "deadline": None})
    return match


def _loaded(connection: Connection, id: int) -> Match | None:
    if not (rows := connection.execute(_LOAD, {"match": id}).all()):
        return None
    try:
        match = _read(rows[0][0])
        taken = {seat: (person, _read_seat(state)) for _, seat, person, state in rows if person}
    except msgspec.DecodeError as error:
        log.warning("Match %d cannot be read: %s", id, error)
        return None
    match.id = id
    _take_seats(match, taken)
    return match


def _shared_part(match: Match) -> Match:
    """Returns the match without its people and their moves."""
    rounds = [
        replace(round, moves=[], seconds=[], recorded=[], reasons=[]) for round in match.rounds
    ]
    return replace(match, seats=[], rounds=rounds)


def _state_of(match: Match, position: int) -> SeatState:
    seat, rounds = match.seats[position], match.rounds
    moves = [round.moves[position] for round in rounds]
    reasons = [round.reasons[position] for round in rounds]
    if position >= len(match.players):
        return SeatState(
            moves=moves, recorded=[round.recorded for round in rounds], reasons=reasons
        )
    seconds = [round.seconds[position] for round in rounds]
    return SeatState(
        seat.is_guest, seat.habits, seat.share, seat.best, seat.missed, moves, seconds, [], reasons
    )


def _take_seats(match: Match, stored: Mapping[int, tuple[int, SeatState]]) -> None:
    """Puts each stored person and state back into the shared part. Other seats are vacant."""
    is_for_two = 1 in stored or (match.rounds and match.mode != "alone")
    for position in range(2 if is_for_two else 1):
        person, state = stored.get(position, (None, SeatState()))
        habits = state.habits or Habits()
        match.seats.append(
            Seat(person, state.is_guest, habits, state.share, state.best, state.missed)
        )
        for number, round in enumerate(match.rounds):
            is_played = number < match.at
            forgotten = [FORGOTTEN] * max(round.tries, is_played)
            round.moves.append(state.moves[number] if state.moves else forgotten)
            round.reasons.append(state.reasons[number] if state.reasons else None)
            if position < len(match.players):
                round.seconds.append(state.seconds[number] if state.seconds else None)
            elif state.recorded:
                round.recorded = state.recorded[number]
