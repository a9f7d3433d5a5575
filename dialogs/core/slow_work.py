"""Work that is too slow for a turn runs in a thread, and the turn is then taken again."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, Generic, NoReturn, TypeVar

from dialogs.core.turn import Turn
from domain.catalogue.items import Catalogue
from domain.store.snapshots import StaleSnapshot

T = TypeVar("T")

#: A result is dropped when its turn ends. This bounds those that failed turns leave behind.
MOST_WAITING = 256


class SlowWork(Generic[T]):
    """This is one person's piece of work. Its result is lost if the items change meanwhile."""

    def __init__(self, turn: Turn, *key: Hashable) -> None:
        """The key must be the same when the turn is taken again.

        The id of a new person is not, since PostgreSQL does not reuse one that was rolled back.
        """
        self._turn, self._key = turn, (turn.address, *key)
        self._waiting = turn.snapshot.catalogue.index(_waiting)

    def result(self) -> T | None:
        """Returns the result if there is one yet. A fault in the work is raised here."""
        done: Future[T] | None = self._waiting.get(self._key)
        if done is None:
            return None
        if done.exception():
            self._forget()
        self._turn.at_the_end.append(self._forget)
        return done.result()

    def start(self, work: Callable[[], T]) -> NoReturn:
        """Rolls the turn back. The work must not use its connection."""

        def run() -> None:
            done: Future[T] = Future()
            try:
                done.set_result(work())
            except Exception as error:  # Only a fault inside a turn gets an apology.
                done.set_exception(error)
            for oldest in list(self._waiting)[:-MOST_WAITING]:
                self._waiting.pop(oldest, None)
            self._waiting[self._key] = done

        raise StaleSnapshot(run)

    def _forget(self) -> None:
        self._waiting.pop(self._key, None)


def _waiting(_: Catalogue) -> dict[Hashable, Future[Any]]:
    return {}
