"""This module stores what people have yet to hear of.

A row names only its reader and the id of its subject, so it holds nothing of anybody else.
"""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, exists, insert, select, update

from domain.community.news import News, NewsKind
from domain.store.conversations import signals
from domain.store.conversations.signals import PendingSignal
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.people import publishing
from domain.store.people.leaving import is_staying

#: This is the name of the dialog that sends news.
DIALOG = "news"
MOST_NEWS_LOADED = 50

_news, _identity, _contributor, _recommender = map(
    tables.core,
    (tables.NewsTable, tables.IdentityTable, tables.ContributorTable, tables.RecommenderTable),
)
_n = _news.c
#: An imported contributor has no chat, and someone whose deletion is under way gets no new rows.
_CAN_HEAR = select(
    exists().where(_identity.c.person_id == bindparam("person"), is_staying(_identity.c.person_id))
)
_LATEST = (
    select(*(_n[name] for name in News._fields))
    .where(_n.person_id == bindparam("person"))
    .order_by(_n.id.desc())
    .limit(MOST_NEWS_LOADED)
)


def tell(
    connection: Connection,
    reader: int,
    recommender: int,
    kind: NewsKind,
    subject: int,
    now: float,
    delay: float = 0,
) -> None:
    """Stores news in place of any on the same subject, and a signal that may send it."""
    if connection.scalar(_CAN_HEAR, {"person": reader}):
        row = {"person_id": reader, "recommender_id": recommender, "kind": kind, "subject": subject}
        connection.execute(delete(_news).where(*(_n[name] == row[name] for name in row)))
        connection.execute(insert(_news), row | {"at": now})
        signals.add(connection, [PendingSignal(reader, DIALOG, "send", 0, now + delay)])


def tell_owner(
    connection: Connection,
    recommender: int,
    kind: NewsKind,
    subject: int,
    now: float,
    author: int,
    admins_too: bool = False,
) -> None:
    """Tells the owner what the author has done, or the admins if there is no owner."""
    owner = connection.scalar(
        select(_recommender.c.owner_id).where(_recommender.c.id == recommender)
    )
    readers = {owner} if owner else set()
    if admins_too or not owner:
        admins = select(_contributor.c.person_id).where(_contributor.c.role == "admin")
        readers.update(connection.scalars(admins))
    for reader in sorted(readers - {author}):
        tell(connection, reader, recommender, kind, subject, now)


def ask_for_review(connection: Connection, recommender: int, author: int, now: float) -> None:
    """Tells those who may approve it that the author's name or post is waiting."""
    needs_admin = publishing.is_strangers(connection, recommender)
    tell_owner(connection, recommender, "texts_wait", 0, now, author, admins_too=needs_admin)


def latest(connection: Connection, person: int) -> list[News]:
    """Returns the person's news, the newest first."""
    return [News(*row) for row in connection.execute(_LATEST, {"person": person})]


def yet_to_hear(
    connection: Connection, readers: Collection[int], kind: NewsKind, subject: int
) -> set[int]:
    """Returns those of the readers who have this news, and have neither seen nor been sent it."""
    theirs = (_n.person_id.in_(readers), _n.kind == kind, _n.subject == subject)
    unheard = select(_n.person_id).where(*theirs, ~_n.is_sent, _n.seen_at.is_(None))
    return set(connection.scalars(unheard))


def take_back(
    connection: Connection, readers: Collection[int], kind: NewsKind, subject: int
) -> None:
    theirs = (_n.person_id.in_(readers), _n.kind == kind, _n.subject == subject)
    connection.execute(delete(_news).where(*theirs))


def mark_sent(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(update(_news).where(_n.id.in_(ids)).values(is_sent=True))


def mark_seen(connection: Connection, ids: Collection[int], now: float) -> None:
    if ids:
        connection.execute(update(_news).where(_n.id.in_(ids)).values(seen_at=now))


def remove(connection: Connection, id: int) -> None:
    connection.execute(delete(_news).where(_n.id == id))


def forget(connection: Connection, before: float, most: int) -> int:
    """Removes some of the news that is older than the given time, and returns how much."""
    old = select(_n.id).where(_n.at < before).limit(most).correlate(None)
    return connection.execute(delete(_news).where(_n.id.in_(old))).rowcount
