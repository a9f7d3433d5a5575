"""This adds people's quotes to the shop's screens, and says which facts have come from people."""

from dialogs.core.screens import Card, Screen
from dialogs.core.turn import Turn
from dialogs.questions import quoted_reasons
from dialogs.shop import state
from dialogs.shop.context import StepContext
from dialogs.shop.interpreting import in_view


def add_to(screen: Screen, turn: Turn, context: StepContext, shop: state.ShopState) -> None:
    view, criteria = context.step.view, context.shortlist.criteria
    items = in_view(context, shop).visible
    ids = [context.snapshot.items[item].id for item in items]
    if screen.kind == "results":
        found = quoted_reasons.quotes_on(turn, ids, criteria)
        cards = [block for block in screen.blocks if isinstance(block, Card)]
        for id, card in zip(ids, cards, strict=False):
            card.points = [
                *card.points,
                *(quoted_reasons.as_point(turn, q) for q in found.get(id, ())),
            ]
    elif isinstance(view, state.Why | state.Detail):
        found = quoted_reasons.quotes_on(turn, [view.item], criteria, or_any_topic=True)
        quoted_reasons.add_cards(turn, screen, found.get(view.item, []))
