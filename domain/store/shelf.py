"""The snapshots that one process holds in memory, loaded when first needed."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice
from threading import Lock
from typing import NamedTuple

from domain.snapshot import Snapshot
from domain.store import recommenders, said
from domain.store.board import Board
from domain.store.database import Connection, Database
from domain.store.recommenders import Listing
from domain.tasks.agenda import Agenda

#: Up to this many items' answers are weighed again inside a turn.
QUICK_CATCH_UP = 60
ITEMS_AT_ONCE = 5_000
#: Work that nobody waits for goes in small steps, with a rest in which turns have the interpreter.
ITEMS_A_STEP, REST_SECONDS = 20, 0.015
#: Answers keep coming while a new snapshot catches up, so it may take several passes.
MOST_PASSES = 8


class Stale(Exception):
    """The shelf must catch up first. That can be slow, so it never happens inside a turn."""

    def __init__(self, catch_up: Callable[[], object]) -> None:
        self.catch_up = catch_up


#: By attribute.
_Changed = dict[str, dict[int, tuple[str, ...]]]


class _Held(NamedTuple):
    as_of: Listing
    snapshot: Snapshot

    def has_fit_of(self, listing: Listing) -> bool:
        return self.as_of._replace(changes=listing.changes) == listing

    def can_catch_up(self, listing: Listing) -> bool:
        """Changes are forgotten once a fit has seen them."""
        same_items = self.as_of.revision >= listing.revision
        return same_items and self.as_of.changes >= listing.fitted_changes

    def changes(self, connection: Connection) -> _Changed:
        """What it has not seen yet, but for what has to wait for a fit."""
        snapshot, noted = self.snapshot, defaultdict(set)
        for topic, id in recommenders.changed_since(connection, snapshot.id, self.as_of.changes):
            if topic.attribute in snapshot.knowledge and id in snapshot.catalogue.positions:
                noted[topic.attribute, snapshot.catalogue.positions[id]].add(topic.value)
        changed: _Changed = defaultdict(dict)
        for (key, item), values in noted.items():
            if needed := snapshot.knowledge[key].values_to_weigh(item, values):
                changed[key][item] = needed
        return changed

    def after(
        self, connection: Connection, changed: _Changed, now: Listing, gently: bool = False
    ) -> "_Held":
        snapshot = self.snapshot
        for key, every_cell in changed.items():
            remaining = iter(every_cell.items())
            while cells := dict(islice(remaining, ITEMS_A_STEP if gently else ITEMS_AT_ONCE)):
                if gently:
                    time.sleep(REST_SECONDS)
                ids = [snapshot.items[item].id for item in cells]
                answers = said.answers_on(connection, snapshot, key, cells)
                picks = said.picks(connection, snapshot, key, ids)
                snapshot = snapshot.with_answers(key, list(cells), answers, picks, cells)
        return _Held(self.as_of._replace(changes=now.changes), snapshot)


class Shelf:
    def __init__(
        self, database: Database, prepare: Callable[[Snapshot], object] = lambda snapshot: None
    ) -> None:
        """`prepare` does the slow work that would otherwise fall to a snapshot's first turn."""
        self._database = database
        self._prepare = prepare
        self.listings: dict[str, Listing] = {}
        self._held: dict[str, _Held] = {}
        self._boards: dict[str, Board] = {}
        self._loading: defaultdict[str, Lock] = defaultdict(Lock)

    def sync(self, connection: Connection, progress: int) -> None:
        """Starts a turn. `progress` is the sum of what every recommender has been through."""
        if progress != sum(listing.progress for listing in self.listings.values()):
            self.listings = recommenders.listings(connection)

    def get(self, connection: Connection, key: str) -> Snapshot:
        """With the answers committed before the turn began, but for those that await a fit."""
        held, listing = self._held.get(key), self.listings.get(key)
        if held is None or listing is None or not held.can_catch_up(listing):
            raise Stale(partial(self.catch_up, key))
        if held.as_of.changes >= listing.changes:
            return held.snapshot
        changed = held.changes(connection)
        if _cells(changed) > QUICK_CATCH_UP:
            raise Stale(partial(self.catch_up, key, any_fit=True))
        newer = held.after(connection, changed, listing)
        if self._held[key] is held:
            self._held[key] = newer
        return newer.snapshot

    def agenda(self, connection: Connection, snapshot: Snapshot, now: float) -> Agenda:
        board = self._boards.get(snapshot.definition.key)
        if board is None or not board.fits(snapshot):
            raise Stale(partial(self._load_board, snapshot))
        return board.agenda(connection, snapshot, now)

    def catch_up(self, key: str, any_fit: bool = False) -> Snapshot:
        """The snapshot with every answer, and the newest fit unless that is left to `refresh`."""
        with self._loading[key], self._database.read() as connection:
            self.listings = recommenders.listings(connection)
            listing = self.listings.get(key) or recommenders.find(connection, key)
            held = self._held.get(key)
            if held is None or not (held.can_catch_up if any_fit else held.has_fit_of)(listing):
                held = self._load(connection, listing)
            self._held[key] = held = held.after(connection, held.changes(connection), listing)
            return held.snapshot

    def refresh(self) -> None:
        """Takes up new fits in the background, so that no turn has to wait for them."""
        with self._database.read() as connection:
            listings = recommenders.listings(connection)
        for key, held in list(self._held.items()):
            listing = listings.get(key, held.as_of)
            if not held.can_catch_up(listing):
                self.catch_up(key)
            elif not held.has_fit_of(listing):
                self._renew(key)
            elif listing.changes > held.as_of.changes:
                self.catch_up(key, any_fit=True)

    def _load(self, connection: Connection, listing: Listing) -> _Held:
        old = self._held.get(listing.key)
        if old and old.as_of.revision == listing.revision:
            snapshot = old.snapshot.with_fit(*recommenders.load_fit(connection, listing.id))
        else:
            snapshot = recommenders.load(connection, listing.id)
            self._boards.pop(listing.key, None)  # A restore replaces the demand too.
        self._prepare(snapshot)
        return _Held(listing._replace(changes=listing.fitted_changes), snapshot)

    def _renew(self, key: str) -> None:
        """Turns go on with the old snapshot until the new one has all but caught up with them."""
        with self._database.read() as connection:
            held = self._load(connection, recommenders.find(connection, key))
        for _ in range(MOST_PASSES):
            with self._database.read() as connection:
                listing, changed = recommenders.find(connection, key), held.changes(connection)
                if not held.has_fit_of(listing):
                    return  # The next refresh starts again.
                held = held.after(connection, changed, listing, gently=True)
            if _cells(changed) <= QUICK_CATCH_UP // 4:
                break
        with self._loading[key]:
            if held.can_catch_up(self._held[key].as_of):
                self._held[key] = held

    def _load_board(self, snapshot: Snapshot) -> None:
        key = snapshot.definition.key
        with self._loading[key], self._database.read() as connection:
            # Every turn that was waiting for it comes here.
            if not (key in self._boards and self._boards[key].fits(snapshot)):
                self._boards[key] = Board(connection, snapshot)


def _cells(changed: _Changed) -> int:
    return sum(map(len, changed.values()))
