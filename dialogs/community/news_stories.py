"""Each kind of news has a function here that puts it into words, as things stand now.

It returns None if there is nothing to tell any more, as when the post has been removed.
"""

from collections.abc import Callable
from typing import NamedTuple

from dialogs.community.forum_screens import author_of, title_of
from dialogs.core import permissions
from dialogs.core.item_names import name_of
from dialogs.core.turn import Turn
from dialogs.questions import answering, finding, wording
from domain.community.news import News, NewsKind
from domain.community.questions.threads import CrowdAnswer
from domain.community.quotes import Quote
from domain.store.community import (
    feedback,
    forum,
    question_answers,
    questions,
    reasons,
    suggestions,
    text_review,
)
from domain.text.wording import counted


class Story(NamedTuple):
    """This is a piece of news in words, with the label and command of a button that leads to it."""

    text: str
    label: str = ""
    command: str = ""
    #: If this is set, a message brings the button along, unless the reader is busy.
    wants_reply: bool = False
    #: The reader has dealt with it, so it is only kept under /news.
    is_settled: bool = False


def _suggestion_decided(turn: Turn, news: News) -> Story | None:
    found = suggestions.find(turn.connection, news.recommender_id, news.subject)
    if not found or found.person_id != turn.person or found.status == "waiting":
        return None
    what = f"Your {'correction to' if found.item_id else 'suggestion of'} the {found.facts.name}"
    if found.status == "declined":
        return Story(f"{what} was declined. Thank you all the same.")
    return Story(f"{what} was approved: +{counted(found.reward, 'point')}.")


def _request_decided(turn: Turn, news: News) -> Story | None:
    request = forum.find_request(turn.connection, news.recommender_id, turn.person, news.subject)
    if not request or request.person_id != turn.person or request.status == "open":
        return None
    text = f"Your request “{title_of(turn, request)}” was {request.status}."
    return Story(text, "Open your request", f"/forum {request.id}")


def _request_replied(turn: Turn, news: News) -> Story | None:
    reading = (turn.connection, news.recommender_id, turn.person)
    reply = forum.find_reply(*reading, news.subject)
    request = forum.find_request(*reading, reply.request_id) if reply else None
    if not (reply and request and request.person_id == turn.person != reply.person_id):
        return None
    words = turn.quote(Quote(reply.person_id, reply.text))
    text = f"{author_of(turn, reply)} replied to “{title_of(turn, request)}”: “{words}”"
    return Story(text, "Open the reply", f"/forum {request.id}")


def _request_opened(turn: Turn, news: News) -> Story | None:
    request = forum.find_request(turn.connection, news.recommender_id, turn.person, news.subject)
    if not (request and request.status == "open" and permissions.may_manage(turn)):
        return None
    text = f"{author_of(turn, request)} asks in the forum: “{title_of(turn, request)}”"
    return Story(text, "Open the request", f"/forum {request.id}")


def _suggestions_wait(turn: Turn, news: News) -> Story | None:
    count = suggestions.count_waiting(turn.connection, news.recommender_id)
    if not (count and permissions.may_manage(turn)):
        return None
    text = f"You have {counted(count, 'suggestion')} to approve or decline."
    return Story(text, "Suggestions", "/suggestions")


def _texts_wait(turn: Turn, news: News) -> Story | None:
    count = text_review.count(turn.connection, news.recommender_id)
    if not (count and permissions.may_manage(turn)):
        return None
    text = f"You have {counted(count, 'name or post', 'names and posts')} of newcomers to review."
    return Story(text, "Names and posts", "/posts")


def _question_answered(turn: Turn, news: News) -> Story | None:
    question = finding.readable_question(turn, news.subject)
    answers = answering.answers_to(turn, question) if question and question.is_readers else []
    if not (question and answers):
        return None
    count = "An answer" if len(answers) == 1 else f"The latest of {len(answers)} answers"
    return _with_latest(turn, f"{count} to {wording.title_of(turn, question)}", answers)


