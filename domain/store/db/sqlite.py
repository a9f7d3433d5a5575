"""This module opens an SQLite file, and begins transactions on it."""

import sqlite3
import time
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from domain.errors import InputError
from domain.store.db.errors import Busy
from domain.store.db.timeouts import LOCK_TIMEOUT_SECONDS, LOOP_WAIT_SECONDS, is_on_event_loop

#: This version brought RETURNING.
OLDEST_VERSION = (3, 35)


def check_version() -> None:
    """Raises `InputError` if Python's SQLite is too old."""
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        found, needed = (
            ".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, OLDEST_VERSION)
        )
        raise InputError(
            f"This Python has SQLite {found}, and Crowdpick needs {needed} or later."
            " Upgrade the system's SQLite, or use a Python that brings a newer one."
        )


class Sqlite:
    """This holds the connections to one SQLite file.

    SQLite goes on writing to a file that was moved or deleted, where the next start would not find
    it. So no transaction begins while the path leads to another file, or to none.
    """

    def __init__(self, url: URL, file: Path) -> None:
        check_version()
        file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):  # SQLite gives its journal the same permissions.
            file.touch(0o600, exist_ok=False)
        self._file, self._log = file, Path(f"{file.resolve()}-wal")
        self._identity = _identity(file)
        # A write empties every other connection's page cache, so the last one used is used again.
        # With no limit on the overflow, nobody waits for the pool. The threads are few.
        self._engine = create_engine(
            url.set(drivername="sqlite", database=str(file)), pool_use_lifo=True, max_overflow=-1
        )
        event.listen(self._engine, "connect", _prepare)
        # Closing moves the log into the file, so it must happen even at an exit that frees nothing.
        weakref.finalize(self, self._engine.dispose)

    @contextmanager
    def write(self, blocking: bool) -> Iterator[Connection]:
        self._check_file()
        with self._engine.begin() as connection:
            # A transaction that reads first and takes the lock later can lose an update.
            _begin(connection, "BEGIN IMMEDIATE", _lock_timeout() if blocking else 0)
            # SQLite itself removes the log only after the last connection has closed.
            log = _identity(self._log)
            if connection.info.setdefault("log", log) != log:
                raise _moved(self._log)
            yield connection

    def write_alone(self) -> AbstractContextManager[Connection]:
        return self.write(blocking=True)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        self._check_file()
        with self._engine.connect() as connection:
            _begin(connection, "BEGIN", _lock_timeout())
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _check_file(self) -> None:
        if _identity(self._file) != self._identity:
            raise _moved(self._file)


def _identity(path: Path) -> tuple[int, int] | None:
    """Returns what tells a file from any other, or None if the path leads to none."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _moved(path: Path) -> OperationalError:
    cause = sqlite3.OperationalError(f"{path} was moved, replaced or deleted while it was open")
    cause.sqlite_errorname = "SQLITE_READONLY_DBMOVED"
    return OperationalError(None, None, cause)


def _lock_timeout() -> int:
    return LOOP_WAIT_SECONDS if is_on_event_loop() else LOCK_TIMEOUT_SECONDS


def _prepare(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout={_lock_timeout() * 1000}")
    _use_write_ahead_log(connection)
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Tries again while others switch a new file over too, since SQLite does not wait for that."""
    deadline = time.monotonic() + _lock_timeout()
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _begin(connection: Connection, statement: str, lock_seconds: int) -> None:
    driver = cast(sqlite3.Connection, connection.connection.dbapi_connection)
    driver.execute(f"PRAGMA busy_timeout={lock_seconds * 1000}")
    try:
        driver.execute(statement)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise Busy from error
        raise
