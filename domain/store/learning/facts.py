"""This module stores the facts that shoppers miss, people's answers, and what those agree on."""

from collections import defaultdict
from collections.abc import Collection

import msgspec
from sqlalchemy import ColumnElement, bindparam, delete, exists, insert, or_, select, update

from domain.catalogue.criteria import Value
from domain.catalogue.crowd_facts import STALE_PRICE_SECONDS
from domain.community.facts import (
    LEAST_INTEGRITY,
    OPEN_SECONDS,
    AgreedValue,
    FactAnswer,
    MissedFact,
    agreed_value,
)
from domain.store.catalogue import recommenders
from domain.store.catalogue.agreed_facts import read_value
from domain.store.catalogue.approval import keep_approval
from domain.store.db import tables
from domain.store.db.database import Connection, upsert
from domain.store.people import owner_lists, standing

MOST_LOADED = 200

_fact, _answer, _feed = map(
    tables.core, (tables.FactTable, tables.FactAnswerTable, tables.FeedTable)
)
_f, _a = _fact.c, _answer.c
_IS_PRICE = _f.replaces != ""
_MISSED = select(*_f[MissedFact._fields])
_OPEN = (
    _MISSED.where(_f.item_id.in_(bindparam("items")), _f.asked_at > bindparam("since"))
    .where(or_(_f.value.is_(None), _IS_PRICE & (_f.agreed_at < bindparam("stale"))))
    .order_by(_f.demand.desc(), _f.id)
    .limit(MOST_LOADED)
)
_COUNTED = (
    owner_lists.with_person(
        select(_a.fact_id, owner_lists.SOURCE, _a.value, _a.tolerance, _a.at).join_from(
            _answer, _fact
        ),
        _a.person_id,
    )
    .where(owner_lists.IS_ESTABLISHED, ~owner_lists.IS_BANNED)
    .where(standing.INTEGRITY >= LEAST_INTEGRITY)
    .order_by(_a.id)
)
_HERE = _f.recommender_id == bindparam("recommender")


def note_missed(
    connection: Connection, recommender: int, gaps: Collection[tuple[int, str, str]], now: float
) -> None:
    """Adds one shopper's demand to each item id, attribute and what its value would replace."""
    has_feed = select(exists().where(_feed.c.recommender_id == recommender))
    if any(replaces for *_, replaces in gaps) and connection.scalar(has_feed):
        gaps = [gap for gap in gaps if not gap[2]]
    key, common = ("item_id", "attribute", "replaces"), {"demand": 1, "asked_at": now}
    # Rows are written in one order everywhere, so that two transactions cannot wait for each other.
    rows = [dict(zip(key, gap, strict=True)) | common for gap in sorted(gaps)]
    added = upsert(connection.dialect.name, _fact).values(recommender_id=recommender)
    raised = {"demand": _f.demand + 1, "asked_at": now}
    if rows:
        recommenders.lock(connection, recommender)
        connection.execute(added.on_conflict_do_update(index_elements=key, set_=raised), rows)


def open_on(connection: Connection, items: Collection[int], now: float) -> list[MissedFact]:
    """Returns the facts about these items that want answers, the most missed first."""
    times = {"stale": now - STALE_PRICE_SECONDS, "since": now - OPEN_SECONDS}
    rows = connection.execute(_OPEN, times | {"items": list(items)})
    return list(map(MissedFact._make, rows))


def add_answer(
    connection: Connection,
    recommender: int,
    fact: int,
    person: int,
    said: tuple[Value, float],
    now: float,
) -> int | None:
    """Stores a value with its tolerance, and returns its id, or None if the fact is gone."""
    recommenders.lock(connection, recommender)
    if connection.scalar(select(_f.id).where(_f.id == fact)) is None:
        return None
    row = {"fact_id": fact, "person_id": person, "value": _json(said[0]), "tolerance": said[1]}
    id: int = connection.execute(insert(_answer).returning(_a.id), row | {"at": now}).scalar_one()
    settle(connection, recommender, [fact])
    return id


