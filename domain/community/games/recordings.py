"""Decides whose earlier moves may stand in for a partner when nobody comes."""

from collections.abc import Container, Sequence
from random import Random
from typing import NamedTuple

from domain.community.games.match import Match
from domain.community.games.questions import GameQuestion
from domain.community.tasks.profile import Profile
from domain.learning.votes.topics import Topic

LEAST_RECORDED_ROUNDS = 4
#: This many of the latest results are listed, and the matches of this many are then read.
RECORDINGS_LISTED, RECORDINGS_TRIED = 40, 8


class RecordingCandidate(NamedTuple):
    """Names one player of an earlier match."""

    match: int
    person: int
    is_sound: bool


class Recording(NamedTuple):
    """Holds one person's moves at each try of some questions, each with their reason."""

    person: int
    questions: list[GameQuestion]
    moves: list[tuple[list[int], str]]


def worth_trying(
    candidates: Sequence[RecordingCandidate], random: Random
) -> list[RecordingCandidate]:
    """Returns a few candidates at random, with the sound ones first."""
    shuffled = list(candidates)
    random.shuffle(shuffled)
    return sorted(shuffled, key=lambda candidate: not candidate.is_sound)[:RECORDINGS_TRIED]


def recording_of(
    earlier: Match, person: int, profile: Profile, attributes: Container[str], seen: Container[int]
) -> Recording | None:
    """Returns a person's moves in an earlier match, if enough of its rounds can be played again.

    The person must have answered the round, and it must be new to the player, who has `profile` and
    has `seen` some requests. An opinion's attribute must still be one of the `attributes`.
    """
    seat = earlier.seat_of(person)

    def can_be_replayed(question: GameQuestion) -> bool:
        if question.request is not None:
            return question.request not in seen
        is_defined = Topic.from_key(question.topic).attribute in attributes
        return is_defined and not question.is_fact and question.is_new_to(profile)

    answered = (round for round in earlier.rounds if round.first_answer(seat) is not None)
    rounds = [round for round in answered if can_be_replayed(round.question)]
    if len(rounds) < LEAST_RECORDED_ROUNDS:
        return None
    moves = [
        ([move for move in round.moves[seat] if move >= 0], round.reasons[seat] or "")
        for round in rounds
    ]
    return Recording(person, [round.question for round in rounds], moves)
