"""The shop dialog leads a shopper from their wishes to an explained choice."""

from typing import Any, ClassVar

import msgspec
from msgspec.structs import replace

from dialogs.core.conversation import Conversation
from dialogs.core.dialog import ItemsMeant, MainDialog
from dialogs.core.long_messages import read_message
from dialogs.core.screens import Button, Card, Screen
from dialogs.core.stored_state import read_stored
from dialogs.core.turn import Turn
from dialogs.shop import (
    comparing,
    corrections,
    crowd_questions,
    from_people,
    recording,
    saved,
    state,
)
from dialogs.shop.companion_follow_ups import follow_up
from dialogs.shop.companion_search import (
    companion_search,
    go_over,
    in_companions_words,
    with_shoppers_facts,
)
from dialogs.shop.context import StepContext
from dialogs.shop.edited_messages import MessageEffect, effect_of, take_back, without_effect
from dialogs.shop.interpreting import in_view
from dialogs.shop.navigation import Navigator
from dialogs.shop.own_stars import with_own_stars
from dialogs.shop.redefinition import still_applies, what_is_left
from dialogs.shop.results import results
from dialogs.shop.small_talk import what_to_type
from dialogs.shop.state import ShopState, Step
from dialogs.shop.typed_messages import TypedMessage
from dialogs.shop.views import DRAWN_BY, OPENED_BY
from domain.advice.answers.topics import Enquiry
from domain.advice.questions.simulated_shoppers import simulate_shoppers
from domain.advice.ranking.own_item import search_among_companions
from domain.catalogue.similarity import prepare_similarity
from domain.durations import MINUTE
from domain.language.meaning.companions import CompanionNames
from domain.language.meaning.paraphrases import named_question
from domain.language.reader import read
from domain.language.reading import Reading
from domain.language.responses import glossary
from domain.language.responses.revising import shift
from domain.learning.ratings.own_taste import attribute_kernels
from domain.learning.snapshot import Snapshot
from domain.search.wishes import Search
from domain.text import wording

#: A shopper who has been silent for less than this is still shopping.
ENGAGED_SECONDS = 30 * MINUTE


