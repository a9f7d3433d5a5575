"""Any ordinary way of saying stop ends the pushes, and a push takes no open choice away."""

import tomllib
from pathlib import Path

import pytest

from domain.community.tasks.stopping import stop_verdict
from domain.durations import DAY, HOUR, MINUTE
from tests.account.people import rows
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
    assert stop_verdict(words, "search") == "stop"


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


@pytest.mark.parametrize("half", ["tuned", "held_out"])
@pytest.mark.parametrize("place", ["task", "push"])
def test_no_wish_to_stop_passes_for_an_answer_and_no_answer_stops(half, place):
    said = tomllib.loads(Path(__file__).with_name(f"stop_messages_{half}.toml").read_text("utf-8"))
    assert [one for one in said["stops"] if stop_verdict(one, place) == "other"] == []
    assert [one for one in said["answers"] if stop_verdict(one, place) == "stop"] == []
    assert sum(stop_verdict(one, place) == "unsure" for one in said["answers"]) <= 3


@pytest.mark.parametrize(
    "words",
    [
        "I've had enough of these questions",
        "turn these off",
        "enough, turn these off",
        "not interested anymore, thanks",
    ],
)
@pytest.mark.parametrize("way", ["pushed question", "question", "score", "why"])
def test_a_wish_to_stop_is_never_kept_as_an_answer(subscriber, invited, way, words):
    if "question" in way:
        invited().say("/ask does the R50 overheat when filming?")
    if way == "pushed question":
        pushed_after(subscriber.say("/know R50").say("/start"), HOUR)
    else:
        subscriber.say("/task" if way == "question" else "/review nikon z8")
    if way == "why":
        subscriber.answer().press("Say why")
    assert ("overheat" in subscriber.screen.text) == ("question" in way)
    assert STOPPED in subscriber.say(words).text
    assert not rows(subscriber, "SELECT id FROM question_answer UNION SELECT id FROM reason")
    assert pushed_after(subscriber, 2 * DAY) == []


@pytest.mark.parametrize("words", ["Turn it off", "The app nags, turn off notifications"])
def test_words_that_may_be_either_are_asked_about_and_kept(subscriber, invited, words):
    invited().say("/ask what helps when the R50 overheats?")
    assert "stop sending you" in subscriber.say("/task").say(words).text
    assert not rows(subscriber, "SELECT id FROM question_answer")
    assert "Answer sent" in subscriber.press("It is my answer").text
    assert words in invited().say("/question 1").text
    assert pushed_after(subscriber.say("/start"), DAY) == ["task"]


@pytest.mark.parametrize(
    "words",
    [
        "about a stop",
        "mine broke in a month, don't ask",
        "no subscription",
        "you don't need a subscription",
        "why are you asking?",
        "I don't want to answer this question",
        "don't unsubscribe me",
    ],
)
def test_these_words_alone_stop_nothing(words):
    assert stop_verdict(words, "task") != "stop"
    assert stop_verdict(words, "search") == "other"


def test_words_that_were_asked_about_can_end_the_pushes(subscriber):
    subscriber.say("/review nikon z8").say("I'm done with this")
    assert STOPPED in subscriber.press("Stop the messages").text
    assert pushed_after(subscriber, 2 * DAY) == []


def test_stopping_takes_back_a_follow_up_in_another_advisor(invited, teas):
    teas("Assam")
    person = invited(queued=True).say("nikon z8").press("I'll take this one", "Ask me about it")
    assert pushed_after(person.say("/start teas").say("stop"), 14 * DAY) == []


def test_a_question_is_left_in_peace_and_later_only_gets_a_notice(subscriber):
    subscriber.say("/data").press("Delete my data")
    assert pushed_after(subscriber, 20 * MINUTE) == []
    assert pushed_after(subscriber, HOUR) == ["notice", "question"]
    assert "Everything is deleted" in subscriber.press("Delete everything").text


def test_the_first_push_waits_for_someone_who_is_changing_the_settings(invited):
    person = invited(queued=True).say("/subscribe")
    assert pushed_after(person.press("1 a week", "Quiet hours", "None"), 20 * MINUTE) == []
    assert pushed_after(person.press("Done"), 0) == ["task"]


def test_the_first_push_comes_with_the_next_round_and_has_the_settings_below_it(invited):
    person = invited(queued=True).say("/subscribe")
    assert pushed_after(person, 0) == ["task"]
    assert person.press("1 a week").button("1 a week").selected


def test_a_push_leaves_a_form_open(subscriber):
    subscriber.say("/review nikon z8").answer()
    assert pushed_after(subscriber, DAY) == ["notice", "task"]
    assert "(3 of" in subscriber.answer().question
