"""This module opens a database, and hands out transactions that behave alike on both engines."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import Connection, Table, inspect, make_url, text
from sqlalchemy.exc import ArgumentError

from domain.errors import InputError
from domain.store.db.errors import Busy, DatabaseError
from domain.store.db.sqlite import Sqlite
from domain.store.db.timeouts import LOCK_TIMEOUT_SECONDS

__all__ = [
    "LOCK_TIMEOUT_SECONDS",
    "Busy",
    "Connection",
    "Database",
    "DatabaseError",
    "schema",
    "sqlite_file",
    "upsert",
]

#: This is the newest migration. Knowing it saves importing Alembic at every start.
SCHEMA = "0019"
SELECT_SCHEMA = "SELECT version_num FROM alembic_version"


class _Engine(Protocol):
    def write(self, blocking: bool) -> AbstractContextManager[Connection]: ...
    def write_alone(self) -> AbstractContextManager[Connection]: ...
    def read(self) -> AbstractContextManager[Connection]: ...
    def close(self) -> None: ...


class Database:
    """A database hands out transactions. None of them keeps an event loop waiting for long."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._engine = _engine(url)
        #: With one writer, rows are committed in the order of their ids.
        self.has_one_writer = isinstance(self._engine, Sqlite)

    def write(self, blocking: bool = True) -> AbstractContextManager[Connection]:
        """Opens a transaction. Unless it is blocking, it raises `Busy` rather than wait."""
        return self._engine.write(blocking)

    def write_alone(self) -> AbstractContextManager[Connection]:
        """Opens a transaction during which others can read and nobody else can write."""
        return self._engine.write_alone()

    def read(self) -> AbstractContextManager[Connection]:
        """Opens one consistent view for reading, which holds up no writer."""
        return self._engine.read()

    def is_current(self) -> bool:
        """Tells whether the newest migration has been applied."""
        with self.read() as connection:
            return schema(connection) == SCHEMA

    @contextmanager
    def migrating(self, to: str = "head") -> Iterator[tuple[Connection, bool]]:
        """Migrates in one transaction, and yields it with whether the database was empty."""
        from alembic.util import CommandError

        from domain.store.db.migrating import upgrade

        with self.write_alone() as connection:
            found = schema(connection)
            try:
                upgrade(connection, to)
            except CommandError as error:
                raise InputError(
                    f"The database has schema {found}, from a newer Crowdpick. Upgrade Crowdpick."
                ) from error
            yield connection, found is None

    def close(self) -> None:
        self._engine.close()


def upsert(dialect: str, table: Table[Any]) -> Any:
    """Returns an INSERT with `on_conflict_do_update`, which each dialect has its own class for."""
    return import_module(f"sqlalchemy.dialects.{dialect}").insert(table)


def sqlite_file(url: str) -> Path | None:
    """Returns the file that the URL names, or None if it names no SQLite file."""
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        return None
    if parsed.get_backend_name() != "sqlite" or parsed.database in (None, "", ":memory:"):
        return None
    file = Path(str(parsed.database))
    return file.expanduser() if file.is_relative_to("~") else file.absolute()


def _engine(url: str) -> _Engine:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError) as error:
        raise InputError(
            "The database URL is not a SQLAlchemy URL, like sqlite:///x.db."
        ) from error
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        try:
            from domain.store.db.postgres import Postgres
        except ImportError as error:
            raise InputError('PostgreSQL needs its driver: pip install ".[postgres]".') from error
        return Postgres(parsed)
    if not (file := sqlite_file(url)):
        raise InputError("The database must be a SQLite file or PostgreSQL.")
    return Sqlite(parsed, file)


def schema(connection: Connection) -> str | None:
    """Returns the number of the last migration applied, or None for an empty database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text(SELECT_SCHEMA)).scalar()
