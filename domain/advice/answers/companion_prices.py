"""These answers give what a companion sells for, and judge a price that is asked for one."""

from collections.abc import Sequence

import numpy as np

from domain.advice.answers.buying import verdict_on
from domain.advice.answers.kits import MOST_DESCRIBED
from domain.advice.answers.sentences import answer, the
from domain.advice.explanation.prices import money, price_basis
from domain.advice.ranking.ranking import Ranking
from domain.catalogue.pairings import NONE, Pairings


def likeliest(pairings: Pairings, companions: Sequence[int], items: Sequence[int]) -> list[int]:
    """Narrows companions of like names to those that are made for the first item that has any."""
    for item in items:
        options = pairings.options_of(item)
        native = pairings.companion[options[pairings.adapter[options] == NONE]]
        if found := [one for one in companions if one in native]:
            return found
    return list(companions)


def sold_with(ranking: Ranking, item: int, named: Sequence[int]) -> list[int]:
    """Returns the companion in an offer for an item, which is its bundle's unless one is named."""
    pairings = ranking.snapshot.pairings
    assert pairings
    option = pairings.bundled.item(item)
    bundled = [] if option == NONE else [pairings.companion.item(option)]
    if named and not set(bundled) & set(named):
        return likeliest(pairings, named, [item])[:1]
    return bundled


def companion_prices(
    ranking: Ranking,
    companions: Sequence[int],
    item: int | None,
    amount: float | None,
    is_used: bool,
) -> str:
    """With an item, the prices and the amount are for the item and the companion together."""
    shortlist, partner = ranking.shortlist, ranking.snapshot.partner
    assert partner
    assert partner.prices
    assert ranking.snapshot.prices
    if not companions:
        noun = partner.catalogue.definition.noun
        return answer(f"I cannot find that {noun} in my catalogue, so I have no price for it")
    lines = []
    for at in companions[:MOST_DESCRIBED]:
        name, parts = f"the {partner.catalogue.items[at].name}", [(partner.prices, at)]
        if item is not None:
            name = f"{the(ranking, item)} with {name}"
            parts.append((ranking.snapshot.prices, item))
        new, used = np.sum([(one.new[place], one.used[place]) for one, place in parts], 0).tolist()
        if item is not None and sold_with(ranking, item, ()) == [at]:
            new = float(np.fmin(new, ranking.snapshot.prices.bundle[item]))
        both = {"new": new, "used": used}
        usual = " or ".join(f"{money(shortlist, n)} {kind}" for kind, n in both.items() if n >= 0)
        if not usual:
            lines.append(f"I have no price of today for {name}")
        elif amount is None:
            lines.append(f"{name} usually sells for about {usual}")
        else:
            verdict = verdict_on(amount, new, used, is_used)
            lines.append(
                f"{money(shortlist, amount)} for {name} is {verdict}. "
                f"It usually sells for about {usual}"
            )
    return answer(*lines, price_basis(shortlist))
