"""Markdown tables, and the command line of a benchmark that has several."""

import argparse
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    #: `module:function`, which yields the heading and the rows. It is imported only when needed.
    source: str
    #: The part of the data folder that the function takes, if any.
    data: str = ""


def print_rows(rows: Iterable[Sequence[str]]) -> None:
    """The first row is the heading."""
    for place, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if place == 0:
            print("| --- " * len(row) + "|")


def print_table(title: str, rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    print_rows(rows)


def run(tables: Mapping[str, Table]) -> None:
    parts = " and ".join(sorted({f"{table.data}/" for table in tables.values() if table.data}))
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path, nargs="?", help=f"a folder that holds {parts}")
    parser.add_argument("--only", choices=tables, action="append", help="print just this table")
    arguments = parser.parse_args()
    chosen = [tables[name] for name in arguments.only or tables]
    for table in chosen:
        if table.data and not (arguments.data and (arguments.data / table.data).is_dir()):
            parser.error(f"give a data folder that holds {table.data}/")
    for table in chosen:
        rows = resolve_name(table.source)
        print_table(table.title, rows(arguments.data / table.data) if table.data else rows())
