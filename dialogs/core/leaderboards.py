"""This module draws the rows that all leaderboards share."""

from collections.abc import Iterable

from dialogs.core.turn import Turn
from domain.community.quotes import Quote
from domain.text.wording import counted


def leaderboard_rows(turn: Turn, leaders: Iterable[tuple[Quote, int]]) -> list[list[str]]:
    """Returns a table row for each name and its points, the best first. Ties share a place."""
    return ranked_rows(
        (turn.quote(name) + (" (you)" if name.author == turn.person else ""), points)
        for name, points in leaders
    )


def ranked_rows(leaders: Iterable[tuple[str, int]]) -> list[list[str]]:
    """Returns the same rows for names that have been quoted already."""
    ranked = list(leaders)
    scores = [points for _, points in ranked]
    return [
        [f"{scores.index(points) + 1}. {name}", counted(points, "point")] for name, points in ranked
    ]
