"""Indexes for the lists of routed tasks and of people."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    routed = sa.text("reason IS NOT NULL")
    op.create_index(
        "ix_assignment_recommender_id_id",
        "assignment",
        ["recommender_id", "id"],
        sqlite_where=routed,
        postgresql_where=routed,
    )
    op.drop_index("ix_standing_recommender_id_points", "standing")
    op.create_index(
        "ix_standing_recommender_id_points_person_id",
        "standing",
        ["recommender_id", "points", "person_id"],
    )
