"""This module stores recommenders and their fits, and counts the changes to them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    String,
    bindparam,
    cast,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from domain.catalogue.definition import Definition
from domain.catalogue.definition_limits import check_size
from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Item
from domain.community.contributors import ESTABLISHED_ROLES
from domain.errors import InputError, suggest
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic
from domain.store.catalogue import agreed_facts, item_rows, price_times
from domain.store.catalogue.fits import StoredFit, load_fit
from domain.store.db import leases, tables
from domain.store.db.database import Connection

_recommender, _item, _fit = map(
    tables.core, (tables.RecommenderTable, tables.ItemTable, tables.FitTable)
)
_change = tables.core(tables.ChangeTable)
_REFIT_LEASE_PREFIX = "refit:"

IS_LIVE = ~_recommender.c.is_deleted
_VERSION = _recommender.c.revision + _recommender.c.changes + _recommender.c.fitted_changes
#: This rises whenever any recommender changes. A turn reads it along with its conversation.
VERSION_SUM = select(func.coalesce(func.sum(_VERSION), 0)).where(IS_LIVE).scalar_subquery()


class RecommenderHeader(NamedTuple):
    """A header is a recommender's row without its definition. `RecommenderTable` explains it."""

    id: int
    key: str
    title: str
    revision: int
    changes: int
    fitted_changes: int
    owner_id: int | None
    published: bool
    nonce: str = ""
    #: This is set for a stranger's recommender, unless an admin has approved it as it is now.
    needs_approval: bool = False

    @property
    def is_listed(self) -> bool:
        """Says whether it may be offered to people who have not followed its link."""
        return self.published and not self.needs_approval

    @property
    def awaits_listing(self) -> bool:
        return self.published and self.needs_approval

    @property
    def version(self) -> int:
        """The version rises with every change to the recommender, its votes or its fit."""
        return self.revision + self.changes + self.fitted_changes


_THIS = _recommender.c.id == bindparam("recommender")
_contributor = tables.core(tables.ContributorTable)
#: This holds if the recommender's owner has redeemed an invitation.
HAS_INVITED_OWNER = exists().where(
    _contributor.c.person_id == _recommender.c.owner_id, _contributor.c.role.in_(ESTABLISHED_ROLES)
)
_APPROVED_REVISION = func.coalesce(_recommender.c.approved_revision, _recommender.c.revision)
_HEADERS = (
    select(
        *_recommender.c[RecommenderHeader._fields[:-1]],
        (_recommender.c.revision != _APPROVED_REVISION) & ~HAS_INVITED_OWNER,
    )
    .where(IS_LIVE)
    .order_by(_recommender.c.id)
)
_DEFINITION = select(_recommender.c.definition).where(_THIS)


def is_live(recommender: ColumnElement[int]) -> ColumnElement[bool]:
    """Returns the condition that the recommender with this id has not been deleted."""
    return exists().where(_recommender.c.id == recommender, IS_LIVE)


def headers(connection: Connection) -> dict[str, RecommenderHeader]:
    return {row[1]: RecommenderHeader._make(row) for row in connection.execute(_HEADERS).all()}


def version_sum(connection: Connection) -> int:
    return int(connection.execute(select(VERSION_SUM)).scalar_one())


def find(connection: Connection, key: str) -> RecommenderHeader:
    known = headers(connection)
    if key not in known:
        raise InputError(f"There is no recommender {key!r}. {suggest(key, known)}")
    return known[key]


def create(connection: Connection, definition: Definition, text: str) -> int:
    """Adds a recommender. Its first items belong in the same transaction, in case of a kill."""
    if definition.key in headers(connection):
        raise InputError(f"There is already a recommender {definition.key!r}. Choose another key.")
    check_size(definition)
    free_key(connection, definition.key)
    row = {"key": definition.key, "title": definition.title, "definition": text, "revision": 1}
    return int(
        connection.execute(insert(_recommender).returning(_recommender.c.id), row).scalar_one()
    )


