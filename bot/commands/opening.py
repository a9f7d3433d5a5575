"""The database that the settings name."""

from bot.settings import read_settings
from domain.snapshot import Snapshot
from domain.store.database import Database
from domain.store.opening import open_database
from domain.store.shelf import Shelf


def configured_database() -> Database:
    return open_database(read_settings().database_url)


def open_recommender(key: str) -> tuple[Database, Snapshot]:
    database = configured_database()
    return database, Shelf(database).catch_up(key)
