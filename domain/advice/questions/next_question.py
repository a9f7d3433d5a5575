"""The next question is the one most likely to bring a shopper's best item into view."""

from collections.abc import Collection, Sequence

import numpy as np

from domain.advice.beginners import beginners_wish, is_a_beginner
from domain.advice.questions.options import counted_options
from domain.advice.questions.simulated_shoppers import SimulatedShoppers, simulate_shoppers
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.allergen_lists import lists_allergens
from domain.catalogue.definition import Attribute, ProductAttribute
from domain.learning.snapshot import Snapshot

#: With no more items left than are in view, showing them is quicker than asking.
RESULTS_IN_VIEW = 3
#: The questions end once this share of simulated shoppers have their best item in view.
SHARE_TO_STOP = 0.9
#: Only this many of the best items so far are looked at, which bounds the time.
ITEMS_CONSIDERED = 2_500
#: The definition's listed order holds unless another question does this much better.
LEAD_TO_REORDER = 0.05
#: Among many kinds of product, a question applies if this share of those left have an answer.
APPLIES_FROM = 0.7
#: There the results follow once this many things besides the kind are settled.
MOST_AMONG_KINDS = 4


def next_question(shortlist: Shortlist, passed: Collection[str]) -> Attribute | None:
    """Returns the attribute to ask about, or None when it is time for the results.

    `passed` holds the attributes whose questions were answered or skipped.
    """
    if not shortlist.count or (shortlist.count <= RESULTS_IN_VIEW and shortlist.criteria):
        return None
    snapshot, search = shortlist.snapshot, shortlist.search
    if snapshot.definition.kind:
        return _next_among_kinds(shortlist, passed)
    shoppers = simulate_shoppers(snapshot, search.bare, search.stretch)
    still_open = _open_questions(shortlist, passed, shoppers)
    if not still_open:
        return None
    first, listed = still_open[0], snapshot.definition.questions
    if (
        shortlist.count <= RESULTS_IN_VIEW
    ):  # Nothing is wished yet, and an answer can still order the few.
        return next((one for one in still_open if _is_useful(shortlist, one)), None)
    # The budget also decides each item's companion, which the simulation cannot see.
    decides_kits = shortlist.offers.kits and snapshot.definition.is_budget(first.key)
    if ([first.key] == listed[:1] or decides_kits) and _is_useful(shortlist, first):
        return first
    chances = _chances(Ranking(shortlist), shoppers, [attribute.key for attribute in still_open])
    _postpone_technical(snapshot, still_open, chances)
    while chances:
        good_enough = max(chances.values()) - LEAD_TO_REORDER
        in_order = (key for key in listed if key in chances and chances[key] >= good_enough)
        key = next(in_order, None) or max(chances, key=chances.__getitem__)
        attribute = snapshot.definition.attributes[key]
        if _is_useful(shortlist, attribute):
            return attribute
        del chances[key]
    return None


def _next_among_kinds(shortlist: Shortlist, passed: Collection[str]) -> Attribute | None:
    """Asks for the kind, then the use, and then only about what the items that are left have."""
    definition = shortlist.snapshot.definition
    settled = {*passed, *(one.attribute for one in shortlist.criteria if one.op != "!=")}
    if not settled.isdisjoint(definition.word_attributes):
        settled.add(str(definition.kind))
    if len(settled - {definition.kind}) >= MOST_AMONG_KINDS:
        return None
    left = shortlist.mask
    in_order = sorted(
        (attribute for attribute in definition.asked if attribute.key not in settled),
        key=lambda one: (one.key != definition.kind, isinstance(one, ProductAttribute)),
    )
    for attribute in in_order:
        is_a_fact = isinstance(attribute, ProductAttribute) and attribute.key != definition.kind
        applies = (
            not is_a_fact or shortlist.column(attribute.key).known[left].mean() >= APPLIES_FROM
        )
        if applies and _is_useful(shortlist, attribute):
            return attribute
    return None


def _is_useful(shortlist: Shortlist, attribute: Attribute) -> bool:
    """Returns whether some answer leaves items, and either narrows or reorders them."""
    is_the_kind = attribute.key == shortlist.snapshot.definition.kind
    if isinstance(attribute, ProductAttribute) and not is_the_kind and lists_allergens(attribute):
        return False  # Nobody chooses which allergen they would like.
    return any(
        count < shortlist.count
        or not isinstance(attribute, ProductAttribute)
        or not all(criterion.must for criterion in option.criteria)
        for option, count in counted_options(shortlist, attribute)
        if count
    )


def _postpone_technical(
    snapshot: Snapshot, still_open: Sequence[Attribute], chances: dict[str, float]
) -> None:
    """Gives the chances of technical questions to the one that tells who is a beginner."""
    beginner = beginners_wish(snapshot)
    if beginner and any(attribute.key == beginner.attribute for attribute in still_open):
        for attribute in still_open:
            if attribute.technical and (chance := chances.pop(attribute.key, None)) is not None:
                chances[beginner.attribute] = max(chances.get(beginner.attribute, 0), chance)


def _open_questions(
    shortlist: Shortlist, passed: Collection[str], shoppers: SimulatedShoppers
) -> list[Attribute]:
    wished = {criterion.attribute for criterion in shortlist.criteria}
    is_beginner = is_a_beginner(shortlist.snapshot, shortlist.criteria)
    return [
        attribute
        for attribute in shortlist.snapshot.definition.asked
        if attribute.key in shoppers.answers
        and attribute.key not in wished
        and attribute.key not in passed
        and not (attribute.technical and is_beginner)
        # One of its answers may have been typed already.
        and not any(concerned <= wished for concerned in shoppers.concerns[attribute.key])
    ]


def _chances(
    ranking: Ranking, shoppers: SimulatedShoppers, keys: Sequence[str]
) -> dict[str, float]:
    """Returns, for each question that matters, the share whose best item it brings into view.

    A simulated shopper's best item is the one that would lead if they answered all of these
    questions.
    """
    items = np.sort(ranking.best(ITEMS_CONSIDERED))
    rows = [0, *(row for key in keys for row in shoppers.rows[key])]
    effects = shoppers.effects.take(items, axis=1)
    # The slope breaks ties as the ranking does, by the catalogue's order.
    now = (ranking.utility[items] - 2e-6 * np.arange(len(items))).astype(np.float32)
    in_the_end = shoppers.gives[:, rows] @ effects[rows]
    in_the_end += now
    best = in_the_end.argmax(axis=1)
    in_view = np.zeros(len(ranking.utility), bool)
    in_view[[placed.item for placed in ranking.top(RESULTS_IN_VIEW)]] = True
    if in_view[items[best]].mean() >= SHARE_TO_STOP:
        return {}
    after = effects + now
    on_top = after >= np.partition(after, -RESULTS_IN_VIEW, axis=1)[:, -RESULTS_IN_VIEW, None]
    answers = np.array([shoppers.answers[key] for key in keys])
    chances = on_top[answers, best].mean(axis=1)
    matters = (on_top != on_top[0]).any(axis=1)[answers].any(axis=1)
    return {key: float(chances[at]) for at, key in enumerate(keys) if matters[at]}