def reserved_keys(connection: Connection, person: int) -> set[str]:
    """Returns the keys of other people's deleted recommenders, to which links may still lead."""
    r = _recommender.c
    return set(
        connection.scalars(select(r.key).where(~IS_LIVE, r.owner_id.is_distinct_from(person)))
    )


def free_key(connection: Connection, key: str) -> None:
    """Gives a deleted recommender with this key one that no definition can have."""
    r = _recommender.c
    deleted = update(_recommender).where(r.key == key, ~IS_LIVE)
    connection.execute(deleted.values(key=" " + cast(r.id, String), owner_id=None))


def make_up_for_versions(connection: Connection, versions: int) -> None:
    """Keeps the sum of versions rising when recommenders go, since processes watch that sum."""
    r = _recommender.c
    oldest = connection.scalar(select(func.min(r.id)).where(IS_LIVE))
    raised = update(_recommender).values(changes=r.changes + versions + 1)
    connection.execute(raised.where(r.id == oldest))


def definition_text(connection: Connection, recommender: int) -> str:
    return str(connection.execute(_DEFINITION, {"recommender": recommender}).scalar_one())


def origins(connection: Connection, recommender: int) -> list[str]:
    """Returns the sites that may embed the recommender's chat."""
    query = select(_recommender.c.origins).where(_recommender.c.id == recommender)
    return str(connection.execute(query).scalar_one()).split()


def deleted_origins(connection: Connection, key: str) -> list[str] | None:
    """Returns the sites that embedded a deleted recommender, or None if none had this key."""
    found = connection.scalar(select(_recommender.c.id).where(_recommender.c.key == key, ~IS_LIVE))
    return None if found is None else origins(connection, found)


def load(connection: Connection, recommender: int, fitted: bool = True) -> Snapshot:
    """Loads a snapshot as of the last fit. `fitted` is passed to `load_fit` as `whole`."""
    snapshot = load_with(connection, recommender, load_fit(connection, recommender, fitted))
    partner = snapshot.definition.partner_key and partner_of(
        snapshot.definition, headers(connection)
    )
    if not partner:
        return snapshot
    return snapshot.with_partner(
        load_with(connection, partner.id, load_fit(connection, partner.id))
    )


def partner_of(
    definition: Definition, known: dict[str, RecommenderHeader]
) -> RecommenderHeader | None:
    """Returns the recommender that this one makes kits with, unless that is someone's secret."""
    own, other = known.get(definition.key), known.get(definition.partner_key or "")
    may_see = own and other and (other.is_listed or other.owner_id == own.owner_id)
    return other if may_see and other is not own else None


def load_with(connection: Connection, recommender: int, fit: StoredFit) -> Snapshot:
    """Loads the definition and the items, and joins them with the fit into a snapshot."""
    definition = read_definition(definition_text(connection, recommender))
    items = item_rows.load(connection, recommender)
    fit, facts = fit.for_items(items), agreed_facts.load(connection, recommender)
    return Snapshot(
        definition, items, fit.vote_model, recommender, fit.rating_model, fit.choice_model, facts
    )


def raise_revision(connection: Connection, recommender: int) -> int:
    """Makes every process load the recommender again, and locks it until the commit."""
    bump = update(_recommender).where(_recommender.c.id == recommender)
    bump = bump.values(revision=_recommender.c.revision + 1)
    return int(connection.execute(bump.returning(_recommender.c.revision)).scalar_one())


def save_items(connection: Connection, recommender: int, items: Sequence[Item], now: float) -> None:
    """Adds the items that have no id yet, and replaces the others."""
    item_rows.add(connection, recommender, [item for item in items if not item.id], now)
    if known := [item for item in items if item.id]:
        lock_items(connection, recommender)
        item_rows.overwrite(connection, known)
    price_times.note(connection, recommender, items)


