"""Every change to a match goes through here, so that it is stored and the players are told."""

from collections.abc import Iterator
from contextlib import contextmanager

from dialogs.core.events import Signal
from dialogs.core.turn import IMMEDIATELY, Turn
from dialogs.games.state import NAME
from domain.community.games.match import Match
from domain.community.games.results import results_of
from domain.store.games import matches, players


@contextmanager
def updating(turn: Turn, locked: Match, is_move: bool = False) -> Iterator[None]:
    """Stores the match after the block, and signals the partner if they may see a change.

    If the block ended the match, this also stores the results and has each player collect theirs.
    A move that ends no try changes nothing but the seats.
    """
    version, was_over = locked.version, bool(locked.ending)
    yield
    if is_move and locked.version == version:
        matches.save_seats(turn.connection, locked)
        return
    matches.save(turn.connection, locked)
    for person in locked.people:
        if person != turn.person and locked.version != version:
            turn.raise_signal(person, Signal(NAME, "show", locked.id), IMMEDIATELY)
    if locked.ending and locked.rounds and not was_over:
        players.add_results(turn.connection, locked, results_of(locked), turn.now)
        for person in locked.people:
            turn.raise_signal(person, Signal(NAME, "collect", locked.id), turn.now)