def _answer_changed(turn: Turn, news: News) -> Story | None:
    question = finding.readable_question(turn, news.subject)
    if not (question and question.is_readers):
        return None
    title, answers = wording.title_of(turn, question), answering.answers_to(turn, question)
    if not answers:
        text = f"The answer to {title} was taken back. I will say if another comes."
        return Story(text, "Your question", f"/question {question.id}")
    lead = f"Someone has taken back their answer to {title}. The latest answer is now"
    return _with_latest(turn, lead, answers)


def _with_latest(turn: Turn, lead: str, answers: list[CrowdAnswer]) -> Story:
    latest = answers[0]
    pick = f"Take the {name_of(turn.snapshot, latest.item_id)}." if latest.item_id else ""
    said = f"{pick} {wording.answer_words(turn, latest)}".strip()
    text = f"{lead}: {said} {wording.disagreement(answers)}".strip()
    command = f"/question {latest.question_id}"
    if feedback.has_judged(turn.connection, [one.id for one in answers], turn.person, latest.at):
        return Story(text, "Your question", command, is_settled=True)
    return Story(text, "Did it help?", command, wants_reply=True)


def _question_unanswered(turn: Turn, news: News) -> Story | None:
    question = finding.readable_question(turn, news.subject)
    if not (question and question.is_readers) or question.answers:
        return None
    text = (
        f"Nobody has answered {wording.title_of(turn, question)} yet. I will say if someone does."
    )
    return Story(text, "Your question", f"/question {question.id}")


def _answer_helped(turn: Turn, news: News) -> Story | None:
    answer = question_answers.find(turn.connection, news.recommender_id, turn.person, news.subject)
    question = finding.question_by_id(turn, answer.question_id) if answer else None
    if not (answer and answer.helped and answer.person_id == turn.person):
        return None
    about = f" about the {wording.items_of(turn, question)}" if question else ""
    return Story(
        f"Your answer{about} has helped {counted(answer.helped, 'shopper')}.", "My record", "/me"
    )


def _reason_helped(turn: Turn, news: News) -> Story | None:
    reason = reasons.find(turn.connection, news.recommender_id, turn.person, news.subject)
    if not (reason and reason.helped and reason.person_id == turn.person):
        return None
    if reason.item_id not in turn.snapshot.catalogue.positions:
        return None
    name, helped = name_of(turn.snapshot, reason.item_id), counted(reason.helped, "shopper")
    return Story(f"Your reason on the {name} has helped {helped}.", "My record", "/me")


def _questions_wait(turn: Turn, news: News) -> Story | None:
    found = questions.open_to(turn.connection, news.recommender_id, turn.person, turn.now)
    count = sum(not question.answers for question in found)
    if not (count and permissions.may_manage(turn)):
        return None
    text = f"Nobody has answered {counted(count, 'question')} from shoppers. Perhaps you can."
    return Story(text, "Answer them", "/task")


def _question_frequent(turn: Turn, news: News) -> Story | None:
    question = finding.readable_question(turn, news.subject)
    if not (question and permissions.may_manage(turn)) or question.attribute:
        return None
    text = f"{counted(question.askers, 'shopper')} have asked {wording.title_of(turn, question)}."
    return Story(text, "Make it an attribute", f"/frequent {question.id}")


#: Each function is called with the conversation in the recommender that the news is from.
STORIES: dict[NewsKind, Callable[[Turn, News], Story | None]] = {
    "suggestion_decided": _suggestion_decided,
    "request_decided": _request_decided,
    "request_replied": _request_replied,
    "request_opened": _request_opened,
    "suggestions_wait": _suggestions_wait,
    "texts_wait": _texts_wait,
    "question_answered": _question_answered,
    "answer_changed": _answer_changed,
    "question_unanswered": _question_unanswered,
    "answer_helped": _answer_helped,
    "reason_helped": _reason_helped,
    "questions_wait": _questions_wait,
    "question_frequent": _question_frequent,
}
