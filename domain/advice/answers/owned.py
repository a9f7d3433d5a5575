"""These answers are about what the shopper owns: what it is, its worth, and leaving it behind."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from domain.advice.answers.findings import having
from domain.advice.answers.sentences import answer, the, with_price
from domain.advice.answers.standing import best_fitting, first_choice
from domain.advice.answers.topics import Enquiry
from domain.advice.answers.verdicts import gain_over
from domain.advice.explanation.gear import afresh, companion_first, gear_labels
from domain.advice.explanation.prices import money, price_basis, priced_parts
from domain.advice.kits.gear import in_same_system, positions_of
from domain.advice.ranking.own_item import parts_for_own_item
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.safeguards import wished_uses
from domain.advice.ranking.upgrades import is_an_upgrade
from domain.catalogue.pairings import NONE
from domain.text.wording import listed

NOTHING_OWNED = (
    "I have no data on what you own. If it is in my catalogue, say “I have a …” with its name."
)


def gear_list(ranking: Ranking) -> str:
    gear = replace(ranking.shortlist.search.gear, may_switch=False)
    labels = [label.replace("Your", "your", 1) for label, _ in gear_labels(ranking.snapshot, gear)]
    if not labels:
        return NOTHING_OWNED
    return answer(f"I know of {listed(labels)}", "say “I sold the …” to remove one")


def upgrade(
    ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry] = ()
) -> tuple[str, tuple[int, ...]]:
    """Sets the items, or else the first choice, against the shopper's own, and returns the one."""
    shortlist = ranking.shortlist
    if not shortlist.owned:
        return NOTHING_OWNED, ()
    own, better = shortlist.owned[-1], is_an_upgrade(shortlist)
    # "Is full frame worth it?" is about the best such item, whatever is in view.
    products = ranking.snapshot.definition.product_attributes
    kinds = (having(ranking, t) for t in topics if t.attribute in products and t.value is not None)
    others = np.logical_and.reduce([np.arange(len(better)) != own, *kinds])
    items = [item for item in items if others[item] and item not in shortlist.owned]
    if not items:
        if (best := best_fitting(ranking, others)) is None:
            return answer("nothing else fits your wishes, so I would keep what you have"), ()
        items = [best]
    name, steps = ranking.snapshot.items[own].name, [item for item in items if better[item]]
    verdict = f"no: I see no clear step up from your {name} in {the(ranking, *items)}"
    if steps:
        verdict = f"yes: {with_price(ranking, steps[0])} is a step up from your {name}"
    judged = tuple(steps or items)[:1]
    if first_choice(ranking) == own and (instead := companion_first(shortlist, own)):
        verdict = f"I would keep your {name}. {instead}"
    return f"{answer(verdict)}\n{gain_over(ranking, judged, own)}", judged


def companion_or_item(ranking: Ranking) -> str:
    """Says whether the money would do more in a companion for the shopper's own item."""
    shortlist, snapshot = ranking.shortlist, ranking.snapshot
    assert snapshot.pairings
    if not shortlist.owned:
        return NOTHING_OWNED
    theirs, own = snapshot.pairings.companions.definition, snapshot.items[shortlist.owned[-1]].name
    if snapshot.pairings.group_of[shortlist.owned[-1]] == NONE:
        return answer(f"no: your {own} takes no other {theirs.plural}")
    if shortlist.count and (advice := companion_first(shortlist, ranking.top(1)[0].item)):
        return advice
    if not shortlist.offers.brief.criteria:
        return answer("that depends on what it is for, so tell me that first")
    if not (parts := parts_for_own_item(shortlist)):
        return answer(f"no: within these limits I know no better {theirs.noun} for your {own}")
    verdict = f"I expect more from a new {snapshot.definition.noun}"
    if shortlist.search.gear.fittings or not (shortlist.count and wished_uses(shortlist)):
        verdict = f"that depends on the {theirs.plural} that you have"
    return answer(verdict, f"for your {own} I would get {priced_parts(shortlist, parts)}")


def resale(ranking: Ranking, items: Sequence[int], companions: Sequence[int]) -> str:
    """Gives the used prices of some items and companions."""
    shortlist, known = ranking.shortlist, _used_prices(ranking, items, companions)
    if not known:
        return NOTHING_OWNED
    lines = [
        f"{name} sells for about {money(shortlist, price)} used"
        if price >= 0
        else f"I have no used price for {name}"
        for name, price in known
    ]
    if len(priced := [price for _, price in known if price >= 0]) > 1:
        lines = [f"{'; '.join(lines)}. That is about {money(shortlist, sum(priced))} in all"]
    return answer(*lines, "a dealer would pay you less than that", price_basis(shortlist))


def _used_prices(
    ranking: Ranking, items: Sequence[int], companions: Sequence[int]
) -> list[tuple[str, float]]:
    snapshot, gear, found = ranking.snapshot, ranking.shortlist.search.gear, []
    for source, some, ids in (
        (snapshot, items, gear.items),
        (snapshot.partner, companions, gear.partners),
    ):
        for at in some:
            assert source
            one = source.catalogue.items[at]
            price = source.prices.used.item(at) if source.prices else np.nan
            found.append((f"{'your' if one.id in ids else 'the'} {one.name}", price))
    return found


def switching(ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry]) -> str:
    """Prices a whole kit of another system, and takes off what the shopper's gear would fetch."""
    snapshot, shortlist, pairings = ranking.snapshot, ranking.shortlist, ranking.snapshot.pairings
    assert pairings
    anew = afresh(shortlist, *(topic.attribute for topic in topics))
    among = np.logical_and.reduce([pairings.group_of != NONE, *(having(anew, t) for t in topics)])
    if shortlist.owned and not topics:
        among &= ~in_same_system(pairings, shortlist.owned[-1])
    if (item := items[0] if items else best_fitting(anew, among)) is None:
        return answer("no such kit fits your wishes, so I have no price for a switch")
    theirs = positions_of(shortlist.search.gear.partners, pairings.companions)
    worth = float(np.nansum([price for _, price in _used_prices(ranking, shortlist.owned, theirs)]))
    lines = [f"to switch, I would get {with_price(anew, item)}"]
    assert snapshot.prices
    total = anew.shortlist.column(snapshot.prices.budget.attribute).numbers.item(item)
    if worth and total >= 0:
        rest = (
            f"leaves about {money(shortlist, total - worth)} to pay"
            if total > worth
            else "covers it"
        )
        lines.append(
            f"your gear would sell for at most about {money(shortlist, worth)}, which {rest}"
        )
    return answer(*lines, price_basis(shortlist))
