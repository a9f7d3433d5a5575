"""This stores answered questions through the chat, and has new shoppers ask them in other words.

A line has `stored`, its paraphrases in `same`, and in `other` questions that must not get its
answer. A line that names no shipped camera is judged by its words alone.
"""

import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.wiring import DIALOGS
from dialogs.core.manager import Manager
from dialogs.questions.asking import SIMILAR_QUESTION
from domain.durations import DAY
from domain.language.meaning.paraphrases import (
    RELATED,
    SIMILAR,
    ask_the_same,
    likeness,
    named_question,
)
from domain.language.rules.words import split
from domain.store.operations.opening import open_database
from tests.support.chat import Chat, Clock
from tests.support.contributors import Contributor

_ANSWER = re.compile(r"Answer to line (\d+)")
_visitors = count()


class Shown(NamedTuple):
    """A shopper was shown the answer to this line, as theirs or only as a similar question's."""

    line: int | None
    is_sure: bool
    #: This line's answer was shown, or else behind the button to a related question.
    within_a_tap: int | None


def table(files: list[Path], lists_errors: bool) -> Iterator[list[str]]:
    yield [
        *("set", "asked by", "paraphrases", "found", "as the same", "with one tap", "others"),
        *("given its answer", "wrong of all", "wrong, as the same"),
    ]
    for path in files:
        lines = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
        for way, shown in _outcomes(lines).items():
            if shown:
                yield [path.stem, way, *_figures(shown, lists_errors)]


def _outcomes(lines: list[dict]) -> dict[str, list[tuple[int, str, str, Shown]]]:
    with tempfile.TemporaryDirectory() as folder:
        database = open_database(f"sqlite:///{folder}/crowdpick.db")
        manager = Manager(database, DIALOGS, "cameras", Clock(), Random(1))
        catalogue = manager.snapshots.catch_up("cameras").catalogue
        named = [bool(named_question(line["stored"], catalogue).names) for line in lines]
        for at, line in enumerate(lines):
            if named[at]:
                _store(manager, at, line["stored"])
        probes = [
            (at, kind, text)
            for at, line in enumerate(lines)
            for kind in ("same", "other")
            for text in line[kind]
        ]
        outcomes = {
            way: [(*p, _ask(manager, prefix + p[2])) for p in probes if named[p[0]]]
            for way, prefix in (("typing", ""), ("/ask", "/ask "))
        }
        database.close()
    rest = [(*p, _compare(p[0], lines[p[0]]["stored"], p[2])) for p in probes if not named[p[0]]]
    return outcomes | {"words alone": rest}


def _store(manager: Manager, line: int, question: str) -> None:
    asker, owner = (Contributor(manager, f"p{next(_visitors)}").join() for _ in range(2))
    asker.say(f"/ask {question}")
    if any(label.startswith("That is not my") for label in asker.labels):
        asker.press("That is not my question")
    if "shopper asks" in owner.say("/task").text:
        owner.say(f"Answer to line {line}")
    else:
        print(f"Not stored, so its paraphrases count as missed: {question}", file=sys.stderr)
    manager.clock.advance(31 * DAY)  # The question closes, so the next one is the only task.


def _ask(manager: Manager, text: str) -> Shown:
    chat = Chat(manager, f"p{next(_visitors)}").say(text)
    line, is_sure = _line_in(chat.text), SIMILAR_QUESTION not in chat.text
    if any(label.startswith("Asked before") for label in chat.labels):
        chat.press("Asked before")
    return Shown(line, is_sure, _line_in(chat.text))


def _line_in(reply: str) -> int | None:
    found = _ANSWER.search(reply)
    return int(found[1]) if found else None


def _compare(line: int, stored: str, text: str) -> Shown:
    subjects = [" ".join(split(one).texts) for one in (text, stored)]
    score = likeness(*subjects)
    return Shown(
        line if score >= SIMILAR else None,
        ask_the_same(*subjects),
        line if score >= RELATED else None,
    )


def _figures(outcomes: list[tuple[int, str, str, Shown]], lists_errors: bool) -> list[str]:
    """An `other` question may rightly get another line's answer, so only its own line's counts."""
    n = Counter[str]()
    for line, kind, text, shown in outcomes:
        is_own = shown.line == line
        is_wrong = is_own if kind == "other" else shown.line not in (None, line)
        n.update({kind: 1, f"{kind} own": is_own, f"{kind} sure": is_own and shown.is_sure})
        n["tap"] += kind == "same" and shown.within_a_tap == line
        n.update({"wrong": is_wrong, "surely wrong": is_wrong and shown.is_sure})
        if lists_errors and (is_wrong or (kind == "same" and not is_own)):
            print("wrong " if is_wrong else "missed", text, file=sys.stderr)

    def share(part: str, whole: int) -> str:
        return f"{n[part] / max(whole, 1):.1%}"

    return [
        *(str(n["same"]), *(share(part, n["same"]) for part in ("same own", "same sure", "tap"))),
        *(str(n["other"]), share("other own", n["other"])),
        *(share("wrong", len(outcomes)), share("surely wrong", len(outcomes))),
    ]
