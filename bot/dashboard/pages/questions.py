"""These pages show what shoppers ask the crowd, and let the owner make an attribute of it."""

from functools import partial

from bot.dashboard.context import ActionResult, PageResult, RequestContext, or_404
from domain.authoring.editing import LONGEST_LABEL
from domain.community.questions.frequent import FrequentQuestion, frequent_questions
from domain.community.questions.threads import CrowdQuestion
from domain.language.meaning.paraphrases import first_of_its_kind
from domain.store.authoring import definitions
from domain.store.community import forum, question_answers, questions, text_review

FREQUENT_ROWS = 10


def show(context: RequestContext) -> PageResult:
    here = (context.connection, context.header.id)
    page = context.paged(partial(questions.most_asked, *here, context.now))
    values = {
        "frequent": _frequent(context)[:FREQUENT_ROWS],
        "questions": page,
        "answers": {
            one.id: question_answers.to_question(*here, forum.NOBODY, one.id) for one in page.rows
        },
        "waiting": text_review.count(*here),
        "longest": LONGEST_LABEL,
    }
    return PageResult("questions", values)


def make_attribute(context: RequestContext) -> ActionResult:
    id, label = context.id("question"), context.text("label")
    chosen = or_404(next((one for one in _frequent(context) if id in one.ids), None))
    key = definitions.add_yes_or_no(context.connection, context.header.id, label, context.now)
    questions.set_attribute(context.connection, chosen.ids, key)
    return ActionResult(f"“{label}” is now an attribute, which contributors are asked about.")


def remove(context: RequestContext) -> ActionResult:
    questions.remove(context.connection, _question(context).id)
    return ActionResult("The question and its answers are removed.")


def remove_answer(context: RequestContext) -> ActionResult:
    or_404(question_answers.remove(context.connection, _question(context).id, context.id("answer")))
    return ActionResult("The answer is removed.")


def _frequent(context: RequestContext) -> list[FrequentQuestion]:
    found = questions.most_asked(context.connection, context.header.id, context.now)
    return frequent_questions(found, first_of_its_kind)


def _question(context: RequestContext) -> CrowdQuestion:
    here = (context.connection, context.header.id)
    return or_404(questions.find(*here, context.person, context.id("question"), context.now))
