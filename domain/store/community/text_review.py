"""This module queues the names and posts that need approval, and stores the verdicts on them.

A post is a request or a reply in the forum, a shopper's question, an answer to one, or the reason
for a vote.
"""

import hashlib
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Integer,
    Subquery,
    bindparam,
    delete,
    exists,
    false,
    func,
    literal,
    or_,
    select,
    true,
    union_all,
    update,
)

from domain.community.questions.threads import IN_REVIEW
from domain.community.quotes import Quote
from domain.store.community import feedback, forum, question_answers, questions, reasons
from domain.store.conversations import quotes
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import contributors, owner_lists, public_names, publishing

TextKind = Literal["name", "request", "reply", "question", "answer", "reason"]

_request, _reply, _contributor = map(
    tables.core, (tables.ForumRequestTable, tables.ForumReplyTable, tables.ContributorTable)
)
_participation, _career = map(tables.core, (tables.ParticipationTable, tables.GameCareerTable))
_q, _a, _c = _request.c, _reply.c, _contributor.c
_question, _asking = map(tables.core, (tables.QuestionTable, tables.AskingTable))
_reason = tables.core(tables.ReasonTable)
_HERE = bindparam("recommender", type_=Integer)


class WaitingText(NamedTuple):
    """This is a name or a post that is new or was reported. A name has its person's id."""

    kind: TextKind
    id: int
    person_id: int
    text: str
    #: This is the id of the crowd question that it words or answers, or 0.
    question: int = 0
    is_reported: bool = False
    author: str = ""

    @property
    def fingerprint(self) -> str:
        """A verdict carries this, so that it cannot fall on a text that the owner has not seen."""
        return hashlib.sha256(f"{self.person_id} {self.text}".encode()).hexdigest()[:32]


def waiting(connection: Connection, recommender: int, skipped: int, most: int) -> list[WaitingText]:
    """Returns a page of the queue, in which networks take turns."""
    query = _WAITING.order_by(*owner_lists.queue_order(_TEXTS.c.id), _TEXTS.c.kind)
    rows = connection.execute(query.offset(skipped).limit(most), {"recommender": recommender})
    return [WaitingText(*row) for row in rows]


def count(connection: Connection, recommender: int) -> int:
    query = select(func.count()).select_from(_WAITING.subquery())
    return connection.execute(query, {"recommender": recommender}).scalar_one()


def find(
    connection: Connection, recommender: int, kind: str, id: int, fingerprint: str
) -> WaitingText | None:
    """Returns the text if it still waits, and still reads as it did."""
    query = _WAITING.where(_TEXTS.c.kind == kind, _TEXTS.c.id == id)
    found = map(WaitingText._make, connection.execute(query, {"recommender": recommender}).all())
    return next((text for text in found if text.fingerprint == fingerprint), None)


def may_approve(connection: Connection, recommender: int, manager: int) -> bool:
    """Says whether someone who manages the recommender may make text public in it."""
    is_admin = contributors.role_of(connection, manager) == "admin"
    return is_admin or not publishing.is_strangers(connection, recommender)


def decide(
    connection: Connection, recommender: int, text: WaitingText, approve: bool, now: float
) -> None:
    """Shows the text to everyone, or removes it. A removed name is hidden in this recommender."""
    if text.kind == "name":
        public_names.decide(connection, text.person_id, recommender, text.text, approve)
        return
    if not approve:
        quotes.remove(connection, Quote(text.person_id, text.text))
    if (table := feedback.TEXTS.get(text.kind)) is not None:
        change = update(table).values(status="cleared") if approve else delete(table)
        connection.execute(change.where(table.c.id == text.id))
        if approve and text.kind == "answer" and not text.is_reported:
            question_answers.announce(connection, recommender, text.id, now)
        return
    table = _request if text.kind == "request" else _reply
    change = update(table).values(approved=True) if approve else delete(table)
    connection.execute(change.where(table.c.id == text.id))
    if approve and text.kind == "reply":
        forum.announce_reply(connection, text.id, now)


def _unreviewed_texts() -> Subquery:
    def columns(kind: str, *sources: ColumnElement[Any]) -> list[ColumnElement[Any]]:
        filled = (literal(kind), *sources, literal(0), false())[:6]
        named = zip(filled, WaitingText._fields, strict=False)
        return [column.label(name) for column, name in named]

    on_request_here = (_a.request_id == _q.id) & (_q.recommender_id == _HERE)
    appears_here = or_(
        *(
            exists().where(table.c.person_id == _c.person_id, table.c.recommender_id == _HERE)
            for table in (_participation, _career, _request)
        ),
        exists().where(_a.person_id == _c.person_id, on_request_here),
    )
    # A further wording of a public question is shown to nobody, so it needs no review yet.
    other, r = _asking.alias(), _reason.c
    is_spare = (_asking.c.status == "waiting") & exists().where(
        other.c.question_id == _asking.c.question_id, other.c.text != "", questions.is_public(other)
    )
    return union_all(
        select(*columns("name", _c.person_id, _c.person_id, _c.name)).where(
            public_names.NAME_WAITS, appears_here
        ),
        select(*columns("request", _q.id, _q.person_id, _q.text)).where(
            _q.recommender_id == _HERE, ~_q.approved
        ),
        select(*columns("reply", _a.id, _a.person_id, _a.text)).where(
            on_request_here, ~_a.approved
        ),
        *(
            select(
                *columns(
                    kind, t.c.id, t.c.person_id, t.c.text, t.c.question_id, t.c.status != "waiting"
                )
            )
            .join_from(t, _question)
            .where(_question.c.recommender_id == _HERE, t.c.status.in_(IN_REVIEW))
            .where(~is_spare if t is _asking else true())
            for kind, t in feedback.TEXTS.items()
            if t is not _reason
        ),
        select(
            *columns("reason", r.id, r.person_id, r.text, literal(0), r.status != "waiting")
        ).where(r.recommender_id == _HERE, r.status.in_(IN_REVIEW), reasons.STANDS),
    ).subquery()


_TEXTS = _unreviewed_texts()
_WAITING = owner_lists.with_person(
    select(_TEXTS, owner_lists.CALLED).select_from(_TEXTS), _TEXTS.c.person_id
).where(~owner_lists.IS_BANNED)
