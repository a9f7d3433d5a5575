"""This module installs the shipped recommenders, and brings installed ones up to date.

Each step is one transaction in which nobody else writes, and which first looks again whether the
step is still due. So a kill leaves nothing half done, and of several processes only one does it.
"""

import gzip
import logging

import msgspec

from domain.authoring.upgrades.matching import matches
from domain.authoring.upgrades.upgrade import Edition, plan_upgrade
from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Catalogue
from domain.errors import InputError
from domain.files.items import read_items
from domain.store.authoring import definitions
from domain.store.catalogue import item_rows, recommenders, shipments, staging
from domain.store.catalogue.shipments import Shipment
from domain.store.db import clock_record
from domain.store.db.database import Connection, Database
from domain.store.learning import votes
from domain.store.operations import shipped_files
from domain.store.operations.shipped_files import ShippedFolder
from domain.store.operations.shipped_status import ShippedStatus, statuses

log = logging.getLogger(__name__)


def bring_up_to_date(database: Database) -> None:
    """Migrates the database and takes up what is shipped. A new one gets both in one step."""
    if not database.is_current():
        with database.migrating() as (connection, is_new):
            for folder in shipped_files.folders() if is_new else ():
                _install(connection, folder, edition_in(folder))
    take_up(database)


def take_up(database: Database) -> None:
    """Takes up whatever is newly shipped. If nothing is, it only reads."""
    with database.read() as connection:
        found = statuses(connection, shipped_files.folders())
    # New recommenders come first, because a newer edition of another may refer to them.
    for status in sorted(found, key=lambda status: status.state != "missing"):
        if status.state in ("missing", "unrecorded", "outdated"):
            _take_up(database, status.folder)
        elif status.state in ("blocked", "newer"):
            log.info("%s", status)


def edition_in(folder: ShippedFolder) -> Edition:
    empty = Catalogue(read_definition(folder.definition), [])
    return Edition(folder.definition, read_items(folder.items, empty).changed)


def first_edition(key: str) -> Edition:
    packed = shipped_files.first_release_file(key).read_bytes()
    return msgspec.json.decode(gzip.decompress(packed), type=Edition)


def _take_up(database: Database, folder: ShippedFolder) -> None:
    shipped = edition_in(folder)
    with database.write_alone() as connection:
        status = _status(connection, folder)
        if status.state == "missing":
            _install(connection, folder, shipped)
            log.info("Installed the shipped %s advisor.", folder.key)
            return
        if status.state == "unrecorded":
            _record_first_edition(connection, status)
    try:
        with database.write_alone() as connection:
            if (status := _status(connection, folder)).state == "outdated":
                _upgrade(connection, status, shipped)
    except InputError as error:
        with database.write_alone() as connection:
            obstacle = " ".join(str(error).split())
            shipments.note_obstacle(connection, folder.key, obstacle, status.attempt)
            log.warning("%s", _status(connection, folder))


def _status(connection: Connection, folder: ShippedFolder) -> ShippedStatus:
    return statuses(connection, [folder])[0]


def _install(connection: Connection, folder: ShippedFolder, shipped: Edition) -> None:
    id = recommenders.create(connection, read_definition(shipped.definition), shipped.definition)
    recommenders.save_items(connection, id, shipped.items, clock_record.now(connection))
    _record(connection, Shipment(folder.key, id, shipped_files.release(), folder.digest), shipped)


def _record_first_edition(connection: Connection, status: ShippedStatus) -> None:
    """Records what the first release installed. A recommender with none of that is not ours."""
    key, header = status.folder.key, status.header
    first = first_edition(key)
    id = (
        header.id
        if header and matches(first.items, item_rows.load(connection, header.id))
        else None
    )
    _record(connection, Shipment(key, id, shipped_files.FIRST_RELEASE, digest=""), first)


def _upgrade(connection: Connection, status: ShippedStatus, shipped: Edition) -> None:
    assert status.header
    key, id, now = status.folder.key, status.header.id, clock_record.now(connection)
    base = msgspec.json.decode(shipments.edition(connection, key), type=Edition)
    stored = Edition(definitions.definition_text(connection, id), item_rows.load(connection, id))
    upgrade = plan_upgrade(base, stored, shipped, votes.values_answered(connection, id))
    # The items go first, because a new definition must be able to hold the values that it finds.
    recommenders.save_items(connection, id, upgrade.items, now)
    if upgrade.items or upgrade.definition != stored.definition:
        definitions.redefine(connection, id, upgrade.definition, now)
        if staging.is_fitted(connection, id):
            recommenders.note_change(connection, id)
            recommenders.hasten_refit(connection, id)
    shipment = Shipment(key, id, shipped_files.release(), status.folder.digest)
    _record(connection, shipment, upgrade.base)
    added = sum(not item.id for item in upgrade.items)
    changed = len(upgrade.items) - added
    log.info("Took up the shipped %s catalogue: %d items added, %d changed.", key, added, changed)


def _record(connection: Connection, shipment: Shipment, edition: Edition) -> None:
    shipments.save(connection, shipment, msgspec.json.encode(edition).decode())
