"""A shopper asks the crowd, and the next one finds the answer in other words."""

import pytest

from dialogs.core.events import Press
from domain.community.questions import threads
from domain.durations import DAY
from tests.questions.people import (
    ASK,
    ONLY_IN_4K,
    OVERHEATING,
    REWORDED,
    THE_SAME,
    heard,
    search_of,
)
from tests.support.chat import Chat
from tests.support.contributors import Contributor


def test_one_tap_asks_what_the_data_cannot_answer(invited):
    shopper = invited().say(OVERHEATING)
    assert "I have no data" in shopper.text
    assert "I have your question" in shopper.press(ASK).text
    helper = invited().say("/task")
    assert helper.screen.kind == "task"
    assert f"A shopper asks about the Canon EOS R50:\n“{OVERHEATING}”" in helper.text
    assert "Answer sent, +1 point" in helper.say(ONLY_IN_4K).text
    assert ONLY_IN_4K in heard(shopper)


def test_what_the_data_answers_is_not_put_to_the_crowd(author, chat):
    assert ASK not in chat.say("does the R50 have 4K?").labels
    assert ONLY_IN_4K not in chat.text


@pytest.mark.parametrize("prefix", ["", "/ask "])
@pytest.mark.parametrize(
    "text",
    [
        REWORDED,
        "R50 overheating while recording",
        "does the R50's body get hot when recording video?",
    ],
)
def test_other_words_get_the_answer_at_once(author, chat, clock, prefix, text):
    clock.advance(2 * DAY)
    chat.say(prefix + text)
    assert f"1 person said yes, 2 days ago\n“{ONLY_IN_4K}”" in chat.text
    assert OVERHEATING in chat.text
    assert chat.understood
    assert "no data" not in chat.text
    assert search_of(chat).is_empty


@pytest.mark.parametrize(
    "text", ["does the R10 overheat when filming?", "is the R50 loud when filming?"]
)
def test_another_item_or_another_question_gets_no_answer(author, chat, text):
    assert ONLY_IN_4K not in chat.say(text).text
    assert ASK in chat.labels


def test_a_similar_question_is_not_passed_off_as_the_same(author, invited):
    shopper = invited().say(f"/ask {REWORDED}")
    assert "something similar" in shopper.text
    assert "I have your question" in shopper.press("That is not my question").text
    assert REWORDED in invited().say("/task").text


def test_it_and_the_first_one_are_on_the_screen(invited):
    shopper = invited().say("travel under 1000").say("/results")
    first, second = shopper.results[:2]
    before = search_of(shopper)
    assert first in shopper.say("does the first one overheat?").press(ASK).text
    shopper.press("Back", f"2. {second}")
    assert second in shopper.say("/ask is its strap comfortable?").text
    assert shopper.press("Back").screen.kind == "detail"
    assert search_of(shopper) == before


def test_a_question_during_the_interview_keeps_the_interview(chat):
    question = chat.say("/find").screen.text
    assert chat.say(OVERHEATING).screen.text == question
    assert chat.press(ASK, "Back").screen.text == question


def test_what_is_missing_is_asked_for(invited):
    shopper = invited().say("/ask")
    assert shopper.screen.kind == "input"
    assert "Which is it about?" in shopper.say("does it overheat?").text
    assert "I know no camera" in shopper.say("Flurble").text
    assert "Canon EOS R50\n“does it overheat?”" in shopper.say("R50").text
    assert "people who own the Nikon Z30" in shopper.say("/ask Z30").text


@pytest.mark.parametrize(
    ("text", "said", "choice"),
    [
        ("is the R50 or the Z30 nicer to hold?", "Which is it about?", "Nikon Z30"),
        ("does the Canon R999 overheat?", "I know no camera", None),
        ("does the Fujifilm X-T overheat?", "Which is it about?", None),
    ],
)
def test_several_unknown_or_ambiguous_items_are_asked_about(invited, text, said, choice):
    shopper = invited().say(f"/ask {text}")
    assert said in shopper.text
    if choice:
        assert "I have your question" in shopper.press(choice).text


def test_an_items_screen_leads_to_its_questions(author, chat):
    assert "1 answer" in chat.say("R50").press("Ask owners").text
    assert ONLY_IN_4K in chat.press(OVERHEATING).text


def test_repeated_questions_merge_and_go_first(invited):
    invited().say("/ask is the Z30 menu confusing?")
    first, second = invited().say(f"/ask {OVERHEATING}"), invited().say(f"/ask {THE_SAME}")
    invited().say("/ask is the a6400 strap comfortable?")
    assert "Someone has asked that too" in second.text
    assert "You have asked that already" in second.say(f"/ask {OVERHEATING}").text
    helper = invited().say("/task")
    assert "2 shoppers ask" in helper.text
    helper.say(ONLY_IN_4K)
    assert ONLY_IN_4K in heard(first)
    assert ONLY_IN_4K in heard(second)


