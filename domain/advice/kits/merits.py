"""This module scores how well each option serves a shopper's wishes, whatever it costs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from domain.catalogue import criterion_fit
from domain.catalogue.criteria import DIRECTIONS, Criterion, Value
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.items import Column
from domain.catalogue.pairings import NONE, Pairings
from domain.catalogue.suitability import Suitability, judged
from domain.learning.partner import PartnerRecommender
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Floats, Ints, Mask

#: The definition's usual wishes count this much beside the shopper's, and so does the quality.
USUAL_WEIGHT, QUALITY_WEIGHT = 0.08, 0.2
#: A wish on the item counts this much for its companion.
SHARED_WEIGHT = 0.4
#: An option whose fit to a wish is below this is far from meeting it.
FAR_BELOW = 0.35
#: A companion loses this much for lacking an essential of its own all-round quality.
UNSOUND_COST = 0.1
#: A wish for a direction asks for this share of the options, at that end.
OUTSTANDING_SHARE = 0.1
_NO_OPTIONS = np.zeros(0, np.intp)


class Merits(NamedTuple):
    """Each field has an entry for each option."""

    #: This runs from about 0 to 1.
    score: Floats
    musts_missed: Ints
    lacks_an_essential: Mask
    #: It is unsound, or far from the usual wishes of a shopper who asked nothing special of it.
    is_unusual: Mask


def bears_on_companions(snapshot: Snapshot, criterion: Criterion) -> bool:
    """Tells whether a wish can change which companion is best."""
    knowledge = snapshot.knowledge.get(criterion.attribute)
    if knowledge is None:
        return snapshot.definition.is_supplied(criterion.attribute) or _is_shared(
            snapshot, criterion
        )
    return knowledge.attribute.choice == "multiple" and criterion.op == "="


def _is_shared(snapshot: Snapshot, criterion: Criterion) -> bool:
    """Tells whether the wish holds for the companion too. An amount is meant for the item alone."""
    rules = snapshot.definition.companion
    carries_over = criterion.op == "=" and (
        criterion.value is True or criterion.value in DIRECTIONS
    )
    return rules is not None and criterion.attribute in rules.shared and carries_over


def merits(
    snapshot: Snapshot,
    partner: PartnerRecommender,
    pairings: Pairings,
    criteria: Sequence[Criterion],
    theirs: Ints = _NO_OPTIONS,
    is_an_addition: bool = False,
) -> Merits:
    """`theirs` holds the options that the shopper has, which a new companion need not repeat.

    An addition to what they have is chosen for their uses, and need not be an everyday one.
    """
    size = len(pairings.group)
    missed, lacking = np.zeros(size, np.intp), np.zeros(size, bool)
    fits: list[tuple[float, Floats]] = []
    modes = {
        one: mode
        for one in criteria
        if (mode := mode_for_options(snapshot, pairings, one.attribute, one.value))
    }
    left_out: list[Criterion] = []
    casual = (
        [] if len(theirs) or is_an_addition else _casual_uses(snapshot, pairings, criteria, modes)
    )
    uses = [use for use in modes if use.must] or [use for use in modes if use not in casual]
    for use in criterion_fit.main_uses(uses, snapshot.definition):
        lacking |= modes[use].lacks_an_essential
        if use.must and not is_ordinary(pairings, modes[use].score > FAR_BELOW):
            # A compromise would serve neither, so what gives way is left to a second companion.
            left_out += [one for one, its in modes.items() if use.value in its.mode.gives_way_to]
    for criterion in criteria:
        if column := pairings.supplied.get(criterion.attribute):
            is_met = met_already(pairings, criterion, criteria, theirs)[pairings.group]
            fit = _fit(column, criterion)
            if criterion.value in DIRECTIONS:
                fit = (fit + stands_out(pairings, criterion, column)) / 2
            fit = np.where(is_met, 1.0, fit)
            fits.append((criterion_fit.weight(criterion), fit))
            missed += criterion.must & ~column.satisfies(criterion)
        if (mode := modes.get(criterion)) and criterion not in left_out:
            shift = vote_shifts(partner, criterion)[pairings.companion]
            share = criterion_fit.share_among(criterion, criteria, snapshot.definition)
            share = criterion_fit.GIVING_WAY_SHARE if criterion in casual else share
            fits.append((share * criterion_fit.weight(criterion), mode.score + shift))
    is_unasked, is_unusual = bool(casual) or not fits, np.zeros(size, bool)
    if pairings.rules.usual:
        fit, misses = usual_fit(snapshot, pairings)
        fits.append((1 if is_unasked else USUAL_WEIGHT, fit))
        is_unusual = misses & is_unasked
    for wish in criteria:
        if (shared := _shared_fit(snapshot, partner, wish)) is not None:
            fits.append((SHARED_WEIGHT * criterion_fit.weight(wish), shared[pairings.companion]))
    if partner.all_round:
        fits.append((QUALITY_WEIGHT, partner.all_round.score[pairings.companion]))
    score = sum((weight * fit for weight, fit in fits), np.zeros(size))
    score = score / (sum(weight for weight, _ in fits) or 1)
    if partner.all_round:
        is_unsound = partner.all_round.lacks_an_essential[pairings.companion]
        score, is_unusual = score - UNSOUND_COST * is_unsound, is_unusual | is_unsound
    return Merits(score, missed, lacking, is_unusual)


def _casual_uses(
    snapshot: Snapshot,
    pairings: Pairings,
    criteria: Sequence[Criterion],
    modes: dict[Criterion, Suitability],
) -> list[Criterion]:
    """Returns the uses that give way and are only preferences, unless more is asked of the kit.

    Such a use is no reason to make a special companion the only one.
    """
    attributes, supplied = snapshot.definition.user_attributes, pairings.supplied
    casual = [
        use
        for use in modes
        if not use.must and attributes[use.attribute].modes[str(use.value)].gives_way_to
    ]
    if not casual:
        return []
    asked = [~mode.lacks_an_essential for use, mode in modes.items() if use not in casual]
    asked += [supplied[w.attribute].satisfies(w) for w in criteria if w.attribute in supplied]
    return casual if all(is_ordinary(pairings, meets) for meets in asked) else []


def stands_out(pairings: Pairings, wish: Criterion, column: Column) -> Mask:
    """Marks the values that lie as far in a wished direction as only few companions go.

    A percentile alone would call a short zoom long, because half of all lenses do not zoom.
    """
    sign = 1 if wish.value == "high" else -1
    known, numbers = sign * pairings.supplied[wish.attribute].numbers, sign * column.numbers
    is_beyond = numbers > np.nanquantile(known, 1 - OUTSTANDING_SHARE)
    passes: Mask = is_beyond | (numbers >= np.nanmax(known))
    return passes


def is_ordinary(pairings: Pairings, meets: Mask) -> bool:
    """Tells whether most of the options that come in bundles meet a demand."""
    in_bundles = meets[pairings.bundled[pairings.bundled != NONE]]
    return bool(2 * np.count_nonzero(in_bundles) > len(in_bundles))


def met_already(
    pairings: Pairings, wish: Criterion, criteria: Sequence[Criterion], theirs: Ints
) -> Mask:
    """Tells in which groups one of their own meets a preference. The last entry is for no group.

    Weighty preferences describe one job, such as wide and bright for stars, and go together.
    """
    is_met = np.zeros(len(pairings.models) + 1, bool)
    if len(theirs) and not wish.must:
        weighty = [one for one in criteria if criterion_fit.weight(one) > 1 and not one.must]
        for one in weighty if wish in weighty else [wish]:
            if column := pairings.supplied.get(one.attribute):
                theirs = theirs[column.satisfies(one)[theirs]]
        is_met[pairings.group[theirs]] = True
    return is_met


@cached_until_refit
def usual_fit(snapshot: Snapshot, pairings: Pairings) -> tuple[Floats, Mask]:
    """Returns each option's fit to the usual wishes, and whether it is far from a leading one."""
    usual = [read_condition(wish, snapshot.definition) for wish in pairings.rules.usual]
    weights = np.array([criterion_fit.weight(wish) for wish in usual])
    fits = np.array([_fit(pairings.supplied[wish.attribute], wish) for wish in usual])
    return weights @ fits / weights.sum(), (fits[weights == weights.max()] < FAR_BELOW).any(axis=0)


