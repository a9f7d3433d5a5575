"""These tables hold the matches of the games, and their players' results."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel

from domain.store.db.tables.columns import BIG_ID, described, refers_to, serial, timestamp
from domain.store.db.tables.personal import Personal


class GameMatchTable(SQLModel, table=True):
    """A match's `state` holds what belongs to nobody. Other columns repeat what queries need."""

    __tablename__ = "game_match"
    __table_args__ = {"sqlite_autoincrement": True}

    id: int | None = serial(big=True)
    recommender_id: int = refers_to("recommender")
    part: str
    #: While the match waits, a partner finds it by this: the recommender's queue, or a code.
    door: str | None = Field(index=True)
    #: This is None once the match is over.
    deadline: float | None = timestamp(index=True)
    state: str
    opened_at: float = timestamp(index=True)


class GameSeatTable(SQLModel, table=True):
    """A seat holds all that a match knows of one person, who plays in it or is replayed."""

    __tablename__ = "game_seat"
    __table_args__ = Personal(
        in_download=True, is_public=False, on_expiry="follows_person", rows_per_step=None
    ).as_option()

    match_id: int = refers_to("game_match", primary_key=True, sa_type=BIG_ID)
    #: The host has seat 0. Both seats are one person's if two partners have linked their chats.
    seat: int = Field(primary_key=True)
    person_id: int = refers_to("person", index=True)
    is_recorded: bool
    state: str = described(in_download=False)


class GameResultTable(SQLModel, table=True):
    """A result tells how a match went for one player."""

    __tablename__ = "game_result"
    __table_args__ = (
        Index(None, "person_id", "ended_at"),
        Index(None, "recommender_id", "ended_at"),
        Personal(in_download=True, is_public=False, on_expiry="follows_person").as_option(),
    )

    match_id: int = refers_to("game_match", primary_key=True, sa_type=BIG_ID)
    seat: int = Field(primary_key=True)
    person_id: int = refers_to("person")
    recommender_id: int = refers_to("recommender")
    part: str
    #: This is the id of the player's first match with this partner, or 0 for playing alone.
    pairing: int = Field(sa_type=BIG_ID)
    friends: bool
    points: int
    #: These tell how many rounds the player answered, and whether they seemed to play in earnest.
    answered: int
    is_sound: bool
    #: This is set once the player's points and votes have been stored.
    is_collected: bool
    ended_at: float = timestamp()


class GamePickTable(SQLModel, table=True):
    """Each row is the item that a player picked for a request. Together they are the crowd's."""

    __tablename__ = "game_pick"
    __table_args__ = (
        Index(None, "recommender_id", "ballot", "at"),
        Personal(
            in_download=True, is_public=False, on_expiry="follows_person", on_clash="keep_one"
        ).as_option(),
    )

    person_id: int = refers_to("person", primary_key=True)
    #: This is a hash of the request's wishes and of the items that were on offer.
    ballot: int = Field(primary_key=True, sa_type=BigInteger)
    recommender_id: int = refers_to("recommender")
    item_id: int = refers_to("item", index=True)
    at: float = timestamp()


class GameCareerTable(SQLModel, table=True):
    """A career is one player's record over all their matches in a recommender."""

    __tablename__ = "game_career"
    __table_args__ = (
        Index(None, "recommender_id", "week", "week_score"),
        Personal(
            in_download=True, is_public=False, on_expiry="follows_person", on_clash="combine"
        ).as_option(),
    )

    person_id: int = refers_to("person", primary_key=True)
    recommender_id: int = refers_to("recommender", primary_key=True)
    state: str = described(in_download=False, holds_times=True)
    week: int
    week_score: int