def test_a_waiting_question_that_is_similar_is_joined_only_by_choice(asker, invited):
    joiner, other = (invited().say(f"/ask {REWORDED}") for _ in range(2))
    assert "something similar" in joiner.text
    assert "Asked by" not in other.text
    assert "Asked by 2 people" in joiner.press("I want to know that too").text
    assert REWORDED in other.press("That is not my question").text
    helper = invited().say("/task")
    assert f"2 shoppers ask about the Canon EOS R50:\n“{OVERHEATING}”" in helper.text
    helper.say(ONLY_IN_4K)
    assert ONLY_IN_4K in heard(joiner)
    assert ONLY_IN_4K not in heard(other)


def test_the_opposite_question_keeps_its_own_answers_and_askers(invited):
    invited().say("/ask is the R50 loud?")
    invited().say("/task").say("Yes, very.")
    shopper = invited().say("/ask is the R50 quiet?")
    assert "to that wording, not to yours" in shopper.text
    assert "Asked by" not in shopper.text
    assert "It did not help" not in shopper.labels
    shopper.press("That is not my question")
    invited().say("/task").say("No, it clacks.")
    text = invited().say("/ask Is the Canon R50 really quiet?").text
    assert "1 person said no" in text
    assert "Yes, very." not in text


@pytest.mark.parametrize("occasion", ["when charging", "when taking photos"])
def test_another_occasion_is_another_question(author, chat, occasion):
    assert ONLY_IN_4K not in chat.say(f"does the R50 overheat {occasion}?").text
    assert "I have your question" in chat.press(ASK).text


@pytest.mark.parametrize(("item", "is_known"), [("R50", False), ("a7 IV", True)])
def test_the_crop_in_video_is_not_the_sensors_size(chat, item, is_known):
    assert "4k" in chat.say(f"does the {item} crop when filming?").text.lower()
    assert "sensor" not in chat.text
    assert (ASK not in chat.labels) == is_known


def test_agreeing_and_disagreeing_answers_are_counted(author, invited, chat):
    invited().say("/task").say("Yep, in summer.")
    invited().say("/task").say("Never had that.")
    text = chat.say(REWORDED).text
    assert text.index("2 people said yes") < text.index("1 person said no")
    assert "People disagree" in text
    assert "shopper" not in invited().say("/task").screen.text


def test_the_author_hears_that_it_helped(asker, author, chat):
    heard(asker)
    asker.press("Did it help?", "This helped")
    assert "Your answer about the Canon EOS R50 has helped 1 shopper." in heard(author)
    chat.say(REWORDED).press("This helped").say(REWORDED).press("This helped")
    author.say(REWORDED).press("This helped")
    assert "Shoppers helped: 2" in author.say("/me").text
    chat.say(THE_SAME).press("It did not help")
    assert "Shoppers helped: 1" in author.say("/me").text


def test_it_says_when_nobody_is_there(admin, invited, clock):
    shopper = invited().say(f"/ask {OVERHEATING}")
    assert "Nobody has been answering" in shopper.text
    assert "Nobody has answered 1 question from shoppers" in heard(admin)
    clock.advance(threads.PATIENCE_SECONDS)
    assert f"Nobody has answered “{OVERHEATING}”" in heard(shopper) + heard(shopper)
    invited().say("/task")
    assert "waits for the next person" in shopper.say("/ask is the Z30 loud?").text
    invited().be_present().say("/subscribe")
    assert "1 person here can be sent" in shopper.say("/ask is the R8 loud?").text


def test_a_question_can_be_withdrawn(asker, invited):
    asker.say("/questions").press(OVERHEATING, "Withdraw my question")
    assert OVERHEATING not in invited().say("/task").text


def test_floods_are_limited_by_person_and_network(manager, monkeypatch, guest):
    items = ["R50", "R10", "R8", "R7", "Z30", "a6400"]
    replies = [guest.say(f"/ask is the {item} loud?").text for item in items]
    assert ["a day are the most" in reply for reply in replies] == [False] * 5 + [True]
    monkeypatch.setattr(threads, "MOST_FROM_NETWORK", 2)
    visitors = [Contributor(manager, f"v{at}", network=7) for at in range(3)]
    replies = [one.say(f"/ask {OVERHEATING}").text for one in visitors]
    assert ["Too many" in reply for reply in replies] == [False, False, True]
    assert "Asked by" not in replies[1]


@pytest.mark.parametrize(
    "text",
    ["/ask " + "x" * 400, "/ask #999999 hot?", "/ask ???", "/question 7 helped 9", "/question x"],
)
def test_bad_input_stores_nothing(manager, text):
    assert "error" not in Chat(manager).say(text).kinds
    assert "asked nothing yet" in Chat(manager).say("/questions").text


