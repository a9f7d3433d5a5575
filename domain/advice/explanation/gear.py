"""These sentences speak of what a shopper owns, and of what a kit still leaves them to buy."""

import numpy as np
from msgspec.structs import replace

from domain.advice.explanation.buying_used import better_used
from domain.advice.explanation.fitting import fit_warning
from domain.advice.explanation.prices import money, priced_parts, summed, total_line
from domain.advice.explanation.upgrades import no_upgrade
from domain.advice.kits.gear import positions_of
from domain.advice.kits.merits import bears_on_companions
from domain.advice.kits.offers import Offers, with_kits
from domain.advice.kits.owners import unmet_by_their_own
from domain.advice.kits.parts import (
    companion_of,
    parts_of,
    parts_of_second,
    second_companion,
)
from domain.advice.ranking.own_item import offers_for_own_item, parts_for_own_item
from domain.advice.ranking.ranking import Ranking, wish_term
from domain.advice.ranking.safeguards import named_uses, use_name, wished_mode, wished_uses
from domain.advice.ranking.shortlist import Shortlist
from domain.advice.ranking.upgrades import (
    far_below,
    has_outgrown_their_system,
    is_an_upgrade,
    is_renewed,
)
from domain.catalogue.criteria import DIRECTIONS
from domain.catalogue.criterion_fit import main_uses
from domain.catalogue.pairings import NONE
from domain.learning.snapshot import Snapshot
from domain.numeric.arrays import Floats, Mask
from domain.search.wishes import Gear
from domain.text import wording

#: A companion is worth naming if it raises the shopper's own item this much for their uses.
NOTABLE_GAIN = 0.08
#: Gear that scores this much for their uses needs no replacing.
WELL_SERVED_FROM = 0.7


def gear_names(snapshot: Snapshot, gear: Gear) -> list[str]:
    """Names the gear for people who may not be its owner."""
    return [label.removeprefix("Your ") for label, _ in gear_labels(snapshot, gear)]


def gear_labels(snapshot: Snapshot, gear: Gear) -> list[tuple[str, Gear]]:
    """Returns a label for each thing that the shopper owns, with that thing alone."""
    items = [snapshot.items[at] for at in positions_of(gear.items, snapshot.catalogue)]
    labels = [(f"Your {item.name}", Gear(items=(item.id,))) for item in items]
    if partner := snapshot.partner:
        catalogue, plural = partner.catalogue, partner.catalogue.definition.plural
        for item in (catalogue.items[at] for at in positions_of(gear.partners, catalogue)):
            labels.append((f"Your {item.name}", Gear(partners=(item.id,))))
        for fitting in gear.fittings:
            name = partner.pairings.family_label(fitting) if partner.pairings else fitting
            labels.append((f"Your {name} {plural}", Gear(fittings=(fitting,))))
    second = f"As a second {snapshot.definition.noun}"
    labels += [(second, Gear(wants_a_spare=True))] * gear.wants_a_spare
    labels += [(f"Another {snapshot.definition.noun}", Gear(is_replacing=True))] * gear.is_replacing
    return labels + [("Open to switching", Gear(may_switch=True))] * gear.may_switch


def gear_advice(ranking: Ranking) -> list[str]:
    """Returns what a shopper should hear before they read the list."""
    shortlist = ranking.shortlist
    if not (shortlist.count and (shortlist.search.gear or shortlist.offers.kits)):
        return []
    first = ranking.top(1)[0].item
    lines = (
        no_upgrade,
        fit_warning,
        companion_first,
        _well_served,
        second_companion_advice,
        _switching,
        better_used,
    )
    return list(filter(None, (line(shortlist, first) for line in lines)))


def afresh(shortlist: Shortlist, *without: str) -> Ranking:
    """Ranks whole kits as if the shopper had no companions, and no wish on those attributes."""
    search = replace(shortlist.search, gear=Gear(shortlist.search.gear.items), bare=False)
    for key in without:
        search = search.without(key)
    return Ranking(Shortlist(shortlist.snapshot, search, shortlist.method))


