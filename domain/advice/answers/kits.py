"""These answers are about the other half of a kit: its facts, the whole kit's, and what fits."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.advice.answers.findings import finding
from domain.advice.answers.scales import lead
from domain.advice.answers.sentences import answer, the
from domain.advice.answers.topics import Enquiry, direction
from domain.advice.explanation.fitting import exceptions
from domain.advice.explanation.prices import (
    cost,
    market_prices,
    money,
    price_basis,
    shop_link,
    summed,
    total_line,
)
from domain.advice.kits.choosing import adapter_prices
from domain.advice.kits.gear import positions_of
from domain.advice.kits.parts import KitPart, adapter_parts, companion_of, parts_of
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import phrasing
from domain.catalogue.pairings import NONE, Pairings
from domain.text.wording import listed, mid_sentence

MOST_DESCRIBED = 3


def companion_facts(ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry]) -> str:
    """Answers for each item's companion, and names it."""
    pairings, lines = _pairings(ranking), []
    for item in items:
        if (companion := companion_of(ranking.shortlist.offers, item)) is None:
            lines.append(_without_companion(ranking, item, topics))
            continue
        found = "; ".join(_fact(ranking, item, companion, topic) for topic in topics)
        reply = _reply([_holds(pairings, companion, topic) for topic in topics])
        name = pairings.companions.items[companion].name
        noun = pairings.companions.definition.noun
        lines.append(f"{reply}The {noun} with {the(ranking, item)}, the {name}: {found}")
    return answer(*lines)


def whole_facts(ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry]) -> str:
    """Adds up an amount over the item and its companion, and gives any other fact for both."""
    pairings, shortlist, lines = _pairings(ranking), ranking.shortlist, []
    nouns = ranking.snapshot.definition.noun, pairings.companions.definition.noun
    for topic in topics:
        if way := direction(topic, ranking.snapshot.definition):
            lines.append(lead(ranking, shortlist.whole_column(topic.attribute), items, way))
    for item in items:
        if (companion := companion_of(shortlist.offers, item)) is None:
            lines.append(_without_companion(ranking, item, topics))
            continue
        found = []
        for topic in topics:
            own = shortlist.column(topic.attribute)
            its = pairings.companions.columns[topic.attribute]
            units = own.attribute.unit, its.attribute.unit
            is_known = own.known[item] and its.known[companion]
            if own.attribute.type == "number" and is_known and units[0] == units[1]:
                amounts = own.numbers.item(item), its.numbers.item(companion)
                total, *each = (phrasing.show(own.attribute, n) for n in (sum(amounts), *amounts))
                found.append(f"{total} in all ({nouns[0]} {each[0]} + {nouns[1]} {each[1]})")
                if any(part.companion is None for part in _parts(ranking, item)):
                    found[-1] += ", not counting the adapter"
            else:
                each = [finding(ranking, item, topic).text, _fact(ranking, item, companion, topic)]
                found.append(f"{nouns[0]}: {each[0]}; {nouns[1]}: {each[1]}")
        name = pairings.companions.items[companion].name
        lines.append(f"{the(ranking, item)} with the {name}: {'; '.join(found)}")
    return answer(*lines)


def kit_total(shortlist: Shortlist, item_id: int, companion_id: int) -> str:
    """Gives the price of a kit that the shopper puts together, and says if it breaks the budget."""
    snapshot = shortlist.snapshot
    paired = Shortlist(snapshot, replace(shortlist.search, paired=(item_id, companion_id)))
    item, kits = snapshot.catalogue.positions[item_id], paired.offers.kits
    assert kits
    total, budget = kits.total.item(item), paired.offers.brief.budget
    price = summed(paired, total, parts_of(snapshot, paired.offers, item))
    if budget is not None and total > budget:
        price += f", which is {money(paired, total - budget)} over your budget"
    return answer(f"that comes to about {price}")


