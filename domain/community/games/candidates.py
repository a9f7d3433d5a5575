"""Chooses the items of a round on a request."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from domain.advice.explanation.claims import wished_modes
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.safeguard import Safeguard
from domain.catalogue.criteria import Criterion
from domain.catalogue.suitability import LACKING_BELOW, FeatureMatch
from domain.community.games.aspects import Aspect
from domain.community.games.shopper_requests import CANDIDATES
from domain.numeric.arrays import Mask, to_mask

#: Candidates are among this many of the best, and the advisor's choice among the first few.
CONTENDERS, LEADERS = 30, 3
NEAR_THE_TOP, STEP = 150, 0.01
#: As shares of all the weights, a rival trails by enough to be explained and stays plausible.
CLEAR_GAP, WIDEST_GAP = 0.025, 0.3
LEAST_GAP = 1e-3
#: A lead is clear if the facts for the leader weigh this many times those for its rival,
#: and make up this share of all that the request calls for.
CLEAR_ODDS, CLEAR_SHARE = 2, 0.06
#: Beside a catch, the other items lack no feature of this weight, and meet its own this well.
WEIGHTY, SOUND_FROM = 4, 0.6


class Flaw(NamedTuple):
    """An item's flaw is a must that it misses, or an essential feature that it lacks."""

    item: int
    key: str
    cause: Criterion | FeatureMatch


def contenders(ranking: Ranking, among: Mask) -> list[int]:
    """Returns the best items that fit, without those that fail a safeguard if enough pass."""
    fitting = ranking.shortlist.mask & among
    for term in ranking.terms:
        if isinstance(term.source, Safeguard) and (fitting & (term.fit > 0)).sum() >= CANDIDATES:
            fitting &= term.fit > 0
    best = _best(ranking.utility, fitting, NEAR_THE_TOP)
    # In a large catalogue the very best hardly differ, so only one of each step down is kept.
    steps = np.round(ranking.utility[best] / _total_weight(ranking) / STEP).tolist()
    spread = sorted(dict(zip(steps[::-1], best[::-1], strict=True)).values(), key=best.index)
    return (spread if len(best) == NEAR_THE_TOP and len(spread) > CANDIDATES else best)[:CONTENDERS]


def real_choice(
    ranking: Ranking, items: Sequence[int], aspects: Sequence[Aspect], seed: int, makes_do: bool
) -> list[int]:
    """Returns a leader and rivals that each beat it at something else, the advisor's choice first.

    The same request gets the same items, so that different players' picks can be counted together.
    At least one rival is clearly beaten, unless it `makes_do` with any that trail the leader.
    """
    wanted = max(min(CANDIDATES, ranking.shortlist.available.bit_count()), 2)
    leaders = list(items[: max(min(LEADERS, len(items) - wanted + 1), 0)])
    Random(seed).shuffle(leaders)
    clear = {
        leader: [item for item in items if leads_clearly(ranking, leader, item, aspects)]
        for leader in leaders
    }
    # Each step says how many rivals must be clearly beaten, and whether each needs an edge.
    steps = [(wanted - 1, True), (1, True)]
    steps += [(wanted - 1, False), (1, False), (0, True), (0, False)] if makes_do else []
    for beaten, is_choosy in steps:
        for leader in (one for one in leaders if len(clear[one]) >= beaten):
            pool = clear[leader] if beaten == wanted - 1 else items
            rivals = _rivals(ranking, leader, pool, aspects, is_choosy)[: wanted - 1]
            if len(rivals) == wanted - 1 and len({*rivals} & {*clear[leader]}) >= beaten:
                return [leader, *sorted(rivals, key=items.index)]
    return []


def leads_clearly(ranking: Ranking, leader: int, rival: int, aspects: Sequence[Aspect]) -> bool:
    """Tells whether a player could know from the facts and the tip that the rival is worse."""
    if ranking.utility[leader] - ranking.utility[rival] < CLEAR_GAP * _total_weight(ranking):
        return False
    use, mode = next(wished_modes(ranking, leader), (None, None))
    if mode is None:
        return True
    # The tip is about the first use, so the leader must win on that alone.
    fit = next(term.fit for term in ranking.terms if term.source == use)
    if fit[leader] - fit[rival] < CLEAR_GAP:
        return False
    if mode.score[leader] < mode.score[rival]:  # Here people's votes have overruled the facts.
        return True
    judging = [one for one in aspects if one.weight and (one.features or one.is_preferred)]
    gains = [one.gain(leader, rival) for one in judging]
    won, lost = sum(gain for gain in gains if gain > 0), -sum(gain for gain in gains if gain < 0)
    main = max(judging, key=lambda one: one.weight, default=None)
    needed = max(CLEAR_ODDS * lost, CLEAR_SHARE * sum(one.weight for one in judging))
    return won > needed and not (main and main.lead(rival, leader))