def lock_items(connection: Connection, recommender: int) -> None:
    """Locks the recommender, and brings its items' own rows up to date so that they can change."""
    lock(connection, recommender)
    while item_rows.apply_staged_update(connection, recommender):
        pass  # Otherwise an import's older version would override the change.


def of_item(connection: Connection, item: int) -> int:
    """Returns the id of the recommender that the item belongs to, or 0 if that is deleted."""
    return connection.scalar(select(_item.c.recommender_id).where(_item.c.id == item)) or 0


_LOCK = select(_recommender.c.id).where(_THIS).with_for_update(key_share=True)
_COUNT_CHANGE = (
    update(_recommender)
    .where(_THIS)
    .values(changes=_recommender.c.changes + 1)
    .returning(_recommender.c.changes)
)
_NOTE_CHANGE = insert(_change)
_CHANGED = select(_change.c.attribute, _change.c.item_id).where(
    _change.c.recommender_id == bindparam("recommender"), _change.c.number > bindparam("after")
)


def lock(connection: Connection, recommender: int) -> None:
    """Locks the recommender until the commit, so no other process edits it or assigns its tasks."""
    connection.execute(_LOCK, {"recommender": recommender})


def note_change(
    connection: Connection, recommender: int, cells: Iterable[tuple[Topic, int]] = ()
) -> int:
    """Makes a refit due, has every process work these cells out again, and numbers the change.

    A cell is given as a topic and an item's id.
    """
    number = connection.execute(_COUNT_CHANGE, {"recommender": recommender}).scalar_one()
    change = {"recommender_id": recommender, "number": number}
    if rows := [change | {"attribute": topic.key, "item_id": item} for topic, item in cells]:
        connection.execute(_NOTE_CHANGE, rows)
    return int(number)


def changed_since(connection: Connection, recommender: int, after: int) -> set[tuple[Topic, int]]:
    """Returns the cells, as topics and item ids, of the changes with a number above `after`."""
    rows = connection.execute(_CHANGED, {"recommender": recommender, "after": after}).all()
    return {(Topic.from_key(key), item) for key, item in rows}


def refit_lease_name(key: str) -> str:
    """Names the lease that is held while a refit runs."""
    return f"{_REFIT_LEASE_PREFIX}{key}:running"


def refit_pause_name(key: str) -> str:
    """Names the lease that is held during the pause after a refit."""
    return f"{_REFIT_LEASE_PREFIX}{key}"


def awaiting_refit(connection: Connection, now: float) -> list[str]:
    """Returns the keys of the recommenders that have unfitted changes, and may be refitted now."""
    r = _recommender.c
    changed = connection.scalars(select(r.key).where(r.changes > r.fitted_changes, IS_LIVE)).all()
    held = leases.held_names(connection, now) if changed else set()
    return [
        key for key in changed if held.isdisjoint((refit_lease_name(key), refit_pause_name(key)))
    ]


def hasten_refit(connection: Connection, recommender: int) -> None:
    """Cancels the pause after the last refit, even if that is still running."""
    key = connection.scalars(select(_recommender.c.key).where(_THIS), {"recommender": recommender})
    leases.revoke(connection, refit_pause_name(key.one()))


def hasten_all_refits(connection: Connection) -> None:
    leases.forget(connection, _REFIT_LEASE_PREFIX, before=math.inf)


def save_fit(
    connection: Connection, header: RecommenderHeader, parts: dict[str, bytes | None], now: float
) -> bool:
    """Stores a fit that began at this header, unless a fit of later changes is stored already."""
    r = _recommender.c
    newest = update(_recommender).where(r.id == header.id, r.fitted_changes <= header.changes)
    if not connection.execute(newest.values(fitted_changes=header.changes)).rowcount:
        return False
    connection.execute(delete(_fit).where(_fit.c.recommender_id == header.id))
    connection.execute(insert(_fit).values(recommender_id=header.id, fitted_at=now, **parts))
    c = _change.c
    connection.execute(
        delete(_change).where(c.recommender_id == header.id, c.number <= header.changes)
    )
    return True
