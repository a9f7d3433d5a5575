"""These tables hold the reasons that people give for their votes, and the facts they fill in."""

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from domain.store.db.tables.columns import BIG_ID, counter, real, refers_to, serial, timestamp
from domain.store.db.tables.personal import Personal

_LASTING_IDS = {"sqlite_autoincrement": True}


class ReasonTable(SQLModel, table=True):
    """Each row is the line of why that came with a vote, and goes with it."""

    __tablename__ = "reason"
    __table_args__ = (
        Index(None, "item_id", "topic", "status"),
        Index(None, "recommender_id", "status"),
        _LASTING_IDS
        | Personal(in_download=True, is_public=True, on_expiry="follows_person").as_option(),
    )

    id: int | None = serial()
    recommender_id: int = refers_to("recommender")
    person_id: int = refers_to("person", index=True)
    item_id: int = refers_to("item")
    vote_id: int = refers_to("evaluation", sa_type=BIG_ID, index=True)
    #: This later vote of the author says otherwise. Undoing it brings the line back.
    replaced_by: int | None = Field(
        default=None, foreign_key="evaluation.id", ondelete="SET NULL", sa_type=BIG_ID, index=True
    )
    topic: str
    text: str
    status: str
    #: This many shoppers had said that it helped, when the last of them did.
    helped: int = counter()
    at: float = timestamp()


class ReasonFeedbackTable(SQLModel, table=True):
    """Each row is a reader who said that a reason helped, or who reported it."""

    __tablename__ = "reason_feedback"
    __table_args__ = (
        Index(None, "reason_id", "person_id"),
        Personal(in_download=True, is_public=False, on_expiry="follows_person").as_option(),
    )

    id: int | None = serial()
    reason_id: int = refers_to("reason")
    person_id: int = refers_to("person", index=True)
    feedback: str
    at: float = timestamp()


class FactTable(SQLModel, table=True):
    """Each row is a value that shoppers have missed, with what people agree on once they do."""

    __tablename__ = "fact"
    __table_args__ = (UniqueConstraint("item_id", "attribute", "replaces"), _LASTING_IDS)

    id: int | None = serial()
    recommender_id: int = refers_to("recommender", index=True)
    item_id: int = refers_to("item")
    attribute: str
    #: This is the date and amount of a stale price, and is empty for an unknown specification.
    replaces: str
    demand: int = counter()
    asked_at: float = timestamp()
    #: These three follow from the answers. The value is JSON, and None while people do not agree.
    value: str | None = None
    people: int = counter()
    agreed_at: float | None = timestamp(default=None)


class FactAnswerTable(SQLModel, table=True):
    __tablename__ = "fact_answer"
    __table_args__ = (
        _LASTING_IDS
        | Personal(in_download=True, is_public=True, on_expiry="follows_person").as_option()
    )

    id: int | None = serial()
    fact_id: int = refers_to("fact", index=True)
    person_id: int = refers_to("person", index=True)
    value: str
    #: A number agrees with those that lie within this distance of it.
    tolerance: float = real()
    at: float = timestamp()
