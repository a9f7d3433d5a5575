"""Keeps what is slow to make beyond a refit, which on a busy server comes many times a minute."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from domain.catalogue.items import Catalogue
from domain.community.games.questions import GameQuestion
from domain.learning.snapshot import Snapshot, cached_until_refit

T = TypeVar("T")

#: A round outlasts refits for between once and twice this long, so that few expire together.
ROUND_SECONDS = 300
MOST_KEPT = 2_000


def kept_with_the_items(snapshot: Snapshot, key: Hashable, make: Callable[[Snapshot], T]) -> T:
    """Returns a result that lasts until the items or the definition change."""
    kept = snapshot.catalogue.index(_results)
    if key not in kept:
        kept[key] = make(snapshot.shared)
    return cast(T, kept[key])


def kept_round(
    snapshot: Snapshot,
    request: int,
    variety: Hashable,
    now: float,
    make: Callable[[Snapshot], GameQuestion | None] | None,
) -> GameQuestion | None:
    """Makes a round again if the items have changed, or if it is both old and from another fit."""
    kept, key = snapshot.catalogue.index(_rounds), (request, variety)
    fit, pairings = _fit_marker(snapshot), snapshot.pairings
    if found := kept.get(key):
        question, its_fit, its_pairings, expiry = found
        if its_pairings is pairings and (its_fit is fit or now < expiry):
            return question
    if make is None:
        return None
    if len(kept) >= MOST_KEPT:
        kept.clear()
    question = make(snapshot.shared)
    kept[key] = question, fit, pairings, now + ROUND_SECONDS + request % ROUND_SECONDS
    return question


@cached_until_refit
def _fit_marker(_: Snapshot) -> object:
    return object()


def _results(_: Catalogue) -> dict[Hashable, Any]:
    return {}


def _rounds(_: Catalogue) -> dict[Hashable, tuple[GameQuestion | None, object, object, float]]:
    return {}
