"""These screens list companions: to swap one into a kit, or to go on the shopper's own item."""

from typing import NamedTuple

from msgspec.structs import replace

from dialogs.core.screens import Block, Button, Card, Screen, SmallPrint
from dialogs.shop import state
from dialogs.shop.context import StepContext, exit_row
from domain.advice.answers.kits import in_detail
from domain.advice.explanation.essentials import warning_for_option
from domain.advice.explanation.prices import money, price_basis, summed
from domain.advice.kits.parts import Alternative, alternatives, parts_of_alternative
from domain.advice.ranking.own_item import best_companions, serving_already
from domain.catalogue.pairings import NONE
from domain.language.reading import Reading, Request
from domain.language.tagging.labels import Act
from domain.search.wishes import Wish

MOST_ALTERNATIVES, MOST_FOR_OWN_ITEM = 5, 3
_ABOUT_THE_LISTED = frozenset(
    {Act.FACT, Act.WHICH, Act.PICK, Act.CATCH, Act.DIFFER, Act.DETAILS, Act.SPECS}
    | {Act.WHY, Act.WORTH, Act.CHOOSE, Act.SHOP}
)


def swap_button(context: StepContext, item_id: int) -> list[Button]:
    """Offers the other companions, if the budget leaves room for any."""
    offers, partner = context.shortlist.offers, context.snapshot.partner
    found = alternatives(context.snapshot, offers, context.position(item_id), MOST_ALTERNATIVES)
    if not partner or len(found) < 2:
        return []
    return [Button(f"Swap the {partner.catalogue.definition.noun}", state.Companions(item_id))]


def companions(context: StepContext, view: state.Companions) -> Screen:
    shortlist, partner = context.shortlist, context.snapshot.partner
    name, found = context.name(view.item), _listed(context)
    if not (partner and found):
        text = f"I have nothing to add to the {name}."
        if partner and view.better_at:
            text = f"I know no such {partner.catalogue.definition.noun} for the {name}."
        return Screen("question", text, buttons=[exit_row()])
    budget = shortlist.offers.brief.budget
    blocks: list[Block] = []
    rows = []
    for place, alternative in enumerate(found):
        companion = partner.catalogue.items[alternative.companion]
        parts = parts_of_alternative(shortlist.offers, context.position(view.item), alternative)
        total = f"{summed(shortlist, alternative.total, parts)} in all"
        total += ", which is over your budget" * (budget is not None and alternative.total > budget)
        is_present = not (place or view.better_at)
        action = state.Pair(view.item, companion.id)
        rows.append([Button(companion.name, action, "answer", selected=is_present, card=place)])
        total += ", in the kit now" * is_present
        notes = companion.description, warning_for_option(shortlist, alternative.option)
        blocks.append(Card(companion.name, total, " ".join(filter(None, notes))))
    if small_print := price_basis(shortlist):
        blocks.append(SmallPrint(small_print))
    text = f"Which {partner.catalogue.definition.noun} should go with the {name}?"
    return Screen("question", text, blocks, [*rows, exit_row()])


def for_own_item(context: StepContext, view: state.ForOwnItem) -> Screen:
    shortlist, pairings = context.shortlist, context.snapshot.pairings
    if not pairings:
        return Screen("question", "I have nothing to add to it.", buttons=[exit_row()])
    theirs = pairings.companions.definition
    buttons = [[Button(f"See all {theirs.plural}", state.OpenCompanions(), "continue")], exit_row()]
    if not shortlist.owned:
        text = f"Which {context.definition.noun} is the {theirs.noun} for? Type its name."
        return Screen("question", text, buttons=buttons)
    own = context.snapshot.items[shortlist.owned[-1]].name
    served = ""
    if (serving := serving_already(shortlist)) is not None:
        served = f"Your {pairings.companions.items[serving].name} already does this job. "
    if not (found := _listed(context)):
        text = f"{served}I know no other {theirs.noun} that would add to your {own}."
        return Screen("question", text, buttons=buttons)
    blocks: list[Block] = []
    for one in found:
        companion, price = pairings.companions.items[one.companion], money(shortlist, one.total)
        price += " used" * one.is_used
        if (adapter := pairings.adapter.item(one.option)) != NONE:
            price += f", with the {pairings.rules.adapters[adapter].name}"
        blocks.append(Card(companion.name, price, companion.description or ""))
    if small_print := price_basis(shortlist):
        blocks.append(SmallPrint(small_print))
    first = pairings.companions.items[found[0].companion].name
    budget = shortlist.offers.brief.budget
    text = f"For your {own} I would get the {first}."
    if served:
        text = f"{served}For something that it cannot do, I would get the {first}."
    elif budget is not None and found[0].total > budget:
        text = f"Nothing for your {own} fits that budget. The nearest is the {first}."
    elif found[0].lacks_an_essential:
        text = f"No {theirs.noun} for your {own} within these limits has all that your use needs."
        text += f" The nearest is the {first}."
    return Screen("question", text, blocks, buttons)


