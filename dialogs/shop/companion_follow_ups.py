"""The companions' advisor answers what goes beyond a list of companions for one's own item."""

from dialogs.core.dialog import Dialog
from dialogs.core.turn import Turn
from dialogs.shop import state
from dialogs.shop.companion_search import go_over
from dialogs.shop.companions import listed_ids
from dialogs.shop.context import RESULTS_A_PAGE, StepContext
from dialogs.shop.navigation import Navigator
from domain.advice.answers.highlights import highlights
from domain.advice.ranking.own_item import search_among_companions
from domain.language.reader import read
from domain.language.reading import Reading
from domain.language.rules.words import split
from domain.language.tagging.labels import Act


def follow_up(
    shop: Dialog[state.ShopState], context: StepContext, text: str, ours: Reading
) -> bool:
    """Answers "why?", "more" and "cheaper" on that list, and tells whether the text was one."""
    turn = shop.turn
    if not isinstance(context.step.view, state.ForOwnItem) or _is_about_items(context, text, ours):
        return False
    if not ((theirs := _among_companions(turn, context)) and (listed := listed_ids(context))):
        return False
    acts = set() if ours.changes_search else {request.act for request in ours.requests}
    if acts == {Act.WHY} and not any(request.topics for request in ours.requests):
        places = [at for r in ours.requests for one in r.pointers for at in one.places]
        if any(abs(at) > len(listed) for at in places):
            return False
        turn.notify(_reasons(theirs, [listed[at - (at > 0)] for at in places] or listed))
        return True
    is_a_shift = read(text, theirs.snapshot.catalogue, None, theirs.search).shifts
    if not ((is_a_shift or acts == {Act.MORE}) and go_over(turn)):
        return False
    there = turn.enter(type(shop))
    navigator = Navigator(there.state, theirs.snapshot)
    navigator.forget_typed()
    first_page = {theirs.snapshot.items[one.item].id for one in theirs.ranking.top(RESULTS_A_PAGE)}
    is_seen = not is_a_shift and first_page <= set(listed)
    navigator.show(state.Results(int(is_seen)), theirs.search)
    if is_a_shift:
        there.state.shown = listed
        there.handle_text(text)
    return True


def _is_about_items(context: StepContext, text: str, reading: Reading) -> bool:
    definition = context.definition
    return bool(reading.gear or {definition.noun, definition.plural} & set(split(text).texts))


def _among_companions(turn: Turn, context: StepContext) -> StepContext | None:
    """Returns the same search in the companions' advisor, if that is open."""
    key = context.definition.partner_key
    if not (key and context.snapshot.partner and turn.may_use(key)):
        return None
    search = search_among_companions(context.snapshot, context.search)
    with turn.visiting(turn.snapshots.headers[key].id):
        return StepContext(turn.snapshot, state.Step(state.Results(), search))


def _reasons(theirs: StepContext, ids: list[int]) -> str:
    found = highlights(theirs.ranking, [theirs.position(id) for id in ids])
    return "\n\n".join(
        "\n".join([f"{theirs.name(id)}:", *(f"{tone} {text}" for tone, text, *_ in points)])
        for id, points in zip(ids, found, strict=True)
    )
