"""This module tells how each shipped recommender stands in a database, and changes nothing."""

from typing import Literal, NamedTuple

from domain.store.catalogue import recommenders, shipments
from domain.store.catalogue.recommenders import RecommenderHeader
from domain.store.catalogue.shipments import Shipment
from domain.store.db.database import Connection, Database
from domain.store.operations import shipped_files
from domain.store.operations.shipped_files import ShippedFolder

State = Literal[
    "current", "missing", "unrecorded", "outdated", "blocked", "newer", "deleted", "taken"
]
_IS_DUE = "A newer {key} catalogue is shipped. Any command takes it up."
_SENTENCES: dict[State, str] = {
    "current": "The {key} advisor has the shipped catalogue.",
    "missing": "The {key} advisor is shipped. Any command installs it.",
    "unrecorded": _IS_DUE,
    "outdated": _IS_DUE,
    "blocked": (
        "The newer {key} catalogue does not go with the changes made here, so the advisor stays as"
        " it was. {obstacle} Undo that change, and the next start tries again."
    ),
    "newer": "The {key} catalogue is from Crowdpick {release}, and is kept. Upgrade Crowdpick.",
    "deleted": "The shipped {key} advisor was deleted here, and is not installed again.",
    "taken": "The shipped {key} advisor is not installed, because another advisor has its key.",
}


class ShippedStatus(NamedTuple):
    """This is a shipped folder, with what the database has under its key."""

    folder: ShippedFolder
    header: RecommenderHeader | None
    shipment: Shipment | None

    @property
    def state(self) -> State:
        folder, header, shipment = self
        if shipment is None:
            if shipped_files.is_in_first_release(folder.key):
                return "unrecorded"
            return "taken" if header else "missing"
        if header is None or header.id != shipment.recommender_id:
            return "taken" if header else "deleted"
        if shipment.digest == folder.digest:
            return "current"
        if shipped_files.is_later(shipment.release, than=shipped_files.release()):
            return "newer"
        return "blocked" if shipment.failed_attempt == self.attempt else "outdated"

    @property
    def attempt(self) -> str:
        """This names the two things that an upgrade would merge."""
        return f"{self.folder.digest} {self.header and self.header.revision}"

    def __str__(self) -> str:
        recorded = self.shipment._asdict() if self.shipment else {"key": self.folder.key}
        return _SENTENCES[self.state].format_map(recorded)


def statuses(connection: Connection, folders: list[ShippedFolder]) -> list[ShippedStatus]:
    headers, recorded = recommenders.headers(connection), shipments.by_key(connection)
    return [ShippedStatus(one, headers.get(one.key), recorded.get(one.key)) for one in folders]


def is_settled(database: Database) -> bool:
    """Tells whether no shipped recommender has anything to take up or to report."""
    with database.read() as connection:
        found = statuses(connection, shipped_files.folders())
    return all(status.state in ("current", "deleted", "taken") for status in found)