class Pointed(NamedTuple):
    """This is what follows from pointing at listed companions."""

    action: state.Action | None = None
    notices: tuple[str, ...] = ()


def pointed_at(context: StepContext, request: Request) -> Pointed | None:
    """Follows "the second one" on a screen that lists companions, where it means no item."""
    places = [place for pointer in request.pointers for place in pointer.places]
    view, pairings = context.step.view, context.snapshot.pairings
    if not (places and pairings and (listed := _listed(context))):
        return _about_the_listed(context, request)
    if max(map(abs, places)) > len(listed):
        return Pointed(notices=("There is no such place in the list.",))
    meant = [listed[place - (place > 0)].companion for place in places]
    if isinstance(view, state.Companions) and len(meant) == 1 and not request.topics:
        return Pointed(state.Pair(view.item, pairings.companions.items[meant[0]].id))
    return Pointed(notices=(in_detail(context.ranking, meant, request.topics),))


def for_the_next_companion(context: StepContext, reading: Reading) -> Reading:
    """On the list for their own item, "and one for portraits?" asks for another companion."""
    definition, earlier = context.definition, context.search.wishes
    asked = (r for r in reading.requests if not (r.kit or r.pointers))
    topics = [Wish(key, op, value) for r in asked for key, value, op in r.topics if value]
    wishes = (*reading.wishes, *(one for one in topics if one not in earlier))
    uses = [wish for wish in wishes if wish.attribute in definition.user_attributes]
    if not uses or (reading.wishes and not reading.carries_on):
        return reading
    keys = [*filter(definition.is_supplied, (w.attribute for w in earlier)), uses[0].attribute]
    dropped = (*reading.dropped, *((key, None) for key in keys))
    return replace(reading, wishes=reading.wishes or tuple(uses), dropped=dropped, requests=())


def _about_the_listed(context: StepContext, request: Request) -> Pointed | None:
    """On the list for their own item, a question that names no item is about the companions."""
    is_of_items = any(not pointer.is_pronoun for pointer in request.pointers)
    if not isinstance(context.step.view, state.ForOwnItem) or is_of_items or request.kit:
        return None
    if not (listed := [one.companion for one in _listed(context)]):
        return None
    if request.act is Act.MORE:
        return Pointed(state.OpenCompanions())
    if request.act not in _ABOUT_THE_LISTED:
        return None
    return Pointed(notices=(in_detail(context.ranking, listed, request.topics),))


def listed_ids(context: StepContext) -> list[int]:
    assert context.snapshot.partner
    items = context.snapshot.partner.catalogue.items
    return [items[one.companion].id for one in _listed(context)]


def _listed(context: StepContext) -> list[Alternative]:
    view, shortlist = context.step.view, context.shortlist
    if isinstance(view, state.Companions):
        item = context.position(view.item)
        return alternatives(
            context.snapshot, shortlist.offers, item, MOST_ALTERNATIVES, view.better_at
        )
    if isinstance(view, state.ForOwnItem) and shortlist.owned:
        return best_companions(shortlist, MOST_FOR_OWN_ITEM)
    return []
