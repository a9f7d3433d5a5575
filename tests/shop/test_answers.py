"""A question gets a short answer from the data. It changes no wish, and no list is sent again."""

import pytest

from domain.store.shop import misses
from tests.support.answers import answer_to, search_of


@pytest.fixture
def shopper(chat):
    return chat.say("travel, under 1200").press("Show me now")


@pytest.mark.parametrize("question", ["which one would you get?", "just tell me which one"])
def test_the_verdict_is_the_first_of_the_list(shopper, question):
    assert f"I would get the {shopper.results[0]}" in answer_to(shopper, question)


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("which is better for video?", "For video"),
        ("what would I gain over my 80D?", "80D"),
        ("is it worth spending more?", "$1,800"),
        ("what would another 300 get me?", "$1,500"),
        ("what's the catch with the second one?", "catch"),
        ("which of these have two card slots?", "card slots 2"),
        ("battery life of the R50?", "Canon EOS R50: 370 shots a charge."),
        ("how much is the R50 body only?", "$779 new"),
        ("is the R50 lighter than the R100?", "is lighter without the lens, by 19 g."),
        ("why not a leica?", "Leica"),
        ("what else do I need to buy with it?", "accessories"),
        ("does the first one overheat when filming?", "no data on “overheat"),
        ("Is that price in Australian dollars?", "are in USD. In AUD:"),
        ("convert that to yen please", "In JPY:"),
        ("why is it so expensive?", "For the money"),
        ("do I need a viewfinder for birds?", "For wildlife you need it."),
        ("what should I look for in a camera for sports?", "For sport, look for:"),
        ("which would you avoid?", "suits you least"),
        ("what are the pros and cons of the first one?", "For the "),
        ("is the battery any good on number 2?", "is typical"),
        ("thank you so much, you've been lovely", "You are welcome"),
    ],
)
def test_a_question_is_answered_to_the_point(shopper, question, part):
    assert part in answer_to(shopper, question)


def test_the_results_are_not_drawn_again_under_an_answer(shopper, monkeypatch):
    monkeypatch.delattr("dialogs.shop.dialog.results")
    assert "I would get" in answer_to(shopper, "which would you get?")


@pytest.mark.parametrize("addition", ["also Nikon", "lighter"])
def test_an_addition_can_be_undone(shopper, addition):
    before = search_of(shopper)
    assert search_of(shopper.say(addition)) != before
    assert search_of(shopper.press("Undo")) == before


def test_only_what_follows_most_importantly_matters_most(chat):
    wishes = search_of(chat.say("travel and most importantly video")).wishes
    assert [(w.value, w.importance) for w in wishes if w.must] == [("travel", None), ("video", 5)]


def test_a_dropped_wish_can_be_brought_back(shopper):
    assert (
        "Viewfinder"
        not in shopper.say("with a viewfinder").say("forget the viewfinder").screen.text
    )
    assert "Viewfinder" in shopper.press("Undo").screen.text


def test_a_change_shows_on_a_screen_that_is_not_the_list(shopper):
    shopper.say("make it 900. and tell me about the R50")
    assert (shopper.screen.kind, "Up to $900" in shopper.screen.text) == ("detail", True)
    assert "Up to $1,200" in shopper.press("✕ Up to $900").screen.text


def test_a_question_before_the_list_is_answered_above_the_list(chat):
    chat.say("travel, under 1200").say("which would you get?")
    assert f"I would get the {chat.results[0]}" in chat.screens[0].text


def test_what_is_not_used_is_named_and_reaches_the_owner(shopper, database):
    assert "“gps” or “bluetooth”" in shopper.say("with wifi, gps and bluetooth").text
    with database.read() as connection:
        found = misses.commonest(connection, 1, "not_understood", 9)
    assert {miss.text for miss in found} == {"gps", "bluetooth"}


@pytest.mark.parametrize(
    "text",
    ["Ich suche eine Kamera für Reisen, kein Sony", "busco una cámara barata", "旅行用のカメラ"],
)
def test_another_language_is_told_so_and_gets_the_buttons(shopper, text):
    before = search_of(shopper)
    assert "only English" in shopper.say(text).text
    assert (shopper.kinds, shopper.understood) == (["notice", "results"], False)
    assert search_of(shopper) == before


