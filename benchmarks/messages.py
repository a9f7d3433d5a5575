"""How well typed messages are understood, against labelled ones in JSONL files.

Each line has `text`, `wants` (wishes as on the command line, money as typed) and maybe `currency`.
"""

import json
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.sets import cameras
from benchmarks.tables import print_rows
from domain.language.reader import read
from domain.revising import revised
from domain.snapshot import Snapshot
from domain.wishes import Search, Wish

FIXTURES = Path(__file__).parents[1] / "tests" / "language"
UNSEEN = Path(__file__).with_name("unseen_messages.jsonl")
REPEATS = 5


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float
    #: Of the musts that were read, the share that the labels do not have.
    wrong_musts: float


def labelled(path: Path) -> list[tuple[str, set[str]]]:
    messages = map(json.loads, path.read_text("utf-8").splitlines())
    return [(message["text"], set(message["wants"])) for message in messages]


def written(wish: Wish) -> str:
    """A wish as on the command line, with money as it was typed."""
    value = wish.said.amount if wish.said else wish.value
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, float):
        value = f"{value:.12g}"
    return f"{wish.attribute}{wish.op}{value}"


def understood(text: str, snapshot: Snapshot) -> tuple[Wish, ...]:
    """The requirements that `crowdpick ask` prints."""
    reading = read(text, snapshot.catalogue)
    return revised(Search(), reading, snapshot, next(iter(reading.items), None)).wishes


def score(messages: list[tuple[str, set[str]]], snapshot: Snapshot) -> Score:
    right = found = wanted = musts = wrong_musts = 0
    for text, wants in messages:
        wishes = understood(text, snapshot)
        heard = set(map(written, wishes))
        binding = {written(wish) for wish in wishes if wish.must}
        right += len(heard & wants)
        found += len(heard)
        wanted += len(wants)
        musts += len(binding)
        wrong_musts += len(binding - wants)
    f1 = 2 * right / (found + wanted or 1)
    return Score(right / (found or 1), right / (wanted or 1), f1, wrong_musts / (musts or 1))


def _milliseconds(text: str, snapshot: Snapshot) -> float:
    started = time.thread_time()
    for _ in range(REPEATS):
        understood(text, snapshot)
    return 1000 * (time.thread_time() - started) / REPEATS


def _rows(files: list[str]) -> Iterator[list[str]]:
    snapshot = cameras()
    sets = {file: labelled(Path(file)) for file in files} or {
        "Tuned to": [one for path in sorted(FIXTURES.glob("*.jsonl")) for one in labelled(path)],
        "Not tuned to": labelled(UNSEEN),
    }
    yield ["set", "messages", "precision", "recall", "F1", "wrong musts", "median ms", "slowest ms"]
    for name, messages in sets.items():
        *shares, wrong_musts = score(messages, snapshot)
        times = [_milliseconds(text, snapshot) for text, _ in messages]
        accuracy = [*(f"{share:.3f}" for share in shares), f"{wrong_musts:.1%}"]
        speed = [f"{statistics.median(times):.2f}", f"{max(times):.2f}"]
        yield [name, str(len(messages)), *accuracy, *speed]


def main() -> None:
    print_rows(_rows(sys.argv[1:]))


if __name__ == "__main__":
    main()
