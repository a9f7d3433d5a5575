"""CAPTCHAs, invitations and checks decide whose answers count."""

import time
from collections import Counter
from random import Random

import pytest

from dialogs.core.events import Press
from domain.community.lifetimes import INVITATION_SECONDS
from domain.community.trust import captcha
from domain.community.trust.integrity import CheckResult, CheckTally, integrity
from domain.durations import HOUR
from domain.store.people import contributors
from scheduler.jobs.refit import refit
from tests.support.chat import Chat
from tests.support.contributors import Contributor, exported, tick


def record_of(person):
    with person.manager.database.write() as connection:
        who = connection.exec_driver_sql(
            f"SELECT person_id FROM identity WHERE key = '{person.address.key}'"
        )
        return contributors.load(connection, who.scalar_one())


def test_a_guests_first_task_starts_with_a_captcha(guest):
    assert guest.say("/task").screen.kind == "captcha"
    assert guest.solve().screen.kind == "task"
    assert guest.say("/cancel").say("/task").screen.kind == "task"


def test_shopping_never_needs_a_captcha_even_after_failing_them(guest):
    guest.say("/task").say("AAAAA").say("AAAAA").say("AAAAA")
    assert guest.say("wildlife under 1500").say("/results").results


def test_retries_are_limited_and_each_has_a_new_challenge(guest, clock):
    secrets = [guest.say("/task").screen.blocks[0].secret]
    secrets += [
        guest.say("wrong").screen.blocks[0].secret for _ in range(captcha.TRIES_BEFORE_LOCKOUT - 1)
    ]
    assert len(set(secrets)) == captcha.TRIES_BEFORE_LOCKOUT
    assert "Try again in 10 minutes" in guest.say(secrets[0]).text
    assert guest.say("/task").screen.kind != "captcha"
    clock.advance(captcha.FIRST_LOCKOUT_SECONDS)
    guest.press("Try again").say("x").say("x").say("x")
    assert "Try again in 20 minutes" in guest.text


def test_fishing_for_an_easy_challenge_counts_as_failing(guest):
    guest.say("/task")
    for _ in range(7):
        guest.press("Another picture")
    assert "too many tries" in guest.text


def test_each_picture_that_uses_a_try_is_announced_first(guest):
    guest.say("/task")
    for _ in range(captcha.FREE_SWAPS):
        assert "left before a wait" not in guest.text
        guest.press("Another picture")
    for left in ("3 tries", "2 tries", "1 try"):
        assert f"{left} left before a wait of 10 minutes" in guest.screen.text
        assert "another picture now uses a try" in guest.screen.text
        guest.press("Another picture")
    assert "Try again in 10 minutes" in guest.text


def test_the_best_guess_passes_less_than_once_in_a_thousand():
    random = Random(0)
    secrets = Counter(captcha.picture_challenge(random).secret for _ in range(20_000))
    assert max(secrets.values()) < 20


def test_only_someone_who_is_established_is_told_that_their_answers_count(guest, invited):
    for text in (guest.say("/task").text, guest.solve().text, guest.say("/verify").text):
        assert "answers count" not in text
    assert "They count a little for now" in guest.text
    assert "Your answers count." in invited().say("/verify").text


def test_a_guests_answer_is_held_until_they_pass(guest, manager, database):
    def has_answers():
        refit(database, "cameras")
        knowledge = manager.snapshots.catch_up("cameras").knowledge.values()
        return any(k.tally.count.any() or k.newcomers is not None for k in knowledge)

    guest.say("/subscribe").press("Done").be_present()
    tick(manager)
    assert guest.pushed()[-1].kind == "task"
    assert guest.answer().screen.kind == "captcha"
    assert exported(manager) == []
    assert not has_answers()
    guest.solve()
    assert len(exported(manager)) == 1
    assert has_answers()


def test_an_invitation_works_once_and_expires(crowdpick, manager, clock):
    codes = [crowdpick("invite").stdout.split()[-1] for _ in range(2)]
    clock.now = time.time()
    assert Chat(manager, "first").say(f"/join {codes[0]}").say("/task").screen.kind == "task"
    assert "not valid" in Chat(manager, "second").say(f"/join {codes[0]}").text
    clock.advance(INVITATION_SECONDS + 60)
    assert "not valid" in Chat(manager, "third").say(f"/join {codes[1]}").text


