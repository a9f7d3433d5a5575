"""Defines the game dialog's stored state and the actions of its buttons."""

from typing import Literal

from msgspec import Struct, field

from dialogs.core.dialog import Tagged

NAME = "play"
PlayWith = Literal["stranger", "friend", "alone"]


class GameState(Struct, omit_defaults=True):
    """Says which screen a player is on, and which match they are in."""

    view: Literal["topics", "top", "match"] = "topics"
    play_with: PlayWith = field(default="stranger", name="company")
    #: Only the person's own turn sets it, which is why nobody is in two matches.
    match: int | None = None
    #: These are the id and version of the match as it was last shown, and the time of that.
    seen: tuple[int, int] = (0, 0)
    shown_at: float = 0.0
    #: The player has moved on from the results of this many rounds.
    results_read: int = 0
    #: This is the id of a rematch that their partner has opened.
    offered_rematch: int | None = field(default=None, name="challenge")


class ChooseGame(Tagged, tag="Choose"):
    part: str
    recommender: int


class Move(Tagged, tag="Move"):
    """Makes a move.

    It names its round and try, since the match may have moved on while the screen has not.
    """

    round: int
    tries: int
    move: int


class GiveReason(Tagged, tag="Reason"):
    """Gives the reason for a round's pick, or none if it is empty."""

    round: int
    label: str


class PlayInstead(Tagged, tag="Instead"):
    """Stops waiting for a stranger, in favour of another kind of game."""

    play_with: Literal["recorded", "friend", "alone"] = field(name="company")


class GameCommand(Tagged, tag="Step"):
    what: Literal["next", "leave", "again", "stranger"]