def take_back(connection: Connection, recommender: int, person: int, answer: int) -> None:
    removal = delete(_answer).where(_a.id == answer, _a.person_id == person)
    settle(connection, recommender, connection.scalars(removal.returning(_a.fact_id)).all())


def is_agreed(connection: Connection, fact: int, since: float) -> bool:
    return bool(connection.scalar(select(exists().where(_f.id == fact, _f.agreed_at >= since))))


def reweigh_person(connection: Connection, person: int, recommender: int) -> None:
    """Settles what the person has answered again, after a change of their standing."""
    theirs = select(_a.fact_id).where(_a.person_id == person)
    settle(connection, recommender, connection.scalars(theirs).all())


def withdraw_person(connection: Connection, person: int) -> None:
    """Removes the person's answers, and with them the facts that rested on those."""
    theirs = select(_f.recommender_id, _f.id).join_from(_answer, _fact)
    answered = defaultdict(list)
    for recommender, fact in connection.execute(theirs.where(_a.person_id == person)).all():
        answered[recommender].append(fact)
    connection.execute(delete(_answer).where(_a.person_id == person))
    for recommender, ids in sorted(answered.items()):
        settle(connection, recommender, ids)


def remove(connection: Connection, recommender: int, item: int, attribute: str) -> bool:
    """Removes what people have said of an item's attribute. Returns whether they had agreed."""
    return _remove(connection, recommender, (_f.item_id == item) & (_f.attribute == attribute))


def remove_prices(connection: Connection, recommender: int) -> None:
    _remove(connection, recommender, _IS_PRICE)


def settle(connection: Connection, recommender: int, ids: Collection[int]) -> None:
    """Stores what the answers that count now agree on, and has the snapshots follow."""
    if not ids:
        return
    recommenders.lock(connection, recommender)
    changed = unsettled(connection, recommender, _f.id.in_(ids))
    for id, agreed in changed.items():
        value, people, at = (_json(agreed.value), *agreed[1:]) if agreed else (None, 0, None)
        this = update(_fact).where(_f.id == id)
        connection.execute(this.values(value=value, people=people, agreed_at=at))
    if changed:
        _reload(connection, recommender)


def unsettled(
    connection: Connection, recommender: int, *among: ColumnElement[bool]
) -> dict[int, AgreedValue | None]:
    """Returns the facts whose stored value no longer follows from their answers, by id."""
    here, answers = {"recommender": recommender}, defaultdict(list)
    for fact, source, value, *rest in connection.execute(_COUNTED.where(_HERE, *among), here):
        answers[fact].append(FactAnswer(source, read_value(value), *rest))
    stored = select(_f.id, _IS_PRICE, _f.value, _f.people, _f.agreed_at).where(_HERE, *among)
    changed = {}
    for id, is_price, value, *rest in connection.execute(stored, here):
        agreed = agreed_value(answers[id], is_price)
        if agreed != (value and AgreedValue(read_value(value), *rest)):
            changed[id] = agreed
    return changed


def forget(connection: Connection, before: float, most: int) -> int:
    """Removes some facts that nobody has answered or lately missed, and returns how many."""
    unused = select(_f.id).where(_f.asked_at < before, ~exists().where(_a.fact_id == _f.id))
    ids = connection.scalars(unused.limit(most)).all()
    return connection.execute(delete(_fact).where(_f.id.in_(ids))).rowcount


def _remove(connection: Connection, recommender: int, which: ColumnElement[bool]) -> bool:
    removal = delete(_fact).where(_f.recommender_id == recommender, which).returning(_f.value)
    if were_agreed := any(connection.scalars(removal).all()):
        _reload(connection, recommender)
    return were_agreed


def _reload(connection: Connection, recommender: int) -> None:
    keep_approval(connection, recommender)
    recommenders.raise_revision(connection, recommender)
    recommenders.note_change(connection, recommender)


def _json(value: Value) -> str:
    return msgspec.json.encode(value).decode()
