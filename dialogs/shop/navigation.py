"""This moves a shopping conversation forward, back, and on to the next question."""

from collections.abc import Sequence

from msgspec.structs import replace

from dialogs.shop import fine_tuning, state
from dialogs.shop.context import RESULTS_A_PAGE, StepContext
from dialogs.shop.state import ShopState, Step, View
from domain.advice.diagnosis.repairs import letting_in, repairs
from domain.advice.explanation.controls import lifted_wishes
from domain.advice.questions.next_question import next_question
from domain.learning.snapshot import Snapshot
from domain.search.editing import reweighted, undone
from domain.search.wishes import Search, Wish

HISTORY_LENGTH = 12


class Navigator:
    """The navigator changes a shopper's current step, and keeps the history that Back retraces."""

    def __init__(self, shop: ShopState, snapshot: Snapshot) -> None:
        self.shop = shop
        self.snapshot = snapshot
        self._contexts: dict[Search, StepContext] = {}

    @property
    def step(self) -> Step:
        return self.shop.step

    @property
    def context(self) -> StepContext:
        return self.context_of(self.step)

    def context_of(self, step: Step) -> StepContext:
        """Steps with the same search share a context, so that a turn ranks each search once."""
        if (context := self._contexts.get(step.search)) is None:
            context = self._contexts[step.search] = StepContext(self.snapshot, step)
        context.step = step
        return context

    @property
    def asked(self) -> str | None:
        """Returns the attribute whose question is on the screen, if there is one."""
        return self.step.view.attribute if isinstance(self.step.view, state.Question) else None

    @property
    def is_interviewing(self) -> bool:
        """Returns whether the question on the screen is one of a series."""
        return isinstance(self.step.view, state.Question) and not self.step.view.alone

    def begin(self) -> None:
        """Starts afresh. An earlier search is one step back."""
        if not self.step.search.is_empty:
            self._push_history()
        else:
            self.shop.history.clear()
        self.shop.step = Step(search=self.step.search.afresh())
        self.shop.shown, self.shop.ignored, self.shop.focus = [], (), ()
        self._ask_next()

    def show(self, view: View, search: Search | None = None) -> None:
        step = Step(view, self.step.search if search is None else search, self.step.passed)
        if step != self.step and not _are_one_panel(view, self.step.view):
            self._push_history()
        self.shop.step = step

    def revise(self, search: Search, answered: bool, waived: Sequence[str] = ()) -> None:
        """Takes a new search, and goes on with the questions if they were being asked.

        `answered` says whether it answers the current question. `waived` holds the attributes that
        the shopper said do not matter.
        """
        asked, interviewing = self.asked, self.is_interviewing
        self.show(state.Results(), search)
        self.pass_over([*waived, asked] if asked and answered else waived)
        if interviewing:
            self._ask_next()

    def pass_over(self, settled: Sequence[str]) -> None:
        """Keeps these attributes from being asked about."""
        earlier = (key for key in self.step.passed if key not in settled)
        self.shop.step = replace(self.step, passed=(*earlier, *dict.fromkeys(settled)))

    def follow(self, action: state.Action) -> None:
        """Carries out any action that needs nothing but the search."""
        context, search = self.context, self.step.search
        match action:
            case state.Answer(wishes):
                self.revise(context.unanswered().adding(wishes, context.definition), answered=True)
            case state.ResolveDoubt(wishes):
                self._resolve_doubt(wishes)
            case state.UndoWishes(wishes):
                typed = self.shop.typed
                assert typed
                self.revise(undone(search, wishes, typed.wishes, typed.overruled), answered=False)
            case state.LetIn(item):
                self.show(state.Why(item), letting_in(context.shortlist, context.position(item)))
            case state.LetBack(items):
                view = self.step.view
                stays = isinstance(view, state.Detail | state.Why)
                self.show(view if stays else state.Results(), search.letting_back(items))
            case state.Pair(item, companion):
                self.show(state.Detail(item), replace(search, paired=(item, companion)))
            case state.AdjustWishes(wishes):
                self._adjust(wishes)
            case state.Switch("with_the_rest"):
                page = context.shortlist.count // RESULTS_A_PAGE
                self.show(state.Results(page), _changed(context, action))
            case _ if isinstance(action, state.View):
                self.show(action)
            case _:
                self.show(state.Results(), _changed(context, action))

    def remember_typed(self, revised: Search, is_answer: bool) -> None:
        """Keeps what a message changes, so that the next screen can show it and undo it."""
        was = self.step.search
        added = tuple(wish for wish in revised.wishes if not (wish in was.wishes or wish.assumed))
        overruled = tuple(
            wish for wish in was.wishes if not (wish in revised.wishes or wish.assumed)
        )
        attributes = {wish.attribute for wish in added}
        does_more = replace(revised, wishes=(), currency=None) != replace(
            was, wishes=(), currency=None
        )
        does_more |= any(wish.attribute not in attributes for wish in overruled)
        # A plain answer to the question needs no button of its own, since Back undoes it.
        is_plain = is_answer and attributes <= {self.asked} and not does_more
        does_more |= bool(overruled)
        self.shop.typed = None if is_plain else state.TypedWishes(added, overruled, does_more)

    def forget_typed(self) -> None:
        self.shop.typed, self.shop.doubts, self.shop.focus = None, (), ()
        self.shop.last_question = None

    def back(self) -> bool:
        """Goes one step back, and returns whether there was one.

        That undoes the step, except that leaving the fine-tuning screens keeps what was set there.
        """
        if not self.shop.history:
            return False
        left, earlier = self.step, self.shop.history.pop()
        if isinstance(left.view, state.WishChart | state.WishTable) and isinstance(
            earlier.view, state.WishTable | state.Results
        ):
            earlier = replace(earlier, search=left.search)
        self.shop.step = earlier
        return True

    def withdraw_question(self) -> None:
        """Returns to the screen that "Which one do you mean?" interrupted, keeping the search."""
        history = self.shop.history
        if history and history[-1].search == self.step.search:
            self.back()
        else:
            self.shop.step = replace(self.step, view=state.Results())

    def undo(self) -> bool:
        """Goes back to before the last change of the search, and returns whether there was one."""
        history, search = self.shop.history, self.step.search
        at = next(
            (at for at in reversed(range(len(history))) if history[at].search != search), None
        )
        if at is not None:
            self.shop.step, self.shop.history = history[at], history[:at]
        return at is not None

    def _resolve_doubt(self, wishes: tuple[Wish, ...]) -> None:
        self.shop.doubts = self.shop.doubts[1:]
        if wishes:
            search = self.step.search.adding(wishes, self.snapshot.definition)
            self.revise(search, answered=self.asked == wishes[0].attribute)

    def _adjust(self, wishes: tuple[Wish, ...]) -> None:
        context, view = self.context, self.step.view
        assert isinstance(view, state.WishChart)
        before = tuple(
            context.snapshot.items[placed.item].id for placed in context.ranking.top(RESULTS_A_PAGE)
        )
        replaced = fine_tuning.charted_wishes(context, view)
        lifted = lifted_wishes((*view.lifted, *replaced), wishes)
        search = context.search.replacing(replaced.__contains__, wishes)
        self.show(replace(view, before=before, lifted=lifted), search)

    def _push_history(self) -> None:
        self.shop.history = [*self.shop.history[1 - HISTORY_LENGTH :], self.step]

    def _ask_next(self) -> None:
        if attribute := next_question(self.context.shortlist, self.step.passed):
            self.shop.step = replace(self.step, view=state.Question(attribute.key))


def _are_one_panel(view: View, other: View) -> bool:
    """Tells whether two views are settings of the same controls, which are one step for Back."""
    return (
        isinstance(view, state.WishChart | state.OneMode)
        and isinstance(other, type(view))
        and (view.attribute, view.value) == (other.attribute, other.value)
    )


def _changed(context: StepContext, action: state.Action) -> Search:
    search = context.search
    match action:
        case state.ApplyRepair(position):
            # The catalogue may have changed since the repairs were shown.
            found = repairs(context.shortlist, position + 1)[position:]
            return found[0].search if found else search
        case state.Like(item):
            return replace(search, like=item)
        case state.ForgetGear(gear):
            return replace(search, gear=search.gear - gear)
        case state.RuleOut(items):
            return search.ruling_out(items)
        case state.Switch(option, on):
            return replace(search, **{option: on})
        case state.Weigh(position, importance, must):
            return reweighted(search, context.shortlist.criteria[position], importance, must)
        case state.Drop(position):
            return search.changing(context.shortlist.criteria[position], ())
        case state.AdoptFeatures(wishes):
            return search.adding(wishes, context.definition)
    raise TypeError(f"{action} is no change to a search.")
