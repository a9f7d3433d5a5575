"""The open tasks, and why each one that was given out went where it did."""

from functools import partial
from typing import NamedTuple

import numpy as np

from bot.dashboard.desk import Desk, Page
from domain.definition.schema import Definition
from domain.store import assignments
from domain.tasks.routing import Offer, Reason, Router
from domain.tasks.topics import Topic
from domain.trust.names import name_key

LISTED = 15


class Open(NamedTuple):
    item_id: int
    topic: str
    evidence: float
    reason: Reason


def show(desk: Desk) -> Page:
    connection, snapshot = desk.connection, desk.snapshot
    agenda = desk.agenda()
    router, importance = Router(agenda, desk.now), agenda.importance.ravel()
    count = int(np.count_nonzero(importance))

    def most_important(skipped: int, most: int) -> list[Open]:
        cells = np.argsort(-importance, kind="stable")[skipped : min(skipped + most, count)]
        return [
            Open(
                snapshot.items[item].id,
                agenda.topics[row].key,
                agenda.evidence.item(row, item),
                router.reason(Offer(item, row, 0, 0)),
            )
            for row, item in (divmod(cell, agenda.size) for cell in cells.tolist())
        ]

    routed = partial(assignments.latest, connection, snapshot.id, name_key(desk.text("find")))
    values = {
        "count": count,
        "cells": importance.size,
        "open": desk.paged(most_important, LISTED),
        "routed": desk.paged(routed, LISTED, "routed"),
        "label_of": partial(_label, snapshot.definition),
    }
    return Page("tasks", values)


def _label(definition: Definition, key: str) -> str:
    topic = Topic.from_key(key)
    return topic.label(definition) if topic.attribute in definition.user_attributes else key
