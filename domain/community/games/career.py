"""A career is what a player keeps from match to match, in one recommender."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from domain.community.games.habits import Habits
from domain.community.games.match import Match
from domain.community.games.questions import GameQuestion
from domain.community.games.scoring import lasting_points
from domain.durations import DAY, MINUTE

WAGERS_KEPT, WAGER_SECONDS = 60, 30 * DAY
#: Two full careers lose no wager by a link. Beyond that, the oldest go.
LINKED_WAGERS_KEPT = 2 * WAGERS_KEPT
#: A player may meet a request again once they have played this many others.
REQUESTS_KEPT = 400
#: Settling open wagers is first tried after this long, and then at ever longer intervals.
FIRST_SETTLING_SECONDS = 10 * MINUTE


class Wager(Struct):
    """A wager is a single player's answer against the advisor, which the crowd may bear out."""

    match: int
    question: GameQuestion
    choice: int
    #: These are the points at stake, and the share of them that would be lasting points.
    points: int
    share: float
    at: float

    @property
    def lasting_points(self) -> int:
        return lasting_points(self.points, self.share)


class WagerTally(Struct, omit_defaults=True):
    """Counts settled wagers, and the lasting points that they earned."""

    won: int = 0
    lost: int = 0
    points: int = 0


class Career(Struct, omit_defaults=True):
    """Holds a player's habits, best score, open wagers and the requests that they have had."""

    habits: Habits
    best: int = 0
    wagers: list[Wager] = []
    #: The next attempt to settle the wagers is planned for this time.
    settle_at: float | None = field(default=None, name="look_at")
    #: This counts the wagers that were settled since the player was last told.
    news: WagerTally | None = None
    #: These are the keys of the requests that they have played, and of the one promised next.
    requests: list[int] = []
    up_next: int | None = None

    def add_match(self, match: Match, seat: int, now: float) -> None:
        """Takes over the habits, the score and the unscored answers of a match that has ended."""
        own = match.seats[seat]
        self.habits, self.best = own.habits, max(self.best, match.points)
        # Linking may have brought more wagers together than one player could have opened.
        most = max(WAGERS_KEPT, len(self.wagers))
        for round in match.rounds:
            choice = round.first_answer(seat)
            if choice is not None and round.outcome == "pending":
                question = replace(round.question, about="", cards=(), reasons=(), advice=None)
                self.wagers.append(Wager(match.id, question, choice, round.points, own.share, now))
        self.wagers = self.wagers[-most:]
        shown = (round.question.request for round in match.rounds[: match.at + 1])
        self._add_requests([key for key in shown if key is not None])
        self.up_next = match.up_next[0] if match.up_next else None

    def _add_requests(self, keys: list[int]) -> None:
        self.requests = list(dict.fromkeys(self.requests + keys))[-REQUESTS_KEPT:]

    def absorb(self, other: "Career") -> None:
        """Takes in the career of a linked person."""
        self.habits.absorb(other.habits)
        self.best = max(self.best, other.best)
        self._add_requests(other.requests)
        both = sorted(self.wagers + other.wagers, key=lambda wager: wager.at)
        self.wagers = both[-LINKED_WAGERS_KEPT:]
        self.settle_at = min(filter(None, (self.settle_at, other.settle_at)), default=None)
        if other.news:
            self.news = self.news or WagerTally()
            self.news.won += other.news.won
            self.news.lost += other.news.lost
            self.news.points += other.news.points

    def settle(self, questions: Sequence[GameQuestion]) -> list[Wager]:
        """Closes the wagers on which there is now a majority, and returns those that won.

        `questions` has each wager's question, in order, with the crowd's current votes.
        """
        still_open, won = [], []
        for wager, question in zip(self.wagers, questions, strict=True):
            if not question.favourites:
                still_open.append(wager)
                continue
            self.news = self.news or WagerTally()
            if wager.choice in question.favourites:
                won.append(wager)
                self.news.won += 1
                self.news.points += wager.lasting_points
            else:
                self.news.lost += 1
        self.wagers = still_open
        return won

    def take_news(self) -> WagerTally | None:
        """Returns what the player has not been told yet, once."""
        news, self.news = self.news, None
        return news

    def forget_old_wagers(self, now: float) -> None:
        self.wagers = [wager for wager in self.wagers if wager.at > now - WAGER_SECONDS]

    def plan_settling(self, now: float) -> float | None:
        """Plans the next attempt to settle, and returns its time.

        Returns None if no wager is open, or if an attempt is planned by that time already.
        """
        if not self.wagers:
            return None
        due = now + max(now - self.wagers[-1].at, FIRST_SETTLING_SECONDS)
        if self.settle_at is not None and now < self.settle_at <= due:
            return None
        self.settle_at = due
        return due

    def is_due_for_settling(self, now: float) -> bool:
        return (self.settle_at or 0) <= now
