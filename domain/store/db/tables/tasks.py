"""These tables hold contributors, and the tasks that they are given."""

from sqlalchemy import BigInteger, Index, column, text
from sqlmodel import Field, SQLModel

from domain.store.db.tables.columns import (
    counter,
    described,
    flag,
    real,
    refers_to,
    serial,
    timestamp,
)
from domain.store.db.tables.personal import Personal

_ROUTED = text("reason IS NOT NULL")


class ContributorTable(SQLModel, table=True):
    """A contributor answers in the chat. People who were only imported have no row."""

    __tablename__ = "contributor"
    __table_args__ = Personal(
        in_download=True,
        is_public=True,
        on_expiry="keeps_person",
        keeps_person_if=column("role") != "guest",
        on_clash="combine",
    ).as_option()

    person_id: int = refers_to("person", primary_key=True)
    role: str
    name: str | None
    name_key: str | None = Field(unique=True)
    integrity: float = real()
    challenged: bool
    captchas_passed: int
    captchas_failed: int
    failed_in_a_row: int
    locked_until: float = timestamp()
    named_uninvited: bool = flag()


class ParticipationTable(SQLModel, table=True):
    """Each row holds one contributor's profile and points in one recommender."""

    __tablename__ = "standing"

    # With the person in the index, ranking everyone reads none of the long profiles.
    __table_args__ = (
        Index(None, "recommender_id", "points", "person_id"),
        Personal(
            in_download=True, is_public=False, on_expiry="follows_person", on_clash="combine"
        ).as_option(),
    )

    person_id: int = refers_to("person", primary_key=True)
    recommender_id: int = refers_to("recommender", primary_key=True)
    profile: str = described(holds_times=True)
    #: The bonus is part of the points, and is worked out anew at each refit.
    points: int
    bonus: int
    agreed: int
    judged: int
    #: Someone who voted on the same items deleted their data at this change of the recommender.
    #: The refit that takes it in does not lower the points.
    points_kept_until: int = counter()
    #: A newcomer has come this far toward being established, in percent, as of the last refit.
    progress: int = counter()


class InvitationTable(SQLModel, table=True):
    __tablename__ = "invitation"

    code_hash: str = Field(primary_key=True)
    role: str
    expires_at: float = timestamp()
    #: If this is set, whoever redeems the code becomes the owner of that recommender.
    recommender_id: int | None = refers_to("recommender", default=None)


class DemandTable(SQLModel, table=True):
    """Each row holds shoppers' demand for a cell, and when the cell was last assigned."""

    __tablename__ = "attention"
    __table_args__ = (Index(None, "recommender_id", "updated_at"),)

    item_id: int = refers_to("item", primary_key=True)
    topic: str = Field(primary_key=True)
    recommender_id: int = refers_to("recommender")
    demand: float = real()
    demanded_at: float = timestamp()
    #: Each bit stands for networks whose newcomers have added demand in the week of `demanded_at`.
    networks: int = counter(sa_type=BigInteger)
    given_at: float = timestamp()
    updated_at: float = timestamp()


class AssignmentTable(SQLModel, table=True):
    """An assignment is a question given to a person, with its lease and why it went to them."""

    __tablename__ = "assignment"
    __table_args__ = (
        Index(None, "item_id", "leased_until"),
        # Its migration gives PostgreSQL the same condition. Naming that here imports the dialect.
        Index(None, "recommender_id", "id", sqlite_where=_ROUTED),
        Personal(in_download=True, is_public=False, on_expiry="follows_person").as_option(),
    )

    id: int | None = serial(big=True)
    recommender_id: int = refers_to("recommender")
    person_id: int = refers_to("person", index=True)
    item_id: int = refers_to("item")
    topic: str
    leased_until: float = timestamp()
    pushed: bool
    reason: str | None
    at: float = timestamp()


class CheckAnswerTable(SQLModel, table=True):
    """Each row is an answer to a check. It never counts as a vote."""

    __tablename__ = "check_answer"
    __table_args__ = (
        Index(None, "item_id", "fact"),
        Personal(in_download=True, is_public=False, on_expiry="follows_person").as_option(),
    )

    id: int | None = serial(big=True)
    person_id: int = refers_to("person", index=True)
    item_id: int = refers_to("item")
    #: This is the attribute with the catalogue's value, as in sensor=aps_c.
    fact: str
    given: str | None
    correct: bool | None = described(in_download=False)
    options: int
    disputed: bool = False
    retired: bool = False


class SubscriptionTable(SQLModel, table=True):
    """A subscription says when tasks may be pushed to a person."""

    __tablename__ = "subscription"
    __table_args__ = Personal(
        in_download=True, is_public=False, on_expiry="follows_person", on_clash="combine"
    ).as_option()

    person_id: int = refers_to("person", primary_key=True)
    recommender_id: int = refers_to("recommender")
    pace: int
    zone: str
    #: These are minutes after midnight.
    quiet_from: int
    quiet_until: int
    awake_until: float = timestamp()
    #: This many pushes in a row have had no answer.
    ignored: int
    #: This is when the next push is due, or None after /stop.
    next_at: float | None = timestamp(index=True)
