"""A deletion takes a person out of what is stored for others, and costs those others nothing."""

from dataclasses import replace

import pytest

from bot.wiring import DIALOGS
from dialogs.core.events import Text
from domain.community.quotes import MARK, Quote
from domain.durations import DAY
from domain.store.conversations import outbox
from domain.store.db import tables
from scheduler.jobs.housekeeping import tidy
from scheduler.jobs.refit import refit
from scheduler.runtime.turns import Turns
from tests.account.people import delete, history_of, holders, post, rows, suggest
from tests.games.playing import both_say, pair_up, play_out, wait

NAME, POST, ITEM = 'Zq"name\\', "Zqpost " + "and more " * 9 + "zqend", "Zqitem 9"
#: These would take the texts away before every dialog has shown them.
VERDICTS = ("Approve", "Decline", "Remove", "Vouch")


@pytest.fixture
def leaver(player):
    return player(NAME)


def test_a_partner_keeps_the_match_and_the_points_without_the_name_or_the_answers(
    leaver, bob, database
):
    pair_up(leaver, bob)
    answer = leaver.sensible
    both_say(leaver, bob, answer, "Pass")
    assert f"You passed, and {NAME} said {answer}." in bob.look().text
    play_out(leaver, bob)
    points = bob.look().points
    delete(leaver)
    assert not holders(database, "zq")
    assert "You passed, and Someone said [deleted]." in history_of(bob)
    assert bob.points == points > 0
    assert f"You score {points} points" in bob.say("/help").text
    assert "Your partner has moved on" in bob.press("Rematch").text
    assert f"Bob (you): {points} points" in bob.press("Leaderboard").text


def test_a_partners_reason_goes_with_them(leaver, bob):
    pair_up(leaver, bob)
    leaver.play(leaver.sensible, "Best on balance")
    assert f"{NAME}'s reason: Best on balance" in bob.play("Pass").text
    delete(leaver)
    assert "Best on balance" not in history_of(bob)
    assert rows(bob, "SELECT 1 FROM game_pick") == []


def test_the_weeks_score_keeps_each_deleted_partner_apart(ann, bob, player):
    cat, total = player("Cat"), 0
    for partner in (ann, bob):
        pair_up(partner, cat)
        play_out(partner, cat)
        total += cat.match.points
        delete(partner)
    total += cat.alone().play_out().match.points
    assert f"Cat (you): {total} points" in cat.say("/play top").text


def test_a_partner_who_is_left_in_the_middle_keeps_the_points(leaver, bob):
    pair_up(leaver, bob)
    both_say(leaver, bob, leaver.sensible)
    delete(leaver)
    assert f"keep your {bob.look().points} points" in bob.text


@pytest.mark.parametrize("goes_on", [True, False], ids=["moving", "waiting"])
def test_a_recording_goes_with_its_author_even_while_it_is_played(leaver, bob, database, goes_on):
    leaver.alone().play_out()
    wait(7, bob.queue())
    assert NAME in bob.press("Play with a recording").text
    bob.choose("Pass")
    delete(leaver)
    assert not holders(database, "zq")
    assert rows(bob, "SELECT person_id FROM game_seat") == [(bob.person,)]
    assert "You passed." in bob.say("/help").text
    if goes_on:
        bob.play(bob.sensible)
    wait(60, bob)
    assert "The recording had to go" in bob.screen.text


@pytest.mark.parametrize("votes_per_step", [1, 300])
def test_points_for_agreeing_stay_when_the_others_votes_go(
    player, database, monkeypatch, votes_per_step
):
    votes = tables.core(tables.VoteTable)
    rules = replace(tables.rules_of(votes), rows_per_step=votes_per_step)
    monkeypatch.setitem(votes.info, "personal", rules)
    voters = [player(f"Voter {number}") for number in range(4)]
    for voter in voters:
        voter.say("/review nikon z8").answer("100%")
    refit(database, "cameras")
    stays, *leavers = voters
    points = stays.points
    for leaver in leavers:
        delete(leaver)
    for _ in range(2):
        refit(database, "cameras")
        assert stays.points == points > 1


@pytest.mark.parametrize("role", ["invited", "verified"])
def test_no_dialog_stores_another_persons_name_or_words_for_its_reader(player, database, role):
    """This opens every command, and presses each button that it offers, so new dialogs are met."""
    leaver = player().join(role).say(f"/name {NAME}")
    suggest(post(leaver.alone().play_out(), POST), ITEM).say("/task").answer()
    reader = player(queued=True).join("admin")
    for command in (f"/{name}" for dialog in DIALOGS for name in dialog.commands):
        for label in reader.say("/start").say(command).labels:
            again = reader.say("/start").say(command)
            if label in again.labels and again.button(label).id and label not in VERDICTS:
                reader.press(label)
    for typed in (
        f"/routing {NAME.upper()}",
        # A name that still waits would not be refused, and would become the reader's own.
        f"/name {NAME}" if role == "invited" else "/me",
        f"/routing  {NAME} ",
        "/posts",
        "/skip",
        "/add z q item 9",
    ):
        reader.say(typed)
    assert all(word in history_of(reader) for word in ('Zq\\"name', "Zqpost", "zqend", "Zqitem"))
    assert {person for _, person in holders(database, "zq")} == {leaver.person}
    delete(leaver)
    assert not holders(database, "zq")
    assert "zq" not in history_of(reader).lower()


def test_a_former_name_goes_too_and_a_similar_one_stays(ann, player, database):
    for one in (ann, player("Annabel")):
        one.say("/review nikon z8").answer()
    reader = player().say("/top")
    delete(ann.say("/name Other"))
    assert all(name in history_of(reader) for name in ("Someone", "Annabel"))
    assert '. Ann"' not in history_of(reader)


def test_a_quote_is_filled_in_for_a_repeated_event_and_for_the_outbox(leaver, player, database):
    leaver.say("/review nikon z8").answer()
    reader = player(queued=True)
    for _ in range(2):
        assert NAME in reader.send(Text("/top"), "once").text
    with database.read() as connection:
        assert "Zq" in outbox.waiting(connection, "test")[-1].screens
    delete(leaver)
    assert "1. Someone" in reader.send(Text("/top"), "once").text


def test_a_typed_reference_reads_nothing(leaver, bob):
    leaver.say("/review nikon z8").answer().say("/top")
    [(key,)] = rows(bob, "SELECT key FROM quote")
    assert "Zq" not in history_of(bob.say(f"{MARK}n{key}"))


def test_a_quote_cannot_be_put_into_a_text_by_mistake():
    with pytest.raises(TypeError, match=r"Turn\.quote"):
        _ = f"{Quote(1, 'Ann', 'name')} asks"


async def test_a_quote_lasts_as_long_as_the_last_turn_that_shows_it(ann, bob, manager, clock):
    ann.say("/review nikon z8").answer()
    for days in (20, 29):
        bob.say("/top")
        clock.advance(days * DAY)
    await tidy(Turns(manager))
    assert "1. Ann" in history_of(bob)
    clock.advance(3 * DAY)
    await tidy(Turns(manager))
    assert not rows(bob, "SELECT 1 FROM quote")
