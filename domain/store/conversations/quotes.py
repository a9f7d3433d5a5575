"""This module stores the texts of quotes, and fills them in where stored screens refer to them."""

from collections.abc import Mapping

import msgspec
from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update

from domain.community import quotes
from domain.community.quotes import Quote
from domain.durations import DAY
from domain.store.db import tables
from domain.store.db.database import Connection

_quote, _person = tables.core(tables.QuoteTable), tables.core(tables.PersonTable)
_q = _quote.c
#: `shown_at` is only this exact, so that showing a quote again seldom writes anything.
SHOWN_AT_PRECISION = DAY

_FIND = select(_q.key, _q.shown_at).where(
    _q.person_id == bindparam("author"), _q.text == bindparam("text")
)
_ADD = insert(_quote)
_TOUCH = update(_quote).where(_q.key == bindparam("quote"))
_TEXTS = select(_q.key, _q.text).where(_q.key.in_(bindparam("keys")))
# The author may be deleting their data at this moment.
_LOCK_AUTHOR = (
    select(_person.c.id)
    .where(_person.c.id == bindparam("author"))
    .with_for_update(read=True, key_share=True)
)


def reference(connection: Connection, quote: Quote, now: float) -> str:
    """Returns what is stored in place of the quote. The same quote gets the same reference."""
    asked = {"author": quote.author, "text": quote.text}
    if found := connection.execute(_FIND, asked).first():
        key, shown_at = found
        if shown_at < now - SHOWN_AT_PRECISION:
            connection.execute(_TOUCH, {"quote": key, "shown_at": now})
    else:
        key = quotes.new_key()
        if connection.scalar(_LOCK_AUTHOR, {"author": quote.author}):
            row = {"key": key, "person_id": quote.author, "text": quote.text, "shown_at": now}
            connection.execute(_ADD, row)
    return quotes.reference_to(key, quote.kind)


def current_key(
    author: ColumnElement[int], text: ColumnElement[str], now: ColumnElement[float]
) -> ColumnElement[str]:
    """Selects a quote's key along with its text, or NULL if `reference` must store or renew it."""
    is_current = _q.shown_at >= now - SHOWN_AT_PRECISION
    found = select(_q.key).where(_q.person_id == author, _q.text == text, is_current)
    return found.limit(1).scalar_subquery()


def in_text(connection: Connection, stored: str) -> str:
    """Returns a plain text, such as a button's label, with its quotes filled in."""
    if quotes.MARK not in stored:
        return stored
    return quotes.filled_in(stored, _texts(connection, stored).get)


def in_json(connection: Connection, stored: str, known: Mapping[str, str] | None = None) -> str:
    """Returns JSON, such as a stored reply, with its quotes filled in. `known` has some by key."""
    if quotes.MARK not in stored:
        return stored
    texts = (
        known if known and known.keys() >= quotes.keys_in(stored) else _texts(connection, stored)
    )
    escaped = {key: msgspec.json.encode(text).decode()[1:-1] for key, text in texts.items()}
    return quotes.filled_in(stored, escaped.get)


def behind(connection: Connection, reference: str) -> Quote | None:
    """Returns the author and text of a reference, or None if they are gone.

    An action or a state that is about another person holds such a reference in place of their id.
    """
    found = select(_q.person_id, _q.text).where(_q.key.in_(quotes.keys_in(reference)))
    row = connection.execute(found).first()
    return Quote(*row) if row else None


def remove(connection: Connection, quote: Quote) -> None:
    """Takes the text out of every stored screen that has shown it."""
    connection.execute(delete(_quote).where(_q.person_id == quote.author, _q.text == quote.text))


def forget(connection: Connection, before: float, most: int) -> int:
    """Removes up to `most` quotes that only turns from before that time can refer to."""
    old = select(_q.key).where(_q.shown_at < before - SHOWN_AT_PRECISION).limit(most)
    return connection.execute(delete(_quote).where(_q.key.in_(old))).rowcount


def _texts(connection: Connection, stored: str) -> dict[str, str]:
    return dict(connection.execute(_TEXTS, {"keys": list(quotes.keys_in(stored))}).all())
