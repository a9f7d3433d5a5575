"""This works out what one typed message does in the shop, given what is on the screen."""

from msgspec.structs import replace

from dialogs.shop import state
from dialogs.shop.companions import for_the_next_companion, pointed_at
from dialogs.shop.context import RESULTS_A_PAGE, StepContext
from dialogs.shop.items import MOST_COMPARED, about
from dialogs.shop.navigation import Navigator
from dialogs.shop.state import Intent, ShopState
from domain.advice.answers.kits import fit, kit_total
from domain.advice.answers.topics import Enquiry
from domain.advice.answers.verdicts import best_with
from domain.advice.diagnosis.repairs import repairs
from domain.advice.explanation.contrast import why_not
from domain.advice.kits.parts import best_among
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.language.reading import Reading, Request
from domain.language.responses.answering import QUESTIONS, answer, needs_items
from domain.language.responses.follow_ups import as_follow_up
from domain.language.responses.pointing import InView, Meant, as_shortened, meant_by
from domain.language.responses.revising import revised
from domain.language.responses.shops_words import as_safety_question, asked_about, with_shops_words
from domain.language.responses.topics_as_wishes import with_topics_as_wishes
from domain.language.tagging.labels import STATEMENTS, Act
from domain.search.wishes import Gear

MOST_ITEMS_OFFERED, MOST_ANSWERS = 8, 4
_INTENTS: dict[Act, Intent] = {
    Act.DETAILS: "details",
    Act.SPECS: "specifications",
    Act.CHOOSE: "choose",
    Act.WHY: "why",
    Act.WHY_NOT: "why_not",
    Act.DIFFER: "compare",
    Act.PICK: "compare",
    Act.LIKE: "like",
}
_ABOUT_THE_LIST = (Act.DIFFER, Act.PICK, Act.WORTH, Act.FACT, Act.CATCH, Act.WHY, Act.CHOOSE)
NOTHING_FITS = "Nothing meets all of your wishes."


