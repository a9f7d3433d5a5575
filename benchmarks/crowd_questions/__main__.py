"""Prints the figures of questions to the crowd: python -m benchmarks crowd_questions [FILE]..."""

import argparse
from pathlib import Path

from benchmarks.crowd_questions import paraphrases, routing
from benchmarks.tables import print_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="JSONL with stored, same and other")
    parser.add_argument("--only", choices=("paraphrases", "routing"))
    parser.add_argument("--errors", action="store_true", help="list what was missed or mistaken")
    arguments = parser.parse_args()
    if arguments.only != "routing":
        files = arguments.files or sorted(Path(__file__).parent.glob("*.jsonl"))
        print_table("Other wordings", paraphrases.table(files, arguments.errors))
    if arguments.only == "routing" or not (arguments.only or arguments.files):
        print_table("Pushes until a question reaches someone who knows", routing.table())


if __name__ == "__main__":
    main()