def test_a_currency_that_is_named_later_restates_the_budget(chat):
    chat.say("travel, under 1200").say("euros not dollars")
    assert "Up to €1,200 ($" in chat.screen.text
    assert "Up to €1,400 ($" in chat.say("200 more").screen.text
    assert "Up to €900 ($" in chat.say("actually 900").screen.text


def test_a_country_that_is_named_later_gets_a_question_about_the_budget(chat):
    chat.say("travel, under 1200").say("I'm in Canada by the way")
    assert chat.answers == ["Up to 1,200 CAD ($876)", "Up to $1,200"]


def test_a_bit_of_everything_answers_the_first_question(chat):
    assert "budget" in chat.say("/find").say("bit of everything really").screen.text
    assert chat.understood


def test_a_short_follow_up_repeats_the_question_and_makes_no_wish(shopper):
    third = shopper.results[2]
    shopper.say("which is better for video?")
    assert answer_to(shopper, "and for wildlife?").startswith("For wildlife")
    shopper.say("do any of them have stabilisation?")
    assert "weather" in answer_to(shopper, "and weather sealing?")
    shopper.say("how heavy is the first one?")
    assert f"{third}: weighs" in answer_to(shopper, "and the third?")


def test_another_value_after_a_question_is_still_a_wish(shopper):
    assert "Nikon" in shopper.say("how heavy are they?").say("how about nikon?").screen.text


def test_undo_takes_back_the_last_change_even_from_a_later_screen(shopper):
    shopper.say("make it 900").say("tell me about the first one")
    assert "Up to $1,200" in shopper.say("undo").screen.text


def test_a_description_is_quoted_where_the_table_has_no_such_fact(chat):
    assert "“Canon's top sports and news camera" in chat.say("is the R1 a news camera?").text


@pytest.mark.parametrize("text", ["under $900 with 8k", "8K video under $900"])
def test_a_video_format_is_not_taken_for_the_budget(chat, text):
    chat.say(text)
    assert [w.value for w in search_of(chat).wishes if w.attribute == "price"] == [900]


def test_a_narrower_subject_than_an_attribute_gets_no_yes_or_no(chat):
    reply = chat.say("does the D750 have a high shutter count?").text
    assert reply.startswith("I have no data on")


def test_wanting_what_was_just_explained_is_a_wish_and_no_choice(shopper):
    shopper.say("what is IBIS?").say("ok I want that")
    assert ("Stabilised" in shopper.screen.text, "Good choice" in shopper.text) == (True, False)


def test_no_yes_is_said_against_something_unknown(shopper):
    assert "Yes" not in answer_to(shopper, "is the first one better than an iPhone?")


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("how old is the R50?", "2023"),
        ("how fast does the R50 shoot?", "frames a second"),
        ("which zooms the furthest?", "zoom"),
        ("would the R50 work for my son's basketball games?", "sport"),
    ],
)
def test_a_known_fact_is_given_in_everyday_wording_too(shopper, question, part):
    reply = answer_to(shopper, question)
    assert (part in reply, "no data" in reply) == (True, False)


def test_dropping_what_was_never_wished_for_leaves_the_screen_as_it_is(shopper):
    shopper.say("compare 1 and 2")
    assert "nothing changes" in answer_to(shopper, "I don't care about video")
    assert shopper.screen.kind == "comparison"


def test_a_fact_that_is_asked_for_a_use_gets_no_verdict_on_the_use(shopper):
    reply = answer_to(shopper, "is the weight of the first one ok for landscapes?")
    assert ("weighs" in reply, "landscape" in reply.lower()) == (True, False)


def test_an_interjection_is_not_named_as_unused(shopper):
    assert "nah" not in shopper.say("canon").say("nah forget canon").text


@pytest.mark.parametrize("text", ["my brother recommended the R50", "my mate raves about the Z30"])
def test_what_someone_else_speaks_of_is_not_the_shoppers_own(shopper, text):
    assert not search_of(shopper.say(text)).gear


def test_two_rival_kinds_are_explained_with_the_best_of_each(shopper):
    reply = answer_to(shopper, "is mirrorless better than dslr?")
    assert ("Mirrorless:" in reply, "DSLR:" in reply, shopper.results[0] in reply) == (True,) * 3


def test_a_price_that_is_turned_down_brings_a_question_about_the_budget(shopper):
    assert "the most that you would pay" in shopper.say("1000 is way too much").text
    assert "Up to $700" in shopper.press("Up to $700").screen.text
