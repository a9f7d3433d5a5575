"""This sentence tells a shopper when buying used would get them what their first kit lacks."""

from msgspec.structs import replace

from domain.advice.explanation.prices import priced_parts, total_line
from domain.advice.kits.offers import second_hand_attribute
from domain.advice.kits.parts import parts_of
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.advice.ranking.upgrades import LEAST_UPGRADE, against_their_own, classes_below
from domain.advice.ranking.value import is_outdated, weighty_preferences
from domain.catalogue.criteria import Criterion
from domain.text.wording import mid_sentence


def better_used(shortlist: Shortlist, first: int) -> str:
    snapshot, search, brief = shortlist.snapshot, shortlist.search, shortlist.offers.brief
    if not (shortlist.offers.kits and brief.budget) or brief.used_too or brief.new_only:
        return ""
    wants_new = any(one.attribute == second_hand_attribute(snapshot) for one in shortlist.criteria)
    if search.paired or wants_new or not _leaves_something_to_wish(shortlist, first):
        return ""
    used = Shortlist(snapshot, replace(search, stretch=True), shortlist.method)
    best = Ranking(used).top(1)[0].item if used.count else first
    if best == used.offers.renewed and (parts := parts_of(snapshot, used.offers, best)):
        keeping = f"keep your {snapshot.items[best].name} and add {priced_parts(used, parts)}"
        return f"If used is fine, I would {keeping}."
    if best == first or not (why := _gain(shortlist, first, used, best)):
        return ""
    price = total_line(used, best).replace("About", "about", 1)
    name = snapshot.items[best].name
    return f"If used is fine, I would get the {name} instead, {why}. It costs {price}."


def _leaves_something_to_wish(shortlist: Shortlist, first: int) -> bool:
    gear = shortlist.search.gear
    if not gear:
        return bool(_missed(shortlist, first) or is_outdated(shortlist.snapshot)[first])
    is_replacing = shortlist.owned and first not in shortlist.owned and not gear.wants_a_spare
    return bool(is_replacing) and not _is_a_real_step_up(shortlist, first)


def _gain(shortlist: Shortlist, first: int, used: Shortlist, best: int) -> str:
    """Words why the best used kit is the better buy, if it is."""
    if is_outdated(used.snapshot)[best] and not _missed(shortlist, first):
        return ""
    if shortlist.owned:
        own, gain = shortlist.snapshot.items[shortlist.owned[-1]].name, against_their_own(used).gain
        is_real = _is_a_real_step_up(used, best) and gain[best] >= gain[first] + LEAST_UPGRADE
        return f"as the real step up from your {own}" * bool(is_real)
    if _missed(used, best):
        return ""
    if missed := _missed(shortlist, first):
        return f"for its {mid_sentence(used.column(missed[0].attribute).attribute.label)}"
    return "as it does more for the money"


def _is_a_real_step_up(shortlist: Shortlist, item: int) -> bool:
    """Tells whether it is a clear step up that takes their companions, and of no lower class."""
    kits = shortlist.offers.kits
    is_clear = bool(against_their_own(shortlist).is_a_clear_step_up[item])
    is_clear &= classes_below(shortlist).item(item) <= 0
    if kits and kits.keeping and not kits.keeping.is_kept[kits.pairings.group_of[item]]:
        is_clear &= kits.keeping.is_minor or shortlist.search.gear.may_switch
    return is_clear


def _missed(shortlist: Shortlist, item: int) -> list[Criterion]:
    weighty = weighty_preferences(shortlist)
    return [one for one in weighty if not shortlist.column(one.attribute).satisfies(one)[item]]
