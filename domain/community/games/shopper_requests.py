"""Finds the requests that a match is about: those that shoppers share, and else examples."""

import hashlib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from domain.advice.explanation.claims import GOOD_FIT
from domain.advice.ranking.shortlist import Shortlist
from domain.batches import batched
from domain.catalogue.criteria import Criterion
from domain.catalogue.suitability import Suitability
from domain.community.games.hosts import fitting_key
from domain.community.games.keeping import kept_with_the_items
from domain.community.games.wish_menu import (
    direction_of,
    every_item,
    in_order,
    on_the_menu,
    wish_menu,
)
from domain.durations import DAY
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Ints, to_mask
from domain.search.wishes import Search

#: Requests come from this many of the latest searches, if they are no older than this.
SEARCHES_READ, SEARCH_SECONDS = 300, 30 * DAY
#: A request has up to this many wishes, which are among a search's first few.
MOST_WISHES_SHOWN, WISHES_CONSIDERED = 3, 4
#: This many established people must share a request, or else newcomers on this many networks.
ESTABLISHED_NEEDED, NETWORKS_NEEDED = 2, 5
#: Scripts can come from many networks, so a match has only this many of newcomers' requests.
MOST_FROM_NEWCOMERS = 1
EXAMPLES_DRAWN = 400
#: A player's examples come from the first few that are new to them, so that picks meet.
EXAMPLES_IN_PLAY = 20
CANDIDATES = 3
#: Among so few items, a must that would leave no choice becomes a preference.
FEW_ITEMS = 8
#: The advisor can judge a use that has no mode once it has this many votes.
VOTES_TO_JUDGE = 6
AMOUNT_FACTOR = 5
#: A second use must suit most of the first one's best few items, and a must admit some of them.
BEST_FOR_A_USE = 12

Origin = Literal["established", "newcomers", "example"]


class StoredSearch(NamedTuple):
    search: Search
    is_established: bool
    #: People who count as one voice share this number.
    source: int


class ShopperRequest(NamedTuple):
    """A request is a few wishes from the menu. It says nothing of who had them."""

    wishes: tuple[Criterion, ...]
    origin: Origin
    key: int

    @staticmethod
    def of(wishes: tuple[Criterion, ...], origin: Origin) -> "ShopperRequest":
        return ShopperRequest(wishes, origin, stable_key([wish[:3] for wish in wishes]))


def stable_key(value: object) -> int:
    """Returns a number for a value, which is the same in every process."""
    return int.from_bytes(hashlib.blake2b(repr(value).encode(), digest_size=6).digest(), "big")


def requests_to_play(
    snapshot: Snapshot,
    searches: Iterable[StoredSearch],
    seen: Container[int],
    promised: Container[int],
    random: Random,
) -> list[ShopperRequest]:
    """Returns the requests that are new to the players, in the order in which to try them."""

    def shuffled(requests: list[ShopperRequest]) -> list[ShopperRequest]:
        return random.sample(requests, len(requests))

    real = shuffled([one for one in shared_requests(snapshot, searches) if one.key not in seen])
    ordered = [one for one in real if one.origin == "established"]
    ordered += [one for one in real if one.origin == "newcomers"][:MOST_FROM_NEWCOMERS]
    taken = {one.key for one in ordered}
    made = [one for one in examples(snapshot) if one.key not in seen and one.key not in taken]
    for some in batched(made, EXAMPLES_IN_PLAY):
        ordered += shuffled(list(some))
    return sorted(ordered, key=lambda one: one.key not in promised)


def shared_requests(snapshot: Snapshot, searches: Iterable[StoredSearch]) -> list[ShopperRequest]:
    """Returns the fullest sets of wishes that enough shoppers have in common.

    The two groups are counted apart. Otherwise scripts could make up the number for one
    established person's search, and so find out what it was.
    """
    menu, definition = wish_menu(snapshot), snapshot.definition
    sources: dict[tuple[tuple[Criterion, ...], bool], set[int]] = defaultdict(set)
    for search, is_established, source in searches:
        for wishes in _parts(on_the_menu(search, menu, definition)[:WISHES_CONSIDERED]):
            sources[wishes, is_established].add(source)
    origins: dict[tuple[Criterion, ...], Origin] = {}
    for (wishes, is_established), who in sources.items():
        if is_established and len(who) >= ESTABLISHED_NEEDED:
            origins[wishes] = "established"
        elif len(who) >= NETWORKS_NEEDED:
            origins.setdefault(wishes, "newcomers")
    covered = {
        (part, origin) for full, origin in origins.items() for part in _parts(full) if part != full
    }
    return [ShopperRequest.of(*found) for found in origins.items() if found not in covered]


def _parts(wishes: Iterable[Criterion]) -> Iterator[tuple[Criterion, ...]]:
    """Yields the first wish with each choice of a few of the others."""
    listed = list(wishes)
    for size in range(MOST_WISHES_SHOWN if listed else 0):
        yield from ((listed[0], *others) for others in combinations(listed[1:], size))


def examples(snapshot: Snapshot) -> list[ShopperRequest]:
    """Makes searches from the definition, always the same ones, which enough items fit."""
    key = _judged_uses(snapshot), fitting_key(snapshot)
    return kept_with_the_items(snapshot, (examples, key), _examples)