def companion_first(shortlist: Shortlist, first: int) -> str:
    """Says so if the right companion would do more for the uses than another item would."""
    snapshot, kits = shortlist.snapshot, shortlist.offers.kits
    gear = shortlist.search.gear
    # Companions that are known only by their fitting may be better than any that could be named.
    if not (kits and shortlist.owned) or gear.fittings or gear.wants_a_spare:
        return ""
    own = shortlist.owned[-1]
    if first == shortlist.offers.renewed:
        parts = parts_of(snapshot, shortlist.offers, own)
    else:
        is_open = wished_uses(shortlist) and not shortlist.offers.brief.wants_a_change
        helps = is_open and _would_help_more(shortlist, first)
        parts = parts_for_own_item(shortlist) if helps else []
    if not parts:
        return ""
    noun = wording.with_article(kits.pairings.companions.definition.noun)
    return (
        f"{wording.sentence_start(noun)} would help more than a new {snapshot.definition.noun}: "
        f"{priced_parts(shortlist, parts)} on your {snapshot.items[own].name}."
    )


def _would_help_more(shortlist: Shortlist, first: int) -> bool:
    """Tells whether their item with the best companion beats the first kit, or its item alone."""
    kits, own = shortlist.offers.kits, shortlist.owned[-1]
    assert kits
    # What they have is taken to be their own companions, or else the one in their item's bundle.
    as_it_is = shortlist.offers.brief._replace(budget=None, bare=True)
    if not kits.keeping and (bundled := kits.pairings.bundled[own]) != NONE:
        sold_with = kits.pairings.companions.items[kits.pairings.companion[bundled]]
        as_it_is = as_it_is._replace(gear=Gear(partners=(sold_with.id,)))
    present = with_kits(shortlist.snapshot, as_it_is)
    if present.kits is None or present.kits.option[own] == NONE:
        return False
    now, offered = _for_their_uses(shortlist, present), _for_their_uses(shortlist, shortlist.offers)
    for_theirs = offers_for_own_item(shortlist)
    for mode in (wished_mode(shortlist, use) for use in wished_uses(shortlist)):
        still_lacks = for_theirs.rejudged(mode, shortlist.snapshot).lacks_an_essential[own]
        if still_lacks and not shortlist.rejudged(mode).lacks_an_essential[first]:
            return False
    improved = _for_their_uses(shortlist, for_theirs)[own]
    return bool(improved >= max(now[own] + NOTABLE_GAIN, min(now[first], offered[first])))


def _well_served(shortlist: Shortlist, first: int) -> str:
    """Says so if the gear that they named is nearly as good for their uses as the first choice."""
    snapshot, gear, uses = shortlist.snapshot, shortlist.search.gear, wished_uses(shortlist)
    if not (shortlist.offers.kits and shortlist.owned and gear.partners and uses):
        return ""
    own, definition = shortlist.owned[-1], snapshot.definition
    wished = {wish.attribute for wish in shortlist.search.wishes if not wish.assumed}
    if any(
        key in definition.product_attributes and not definition.is_budget(key) for key in wished
    ):
        return ""  # They have said what their own lacks.
    if gear.wants_a_spare or first == own or not is_an_upgrade(shortlist)[first]:
        return ""
    needed = unmet_by_their_own(snapshot, shortlist.search, assumed=True)
    if has_outgrown_their_system(shortlist) or any(one.value not in DIRECTIONS for one in needed):
        return ""
    present = with_kits(snapshot, shortlist.offers.brief._replace(budget=None, bare=True))
    modes = [present.rejudged(wished_mode(shortlist, use), snapshot) for use in uses]
    companion = companion_of(present, own)
    if companion is None or any(mode.lacks_an_essential[own] for mode in modes):
        return ""
    now, offered = _for_their_uses(shortlist, present), _for_their_uses(shortlist, shortlist.offers)
    if now[own] < WELL_SERVED_FROM or offered[first] >= now[own] + NOTABLE_GAIN:
        return ""
    assert present.kits
    names = snapshot.items[own].name, present.kits.pairings.companions.items[companion].name
    return (
        f"Your {names[0]} and {names[1]} already do well for "
        f"{wording.listed([use_name(shortlist, use) for use in uses])}, "
        f"so a new {snapshot.definition.noun} would add only a little."
    )


