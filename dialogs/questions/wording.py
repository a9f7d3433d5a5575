"""These functions put a crowd question and its answers into words, for any screen or news."""

from collections.abc import Iterable

from dialogs.core.item_names import name_of
from dialogs.core.screens import Card
from dialogs.core.turn import Turn
from domain.community.questions.agreement import Agreement
from domain.community.questions.threads import CrowdAnswer, CrowdQuestion
from domain.community.quotes import Quote
from domain.text.wording import ago, counted, listed, opening

QUOTES_PER_CARD = 3


def people(count: int) -> str:
    return counted(count, "person", "people")


def items_of(turn: Turn, question: CrowdQuestion) -> str:
    return listed([name_of(turn.snapshot, id) for id in question.items], "or")


def words_of(turn: Turn, question: CrowdQuestion, longest: int | None = None) -> str:
    """Quotes the question, or the wishes of a second opinion."""
    text = opening(question.text, longest) if longest else question.text
    return turn.quote(Quote(question.author, text))


def title_of(turn: Turn, question: CrowdQuestion) -> str:
    """Names the question in the middle of a sentence."""
    if question.is_shortlist:
        return f"“{items_of(turn, question)}?”"
    return f"“{words_of(turn, question)}” ({items_of(turn, question)})"


def answer_words(turn: Turn, answer: CrowdAnswer) -> str:
    return f"“{turn.quote(Quote(answer.person_id, answer.text))}”" if answer.text else ""


def agreement_card(turn: Turn, group: Agreement) -> Card:
    """Says how many people said this and when, and quotes them."""
    first, count = group.answers[0], group.people
    if first.item_id:
        title = f"{people(count)} would take the {name_of(turn.snapshot, first.item_id)}"
    else:
        title = f"{people(count)} said {first.stance or 'this'}"
    when = ago(group.latest_at, turn.now)
    notes = [f"most recently {when}" if len(group.answers) > 1 else when]
    if first.helped:
        notes.append(f"helped {counted(first.helped, 'shopper')}")
    distinct = {one.text.casefold(): one for one in reversed(group.answers) if one.text}
    quoted = [one for one in group.answers if one in distinct.values()][:QUOTES_PER_CARD]
    return Card(title, " · ".join(notes), "\n".join(answer_words(turn, one) for one in quoted))


def disagreement(answers: Iterable[CrowdAnswer]) -> str:
    """Returns a sentence if some of the answers say yes and others no, and else ""."""
    return "People disagree on this." * (len({one.stance for one in answers} - {""}) > 1)
