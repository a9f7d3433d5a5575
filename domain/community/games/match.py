"""Runs a match, from waiting for a partner to the last round (PeopleViews, section 3)."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from msgspec import Struct

from domain.community.games import scoring
from domain.community.games.habits import Habits
from domain.community.games.questions import GameQuestion
from domain.durations import DAY

TRY_SECONDS = 25
#: Three cards take longer to read, and each later round begins with the result of the last.
CARDS_EXTRA_SECONDS, RESULT_SECONDS = 20, 15
#: The first round comes with the rules, and perhaps while one player is looking elsewhere.
FIRST_ROUND_EXTRA_SECONDS = 10
#: Nobody waits for a single player, whose game merely must not stay open for ever.
ALONE_SECONDS = DAY
#: A deadline that is noticed this late has passed while no server ran.
OUTAGE_SECONDS = 10
#: A player who misses this many deadlines in a row has left.
MISSES_TO_LEAVE = 2

#: A move is an option's position, or one of these. A vacant seat's moves are all forgotten.
PASS, MISSED, FORGOTTEN = -1, -2, -3

MatchMode = Literal["pair", "recorded", "alone"]
#: A round is "lost" if the answers differ, "wrong" if they agree on a wrong fact, "late" if a
#: deadline was missed, and "pending" if a single player differs from the advisor on a question
#: that the crowd has yet to settle.
RoundOutcome = Literal["won", "lost", "wrong", "passed", "late", "pending"]
Ending = Literal["finished", "left", "stalled", "nobody_came", "no_questions"]


class Seat(Struct, omit_defaults=True):
    """Holds one side of a match, which is a player or a recorded partner."""

    #: This is None if the seat is vacant, because its person has deleted their data.
    person: int | None
    is_guest: bool
    habits: Habits
    #: This share of the score goes to their lasting points.
    share: float = 1.0
    #: This is their best score before this match.
    best: int = 0
    #: They have missed this many deadlines in a row.
    missed: int = 0


class Round(Struct, omit_defaults=True):
    """Holds one question of a match, with the moves made on it and their outcome."""

    question: GameQuestion
    #: Each seat has its order of the options, its move at each try, and its time for the first.
    orders: list[list[int]]
    moves: list[list[int]]
    seconds: list[float | None]
    #: A recorded partner plays one of these moves for each of the player's.
    recorded: list[int] = []
    tries: int = 0
    was_extended: bool = False
    outcome: RoundOutcome | None = None
    #: While the outcome is pending, these are only at stake.
    points: int = 0
    #: This is true if the agreement probably came from a fixed rule.
    by_rule: bool = False
    #: Each seat's reason for its pick is a label, empty if it gave none, or None until it says.
    reasons: list[str | None] = []
    #: This many of the points are for giving the same reason.
    reason_points: int = 0

    @property
    def most_tries(self) -> int:
        return scoring.tries_for(len(self.question.options)) if self.question.has_retries else 1

    def owes_reason(self, seat: int) -> bool:
        """Says whether the seat has picked, and has neither given a reason nor declined to."""
        has_picked = self.question.reasons and self.first_answer(seat) is not None
        return bool(has_picked) and self.reasons[seat] is None

    def first_answer(self, seat: int) -> int | None:
        """Returns the option that the seat chose at the first try, if it chose one."""
        return next((move for move in self.moves[seat][:1] if move >= 0), None)


class Match(Struct, omit_defaults=True):
    """Holds the whole state of a match, which first waits, then runs, and then has an ending.

    Methods take a `seat` as a position in `seats`. The host has the first.
    """

    recommender: int
    #: `part` is a part's key, or empty for the whole catalogue. `title` is its name for players.
    part: str
    title: str
    seats: list[Seat]
    #: The match waits for this kind of partner until it has rounds.
    awaits: Literal["stranger", "friend", "rematch"]
    deadline: float
    id: int = 0
    code: str = ""
    #: A player who has waited long enough has been offered this game instead.
    offer: MatchMode | None = None
    mode: MatchMode = "pair"
    #: Friends are players who may be able to talk to each other.
    friends: bool = False
    rounds: list[Round] = []
    #: This is the position of the open round, and so the number of rounds that are over.
    at: int = 0
    streak: int = 0
    best_streak: int = 0
    ending: Ending | None = None
    #: This is the seat that left or stalled.
    gone: int | None = None
    rematch: int | None = None
    #: These are the key and the words of a request that is left for the players' next match.
    up_next: tuple[int, str] | None = None
    #: This rises with every change that both players may see. One player's move is not one.
    version: int = 0

    @property
    def is_waiting(self) -> bool:
        return not (self.rounds or self.ending)

    @property
    def is_running(self) -> bool:
        return bool(self.rounds) and not self.ending

    @property
    def players(self) -> list[Seat]:
        """Returns the seats of the people who are present, so not a recorded partner's."""
        return self.seats if self.mode == "pair" else self.seats[:1]

    @property
    def people(self) -> list[int]:
        """Returns the ids of the players, without a vacant seat."""
        return [seat.person for seat in self.players if seat.person is not None]

    @property
    def points(self) -> int:
        return sum(round.points for round in self.rounds if round.outcome == "won")

    @property
    def try_seconds(self) -> float:
        """Returns the time for a try at the open round."""
        if self.mode == "alone":
            return ALONE_SECONDS
        return TRY_SECONDS + CARDS_EXTRA_SECONDS * (len(self.rounds[self.at].question.cards) > 1)

    def lasting_points(self, seat: int) -> int:
        return scoring.lasting_points(self.points, self.seats[seat].share)

    def seat_of(self, person: int) -> int:
        return [seat.person for seat in self.players].index(person)

    def partner_of(self, seat: int) -> int | None:
        """Returns the person in the other seat, if there is one."""
        return self.seats[1 - seat].person if len(self.seats) == 2 else None

    def has_moved(self, seat: int) -> bool:
        """Says whether the seat has moved in the try that is open."""
        round = self.rounds[self.at]
        return len(round.moves[seat]) > round.tries

    def counted_seats(self, round: int) -> list[int]:
        """Returns the seats whose first answers in a round are evidence.

        Friends count as one voter: they take turns, and a guest comes last.
        """
        seats = range(len(self.players))
        answered = [seat for seat in seats if self.rounds[round].first_answer(seat) is not None]
        answered.sort(key=lambda seat: (self.seats[seat].is_guest, (seat + round) % 2))
        return answered[:1] if self.friends else answered

    def offer_instead(self, offer: MatchMode, until: float) -> None:
        """Offers another kind of game, and keeps waiting until the given time."""
        self.offer, self.deadline = offer, until
        self.version += 1

    def start(
        self,
        mode: MatchMode,
        questions: Sequence[GameQuestion],
        now: float,
        random: Random,
        recorded: Sequence[tuple[list[int], str]] = (),
    ) -> None:
        """Opens the first round. `recorded` has a partner's moves and reason for each question."""
        self.mode = mode
        if not questions:
            self.end("no_questions")
            return
        for number, question in enumerate(questions):
            orders = [question.shuffled_options(random) for _ in self.players]
            moves: list[list[int]] = [[] for _ in self.seats]
            round = Round(question, orders, moves, [None] * len(orders))
            round.reasons = [None] * len(self.seats)
            if recorded:
                round.recorded, round.reasons[1] = recorded[number]
            self.rounds.append(round)
        self._open_try(now + FIRST_ROUND_EXTRA_SECONDS)

    def move(self, seat: int, move: int, seconds: float, now: float) -> None:
        """Records a move that took `seconds`, and judges the try once every seat has moved."""
        round = self.rounds[self.at]
        round.moves[seat].append(move)
        self.seats[seat].missed = 0
        if not round.tries:
            round.seconds[seat] = seconds
        if self._end_if_vacant():
            return
        if round.recorded:  # A recording with no further move repeats its last.
            round.moves[1].append(round.recorded[min(round.tries, len(round.recorded) - 1)])
        self._judge_if_ready(now)

    def give_reason(self, seat: int, reason: str, now: float) -> None:
        """Records the reason for a pick, which is empty if the player gives none."""
        self.rounds[self.at].reasons[seat] = reason
        if not self._end_if_vacant():
            self._judge_if_ready(now)

    def expire(self, now: float, absent: Sequence[int] = ()) -> None:
        """Handles a missed deadline.

        `absent` people have closed the chat, and get no second deadline.
        """
        round = self.rounds[self.at]
        if self._end_if_vacant():
            return
        if self.mode == "alone":
            self.end("stalled", 0)
            return
        if now > self.deadline + OUTAGE_SECONDS and not round.was_extended:
            round.was_extended = True
            self._open_try(now)
            return
        # A pick stands without its reason.
        round.reasons = [reason or "" for reason in round.reasons]
        if self._judge_if_ready(now):
            return
        for position, seat in enumerate(self.players):
            if not self.has_moved(position):
                round.moves[position].append(MISSED)
                seat.missed += MISSES_TO_LEAVE if seat.person in absent else 1
        self._close(round, "late", now)
        if gone := [at for at, seat in enumerate(self.players) if seat.missed >= MISSES_TO_LEAVE]:
            self.end("stalled", gone[0] if len(gone) == 1 else None)

    def end(self, ending: Ending, gone: int | None = None) -> None:
        if not self.ending:
            self.ending, self.gone = ending, gone
            self.version += 1

    def _end_if_vacant(self) -> bool:
        """Ends a match that cannot go on without a person who is gone, and says whether it did."""
        vacant = [at for at, seat in enumerate(self.seats) if seat.person is None]
        if vacant:
            self.end("left", vacant[0])
        return bool(vacant)

    def _judge_if_ready(self, now: float) -> bool:
        round, seats = self.rounds[self.at], range(len(self.seats))
        if is_ready := all(self.has_moved(seat) and not round.owes_reason(seat) for seat in seats):
            self._judge(round, now)
        return is_ready

    def _judge(self, round: Round, now: float) -> None:
        """Scores a try in which every seat has moved, and opens the next try or round."""
        question, moves = round.question, [moves[-1] for moves in round.moves]
        if PASS in moves:
            self._close(round, "passed", now)
            return
        by_rule = min(seat.habits.rule_probability(question, moves[0]) for seat in self.players)
        if not round.tries:
            for seat, move in zip(self.players, moves, strict=False):
                seat.habits.note(question, move)
                if question.is_fact and self.mode == "pair":
                    seat.habits.note_fact(question, moves)
        outcome = self._outcome(question, moves)
        round.tries += 1
        if outcome in ("won", "pending"):
            options, streak = len(question.options), self.streak if outcome == "won" else 0
            round.points = scoring.points_for(options, round.tries - 1, streak, by_rule)
            round.by_rule = by_rule > 0.5
        if outcome == "won" and self._has_same_reason(round):
            round.reason_points = scoring.points_for_reason(
                len(question.reasons[moves[0]]), by_rule
            )
            round.points += round.reason_points
        may_retry = self.mode != "alone" and round.tries < round.most_tries
        if outcome == "lost" and may_retry:
            self.streak = 0
            self._open_try(now)
        else:
            self._close(round, outcome, now)

    def _outcome(self, question: GameQuestion, moves: list[int]) -> RoundOutcome:
        if len(set(moves)) > 1:
            return "lost"
        if question.is_fact:
            return "won" if moves[0] == question.truth else "wrong"
        if self.mode != "alone" or moves[0] in question.favourites:
            return "won"
        if question.favourites:
            return "lost"
        return "won" if question.advice and moves[0] in question.advice.options else "pending"

    def _has_same_reason(self, round: Round) -> bool:
        """A single player's reason is compared with the advisor's, if their picks are the same."""
        advice = round.question.advice
        if not (advice and round.question.reasons and round.reasons[0]):
            return False
        if self.mode == "alone":
            return round.moves[0][0] in advice.options and round.reasons[0] == advice.reason
        return round.reasons[0] == round.reasons[1]

    def _close(self, round: Round, outcome: RoundOutcome, now: float) -> None:
        round.outcome = outcome
        # A pass costs no streak, or people would guess about what they do not know.
        if outcome != "passed":
            self.streak = self.streak + 1 if outcome == "won" and round.tries == 1 else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.at += 1
        if self.at == len(self.rounds):
            self.end("finished")
        else:
            self._open_try(now + RESULT_SECONDS)

    def _open_try(self, now: float) -> None:
        self.deadline = now + self.try_seconds
        self.version += 1
