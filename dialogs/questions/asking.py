"""These functions put a question or a shortlist to the crowd, and say what can be expected."""

from collections.abc import Sequence

from dialogs.core.contributor import CurrentContributor
from dialogs.core.events import Signal
from dialogs.core.screens import Screen
from dialogs.core.turn import Turn
from dialogs.questions import answering, finding, screens, wording
from dialogs.questions.finding import QuestionMatch
from domain.community.questions import threads
from domain.community.questions.threads import CrowdQuestion, TextStatus
from domain.durations import WEEK
from domain.language.meaning.paraphrases import ask_the_same, named_question
from domain.search.descriptions import describe_search
from domain.search.wishes import Search
from domain.store.community import news, question_offers, questions
from domain.store.tasks import subscriptions

#: This is the name of the dialog that gets the signal when an asker has waited long.
DIALOG = "questions"
SIMILAR_QUESTION = "Someone asked something similar."
_MOVES_UP = "Someone has asked that too, so it moves up."
NO_WISHES = "No particular wishes"


def ask(turn: Turn, item_id: int, text: str, unlike: int | None = None) -> None:
    """Shows the answers to a question, or else stores it. It is not the question `unlike`."""
    catalogue = turn.snapshot.catalogue
    asked, item = named_question(text, catalogue), catalogue.positions[item_id]
    match, subject = finding.best_match(turn, asked, [item]), asked.subject(item, catalogue)
    if match and unlike and (match.question.id == unlike or not match.is_same):
        match = None
    same = match.question if match and match.is_same else None
    if match and (match.is_answered or (match.is_similar and not same)):
        show_match(turn, match, text)
    elif same and same.is_readers:
        screens.show(turn, _waiting(turn, same.id, "You have asked that already."))
    elif _may_ask(turn):
        here = (turn.connection, turn.snapshot.id)
        other = finding.readable_question(turn, unlike) if unlike else None
        if other and ask_the_same(subject, other.subject):
            questions.leave(*here, other.id, turn.person)  # They were counted as one of its askers.
        same = same if same and same.askers < threads.MOST_ASKERS else None
        id = same.id if same else questions.add(*here, [item_id], turn.now)
        _join(turn, id, (text, subject), answering.status_of_new_text(turn))
        if same and same.is_public:
            screen = _waiting(turn, id, _MOVES_UP, typed=text)
        else:
            screen = _waiting(turn, id, "I have your question.")
        screen.buttons[:0] = screens.related_rows(turn, match)
        screens.show(turn, screen)


def ask_for_opinion(turn: Turn, item_ids: Sequence[int], search: Search) -> None:
    """Asks which of the items suits the search. Nothing that the shopper typed goes with it."""
    text, here = shared_wishes(turn, search), (turn.connection, turn.snapshot.id)
    for own in questions.asked_by(*here, turn.person, turn.now):
        if set(own.items) == set(item_ids) and own.text == text:
            show_question(turn, own)
            return
    if _may_ask(turn):
        # The order would tell contributors which item the shopper was advised to take.
        id = questions.add(*here, sorted(item_ids), turn.now)
        _join(turn, id, (text, ""), "public")
        screens.show(turn, _waiting(turn, id, "I am asking for a second opinion."))


def shared_wishes(turn: Turn, search: Search) -> str:
    """Describes the wishes in the definition's words, and leaves out those on typed words."""
    definition = turn.snapshot.definition
    texts = {key for key, one in definition.product_attributes.items() if one.type == "text"}
    typed = texts | set(definition.word_attributes)
    listed = search.replacing(lambda wish: wish.assumed or wish.attribute in typed, ())
    return " · ".join(describe_search(listed, definition)) or NO_WISHES


def show_match(turn: Turn, match: QuestionMatch, typed: str) -> None:
    """Shows a stored question to someone who has asked it, or one like it, in their own words."""
    question = match.question
    if match.is_same:
        text = f"People who know the {wording.items_of(turn, question)} have answered that."
        count_as_asker(turn, question)
    elif question.answers:
        text = f"{SIMILAR_QUESTION} The answers are to that wording, not to yours."
    elif question.is_readers:
        text = "You have asked something similar, and it has no answer yet."
    else:
        text = f"{SIMILAR_QUESTION} It has no answer yet. Is it what you want to know?"
    screens.show(turn, screens.thread(turn, question, text, typed, match.is_same))


