"""This page shows the facts and reasons that shoppers get from people, and removes any of them."""

from functools import partial

from bot.dashboard.context import ActionResult, PageResult, RequestContext, or_404
from domain.catalogue import phrasing
from domain.community.reasons.quoting import reason_subject
from domain.store.community import reasons
from domain.store.learning import facts


def show(context: RequestContext) -> PageResult:
    snapshot = context.snapshot
    attributes = snapshot.definition.product_attributes
    agreed = [fact for own in snapshot.catalogue.crowd_facts.values() for fact in own.values()]
    agreed.sort(key=lambda fact: -fact.agreed_at)
    values = {
        "facts": context.page_of(agreed, name="facts"),
        "worded": lambda fact: phrasing.fact(attributes[fact.attribute], fact.value),
        "reasons": context.paged(partial(reasons.latest, context.connection, context.header.id)),
        "subject": partial(reason_subject, snapshot),
    }
    return PageResult("crowd", values)


def remove_fact(context: RequestContext) -> ActionResult:
    here = (context.connection, context.header.id)
    or_404(facts.remove(*here, context.stored_item().id, context.text("attribute")))
    return ActionResult("The value is removed, with the answers that it rested on.")


def remove_reason(context: RequestContext) -> ActionResult:
    or_404(reasons.remove(context.connection, context.header.id, context.id("reason")))
    return ActionResult("The reason is removed. Its score still counts.")
