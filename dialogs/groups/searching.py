"""This module works out what a typed message comes to, in a chat that others read too.

It takes the shop's own steps, from the place that an earlier answer's code holds.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from dialogs.groups.chatter import Calling, is_chatter
from dialogs.sharing import places
from dialogs.shop import small_talk, state
from dialogs.shop.companion_search import companion_search, in_companions_words
from dialogs.shop.context import RESULTS_A_PAGE, StepContext
from dialogs.shop.interpreting import Interpretation, in_context, in_view
from dialogs.shop.navigation import Navigator
from domain.advice.explanation.gear import gear_names
from domain.advice.ranking.own_item import search_among_companions
from domain.language.reader import read
from domain.language.reading import Reading, Request
from domain.language.responses.follow_ups import last_question
from domain.language.tagging.labels import Act
from domain.learning.snapshot import Snapshot
from domain.search.sharing import SharedSearch
from domain.search.wishes import Gear, Search
from domain.text import wording

MOST_ANSWERS = 2
NO_EARLIER_ANSWER = SharedSearch(Search())
#: The shop's replies to other small talk lead on to a conversation, which a group does not have.
_SMALL_TALK = (Act.ABOUT, Act.THANKS)
#: The replies to these go by today's ranking, which may not be the one that was shown.
_ABOUT_THE_ORDER = (Act.WHY, Act.WHY_NOT, Act.PICK)
#: This returns the recommender with a key, if everyone may use it.
OpenSnapshot = Callable[[str], Snapshot | None]


class PublicContext(StepContext):
    """Everyone in the chat reads the heading, so it does not call the asker's gear theirs."""

    def gear_parts(self) -> list[str]:
        gear = self.search.gear
        owned = Gear(items=gear.items, partners=gear.partners, fittings=gear.fittings)
        names = wording.listed(gear_names(self.snapshot, owned))
        return [f"Already owned: {names}"] * bool(names) + gear_names(self.snapshot, gear - owned)


class PublicAnswer(NamedTuple):
    """This is what a text comes to, without anything that is known about who wrote it."""

    context: PublicContext
    #: A reply to the answer goes on from here, and so does its link.
    shared: SharedSearch
    #: These answer the text's questions.
    answers: tuple[str, ...] = ()
    #: These parts of the text were not used.
    left_over: tuple[str, ...] = ()
    #: This is cleared if the text only asks about what the chat has been shown.
    shows_view: bool = True


def answer_at(snapshot: Snapshot, shared: SharedSearch) -> PublicAnswer:
    return PublicAnswer(PublicContext(snapshot, places.step_of(shared)), shared)


def read_public(
    snapshot: Snapshot,
    text: str,
    open_snapshot: OpenSnapshot,
    earlier: SharedSearch = NO_EARLIER_ANSWER,
    calling: Calling = "direct",
) -> PublicAnswer | None:
    """Reads a text as the next one after an earlier answer. Returns None if it asks nothing."""
    reading = read(text, snapshot.catalogue, None, earlier.search, snapshot.pairings)
    return _answer_to(reading, snapshot, text, open_snapshot, earlier, calling)


def read_command(
    snapshot: Snapshot,
    text: str,
    open_snapshot: OpenSnapshot,
    earlier: SharedSearch,
    earlier_in: Snapshot,
) -> PublicAnswer | None:
    """Starts a new search, unless the text only narrows the earlier one or asks about its items."""
    known = earlier.search.afresh()
    reading = read(text, earlier_in.catalogue, None, known, earlier_in.pairings)
    if _goes_on(reading):
        return _answer_to(reading, earlier_in, text, open_snapshot, earlier)
    if earlier_in is snapshot and known == NO_EARLIER_ANSWER.search:
        return _answer_to(reading, snapshot, text, open_snapshot)
    # The words mean something else without the earlier answer's gear, currency or recommender.
    return read_public(snapshot, text, open_snapshot)


def _answer_to(
    reading: Reading,
    snapshot: Snapshot,
    text: str,
    open_snapshot: OpenSnapshot,
    earlier: SharedSearch = NO_EARLIER_ANSWER,
    calling: Calling = "direct",
) -> PublicAnswer | None:
    if is_chatter(text, reading, calling, snapshot.catalogue):
        return None
    partner = snapshot.definition.partner_key or ""
    start = companion_search(text, reading, snapshot, earlier.search)
    if start is not None and (companions := open_snapshot(partner)):
        text = in_companions_words(text, snapshot)
        answer = read_public(companions, text, open_snapshot, SharedSearch(start))
        return answer or answer_at(companions, SharedSearch(start))
    navigator = _navigator_at(snapshot, earlier)
    reading = _after_earlier_answer(reading, navigator)
    found = Interpretation(reading, navigator)
    answers = (*reading.remarks, *found.notices)[:MOST_ANSWERS]
    if isinstance(found.action, state.OpenCompanions) and (companions := open_snapshot(partner)):
        return answer_at(companions, SharedSearch(search_among_companions(snapshot, found.search)))
    shows_view = found.is_changed or bool(reading.wishes or found.action)
    if not (shows_view or answers):
        requests = [request for request in reading.requests if request.act in _SMALL_TALK]
        if calling != "direct" or not requests:
            return None
        answers = (small_talk.reply_to(requests, snapshot),)
    if shows_view:
        _go(navigator, found)
    step = replace(navigator.step, search=navigator.step.search if shows_view else found.search)
    page = 0 if found.is_changed else earlier.page
    context = PublicContext(snapshot, step)
    shared = places.place_of(step, page, found.focus, last_question(reading, snapshot))
    if not found.is_changed and step.search == found.search and navigator.shop.shown:
        shared = replace(shared, shown=earlier.shown)
    if any(request.act in _ABOUT_THE_ORDER for request in reading.requests):
        answers = (*_change_of_order(context, shared.shown), *answers)
    return PublicAnswer(context, shared, answers, reading.left_over, shows_view)


