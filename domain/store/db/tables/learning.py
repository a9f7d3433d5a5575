"""These tables hold the votes, picks, ratings and choices from which everything is learned."""

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from domain.store.db.tables.columns import flag, real, refers_to, serial, timestamp
from domain.store.db.tables.personal import Personal


class BatchTable(SQLModel, table=True):
    """A batch is one import, whose rows are staged bit by bit and count once it is live."""

    __tablename__ = "batch"

    id: int | None = serial()
    live: bool = False
    started_at: float = timestamp()


class VoteTable(SQLModel, table=True):
    """Each row is a vote. A person's current vote is their last, and no score is ever updated."""

    __tablename__ = "evaluation"
    __table_args__ = (
        Index(None, "item_id", "attribute", "value"),
        Personal(in_download=True, is_public=False, on_expiry="follows_person").as_option(),
    )

    id: int | None = serial(big=True)
    recommender_id: int = refers_to("recommender")
    person_id: int = refers_to("person", index=True)
    item_id: int = refers_to("item")
    attribute: str
    value: str
    score: float = real()
    seconds: float | None = real(default=None)
    source: str
    #: This is set if the person chose the item, and was not routed to it.
    self_chosen: bool = flag()
    #: This says whether its author has used the item. An imported or older vote has None for good.
    first_hand: bool | None = None
    batch_id: int | None = refers_to("batch", default=None)
    at: float = timestamp()


class TypedWordTable(SQLModel, table=True):
    """Each row is a word that a person typed for an open attribute, and that is no value yet."""

    __tablename__ = "typed_word"
    __table_args__ = Personal(
        in_download=True, is_public=False, on_expiry="follows_person", on_clash="keep_one"
    ).as_option()

    recommender_id: int = refers_to("recommender", primary_key=True)
    attribute: str = Field(primary_key=True)
    value: str = Field(primary_key=True)
    person_id: int = refers_to("person", primary_key=True, index=True)
    text: str


class PickTable(SQLModel, table=True):
    """A pick says that one item beats another for a value. A pick among three is two rows."""

    __tablename__ = "pick"
    __table_args__ = Personal(
        in_download=True, is_public=False, on_expiry="follows_person"
    ).as_option()

    id: int | None = serial(big=True)
    recommender_id: int = refers_to("recommender")
    person_id: int = refers_to("person", index=True)
    attribute: str
    value: str
    winner_id: int = refers_to("item", index=True)
    loser_id: int = refers_to("item", index=True)
    source: str
    self_chosen: bool = flag()
    at: float = timestamp()


class RatingTable(SQLModel, table=True):
    """Each row is a rating. Rows are never updated: a person's current rating is their last."""

    __tablename__ = "rating"
    __table_args__ = Personal(
        in_download=True, is_public=False, on_expiry="follows_person"
    ).as_option()

    id: int | None = serial(big=True)
    recommender_id: int = refers_to("recommender")
    person_id: int = refers_to("person", index=True)
    item_id: int = refers_to("item", index=True)
    stars: float = real()
    self_chosen: bool = flag()
    batch_id: int | None = refers_to("batch", default=None)
    at: float = timestamp()


class ChoiceTable(SQLModel, table=True):
    """A choice is the item that a shopper took, with their search and the items they were shown."""

    __tablename__ = "choice"
    __table_args__ = (
        UniqueConstraint("person_id", "item_id"),
        Personal(
            in_download=True, is_public=False, on_expiry="keeps_person", on_clash="keep_one"
        ).as_option(),
    )

    id: int | None = serial()
    recommender_id: int = refers_to("recommender")
    person_id: int = refers_to("person")
    item_id: int = refers_to("item", index=True)
    search: str
    shown: str
    batch_id: int | None = refers_to("batch", default=None)
    at: float = timestamp()


class MissTable(SQLModel, table=True):
    """A miss is a message that was not understood, or a search that no item satisfied."""

    __tablename__ = "miss"
    __table_args__ = (
        Index(None, "recommender_id", "kind", "at"),
        Personal(in_download=True, is_public=False, on_expiry="follows_person").as_option(),
    )

    id: int | None = serial(big=True)
    recommender_id: int = refers_to("recommender")
    person_id: int = refers_to("person", index=True)
    kind: str
    text: str
    at: float = timestamp()
