"""This carries out a typed message in the shop: its changes, its questions and its small talk."""

from collections.abc import Callable

from msgspec.structs import replace

from dialogs.core.dialog import Dialog
from dialogs.shop import from_people, recording, small_talk, state
from dialogs.shop.context import RESULTS_A_PAGE
from dialogs.shop.crowd_questions import TypedQuestion
from dialogs.shop.interpreting import Interpretation, in_context, in_view
from dialogs.shop.items import picking
from dialogs.shop.navigation import Navigator
from domain.advice.answers import facts
from domain.advice.answers.topics import Enquiry
from domain.language.reading import Reading, Request
from domain.language.responses.answering import could_not_use
from domain.language.responses.follow_ups import last_question
from domain.language.tagging.labels import Act
from domain.search.descriptions import describe
from domain.text import wording

#: Each of these, alone in a message, is a command in words.
_COMMANDS = {Act.RESTART: "find", Act.RECAP: "wishes"}
_TAP_ONE = "Which of them? Please tap one."
_WHERE_ASSUMED = "You can undo that under Change wishes."
_ASKED_FOR = "Fine. Your wishes say that already."
_NOT_ASKED_FOR = "Fine. That is not among your wishes, so nothing changes."


class TypedMessage:
    def __init__(
        self,
        shop: Dialog[state.ShopState],
        navigator: Navigator,
        act: Callable[[state.Action], None],
        starts_afresh: bool,
    ) -> None:
        """`act` carries out an action as if its button had been pressed.

        With `starts_afresh` a wish begins a new search, as it does on the start screen.
        """
        self._starts_afresh, self._lacks_data = starts_afresh, False
        self._shop, self._turn, self._navigator, self._act = shop, shop.turn, navigator, act

    def handle(self, text: str, reading: Reading) -> None:
        question = TypedQuestion(self._shop, self._navigator.context, text, reading)
        if not question.answer_in_place_of_shop():
            self._handle(text, reading)
            question.add_to_shops_answer(self._lacks_data)

    def _handle(self, text: str, reading: Reading) -> None:
        if self._answers_doubt(reading) or self._confirms_item(reading):
            return
        reading = in_context(reading, self._navigator)
        acts = {request.act for request in reading.requests}
        is_a_wish = reading.changes_search or bool(reading.doubts) or Act.LIKE in acts
        starts_over = any(r.act is Act.RESTART and r.is_sure for r in reading.requests)
        if is_a_wish and (starts_over or self._starts_afresh):
            self._navigator.begin()
        self._shop.state.doubts = reading.doubts
        is_read = is_a_wish or bool(acts or reading.remarks) or self._starts_afresh
        self._keep_what_is_left(reading, is_named=is_read)
        view = self._navigator.step.view
        if not (is_read and (self._carry_out(reading, is_a_wish) or self._talk(reading, acts))):
            self._not_understood(text, reading, is_named=is_read)
        elif isinstance(view, state.Which) and self._navigator.step.view is view:
            self._navigator.withdraw_question()  # The shopper has gone on to something else.

    def _carry_out(self, reading: Reading, is_a_wish: bool = False) -> bool:
        """Makes the message's changes and answers its questions, and tells whether it had any."""
        found = Interpretation(reading, self._navigator)
        self._lacks_data |= found.lacks_data
        for notice in found.notices:
            self._turn.notify(notice)
        if is_a_wish or found.action:
            self._go(reading, found)
        elif self._starts_afresh and found.notices and self._shop.state.shown:
            self._turn.enter(type(self._shop))  # Whoever asks about the last list is back at it.
        self._shop.state.focus = found.focus
        self._shop.state.last_question = last_question(reading, self._turn.snapshot)
        from_people.note_asked(self._turn, self._navigator.context, self._shop.state, reading)
        if is_done := bool(is_a_wish or found.action or found.notices):
            only_asks = not found.is_clear or (reading.doubts and not found.notices)
            self._turn.understood = found.is_changed or not only_asks
        return is_done

    def _has_items_in_view(self) -> bool:
        return bool(in_view(self._navigator.context, self._shop.state).it)

    def _answers_doubt(self, reading: Reading) -> bool:
        doubts, acts = self._shop.state.doubts, {request.act for request in reading.requests}
        waived = {key for key, _ in reading.dropped}
        if not doubts or reading.wishes or waived or not acts & {Act.YES, Act.NO}:
            return False
        if Act.YES in acts and len(doubts[0].options) > 1:
            self._turn.not_understood(_TAP_ONE)
        else:
            self._act(state.ResolveDoubt(doubts[0].options[0] if Act.YES in acts else ()))
        return True

    def _confirms_item(self, reading: Reading) -> bool:
        """Takes a yes to "Do you mean this one?" as a tap on its button."""
        view, acts = self._navigator.step.view, {request.act for request in reading.requests}
        if not isinstance(view, state.Which) or reading.changes_search or Act.YES not in acts:
            return False
        if not acts <= {Act.YES, Act.THANKS, Act.ASIDE}:
            return False
        if len(view.items) > 1:
            self._turn.not_understood(_TAP_ONE)
        else:
            self._act(picking(view, view.items[0]))
        return True

    def _keep_what_is_left(self, reading: Reading, is_named: bool) -> None:
        """Records the unused parts for the owner. With `is_named` the shopper is told of them."""
        turn = self._turn
        self._shop.state.ignored = reading.left_over
        unknown = [subject.name for request in reading.requests for subject in request.unknown]
        recording.record_not_understood(turn, [*reading.ignored, *unknown])
        if reading.ignored and is_named:
            turn.notify(could_not_use(reading.ignored))
        for remark in reading.remarks:
            turn.notify(remark)

    def _go(self, reading: Reading, found: Interpretation) -> None:
        navigator, action = self._navigator, found.action
        had_results = isinstance(navigator.step.view, state.Results) and not self._starts_afresh
        self._turn.enter(type(self._shop))
        is_answer = navigator.asked in reading.attributes_mentioned()
        waived = [key for key, value in reading.dropped if value is None]
        goes_on = bool(reading.wishes or (reading.dropped and navigator.is_interviewing))
        if found.is_changed or reading.wishes or not isinstance(action, state.Results):
            navigator.remember_typed(found.search, is_answer)
        if isinstance(action, state.View):
            navigator.show(action, found.search)
        elif action:
            self._shop.state.step = replace(navigator.step, search=found.search)
            self._act(action)
        elif found.is_changed or is_answer or goes_on:
            navigator.revise(found.search, is_answer, waived)
        else:
            self._shop.state.step = replace(navigator.step, search=found.search)
            navigator.pass_over(waived)
        if had_results and not action and (unmet := self._still_unmet(reading)):
            self._turn.notify(unmet)
        elif reading.assumed and found.is_changed and not reading.wishes:
            # The line of wishes leaves out those that are assumed, so nothing else would show.
            definition = self._turn.snapshot.definition
            assumed = [f"“{describe(wish.criterion, definition)}”" for wish in reading.assumed]
            self._turn.notify(f"I will lean towards {wording.listed(assumed)}. {_WHERE_ASSUMED}")
        elif reading.currency and not found.is_changed and not reading.doubts:
            self._turn.notify(f"I will take your amounts to be in {reading.currency}.")
        elif not (found.is_changed or found.notices or action or is_answer or reading.doubts):
            self._turn.notify(self._why_nothing_changes(reading))

    def _why_nothing_changes(self, reading: Reading) -> str:
        if reading.wishes or not reading.dropped:
            return _ASKED_FOR
        key, value = reading.dropped[0]
        attribute = self._turn.snapshot.definition.product_attributes.get(key)
        if not (attribute and value in attribute.values):
            return _NOT_ASKED_FOR
        # "I will stick with Canon" and "Canon is fine" are hard to tell apart.
        label = attribute.value_label(str(value))
        return f"{_NOT_ASKED_FOR} To narrow the list, say “only {label}” or “no {label}”."

    def _still_unmet(self, reading: Reading) -> str:
        """Says so if a new preference brings up no item that meets it, and names one that does."""
        context = self._navigator.context
        topics = [Enquiry(w.attribute, w.value, w.op) for w in reading.wishes if not w.must]
        if not (topics and context.shortlist.count) or reading.doubts:
            return ""
        page = [placed.item for placed in context.ranking.top(RESULTS_A_PAGE)]
        return facts.met_by_none(context.ranking, page, topics)

    def _talk(self, reading: Reading, acts: set[Act]) -> bool:
        """Replies to a message that is about the conversation, and tells whether it was one."""
        turn, shop = self._turn, self._shop
        request = next((r for r in reading.requests if r.act in (*_COMMANDS, Act.UNDO)), None)
        if request and request.act is Act.UNDO and request.is_sure:
            turn.active.undo()
        elif request:
            # The list of wishes has the buttons for what an unsure request may have meant.
            shop.command(_COMMANDS.get(request.act, "wishes") if request.is_sure else "wishes", "")
        elif Act.SAVE in acts:
            self._act(state.Save())
        elif Act.FOREIGN in acts:
            turn.not_understood(small_talk.ONLY_ENGLISH)
            turn.conversation.repeat_screen()
        elif self._starts_afresh and (reading.ignored or acts & {Act.SEARCH, Act.ASIDE, Act.ANY}):
            shop.command("find", "")
            shop.state.ignored = reading.ignored
        elif acts & {Act.SEARCH, Act.ANY} and self._has_items_in_view():
            self._carry_out(Reading(requests=(Request(Act.PICK),)))
        elif acts & {Act.HELP, Act.SEARCH}:
            turn.notify(shop.help() if Act.HELP in acts else "Gladly. Let me ask what you need.")
        elif reply := small_talk.reply_to(reading.requests, turn.snapshot):
            if not (reading.ignored and acts == {Act.ASIDE}):
                turn.notify(reply)
        else:
            return False
        return True

    def _not_understood(self, text: str, reading: Reading, is_named: bool) -> None:
        turn = self._turn
        if reading.remarks:
            turn.understood = False
            return
        if not reading.ignored:
            recording.record_not_understood(turn, [text])
        parts = [f"“{part}”" for part in reading.ignored if not is_named]
        quoted = wording.listed(parts, "or") or "that"
        turn.not_understood(
            f"I did not understand {quoted}. {small_talk.what_to_type(turn.snapshot)}"
        )
