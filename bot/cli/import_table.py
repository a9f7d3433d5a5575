"""`crowdpick import` loads a table, and `crowdpick refit` fits the models again."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import typer

from bot.cli.console import can_ask, print_to_stderr, progress_bar, read_file, use_utf8_output
from bot.cli.database import configured_database
from bot.cli.sources import read_source
from bot.printable import printable
from domain.authoring.updates.addresses import is_address
from domain.authoring.updates.plan import UpdatePreview
from domain.authoring.updates.reports import LEFT_OUT, NEW_ATTRIBUTE, UpdateChoices, as_csv
from domain.errors import InputError
from domain.files.reports import Remarks
from domain.files.sheet import UnreadableCell
from domain.store.authoring import feeds, item_updates
from domain.store.catalogue import recommenders
from domain.store.db import clock_record
from domain.store.db.database import Connection
from domain.text.wording import counted
from scheduler.jobs import importing


class UpdateOptions(NamedTuple):
    """The owner gave these on the command line, for an import of items."""

    #: This is None unless they said whether the items that the file lacks are still offered.
    is_full: bool | None
    #: Each of these is HEADING=KEY.
    mapped: list[str]
    added: list[str]
    left_out: list[str]
    #: Every change is written to this file.
    changes: Path | None

    def choices(self, is_feed: bool) -> UpdateChoices:
        if any("=" not in pair for pair in self.mapped):
            raise InputError("--map takes HEADING=KEY, such as 'Our price=price'.")
        columns = dict(pair.rpartition("=")[::2] for pair in self.mapped)
        columns |= dict.fromkeys(self.added, NEW_ATTRIBUTE) | dict.fromkeys(self.left_out, LEFT_OUT)
        return UpdateChoices(self.is_full if is_feed else bool(self.is_full), columns)


def import_items(
    key: str, source: str, options: UpdateOptions, lenient: bool, dry_run: bool, yes: bool
) -> None:
    """Imports a file, or a feed, which a server then goes on fetching."""
    use_utf8_output()
    database, is_feed = configured_database(), is_address(source)
    choices, data = options.choices(is_feed), read_source(source).data
    most_listed = sys.maxsize if dry_run else importing.LISTED

    def keep_feed(connection: Connection, preview: UpdatePreview) -> None:
        if is_feed:
            id, now = recommenders.find(connection, key).id, clock_record.now(connection)
            feeds.set_address(connection, id, source, preview.report.is_full, now)
            item_updates.withdraw_held(connection, id)

    def run(is_stored: bool) -> UpdatePreview:
        with _naming_lenient(), progress_bar() as progress:
            preview = importing.import_items(
                database,
                key,
                data,
                lenient,
                choices,
                lambda _: is_stored,
                keep_feed,
                progress,
                most_listed,
            )
        if options.changes:
            options.changes.write_bytes(as_csv(preview.changes))
        return preview

    if not (dry_run or yes) and can_ask() and _needs_a_yes(preview := run(is_stored=False)):
        _show(preview)
        if not typer.confirm(f"{_totals(preview)} Go ahead?", err=True):
            raise InputError("Nothing was stored.")
        preview = run(is_stored=True)
    else:
        _show(preview := run(is_stored=not dry_run))
    print("Would import" if dry_run else "Imported", _totals(preview))
    if is_feed and not dry_run:
        print_feed_hint(key)


def print_feed_hint(key: str) -> None:
    print_to_stderr(f"A running server keeps it current from that address: crowdpick feed -r {key}")


def import_opinions(table: str, key: str, file: Path, lenient: bool, dry_run: bool) -> None:
    with _naming_lenient(), progress_bar() as progress:
        rows, remarks = importing.import_opinions(
            configured_database(), key, table, read_file(file), lenient, dry_run, progress
        )
    print_remarks(remarks, "left out")
    print("Would import" if dry_run else "Imported", f"{counted(rows, table.removesuffix('s'))}.")


def refit(key: str, published_fits: bool) -> None:
    importing.refit_now(configured_database(), key, published_fits)
    print(f"Refitted {key}.")


def print_remarks(remarks: Remarks, outcome: str = "passed over") -> None:
    """Prints an import's remarks. `outcome` says what became of the unreadable cells."""
    ignored, faults, notes = remarks
    if ignored:
        print_to_stderr(f"Ignored {counted(len(ignored), 'column')}: {', '.join(ignored)}")
    if faults:
        print_to_stderr(
            "\n".join([f"{counted(len(faults), 'unreadable cell')}, {outcome}:", *faults])
        )
    for note in notes:
        print_to_stderr(note)


@contextmanager
def _naming_lenient() -> Iterator[None]:
    try:
        yield
    except UnreadableCell as error:
        raise InputError(f"{error} Correct it, or pass --lenient to go on without it.") from error


def _needs_a_yes(preview: UpdatePreview) -> bool:
    assert preview.items
    return bool(preview.items.changes.total or (preview.report.is_full and preview.report.missing))


def _show(preview: UpdatePreview) -> None:
    report, items = preview.report, preview.items
    assert items
    print_remarks(items.remarks)
    if new := [column.heading for column in report.columns if column.is_new]:
        print_to_stderr(f"New columns: {', '.join(new)}. Use --map, --add or --leave-out.")
    for warning in report.warnings:
        print_to_stderr(f"Please check: {warning}")
    if changes := [f"{c.item}: {c.field}: {c.old} → {c.new}" for c in items.changes.first]:
        print(printable(f"Changed:\n{_indented_list(changes, items.changes.total)}"))
    if items.added.total:
        print(printable(f"New:\n{_indented_list(*items.added)}"))
    if items.missing.total:
        sys.stdout.flush()
        fate = "No longer offering" if report.is_full else "Kept"
        names = f":\n{_indented_list(*items.missing)}" if items.missing.first else "."
        print_to_stderr(f"{fate} {counted(items.missing.total, 'item')} that the file lacks{names}")


def _totals(preview: UpdatePreview) -> str:
    assert preview.items
    rows, changed, (_, new), *_ = preview.items
    return f"{counted(rows, 'item')}: {new:,} new, {changed - new:,} changed."


def _indented_list(shown: Sequence[str], total: int) -> str:
    more = [f"and {total - len(shown):,} more, which --dry-run lists"] if total > len(shown) else []
    return "\n".join(f"  {line}" for line in [*shown, *more])
