"""These tables hold what the dashboard counts about shoppers."""

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from domain.store.db.tables.columns import refers_to, timestamp
from domain.store.db.tables.personal import Personal


class ShopperTable(SQLModel, table=True):
    """Each row holds a person's latest search in one recommender, and where they stopped."""

    __tablename__ = "shopper"
    __table_args__ = (
        Index(None, "recommender_id", "at"),
        Personal(
            in_download=True, is_public=False, on_expiry="removed", on_clash="keep_one"
        ).as_option(),
    )

    person_id: int = refers_to("person", primary_key=True)
    recommender_id: int = refers_to("recommender", primary_key=True, index=True)
    search: str
    #: This is the tag of their last view, and for a question its attribute after a space.
    place: str
    saw_results: bool
    at: float = timestamp()


class ClickTable(SQLModel, table=True):
    """Each row counts one hour's clicks through to an item's page. It names nobody."""

    __tablename__ = "click"

    item_id: int = refers_to("item", primary_key=True)
    #: Hours are counted from the epoch.
    hour: int = Field(primary_key=True)
    recommender_id: int = refers_to("recommender", index=True)
    clicks: int