def wait_too(turn: Turn, question: CrowdQuestion) -> None:
    """Joins a question under its own wording, so that its answers keep their meaning."""
    if question.answers or question.is_readers:
        show_question(turn, question)
    elif _may_ask(turn):
        count_as_asker(turn, question)
        screens.show(turn, _waiting(turn, question.id, _MOVES_UP))


def show_question(turn: Turn, question: CrowdQuestion) -> None:
    text = "This is what people have said." if question.answers else "There is no answer yet."
    if question.is_readers and not question.answers:
        text += f" {_prospects(turn, question)}"
    screens.show(turn, screens.thread(turn, question, text))


def count_as_asker(turn: Turn, question: CrowdQuestion) -> None:
    """Makes the question more important, without storing any words of the person."""
    if not (question.is_readers or question.askers >= threads.MOST_ASKERS):
        askers = questions.join(
            turn.connection, turn.snapshot.id, question.id, turn.person, turn.now
        )
        _tell_if_frequent(turn, question, askers)


def _may_ask(turn: Turn) -> bool:
    contributor = turn.cached(CurrentContributor)
    if contributor.refuse_if_banned():
        return False
    recent = questions.recent_asking(turn.connection, turn.snapshot.id, turn.person, turn.now)
    if refusal := threads.refusal_to_ask(recent, contributor.standing.is_established):
        turn.notify(refusal)
    return not refusal


def _join(turn: Turn, id: int, words: tuple[str, str], status: TextStatus) -> None:
    """Stores the asking, and tells the owner if it needs them."""
    here, before = (turn.connection, turn.snapshot.id), finding.question_by_id(turn, id)
    askers = questions.join(*here, id, turn.person, turn.now, words, status)
    patience = turn.now + threads.PATIENCE_SECONDS
    turn.raise_signal(turn.person, Signal(DIALOG, f"unanswered {turn.snapshot.id}", id), patience)
    if before and before.is_public:
        _tell_if_frequent(turn, before, askers)
    elif status == "waiting":
        news.ask_for_review(*here, turn.person, turn.now)
    elif not _subscribers(turn):
        news.tell_owner(*here, "questions_wait", 0, turn.now, turn.person)


def _tell_if_frequent(turn: Turn, before: CrowdQuestion, askers: int) -> None:
    if before.askers < threads.FREQUENT_FROM <= askers:
        here = (turn.connection, turn.snapshot.id)
        news.tell_owner(*here, "question_frequent", before.id, turn.now, turn.person)


def _waiting(turn: Turn, id: int, text: str, typed: str = "") -> Screen:
    question = finding.question_by_id(turn, id)
    assert question
    return screens.thread(turn, question, f"{text} {_prospects(turn, question)}", typed)


def _subscribers(turn: Turn) -> int:
    return subscriptions.count_reachable(turn.connection, turn.snapshot.id, turn.person, turn.now)


def _prospects(turn: Turn, question: CrowdQuestion) -> str:
    """Says truthfully who there is to answer, and how the asker will hear."""
    here = (turn.connection, turn.snapshot.id)
    if count := _subscribers(turn):
        many = "Many people" if count >= subscriptions.MOST_COUNTED else wording.people(count)
        who = f"{many} here can be sent questions, and I ask whoever is likeliest to know."
    elif question_offers.has_contributors(*here, turn.person, turn.now - WEEK):
        who = "Nobody can be sent it right now, so it waits for the next person who comes to help."
    else:
        who = (
            "Nobody has been answering questions here this week, so it may get no answer. "
            "I keep it for whoever comes to help."
        )
    review = "" if question.is_public else "The owner reads it before anyone else sees it. "
    return f"{review}{who} You will find any answer here, and under /questions."
