"""These tables hold group chats with their questions of the day, and searches that were shared."""

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from domain.store.db.tables.columns import BIG_ID, counter, refers_to, serial, timestamp
from domain.store.db.tables.personal import Personal


class GroupTable(SQLModel, table=True):
    """A group is a chat of several people. Neither its title nor its members are stored."""

    __tablename__ = "group_chat"
    __table_args__ = (UniqueConstraint("channel", "key"), {"sqlite_autoincrement": True})

    id: int | None = serial()
    channel: str
    key: str
    #: An admin has chosen this. Without it, the group has the installation's own recommender.
    recommender_id: int | None = Field(foreign_key="recommender.id", ondelete="SET NULL")
    may_write: bool
    heard_at: float = timestamp(index=True)
    #: This is when the next question of the day is due, if those are turned on.
    next_at: float | None = timestamp(index=True)
    #: This is what the channel noted about the place for those questions, such as a topic.
    context: str | None
    #: This is the channel's id of the message that has the last question's buttons.
    question_message: int | None = Field(sa_type=BIG_ID)


class GroupEventTable(SQLModel, table=True):
    """A row guards against answering twice. It has nothing of who wrote, or what."""

    __tablename__ = "group_event"

    group_id: int = refers_to("group_chat", primary_key=True)
    event_id: str = Field(primary_key=True)
    #: This tells an edited message from one that has come again.
    checksum: int
    at: float = timestamp(index=True)


class GroupQuestionTable(SQLModel, table=True):
    __tablename__ = "group_question"
    __table_args__ = (Index(None, "group_id", "id"), {"sqlite_autoincrement": True})

    id: int | None = serial()
    group_id: int = refers_to("group_chat")
    recommender_id: int = refers_to("recommender")
    #: These name the source of the question, and the question in that source's own terms.
    source: str
    subject: str
    #: These are the labels of the answers as they were offered, as a JSON list.
    labels: str
    is_open: bool
    at: float = timestamp(index=True)


class GroupAnswerTable(SQLModel, table=True):
    """A row is a member's tap on a question. What it teaches is in a vote of their own."""

    __tablename__ = "group_answer"
    __table_args__ = Personal(
        in_download=True, is_public=True, on_expiry="removed", on_clash="keep_one"
    ).as_option()

    question_id: int = refers_to("group_question", primary_key=True)
    person_id: int = refers_to("person", primary_key=True, index=True)
    label: str
    vote_id: int | None = Field(
        foreign_key="evaluation.id", ondelete="SET NULL", sa_type=BIG_ID, index=True
    )
    #: These count on the group's leaderboard. They are given when the question is closed.
    points: int = counter()
    at: float = timestamp()


class SharedSearchTable(SQLModel, table=True):
    """A search that is too long for its link is kept here. Nothing says who shared it."""

    __tablename__ = "shared_search"

    code: str = Field(primary_key=True)
    recommender_id: int = refers_to("recommender")
    search: str
    shared_at: float = timestamp(index=True)
