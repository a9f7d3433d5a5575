"""A long message takes too long to read inside a turn, so it is read in a thread."""

from functools import partial

from dialogs.core.slow_work import SlowWork
from dialogs.core.turn import Turn
from domain.catalogue.items import Catalogue
from domain.catalogue.pairings import Pairings
from domain.language.reader import read
from domain.language.reading import Reading
from domain.search.wishes import Search

MOST_CHARACTERS_IN_A_TURN = 600
_NO_SEARCH = Search()


def read_message(
    turn: Turn,
    text: str,
    catalogue: Catalogue,
    asked: str | None = None,
    search: Search = _NO_SEARCH,
    pairings: Pairings | None = None,
) -> Reading:
    """Returns what `read` does, though the turn may be rolled back and taken again first."""
    arguments = text, catalogue, asked, search, pairings
    if len(text) <= MOST_CHARACTERS_IN_A_TURN:
        return read(*arguments)
    reading = SlowWork[Reading](turn, "reading", *arguments)
    return reading.result() or reading.start(partial(read, *arguments))
