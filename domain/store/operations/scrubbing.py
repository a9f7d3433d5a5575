"""This module removes what deleted rows have left behind in the database's files."""

import os
import subprocess
import sys

from domain.store.account import deletions
from domain.store.db.database import Database, sqlite_file
from domain.store.db.tables import metadata
from domain.store.operations import sqlite_free_space


def scrub(database: Database) -> bool:
    """Clears the traces of finished deletions, and returns whether there were any to work on.

    A deletion stays on record until this has succeeded, so a failure or a kill only delays it.
    """
    with database.read() as connection:
        finished = deletions.awaiting_scrub(connection)
    if finished and _clear_files(database):
        with database.write() as connection:
            deletions.close(connection, finished)
    return bool(finished)


def _clear_files(database: Database) -> bool:
    if file := sqlite_file(database.url):
        command = (sys.executable, "-P", "-m", sqlite_free_space.__name__)
        finished = subprocess.run(command, input=os.fsencode(file), check=False)
        if finished.returncode != sqlite_free_space.TRY_LATER:
            finished.check_returncode()
        return not finished.returncode
    with database.read() as connection:
        names = ", ".join(map(connection.dialect.identifier_preparer.quote, metadata.tables))
        connection.commit()
        # Shortening a table would lock it. ANALYZE replaces the planner's sample of values.
        connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(
            f"VACUUM (ANALYZE, SKIP_LOCKED, TRUNCATE false) {names}"
        )
    return True