def test_a_second_opinion_shows_wishes_and_nothing_typed(invited):
    shopper = invited().say("travel under 1000, for my aunt Edna").say("/results")
    best = shopper.results[0]
    assert "Travel" in shopper.press("Second opinion").text
    shopper.press("Ask them")
    helper = invited().say("/task")
    assert "Travel · Up to $1,000" in helper.text
    assert "Edna" not in helper.text
    assert f"Why the {best}?" in helper.press(best).text
    helper.say("It fits a coat pocket.")
    assert f"Take the {best}. “It fits a coat pocket.”" in heard(shopper)
    invited().say("/task").press(best, "Skip")
    assert f"2 people would take the {best}" in shopper.say("/questions").press("Second").text
    assert "no longer there" in invited().say("/question 1").text


def test_a_reason_that_is_typed_before_the_pick_goes_with_it(invited):
    shopper = invited().say("travel under 1000").say("/results")
    best, reason = shopper.results[0], "I'd skip the R50 and go for the Sony, lenses are cheaper"
    shopper.press("Second opinion", "Ask them")
    helper = invited().say("/task").say("It has better lenses").press("Drop my reason")
    assert "better lenses" not in helper.text
    assert reason in helper.say(reason).say("/task").text
    assert "Answer sent, +1 point" in helper.press(best).text
    assert reason in helper.press("Undo").text
    helper.press(best)
    assert f"Take the {best}. “{reason}”" in heard(shopper)


def test_someone_who_reported_the_only_answer_is_not_told_that_there_is_one(author, chat):
    chat.say(REWORDED).press("Report", ONLY_IN_4K)
    assert "have answered that" not in chat.say(OVERHEATING).text
    assert "have answered that" not in chat.say(f"/ask {OVERHEATING}").text
    assert ONLY_IN_4K in author.say(f"/ask {OVERHEATING}").text


@pytest.mark.parametrize("place", ["/start", "/find"])
def test_the_button_of_an_answers_notice_works_later(invited, place):
    asker = invited().say(place).say(f"/ask {OVERHEATING}")
    invited().say("/task").say(ONLY_IN_4K)
    heard(asker)
    button = asker.button("Did it help?")
    asker.say("/questions").send(Press(button.id))
    assert "This helped" in asker.labels
    assert "present search" not in asker.text


def test_the_answer_takes_the_place_of_the_screen_that_waits_for_it(invited):
    asker = invited().say("travel under 1000").say(f"/ask {OVERHEATING}")
    assert "Withdraw my question" in asker.labels
    invited().say("/task").say(ONLY_IN_4K)
    assert ONLY_IN_4K in heard(asker)
    assert "Withdraw my question" not in asker.labels
    assert "Did it help?" in asker.labels


def test_a_similar_questions_answer_comes_without_an_apology_for_the_data(invited, chat):
    invited().say("/ask does the a6400 overheat when recording long videos?")
    invited().say("/task").say(ONLY_IN_4K)
    assert ONLY_IN_4K in chat.say("will the sony a6400 get too hot if I film for a long time?").text
    assert "no data" not in chat.text


def test_a_second_opinion_needs_a_list(chat):
    assert "needs a list" in chat.say("/opinion").text


def test_a_related_question_is_one_tap_away_without_its_answer(author, chat):
    assert ONLY_IN_4K not in chat.say("does the R50 get hot while charging?").text
    assert ONLY_IN_4K in chat.press("Asked before").text


def test_an_answer_leaves_a_shoppers_results_working(asker, invited):
    results = asker.say("travel under 1000").say("/results").results
    invited().say("/task").say(ONLY_IN_4K)
    assert ONLY_IN_4K in heard(asker)
    assert asker.results == results


def test_an_answer_is_shown_beside_what_the_data_says_loosely(invited, chat):
    invited().say("/ask Has the R5 survived heavy rain for anyone?")
    invited().say("/task").say("Mine came through a monsoon.")
    assert "monsoon" in chat.say("Can I trust the Canon R5 in a downpour?").text
    assert "weather-sealed" in chat.text


@pytest.mark.parametrize(
    "text",
    [
        "no idea, never used it",
        "I have never used this camera",
        "sorry, I do not own one",
        "can't say. Haven't tried it myself",
        "sorry, I've only ever had the FX30 so can't say",
        "cheap camera for kids football under 700",
    ],
)
def test_what_is_no_answer_is_not_passed_on(asker, invited, text):
    assert "Answer sent" not in invited().say("/task").say(text).text
    assert text not in heard(asker)


@pytest.mark.parametrize(
    "text",
    [
        "never had that",
        "I only use the viewfinder",
        "Not sure why, but mine does",
        "Yes, and I paid under 700 for video",
    ],
)
def test_an_answer_may_sound_like_a_pass_or_a_search(asker, invited, text):
    assert "Answer sent" in invited().say("/task").say(text).text


def test_a_questions_own_wording_wins_over_an_answered_one_that_is_near(author, invited, chat):
    invited().say(f"/ask {REWORDED}").press("That is not my question")
    assert ONLY_IN_4K not in chat.say(f"/ask {REWORDED}").text
