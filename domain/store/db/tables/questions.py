"""These tables hold the questions that shoppers put to the crowd, and what comes of them."""

from sqlalchemy import Index, column
from sqlmodel import SQLModel

from domain.store.db.tables.columns import counter, refers_to, serial, timestamp
from domain.store.db.tables.personal import Personal

#: Buttons, signals and news hold these tables' ids, so none may be given out twice.
_LASTING_IDS = {"sqlite_autoincrement": True}


class QuestionTable(SQLModel, table=True):
    """A question holds nobody's words, so it outlasts its first asker."""

    __tablename__ = "question"
    __table_args__ = (Index(None, "recommender_id", "asked_at"), _LASTING_IDS)

    id: int | None = serial()
    recommender_id: int = refers_to("recommender")
    item_id: int = refers_to("item", index=True)
    #: For a second opinion, these are the ids of the shortlist's other items, with spaces between.
    rivals: str
    askers: int = counter()
    asked_at: float = timestamp()
    attribute: str | None = None


class AskingTable(SQLModel, table=True):
    """Each row is a person who has asked a question. Its text is empty unless they published it."""

    __tablename__ = "asking"
    __table_args__ = (
        _LASTING_IDS
        | Personal(
            in_download=True,
            is_public=True,
            # Without a wording, the question's answers could not be found any more.
            on_expiry="keeps_person",
            keeps_person_if=(column("subject") != "") & (column("status") != "waiting"),
        ).as_option()
    )

    id: int | None = serial()
    question_id: int = refers_to("question", index=True)
    person_id: int = refers_to("person", index=True)
    text: str
    subject: str
    status: str
    at: float = timestamp(index=True)


class QuestionOfferTable(SQLModel, table=True):
    """Each row is a person who was given a question, and so is not given it again."""

    __tablename__ = "question_offer"
    __table_args__ = Personal(in_download=True, is_public=False, on_expiry="removed").as_option()

    id: int | None = serial()
    question_id: int = refers_to("question", index=True)
    person_id: int = refers_to("person", index=True)
    leased_until: float = timestamp()
    at: float = timestamp()


class QuestionAnswerTable(SQLModel, table=True):
    __tablename__ = "question_answer"
    __table_args__ = (
        _LASTING_IDS
        | Personal(in_download=True, is_public=True, on_expiry="follows_person").as_option()
    )

    id: int | None = serial()
    question_id: int = refers_to("question", index=True)
    person_id: int = refers_to("person", index=True)
    text: str
    stance: str
    #: This is the item that a second opinion picks.
    item_id: int | None = refers_to("item", index=True, default=None)
    status: str
    at: float = timestamp()


class AnswerFeedbackTable(SQLModel, table=True):
    """Each row is a reader who said that an answer helped or did not, or who reported it."""

    __tablename__ = "answer_feedback"
    __table_args__ = Personal(
        in_download=True, is_public=False, on_expiry="follows_person"
    ).as_option()

    id: int | None = serial()
    answer_id: int = refers_to("question_answer", index=True)
    person_id: int = refers_to("person", index=True)
    feedback: str
    at: float = timestamp()
