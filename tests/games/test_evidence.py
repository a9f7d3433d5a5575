import asyncio
import zlib
from collections import Counter
from random import Random

import pytest

from domain.community.games import scoring
from domain.community.games.scoring import PastResult
from domain.community.games.selection import QuestionSelector
from domain.community.lifetimes import MATCHES_KEPT_SECONDS
from domain.community.tasks.profile import Profile
from domain.durations import DAY, WEEK
from domain.store.people import contributors
from domain.store.trust import bans
from scheduler.jobs.housekeeping import forget_old_matches
from scheduler.runtime.turns import Turns
from tests.games.playing import (
    OPINIONS,
    THINKING_SECONDS,
    both_pass_until,
    both_say,
    pair_up,
    play_out,
)
from tests.support.contributors import exported


def test_only_the_first_blind_answer_is_a_vote(ann, bob, manager):
    pair_up(ann, bob)
    both_pass_until(ann, bob, *OPINIONS)
    own, other, later = ann.asked.labels[:3]
    both_say(ann, bob, own, other)
    both_say(ann, bob, later)
    ann.press("Leave").look()
    rows = exported(manager)
    assert [(row.source, row.seconds) for row in rows] == [("game", THINKING_SECONDS)] * 2
    assert len({(row.value, row.score) for row in rows}) == 2


def test_a_guests_answers_count_only_after_the_captcha(player, manager):
    guest = player().alone().play_out()
    assert exported(manager) == []
    guest.press("Keep my answers").solve()
    assert len(exported(manager)) == 2


def test_friends_count_as_one_voter_even_when_they_later_meet_as_strangers(ann, bob, manager):
    bob.say(f"/play {ann.invite()}")
    play_out(ann.look(), bob)
    pair_up(ann, bob)
    play_out(ann, bob)
    cells = Counter((row.item_id, row.attribute, row.value) for row in exported(manager))
    assert len(cells) == 4
    assert set(cells.values()) == {1}


def test_of_two_friends_the_one_who_is_no_guest_gives_the_votes(ann, player, manager):
    guest = player()
    ann.say(f"/play {guest.invite()}")
    play_out(guest.look(), ann)
    assert len(exported(manager)) == 2


def test_missing_the_catches_costs_trust_as_in_tasks(ann, bob, manager):
    pair_up(ann, bob)
    play_out(ann, bob, lambda p: next(a for a in sorted(p.answers) if a != p.sensible))
    with manager.database.write() as connection:
        assert contributors.load(connection, ann.person).integrity < 0.6


@pytest.mark.parametrize(
    "rule",
    [min, max, lambda labels: min(labels, key=lambda label: zlib.crc32(label.encode()))],
    ids=["first in the alphabet", "last in the alphabet", "a secret one"],
)
def test_a_pair_with_a_fixed_rule_always_agrees_and_soon_earns_next_to_nothing(ann, bob, rule):
    scores = []
    for _ in range(5):
        pair_up(ann, bob)
        play_out(ann, bob, lambda player: rule(player.answers))
        scores.append(ann.match.points)
    assert sum(scores[-2:]) < 15


def test_playing_one_partner_again_and_again_adds_little(ann, bob):
    scores = []
    for _ in range(4):
        pair_up(ann, bob)
        play_out(ann, bob)
        scores.append(ann.match.points)
    assert "As a repeat today" in ann.text
    assert ann.points < sum(scores[:3]) + scores[3] / 2
    assert f"Ann (you): {max(scores)} points" in ann.press("Leaderboard").text


def test_the_week_counts_the_best_five_matches_with_different_partners():
    monday = scoring.FIRST_MONDAY + 100 * WEEK
    strangers = [PastResult(person, False, 10 * person, monday, person) for person in range(1, 6)]
    friends = [PastResult(person, True, 70, monday, person) for person in range(6, 9)]
    last_week = [PastResult(9, False, 99, monday - 1, 9)]
    assert scoring.week_score(strangers * 2 + friends + last_week, monday + DAY) == 70 + 140


def test_the_leaderboard_lists_named_players_who_are_no_guests_and_starts_afresh_each_week(
    ann, player, clock
):
    guest = player()
    pair_up(ann, guest)
    play_out(ann, guest)
    assert "1. Ann" in guest.press("Leaderboard").text
    assert "You (not listed)" in guest.press("Choose a name").say("Gus").text
    assert "Gus (you)" in guest.press("Pass the check").solve().text
    clock.advance(WEEK)
    assert "Nobody is on" in ann.say("/play Top").text


def test_a_ban_takes_a_player_off_the_leaderboard(ann, bob, database):
    pair_up(ann, bob)
    play_out(ann, bob)
    with database.write() as connection:
        bans.ban(connection, bob.person, 1, 0)
    leaderboard = ann.press("Leaderboard").text
    assert "1. Ann" in leaderboard
    assert "Bob" not in leaderboard


def test_old_matches_are_removed_and_their_votes_stay(ann, manager):
    ann.alone().play_out()
    manager.clock.advance(MATCHES_KEPT_SECONDS + DAY)
    asyncio.run(forget_old_matches(Turns(manager)))
    assert "Choose a topic" in ann.press("Play again").text
    assert len(exported(manager)) == 2


@pytest.fixture
def select_questions(manager):
    snapshot = manager.snapshots.catch_up("cameras")
    turns, now = Turns(manager), manager.clock()
    agenda = asyncio.run(turns.write(lambda c: manager.snapshots.agenda(c, snapshot, now)))

    def select(*profiles):
        selectors = (QuestionSelector(agenda, "", profiles, Random(seed)) for seed in range(20))
        return [[selector.for_two() for _ in range(4)] for selector in selectors]

    return select


def test_a_match_with_nothing_but_opinions_has_every_kind_of_them(select_questions):
    for questions in select_questions(Profile(), Profile()):
        assert {q.kind for q in questions} == {"score", "choice", "strength", "pick"}


def test_items_that_both_know_come_first_and_unknown_ones_never(select_questions):
    matches = select_questions(Profile(known={1, 2, 3, 4}), Profile(known={3, 4, 5}, unknown={1}))
    asked = Counter(item for questions in matches for q in questions for item in q.items)
    assert {item for item, _ in asked.most_common(2)} == {3, 4}
    assert asked[1] == 0


def test_a_guest_is_offered_to_keep_their_answers_only_if_some_were_stored(ann, player):
    guest, alone = player(), player()
    guest.say(f"/play {ann.invite()}")
    play_out(ann.look(), guest)
    assert "None of yours were kept" in guest.text
    assert "Keep my answers" not in guest.labels
    assert "Keep my answers" in alone.alone().play_out().labels


def test_help_promises_no_point_for_a_pick_by_itself(ann):
    assert "earns through the score that follows" in ann.say("/task").say("/help").text
    assert "You score when your partner agrees" in ann.alone().say("/help").text