def _rivals(
    ranking: Ranking,
    leader: int,
    items: Sequence[int],
    aspects: Sequence[Aspect],
    is_choosy: bool,
) -> list[int]:
    """Returns up to two items that trail the leader. If `is_choosy`, each has an edge on it."""
    total = _total_weight(ranking)
    behind = {item: (ranking.utility[leader] - ranking.utility[item]) / total for item in items}
    trailing = [i for i in items if LEAST_GAP <= behind[i] <= (WIDEST_GAP if is_choosy else np.inf)]
    judging = [one for one in aspects if one.merits or one.is_price]
    heaviest = max((one.weight for one in judging if not one.is_price), default=0) or 1
    edges = {
        item: {
            one.key: lead * heaviest if one.is_price else one.gain(item, leader)
            for one in judging
            if (lead := one.lead(item, leader))
        }
        for item in trailing
    }
    # The facts must show why the leader wins, or nobody could learn to pick it.
    left = [
        item
        for item in trailing
        if not is_choosy or (edges[item] and sum(one.gain(leader, item) for one in judging) > 0)
    ]
    rivals: list[int] = []
    used: set[str] = set()
    while left and len(rivals) < CANDIDATES - 1:
        fresh = {i: sum(gain for key, gain in edges[i].items() if key not in used) for i in left}
        rival = max(left, key=lambda item: fresh[item] * (1 - min(behind[item] / WIDEST_GAP, 1)))
        rivals.append(rival)
        used |= edges[rival].keys()
        # A twin of a rival would be no further choice.
        left = [
            item
            for item in left
            if item != rival and (not is_choosy or any(one.gain(item, rival) for one in judging))
        ]
    return rivals


def _total_weight(ranking: Ranking) -> float:
    return sum(term.weight for term in ranking.terms if not isinstance(term.source, Safeguard)) or 1


def lacking_an_essential(ranking: Ranking, sound: Sequence[int], among: Mask) -> list[Flaw]:
    """Returns items that look good and meet the stated limits, but cannot do the job.

    There are none unless the `sound` items are plainly fit for it.
    """
    shortlist, shown = ranking.shortlist, ranking.snapshot.definition.shown_attributes
    all_round = shortlist.all_round()
    appeal = all_round.score if all_round else ranking.utility
    within = among & _meeting(ranking, [one for one in shortlist.musts if one.attribute in shown])
    within &= ranking.utility < ranking.utility[list(sound)].min()
    features = [match for _, mode in wished_modes(ranking, sound[0]) for match in mode.features]
    features.sort(key=lambda match: -match.weight)
    weighty = [one for one in features if one.feature.essential or one.weight >= WEIGHTY]
    if any((one.similarity[list(sound)] < LACKING_BELOW).any() for one in weighty):
        return []
    flaws = []
    for match in (one for one in features if one.feature.essential):
        key, lacking = match.column.attribute.key, within & (match.similarity < LACKING_BELOW)
        if (
            match.feature.why
            and key in shown
            and (match.similarity[list(sound)] >= SOUND_FROM).all()
        ):
            flaws += [Flaw(item, key, match) for item in _best(appeal, lacking, 2)]
        within &= ~lacking  # An item is warned of for the worst that it lacks.
    return flaws


def missing_a_must(ranking: Ranking, among: Mask) -> list[Flaw]:
    """Returns the best items that miss just one must. A budget is the dullest, so it comes last."""
    shortlist, definition = ranking.shortlist, ranking.snapshot.definition
    flaws = []
    for must in shortlist.musts:
        if must.attribute in definition.shown_attributes.keys() - shortlist.varying.keys():
            others = _meeting(ranking, [one for one in shortlist.musts if one != must])
            known = shortlist.column(must.attribute).known
            missing = among & others & known & ~_meeting(ranking, [must])
            flaws += [Flaw(i, must.attribute, must) for i in _best(ranking.utility, missing, 2)]
    return [flaw for flaw in flaws if not definition.is_budget(flaw.key)] or flaws


def _meeting(ranking: Ranking, musts: Sequence[Criterion]) -> Mask:
    bits = ranking.shortlist.available
    for must in musts:
        bits &= ranking.shortlist.admits(must)
    return to_mask(bits, ranking.snapshot.catalogue.size)


def _best(scores: np.ndarray, among: Mask, most: int) -> list[int]:
    items = np.flatnonzero(among)
    if len(items) > most:  # Sorting a whole catalogue is slow.
        items = items[scores[items] >= np.partition(scores[items], -most)[-most]]
    best: list[int] = items[np.argsort(-scores[items], kind="stable")[:most]].tolist()
    return best
