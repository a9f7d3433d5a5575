"""Compares what each client was told with what the database holds."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from sqlalchemy import Connection, text

from dialogs.core.screens import read_screens
from tests.support.soak.clients import Client, identity_of

_POINTS = re.compile(r"\+(\d+) points?\.")
_SCORE = re.compile(r"You (?:score|keep your) ([\d,]+) point")
_AS_A_REPEAT = re.compile(r"it adds ([\d,]+) point")
_TO_FOLLOW = re.compile(r"Up to ([\d,]+) more point")


class Audit:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.checked: Counter[str] = Counter()
        self.faults: list[str] = []

    def check(self, role: str, client: Client) -> None:
        self._person = self._connection.scalar(
            text("SELECT person_id FROM identity WHERE channel = :channel AND key = :key"),
            {"channel": client.channel, "key": client.key},
        )
        faults = [*client.complaints, *self._turns(client)]
        if role == "contribute":
            faults += self._answers(client)
        if role == "play":
            faults += self._matches(client)
        self.faults += [f"Person {self._person} ({client.channel}) {fault}." for fault in faults]

    def _turns(self, client: Client) -> Iterator[str]:
        rows = self._rows("SELECT event_id, seq, screens FROM turn")
        stored = {id: seq for id, seq, _ in rows if id.startswith(("web:", "update-"))}
        self.checked["turns"] += len(client.acknowledged)
        for id, seq in client.acknowledged.items():
            if id not in stored or seq not in (None, stored[id]):
                yield f"lost the turn {id}"
        for id in stored.keys() - client.acknowledged.keys():
            yield f"has a turn {id} that they never took"
        replies = [screens for *_, written in rows if (screens := read_screens(written))]
        seqs = sorted(screen.seq for screens in replies for screen in screens)
        states = self._rows("SELECT state FROM conversation")
        if not states or seqs != list(range(1, json.loads(states[0][0]).get("seq", 0) + 1)):
            yield "has a conversation that moved without a turn, or twice in one"
        for screens in replies:
            ids = [button.id for button in screens[-1].all_buttons() if button.id]
            if ids and identity_of(ids[0]) not in client.shown:
                yield f"never got screen {screens[-1].seq}"

    def _answers(self, client: Client) -> Iterator[str]:
        texts = [view.text for view in client.shown.values()]
        answers = sum("Noted: " in text or "Noted as the best" in text for text in texts)
        stored = len(self._rows("SELECT id FROM evaluation") + self._rows("SELECT id FROM rating"))
        stored += len(self._rows("SELECT DISTINCT at FROM pick"))
        stored += len(self._rows("SELECT id FROM fact_answer"))
        self.checked["answers"] += answers
        if stored != answers:
            yield f"gave {answers} answers, and {stored} are stored"
        yield from self._points(sum(int(n) for text in texts for n in _POINTS.findall(text)), 0)

    def _matches(self, client: Client) -> Iterator[str]:
        ends = [view.text for view in client.shown.values() if "Topics" in view.buttons]
        results = len(self._rows("SELECT match_id FROM game_result"))
        self.checked["match results"] += len(ends)
        if results != len(ends):
            yield f"ended {len(ends)} matches, and {results} are stored"
        cells = self._rows("SELECT item_id, attribute, value FROM evaluation")
        if len(cells) != len(set(cells)):
            yield "has an answer from a game twice"
        told = sum(_number(_AS_A_REPEAT if "it adds" in end else _SCORE, end) for end in ends)
        yield from self._points(told, sum(_number(_TO_FOLLOW, end) for end in ends))

    def _points(self, told: int, promised_at_most: int) -> Iterator[str]:
        # The bonus is left out, since each refit works it out anew from the answers.
        stored = sum(points for (points,) in self._rows("SELECT points - bonus FROM standing"))
        self.checked["points"] += told
        if not told <= stored <= told + promised_at_most:
            yield f"was told of {told} points, and {stored} are stored"

    def _rows(self, query: str) -> list[tuple]:
        own = text(f"{query} WHERE person_id = :person")
        return [tuple(row) for row in self._connection.execute(own, {"person": self._person})]


def _number(pattern: re.Pattern[str], text: str) -> int:
    return int(found[1].replace(",", "")) if (found := pattern.search(text)) else 0
