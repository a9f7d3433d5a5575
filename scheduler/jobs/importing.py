"""These functions import tables, for the command line and for uploads alike.

Each frees the rows that it has read before it starts the refit, which needs the memory.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from domain.authoring.updates import mapping
from domain.authoring.updates.plan import UpdatePreview, plan_update
from domain.authoring.updates.reports import UpdateChoices, UpdateReport
from domain.catalogue.items import Catalogue
from domain.errors import InputError
from domain.files.choices import read_choices
from domain.files.limits import Progress
from domain.files.ratings import read_ratings
from domain.files.reports import Remarks, RowsRead
from domain.files.votes import read_votes
from domain.store.authoring import definitions
from domain.store.catalogue import item_rows, recommenders, staging
from domain.store.db import clock_record
from domain.store.db.database import Connection, Database
from domain.store.learning import choices, ratings, votes
from domain.store.operations.repricing import change_prices
from domain.store.operations.restores import InterruptedByRestore, until_restored
from scheduler.runtime import memory_cap

ATTEMPTS = 5
#: A report names this many of the new, changed and missing items.
LISTED = 50
LONGEST_ERROR_MESSAGE = 1_000
#: A subprocess that reads a file may grow by this much. Its limits should refuse one long before.
MOST_MEMORY = 1_500 * 2**20
TOO_LARGE = "That file needs more memory than I can give it. Split it up."

#: This decides, from its preview, whether an import is stored.
Accept = Callable[[UpdatePreview], bool]
#: This writes in the transaction that makes an import count. If it raises, nothing is stored.
AlongWith = Callable[[Connection, UpdatePreview], object]


class _Opinions(NamedTuple):
    read: Callable[[bytes, Catalogue, bool, Progress | None], RowsRead[Any]]
    store: Callable[[Database, int, Sequence[Any], float], None]


_OPINIONS = {
    "evaluations": _Opinions(read_votes, votes.import_rows),
    "ratings": _Opinions(read_ratings, ratings.import_rows),
    "choices": _Opinions(read_choices, choices.import_rows),
}


def import_items(
    database: Database,
    key: str,
    data: bytes,
    lenient: bool,
    choices: UpdateChoices | None = None,
    accept: Accept = lambda preview: True,
    along_with: AlongWith = lambda connection, preview: None,
    progress: Progress | None = None,
    listed: int = LISTED,
) -> UpdatePreview:
    """Stores all of the file or none of it, and refits what has been learned about the items."""
    with until_restored(database) as database:
        change_prices(database)
        for _ in range(ATTEMPTS):
            with database.read() as connection:
                seen = recommenders.find(connection, key)
                is_fitted = staging.is_fitted(connection, seen.id)
                text = recommenders.definition_text(connection, seen.id)
                items, now = item_rows.load(connection, seen.id), clock_record.now(connection)
            preview, changed, mapped = plan_update(
                data, text, items, choices or UpdateChoices(), lenient, now, listed, progress
            )
            del items
            if not accept(preview):
                return preview
            finish = partial(_finish_import, seen.id, mapped, now, along_with, preview)
            if not preview.report.is_change:
                with database.write() as connection:
                    finish(connection)
            elif staging.store_items(database, seen, changed, is_fitted, now, progress, finish):
                del changed
                if is_fitted:
                    refit_now(database, key, progress=progress)
            else:
                continue
            return preview._replace(is_stored=True)
    raise InputError("The items kept changing meanwhile. Nothing was stored; try again.")


def _finish_import(
    recommender: int,
    definition: str | None,
    now: float,
    along_with: AlongWith,
    preview: UpdatePreview,
    connection: Connection,
) -> None:
    along_with(connection, preview)
    if definition:
        definitions.redefine(connection, recommender, definition, now)


def try_update(
    database: Database,
    key: str,
    data: bytes,
    choices: UpdateChoices,
    accept: Accept,
    along_with: AlongWith = lambda connection, preview: None,
) -> UpdatePreview:
    """Imports an owner's file leniently. If it cannot be read, the preview says why.

    It then names the file's columns too, since a renamed one may be the cause.
    """
    try:
        return import_items(database, key, data, True, choices, accept, along_with)
    except InterruptedByRestore:
        raise
    except MemoryError:
        return UpdatePreview(UpdateReport(TOO_LARGE))
    except InputError as error:
        message = str(error)[:LONGEST_ERROR_MESSAGE]
    with database.read() as connection:
        catalogue = staging.catalogue(connection, recommenders.find(connection, key).id)
    return UpdatePreview(mapping.report_on_unreadable(message, data, catalogue, choices.columns))


def import_opinions(
    database: Database,
    key: str,
    table: str,
    data: bytes,
    lenient: bool,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> tuple[int, Remarks]:
    """Imports evaluations, ratings or choices, and returns the number of rows and any remarks."""
    with until_restored(database) as database:
        with database.read() as connection:
            recommender = recommenders.find(connection, key).id
            catalogue = staging.catalogue(connection, recommender)
            read = _OPINIONS[table].read
            if table == "choices":  # A choice may name companions that the shopper owned.
                read = partial(
                    read_choices, partner=staging.partner_catalogue(connection, catalogue)
                )
        rows, remarks = read(data, catalogue, lenient, progress)
        count = len(rows)
        del catalogue, data, read
        if not dry_run:
            if progress:
                progress("Storing", 0)
            _OPINIONS[table].store(database, recommender, rows, _now(database))
            del rows
            refit_now(database, key, progress=progress)
    return count, remarks


def refit_now(
    database: Database, key: str, published_fits: bool = False, progress: Progress | None = None
) -> None:
    """Refits in this process, without waiting for a server to do it."""
    memory_cap.lift()  # A refit's need depends on the stored answers, and not on the file.
    from scheduler.jobs.refit import refit  # SciPy is slow to import, and only a fit needs it.

    if progress:
        progress("Learning", 0)
    refit(database, key, published_fits)
    with database.write() as connection:
        # This makes the very next turn load the new fit.
        recommenders.raise_revision(connection, recommenders.find(connection, key).id)


def _now(database: Database) -> float:
    with database.read() as connection:
        return clock_record.now(connection)
