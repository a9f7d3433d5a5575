"""This module opens a database, migrates it, and gives it the shipped recommenders as they are."""

import sqlite3
from contextlib import closing, suppress

from domain.store.db.database import Database, sqlite_file
from domain.store.operations import shipped_status

#: SQLite's `user_version` is this once the file holds nothing that was freed without being zeroed.
_REBUILT = 1


def open_database(url: str) -> Database:
    database = Database(url)
    if not (database.is_current() and shipped_status.is_settled(database)):
        # Few starts get here, and the readers of shops' files are slow to import.
        from domain.store.operations import shipping

        shipping.bring_up_to_date(database)
    _rebuild_once(url)
    return database


def _rebuild_once(url: str) -> None:
    """Rebuilds an SQLite file that has been written without `secure_delete`.

    If the file is locked or the disk is too full for a copy, the next command tries again.
    """
    if file := sqlite_file(url):
        with (
            suppress(sqlite3.OperationalError),
            closing(sqlite3.connect(file, isolation_level=None)) as connection,
        ):
            if connection.execute("PRAGMA user_version").fetchall() != [(_REBUILT,)]:
                connection.executescript(
                    f"PRAGMA secure_delete=ON; VACUUM; PRAGMA user_version={_REBUILT};"
                    " PRAGMA wal_checkpoint(TRUNCATE)"
                )