def _for_their_uses(shortlist: Shortlist, offers: Offers) -> Floats:
    modes = (wished_mode(shortlist, use) for use in wished_uses(shortlist))
    scores: Floats = np.mean([offers.rejudged(one, shortlist.snapshot).score for one in modes], 0)
    return scores


def second_companion_advice(shortlist: Shortlist, first: int) -> str:
    """Names another companion for a use that the one in the first kit cannot serve."""
    snapshot, offers, uses = shortlist.snapshot, shortlist.offers, named_uses(shortlist)
    if not offers.kits or len(uses) < 2:
        return ""
    noun, budget = offers.kits.pairings.companions.definition.noun, offers.brief.budget
    main = main_uses(wished_uses(shortlist) or uses, snapshot.definition)
    # The kit's companion was chosen for a sole main use, so another would contradict it.
    for use in (use for use in uses if [use] != main):
        if (option := second_companion(snapshot, offers, first, use)) is not None:
            parts = parts_of_second(snapshot, offers, first, option)
            total = offers.kits.total.item(first) + sum(part.amount for part in parts)
            over = ", which is over your budget" * (budget is not None and total > budget)
            return (
                f"For {use_name(shortlist, use)}, the {snapshot.items[first].name} needs a second "
                f"{noun}. With {priced_parts(shortlist, parts)} it comes to "
                f"{summed(shortlist, total, parts_of(snapshot, offers, first) + parts)}{over}."
            )
    return ""


def _switching(shortlist: Shortlist, first: int) -> str:
    """Names the best item that leaves the shopper's companions behind, and what that costs."""
    snapshot, kits = shortlist.snapshot, shortlist.offers.kits
    gear = shortlist.search.gear
    if (
        not (kits and kits.keeping)
        or kits.keeping.is_minor
        or gear.may_switch
        or gear.wants_a_spare
        or first in shortlist.owned
    ):
        return ""
    groups, plural = kits.pairings.group_of, kits.pairings.companions.definition.plural
    if not (shortlist.mask & (kits.keeping.share[groups] > 0)).any():
        return f"Nothing that fits your wishes works fully with your {plural}."
    worth = money(shortlist, kits.keeping.worth) if kits.keeping.worth else ""
    resale = worth and f" Your {plural} would sell for at most about {worth}."
    if not (shortlist.mask & kits.keeping.is_kept[groups]).any():
        return resale.strip()  # Their own wishes leave the system, so they need no persuading.
    if not kits.keeping.is_kept[groups[first]] and has_outgrown_their_system(shortlist):
        return (
            f"Within these limits, nothing that takes your {plural} is a clear step up, "
            f"so I would switch.{resale}"
        )
    if not kits.keeping.share[groups[first]]:
        return ""
    ranking = afresh(shortlist)
    ranked = ranking.best(snapshot.catalogue.size)
    is_other = ~kits.keeping.is_kept[groups] & (groups != NONE)
    if shortlist.owned:
        is_other &= is_an_upgrade(ranking.shortlist) & ~is_renewed(ranking.shortlist)
    if not (shortlist.owned or is_other[ranked].any()):
        return f"No kit of another system fits, so keeping your {plural} is the cheaper way."
    is_other &= _serves_as_well(ranking.shortlist, shortlist, first)
    if not (others := ranked[(is_other & ~far_below(snapshot, first))[ranked]].tolist()):
        return ""
    price = total_line(ranking.shortlist, others[0]).replace("About", "about", 1)
    return f"Switching to the {snapshot.items[others[0]].name} would cost {price}.{resale}"


def _serves_as_well(switched: Shortlist, kept: Shortlist, first: int) -> Mask:
    """Marks the kits that do each job of a companion as well as the first does with their own."""
    serves = np.ones(kept.snapshot.catalogue.size, bool)
    for wish in kept.criteria:
        if bears_on_companions(kept.snapshot, wish):
            serves &= wish_term(switched, wish).fit >= wish_term(kept, wish).fit[first]
    return serves
