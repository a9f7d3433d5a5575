"""A `GroupTurn` is everything that handling one event of a group needs."""

from dataclasses import dataclass
from functools import cached_property

from dialogs.core.manager import Manager
from dialogs.core.screens import Screen, write_screens
from domain.community import permissions
from domain.community.quotes import Quote
from domain.learning.snapshot import Snapshot
from domain.store.catalogue import recommenders
from domain.store.catalogue.recommenders import RecommenderHeader
from domain.store.conversations import outbox, quotes
from domain.store.db.database import Connection
from domain.store.groups.chats import Group
from domain.text.links import start_link


@dataclass
class GroupTurn:
    """Like a person's turn, it may raise `StaleSnapshot`, and is then rolled back and repeated."""

    manager: Manager
    connection: Connection
    group: Group
    now: float
    #: This address opens a private chat in the group's channel.
    private_address: str

    def __post_init__(self) -> None:
        self.manager.snapshots.sync(self.connection, recommenders.version_sum(self.connection))

    @cached_property
    def headers(self) -> dict[str, RecommenderHeader]:
        return self.manager.snapshots.headers

    @property
    def header(self) -> RecommenderHeader | None:
        """Returns the group's recommender, or None if that is not open."""
        if self.group.recommender_id is None:
            return default_header(self.manager)
        return self.open_header(self.group.recommender_id)

    def open_header(self, recommender: int) -> RecommenderHeader | None:
        found = (one for one in self.headers.values() if one.id == recommender)
        return next((one for one in found if permissions.is_open(one, by_link=True)), None)

    def snapshot_of(self, header: RecommenderHeader) -> Snapshot:
        return self.manager.snapshots.get(self.connection, header.key)

    def open_snapshot(self, key: str) -> Snapshot | None:
        return open_snapshot(self.manager, self.connection, key)

    def link(self, payload: str) -> str:
        return start_link(self.private_address, payload)

    def quote(self, quote: Quote) -> str:
        return quotes.reference(self.connection, quote, self.now)

    def post(self, screen: Screen, context: str | None, is_push: bool = False) -> None:
        written, address = write_screens([screen]), self.group.address
        outbox.add(self.connection, None, address, written, context, is_push, self.now)


def open_snapshot(manager: Manager, connection: Connection, key: str) -> Snapshot | None:
    header = manager.snapshots.headers.get(key)
    is_open = header and permissions.is_open(header, by_link=True)
    return manager.snapshots.get(connection, key) if is_open else None


def default_header(manager: Manager) -> RecommenderHeader | None:
    """Returns the installation's own recommender if it is listed, or else the first that is."""
    headers = manager.snapshots.headers
    found = (headers[key] for key in (manager.recommender, *headers) if key in headers)
    return next((header for header in found if header.is_listed), None)
