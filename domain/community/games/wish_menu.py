"""The menu has every wish that a game may show, so that nothing a shopper typed can appear."""

from domain.advice.questions.options import possible_answers
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Criterion
from domain.catalogue.definition import THING, Attribute, Definition, ProductAttribute
from domain.community.games.keeping import kept_with_the_items
from domain.learning.snapshot import Snapshot
from domain.search.wishes import Search, Wish

WishMenu = dict[str, list[Criterion]]


def every_item(snapshot: Snapshot) -> Shortlist:
    """Returns the shortlist of a search with no wishes. It has no kits, which are slow to make."""
    return Shortlist(snapshot.with_partner(None), Search())


def wish_menu(snapshot: Snapshot) -> WishMenu:
    """Returns the answers to the advisor's own questions, and each number's better direction."""
    return kept_with_the_items(snapshot, wish_menu, _menu)


def _menu(snapshot: Snapshot) -> WishMenu:
    definition = snapshot.definition
    menu: WishMenu = {}
    everything = every_item(snapshot)
    for key in (*definition.user_attributes, *definition.shown_attributes):
        attribute = definition.attributes[key]
        if isinstance(attribute, ProductAttribute) and attribute.type == "text":
            continue
        answers = possible_answers(everything, attribute)
        offered = [one for answer in answers for one in answer.criteria if len(one.values) == 1]
        for criterion in (*offered, *direction_of(attribute)):
            plain, listed = criterion._replace(importance=None), menu.get(criterion.attribute, [])
            if plain not in listed:
                menu[plain.attribute] = [*listed, plain]
    return menu


def direction_of(attribute: Attribute) -> list[Criterion]:
    """Returns the wish for less or for more of a number, if one of the two is better."""
    if not isinstance(attribute, ProductAttribute) or attribute.type != "number":
        return []
    way = {"LIB": "low", "MIB": "high"}.get(attribute.metric)
    return [Criterion(attribute.key, "=", (way,), must=False)] if way else []


def on_the_menu(search: Search, menu: WishMenu, definition: Definition) -> list[Criterion]:
    """Returns the search's stated wishes as the menu has them, those that say most first.

    It returns none if the rest would make no sense without what was sought.
    """
    stated = [wish for wish in search.wishes if not wish.assumed]
    found = dict.fromkeys(filter(None, (_nearest(wish, menu) for wish in stated)))
    wishes = in_order(list(found), definition)
    needs_a_kind = definition.kind or any(wish.attribute == THING for wish in stated)
    if needs_a_kind and not any(wish.attribute == definition.kind for wish in wishes):
        return []
    # A second value of a fact means "either", which one value alone would misreport.
    facts = [wish.attribute for wish in wishes if wish.attribute in definition.product_attributes]
    return [wish for wish in wishes if wish.op != "=" or facts.count(wish.attribute) < 2]


def in_order(wishes: list[Criterion], definition: Definition) -> list[Criterion]:
    """Sorts wishes as a shopper would say them: the kind, the use, the budget, and the rest."""
    uses = list(definition.user_attributes)

    def place(wish: Criterion) -> tuple[object, ...]:
        key = wish.attribute
        use = uses.index(key) if key in uses else len(uses)
        return key != definition.kind, use, not definition.is_budget(key), key, repr(wish)

    return sorted(wishes, key=place)


def _nearest(wish: Wish, menu: WishMenu) -> Criterion | None:
    """A bound moves outward to the menu's next step, since an exact amount may identify someone."""
    alike = [one for one in menu.get(wish.attribute, []) if one.op == wish.op]
    if wish.op in ("<=", ">=") and not isinstance(wish.value, str):
        sign = 1 if wish.op == "<=" else -1
        looser = [one for one in alike if sign * (float(one.value) - wish.value) >= 0]
        return min(looser, key=lambda one: sign * float(one.value), default=None)
    return next((one for one in alike if one.value == wish.value), None)
