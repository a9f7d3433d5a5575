"""Questions reach people who may know, through /task and pushes."""

import pytest

from domain.durations import HOUR, MINUTE
from tests.questions.people import ONLY_IN_4K, OVERHEATING, REWORDED, heard


def subscriber(invited, knows=None):
    person = invited().be_present()
    return (person.say(f"/know {knows}") if knows else person).say("/subscribe").press("Done")


def test_a_push_goes_to_who_knows_the_item_and_never_to_the_asker(asker, invited):
    asker.be_present().say("/know R50").say("/subscribe").press("Done")
    others, owner = [subscriber(invited) for _ in range(3)], subscriber(invited, "R50")
    assert OVERHEATING in heard(owner)
    assert owner.screen.kind == "task"
    assert not any(OVERHEATING in heard(person) for person in (asker, *others))
    assert OVERHEATING not in asker.say("/task").text
    owner.say(ONLY_IN_4K)
    assert ONLY_IN_4K in heard(asker)


def test_a_question_waits_for_an_owner_who_is_due_soon(invited, clock):
    owner = subscriber(invited, "R50")
    heard(owner)
    owner.press("Skip").say("/start")
    invited().say(f"/ask {OVERHEATING}")
    assert OVERHEATING not in heard(subscriber(invited))
    clock.advance(4 * HOUR)
    assert OVERHEATING in heard(owner)


@pytest.mark.parametrize("reply", ["I don't know", "I don't know this camera", "Skip"])
def test_not_knowing_passes_it_to_the_next_person(asker, invited, reply):
    first = subscriber(invited)
    assert OVERHEATING in heard(first)
    assert OVERHEATING not in first.say(reply).say("/task").text
    assert OVERHEATING in heard(subscriber(invited))
    assert "No answer yet" in asker.say("/questions").text


def test_stop_is_no_answer(asker, invited):
    person = subscriber(invited)
    heard(person)
    assert "nothing unasked" in person.say("stop").text
    assert "No answer yet" in asker.say("/questions").text


def test_a_task_is_on_the_persons_own_item_first(asker, invited):
    invited().say(f"/ask {REWORDED}").say("/ask is the Z30 menu confusing?")
    assert "Z30 menu" in invited().say("/know Z30").say("/task").text


def test_after_three_passes_only_known_items_are_asked_about(invited):
    shopper = invited()
    for item in ("R50", "R10", "R8", "R7"):
        shopper.say(f"/ask is the {item} loud?")
    assert "shopper asks" not in invited().say("/task").press("Skip", "Skip", "Skip").text


def test_a_question_that_was_left_comes_again(asker, invited):
    assert OVERHEATING in invited().say("/task").press("Stop").say("/task").text


def test_an_answer_can_be_undone(asker, author):
    assert OVERHEATING in author.press("Undo").text
    assert "Points: 0" in author.say("/me").text
    assert ONLY_IN_4K not in heard(asker)


@pytest.mark.parametrize("text", ["x" * 501, "...", "what do you mean?"])
def test_what_is_no_answer_leaves_the_question_open(asker, invited, text):
    person = invited().say("/task").say(text)
    assert not person.understood
    assert OVERHEATING in person.screen.text


def test_an_answer_may_begin_with_a_doubt_or_sound_like_a_wish(asker, invited):
    invited().say("/task").say("I don't know about 4K, but Canon under 500 g never does")
    assert "never does" in heard(asker)


def test_an_answer_to_a_withdrawn_question_is_not_kept(asker, invited):
    person = invited().say("/task")
    asker.press("Withdraw my question")
    assert "just been withdrawn" in person.say(ONLY_IN_4K).text


def test_a_question_replaces_an_open_push_at_the_pace_of_someone_who_knows(invited, clock):
    owner, other = subscriber(invited, "R50"), subscriber(invited)
    assert heard(owner)
    assert heard(other)
    invited().say(f"/ask {OVERHEATING}").say("/ask is the Z30 menu confusing?")
    clock.advance(HOUR)
    assert not heard(owner)
    clock.advance(3 * HOUR)
    assert OVERHEATING in heard(owner)
    invited().say("/ask is the R50 loud?")
    clock.advance(5 * HOUR)
    assert not heard(owner) + heard(other)


def test_a_question_on_ones_own_item_follows_an_answered_push(invited):
    owner, other = subscriber(invited, "R50"), subscriber(invited)
    assert heard(owner)
    assert heard(other)
    invited().say(f"/ask {OVERHEATING}")
    assert OVERHEATING not in other.answer().text
    assert OVERHEATING in owner.answer().text
    assert "Thank you" in owner.say(ONLY_IN_4K).text


def test_a_changed_answer_is_told_at_once_but_cannot_flood(asker, author, invited, clock):
    reader = invited().say(OVERHEATING)
    assert ONLY_IN_4K in heard(asker)
    author.press("Undo").say("No, never.")
    clock.advance(MINUTE)
    for person in (asker, reader):
        text = heard(person)
        assert "taken back" in text
        assert text.count("No, never.") == 1
    assert ONLY_IN_4K not in reader.say("/news").text
    author.press("Undo")
    clock.advance(MINUTE)
    assert not heard(asker)
    clock.advance(HOUR)
    assert "was taken back" in heard(asker)


@pytest.mark.parametrize("verdict", ["This helped", "It did not help"])
def test_did_it_help_is_asked_until_it_is_answered(asker, author, invited, clock, verdict):
    asker.say("/start").press("Did it help?", verdict)
    assert ONLY_IN_4K not in asker.say("/start").text
    assert "Did it help?" not in asker.say("/news").labels
    assert ONLY_IN_4K in asker.text
    clock.advance(MINUTE)
    invited().say("/task").say("Never had that.")
    assert "Did it help?" in asker.say("/start").labels


def test_the_news_of_the_latest_answer_says_if_people_disagree(asker, invited):
    for said in ("Yes, within half an hour", "No, mine never has"):
        invited().say("/know R50").say("/task").say(said)
    assert "People disagree on this." in asker.say("/news").text
