"""This module works out which items take the companions that a shopper owns."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from domain.catalogue.items import Catalogue
from domain.catalogue.pairings import NONE, Pairings
from domain.numeric.arrays import Floats, Ints, Mask
from domain.search.wishes import Gear

#: Companions that together cost less than this share of a typical one tie nobody to a system.
MINOR_SHARE = 0.4


class Keeping(NamedTuple):
    """This says what each group of items lets a shopper keep. The last entry is for no group."""

    #: These are the options whose companion the shopper owns.
    owned: Mask
    #: This is the share of their companions that the group takes.
    share: Floats
    #: The group needs this adapter for them.
    adapter: Ints
    #: These groups take as many of them as any does, on a makeshift adapter only as a last resort.
    is_kept: Mask
    #: The companions that were named would cost this much used.
    worth: float
    #: This is set if they are too cheap to decide what the shopper buys next.
    is_minor: bool


def positions_of(ids: tuple[int, ...], catalogue: Catalogue) -> list[int]:
    """Returns the positions of those of the items that the catalogue still has."""
    return [catalogue.positions[id] for id in ids if id in catalogue.positions]


def keeping(pairings: Pairings, gear: Gear, used_prices: Floats) -> Keeping | None:
    """Returns None if the shopper owns no companions."""
    named = positions_of(gear.partners, pairings.companions)
    fittings = Counter([*pairings.companion_fittings[named].tolist(), *gear.fittings])
    if not fittings:
        return None
    owned = np.isin(pairings.companion, named)
    size = len(pairings.models) + 1
    taken, adapters = np.bincount(pairings.group[owned], minlength=size), np.full(size, NONE)
    for fitting, _ in reversed(fittings.most_common()):
        ways = _ways_to_take_family(pairings, fitting)
        for group, adapter in enumerate(ways):
            taken[group] += adapter is not None and fitting in gear.fittings
            if adapter not in (None, NONE):
                adapters[group] = adapter
    adapters[taken == 0] = NONE
    is_sound = ~pairings.is_makeshift[adapters]
    is_kept = is_sound & (taken >= max(taken[is_sound].max(), 1))
    if not is_kept.any():
        is_kept = taken >= max(taken.max(), 1)
    worth = float(np.nansum(used_prices[named]))
    typical = np.median(np.nan_to_num(used_prices)) if named else 0
    is_minor = not gear.fittings and worth < MINOR_SHARE * typical
    if is_minor:  # They are worth an adapter only where the kit uses one of them.
        adapters[:] = NONE
    return Keeping(owned, taken / fittings.total(), adapters, is_kept, worth, bool(is_minor))


def present_options(pairings: Pairings, gear: Gear, item: int) -> Ints:
    """Returns their companions on an item. One who names none has what the item is sold with."""
    options = pairings.options_of(item)
    if not (gear.partners or gear.fittings):
        return options[np.isin(options, pairings.bundled[item])]
    theirs = positions_of(gear.partners, pairings.companions)
    return options[np.isin(pairings.companion[options], theirs)]


def options_at_hand(pairings: Pairings, gear: Gear) -> Ints:
    """Returns the options of every group whose companion they named, or got with their item."""
    theirs = positions_of(gear.partners, pairings.companions)
    for item in positions_of(gear.items, pairings.items):
        theirs += pairings.companion[present_options(pairings, gear, item)].tolist()
    return np.isin(pairings.companion, theirs).nonzero()[0] if theirs else np.zeros(0, np.intp)


def clear_step_up(pairings: Pairings, key: str, item: int, theirs: Ints) -> float | None:
    """Returns the middle value among the item's options that beat all of the shopper's own."""
    options = pairings.options_of(item)
    better = options[_beats(pairings, key, options, theirs).all(axis=1)]
    values = np.sort(pairings.supplied[key].numbers[better])
    return values.item(len(values) // 2) if len(theirs) and len(values) else None


def adds_something(pairings: Pairings, options: Ints, theirs: Ints) -> Mask:
    """Tells which options beat each of the shopper's own at something. Without steps, all do."""
    stepped = [key for key, supply in pairings.rules.supplies.items() if supply.step]
    if not stepped:
        return ~np.isin(options, theirs)
    beats = np.logical_or.reduce([_beats(pairings, key, options, theirs) for key in stepped])
    adds: Mask = beats.all(axis=1)
    return adds


def better_than(pairings: Pairings, key: str, options: Ints, present: int) -> Mask:
    """Tells which options beat one on an attribute: by its step, or if none does, at all."""
    if (by_a_step := _beats(pairings, key, options, np.array([present]))[:, 0]).any():
        return by_a_step
    column = pairings.supplied[key]
    lead: Floats = column.numbers[options] - column.numbers[present]
    return lead < 0 if column.attribute.metric == "LIB" else lead > 0


def _beats(pairings: Pairings, key: str, options: Ints, theirs: Ints) -> Mask:
    """Returns a row for each option, with an entry for each of the shopper's own."""
    column, step = pairings.supplied[key], pairings.rules.supplies[key].step
    if step is None:
        return np.zeros((len(options), len(theirs)), bool)
    new, old = column.numbers[options, None], column.numbers[theirs]
    beats: Mask = new * step <= old if column.attribute.metric == "LIB" else new / step >= old
    return beats


def in_same_system(pairings: Pairings, item: int) -> Mask:
    """Tells which items take the companions that were made for this one."""
    ways = _ways_to_take(pairings, pairings.item_fittings[item])
    sound = [way is not None and not pairings.is_makeshift[way] for way in ways]
    takes: Mask = np.array([*sound, False])[pairings.group_of]
    return takes


def _ways_to_take(pairings: Pairings, fitting: str) -> list[int | None]:
    own = pairings.item_fittings[pairings.models].tolist()
    return [pairings.adapter_between(one, fitting) for one in own]


def _ways_to_take_family(pairings: Pairings, family: str) -> list[int | None]:
    if family not in pairings.rules.series:
        return _ways_to_take(pairings, family)
    return [pairings.family_fit(model, family).adapter for model in pairings.models.tolist()]
