"""This module stores the later prices whose time has come."""

from functools import partial

from domain.catalogue.definition_reader import read_definition
from domain.catalogue.later_prices import next_price_at, repriced
from domain.store.catalogue import item_rows, price_times, recommenders, staging
from domain.store.db import clock_record
from domain.store.db.database import Database
from domain.store.operations.restores import until_restored


def change_prices(database: Database, now: float | None = None) -> None:
    """Stores every price whose time has come. A command calls this, since no server may run."""
    with database.read() as connection:
        now = clock_record.now(connection) if now is None else now
        keys = price_times.due(connection, now)
    for key in keys:
        with until_restored(database) as watched:
            while not _change_prices_of(watched, key, now):
                pass  # Someone else has changed the items meanwhile.


def _change_prices_of(database: Database, key: str, now: float) -> bool:
    with database.read() as connection:
        if key not in price_times.due(connection, now):
            return True
        header = recommenders.find(connection, key)
        definition = read_definition(recommenders.definition_text(connection, header.id))
        before = item_rows.load(connection, header.id)
        is_fitted = staging.is_fitted(connection, header.id)
    after = [repriced(item, definition, now) for item in before]
    changed = [new for old, new in zip(before, after, strict=True) if new is not old]
    move_on = partial(price_times.move_on, recommender=header.id, at=next_price_at(after))
    return staging.store_items(database, header, changed, is_fitted, now, along_with=move_on)
