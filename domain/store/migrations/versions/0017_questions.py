"""Adds the questions that shoppers put to the crowd, with their answers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    _create(
        "question",
        {"recommender_id": "recommender", "item_id": "item"},
        _text("rivals"),
        sa.Column("askers", sa.Integer(), server_default="0", nullable=False),
        _time("asked_at"),
        sa.Column("attribute", sa.String(), nullable=True),
        has_lasting_ids=True,
    )
    op.create_index(
        "ix_question_recommender_id_asked_at", "question", ["recommender_id", "asked_at"]
    )
    parents = {"question_id": "question", "person_id": "person"}
    texts = map(_text, ("text", "subject", "status"))
    _create("asking", parents, *texts, _time("at"), has_lasting_ids=True)
    op.create_index("ix_asking_at", "asking", ["at"])
    _create("question_offer", parents, _time("leased_until"), _time("at"))
    texts = map(_text, ("text", "stance", "status"))
    parents |= {"item_id": "item"}
    _create(
        "question_answer", parents, *texts, _time("at"), optional="item_id", has_lasting_ids=True
    )
    parents = {"answer_id": "question_answer", "person_id": "person"}
    _create("answer_feedback", parents, _text("feedback"), _time("at"))


def _text(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.String(), nullable=False)


def _time(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Double(), nullable=False)


def _create(
    table: str,
    parents: dict[str, str],
    *columns: sa.Column[Any],
    optional: str = "",
    has_lasting_ids: bool = False,
) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=name == optional) for name in parents),
        *columns,
        *(
            sa.ForeignKeyConstraint(
                [name], [f"{parent}.id"], name=f"fk_{table}_{name}", ondelete="CASCADE"
            )
            for name, parent in parents.items()
        ),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sqlite_autoincrement=has_lasting_ids,
    )
    for name in parents:
        if name != "recommender_id":
            op.create_index(f"ix_{table}_{name}", table, [name])
