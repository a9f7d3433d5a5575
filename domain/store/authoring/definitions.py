"""This module stores what an owner changes about a recommender: its definition and settings."""

from sqlalchemy import delete, insert, literal, select, union, update

from domain.authoring.editing import Draft, reshaped
from domain.authoring.retyping import converted_items
from domain.catalogue.definition import Definition
from domain.catalogue.definition_limits import check_size
from domain.catalogue.definition_reader import read_definition
from domain.errors import InputError
from domain.store.catalogue import fits, item_rows, recommenders
from domain.store.db import tables
from domain.store.db.database import Connection

_recommender, _fit, _change, _vote, _pick = map(
    tables.core,
    (
        tables.RecommenderTable,
        tables.FitTable,
        tables.ChangeTable,
        tables.VoteTable,
        tables.PickTable,
    ),
)
_r = _recommender.c


def definition_text(connection: Connection, recommender: int) -> str:
    """Returns the definition, and locks the recommender so that it stays so until the commit."""
    recommenders.lock(connection, recommender)
    return recommenders.definition_text(connection, recommender)


def change(connection: Connection, recommender: int, **settings: object) -> None:
    """Sets `published`, `is_draft`, `owner_id` or `origins`."""
    if settings.get("published"):
        settings["is_draft"] = False
    connection.execute(update(_recommender).where(_r.id == recommender).values(**settings))
    if settings.get("owner_id"):
        # The mark outlasts its owner, or deleting one's data would get a recommender listed.
        by_stranger = update(_recommender).where(
            _r.id == recommender, ~recommenders.HAS_INVITED_OWNER
        )
        connection.execute(by_stranger.values(approved_revision=0))
    recommenders.raise_revision(connection, recommender)


def check_key(old: Definition, new: Definition) -> None:
    """Raises `InputError` if the new definition is that of another recommender."""
    if new.key != old.key:
        raise InputError(f"The definition's key is {new.key!r}, but this advisor's is {old.key!r}.")


def redefine(connection: Connection, recommender: int, text: str, now: float) -> Definition:
    """Replaces the definition, and converts the items' values where a type has changed.

    Votes on an attribute or value that is removed stay stored, and count again if it comes back.
    """
    old, new = read_definition(definition_text(connection, recommender)), read_definition(text)
    check_key(old, new)
    check_size(new)
    keys = reshaped(old, new)
    products = keys & (old.product_attributes.keys() | new.product_attributes.keys())
    if retyped := [new.product_attributes[key] for key in products & new.product_attributes.keys()]:
        converted = converted_items(item_rows.load(connection, recommender), retyped)
        recommenders.save_items(connection, recommender, converted, now)
    connection.execute(
        update(_recommender).where(_r.id == recommender).values(definition=text, title=new.title)
    )
    recommenders.raise_revision(connection, recommender)
    if keys:
        _forget_fit(connection, recommender, keys, bool(products))
    return new


def add_yes_or_no(connection: Connection, recommender: int, label: str, now: float) -> str:
    """Adds a user attribute that contributors answer with yes or no, and returns its key."""
    draft = Draft(definition_text(connection, recommender))
    key = draft.add_user_attribute(label, "yes_no", "")
    redefine(connection, recommender, draft.text(), now)
    return key


def _forget_fit(connection: Connection, recommender: int, keys: set[str], products: bool) -> None:
    """Drops the parts of the fit that rest on these attributes, and makes a refit due at once.

    Until then, the attributes' cells are worked out from their votes.
    """
    this_fit = _fit.c.recommender_id == recommender
    fit = fits.load_fit(connection, recommender)
    if fit.vote_model is None:  # Nothing can be kept of a fit that is missing or unreadable.
        connection.execute(delete(_fit).where(this_fit))
    else:
        changes: dict[str, bytes | None] = {"crowd": fit.vote_model.without(keys).to_bytes()}
        changes |= {"preferences": None} | ({"tastes": None} if products else {})
        connection.execute(update(_fit).where(this_fit).values(**changes))
    number = recommenders.note_change(connection, recommender)
    e, p = _vote.c, _pick.c
    cells = union(
        *(
            select(literal(recommender), literal(number), item, table.attribute).where(
                table.recommender_id == recommender, table.attribute.in_(keys)
            )
            for table, item in ((e, e.item_id), (p, p.winner_id), (p, p.loser_id))
        )
    )
    connection.execute(
        insert(_change).from_select(["recommender_id", "number", "item_id", "attribute"], cells)
    )
    recommenders.hasten_refit(connection, recommender)
