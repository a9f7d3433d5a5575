"""These sentences tell an owner when their money buys nothing better than what they have."""

import numpy as np

from domain.advice.explanation.prices import market_prices, total_line
from domain.advice.kits.gear import in_same_system
from domain.advice.kits.offers import is_spending_limit
from domain.advice.kits.owners import unmet_by_their_own
from domain.advice.ranking.shortlist import Shortlist
from domain.advice.ranking.upgrades import is_an_upgrade, is_renewed
from domain.numeric.arrays import Mask


def no_upgrade(shortlist: Shortlist, first: int) -> str:
    is_an_addition = shortlist.search.gear.wants_a_spare or shortlist.offers.adding is not None
    if not shortlist.owned or is_an_addition or is_an_upgrade(shortlist)[first]:
        return ""
    kits, name = shortlist.offers.kits, shortlist.snapshot.items[shortlist.owned[-1]].name
    upgrades, which = is_an_upgrade(shortlist) & shortlist.mask, ""
    if upgrades.any():
        which = " that has what your use needs"
        if kits and kits.keeping and not (upgrades & _in_their_system(shortlist)).any():
            which = f" that takes your {kits.pairings.companions.definition.plural}"
    verdict = f"Within these limits, nothing{which} is a step up from your {name}"
    if unmet_by_their_own(shortlist.snapshot, shortlist.search):
        verdict = f"Within these limits, that change gives up something of your {name}."
    else:
        verdict += ", so I would keep it."
    lines = [verdict, _cheapest_upgrade(shortlist)]
    return " ".join([*filter(None, lines), "The nearest are below."])


def _cheapest_upgrade(shortlist: Shortlist) -> str:
    """Names the cheapest step up that only the budget keeps out, by preference in their system."""
    snapshot, search = shortlist.snapshot, shortlist.search
    limit = next((must for must in shortlist.musts if is_spending_limit(must, snapshot)), None)
    if not (limit and snapshot.prices):
        return ""
    wider = Shortlist(snapshot, search.changing(limit, ()), shortlist.method)
    prices = snapshot.prices.market(True).bare
    among = is_an_upgrade(wider) & ~is_renewed(wider) & wider.mask & ~shortlist.mask
    among &= prices.known
    if (in_system := among & _in_their_system(shortlist)).any():
        among = in_system
    if not among.any():
        return ""
    item = int(np.where(among, prices.numbers, np.inf).argmin())
    price = market_prices(wider, item) or total_line(wider, item)
    return f"A real step up starts with the {snapshot.items[item].name}, at {price}."


def _in_their_system(shortlist: Shortlist) -> Mask:
    if not (kits := shortlist.offers.kits):
        return np.ones(shortlist.snapshot.catalogue.size, bool)
    if kits.keeping:
        return kits.keeping.is_kept[kits.pairings.group_of]
    return in_same_system(kits.pairings, shortlist.owned[-1])
