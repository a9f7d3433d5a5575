"""These tests hold the rules of results, evidence, wagers and recordings, with no database."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.community.games.career import (
    FIRST_SETTLING_SECONDS,
    WAGER_SECONDS,
    Career,
    Wager,
    WagerTally,
)
from domain.community.games.evidence import GamePick, GameVote, checks_in, opinion_in
from domain.community.games.habits import Habits
from domain.community.games.match import PASS, Match, Round, Seat
from domain.community.games.questions import (
    NONE_OF_THEM,
    STEPS,
    STRENGTH_SCORE,
    GameQuestion,
    PickReason,
)
from domain.community.games.recordings import (
    RECORDINGS_TRIED,
    RecordingCandidate,
    recording_of,
    worth_trying,
)
from domain.community.games.results import PlayerResult, results_of, set_friends_and_shares
from domain.community.games.scoring import ALONE, PastResult
from domain.community.tasks.profile import Profile
from domain.learning.votes.topics import Topic

ANN, BOB = 1, 2
SPORT = Topic("use", "sport")
STRENGTH = GameQuestion("strength", (7,), "use", ("sport", NONE_OF_THEM))
PICK = GameQuestion("pick", (7, 8), SPORT.key, (7, 8))
CATCH = GameQuestion("catch", (7, 8), "colour", (7, 8), 0, labels=("Red", "Blue"), request=1)
REASONS = (PickReason("Fast", is_about_use=True), PickReason("Cheap", is_about_use=False))
REQUEST = GameQuestion("request", (7, 8), SPORT.key, (7, 8), request=2, reasons=(REASONS,) * 2)


def score(item=7, crowd=()):
    return GameQuestion("score", (item,), SPORT.key, STEPS, crowd=crowd)


def played(question, *moves, **fields):
    """Returns a round in which each seat made the given moves."""
    fields.setdefault("reasons", [""] * len(moves))
    return Round(question, [], list(moves), [3.0] * len(moves), **fields)


def match_of(*rounds, people=(ANN, BOB), awaits="stranger", **fields):
    seats = [Seat(person, False, Habits()) for person in people]
    return Match(1, "", "All", seats, awaits, 0.0, rounds=list(rounds), **fields)


def wager(choice=0, at=0.0):
    return Wager(1, score(), choice, points=9, share=0.5, at=at)


@pytest.mark.parametrize(
    ("question", "moves", "expected"),
    [
        (score(), [0, 2], GameVote(7, SPORT.key, STEPS[0], 3.0)),
        (score(), [PASS], None),
        (STRENGTH, [0], GameVote(7, SPORT.key, STRENGTH_SCORE, 3.0)),
        (STRENGTH, [1], None),
        (PICK, [1], GamePick(SPORT, 8, (7, 8))),
        (CATCH, [0], None),
    ],
)
def test_a_first_opinion_is_a_vote_or_a_pick(question, moves, expected):
    assert opinion_in(match_of(played(question, moves, [0])), 0, 0, Profile()) == expected


def test_an_answer_to_a_question_that_the_player_has_had_is_no_evidence():
    profile = Profile()
    profile.mark_asked(7, SPORT.key)
    assert opinion_in(match_of(played(score(), [0], [0])), 0, 0, profile) is None


def test_friends_take_turns_at_giving_evidence():
    match = match_of(played(score(7), [0], [0]), played(score(8), [0], [0]), friends=True)
    counted = [[bool(opinion_in(match, n, seat, Profile())) for seat in (0, 1)] for n in (0, 1)]
    assert counted == [[True, False], [False, True]]


def test_a_catch_is_a_check_unless_it_is_passed():
    match = match_of(played(CATCH, [1], [PASS]))
    assert [(check.given, check.is_right) for check in checks_in(match, 0)] == [("Blue", False)]
    assert checks_in(match, 1) == []


@pytest.mark.parametrize(("reason", "counts"), [("Fast", True), ("", True), ("Cheap", False)])
def test_a_pick_for_a_request_says_nothing_of_the_use_if_it_is_for_another_reason(reason, counts):
    match = match_of(played(REQUEST, [1], [0], reasons=[reason, ""]))
    pick = opinion_in(match, 0, 0, Profile())
    assert (pick.winner, pick.for_use) == (8, GamePick(SPORT, 8, (7, 8)) if counts else None)


def test_the_pick_of_someone_who_follows_a_fixed_rule_is_no_evidence():
    match = match_of(played(REQUEST, [1], [1]))
    match.seats[0].habits = Habits({"first": 1.0})
    assert [bool(opinion_in(match, 0, seat, Profile())) for seat in (0, 1)] == [False, True]


def test_a_result_has_the_points_of_the_rounds_won_and_counts_answers_but_not_passes():
    won = played(score(7), [0], [0], outcome="won", points=8)
    match = match_of(won, played(score(8), [0], [PASS], outcome="passed"))
    assert results_of(match) == [
        PlayerResult(ANN, BOB, friends=False, points=8, answered=2, is_sound=True),
        PlayerResult(BOB, ANN, friends=False, points=8, answered=1, is_sound=True),
    ]


def test_neither_a_guest_nor_a_player_with_a_fixed_rule_is_sound():
    match = match_of()
    match.seats[0].is_guest, match.seats[1].habits = True, Habits({"first": 1.0})
    assert [result.is_sound for result in results_of(match)] == [False, False]


def test_a_recorded_partner_gets_no_result_and_a_single_player_has_no_partner():
    assert [result.person_id for result in results_of(match_of(mode="recorded"))] == [ANN]
    assert results_of(match_of(people=[ANN], mode="alone"))[0].partner == ALONE


@pytest.mark.parametrize(("mode", "friends"), [("pair", True), ("recorded", False)])
def test_an_invitation_makes_friends_only_of_two_who_really_play(mode, friends):
    match = match_of(awaits="friend", mode=mode)
    set_friends_and_shares(match, [[] for _ in match.players], 0.0)
    assert match.friends == friends


def test_the_third_match_of_a_day_with_one_partner_is_worth_half():
    match = match_of(played(score(), [0], [0], outcome="won", points=9))
    set_friends_and_shares(match, [[PastResult(BOB, False, 50, 0.0, pairing=1)] * 2, []], 1.0)
    assert [match.lasting_points(seat) for seat in (0, 1)] == [4, 9]


def test_an_answer_that_could_not_be_scored_becomes_a_wager():
    pending = played(score(), [2], outcome="pending", points=8)
    won = played(CATCH, [0], outcome="won", points=5)
    career = Career(Habits())
    career.add_match(match_of(pending, won, people=[ANN], mode="alone", id=3), 0, 10.0)
    assert (career.best, career.wagers) == (5, [Wager(3, score(), 2, 8, 1.0, 10.0)])


def test_a_wager_wins_with_the_majority_loses_against_it_and_waits_without_one():
    right, wrong, early = wager(0), wager(1), wager(2)
    career, majority = Career(Habits(), wagers=[right, wrong, early]), score(crowd=(2, 1, 0, 0))
    assert career.settle([majority, majority, score(crowd=(0, 0, 2, 0))]) == [right]
    assert career.wagers == [early]
    assert career.take_news() == WagerTally(won=1, lost=1, points=4)
    assert career.take_news() is None


def test_settling_is_planned_once_at_a_time_at_growing_intervals_until_the_wager_is_too_old():
    career, first = Career(Habits(), wagers=[wager()]), FIRST_SETTLING_SECONDS
    assert career.plan_settling(0) == first
    assert career.plan_settling(1) is None
    assert not career.is_due_for_settling(first - 1)
    assert [career.plan_settling(now) for now in (first, 2 * first)] == [2 * first, 4 * first]
    career.forget_old_wagers(WAGER_SECONDS)
    assert career.plan_settling(WAGER_SECONDS) is None


def test_a_recording_needs_four_answered_rounds_that_are_new_and_still_defined():
    rounds = [played(score(item), [1, PASS], [0]) for item in range(4)]
    earlier, profile = match_of(*rounds, played(score(9), [PASS], [0])), Profile()
    assert recording_of(earlier, ANN, profile, {"use"}, ()).moves == [([1], "")] * 4
    assert recording_of(earlier, ANN, profile, {"audience"}, ()) is None
    assert recording_of(replace(earlier, rounds=rounds[1:]), ANN, profile, {"use"}, ()) is None
    profile.mark_asked(0, SPORT.key)
    assert recording_of(earlier, ANN, profile, {"use"}, ()) is None


def test_a_recording_replays_neither_a_request_that_was_seen_nor_the_trivia_of_an_old_match():
    requests = [played(replace(REQUEST, request=key), [0], [0]) for key in range(5)]
    weight = played(GameQuestion("figure", (7,), "weight", (680, 393), truth=0), [0], [0])
    recording = recording_of(match_of(weight, *requests), ANN, Profile(), {"weight"}, {3})
    assert [question.request for question in recording.questions] == [0, 1, 2, 4]


def test_sound_recordings_are_tried_first():
    candidates = [RecordingCandidate(id, ANN, is_sound=id >= 18) for id in range(20)]
    tried = worth_trying(candidates, Random(1))
    assert [one.is_sound for one in tried] == [True] * 2 + [False] * (RECORDINGS_TRIED - 2)
