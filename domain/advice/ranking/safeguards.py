"""A safeguard is a test that a good adviser applies unasked, such as "it takes your lenses".

It filters nothing. It becomes a term of the ranking where some items on the shortlist pass it and
others do not, and a firm one weighs enough to put all that pass before the rest.
"""

from collections.abc import Iterator

import numpy as np

from domain.advice.kits.choosing import Kits
from domain.advice.kits.gear import in_same_system
from domain.advice.kits.merits import stands_out
from domain.advice.kits.second import provides_for
from domain.advice.ranking.method import Method
from domain.advice.ranking.safeguard import Safeguard
from domain.advice.ranking.shortlist import Shortlist
from domain.advice.ranking.upgrades import (
    a_use_suffers,
    against_their_own,
    could_replace_both,
    has_outgrown_their_system,
    is_a_lesser_spare,
    is_an_upgrade,
    is_renewed,
    shortfalls,
)
from domain.advice.ranking.value import (
    among_the_cheapest,
    at_a_usual_price,
    is_outdated,
    wants_the_cheapest,
    worth_the_budget,
)
from domain.catalogue import criterion_fit
from domain.catalogue.criteria import DIRECTIONS, Criterion
from domain.catalogue.definition import WORDS
from domain.catalogue.pairings import NONE
from domain.catalogue.suitability import Suitability
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_search import WordSearch
from domain.numeric.arrays import Floats, Mask, to_mask
from domain.search.descriptions import describe
from domain.search.wishes import Gear
from domain.text.wording import listed, mid_sentence

#: A safeguard that is not firm weighs about as much as a clear lead on one wish.
NEW_WEIGHT, SAME_SYSTEM_WEIGHT, CLASS_WEIGHT, MAY_SWITCH_WEIGHT = 0.55, 0.2, 0.15, 0.05
NATIVE_WEIGHT, USUAL_WEIGHT, SPARE_WEIGHT, CURRENT_WEIGHT = 0.1, 0.65, 0.25, 0.15
#: This counts against a kit that serves the main use and leaves nothing for an ordinary one.
SECOND_WEIGHT = 0.2
#: Without a budget, a use alone would put the dearest item first.
USUAL_PRICE_WEIGHT, LOW_PRICE_WEIGHT = 0.2, 0.5
#: A wish for a low price barely tells apart the items at the cheap end of a wide market.
CHEAPEST_WEIGHT = 0.8
#: This is more than all-round quality can make up for.
ASKED_WEIGHT = 0.5
#: These decide only near ties, in favour of what an owner is used to.
FAMILIAR_WEIGHT = MATCHED_WEIGHT = 0.06
#: These count where a companion for the shopper's own item would do the job.
EXPANDABLE_WEIGHT, RENEWED_WEIGHT = 0.55, 0.3
#: Votes that give an item this score for a use outweigh what its specifications lack.
VOUCHED_FROM = 0.7

_Test = tuple[Safeguard, float | None, Mask]


def safeguards(
    shortlist: Shortlist, utility: float, so_far: Floats
) -> list[tuple[Safeguard, float, Floats]]:
    """Returns each safeguard with its weight and who passes.

    `so_far` is each item's utility apart from its price, and `utility` the most of all the terms.
    """
    if shortlist.method is not Method.DEFAULT or shortlist.count < 2:
        return []
    listed_items = shortlist.mask
    found = []
    for safeguard, weight, passes in _tests(shortlist):
        if 0 < np.count_nonzero(passes & listed_items) < shortlist.count:
            found.append((safeguard, weight or utility + 1, passes.astype(float)))
            utility += found[-1][1]
            so_far = so_far + found[-1][1] * passes
    worth = worth_the_budget(shortlist, so_far)
    if worth is not None and 0 < np.count_nonzero(worth & listed_items) < shortlist.count:
        texts = ("Makes good use of your budget", "Simpler than your budget allows")
        found.append((Safeguard("class", *texts), CLASS_WEIGHT, worth.astype(float)))
    return found


