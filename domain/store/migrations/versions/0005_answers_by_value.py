"""Finds the answers on one value without reading those on an item's other values."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_index("ix_evaluation_item_id_attribute")
    columns = ["item_id", "attribute", "value"]
    op.create_index("ix_evaluation_item_id_attribute_value", "evaluation", columns)
