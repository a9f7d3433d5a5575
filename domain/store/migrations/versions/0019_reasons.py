"""Adds the reasons for votes, whether a vote is first-hand, and the facts that people fill in."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_BIG_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_INDEXES = {
    "reason": [
        "person_id",
        "vote_id",
        "replaced_by",
        "item_id topic status",
        "recommender_id status",
    ],
    "reason_feedback": ["person_id", "reason_id person_id"],
    "fact": ["recommender_id"],
    "fact_answer": ["fact_id", "person_id"],
}


def upgrade() -> None:
    op.add_column("evaluation", sa.Column("first_hand", sa.Boolean(), nullable=True))
    _create(
        "reason",
        ["recommender", "person", "item"],
        ["topic", "text", "status"],
        sa.Column("vote_id", _BIG_ID, nullable=False),
        sa.Column("replaced_by", _BIG_ID, nullable=True),
        _counter("helped"),
        _real("at"),
        _key("reason", "vote_id", "evaluation"),
        _key("reason", "replaced_by", "evaluation", "SET NULL"),
    )
    _create("reason_feedback", ["reason", "person"], ["feedback"], _real("at"), lasting_ids=False)
    _create(
        "fact",
        ["recommender", "item"],
        ["attribute", "replaces"],
        _counter("demand"),
        _real("asked_at"),
        sa.Column("value", sa.String(), nullable=True),
        _counter("people"),
        sa.Column("agreed_at", sa.Double(), nullable=True),
        sa.UniqueConstraint(
            "item_id", "attribute", "replaces", name="uq_fact_item_id_attribute_replaces"
        ),
    )
    _create("fact_answer", ["fact", "person"], ["value"], _real("tolerance"), _real("at"))
    for table, indexes in _INDEXES.items():
        for columns in map(str.split, indexes):
            op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)


def _counter(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Integer(), server_default="0", nullable=False)


def _real(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Double(), nullable=False)


def _key(table: str, name: str, parent: str, ondelete: str = "CASCADE") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [name], [f"{parent}.id"], name=f"fk_{table}_{name}", ondelete=ondelete
    )


def _create(
    table: str, parents: list[str], texts: list[str], *more: Any, lasting_ids: bool = True
) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(f"{parent}_id", sa.Integer(), nullable=False) for parent in parents),
        *(sa.Column(name, sa.String(), nullable=False) for name in texts),
        *more,
        *(_key(table, f"{parent}_id", parent) for parent in parents),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sqlite_autoincrement=lasting_ids,
    )