def tap_hastily(person, taps):
    """Taps the first answer without pausing, and returns the kind of each next screen."""
    kinds = []
    for _ in range(taps):
        if person.screen.kind == "task":
            kinds.append(person.press(person.answers[0]).screen.kind)
    return kinds


def test_whoever_taps_like_a_bot_meets_another_captcha_unless_invited(guest, invited):
    assert tap_hastily(guest.say("/task").solve(), 15)[-1] == "captcha"
    assert record_of(guest).integrity <= 0.5
    assert guest.solve().screen.kind == "task"
    assert tap_hastily(invited().say("/task"), 30) == ["task"] * 30


@pytest.fixture
def person_at_check(teas, invited):
    """Makes a contributor who is looking at a check on a black tea."""
    teas(*(f"Tea {number}" for number in range(60)))
    return lambda: invited("teas").say("/task").work_until("A quick check", "75%")


def test_an_answer_to_a_check_is_no_vote_and_finishes_no_task(person_at_check, manager):
    person = person_at_check()
    before = exported(manager, "teas")
    person.answer("Black")
    assert exported(manager, "teas") == before


def test_a_checks_result_is_told_only_once_it_can_no_longer_be_undone(person_at_check):
    person = person_at_check().answer("Green")
    assert "catalogue" not in person.text
    assert record_of(person).integrity < 1
    person.press("Undo").answer("Black")
    assert record_of(person).integrity == 1
    assert "You were right" in person.answer().text
    assert "Undo" not in person.say("/me").say("/task").labels


def test_a_guesser_loses_all_weight_and_their_answers_stay(person_at_check, manager, database):
    person = person_at_check()
    for _ in range(3):
        person.answer("Green").work_until("A quick check", "75%")
    person.answer("Green")
    refit(database, "teas")
    knowledge = manager.snapshots.catch_up("teas").knowledge["time"]
    assert knowledge.tally.count.sum() == len(exported(manager, "teas")) > 0
    assert not knowledge.cell(0).votes.any()
    assert "do not count at present, because checks went wrong" in person.say("/me").text


def test_a_disputed_check_that_many_fail_is_retired_and_shown_to_admins(teas, invited, monkeypatch):
    monkeypatch.setattr("domain.community.tasks.check_questions.CHECK_AFTER", 0)
    monkeypatch.setattr("domain.community.tasks.check_questions.CHECK_CHANCE", 1)
    teas("Sencha")

    def fail():
        person = invited("teas").say("/review Sencha").answer().say("/task")
        return person.answer("Green").say("/task")

    people = [fail(), fail(), fail()]
    assert "my catalogue has “leaf Black” for the Sencha" in people[0].text
    assert all(record_of(person).integrity < 1 for person in people)
    people[0].send(Press(people[0].button("The catalogue is wrong").id))
    assert all(record_of(person).integrity == 1 for person in people)
    assert "A quick check" not in invited("teas").say("/review Sencha").answer().say("/task").text
    shown = invited("teas").join("admin").say("/checks").text
    assert "Sencha: Leaf, retired, disputed by 1" in shown
    assert "0 agreed and 3 did not, most saying Green" in shown


def test_integrity_forgives_a_slip_and_not_guessing():
    right, wrong = CheckResult(True, 4), CheckResult(False, 4)
    assert integrity([], 1, 2, False) == integrity([right] * 4 + [wrong], 1, 0, False) == 1
    assert integrity([right, wrong, wrong, wrong] * 3, 1, 0, False) < 0.05
    assert integrity([wrong] * 9 + [right] * 20, 1, 0, False) == 1
    assert integrity([], 1, 11, False) == 0.25


def test_an_answer_is_timed_from_when_its_task_was_shown_and_a_push_is_not_timed(manager, clock):
    person = Contributor(manager, "slow").join().say("/subscribe").press("Done").be_present()
    tick(manager)
    person.pushed()
    clock.advance(5 * HOUR)
    person.answer().say("/review nikon z8").answer()
    assert [row.seconds for row in exported(manager)] == [None, 5]


@pytest.mark.parametrize(
    ("right", "wrong", "disputed", "retired", "expected"),
    [
        (2, 3, 1, 0, True),
        (2, 3, 0, 0, False),
        (3, 3, 1, 0, False),
        (0, 2, 2, 0, False),
        (9, 1, 0, 1, True),
    ],
)
def test_a_check_is_retired_for_good_once_it_is_disputed_and_a_majority_of_three_fail_it(
    right, wrong, disputed, retired, expected
):
    assert CheckTally(1, "leaf", right, wrong, disputed, retired).should_retire == expected