def everyday_option(snapshot: Snapshot, pairings: Pairings, item: int) -> Ints:
    """Returns the option that best meets the usual wishes, which its owner probably has."""
    options = pairings.options_of(item)
    if not pairings.rules.usual:
        return options[:0]
    return options[np.argsort(-usual_fit(snapshot, pairings)[0][options])[:1]]


def whole_fit(snapshot: Snapshot, wish: Criterion, fit: Floats, options: Ints) -> Floats:
    """Returns each kit's fit to a wish on its item. Amounts, such as weights, are added up."""
    partner, pairings = snapshot.partner, snapshot.pairings
    if not (partner and pairings) or (theirs := _shared_fit(snapshot, partner, wish)) is None:
        return fit
    if whole := added_up(snapshot, wish.attribute, options):
        return criterion_fit.product_attribute_fit(whole, wish)
    shortfall = np.append(1 - theirs[pairings.companion], 0)[options]
    lowered: Floats = fit * (1 - SHARED_WEIGHT * shortfall)
    return lowered


def added_up(snapshot: Snapshot, key: str, options: Ints) -> Column | None:
    """Returns the kits' amounts for an attribute that both parts add to, such as a weight."""
    partner, pairings = snapshot.partner, snapshot.pairings
    if not (partner and pairings and key in pairings.rules.shared):
        return None
    own, its = snapshot.column(key), partner.catalogue.columns.get(key)
    if not (its and own.attribute.type == "number" and own.attribute.unit == its.attribute.unit):
        return None
    added = np.append(np.nan_to_num(its.numbers[pairings.companion]), 0)[options]
    return Column(own.attribute, own.numbers + added)