def in_view(context: StepContext, shop: ShopState) -> InView:
    """Returns the items that the shopper can point at."""
    view, shown = context.step.view, shop.shown
    page = shown[(len(shown) - 1) // RESULTS_A_PAGE * RESULTS_A_PAGE :]
    visible: list[int] = []
    if isinstance(
        view,
        state.Detail
        | state.Why
        | state.Chosen
        | state.ModeScores
        | state.ModeMatch
        | state.Companions,
    ):
        visible = [view.item]
    elif isinstance(view, state.SideBySide | state.Which):
        visible = list(view.items)
    elif isinstance(view, state.Question | state.ForOwnItem) or not context.shortlist.count:
        shown = page = []
    else:
        visible = page
    positions = context.snapshot.catalogue.positions
    groups = (visible, shown, page, shop.focus)
    return InView(*(tuple(positions[id] for id in ids if id in positions) for ids in groups))


def in_context(reading: Reading, navigator: Navigator) -> Reading:
    """Returns what the reading means, given the screen and the question before it."""
    view = in_view(navigator.context, navigator.shop)
    if navigator.step.search.is_empty and not view.it:
        reading = with_topics_as_wishes(reading, navigator.snapshot.definition)
    reading = as_safety_question(reading, view, navigator.context.shortlist)
    return as_follow_up(reading, navigator.shop.last_question, navigator.snapshot)


def _with_named_item_owned(reading: Reading, context: StepContext) -> Reading:
    """Takes an item's name as the answer to the question which item the shopper has."""
    named = [p.named[0] for r in reading.requests for p in r.pointers if p.fit == "exact"]
    if not named:
        return reading
    return replace(reading, requests=(), gear=Gear((context.snapshot.items[named[0]].id,)))


def _asks_why_several(request: Request) -> bool:
    return request.act is Act.WHY and any(one.is_plural for one in request.pointers)


class Interpretation:
    """An interpretation holds the search that a message leaves, the answers, and where it leads."""

    def __init__(self, reading: Reading, navigator: Navigator) -> None:
        context, shop = navigator.context, navigator.shop
        self._reading, self._was = reading, context.step
        #: The shopper points at what they saw, even where their message changes the list.
        self._seen = self._view = in_view(context, shop)
        view = context.step.view
        answers = (
            isinstance(view, state.Question) and view.attribute in reading.attributes_mentioned()
        )
        start = context.unanswered() if answers else context.search
        is_for_own_item = isinstance(view, state.ForOwnItem)
        if is_for_own_item and not context.shortlist.owned:
            reading = self._reading = _with_named_item_owned(reading, context)
        elif is_for_own_item:
            reading = self._reading = for_the_next_companion(context, reading)
        self.search, remarks = revised(start, reading, context.snapshot, self._seen)
        self.notices = list(remarks)
        #: This opens a screen or records a choice. With none, the shopper stays or goes on.
        self.action: state.Action | None = None
        #: This is cleared where the message gets only a question about what was meant.
        self.is_clear = True
        #: This is set where an answer says that the data does not have what was asked.
        self.lacks_data = False
        self.is_changed = replace(self.search, currency=None) != replace(
            context.search, currency=None
        )
        if self.search != context.search:
            context = navigator.context_of(replace(context.step, search=self.search))
        if self.is_changed:
            self._view = InView()
        self._context = context
        for request in reading.requests:
            self._follow(request)
        if is_for_own_item and self.is_changed and not self.action:
            self.action = state.ForOwnItem()
        self.notices = list(dict.fromkeys(self.notices))[: len(remarks) + MOST_ANSWERS]
        items = asked_about(reading, self._seen, context.shortlist)
        items += self._view.it if self.lacks_data or self.is_changed else ()
        self.notices = with_shops_words(self.notices, reading, items, context.snapshot)

    @property
    def focus(self) -> tuple[int, ...]:
        return self._ids(self._view.focus)

    def _follow(self, request: Request) -> None:
        act, view = request.act, self._was.view
        is_pointing = act in STATEMENTS and bool(request.pointers) and not self._reading.shifts
        if request.kit and request.kit.kind == "alone":
            self.action = state.ForOwnItem()
            return None
        if not self.is_changed and (pointed := pointed_at(self._context, request)):
            self.action = pointed.action
            self.notices += pointed.notices
            return None
        if act in (Act.RESULTS, Act.MORE):
            self._show_results(wants_more=act is Act.MORE)
        if not (is_pointing or act in QUESTIONS or act in _INTENTS):
            return None
        if not request.is_of_two:
            self._view = self._view.widened()
        if request.is_of_many:
            self._view = self._view.whole_page()
        meant = self._meant(request)
        traits = tuple(trait for p in request.pointers if not p.fit for trait in p.traits)
        if meant.problem and traits and act in (Act.WHY, Act.WHY_NOT, Act.DETAILS):
            # The item is gone from the screen, and the shopper wonders why.
            request, act = Request(Act.WHY_NOT, topics=traits), Act.WHY_NOT
        if act is Act.WHY_NOT and request.topics and not meant.items:
            meant = Meant()  # "Why not a Sony?" asks about a kind, whether or not one is in view.
        if meant.problem and act in QUESTIONS and (others := self._described(request)):
            self.notices.append(f"{meant.problem} So I took the best one that it could mean.")
            meant = Meant(others)
        elif meant.problem and act is Act.CHOOSE and (others := self._described(request)):
            meant = Meant(candidates=others)  # What is not on the screen is chosen only by a tap.
        elif len(meant.candidates) == 1 and not meant.problem and act is not Act.CHOOSE:
            meant = Meant((*meant.items, *meant.candidates))  # The answer gives its whole name.
        if meant.problem and meant.problem not in self.notices:
            self.notices.append(meant.problem)
        if meant.candidates and (act not in QUESTIONS or act in _INTENTS or meant.problem):
            return self._ask_which(meant.candidates, _INTENTS.get(act), meant.items)
        items = (*meant.items, *meant.candidates[:MOST_COMPARED])
        # With one side of it missing, a comparison would be answered as another question.
        if meant.problem and (not items or act in (Act.CHOOSE, Act.FACT, Act.WORTH)):
            return None
        if meant.problem and len(items) == 1 and act in (Act.DIFFER, Act.PICK):
            self._open(items, "details")
        elif request.kit and request.kit.kind == "swap":
            self._swap(request, request.kit.companions, items)
        elif act is Act.LIKE:
            self.action = state.Results()
        elif act in STATEMENTS:
            self._note_items(items)
        elif act is Act.WHY_NOT and not items and (request.topics or request.unknown):
            self._answer(request, items)
        elif act is Act.WHY_NOT and not items and not request.pointers:
            self.action = state.AskWhyNot()
        elif (act in QUESTIONS and act is not Act.WHY_NOT) or _asks_why_several(request):
            self._answer(request, items)
        else:
            is_full = act is Act.DETAILS and isinstance(view, state.Detail) and not items
            # The item's own screen has the button, so an unsure choice costs one tap.
            intent = "details" if act is Act.CHOOSE and not request.is_sure else _INTENTS[act]
            self._open(items, "specifications" if is_full else intent)
        return None

    def _meant(self, request: Request) -> Meant:
        has_place = any(pointer.places or pointer.traits for pointer in request.pointers)
        if has_place and not self._seen.visible and request.act is not Act.CHOOSE:
            self._bring_items_into_view()
        view = self._seen._replace(focus=self._view.focus) if self._seen.visible else self._view
        numbers = (place for one in request.pointers if one.is_numbered for place in one.places)
        last = max(numbers, default=0)
        if 0 < len(view.listed) < last and request.act is not Act.CHOOSE:
            further = self._context.ranking.top(last)[len(view.listed) :]
            view = view._replace(listed=(*view.listed, *(placed.item for placed in further)))
        shortlist, pointers = self._context.shortlist, request.pointers
        if request.act in _ABOUT_THE_LIST and request.price is None and not request.kit:
            pointers = as_shortened(pointers, view, shortlist)
        return meant_by(pointers, view, shortlist)

    def _described(self, request: Request) -> tuple[int, ...]:
        """Returns the items with the best one for "the Nikon", where none on the screen is."""
        context, items = self._context, list[int]()
        for pointer in request.pointers:
            meant = self._meant(replace(request, pointers=(pointer,)))
            if pointer.is_pronoun:
                items += self._view.it[:1]
            elif not meant.problem:
                items += (*meant.items, *meant.candidates[:1])
            elif pointer.fit or (best := best_with(context.ranking, pointer.traits)) is None:
                return ()
            else:
                items.append(best)
        return tuple(dict.fromkeys(items))

    def _swap(self, request: Request, named: tuple[int, ...], items: tuple[int, ...]) -> None:
        """Gives a named companion to the first item that takes it, or lists the choice."""
        if not named:
            if items or self._view.it or self._bring_items_into_view():
                better_at = request.kit.better_at if request.kit else ""
                self.action = state.Companions(self._ids(items or self._view.it)[0], better_at)
            return
        snapshot, offers = self._context.snapshot, self._context.shortlist.offers
        assert snapshot.partner
        for item in items or (*self._view.it, *self._view.visible):
            if not offers.brief.bare and (companion := best_among(offers, item, named)) is not None:
                ids = snapshot.items[item].id, snapshot.partner.catalogue.items[companion].id
                self.action, self._view = state.Pair(*ids), self._view._replace(focus=(item,))
                self.notices.append(kit_total(self._context.shortlist, *ids))
                return
        self._answer(request, items)
        if subject := items or self._view.it:
            self.notices.append(fit(self._context.ranking, subject, named[:1], ()))

    def _note_items(self, items: tuple[int, ...]) -> None:
        """Follows a statement that names items, such as "I am considering the R8"."""
        self._view = self._view._replace(focus=items or self._view.focus)
        if self.is_changed:
            self.notices += [why_not(self._context.ranking, item).summary for item in items]
        elif items and all(
            r.act not in QUESTIONS and r.act not in _INTENTS for r in self._reading.requests
        ):
            self._open(items, "details")

    def _answer(self, request: Request, items: tuple[int, ...]) -> None:
        context, view = self._context, self._was.view
        if request.act is Act.TERM and not (request.topics or request.terms or request.unknown):
            asked = (Enquiry(view.attribute),) if isinstance(view, state.Question) else ()
            request = replace(request, topics=asked)
        if isinstance(view, state.ForOwnItem) and request.kit and request.kit.kind == "fit":
            items = items or tuple(context.shortlist.owned[-1:])
        is_about_these = needs_items(request) and (len(items) < 2 or not self._view.visible)
        if is_about_these and not (items or self._view.it) and not self._bring_items_into_view():
            return
        found = answer(request, items, self._view, context.ranking)
        self.notices.append(found.text)
        self.lacks_data |= found.lacks_data
        self._view = self._view._replace(focus=found.focus or self._view.focus)
        compared = found.focus if request.act is Act.DIFFER and not request.owned else items
        is_new = not set(compared) <= set(self._view.visible)
        is_a_comparison = request.act is Act.DIFFER and not request.topics
        if len(compared) > 1 and (is_a_comparison or (request.act is Act.PICK and is_new)):
            self.action = state.SideBySide(self._ids(compared[:MOST_COMPARED]))

    def _open(self, items: tuple[int, ...], intent: Intent) -> None:
        """Opens the screen that an intent calls for, on the items named or else those in view."""
        view = self._was.view
        if items and intent == "details":
            # A name is the answer to a screen that asked for one.
            if isinstance(view, state.AskWhyNot):
                intent = "why_not"
            elif isinstance(view, state.PickToCompare):
                intent, items = "compare", (*map(self._context.position, view.picked), *items)
            elif isinstance(view, state.Which) and set(self._ids(items)) & set(view.items):
                others = map(self._context.position, view.others)
                intent, items = view.intent or intent, (*others, *items)
        is_seen = bool(items or self._view.it)
        if not is_seen and not self._bring_items_into_view():
            return
        subject = tuple(dict.fromkeys(items)) or self._view.it
        if intent in ("why", "why_not"):
            subject = subject[:1]
        if (len(subject) > 1 and (not items or intent == "choose")) or (
            intent == "choose" and not is_seen
        ):
            self._ask_which(subject, intent, ())
        else:
            self._view = self._view._replace(focus=subject)  # A later clause may say "it".
            self.action = about(self._ids(subject), intent)

    def _ask_which(
        self, items: tuple[int, ...], intent: Intent | None, others: tuple[int, ...]
    ) -> None:
        self.action = state.Which(self._ids(items[:MOST_ITEMS_OFFERED]), intent, self._ids(others))
        self.is_clear = False

    def _bring_items_into_view(self) -> bool:
        """Opens the results for a question that came before them, and tells whether there are any.

        If nothing fits, the question is taken to be about the items that come nearest.
        """
        context = self._context
        if self._view.visible:
            return True
        ranking = context.ranking
        if not context.shortlist.count:
            nearest = repairs(context.shortlist, 1)
            ranking = (
                Ranking(Shortlist(context.snapshot, nearest[0].search)) if nearest else ranking
            )
            self.notices.append(NOTHING_FITS + (" These come nearest." if nearest else ""))
        page = tuple(placed.item for placed in ranking.top(RESULTS_A_PAGE))
        self._view = InView(
            page, page, page, self._view.focus or (() if context.shortlist.count else page)
        )
        self.action = self.action or state.Results()
        return bool(page)

    def _show_results(self, wants_more: bool) -> None:
        listed, count = len(self._view.listed), self._context.shortlist.count
        if not (wants_more and listed):
            self.action = state.Results()
        elif count <= listed and self._context.shortlist.count_left_off:
            self.action = state.Switch("with_the_rest", True)
        elif count <= listed:
            self.notices.append("That is all that fits. Change a wish to see others.")
        else:
            self.action = state.Results(listed // RESULTS_A_PAGE)

    def _ids(self, items: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self._context.snapshot.items[item].id for item in items)
