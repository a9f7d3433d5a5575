"""This brings the crowd's answers into the shop, and offers to ask where the data has none."""

from dialogs.core.dialog import Dialog, ItemsMeant
from dialogs.questions import asking, finding, screens
from dialogs.shop.context import StepContext
from dialogs.shop.interpreting import in_view
from dialogs.shop.state import ShopState
from domain.community.questions.threads import LONGEST_QUESTION
from domain.language.meaning.paraphrases import (
    CLOSE,
    NamedQuestion,
    has_subject,
    is_question,
    named_question,
)
from domain.language.reading import Reading
from domain.language.responses.pointing import meant_by
from domain.language.responses.topics_as_wishes import with_topics_as_wishes
from domain.language.tagging.labels import Act

#: A clause with one of these acts is about the items in view, even if it points at none.
_ABOUT_ITEMS = (Act.FACT, Act.CATCH, Act.EXTRAS)


def items_meant(
    question: NamedQuestion, reading: Reading, context: StepContext, shop: ShopState
) -> ItemsMeant:
    """A name counts wherever it stands, since the reader may not have understood the rest."""
    named = [naming for _, naming in question.names]
    exact = [item for naming in named if naming.fit == "exact" for item in naming.items]
    view = in_view(context, shop)
    pointers = [pointer for request in reading.requests for pointer in request.pointers]
    pointers = [pointer for pointer in pointers if not (exact and pointer.fit)]
    meant = meant_by(pointers, view, context.shortlist)
    if items := tuple(dict.fromkeys((*exact, *meant.items))):
        return ItemsMeant(items)
    if meant.candidates or (meant.problem and any(one.fit or one.places for one in pointers)):
        return ItemsMeant((), meant.candidates, meant.problem)
    if named:
        unknown = f"I know no {context.definition.noun} by that name."
        return ItemsMeant((), named[0].items, unknown if named[0].fit == "unknown" else "")
    return ItemsMeant(view.it) if len(view.it) == 1 else ItemsMeant((), view.it)


class TypedQuestion:
    """This is a typed message, as far as it may be a question about an item."""

    def __init__(
        self, shop: Dialog[ShopState], context: StepContext, text: str, reading: Reading
    ) -> None:
        self._shop, self._turn, self._text, self._reading = shop, shop.turn, text, reading
        self._step, self._notices = shop.state.step, len(shop.turn.notices)
        self._is_question = is_question(text) or any(r.act is Act.FACT for r in reading.requests)
        self._meant, self._match = ItemsMeant(), None
        if len(text) > LONGEST_QUESTION or not self._may_be_about_an_item():
            return
        question = named_question(text, context.snapshot.catalogue)
        is_pointing = any(r.pointers or r.act in _ABOUT_ITEMS for r in reading.requests)
        if (question.names or is_pointing) and has_subject(question):
            self._meant = items_meant(question, reading, context, shop.state)
            self._match = finding.best_match(self._turn, question, self._meant.items)

    def answer_in_place_of_shop(self) -> bool:
        """Shows a stored answer to a question that the shop would have taken for a wish."""
        match = self._match
        if not (match and match.is_answered and self._is_question and self._seems_a_wish()):
            return False
        self._show(match)
        return True

    def add_to_shops_answer(self, lacks_data: bool) -> None:
        """With `lacks_data`, the shop has said that it does not know something."""
        turn, match, meant = self._turn, self._match, self._meant
        if not (meant.items or meant.candidates) or meant.problem:
            return
        said = turn.notices[self._notices :]
        is_lacking = lacks_data or self._is_missed()
        has_moved = self._shop.state.step.search != self._step.search
        is_in_place = bool(said) and self._shop.state.step == self._step
        if (
            match
            and match.is_answered
            and not has_moved
            and (is_lacking or match.likeness >= CLOSE or is_in_place)
        ):
            # The shop's guess would be about something else, or it has had nothing to tell.
            has_facts = any(one.topics or one.note for one in self._reading.requests)
            if is_lacking and (match.likeness >= CLOSE or not has_facts):
                del turn.notices[self._notices :]
            turn.understood, self._shop.state.step = True, self._step
            self._show(match)
        elif is_lacking and (self._is_question or not has_moved):
            self._offer(is_in_place)

    def _may_be_about_an_item(self) -> bool:
        """Spares the look-up for a plain wish, which is the commonest message."""
        return self._is_question or bool(self._reading.requests) or not self._reading.changes_search

    def _seems_a_wish(self) -> bool:
        reading = self._reading
        if self._step.search.is_empty:
            reading = with_topics_as_wishes(reading, self._turn.snapshot.definition)
        return reading.changes_search or bool(reading.doubts)

    def _is_missed(self) -> bool:
        """Tells whether the shop has passed over part of the question, or was only general."""
        requests = self._reading.requests
        is_named = any(pointer.fit or pointer.places for r in requests for pointer in r.pointers)
        is_general = is_named and any(one.note and not one.topics for one in requests)
        is_misnamed = any(pointer.fit == "unknown" for r in requests for pointer in r.pointers)
        is_missed = is_misnamed or not self._turn.understood or bool(self._reading.ignored)
        return bool(self._meant.items) and (is_general or (is_missed and self._is_question))

    def _offer(self, is_in_place: bool) -> None:
        turn, items = self._turn, self._meant.items
        item = turn.snapshot.items[items[0]].id if len(items) == 1 else None
        ask = screens.ask_button(item, self._text, self._match)
        rows = [*screens.related_rows(turn, self._match), [ask]]
        if is_in_place and not self._shop.state.doubts and self._is_free_for_an_aside():
            turn.aside = turn.notices.pop()
            turn.aside.buttons = [*rows, [screens.way_back()]]
        else:
            turn.offered = rows

    def _is_free_for_an_aside(self) -> bool:
        turn = self._turn
        return not turn.conversation.awaits_choice and screens.is_browsing(turn)

    def _show(self, match: finding.QuestionMatch) -> None:
        asking.show_match(self._turn, match, self._text)
        self._shop.state.focus = match.question.items
