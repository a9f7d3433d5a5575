"""After an interruption of the service, the open matches go on where they stood."""

from dialogs.games.state import NAME
from domain.community.games import waiting
from domain.community.games.match import Match
from domain.store.conversations import signals
from domain.store.conversations.signals import PendingSignal
from domain.store.db.database import Connection
from domain.store.games import matches

#: A browser is back within this time. A server that stops closes its streams within it too.
RECONNECT_SECONDS = 25
PRESENT_SECONDS = 60


def resume_matches(connection: Connection, stopped_at: float, now: float) -> None:
    """Starts the time of each open match again, and lets its players count as present."""
    redraws = []
    for id in matches.open_ids(connection):
        if not (match := matches.load(connection, id, lock=True)):
            continue
        match.deadline = now + _whole_time(match)
        if match.is_running and match.mode != "alone":  # Only these show a countdown.
            match.version += 1
            # Only the countdown changes, so taps that were made meanwhile still count.
            redraws += [PendingSignal(person, NAME, "show", id, now) for person in match.people]
        matches.save(connection, match)
    signals.add(connection, redraws)
    matches.keep_players_present(connection, stopped_at - RECONNECT_SECONDS, now + PRESENT_SECONDS)


def _whole_time(match: Match) -> float:
    """Returns the full length of what the match is waiting for."""
    if match.is_running:
        return match.try_seconds + (0 if match.mode == "alone" else RECONNECT_SECONDS)
    return {
        "stranger": waiting.STRANGER_WAIT_SECONDS if match.offer else waiting.OFFER_SECONDS,
        "friend": waiting.FRIEND_WAIT_SECONDS,
        "rematch": waiting.REMATCH_SECONDS,
    }[match.awaits]
