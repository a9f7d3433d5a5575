import re

import pytest

from domain.community.games import waiting
from domain.community.games.career import FIRST_SETTLING_SECONDS
from domain.community.games.match import ALONE_SECONDS
from domain.community.games.questions import STEPS
from domain.durations import HOUR
from domain.files.votes import VoteRow
from domain.store.learning import votes
from scheduler.jobs.refit import refit
from tests.games.playing import pair_up, play_out, wait
from tests.support.contributors import exported


def as_advised(player):
    return player.asked.labels[player.asked.advice.options[0]]


def import_votes(manager, *scores, first=0):
    """Imports a score for every tea from each of a few people."""
    teas = manager.snapshots.catch_up("teas")
    rows = [
        VoteRow(f"c{person}", item.id, "time", "morning", score, None, "import")
        for person, score in enumerate(scores, first)
        for item in teas.items
    ]
    votes.import_rows(manager.database, teas.id, rows, manager.clock())
    refit(manager.database, "teas")


@pytest.mark.parametrize("choose", [min, max])
def test_on_a_new_installation_every_round_ends_with_a_result_and_says_why(ann, choose):
    ann.alone()
    for _ in range(8):
        question = ann.asked
        ann.play(choose(question.labels))
        assert ann.screen.text[0] in "✓✗"
        assert question.advice.remarks[0].text in ann.text
    kinds = [round.question.kind for round in ann.match.rounds]
    assert (kinds.count("request"), kinds.count("catch")) == (4, 2)


def test_a_player_who_answers_as_the_advisor_would_wins_every_round(ann, manager):
    ann.alone().play_out(as_advised)
    assert "8 of 8 rounds won" in ann.text
    assert ann.points == ann.match.points > 60
    assert len(exported(manager)) == 2


def test_a_single_player_matches_the_majority_and_sees_the_spread(teas, player, manager):
    teas("Assam", "Ceylon")
    import_votes(manager, 0.75, 0.8, 0.7, STEPS[-1])
    ann = player("Ann", recommender="teas").alone().choose("Good")
    assert "Most people said Good too. +8 points" in ann.text
    assert "Good (you): ██████ 3\nExcellent: ██ 1" in ann.text
    ann.press("Next round").play_out(lambda p: "Weak" if "Weak" in p.answers else "Pass")
    assert "morning: Good (the crowd, 3 of 4)" in ann.text


def dissenter(teas, player, manager):
    """Makes a player who differs from the advisor, on a tea that too few have judged to settle."""
    teas("Assam")
    import_votes(manager, 1, 1)
    return player("Ann", recommender="teas").alone().choose("Weak")


def test_whoever_differs_from_the_advisor_gets_the_points_once_the_crowd_agrees(
    teas, player, manager
):
    ann = dissenter(teas, player, manager)
    assert "If the crowd comes to side with you, you still get 8 points" in ann.text
    assert ann.look().points == 0
    ann.say("/find")
    import_votes(manager, *[0.25] * 5, first=2)
    before = ann.points
    manager.clock.advance(FIRST_SETTLING_SECONDS)
    assert ann.look().points == before + 8
    assert "It sided with you on 1: +8 points" in ann.say("/play").text
    assert "(you): 8 points" in ann.say("/play top").text
    assert ann.points == before + 8


def test_a_wager_against_the_majority_earns_nothing(teas, player, manager):
    ann = dissenter(teas, player, manager).look()
    import_votes(manager, 1, first=2)
    assert "It sided with you on 0: +0 points" in ann.say("/play").text


def test_a_question_that_nothing_could_score_is_not_put_to_a_single_player(teas, player):
    teas("Assam", "Ceylon")
    assert "no new question" in player(recommender="teas").alone().text


def test_an_unreadable_career_starts_afresh_and_costs_no_points(ann, database):
    first = ann.alone().play_out().points
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE game_career SET state = '{'")
    assert f"Ann (you): {first} points" in ann.say("/play top").text
    assert ann.alone().play_out().points == first + ann.match.points


def test_when_the_questions_run_out_the_player_is_told(teas, player, manager):
    teas("Assam")
    import_votes(manager, 0.75, 0.75, 0.75)
    ann = player(recommender="teas").alone().play_out()
    assert "no new question" in ann.press("Play again").text


def test_with_nobody_there_and_no_recording_the_single_player_game_is_offered_and_starts(ann):
    wait(waiting.OFFER_SECONDS, ann.queue())
    assert ann.button("Play on my own").role == "continue"
    assert "record" not in ann.text
    wait(waiting.STRANGER_WAIT_SECONDS, ann)
    assert "on your own" in ann.text


def test_a_stranger_can_still_come_after_the_offer(ann, bob):
    wait(waiting.OFFER_SECONDS, ann.queue())
    bob.queue()
    assert "with Bob" in ann.press("Play on my own").text


def test_a_recording_is_a_real_persons_answers_labelled_and_never_counted_again(
    ann, bob, player, manager
):
    ann.alone().play_out()
    answers = [round.question.labels[round.moves[0][0]] for round in ann.match.rounds]
    before, points = exported(manager), ann.points
    wait(waiting.OFFER_SECONDS, bob.queue())
    assert "recorded partner: the earlier answers of Ann" in bob.press("Play with a record").text
    for label in answers:
        assert "Recorded partner" in bob.onward().text
        assert "You both said" in bob.play(label).text
    assert ann.look().points == points
    assert len(exported(manager)) == 2 * len(before)
    wait(waiting.OFFER_SECONDS, bob.onward().press("Play again"))
    assert "record" not in bob.text


def test_nobody_gets_a_recording_of_their_own_match(ann, bob):
    pair_up(ann, bob)
    play_out(ann, bob)
    wait(waiting.OFFER_SECONDS, ann.press("New partner"))
    assert "record" not in ann.text


def test_a_game_that_is_left_open_ends_without_a_message(ann, manager):
    ann.alone().play(as_advised(ann)).onward()
    manager.clock.advance(ALONE_SECONDS + HOUR)
    assert ann.look().points == 7
    assert ann.screen.kind == "game_round"
    assert ann.press(ann.answers[0]).screen.kind == "game_over"


def test_the_papers_example_of_three_cameras_makes_a_game(worked_example, player):
    ann, bob = (player(recommender="dslr") for _ in range(2))
    pair_up(ann, bob)
    play_out(ann, bob)
    assert len(ann.match.rounds) == 8


def test_asking_for_another_game_during_a_match_says_why_it_does_not_start(ann):
    assert "You are in a match" in ann.alone().say("/play friend").text
    assert "Pass" in ann.labels


def test_a_game_alone_waits_for_hours(ann, manager):
    ann.alone().play(ann.sensible)
    manager.clock.advance(12 * HOUR)
    assert "That is the match!" in ann.look().play_out().text


def test_a_repeated_game_promises_only_the_points_that_it_can_add(ann):
    for _ in range(9):
        summary = (
            ann.alone().play_out(lambda p: as_advised(p) if p.match.at % 2 else p.sensible).text
        )
        match = ann.match
        at_stake = sum(one.points for one in match.rounds if one.outcome == "pending")
        promised = re.search(r"Up to (\d+) more", summary)
        assert (int(promised[1]) if promised else 0) <= at_stake * match.seats[0].share + 1.5
        assert "adds 0 points" not in summary
    assert "adds nothing to your total" in summary
