"""Prints the agenda's and the scheduler's figures as Markdown: python -m benchmarks tasks DATA"""

import argparse
from pathlib import Path

from benchmarks.tables import print_table
from benchmarks.tasks import community, replay, speed

TABLES = {
    "replay": "Label error with half of the answers",
    "community": "A community on the shipped cameras (simulated)",
    "push": "A push round (simulated)",
    "turns": "Single turns (simulated)",
    "refit": "A refit in its subprocess (simulated)",
}
SIMULATED = {
    "community": community.community_table,
    "push": speed.push_table,
    "turns": speed.turn_table,
    "refit": speed.refit_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="a folder that holds labels/")
    parser.add_argument("--only", choices=TABLES, action="append", help="print just this table")
    parser.add_argument("--plot", type=Path, help="where to draw the replay, as a PNG")
    arguments = parser.parse_args()
    for name in arguments.only or (TABLES if arguments.data else SIMULATED):
        if name in SIMULATED:
            print_table(TABLES[name], SIMULATED[name]())
        elif arguments.data:
            print_table(
                TABLES[name], replay.replay_table(arguments.data / "labels", arguments.plot)
            )
        else:
            parser.error("the replay needs the data folder")


if __name__ == "__main__":
    main()
