"""This page lets the owner decide on what others have typed, and on disputed checks."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.dashboard.context import ActionResult, PageResult, RequestContext, or_404
from domain.catalogue import phrasing
from domain.catalogue.definition import ProductAttribute
from domain.catalogue.duplicates import near_duplicates
from domain.community.reasons.quoting import reason_subject
from domain.community.suggestions import Suggestion
from domain.community.trust.integrity import CheckTally
from domain.errors import InputError
from domain.learning.votes.topics import Topic
from domain.store.catalogue import recommenders
from domain.store.community import moderation, questions, reasons, suggestions, text_review
from domain.store.people import contributors
from domain.store.trust import checks

REVIEW_ROWS = 10


class SuggestionView(NamedTuple):
    """This is a suggestion as the page shows it, with the names of similar items."""

    suggestion: Suggestion
    #: Each fact has its label, its current value and the proposed one.
    facts: list[tuple[str, str, str]]
    lookalikes: list[str]


class DisputeView(NamedTuple):
    """This is a disputed check as the page shows it, with the value that most people gave."""

    dispute: CheckTally
    #: The attribute is None if it has left the definition.
    attribute: ProductAttribute | None
    value: str
    suggested_value: str | None
    networks: int


def show(context: RequestContext) -> PageResult:
    def disputes(skipped: int, most: int) -> list[DisputeView]:
        every = checks.disputes(context.connection, context.header.id, skipped + most)
        return [_dispute_view(context, dispute) for dispute in every[skipped:]]

    here = (context.connection, context.header.id)
    waiting = context.paged(partial(suggestions.waiting, *here), REVIEW_ROWS)
    texts = context.paged(partial(text_review.waiting, *here), REVIEW_ROWS, "texts")
    asked = {text.question for text in texts.rows if text.question}
    values = {
        "may_list": _is_admin(context),
        "texts": texts,
        "questions": {id: questions.find(*here, context.person, id, context.now) for id in asked},
        "subjects": {
            text.id: reason_subject(context.snapshot, *reasons.cell_of(context.connection, text.id))
            for text in texts.rows
            if text.kind == "reason"
        },
        "may_approve": text_review.may_approve(*here, context.person),
        "text_count": text_review.count(*here),
        "waiting": waiting,
        "suggestions": [_suggestion_view(context, suggestion) for suggestion in waiting.rows],
        "disputes": context.paged(disputes, REVIEW_ROWS, "checks"),
    }
    return PageResult("review", values)


def decide_text(context: RequestContext) -> ActionResult:
    here, approve = (context.connection, context.header.id), context.text("decision") == "approve"
    kind, fingerprint = context.text("kind"), context.text("fingerprint")
    text = or_404(text_review.find(*here, kind, context.id("text_id"), fingerprint))
    or_404(not approve or text_review.may_approve(*here, context.person))
    text_review.decide(*here, text, approve, context.now)
    return ActionResult(f"The {text.kind} is {'approved' if approve else 'removed'}.")


def decide_listing(context: RequestContext) -> ActionResult:
    """Lets an admin list a stranger's recommender. Its owner cannot."""
    or_404(_is_admin(context))
    approve = context.text("decision") == "approve"
    if not moderation.decide_listing(
        context.connection, context.header.id, context.id("revision"), approve
    ):
        raise InputError("The advisor has changed since you saw it. Please look at it again.")
    return ActionResult(f"The advisor is {'listed' if approve else 'unpublished'}.")


def decide_suggestion(context: RequestContext) -> ActionResult:
    suggestion = or_404(
        suggestions.find_waiting(context.connection, context.header.id, context.id("suggestion"))
    )
    approve, catalogue = context.text("decision") == "approve", context.snapshot.catalogue
    suggestions.decide(
        context.connection, context.header.id, catalogue, suggestion.id, approve, context.now
    )
    return ActionResult(f"{'Approved' if approve else 'Declined'}: {suggestion.facts.name}.")


def decide_check(context: RequestContext) -> ActionResult:
    item, fact = context.stored_item(), context.text("fact")
    decision = context.option("decision", ("keep", "retire", "correct"))
    or_404(moderation.settle_check(context.connection, item.id, fact, retire=decision != "keep"))
    if decision == "keep":
        return ActionResult("The catalogue stays as it is.")
    if decision == "retire":
        return ActionResult("That check is no longer asked, and counts against nobody.")
    key, value = Topic.from_key(fact).attribute, context.text("value")
    attribute = context.snapshot.definition.product_attributes.get(key)
    if attribute is None or value not in attribute.values:
        raise InputError("Please choose one of the listed values.")
    corrected = replace(item, specs=item.specs | {key: value})
    recommenders.save_items(context.connection, context.header.id, [corrected], context.now)
    recommenders.raise_revision(context.connection, context.header.id)
    return ActionResult(f"{item.name}: {attribute.label} is now {attribute.value_label(value)}.")


def _is_admin(context: RequestContext) -> bool:
    return contributors.role_of(context.connection, context.person) == "admin"


def _suggestion_view(context: RequestContext, suggestion: Suggestion) -> SuggestionView:
    catalogue, item = context.snapshot.catalogue, suggestion.facts
    position = catalogue.positions.get(suggestion.item_id or 0)
    now = {} if position is None else catalogue.items[position].specs
    facts = [
        (a.label, phrasing.show(a, now.get(key)), phrasing.show(a, item.specs[key]))
        for key, a in catalogue.definition.product_attributes.items()
        if key in item.specs
    ]
    # Shoppers will see these too, so the owner must before approving.
    more = {"Description": item.description, "Picture": item.picture, "Link": item.link}
    facts += [(label, "", text) for label, text in more.items() if text and position is None]
    similar = near_duplicates(item.name, catalogue) if position is None else []
    return SuggestionView(suggestion, facts, [catalogue.items[at].name for at in similar])


def _dispute_view(context: RequestContext, dispute: CheckTally) -> DisputeView:
    key, value = Topic.from_key(dispute.fact)
    suggested_value = checks.commonest_wrong_answer(
        context.connection, context.header.id, dispute.item_id, dispute.fact
    )
    return DisputeView(
        dispute,
        context.snapshot.definition.product_attributes.get(key),
        str(value),
        suggested_value,
        moderation.disputing_networks(
            context.connection, context.header.id, dispute.item_id, dispute.fact
        ),
    )
