"""This module tells which kits leave enough of the budget for an everyday companion as well.

A companion that is chosen for a special use may be of no use for the shopper's ordinary one.
"""

import numpy as np

from domain.advice.kits.merits import is_ordinary, mode_for_options, usual_fit
from domain.advice.kits.offers import Offers
from domain.catalogue.criteria import Criterion
from domain.catalogue.pairings import NONE
from domain.learning.snapshot import Snapshot
from domain.numeric.arrays import Mask


def provides_for(snapshot: Snapshot, offers: Offers, use: Criterion) -> Mask | None:
    """Marks the kits that serve a use, or leave the price of an everyday companion that does.

    It returns None if the use needs more than the companions that come in bundles.
    """
    kits, brief = offers.kits, offers.brief
    if not kits or brief.budget is None or brief.gear:
        return None
    pairings, options = kits.pairings, kits.options
    mode = mode_for_options(snapshot, pairings, use.attribute, use.value)
    if not (mode and pairings.rules.usual):
        return None
    serves = ~mode.lacks_an_essential
    if not use.must:  # A use that is only in passing, such as the family, needs an everyday one.
        serves = ~usual_fit(snapshot, pairings)[1]
    if not is_ordinary(pairings, serves):
        return None
    will_do = serves & ~usual_fit(snapshot, pairings)[1] & options.is_for_sale
    will_do &= pairings.adapter == NONE
    if not brief.used_too:
        will_do &= ~options.is_used
    least = np.full(len(pairings.models) + 1, np.nan)
    np.fmin.at(least, pairings.group[will_do], options.price[will_do])
    added = kits.bundles - kits.base
    added = np.where(np.append(serves, False)[pairings.bundled] & (added > 0), added, np.nan)
    is_affordable = kits.total + np.fmin(least[pairings.group_of], added) <= brief.budget
    provides: Mask = np.append(serves, True)[kits.option] | is_affordable
    return provides