def _goes_on(reading: Reading) -> bool:
    has_place = any(one.places for request in reading.requests for one in request.pointers)
    acts = {request.act for request in reading.requests} - {Act.SEARCH, Act.RESTART}
    return reading.only_narrows or has_place or bool(acts and not reading.changes_search)


def among_companions(answer: PublicAnswer, open_snapshot: OpenSnapshot) -> PublicAnswer:
    """Lets the companions' advisor list those for the asker's item, so that replies go on there."""
    context = answer.context
    if not (isinstance(context.step.view, state.ForOwnItem) and context.shortlist.owned):
        return answer
    companions = open_snapshot(context.definition.partner_key or "")
    if not (companions and context.snapshot.partner):
        return answer
    shared = SharedSearch(search_among_companions(context.snapshot, context.search))
    return answer._replace(context=answer_at(companions, shared).context, shared=shared)


def best_ids(context: StepContext, most: int) -> tuple[int, ...]:
    top = context.ranking.top(most) if context.shortlist.count else []
    return tuple(context.snapshot.items[placed.item].id for placed in top)


def listed_ids(answer: PublicAnswer) -> tuple[int, ...]:
    """Returns the results down to the answer's page. Earlier pages stay as they were shown."""
    before = answer.shared.page * RESULTS_A_PAGE
    most = before + RESULTS_A_PAGE
    ids = dict.fromkeys((*answer.shared.shown[:before], *best_ids(answer.context, most)))
    return tuple(ids)[:most]


def with_items_shown(answer: PublicAnswer) -> SharedSearch:
    """Returns the answer's place with the items that it lists, since a vote may reorder them."""
    is_a_list = answer.shows_view and isinstance(answer.context.step.view, state.Results)
    return replace(answer.shared, shown=listed_ids(answer)) if is_a_list else answer.shared


def _change_of_order(context: StepContext, shown: tuple[int, ...]) -> list[str]:
    best = best_ids(context, len(shown)) if shown else ()
    if not best or best == shown:
        return []
    names = wording.listed([f"the {context.name(id)}" for id in best[:RESULTS_A_PAGE]])
    return [f"The order has changed since that list. It now starts with {names}."]


def _navigator_at(snapshot: Snapshot, earlier: SharedSearch) -> Navigator:
    navigator = Navigator(state.ShopState(step=places.step_of(earlier)), snapshot)
    places.resume_talk(navigator, earlier)
    if earlier.shown:
        navigator.shop.shown = list(earlier.shown)
    elif not earlier.search.is_empty or earlier.page:
        listed = best_ids(navigator.context, (earlier.page + 1) * RESULTS_A_PAGE)
        navigator.shop.shown = list(listed)
    return navigator


def _after_earlier_answer(reading: Reading, navigator: Navigator) -> Reading:
    """Returns what the reading means after the earlier answer, which it may also set aside."""
    shop = navigator.shop
    acts = {request.act for request in reading.requests if request.is_sure}
    if Act.RESTART in acts and reading.changes_search:
        shop.step, shop.shown, shop.focus = state.Step(search=shop.step.search.afresh()), [], ()
    if acts == {Act.SEARCH} and not reading.changes_search and in_view(navigator.context, shop).it:
        return Reading(requests=(Request(Act.PICK),))
    return in_context(reading, navigator)


def _go(navigator: Navigator, found: Interpretation) -> None:
    """Follows the action. One that waits for a tap, or records a choice, shows its items."""
    navigator.show(state.Results(), found.search)
    match found.action:
        case state.ChooseItem(item):
            navigator.show(state.Detail(item))
        case state.PickToCompare(picked):
            rivals = tuple(dict.fromkeys((*picked, *best_ids(navigator.context, 2))))
            navigator.show(places.view_of(rivals[: max(len(picked), 2)]))
        case state.Which(items):
            navigator.show(replace(found.action, items=items[:RESULTS_A_PAGE]))
        case None | state.OpenCompanions():
            pass
        case action:
            navigator.follow(action)