def bare_prices(ranking: Ranking, items: Sequence[int]) -> str:
    """Gives what each item costs with no companion."""
    shortlist, pairings, lines = ranking.shortlist, _pairings(ranking), []
    bare = Shortlist(ranking.snapshot, replace(shortlist.search, bare=True))
    noun = pairings.companions.definition.noun
    for item in items:
        price = market_prices(shortlist, item) or total_line(bare, item)
        is_whole = pairings.group_of[item] == NONE
        how = f"has no separate {noun}, and sells for" if is_whole else "sells for"
        lines.append(f"{the(ranking, item)} {how} {price}")
    return answer(*lines, price_basis(shortlist))


def _without_companion(ranking: Ranking, item: int, topics: Sequence[Enquiry]) -> str:
    pairings = _pairings(ranking)
    noun, known = pairings.companions.definition.noun, ranking.snapshot.catalogue.columns
    how = "has no separate" if pairings.group_of[item] == NONE else "is offered with no"
    own = "; ".join(finding(ranking, item, one).text for one in topics if one.attribute in known)
    return f"{the(ranking, item)} {how} {noun}" + (own and f". By itself: {own}")


def _fact(ranking: Ranking, item: int, companion: int, topic: Enquiry) -> str:
    pairings, key = _pairings(ranking), topic.attribute
    column = pairings.companions.columns[key]
    if pairings.companions.definition.is_budget(key):
        part = next((one for one in _parts(ranking, item) if one.companion == companion), None)
        return cost(ranking.shortlist, part) if part else "yours already"
    if key in pairings.supplied:  # It depends on the item that the companion is on.
        return finding(ranking, item, topic).text
    if not column.known[companion]:
        return f"I have no data on {mid_sentence(column.attribute.label)}"
    return phrasing.fact(column.attribute, column.at(companion))


def _holds(pairings: Pairings, companion: int, topic: Enquiry) -> bool | None:
    column = pairings.companions.columns[topic.attribute]
    if not isinstance(topic.value, bool) or not column.known[companion]:
        return None
    return bool(column.satisfies(topic.criterion)[companion])


def _reply(holds: list[bool | None]) -> str:
    return "" if None in holds else "Yes. " if all(holds) else "Partly. " if any(holds) else "No. "


def fit(
    ranking: Ranking, items: Sequence[int], companions: Sequence[int], fittings: Sequence[str]
) -> str:
    """Says whether companions go on each item: directly, with which adapter, or not at all.

    With none given it goes by the shopper's own, and else by the one in each item's kit.
    """
    pairings, gear = _pairings(ranking), ranking.shortlist.search.gear
    theirs = positions_of(gear.partners, pairings.companions)
    if not (companions or fittings):
        companions, fittings = theirs, gear.fittings
    definition, lines = pairings.companions.definition, []
    warnings: list[str] = []
    for item in items:
        if pairings.group_of[item] == NONE:
            lines.append(f"{the(ranking, item)} takes no other {definition.plural}")
            continue
        in_kit = companion_of(ranking.shortlist.offers, item)
        options = pairings.options_of(item)
        taken = {pairings.companion.item(at): pairings.adapter.item(at) for at in options}
        ways: dict[int | None, list[str]] = {}
        meant = _likeliest_for(pairings, item, companions, theirs)
        for one in meant or ([] if fittings or in_kit is None else [in_kit]):
            name = f"{'your' if one in theirs else 'the'} {pairings.companions.items[one].name}"
            if why := pairings.why_not(item, one):
                lines.append(f"{name} will not work properly on {the(ranking, item)}. {why}")
            else:
                ways.setdefault(taken.get(one), []).append(name)
        for family in fittings:
            name = f"{pairings.family_label(family)} {definition.plural}"
            way, misfits = pairings.family_fit(item, family)
            if way is None and misfits:
                lines.append(f"{name} will not work properly on {the(ranking, item)}")
                warnings.append(misfits[0].why)
            else:
                ways.setdefault(way, []).append(f"some {name}" if misfits else name)
                warnings += exceptions(misfits)
        lines += [_way(ranking, item, way, names) for way, names in ways.items()]
        adapters = (way for way in ways if way is not None and way != NONE)
        warnings += [pairings.rules.adapters[way].note for way in adapters]
    series = pairings.rules.series
    unsaid = [one for one in dict.fromkeys(warnings) if not any(one in line for line in lines)]
    lines += [*unsaid, *(series[one].note for one in fittings if one in series)]
    return answer(*lines) or which_ones(ranking)


