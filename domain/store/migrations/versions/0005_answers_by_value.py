"""Finds the answers on one value without reading those on an item's other values."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_index("ix_evaluation_item_id_attribute")
    columns = ["item_id", "attribute", "value"]
    op.create_index("ix_evaluation_item_id_attribute_value", "evaluation", columns)
    _drop_people_from_changes()


def _drop_people_from_changes() -> None:
    """A change that awaits a refit was "ATTRIBUTE PERSON", and is now "ATTRIBUTE[=VALUE]"."""
    change = sa.table("change", sa.column("attribute"))
    for noted in op.get_bind().scalars(sa.select(change.c.attribute).distinct()).all():
        if old := re.fullmatch(r"([^= ]+) \d+", noted):
            op.execute(change.update().where(change.c.attribute == noted).values(attribute=old[1]))
