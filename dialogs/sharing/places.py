"""These functions turn a place in the shop into what a link holds, and back."""

from dialogs.shop import state
from dialogs.shop.navigation import Navigator
from domain.advice.answers.topics import Enquiry
from domain.language.responses.follow_ups import LastQuestion
from domain.search.sharing import SharedSearch


def items_of(view: state.View) -> tuple[int, ...]:
    """Returns the items that a link to this view opens. A link to any other opens the results."""
    if isinstance(view, state.SideBySide | state.Which):
        return view.items
    if isinstance(view, state.Detail | state.Why | state.Chosen | state.Companions):
        return (view.item,)
    return ()


def view_of(items: tuple[int, ...]) -> state.View:
    if len(items) > 1:
        return state.SideBySide(items)
    return state.Detail(items[0]) if items else state.Results()


def place_of(
    step: state.Step, page: int, focus: tuple[int, ...], asked: LastQuestion | None
) -> SharedSearch:
    """`page` is the last page of results that was shown before this step."""
    view = step.view
    companions = "" if isinstance(view, state.ForOwnItem) else None
    return SharedSearch(
        step.search,
        items_of(view),
        view.page if isinstance(view, state.Results) else page,
        focus,
        view.better_at if isinstance(view, state.Companions) else companions,
        (asked.act, tuple((key, value, op) for key, value, op in asked.topics)) if asked else None,
    )


def step_of(shared: SharedSearch) -> state.Step:
    view = view_of(shared.items) if shared.items else state.Results(shared.page)
    if shared.companions is not None and shared.items:
        view = state.Companions(shared.items[0], shared.companions)
    elif shared.companions is not None:
        view = state.ForOwnItem()
    return state.Step(view, shared.search)


def resume_talk(navigator: Navigator, shared: SharedSearch) -> None:
    """Lets "it" and "and the third?" mean what they did after the answer that has the link."""
    navigator.shop.focus = shared.focus
    if shared.asked:
        act, topics = shared.asked
        known = navigator.snapshot.definition.attributes
        enquiries = tuple(Enquiry(*topic) for topic in topics if topic[0] in known)
        navigator.shop.last_question = LastQuestion(act, enquiries)