def _tests(shortlist: Shortlist) -> Iterator[_Test]:
    """Yields the safeguards, the firmest last. A firm one has no weight of its own."""
    snapshot, gear, kits = shortlist.snapshot, shortlist.search.gear, shortlist.offers.kits
    prices, partner, renewed = snapshot.prices, snapshot.partner, is_renewed(shortlist)
    if prices and prices.budget.today and not shortlist.search.stretch:
        texts = ("Sold new" + ", or yours already" * bool(renewed.any()), "Sold only used")
        yield Safeguard("new", *texts), NEW_WEIGHT, ~prices.second_hand | renewed
    is_passed_over = is_outdated(snapshot, shortlist.search.stretch) & ~renewed
    if prices and shortlist.search.stretch:
        # An old item can be a bargain, but one that was outdated when new is not.
        is_passed_over &= ~prices.second_hand
    texts = ("Not outdated", "Outdated beside its rivals")
    yield Safeguard("current", *texts), CURRENT_WEIGHT, ~is_passed_over
    if kits and (not kits.keeping or kits.keeping.is_minor):
        noun = kits.pairings.companions.definition.noun
        texts = (f"Needs no older {noun} on an adapter", f"Needs an older {noun} on an adapter")
        adapters = np.where(kits.options.is_owned, NONE, kits.pairings.adapter)
        is_native = ~kits.pairings.is_legacy[np.append(adapters, NONE)[kits.option]]
        yield Safeguard("native", *texts), NATIVE_WEIGHT, is_native
        texts = (f"Has the right kind of {noun}", f"Leaves no money for an everyday {noun}")
        is_unusual = np.append(kits.options.is_unusual & ~kits.options.is_owned, False)[kits.option]
        yield Safeguard("usual", *texts), USUAL_WEIGHT, ~is_unusual
    plural = partner.catalogue.definition.plural if partner else ""
    owned = snapshot.items[shortlist.owned[-1]].name if shortlist.owned else ""
    keeps = _keeping_most(shortlist)
    if kits and owned and (keeps is None or not keeps.any()):
        texts = (
            f"Takes {plural} made for your {owned}",
            f"Takes no {plural} made for your {owned}",
        )
        weight = MAY_SWITCH_WEIGHT if gear.may_switch else SAME_SYSTEM_WEIGHT
        yield (
            Safeguard("system", *texts),
            weight,
            in_same_system(kits.pairings, shortlist.owned[-1]),
        )
    if kits and renewed.any() and not gear.may_switch:
        texts = (f"Takes other {plural}, as your {owned} does", f"Takes no other {plural}")
        yield Safeguard("expandable", *texts), EXPANDABLE_WEIGHT, kits.pairings.group_of != NONE
        if not could_replace_both(shortlist):
            texts = (f"Keeps your {owned}", f"Replaces your {owned}")
            yield Safeguard("renewed", *texts), RENEWED_WEIGHT, renewed
    yield from _as_asked_of_a_companion(shortlist)
    adding = shortlist.offers.adding
    if owned and adding is None:
        yield from _for_an_owner(shortlist, owned)
    uses = criterion_fit.main_uses(wished_uses(shortlist), snapshot.definition)
    essentials = _essentials(shortlist, uses) if uses else None
    for use in named_uses(shortlist) if uses else ():
        if (
            use not in uses
            and (provides := provides_for(snapshot, shortlist.offers, use)) is not None
        ):
            name = use_name(shortlist, use)
            texts = (f"Your budget also covers {name}", f"Leaves no money for {name}")
            yield Safeguard("usual", *texts), SECOND_WEIGHT, provides
    if prices and prices.budget.today and wants_the_cheapest(shortlist):
        texts = ("Among the cheapest that will do", "Not among the cheapest that will do")
        cheapest = among_the_cheapest(shortlist, essentials[2] if essentials else shortlist.mask)
        yield Safeguard("cheapest", *texts), CHEAPEST_WEIGHT, cheapest
    elif essentials and (usual := at_a_usual_price(shortlist, essentials[2])) is not None:
        texts = ("Costs no more than is usual for this", "Costs more than most that will do")
        weight = (
            USUAL_PRICE_WEIGHT if snapshot.price_matters(shortlist.criteria) else LOW_PRICE_WEIGHT
        )
        yield Safeguard("class", *texts), weight, usual
    if essentials:
        yield essentials
    if adding is not None:
        texts = ("Does something that yours cannot", "Adds little to what you have")
        yield Safeguard("adds", *texts), None, adding
    if kits and kits.keeping and keeps is not None:
        texts = (_takes(kits, gear), f"Not made for your {plural}")
        is_loose = kits.keeping.is_minor or has_outgrown_their_system(shortlist)
        loose = SAME_SYSTEM_WEIGHT if is_loose else None
        yield Safeguard("keeps", *texts), MAY_SWITCH_WEIGHT if gear.may_switch else loose, keeps
    if kits and (paired := shortlist.search.paired):
        noun = kits.pairings.companions.definition.noun
        texts = (f"Has the {noun} that you chose", "Not the kit that you put together")
        at = snapshot.catalogue.positions.get(paired[0])
        yield Safeguard("paired", *texts), None, np.arange(snapshot.catalogue.size) == at
    if shortlist.lacking_words & shortlist.bits:
        texts = ("Is among the closest to your words", "Has fewer of your words")
        yield (
            Safeguard("listed", *texts),
            None,
            ~to_mask(shortlist.lacking_words, snapshot.catalogue.size),
        )
    yield from _for_an_allergy(shortlist)
    if warned := shortlist.words.warned:
        texts = ("Has no warning about your words", "Comes after the items without such a warning")
        yield Safeguard("listed", *texts), None, ~to_mask(warned, snapshot.catalogue.size)


