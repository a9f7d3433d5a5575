"""Adds group chats, their questions of the day, and shared searches."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _refers(table: str, column: str, to: str, ondelete: str = "CASCADE") -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{to}.id"], name=name, ondelete=ondelete)


def upgrade() -> None:
    with op.batch_alter_table("outbox", table_kwargs={"sqlite_autoincrement": True}) as outbox:
        outbox.alter_column("person_id", existing_type=sa.Integer(), nullable=True)
    op.create_table(
        "group_chat",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("channel", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("recommender_id", sa.Integer(), nullable=True),
        sa.Column("may_write", sa.Boolean(), nullable=False),
        sa.Column("heard_at", sa.Double(), nullable=False),
        sa.Column("next_at", sa.Double(), nullable=True),
        sa.Column("context", sa.String(), nullable=True),
        sa.Column("question_message", BIG_ID, nullable=True),
        _refers("group_chat", "recommender_id", "recommender", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_group_chat"),
        sa.UniqueConstraint("channel", "key", name="uq_group_chat_channel_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_event",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.String(), nullable=False),
        sa.Column("checksum", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        _refers("group_event", "group_id", "group_chat"),
        sa.PrimaryKeyConstraint("group_id", "event_id", name="pk_group_event"),
    )
    op.create_table(
        "group_question",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("recommender_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("labels", sa.String(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        _refers("group_question", "group_id", "group_chat"),
        _refers("group_question", "recommender_id", "recommender"),
        sa.PrimaryKeyConstraint("id", name="pk_group_question"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_answer",
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("vote_id", BIG_ID, nullable=True),
        sa.Column("points", sa.Integer(), server_default="0", nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        _refers("group_answer", "question_id", "group_question"),
        _refers("group_answer", "person_id", "person"),
        _refers("group_answer", "vote_id", "evaluation", "SET NULL"),
        sa.PrimaryKeyConstraint("question_id", "person_id", name="pk_group_answer"),
    )
    op.create_table(
        "shared_search",
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("recommender_id", sa.Integer(), nullable=False),
        sa.Column("search", sa.String(), nullable=False),
        sa.Column("shared_at", sa.Double(), nullable=False),
        _refers("shared_search", "recommender_id", "recommender"),
        sa.PrimaryKeyConstraint("code", name="pk_shared_search"),
    )
    for table, *columns in (
        ("group_chat", "heard_at"),
        ("group_chat", "next_at"),
        ("group_event", "at"),
        ("group_question", "group_id", "id"),
        ("group_question", "at"),
        ("group_answer", "person_id"),
        ("group_answer", "vote_id"),
        ("shared_search", "shared_at"),
    ):
        op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)
