"""Lines up the rounds of a match."""

from collections.abc import Callable, Sequence
from typing import Literal

from domain.community.games.keeping import kept_round
from domain.community.games.parts import parts_of
from domain.community.games.questions import GameQuestion
from domain.community.games.request_rounds import RoundKind, round_on
from domain.community.games.shopper_requests import ShopperRequest
from domain.learning.snapshot import Snapshot

#: Each round that is not kept costs a ranking. After a few of them a match takes what it has
#: found, and after many it makes no more.
MADE_AT_LEISURE, MOST_MADE = 6, 48
#: The rankings of one turn may cover this many items between them.
MOST_RANKED_IN_A_TURN = 15_000
#: A round looks at this many requests for one with new items, or with a catch that teaches.
COMPARED = 4
#: Among few items some repetition cannot be helped, but the same answer soon gets dull.
MOST_WITH_ONE_ANSWER = 2

Stage = Literal["first try", "rehearsal", "rehearsed"]


class NeedsRehearsal(Exception):
    """The lineup lacks more rounds than one turn has time to make."""


def rehearse(
    snapshot: Snapshot, part: str, requests: list[ShopperRequest], now: float
) -> list[ShopperRequest]:
    """Makes and keeps the rounds that a lineup needs, and returns the requests for that lineup."""
    Lineup(snapshot, part, requests, now, "rehearsal").questions(lambda: None)
    return requests


class Lineup:
    """Takes the requests in their order, and passes over any that is too like an earlier round."""

    def __init__(
        self,
        snapshot: Snapshot,
        part: str,
        requests: Sequence[ShopperRequest],
        now: float,
        stage: Stage = "first try",
    ) -> None:
        """Only a first try raises `NeedsRehearsal`. After a rehearsal it makes do."""
        self._snapshot, self._part, self._now = snapshot, part, now
        self._has_time_for = MOST_RANKED_IN_A_TURN // max(snapshot.catalogue.size, 1)
        if stage == "rehearsal":
            self._has_time_for = MOST_MADE
        self._most_made = min(self._has_time_for, MOST_MADE) if stage == "rehearsed" else MOST_MADE
        known = snapshot.catalogue.index(parts_of).get(part)
        settled = known.column.attribute.key if known else ""
        self._left = [
            one
            for one in requests
            if all(w.attribute != settled or f"{settled}={w.value}" == part for w in one.wishes)
        ]
        self._made = 0
        self._played: list[ShopperRequest] = []
        self._questions: list[GameQuestion] = []

    def questions(self, opinion: Callable[[], GameQuestion | None]) -> list[GameQuestion]:
        """Returns four picks, two catches and two opinions. Each stands in for one that lacks."""
        pick, catch = self._pick, self._catch
        for make in (pick, pick, catch, opinion, pick, catch, opinion, pick):
            if question := make() or pick() or opinion():
                self._questions.append(question)
        return self._questions

    def next_request(self) -> ShopperRequest | None:
        """Returns a request that is left for another match, and is known to make a round."""
        return next((one for one in self._varied() if self._try(one, "pick")), None)

    def _pick(self) -> GameQuestion | None:
        return self._first("pick", self._varied())

    def _catch(self) -> GameQuestion | None:
        """Real requests are kept for the picks, which are evidence."""
        examples = [one for one in self._varied() if one.origin == "example"][:COMPARED]
        is_first = all(question.kind != "catch" for question in self._questions)
        return self._first("letdown", examples) or self._first("misfit", examples * is_first)

    def _varied(self) -> list[ShopperRequest]:
        """Moves back the examples that begin with the same wish as an earlier round."""
        earlier = [one.wishes[0] for one in self._played]
        return sorted(
            self._left, key=lambda one: earlier.count(one.wishes[0]) * (one.origin == "example")
        )

    def _first(self, kind: RoundKind, requests: Sequence[ShopperRequest]) -> GameQuestion | None:
        """Makes the first round that it can, preferring new items and a single right answer."""
        repeats: list[tuple[ShopperRequest, GameQuestion]] = []
        for request in requests:
            if len(repeats) == COMPARED or (repeats and self._made >= MADE_AT_LEISURE):
                break
            if not (question := self._try(request, kind)):
                continue
            answers = sum(one.items[0] == question.items[0] for one in self._questions)
            overlaps = any(len({*one.items} & {*question.items}) > 1 for one in self._questions)
            is_close = question.advice and len(question.advice.options) > 1
            if request.origin != "example" or not (answers or overlaps or is_close):
                return self._take(request, question)
            if answers < MOST_WITH_ONE_ANSWER:
                repeats.append((request, question))
        return self._take(*repeats[0]) if repeats else None

    def _try(self, request: ShopperRequest, kind: RoundKind) -> GameQuestion | None:
        def make(snapshot: Snapshot) -> GameQuestion | None:
            if self._made >= self._has_time_for:
                raise NeedsRehearsal
            self._made += 1
            return round_on(snapshot, request, self._part, kind)

        maker = make if self._made < self._most_made else None
        variety = request.origin, self._part, kind
        return kept_round(self._snapshot, request.key, variety, self._now, maker)

    def _take(self, request: ShopperRequest, question: GameQuestion) -> GameQuestion:
        self._left.remove(request)
        self._played.append(request)
        return question