def _examples(snapshot: Snapshot) -> list[ShopperRequest]:
    random, everything = Random(0), every_item(snapshot)
    found: dict[tuple[Criterion, ...], None] = {}
    for _ in range(EXAMPLES_DRAWN):
        wishes: list[Criterion] = []
        for wish in _example_wishes(everything, fitting_key(snapshot), random):
            if any(wish.attribute == other.attribute for other in wishes):
                continue
            if everything.count_with([*wishes, wish]) >= CANDIDATES:
                wishes.append(wish)
            elif everything.count <= FEW_ITEMS:
                wishes.append(wish._replace(must=False))
            elif wish.attribute == snapshot.definition.kind:
                break
        if wishes:
            found[tuple(in_order(wishes[:MOST_WISHES_SHOWN], snapshot.definition))] = None
    return [ShopperRequest.of(wishes, "example") for wishes in found]


def _example_wishes(everything: Shortlist, fitting: str, random: Random) -> Iterator[Criterion]:
    """Yields a kind, a use, a fitting, a budget and what else decides, where there are such."""
    snapshot = everything.snapshot
    definition, menu = snapshot.definition, wish_menu(snapshot)

    def some_of(wishes: Iterable[Criterion], most: int = 1) -> list[Criterion]:
        # Shoppers seldom insist on lacking something.
        wanted = [wish for wish in wishes if wish.value is not False]
        return random.sample(wanted, min(most, len(wanted)))

    use = some_of(_judged_uses(snapshot))
    limits = menu.get(definition.budget.attribute, []) if definition.budget else []
    # Most shoppers have a modest budget, and the dearest items are the most alike.
    budgets = some_of((wish for wish in limits if wish.op == "<="), 2)
    budget = sorted(budgets, key=lambda wish: float(wish.value))[:1]
    yield from some_of(menu.get(definition.kind or "", [])) + use + some_of(menu.get(fitting, []))
    if mode := _mode_of(snapshot, use[0]) if use else None:
        stated = {wish.attribute for wish in use + limits} | {fitting}
        others = [key for key in definition.questions if key in menu and key not in stated]
        yield from budget
        if others and random.random() < 0.7:
            further = menu[random.choice(others)]
            for best in (_best_for(everything, mode, limit) for limit in ([], budget)):
                further = [wish for wish in further if _goes_with(everything, best, wish)]
            yield from some_of(further)
        return
    # With no mode to rank by, it takes preferences that pull apart to make a choice.
    soft = _preferences(snapshot, random)
    yield from soft[:1] + (budget if random.random() < 0.6 else []) + soft[1:]


def _best_for(everything: Shortlist, use: Suitability, budget: list[Criterion]) -> Ints:
    bits = everything.admits(budget[0]) if budget else everything.available
    items = np.flatnonzero(to_mask(bits, len(use.score)))
    best: Ints = items[np.argsort(-use.score[items], kind="stable")[:BEST_FOR_A_USE]]
    return best


def _goes_with(everything: Shortlist, best: Ints, wish: Criterion) -> bool:
    """A wish that a use's best items fail would make the advisor contradict the round's tip."""
    if mode := _mode_of(everything.snapshot, wish):
        meeting = mode.score[best] >= GOOD_FIT
        return bool(2 * meeting.sum() > len(best))
    admitted = to_mask(everything.admits(wish), everything.snapshot.catalogue.size)
    return bool(admitted[best].sum() >= CANDIDATES)


def _mode_of(snapshot: Snapshot, wish: Criterion) -> Suitability | None:
    knowledge = snapshot.knowledge.get(wish.attribute)
    return knowledge.modes[knowledge.attribute.positions[str(wish.value)]] if knowledge else None


def _preferences(snapshot: Snapshot, random: Random) -> list[Criterion]:
    """Draws two. Amounts are likelier, since matching a brand or a colour takes no judgement."""
    menu, drawn = wish_menu(snapshot), []
    for key, attribute in snapshot.definition.shown_attributes.items():
        directions = direction_of(attribute)
        wishes = directions or [one for one in menu.get(key, []) if one.value is not False]
        if wishes and (directions or attribute.ask) and _is_mostly_known(snapshot, key):
            arrival = random.expovariate(AMOUNT_FACTOR if directions else 1)
            drawn.append((arrival, random.choice(wishes)._replace(must=False)))
    return [wish for _, wish in sorted(drawn, key=lambda pair: pair[0])[:2]]


@cached_until_refit
def _is_mostly_known(snapshot: Snapshot, key: str) -> bool:
    return bool(2 * snapshot.column(key).known.sum() > snapshot.catalogue.size)


@cached_until_refit
def _judged_uses(snapshot: Snapshot) -> tuple[Criterion, ...]:
    uses = wish_menu(snapshot).get(next(iter(snapshot.definition.user_attributes), ""), [])
    return tuple(use for use in uses if _can_judge(snapshot, use))


def _can_judge(snapshot: Snapshot, use: Criterion) -> bool:
    knowledge = snapshot.knowledge[use.attribute]
    has_mode = use.value in knowledge.attribute.modes
    return has_mode or knowledge.estimate(use).votes.sum() >= VOTES_TO_JUDGE
