"""Any ordinary way of saying stop ends the pushes, and a push takes no open choice away."""

import pytest

from domain.community.tasks.stopping import asks_to_stop
from domain.durations import DAY, HOUR, MINUTE
from tests.support.contributors import tick

STOPPED = "I will send nothing unasked"


@pytest.fixture
def subscriber(invited):
    return invited(queued=True).say("/subscribe").press("Done")


def pushed_after(person, seconds):
    person.manager.clock.advance(seconds)
    tick(person.manager)
    return [screen.kind for screen in person.pushed()]


def test_the_stop_button_of_a_push_ends_the_pushes(subscriber):
    assert pushed_after(subscriber, 0) == ["task"]
    assert STOPPED in subscriber.press("Stop").text
    assert pushed_after(subscriber, 2 * DAY) == []


def test_the_stop_button_of_a_task_that_was_asked_for_only_leaves_it(subscriber):
    assert pushed_after(subscriber.say("/task").press("Stop"), DAY) == ["task"]


@pytest.mark.parametrize(
    "place", ["/start", "/find", "wildlife", "/task", "/review", "/play", "/add", "/data", "/name"]
)
def test_typing_stop_ends_the_pushes_in_any_dialog(subscriber, place):
    assert STOPPED in subscriber.say(place).say("Stop").text
    assert pushed_after(subscriber.say("/start"), DAY) == []


@pytest.mark.parametrize("words", ["/unsubscribe", "enough!", "Not interested", "stop asking me"])
def test_a_push_can_be_answered_with_other_words_for_stop(subscriber, words):
    pushed_after(subscriber, 0)
    assert STOPPED in subscriber.say(words).text


@pytest.mark.parametrize(
    "words",
    [
        "STOP!!",
        "please stop",
        "unsubscribe me",
        "I'd like to opt out",
        "I'm busy, stop sending me these messages",
        "don’t message me again",
        "how do I turn off notifications?",
        "I don't want any more messages, thanks",
        "leave me alone",
        "mute this bot",
        "I'd rather not get these messages",
    ],
)
def test_these_words_ask_to_stop_anywhere(words):
    assert asks_to_stop(words, "anywhere")


@pytest.mark.parametrize(
    "wish",
    [
        "a camera for stop motion",
        "stop motion",
        "one stop better in low light",
        "it must stop action, under 900",
        "low f-stop",
        "no more than 500",
        "stop asking questions",
    ],
)
def test_a_wish_with_such_a_word_leaves_the_pushes_on(subscriber, wish):
    assert STOPPED not in subscriber.say("/find").say(wish).text
    assert pushed_after(subscriber.say("/start"), DAY) == ["task"]


def test_stopping_takes_back_a_follow_up_in_another_advisor(invited, teas):
    teas("Assam")
    person = invited(queued=True).say("nikon z8").press("I'll take this one", "Ask me about it")
    assert pushed_after(person.say("/start teas").say("stop"), 14 * DAY) == []


def test_a_question_is_left_in_peace_and_later_only_gets_a_notice(subscriber):
    subscriber.say("/data").press("Delete my data")
    assert pushed_after(subscriber, 20 * MINUTE) == []
    assert pushed_after(subscriber, HOUR) == ["notice", "question"]
    assert "Everything is deleted" in subscriber.press("Delete everything").text


def test_the_first_push_waits_until_the_settings_are_done(invited):
    person = invited(queued=True).say("/subscribe")
    assert pushed_after(person, 0) == []
    assert pushed_after(person.press("1 a week", "Quiet hours", "None"), 20 * MINUTE) == []
    assert pushed_after(person.press("Done"), 0) == ["task"]


def test_settings_that_were_left_open_stay_below_the_first_push(invited):
    person = invited(queued=True).say("/subscribe")
    assert pushed_after(person, HOUR) == ["task"]
    assert person.press("1 a week").button("1 a week").selected


def test_a_push_leaves_a_form_open(subscriber):
    subscriber.say("/review nikon z8").answer()
    assert pushed_after(subscriber, DAY) == ["notice", "task"]
    assert "(3 of" in subscriber.answer().question