def _likeliest_for(
    pairings: Pairings, item: int, companions: Sequence[int], theirs: Sequence[int]
) -> Sequence[int]:
    """A name that several fittings share means the one that suits the item best."""
    if set(companions) <= set(theirs):
        return companions
    fitting, fittings = pairings.item_fittings[item], pairings.companion_fittings
    ways = {one: pairings.adapter_between(fitting, fittings[one]) for one in companions}
    native = [one for one, way in ways.items() if way == NONE]
    adapted = [one for one, way in ways.items() if way is not None]
    return (native or adapted or companions[:1])[:MOST_DESCRIBED]


def which_ones(ranking: Ranking) -> str:
    noun = _pairings(ranking).companions.definition.noun
    return f"Tell me which {noun} you have, as in “I have a …”, and I will check whether it fits."


def _way(ranking: Ranking, item: int, way: int | None, names: list[str]) -> str:
    pairings, who, name = _pairings(ranking), listed(names), the(ranking, item)
    if way is None:
        return f"{who} will not work on {name}, even with an adapter that I know of"
    if way == NONE:
        return f"{who} will go on {name} directly, with no adapter"
    adapter, shortlist = pairings.rules.adapters[way], ranking.shortlist
    price = money(shortlist, adapter_prices(pairings, shortlist.search.stretch).item(way))
    ends = [pairings.family_label(one) for one in (adapter.companion, adapter.item)]
    return (
        f"{who} will work on {name} with the {adapter.name} ({price}), "
        f"which joins the {ends[0]} to the {ends[1]}"
    )


def in_detail(ranking: Ranking, companions: Sequence[int], topics: Sequence[Enquiry] = ()) -> str:
    """Gives the price, character and main facts of companions, and where each is for sale."""
    partner, lines = ranking.snapshot.partner, []
    assert partner
    assert partner.prices
    market = partner.prices.market(ranking.shortlist.search.stretch)
    today, rules = partner.prices.budget.today, _pairings(ranking).rules
    shared = [
        partner.catalogue.columns[key]
        for key in dict.fromkeys([*(one.attribute for one in topics), *rules.shared])
        if key in partner.catalogue.columns and not partner.catalogue.definition.is_budget(key)
    ]
    budget = ranking.shortlist.offers.brief.budget
    for at in companions[:MOST_DESCRIBED]:
        one, price = partner.catalogue.items[at], market.bare.numbers.item(at)
        part = KitPart(one.name, price, bool(market.is_used[at]))
        facts = [cost(ranking.shortlist, part)] if price >= 0 else []
        if adapter := _adapter_for_their_item(ranking, at):
            facts.append(f"plus the {adapter.name} ({cost(ranking.shortlist, adapter)})")
            price += adapter.amount
        facts += ["over your budget"] * (budget is not None and price > budget)
        facts += [phrasing.fact(c.attribute, c.at(at)) for c in shared if c.known[at]]
        lines.append(answer(f"{one.name}: {', '.join(facts)}", one.description or ""))
        lines.append(shop_link(ranking.shortlist, today, part) if today else "")
    return "\n".join(filter(None, lines))


def _adapter_for_their_item(ranking: Ranking, companion: int) -> KitPart | None:
    pairings, shortlist = _pairings(ranking), ranking.shortlist
    if not shortlist.owned:
        return None
    options = pairings.options_of(shortlist.owned[-1])
    adapters = pairings.adapter[options[pairings.companion[options] == companion]].tolist()
    return next(iter(adapter_parts(pairings, adapters, shortlist.search.stretch)), None)


def _parts(ranking: Ranking, item: int) -> list[KitPart]:
    return parts_of(ranking.snapshot, ranking.shortlist.offers, item)


def _pairings(ranking: Ranking) -> Pairings:
    assert ranking.snapshot.pairings
    return ranking.snapshot.pairings