class ShopDialog(MainDialog[ShopState]):
    """The shop is the main dialog, so it also gets the text that no other dialog has a use for."""

    name = "shop"
    State = ShopState
    per_recommender = True
    Action = state.Action
    commands: ClassVar = {
        "find": "Start a new search",
        "results": "Show what fits so far",
        "wishes": "Change, weigh or drop your wishes",
        "modes": "See which features matter for what",
        "resume": "",
        "saved": "Your saved searches",
    }

    def __init__(self, turn: Turn, state: ShopState) -> None:
        definition = turn.snapshot.definition
        #: This is true if the owner has changed what can be wished since this person's last turn.
        self._is_redefined = state.definition_checksum != definition.checksum
        if self._is_redefined:
            state = ShopState(definition.checksum, what_is_left(state.step, definition))
        super().__init__(turn, state)
        self.navigator = Navigator(self.state, with_own_stars(turn))
        self._effect: MessageEffect | None = None

    @classmethod
    def prepare(cls, snapshot: Snapshot) -> None:
        read("Hello there", snapshot.catalogue)
        StepContext(snapshot, state.Step()).ranking.top(1)
        if not snapshot.definition.kind:
            simulate_shoppers(snapshot, False, False)
        prepare_similarity(snapshot.catalogue)
        if snapshot.definition.companion_of:
            snapshot.catalogue.index(CompanionNames)
        snapshot.catalogue.index(attribute_kernels)

    @classmethod
    def recover(cls, readable: ShopState) -> ShopState:
        """Keeps the wishes, and the record that stops their demand from counting twice."""
        return ShopState(
            readable.definition_checksum,
            Step(search=readable.step.search),
            recorded=readable.recorded,
        )

    @classmethod
    def merge_states(cls, ours: Conversation, theirs: Conversation) -> None:
        """Takes the other chat's searches where this one has none, when two chats are linked."""
        for key, stored in theirs.states.items():
            if key.partition(" ")[0] == cls.name:
                own, _ = read_stored(ours.states.get(key, b"{}"), ShopState)
                if own.step.search.is_empty:
                    ours.states[key] = stored

    def screen(self) -> Screen:
        context, view = self.navigator.context, self.state.step.view
        if self.state.doubts:
            return corrections.doubt_screen(context, self.state.doubts[0])
        if isinstance(view, state.Results):
            recording.record_results(self.turn, context, self.state.recorded)
            screen = results(context, view, self.state.shown)
        elif isinstance(view, state.PickToCompare):
            screen = comparing.pick_to_compare(context, view, self.state.shown)
        elif isinstance(view, state.Saved):
            screen = saved.screen(self.turn, view)
        else:
            screen = DRAWN_BY[type(view)](context, view)
        from_people.add_to(screen, self.turn, context, self.state)
        recording.record_visit(self.turn, context, bool(self.state.shown))
        if self.state.typed:
            corrections.add_undo_buttons(screen, context, self.state.typed)
        header = self.turn.snapshots.headers[context.definition.key]
        for block in screen.blocks:
            if isinstance(block, Card) and block.picture:
                block.is_trusted = not header.needs_approval
        return screen

    def entries(self) -> list[Button]:
        noun, search = self.turn.snapshot.definition.noun, self.state.step.search
        find = Button(f"Find {wording.with_article(noun)}", "/find", "continue")
        return [find, *saved.entries(self.turn, search)]

    def command(self, name: str, argument: str) -> None:
        self.turn.enter(ShopDialog)
        self.navigator.forget_typed()
        if name == "find":
            self.navigator.begin()
            if argument:
                self.begin_with(argument)
        elif name == "resume":
            if self.state.step == state.Step():
                self.turn.go_home()
        elif name == "saved" and argument.isascii() and argument.isdigit():
            self._act(state.UseSaved(int(argument[:18])))
        else:
            self.navigator.show(OPENED_BY[name]())

    def open_item(self, item: str) -> None:
        found = (facts for facts in self.turn.snapshot.items if item in (facts.code, facts.handle))
        if facts := next(found, None):
            self.turn.enter(ShopDialog).navigator.show(state.Detail(facts.id))
        else:
            self.turn.notify(f"That {self.turn.snapshot.definition.noun} is not in the catalogue.")

    def place(self) -> Step:
        return self.state.step

    def return_to(self, place: Any) -> None:
        step, is_whole = read_stored(msgspec.json.encode(place), Step)
        if is_whole and not self._is_redefined:
            if isinstance(view := self.state.step.view, state.Chosen) and view != step.view:
                recording.withdraw_choice(self.turn, view.item)
            self.navigator.forget_typed()
            if self.state.history[-1:] == [step]:
                self.state.history.pop()
            self.state.step = step

    def effect(self) -> MessageEffect | None:
        return self._effect

    def correct(self, effect: Any, text: str) -> None:
        earlier, _ = read_stored(msgspec.json.encode(effect), MessageEffect)
        self.turn.enter(ShopDialog)
        reading = self._read(text, None, without_effect(self.state.step.search, earlier))
        reading, kept = take_back(self.navigator, earlier, reading)
        before = self.state.step.search
        if reading.changes_search or reading.doubts or reading.ignored:
            self._handle(text, reading, starts_afresh=False)
        self._effect = effect_of(before, self.state.step.search, kept)

    def items_meant(self, question: str) -> ItemsMeant:
        reading = self._read(question, None, self.state.step.search)
        named = named_question(question, self.turn.snapshot.catalogue)
        return crowd_questions.items_meant(named, reading, self.navigator.context, self.state)

    def items_in_view(self) -> tuple[tuple[int, ...], Search]:
        return in_view(self.navigator.context, self.state).they, self.state.step.search

    def press(self, action: state.Action) -> None:
        definition = self.turn.snapshot.definition
        if self._is_redefined and not still_applies(action, self.state.step, definition):
            self.turn.notify("This advisor has just been changed. Here is where we are.")
            self.turn.conversation.repeat_screen()
        else:
            self._act(action)

    def note_earlier(self, screen: Screen) -> None:
        context = self.navigator.context
        is_other_search = screen.text.splitlines()[:1] != context.summary().splitlines()[:1]
        if screen.kind == "results" and is_other_search:
            wishes = context.wishes_line() or "no wishes yet"
            self.turn.notify(f"Price and reasons are for your present search ({wishes}).")

    def begin_with(self, text: str) -> None:
        search = self.state.step.search
        reading = self._read(text, None, search.afresh())
        carries_on = reading.only_narrows and not search.is_empty
        if carries_on:
            reading = self._read(text, None, search)
        self._handle(text, reading, not carries_on)

    def take_over(self, text: str) -> bool:
        if not self.turn.has_recommender:
            return False
        search = self.state.step.search
        reading = self._read(text, None, search)
        pointers = (pointer for request in reading.requests for pointer in request.pointers)
        names_an_item = any(pointer.fit == "exact" for pointer in pointers)
        if is_about_shopping := bool(
            reading.wishes or reading.shifts or reading.gear or names_an_item
        ):
            self._handle(text, reading, search.is_empty)
        return is_about_shopping

    def is_engaged(self, idle_seconds: float) -> bool:
        return idle_seconds < ENGAGED_SECONDS

    def handle_text(self, text: str) -> None:
        navigator, shop = self.navigator, self.state
        before = shop.step, shop.typed, shop.doubts
        reading = self._read(text, navigator.asked, navigator.step.search)
        self._handle(text, reading, starts_afresh=False)
        shows_results = isinstance(shop.step.view, state.Results) and not shop.doubts
        if shows_results and self.turn.active is self and not self._is_redefined:
            self.turn.leaves_screen_alone = before == (shop.step, shop.typed, shop.doubts)

    def help(self) -> str:
        snapshot, asked = self.turn.snapshot, self.navigator.asked
        if asked and self.turn.active is self:
            return f"{glossary.explain(snapshot, Enquiry(asked))}\n\n{what_to_type(snapshot)}"
        return what_to_type(snapshot)

    def forget_items(self) -> None:
        shop = self.state
        self.navigator.forget_typed()
        shop.step, shop.history, shop.shown = replace(shop.step, view=state.Results()), [], []

    def back(self) -> None:
        self.navigator.forget_typed()
        if not self.navigator.back():
            self.turn.go_home()

    def undo(self) -> None:
        view = self.state.step.view
        self.navigator.forget_typed()
        if isinstance(view, state.Chosen):
            self._act(state.ChooseItem(view.item, taken=False))
        elif not self.navigator.undo():
            self.back()

    def skip(self) -> None:
        self.state.typed = None
        if self.state.doubts:
            self.navigator.follow(state.ResolveDoubt(()))
        elif self.navigator.asked:
            self.navigator.revise(self.navigator.context.unanswered(), answered=True)
        elif isinstance(self.state.step.view, state.Results):
            super().skip()
        else:
            self.navigator.show(state.Results())

    def _read(self, text: str, asked: str | None, search: Search) -> Reading:
        snapshot = self.turn.snapshot
        return read_message(self.turn, text, snapshot.catalogue, asked, search, snapshot.pairings)

    def _handle(self, text: str, reading: Reading, starts_afresh: bool) -> None:
        turn, snapshot, search = self.turn, self.turn.snapshot, self.state.step.search
        if not starts_afresh and follow_up(self, self.navigator.context, text, reading):
            return
        before = search.afresh() if starts_afresh else search
        start = companion_search(text, reading, snapshot, before)
        if start is not None and go_over(turn):
            shop = turn.enter(ShopDialog)
            shop.state.step = with_shoppers_facts(shop.state.step, start)
            shop.command("find", in_companions_words(text, snapshot))
            return
        TypedMessage(self, self.navigator, self._act, starts_afresh).handle(text, reading)
        self._effect = effect_of(before, self.state.step.search)

    def _open_companions(self) -> None:
        turn, partner = self.turn, self.turn.snapshot.partner
        if not (partner and turn.may_use(partner.catalogue.definition.key)):
            turn.notify("That advisor is no longer listed.")
            return
        search = search_among_companions(turn.snapshot, self.state.step.search)
        turn.conversation.recommender = partner.catalogue.definition.key
        navigator = turn.enter(ShopDialog).navigator
        navigator.forget_typed()
        navigator.show(state.Results(), search)

    def _act(self, action: state.Action) -> None:
        navigator = self.navigator
        # These either need what was typed, or may leave the screen as it is.
        if not isinstance(action, state.ResolveDoubt | state.UndoWishes | state.Shift | state.Save):
            navigator.forget_typed()
        match action:
            case state.Shift(key, way, item):
                context = navigator.context
                search, remark = shift(
                    context.search, context.snapshot, key, way, context.position(item)
                )
                if remark:
                    self.turn.notify(remark)
                else:  # Its label is a word that people type, so it is undone as a message is.
                    navigator.remember_typed(search, is_answer=False)
                navigator.show(state.Results(), search)
            case state.ChooseItem(item, True) if not navigator.context.is_in_stock(item):
                name = navigator.context.name(item)
                self.turn.notify(f"Sorry, {name} is not available at the moment.")
                navigator.show(state.Detail(item))
            case state.ChooseItem(item, True):
                search = navigator.step.search.letting_back([item])
                recording.record_choice(self.turn, item, search, self.state.shown)
                navigator.show(state.Chosen(item), search)
            case state.ChooseItem(item):
                recording.withdraw_choice(self.turn, item)
                self.turn.notify("I have taken that choice back.")
                self.state.step = replace(navigator.step, view=state.Results())
            case state.OpenCompanions():
                self._open_companions()
            case state.Save():
                saved.save(self.turn, navigator.step.search)
            case state.UseSaved():
                saved.use(self.turn, navigator, action)
            case _:
                navigator.follow(action)
