"""Times by row and column, and their table."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from benchmarks.tables import print_rows


class Times:
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.clock = clock
        self._seconds: dict[tuple[str, str], list[float]] = defaultdict(list)

    @contextmanager
    def of(self, row: str, column: str) -> Iterator[None]:
        began = self.clock()
        yield
        self.add(row, column, self.clock() - began)

    def add(self, row: str, column: str, seconds: float) -> None:
        if row:
            self._seconds[row, column].append(seconds)

    def medians(self) -> dict[tuple[str, str], float]:
        return {cell: 1_000 * statistics.median(each) for cell, each in self._seconds.items()}


def print_table(heading: str, usual: Times, tenfold: Times) -> None:
    small, large = usual.medians(), tenfold.medians()
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*small, strict=True))
    figures = ([row, *(_growth(small[row, c], large[row, c]) for c in columns)] for row in rows)
    print()
    print_rows([[heading, *columns], *figures])


def _growth(small: float, large: float) -> str:
    shown = (f"{ms:.1f}" if ms < 10 else f"{ms:,.0f}" for ms in (small, large))
    return f"{' → '.join(shown)} (×{large / small:.1f})"
