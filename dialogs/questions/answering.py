"""These functions give out crowd questions, store answers, and take what readers say of them."""

from collections.abc import Sequence

from dialogs.core.contributor import CurrentContributor
from dialogs.core.turn import Turn
from dialogs.questions import finding
from domain.community.news import NewsKind
from domain.community.questions import routing
from domain.community.questions.agreement import Agreement, agreements
from domain.community.questions.threads import (
    LONGEST_ANSWER,
    MOST_ANSWERS_A_DAY,
    CrowdAnswer,
    CrowdQuestion,
    TextStatus,
)
from domain.community.questions.yes_or_no import YES_OR_NO
from domain.community.reasons.quoting import VoteReason
from domain.community.tasks.routing import TASK_LEASE_SECONDS, lease_until
from domain.durations import DAY
from domain.language.meaning.paraphrases import is_question, say_the_same, stance_of
from domain.store.community import feedback, news, question_answers, question_offers, questions
from domain.store.community.feedback import RatedKind
from domain.store.people import publishing


def open_questions(turn: Turn) -> list[CrowdQuestion]:
    """Returns the questions that the person could be given now."""
    found = questions.open_to(turn.connection, turn.snapshot.id, turn.person, turn.now)
    return list(routing.with_room(found, turn.snapshot.catalogue))


def next_question(turn: Turn, least: float = 0) -> CrowdQuestion | None:
    """Leases the open question that suits the person best, if their ability is above `least`."""
    if not (found := open_questions(turn)):
        return None
    contributor = turn.cached(CurrentContributor)
    respondent = routing.Respondent(turn.person, contributor.profile, 1, turn.now)
    since = turn.now - routing.PASSES_SECONDS
    if question_offers.passes_since(turn.connection, turn.person, since) >= routing.MOST_PASSES:
        least = max(least, routing.MAY_KNOW)
    best = routing.best_question(found, respondent, turn.snapshot.catalogue, least, turn.now)
    if best:
        until = lease_until(contributor.standing.is_established, turn.now + TASK_LEASE_SECONDS)
        question_offers.add(turn.connection, best.id, turn.person, until, turn.now)
    return best


def status_of_new_text(turn: Turn) -> TextStatus:
    """Says whether what the person writes now is public at once, or waits for review."""
    is_trusted = publishing.needs_no_review(turn.connection, turn.person, turn.snapshot.id)
    return "public" if is_trusted else "waiting"


def refusal_to_answer(turn: Turn, text: str) -> str | None:
    """Returns the reason why the typed text cannot be the person's answer, if there is one."""
    if len(text) > LONGEST_ANSWER:
        return f"Please keep an answer to {LONGEST_ANSWER} characters. That one has {len(text):,}."
    if not any(map(str.isalnum, text)):
        return "Please answer in words."
    if text.endswith("?") and is_question(text.removesuffix("?")):
        return "That reads as a question, so I have not passed it on. /ask puts one of your own."
    if (
        question_answers.count_since(turn.connection, turn.person, turn.now - DAY)
        >= MOST_ANSWERS_A_DAY
    ):
        return f"{MOST_ANSWERS_A_DAY} written answers a day are the most. Please go on tomorrow."
    return None


def answer(
    turn: Turn, question: CrowdQuestion, text: str, pick: int | None = None
) -> tuple[int, TextStatus]:
    """Stores an answer that `refusal_to_answer` has passed. Returns its id and its status.

    The askers hear of it if it is public, and otherwise the owner does.
    """
    connection, status, text = turn.connection, status_of_new_text(turn), " ".join(text.split())
    said = (text, "" if pick else stance_of(question.text, text), pick)
    question_answers.retract(connection, turn.snapshot.id, question.id, turn.person, turn.now)
    id = question_answers.add(connection, question.id, turn.person, said, status, turn.now)
    question_offers.release(connection, question.id, turn.person)
    item = pick or question.items[0]
    turn.cached(CurrentContributor).profile.note_answer(item, routing.INTEREST, turn.now)
    if status == "public":
        question_answers.announce(connection, turn.snapshot.id, id, turn.now)
    else:
        news.ask_for_review(connection, turn.snapshot.id, turn.person, turn.now)
    return id, status


def answer_with_tap(turn: Turn, question: CrowdQuestion, label: str) -> bool:
    """Stores a bare yes or no, unless the person has asked or written more. Says if it did."""
    written = question_answers.text_by(turn.connection, question.id, turn.person)
    if is_stored := written in (None, *YES_OR_NO) and not question.is_readers:
        if written is None:  # This keeps the question from being given to them as a task.
            question_offers.add(turn.connection, question.id, turn.person, 0, turn.now)
        if label != written:
            answer(turn, question, label)
    return is_stored


def answers_to(turn: Turn, question: CrowdQuestion) -> list[CrowdAnswer]:
    return question_answers.to_question(turn.connection, turn.snapshot.id, turn.person, question.id)


def grouped_answers(turn: Turn, question: CrowdQuestion) -> list[Agreement]:
    return agreements(answers_to(turn, question), say_the_same)


def mark_helpful(
    turn: Turn, texts: Sequence[CrowdAnswer | VoteReason], kind: RatedKind = "answer"
) -> None:
    """Notes that the answers or reasons have helped the person, and tells each author once."""
    connection = turn.connection
    told: NewsKind = "answer_helped" if kind == "answer" else "reason_helped"
    for one in texts:
        is_others = one.person_id != turn.person
        if is_others and feedback.give(connection, kind, one.id, turn.person, "helped", turn.now):
            news.tell(connection, one.person_id, turn.snapshot.id, told, one.id, turn.now)


def mark_unhelpful(turn: Turn, answers: Sequence[CrowdAnswer]) -> None:
    for one in answers:
        feedback.give(turn.connection, "answer", one.id, turn.person, "unhelpful", turn.now)


def report_answer(
    turn: Turn, reported: CrowdAnswer | VoteReason, kind: RatedKind = "answer"
) -> None:
    """Hides the answer or reason from the person, and puts it before the owner."""
    feedback.give(turn.connection, kind, reported.id, turn.person, "reported", turn.now)
    _report(turn, kind, reported.id)


def report_question(turn: Turn, id: int) -> None:
    if (question := finding.question_by_id(turn, id)) and question.is_public:
        _report(turn, "question", question.wording)


def _report(turn: Turn, kind: str, id: int) -> None:
    contributor = turn.cached(CurrentContributor)
    if not contributor.is_banned and feedback.report(
        turn.connection, kind, id, contributor.standing.is_established
    ):
        news.ask_for_review(turn.connection, turn.snapshot.id, turn.person, turn.now)
