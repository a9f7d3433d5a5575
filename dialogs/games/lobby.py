"""Opens matches, and starts them with a stranger, a friend, a recording or no partner."""

from typing import Literal

from dialogs.core.contributor import CurrentContributor
from dialogs.core.events import Signal
from dialogs.core.turn import IMMEDIATELY, Turn
from dialogs.games.questions import select_questions, with_crowd
from dialogs.games.state import NAME
from dialogs.games.updating import updating
from domain.community.games import invitations, recordings, results
from domain.community.games.habits import Habits
from domain.community.games.match import Match, Seat
from domain.community.games.parts import parts_of
from domain.community.games.recordings import Recording
from domain.community.games.waiting import (
    FRIEND_WAIT_SECONDS,
    OFFER_SECONDS,
    REMATCH_SECONDS,
    STRANGER_WAIT_SECONDS,
)
from domain.store.games import matches, players
from domain.store.trust import bans


def open_match(turn: Turn, part: str, awaits: Literal["stranger", "friend", "rematch"]) -> Match:
    snapshot = turn.snapshot
    known = snapshot.catalogue.index(parts_of).get(part)
    title = known.label if known else snapshot.definition.title
    until = turn.now + (REMATCH_SECONDS if awaits == "rematch" else OFFER_SECONDS)
    match = Match(snapshot.id, part if known else "", title, [_own_seat(turn)], awaits, until)
    if awaits == "friend":
        invite(turn, match)
    matches.add(turn.connection, match, turn.now)
    return match


def meet_stranger(turn: Turn, part: str) -> Match:
    """Joins the match of someone who waits, or else opens one and waits."""
    match = matches.with_stranger(turn.connection, turn.snapshot.id, part, turn.person, turn.now)
    if match is None:
        return open_match(turn, part, "stranger")
    if known := turn.snapshot.catalogue.index(parts_of).get(part):
        match.part, match.title = part, known.label
    return join(turn, match)


def play_alone(turn: Turn, part: str) -> Match:
    match = open_match(turn, part, "stranger")
    with updating(turn, match):
        start_without_partner(turn, match, recorded=False)
    return match


def rematch(turn: Turn, last: Match) -> Match | None:
    """Opens a rematch, or joins the one that the partner has opened. `last` must be locked."""
    if last.rematch is not None:
        match = matches.load(turn.connection, last.rematch, lock=True)
        return join(turn, match) if match and match.is_waiting else None
    partner = last.partner_of(last.seat_of(turn.person))
    if partner is None or partner == turn.person:  # They have deleted their data, or linked.
        return None
    match = open_match(turn, last.part, "rematch")
    with updating(turn, last), updating(turn, match):
        last.rematch, match.friends = match.id, last.friends
    turn.raise_signal(partner, Signal(NAME, "rematch", match.id), IMMEDIATELY)
    return match


def invite(turn: Turn, match: Match) -> None:
    """Makes a waiting match wait for a friend with its code."""
    match.awaits, match.code = "friend", invitations.new_code(turn.random)
    match.deadline = turn.now + FRIEND_WAIT_SECONDS


def join(turn: Turn, match: Match) -> Match:
    """Seats the person of this turn in a locked, waiting match, and starts it."""
    with updating(turn, match):
        match.seats.append(_own_seat(turn))
        matches.add_seat(turn.connection, match, 1)
        _set_friends_and_shares(turn, match)
        match.start("pair", select_questions(turn, match), turn.now, turn.random)
    return match


def handle_wait_deadline(turn: Turn, match: Match, is_watching: bool) -> None:
    """Ends a match that has no partner yet, offers another game, or starts that game."""
    if match.awaits != "stranger" or not is_watching:
        match.end("nobody_came")
    elif match.offer is None:
        until = turn.now + STRANGER_WAIT_SECONDS - OFFER_SECONDS
        match.offer_instead("recorded" if _find_recording(turn, match) else "alone", until)
    else:
        start_without_partner(turn, match, recorded=True)


def start_without_partner(turn: Turn, match: Match, recorded: bool) -> None:
    """Starts with a recording if `recorded` is set and one is found, and otherwise alone."""
    if recording := recorded and _find_recording(turn, match):
        match.seats.append(Seat(recording.person, False, Habits()))
        questions = with_crowd(turn, recording.questions, [turn.person, recording.person])
        match.start("recorded", questions, turn.now, turn.random, recording.moves)
        matches.add_seat(turn.connection, match, 1)
    else:
        match.start("alone", select_questions(turn, match), turn.now, turn.random)
    _set_friends_and_shares(turn, match)


def _own_seat(turn: Turn) -> Seat:
    contributor = turn.cached(CurrentContributor)
    career = players.career(turn.connection, turn.person, turn.snapshot.id)
    return Seat(turn.person, contributor.is_guest, career.habits, best=career.best)


def _set_friends_and_shares(turn: Turn, match: Match) -> None:
    histories = [
        players.history(turn.connection, person, match.recommender, turn.now)
        for person in match.people
    ]
    results.set_friends_and_shares(match, histories, turn.now)


def _find_recording(turn: Turn, match: Match) -> Recording | None:
    """Returns a recording that suits the player, by someone who is not banned."""
    candidates = players.recording_candidates(
        turn.connection,
        match.recommender,
        match.part,
        excluding=turn.person,
        least_answered=recordings.LEAST_RECORDED_ROUNDS,
        most=recordings.RECORDINGS_LISTED,
    )
    profile = turn.cached(CurrentContributor).participation.profile
    seen = set(players.career(turn.connection, turn.person, match.recommender).requests)
    attributes, catalogue = turn.snapshot.definition.attributes, turn.snapshot.catalogue
    for id, person, _ in recordings.worth_trying(candidates, turn.random):
        # The lock keeps the person from deleting their data while their moves are being copied.
        earlier = matches.load(turn.connection, id, lock=True)
        if not earlier or person not in earlier.people:
            continue
        if bans.is_banned(turn.connection, person, match.recommender):
            continue
        earlier.rounds = [one for one in earlier.rounds if one.question.is_about(catalogue)]
        if recording := recordings.recording_of(earlier, person, profile, attributes, seen):
            return recording
    return None
