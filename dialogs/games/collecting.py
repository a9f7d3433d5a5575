"""Stores the points and the evidence of a finished match, and settles open wagers.

Nothing is stored before a match ends, or a partner could read an answer off the recommender.
"""

from dialogs.core.contributor import CurrentContributor
from dialogs.core.events import Signal
from dialogs.core.turn import Turn
from dialogs.games.questions import with_crowd
from dialogs.games.state import NAME
from domain.community.games import evidence, scoring
from domain.community.games.career import Career, WagerTally
from domain.community.games.evidence import GameCheck, GamePick, GameVote, RequestPick
from domain.community.games.match import Match
from domain.store.games import players, request_picks
from domain.store.trust import checks, integrity
from domain.store.trust.checks import CheckAnswer

VOTE_SOURCE = "game"


def collect(turn: Turn, match: Match) -> None:
    """Stores what the person of this turn earned and answered in the match, at most once."""
    if match.rounds:
        # Two partners who have linked their chats are one person with two seats.
        for seat in players.claim(turn.connection, match.id, turn.person):
            _collect_seat(turn, match, seat)


def _collect_seat(turn: Turn, match: Match, seat: int) -> None:
    with turn.visiting(match.recommender):
        contributor = turn.cached(CurrentContributor)
        for number, round in enumerate(match.rounds[: match.at + 1]):
            opinion = evidence.opinion_in(match, number, seat, contributor.profile)
            if opinion and round.question.is_about(turn.snapshot.catalogue):
                _store_opinion(turn, opinion)
            for cell in round.question.cells:
                contributor.profile.mark_asked(*cell)
        _store_checks(turn, evidence.checks_in(match, seat))
        contributor.earn(match.lasting_points(seat))
        career = players.career(turn.connection, turn.person, match.recommender)
        career.add_match(match, seat, turn.now)
        _save_career(turn, career)


def settle(turn: Turn, tell: bool) -> WagerTally | None:
    """Pays the wagers that have won. With `tell`, returns what the player has not been told."""
    career = players.career(turn.connection, turn.person, turn.snapshot.id)
    if not (career.wagers or career.news):
        return None
    questions = with_crowd(turn, [wager.question for wager in career.wagers], [turn.person])
    for wager in career.settle(questions):
        turn.cached(CurrentContributor).earn(wager.lasting_points)
        players.add_points(turn.connection, wager.match, turn.person, wager.points)
    news = career.take_news() if tell else None
    _save_career(turn, career)
    return news


def settle_when_due(turn: Turn, recommender: int) -> None:
    """Handles a "settle" signal. One that has been replaced does nothing, so none pile up."""
    exists = any(header.id == recommender for header in turn.snapshots.headers.values())
    career = players.career(turn.connection, turn.person, recommender)
    if exists and career.is_due_for_settling(turn.now):
        with turn.visiting(recommender):
            settle(turn, tell=False)


def _save_career(turn: Turn, career: Career) -> None:
    """Stores the career with the week's score, and plans the next attempt to settle."""
    connection, recommender = turn.connection, turn.snapshot.id
    career.forget_old_wagers(turn.now)
    if due := career.plan_settling(turn.now):
        turn.raise_signal(turn.person, Signal(NAME, "settle", recommender), due)
    history = players.history(connection, turn.person, recommender, turn.now)
    week, score = scoring.week_of(turn.now), scoring.week_score(history, turn.now)
    players.save_career(connection, turn.person, recommender, career, week, score)


def _store_opinion(turn: Turn, opinion: GameVote | GamePick | RequestPick) -> None:
    contributor = turn.cached(CurrentContributor)
    match opinion:
        case RequestPick(ballot, winner, for_use):
            where = (turn.connection, turn.snapshot.id)
            is_first = request_picks.add(*where, turn.person, ballot, winner, turn.now)
            most = evidence.PICKS_LEARNED_FROM
            if is_first and for_use and request_picks.counted(*where, ballot, most + 1) <= most:
                _store_opinion(turn, for_use)
        case GamePick(topic, winner, items):
            contributor.add_pick(topic, winner, items, VOTE_SOURCE)
        case GameVote(item, key, answer, seconds):
            contributor.add_vote(item, key, answer, seconds, VOTE_SOURCE)
            contributor.profile.rewarded.setdefault(key, set()).add(item)


def _store_checks(turn: Turn, answered: list[GameCheck]) -> None:
    """Stores the checks, and updates the player's integrity."""
    listed = [check for check in answered if check.item in turn.snapshot.catalogue.positions]
    for check in listed:
        checks.add(turn.connection, CheckAnswer(turn.person, *check))
    if listed:
        integrity.reassess(turn.connection, turn.cached(CurrentContributor).record)
