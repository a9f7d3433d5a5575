"""Adds players' picks for requests, and an index for the latest searches."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "game_pick",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("ballot", sa.BigInteger(), nullable=False),
        sa.Column("recommender_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [f"{table}_id"],
                [f"{table}.id"],
                name=f"fk_game_pick_{table}_id",
                ondelete="CASCADE",
            )
            for table in ("person", "recommender", "item")
        ),
        sa.PrimaryKeyConstraint("person_id", "ballot", name="pk_game_pick"),
    )
    op.create_index("ix_game_pick_item_id", "game_pick", ["item_id"])
    op.create_index(
        "ix_game_pick_recommender_id_ballot_at", "game_pick", ["recommender_id", "ballot", "at"]
    )
    op.create_index("ix_shopper_recommender_id_at", "shopper", ["recommender_id", "at"])