def _as_asked_of_a_companion(shortlist: Shortlist) -> Iterator[_Test]:
    """A stated direction on what a companion supplies outweighs all-round quality."""
    kits = shortlist.offers.kits
    stated = {wish.attribute for wish in shortlist.search.wishes if not wish.assumed}
    for wish in shortlist.criteria:
        if (
            kits
            and wish.value in DIRECTIONS
            and wish.attribute in stated & kits.pairings.supplied.keys()
        ):
            heading = describe(wish, shortlist.snapshot.definition)
            texts = (f"Stands out for “{heading}”", f"Does not stand out for “{heading}”")
            passes = stands_out(kits.pairings, wish, shortlist.column(wish.attribute))
            yield Safeguard("asked", *texts), ASKED_WEIGHT * criterion_fit.weight(wish), passes


def refused_words(shortlist: Shortlist) -> list[str]:
    refusals = (one for one in shortlist.criteria if (one.attribute, one.op) == (WORDS, "!="))
    return [str(value) for one in refusals for value in one.values]


def _for_an_allergy(shortlist: Shortlist) -> Iterator[_Test]:
    """A blank list of allergens may mean none, so such an item stays, behind all the others."""
    catalogue = shortlist.snapshot.catalogue
    if refused := refused_words(shortlist):
        rows = np.logical_or.reduce([*map(catalogue.index(WordSearch).lacks_a_list_for, refused)])
        texts = ("Its allergens are known", "Comes after the items whose allergens are known")
        yield Safeguard("listed", *texts), None, ~catalogue.index(VariantTable).with_any(rows)


def _keeping_most(shortlist: Shortlist) -> Mask | None:
    """Marks the listed items that take their companions."""
    kits = shortlist.offers.kits
    if not (kits and kits.keeping):
        return None
    return kits.keeping.is_kept[kits.pairings.group_of] & shortlist.mask


def _takes(kits: Kits, gear: Gear) -> str:
    """Promises no more than is known of every item that passes."""
    assert kits.keeping
    theirs = f"your {kits.pairings.companions.definition.plural}"
    if (kits.keeping.share[kits.keeping.is_kept] < 1).any():
        return f"Takes some of {theirs}"
    return f"Takes {theirs}" + ", as far as I can tell" * bool(gear.fittings)


def _for_an_owner(shortlist: Shortlist, owned: str) -> Iterator[_Test]:
    """Where nothing is a step up, those that give up least come first."""
    if shortlist.search.gear.wants_a_spare:
        for key, falls_short in shortfalls(shortlist).items():
            # A spare for a stated use has to match theirs only where that use would suffer.
            counts = (falls_short & a_use_suffers(shortlist, wished_uses(shortlist), key)).any()
            weight = SPARE_WEIGHT if counts else MATCHED_WEIGHT
            yield Safeguard("spare", *_matching(shortlist, key, owned)), weight, ~falls_short
        texts = (f"Near the class of your {owned}", f"Far below the class of your {owned}")
        yield Safeguard("spare", *texts), 2 * SPARE_WEIGHT, ~is_a_lesser_spare(shortlist)
        return
    yield from _as_they_are_used_to(shortlist, owned)
    comparison, renewed = against_their_own(shortlist), is_renewed(shortlist)
    texts = (f"Matches your {owned} in class or in worth", f"Below the class of your {owned}")
    yield Safeguard("rank", *texts), None, ~comparison.is_below
    for key, loses in reversed(comparison.losses.items()):
        yield Safeguard("rank", *_matching(shortlist, key, owned)), None, ~loses
    texts = (f"Comparable to your {owned}", f"Far simpler than your {owned}")
    yield Safeguard("rank", *texts), None, ~comparison.is_far_below
    theirs = "what you have" if renewed.any() else f"your {owned}"
    texts = (f"A step up from {theirs}", f"No step up from {theirs}")
    yield Safeguard("upgrade", *texts), None, comparison.is_a_step_up | renewed