def _shared_fit(snapshot: Snapshot, partner: PartnerRecommender, wish: Criterion) -> Floats | None:
    """Returns each companion's fit to a wish on the item, if that bears on companions too."""
    column = partner.catalogue.columns.get(wish.attribute)
    return _fit(column, wish) if column and _is_shared(snapshot, wish) else None


def _fit(column: Column, wish: Criterion) -> Floats:
    """Going beyond a bound earns nothing, since in a companion it always costs something else."""
    fit = criterion_fit.product_attribute_fit(column, wish)
    return fit if wish.op == "=" else np.where(column.satisfies(wish), 1.0, fit)


def vote_shifts(partner: PartnerRecommender, criterion: Criterion) -> Floats:
    """Returns how far votes have moved each companion's score for a use that both advisors have."""
    knowledge = partner.knowledge.get(criterion.attribute)
    if knowledge is None or criterion.value not in knowledge.attribute.positions:
        return np.zeros(partner.catalogue.size)
    estimate = knowledge.estimate(criterion)
    return np.where(estimate.votes + estimate.picks > 0, estimate.score - estimate.prior, 0.0)


@cached_until_refit
def mode_for_options(
    snapshot: Snapshot, pairings: Pairings, key: str, value: Value
) -> Suitability | None:
    """Returns the wished mode, judged only on what the options supply, if it asks for any."""
    knowledge = snapshot.knowledge.get(key)
    mode = knowledge and knowledge.modes[knowledge.attribute.positions[str(value)]]
    if not mode:
        return None
    in_a_group, models = pairings.group_of != NONE, pairings.models[pairings.group]
    matches = [
        replace(match, column=column, applies=match.applies[models])
        for match in mode.features
        if (column := pairings.supplied.get(match.criterion.attribute))
        and match.applies[in_a_group].any()
    ]
    if not matches:
        return None
    return judged(mode.mode, matches, snapshot.definition, np.zeros(len(models), bool), [])
