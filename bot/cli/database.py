"""Commands use these functions to open the database that the settings name."""

from bot.settings import read_settings
from domain.learning.snapshot import Snapshot
from domain.store.db.database import Database
from domain.store.operations.opening import open_database
from domain.store.operations.repricing import change_prices
from domain.store.snapshots import SnapshotCache


def configured_database() -> Database:
    return open_database(read_settings().database_url)


def database_at_current_prices() -> Database:
    """Opens the database for a command that reads prices, which no server may have kept current."""
    database = configured_database()
    change_prices(database)
    return database


def open_recommender(key: str) -> tuple[Database, Snapshot]:
    database = database_at_current_prices()
    return database, SnapshotCache(database).catch_up(key)