def _as_they_are_used_to(shortlist: Shortlist, owned: str) -> Iterator[_Test]:
    """Someone who changes systems starts anew anyway."""
    definition, kits = shortlist.snapshot.definition, shortlist.offers.kits
    if not (definition.all_round and kits) or shortlist.search.gear.may_switch:
        return
    for key in definition.all_round.familiar:
        column = shortlist.snapshot.column(key)
        label = mid_sentence(column.attribute.label)
        texts = (f"Same {label} as your {owned}", f"Another {label} than your {owned}")
        is_same = column.numbers == column.numbers[shortlist.owned[-1]]
        yield Safeguard("familiar", *texts), FAMILIAR_WEIGHT, is_same
    for key, falls_short in shortfalls(shortlist).items():
        if kits.keeping and key not in definition.all_round.kept:
            texts = _matching(shortlist, key, owned)
            yield Safeguard("familiar", *texts), MATCHED_WEIGHT, ~falls_short


def _matching(shortlist: Shortlist, key: str, owned: str) -> tuple[str, str]:
    label = mid_sentence(shortlist.snapshot.definition.attributes[key].label)
    return f"No worse than your {owned} in {label}", f"Trails your {owned} in {label}"


def _essentials(shortlist: Shortlist, uses: list[Criterion]) -> tuple[Safeguard, None, Mask]:
    """Passes the items that are equipped for as many of the uses as any on the shortlist is."""
    names = listed([use_name(shortlist, use) for use in uses])
    lacking = np.sum([lacks_an_essential(shortlist, use) for use in uses], axis=0)
    among = shortlist.mask
    if (among & is_renewed(shortlist)).any():  # A lesser item than theirs sets no standard.
        among = among & is_an_upgrade(shortlist)
    fewest = lacking[among].min()
    passed = f"Has {'some of ' if fewest else ''}the essentials for {names}"
    return (
        Safeguard("essentials", passed, f"Lacks an essential for {names}"),
        None,
        lacking <= fewest,
    )


def wished_uses(shortlist: Shortlist) -> list[Criterion]:
    """Returns the musts on attributes such as the use, of which a shopper can name several."""
    return [use for use in named_uses(shortlist) if use.must]


def named_uses(shortlist: Shortlist) -> list[Criterion]:
    """As `wished_uses`, with those that are only preferences."""
    attributes = shortlist.snapshot.definition.user_attributes
    return [
        wish
        for wish in shortlist.criteria
        if wish.op == "="
        and (attribute := attributes.get(wish.attribute))
        and attribute.takes_several_wishes
        and wish.value in attribute.modes
    ]


def wished_mode(shortlist: Shortlist, use: Criterion) -> Suitability:
    knowledge = shortlist.snapshot.knowledge[use.attribute]
    mode = knowledge.modes[knowledge.attribute.positions[str(use.value)]]
    assert mode
    return mode


def lacks_an_essential(shortlist: Shortlist, use: Criterion) -> Mask:
    mode = wished_mode(shortlist, use)
    estimate = shortlist.snapshot.knowledge[use.attribute].estimate(use)
    is_vouched_for = (estimate.votes > 0) & (estimate.score >= VOUCHED_FROM)
    return shortlist.rejudged(mode).lacks_an_essential & ~(is_vouched_for & mode.lacks_an_essential)


def use_name(shortlist: Shortlist, use: Criterion) -> str:
    attribute = shortlist.snapshot.definition.attributes[use.attribute]
    return mid_sentence(attribute.value_label(str(use.value)))
