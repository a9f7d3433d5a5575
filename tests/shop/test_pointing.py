"""A pronoun, a place or a description means what is on the screen, and never another item."""

import re

import pytest

from tests.support.answers import answer_to, search_of


@pytest.fixture
def shopper(chat):
    return chat.say("travel, under 1200").press("Show me now")


def test_a_number_beyond_the_page_is_that_place_in_the_list(shopper):
    fourth = shopper.press("More").results[0]
    assert fourth in answer_to(shopper.press("Back"), "how heavy is number 4?")


def test_liking_an_item_opens_it_and_records_no_choice(shopper):
    first = shopper.results[0]
    assert first in shopper.say("the first one looks nice").text
    assert "I have noted it" not in shopper.text


def test_it_is_the_item_that_was_just_spoken_of(shopper):
    first, second, _ = shopper.results
    shopper.say("how heavy is the second one?")
    reply = answer_to(shopper, "does it have wifi?")
    assert (second in reply, first in reply) == (True, False)


def test_the_second_one_is_the_second_of_the_comparison_on_the_screen(shopper):
    shopper.say("R10 or Z50 II?").say("I'll take the second one")
    assert "noted it, with your wishes.\n\nNikon Z50 II" in shopper.text


def test_no_place_is_taken_from_a_list_that_repairs_have_replaced(shopper):
    assert shopper.say("medium format").screen.kind == "repairs"
    assert "no list" in shopper.say("I'll take the second one").text


def test_the_second_one_on_a_later_page_is_on_that_page_and_number_two_is_not(shopper):
    second = shopper.results[1]
    fifth = shopper.press("More").results[1]
    assert fifth in answer_to(shopper, "how heavy is the second one?")
    assert second in answer_to(shopper, "how heavy is number 2?")


def test_a_maker_points_at_its_item_on_the_screen(chat):
    chat.say("R10 or Z50 II?").say("ok I'll take the nikon")
    assert "noted it, with your wishes.\n\nNikon Z50 II" in chat.text
    assert not search_of(chat).wishes


@pytest.mark.parametrize("text", ["I don't want the {}", "not the second one"])
def test_an_item_can_be_ruled_out_and_that_can_be_undone(shopper, text):
    before = shopper.results
    assert before[1] not in shopper.say(text.format(before[1])).results
    assert shopper.press("Undo").results == before


def test_an_unseen_item_is_never_recorded_as_the_choice(chat):
    assert "Good choice" not in chat.say("travel, under 1200").say("I'll take the first").text


def test_the_best_and_the_cheapest_are_of_all_on_the_screen_after_a_question_on_two(shopper):
    first, prices = shopper.results[0], {}
    for card in shopper.screen.blocks[:3]:
        prices[card.title[3:]] = int(re.sub(r"\D", "", re.search(r"\$[\d,]+", card.subtitle)[0]))
    shopper.say("is the second lighter than the third?")
    assert f"I would get the {first}" in answer_to(shopper, "which is best?")
    shopper.say("is the second lighter than the third?").say("I'll take the cheapest")
    assert f"with your wishes.\n\n{min(prices, key=prices.get)}" in shopper.text


def test_better_than_gets_a_verdict_on_the_two_that_are_meant(shopper):
    first, second, third = shopper.results
    reply = shopper.say("is the third one better than the first?").screens[0].text
    assert (f"I would get the {first}" in reply, third in reply, second in reply) == (
        True,
        True,
        False,
    )


def test_an_item_is_brought_back_from_among_those_ruled_out(shopper):
    before = shopper.results
    maker = before[0].split()[0]
    assert shopper.say("rule out the first one").say(f"bring back the {maker}").results == before


def test_two_named_items_stay_in_view_after_a_verdict_for_a_use(chat):
    chat.say("Sony a7 IV or Canon R6 II for sports?")
    reply = chat.say("how much are they?").text
    assert ("a7 IV" in reply, "R6 Mark II" in reply) == (True, True)


def test_it_is_the_item_that_the_same_message_has_named(shopper):
    third = shopper.results[2]
    assert third in shopper.say("what about the third one? is it heavy?").screens[0].text


def test_a_word_of_their_names_points_at_items_on_the_screen(chat):
    chat.say("compare the GFX100 II and the Rebel T7").say("I'll take the Rebel")
    assert "with your wishes.\n\nCanon EOS Rebel T7" in chat.text


def test_a_description_points_at_the_item_whose_text_has_it(chat):
    chat.say("compare the X-T30 III and the a6400")
    assert answer_to(chat, "how heavy is the retro one?").startswith("Fujifilm X-T30 III")
    assert "cannot tell which" in answer_to(chat, "how heavy is the purple one?")


@pytest.mark.parametrize("name", ["Zorblat Mini 12", "Pocketeer 3"])
def test_the_number_in_an_unknown_name_is_no_place_in_the_list(shopper, name):
    assert name in shopper.say(f"how heavy is the {name}?").text


def test_a_word_in_the_name_of_their_own_thing_is_no_topic(shopper):
    assert " MP" not in answer_to(shopper, "how does the first one compare to my pixel 8?")


def test_no_other_item_stands_in_for_the_unknown_side_of_a_comparison(shopper):
    shopper.say("compare the X100VI and the Zorblat Mini 12")
    assert (shopper.kinds, "no camera called" in shopper.text) == (["notice", "detail"], True)


def test_choosing_a_maker_that_is_not_on_the_screen_offers_its_best_item(shopper):
    shopper.say("ok I'll go for the Panasonic")
    assert shopper.text.startswith("Do you mean this one?")
    assert "noted it, with your wishes.\n\nPanasonic" in shopper.press(shopper.answers[0]).text


def test_a_question_about_which_item_was_meant_is_dropped_once_the_shopper_goes_on(shopper):
    listed = shopper.results
    assert "Which one do you mean?" in shopper.say("ok, I'll take it").text
    assert "Which one" not in shopper.say("is it worth spending more?").text
    assert shopper.results == listed


def test_the_shopper_is_told_when_the_answer_is_about_an_item_off_the_screen(shopper):
    assert "not among those that I showed you" in shopper.say("how heavy is the Leica?").text


def test_a_typed_yes_confirms_the_one_item_that_was_offered(shopper):
    offered = shopper.say("ok I'll go for the Panasonic").labels[0]
    assert "I have noted it" in shopper.say("yes").text
    assert offered in shopper.text


@pytest.mark.parametrize(
    "said",
    [
        "not sure I'd go for the first",
        "I don't think I'll take the second one",
        "no way I'm buying the first",
        "I might go for the second",
        "if it were cheaper I'd take the first",
        "I'd take the first if it had a flash",
        "my wife would go for the second",
        "doubt I'll go with the first",
    ],
)
def test_a_choice_that_is_denied_doubted_or_conditional_is_not_recorded(shopper, said):
    assert "I have noted it" not in shopper.say(said).text


@pytest.mark.parametrize(
    "said",
    [
        "no, I'll take the second",
        "ok why not, the second one it is",
        "can't go wrong with the second, I'll take it",
        "I'll go for the second not the first",
        "I'll take the second if that's ok",
    ],
)
def test_a_denial_of_something_else_leaves_a_choice_standing(shopper, said):
    second = shopper.results[1]
    assert "I have noted it" in shopper.say(said).text
    assert second in shopper.text
