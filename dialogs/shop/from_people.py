"""This adds people's quotes and facts to the shop's screens, and notes the facts that it lacks."""

from dialogs.core.screens import Card, Screen, SmallPrint
from dialogs.core.turn import Turn
from dialogs.questions import quoted_reasons
from dialogs.shop import recording, state
from dialogs.shop.context import StepContext
from dialogs.shop.interpreting import in_view
from domain.advice.explanation import missing_facts
from domain.advice.explanation.from_people import crowd_note
from domain.language.reading import Reading
from domain.store.learning import facts


def add_to(screen: Screen, turn: Turn, context: StepContext, shop: state.ShopState) -> None:
    view = context.step.view
    if isinstance(view, state.Results):
        _add_to_results(screen, turn, context, shop)
    elif screen.kind in ("detail", "explanation", "comparison"):
        if note := crowd_note(context.shortlist, in_view(context, shop).visible):
            screen.blocks = [*screen.blocks, SmallPrint(note)]
        if isinstance(view, state.Why | state.Detail):
            criteria = context.shortlist.criteria
            found = quoted_reasons.quotes_on(turn, [view.item], criteria, or_any_topic=True)
            quoted_reasons.add_cards(turn, screen, found.get(view.item, []))


def note_asked(turn: Turn, context: StepContext, shop: state.ShopState, reading: Reading) -> None:
    """Notes the unknown values that a typed question, which has just been answered, was about."""
    if keys := {topic.attribute for request in reading.requests for topic in request.topics}:
        cells = [(item, key) for item in in_view(context, shop).it for key in keys]
        _note_missed(turn, shop, missing_facts.unknown_among(context.shortlist, cells))


def _add_to_results(
    screen: Screen, turn: Turn, context: StepContext, shop: state.ShopState
) -> None:
    items = in_view(context, shop).visible
    _note_missed(turn, shop, missing_facts.behind_results(context.ranking, items, turn.now))
    ids = [context.snapshot.items[item].id for item in items]
    found = quoted_reasons.quotes_on(turn, ids, context.shortlist.criteria)
    cards = [block for block in screen.blocks if isinstance(block, Card)]
    for id, card in zip(ids, cards, strict=False):
        card.points = [*card.points, *(quoted_reasons.as_point(turn, q) for q in found.get(id, ()))]


def _note_missed(turn: Turn, shop: state.ShopState, gaps: set[missing_facts.Gap]) -> None:
    if new := [
        gap for gap in sorted(gaps) if recording.is_new(f"{gap[0]} {gap[1]}", shop.recorded)
    ]:
        facts.note_missed(turn.connection, turn.snapshot.id, new, turn.now)
