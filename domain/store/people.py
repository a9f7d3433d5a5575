"""A person's own data: joining two people into one, handing it over, and deleting it.

The tables are found from their foreign keys, so a new table cannot be forgotten.
"""

import secrets
from collections.abc import Iterator
from typing import Any

from sqlalchemy import (
    Column,
    Table,
    UniqueConstraint,
    and_,
    delete,
    exists,
    or_,
    select,
    union,
    update,
)

from domain.store import contributors, evaluations, recommenders, tables
from domain.store.database import Connection

_person, _identity, _conversation, _item, _standing, _evaluation, _pick, _rating, _choice = map(
    tables.core,
    (
        tables.Person,
        tables.Identity,
        tables.Conversation,
        tables.Item,
        tables.Standing,
        tables.Evaluation,
        tables.Pick,
        tables.Rating,
        tables.Choice,
    ),
)
_ban = tables.core(tables.Ban)
#: Secrets, files and what is only on its way are nothing to hand over.
_NOT_EXPORTED = {"code", "outbox", "signal"}
_HIDDEN_COLUMNS = {"data", "screens", "state", "correct"}


def merge(connection: Connection, kept: int, other: int) -> None:
    """Gives `kept` everything of `other`. Of two rows that cannot both be, its own stays."""
    contributors.merge(connection, kept, other)
    _note_changes(connection, other)
    _touch_owned(connection, other)
    for table, column in _references():
        for key in _unique_keys(table):
            if column.name in key:
                twin = table.alias()
                same = (twin.c[name] == table.c[name] for name in key if name != column.name)
                clash = exists().where(twin.c[column.name] == kept, *same)
                connection.execute(delete(table).where(column == other, clash))
        connection.execute(update(table).where(column == other).values({column.name: kept}))
    connection.execute(delete(_person).where(_person.c.id == other))


def unlink_others(connection: Connection, person: int, channel: str, key: str) -> int:
    """Leaves the person this one identity, and says how many others there were."""
    i = _identity.c
    others = delete(_identity).where(i.person_id == person, or_(i.channel != channel, i.key != key))
    return connection.execute(others).rowcount


def everything_about(connection: Connection, person: int) -> dict[str, list[dict[str, Any]]]:
    """Rows by table. Items and recommenders are named, since their ids mean nothing elsewhere."""
    keys = {listing.id: key for key, listing in recommenders.listings(connection).items()}
    found = {
        "person": [
            dict(connection.execute(select(_person).where(_person.c.id == person)).mappings().one())
        ]
    }
    for table, column in _references():
        if table.name not in _NOT_EXPORTED:
            shown = [
                c
                for c in table.c
                if c is not column and c.name not in _HIDDEN_COLUMNS and not _is_person(c)
            ]
            rows = connection.execute(select(column, *shown).where(column == person)).mappings()
            found.setdefault(table.name, []).extend({c.name: row[c] for c in shown} for row in rows)
    for row in (row for rows in found.values() for row in rows):
        if "recommender_id" in row:
            row["recommender"] = keys.get(row.pop("recommender_id"))
    return {name: rows for name, rows in found.items() if rows}


def erase(connection: Connection, person: int, now: float) -> None:
    """Leaves only the bare identity, which the reply needs. `remove_erased` then takes that too.

    A ban stays, and so does a running wait after failed CAPTCHAs, or deleting would lift them.
    """
    _note_changes(connection, person)
    _touch_owned(connection, person)
    record = contributors.load(connection, person)
    # A match's record holds both players' names and moves.
    match, result = tables.core(tables.GameMatch), tables.core(tables.GameResult)
    connection.execute(
        delete(match).where(
            match.c.id.in_(select(result.c.match_id).where(result.c.person_id == person))
        )
    )
    for table, column in _references():
        if table in (_identity, _conversation, _ban):
            continue
        if any(key.ondelete == "SET NULL" for key in column.foreign_keys):
            connection.execute(update(table).where(column == person).values({column.name: None}))
        else:
            connection.execute(delete(table).where(column == person))
    if record.locked_until > now:
        waiting = contributors.load(connection, person)
        waiting.locked_until, waiting.failed_in_a_row = record.locked_until, record.failed_in_a_row
        contributors.save(connection, waiting)
    stranger = {"handle": f"erased-{secrets.token_hex(6)}", "created_at": 0}
    connection.execute(update(_person).where(_person.c.id == person).values(stranger))


def remove_erased(connection: Connection, now: float, after_seconds: float) -> None:
    """Those who have written again since are new people, and stay."""
    turn = tables.core(tables.Turn)
    banned = select(_ban.c.person_id)
    erased = select(_person.c.id).where(_person.c.created_at == 0, _person.c.id.not_in(banned))
    quiet = select(_conversation.c.person_id).where(
        _conversation.c.updated_at < now - after_seconds
    )
    for person in connection.scalars(erased.where(_person.c.id.in_(quiet))).all():
        this = _person.c.id == person
        if (
            len(
                connection.execute(
                    select(turn.c.seq).where(turn.c.person_id == person).limit(2)
                ).all()
            )
            < 2
        ):
            connection.execute(delete(_person).where(this))
        else:
            connection.execute(
                update(_person)
                .where(this)
                .values(handle=f"person-{secrets.token_hex(6)}", created_at=now)
            )


def expire(connection: Connection, before: float, most: int) -> int:
    """Forgets long-silent people, or only their searches if something of theirs still counts."""
    c = _conversation.c
    silent = select(c.person_id).where(c.updated_at < before, c.updated_at > 0).limit(most)
    people = connection.scalars(silent).all()
    contributor, saved = tables.core(tables.Contributor), tables.core(tables.SavedSearch)
    counts = or_(
        exists().where(contributor.c.person_id == _person.c.id, contributor.c.role != "guest"),
        exists().where(_choice.c.person_id == _person.c.id),
        exists().where(tables.core(tables.Recommender).c.owner_id == _person.c.id),
    )
    connection.execute(delete(_person).where(and_(_person.c.id.in_(people), ~counts)))
    connection.execute(delete(saved).where(saved.c.person_id.in_(people)))
    connection.execute(
        update(_conversation).where(c.person_id.in_(people)).values(state="{}", updated_at=0)
    )
    return len(people)


def _touch_owned(connection: Connection, person: int) -> None:
    for listing in recommenders.listings(connection).values():
        if listing.owner_id == person:
            recommenders.touch(connection, listing.id)


def _note_changes(connection: Connection, person: int) -> None:
    """Has every model that has learned from the person learn again."""
    cells = evaluations.cells_of(connection, person)
    others = union(
        *(
            select(t.c.recommender_id).where(t.c.person_id == person)
            for t in (_rating, _choice, _standing)
        )
    )
    for recommender in sorted({*cells, *connection.scalars(others)}):
        recommenders.note_change(connection, recommender, cells.get(recommender, []))
        recommenders.hasten_refit(connection, recommender)


def _references() -> Iterator[tuple[Table[Any], Column[Any]]]:
    for table in reversed(tables.metadata.sorted_tables):
        yield from ((table, column) for column in table.c if _is_person(column))


def _is_person(column: Column[Any]) -> bool:
    return any(key.references(_person) for key in column.foreign_keys)


def _unique_keys(table: Table[Any]) -> list[list[str]]:
    unique = (rule for rule in table.constraints if isinstance(rule, UniqueConstraint))
    return [[column.name for column in rule.columns] for rule in (table.primary_key, *unique)]
