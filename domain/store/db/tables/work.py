"""These tables hold what waits to be sent or done, and which process is doing it."""

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel

from domain.store.db.tables.columns import described, real, refers_to, serial, timestamp
from domain.store.db.tables.personal import Personal


class OutboxTable(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = {"sqlite_autoincrement": True} | Personal(
        in_download=False, is_public=False, on_expiry="follows_person"
    ).as_option()

    id: int | None = serial(big=True)
    #: A message to a group belongs to nobody.
    person_id: int | None = refers_to("person")
    channel: str
    key: str
    screens: str
    #: This is what the channel noted about the event, such as the message to edit.
    context: str | None
    is_push: bool
    due_at: float = timestamp()
    attempts: int = 0


class SignalTable(SQLModel, table=True):
    """A signal is an event that waits to be handled as the person's own turn."""

    __tablename__ = "signal"
    __table_args__ = {"sqlite_autoincrement": True} | Personal(
        in_download=False, is_public=False, on_expiry="follows_person"
    ).as_option()

    id: int | None = serial(big=True)
    person_id: int = refers_to("person")
    dialog: str
    name: str
    argument: int = Field(sa_type=BigInteger)
    due_at: float = timestamp(index=True)


class JobTable(SQLModel, table=True):
    """A job is slow work on an uploaded file, outside any turn. A signal announces its end."""

    __tablename__ = "job"
    __table_args__ = {"sqlite_autoincrement": True} | Personal(
        in_download=True, is_public=False, on_expiry="follows_person", rows_per_step=1
    ).as_option()

    id: int | None = serial()
    person_id: int = refers_to("person", index=True)
    file_name: str
    data: bytes = described(in_download=False)
    #: This is the order that says what to do with the file next, or None while the person decides.
    task: str | None
    result: str | None
    at: float = timestamp()
    #: If this is set, the file is fetched from there, and its data is empty until then.
    address: str | None = described(in_download=False)


class LeaseTable(SQLModel, table=True):
    """A lease gives one process a piece of work: a channel's sending, a refit or an upload."""

    __tablename__ = "lease"

    name: str = Field(primary_key=True)
    holder: str
    held_until: float = timestamp()


class ClockTable(SQLModel, table=True):
    """Its one row says how far the installation's clock has run. `ClockRecord` explains it."""

    __tablename__ = "clock"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    #: A correction of the clock sets this itself, so it is not declared as a time.
    seen_at: float = real()
    leader: str
    corrections: int
    behind_seconds: float = real()
    gaps: str
