"""All tables share these kinds of column, and this way of naming their constraints."""

from typing import Any

from sqlalchemy import BigInteger, Double, Integer, MetaData, Table, false
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
# No row is ever validated as a model, so Pydantic need not build validators at every start.
SQLModel.model_config["defer_build"] = True
metadata: MetaData = SQLModel.metadata

# SQLite numbers rows by itself only in a column that is declared INTEGER.
BIG_ID: Any = BigInteger().with_variant(Integer, "sqlite")


def serial(big: bool = False) -> Any:
    """Declares a primary key that the database numbers."""
    return Field(default=None, primary_key=True, sa_type=BIG_ID if big else Integer)


def refers_to(table: str, **options: Any) -> Any:
    """Declares a foreign key. The row is deleted along with the one that it refers to."""
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


def real(**options: Any) -> Any:
    """Declares a float of double precision that is no time."""
    return Field(sa_type=Double, sa_column_kwargs={"info": {"is_time": False}}, **options)


def timestamp(**options: Any) -> Any:
    """Declares a time, which is moved when the clock turns out to have been ahead."""
    return Field(sa_type=Double, sa_column_kwargs={"info": {"is_time": True}}, **options)


def described(*, in_download: bool = True, holds_times: bool = False) -> Any:
    """Declares a column that a person's download leaves out, or one whose JSON has times in it."""
    info = {"in_download": in_download, "holds_times": holds_times}
    return Field(sa_column_kwargs={"info": info})


def flag() -> Any:
    """Declares a boolean that is false unless it is given, also in rows inserted in bulk."""
    return Field(sa_column_kwargs={"server_default": false()})


def counter(**options: Any) -> Any:
    """Declares an integer that is 0 unless it is given."""
    return Field(sa_column_kwargs={"server_default": "0"}, **options)


def core(model: Any) -> Table:
    """Returns the model's table, for Core statements, which cost a third of what a session does."""
    return metadata.tables[model.__tablename__]
