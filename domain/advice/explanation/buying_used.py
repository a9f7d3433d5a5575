"""This sentence tells a shopper when buying used would get them what their first kit lacks."""

from msgspec.structs import replace

from domain.advice.explanation.prices import total_line
from domain.advice.kits.offers import second_hand_attribute
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import USUAL_IMPORTANCE, Criterion, can_be_must
from domain.text.wording import mid_sentence


def better_used(shortlist: Shortlist, first: int) -> str:
    snapshot, search, brief = shortlist.snapshot, shortlist.search, shortlist.offers.brief
    if not (shortlist.offers.kits and brief.budget) or brief.used_too or brief.new_only:
        return ""
    missed = [one for one in _weighty(shortlist) if not _meets(shortlist, one, first)]
    wants_new = any(one.attribute == second_hand_attribute(snapshot) for one in shortlist.criteria)
    if search.gear or search.paired or wants_new or not missed:
        return ""
    used = Shortlist(snapshot, replace(search, stretch=True), shortlist.method)
    best = Ranking(used).top(1)[0].item if used.count else first
    if best == first or not all(_meets(used, one, best) for one in _weighty(shortlist)):
        return ""
    column = used.column(missed[0].attribute)
    price = total_line(used, best).replace("About", "about", 1)
    return (
        f"If used is fine, I would get the {snapshot.items[best].name} instead, for its "
        f"{mid_sentence(column.attribute.label)}. It costs {price}."
    )


def _weighty(shortlist: Shortlist) -> list[Criterion]:
    """Returns the preferences that count more than usual, and that an item meets or misses."""
    attributes = shortlist.snapshot.definition.product_attributes
    return [
        one
        for one in shortlist.criteria
        if not one.must
        and (one.importance or USUAL_IMPORTANCE) > USUAL_IMPORTANCE
        and one.attribute in attributes
        and can_be_must(attributes[one.attribute], one.op)
    ]


def _meets(shortlist: Shortlist, wish: Criterion, item: int) -> bool:
    return bool(shortlist.column(wish.attribute).satisfies(wish)[item])
