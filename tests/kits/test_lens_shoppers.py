"""Someone who shops for a lens stays with lenses, and questions about one get answers."""

import pytest

from tests.kits.test_first_picks import results

FOR_A_Z6 = "I have a Nikon Z6 II. Which lens should I get for landscapes, up to $1200?"
FOR_AN_A7 = "I already have a Sony A7 III and need a portrait lens under $600."


@pytest.mark.parametrize("text", ["and one for portraits?", "what about portraits"])
def test_another_use_gets_another_lens(chat, text):
    chat.say(FOR_A_Z6).say("used is fine").say(text)
    assert "I would get the Nikon Z 85mm" in chat.text
    assert "Landscape" not in chat.text


def test_a_question_is_about_the_listed_lenses_until_cameras_are_asked_for(chat):
    chat.say(FOR_A_Z6).say("is it weather sealed?")
    assert "Nikon Z 24-120mm f/4 S: $1,146, weather-sealed" in chat.text
    assert "results" not in chat.kinds
    assert "Nikon Z 24-120mm f/4 S:\n+ " in chat.say("why?").text
    assert "results" in chat.say("show me cameras").kinds


def test_a_lens_may_be_asked_for_in_the_sentence_that_names_the_camera(chat):
    assert "For your Sony a7 III I would get the" in chat.say(FOR_AN_A7).text
    assert "85mm" in chat.text


def test_two_named_lenses_are_both_described(chat):
    answer = chat.say(FOR_AN_A7).say("What about the Sigma 85mm or Samyang 75mm?").screens[0].text
    assert "Sigma 85mm f/1.4 DG DN Art for Sony E: $1,319, over your budget" in answer
    assert "Samyang AF 75mm f/1.8 for Sony E: $399, not" in answer


def test_without_a_budget_the_lenses_are_in_proportion_to_the_camera(chat):
    chat.say("I have a Canon R50, what lens for birds?")
    assert "I would get the Canon RF 100-400mm" in chat.text
    assert "600mm f/4" not in chat.text


def test_a_swap_for_a_feature_lists_only_lenses_that_have_it(chat):
    results(chat, "soccer, Canon, $1500").say("Swap the lens for a stabilised one")
    lenses = [label for label in chat.labels if "mm" in label]
    assert "Canon RF-S 55-210mm f/5-7.1 IS STM" in lenses
    assert all(" IS " in lens or " OS " in lens for lens in lenses)


def test_a_sharper_lens_still_does_the_job(chat):
    results(chat, "birds, Sony, under $2000").say("swap the lens for a sharper one")
    assert "70-350mm" in chat.text
    assert "28-75mm" not in chat.text


@pytest.mark.parametrize("lens", ["the 28-70 kit lens", "the kit lens"])
def test_a_price_with_a_lens_is_judged_for_both(chat, lens):
    chat.say("Is $800 fair for a used Sony A7 III?").say(f"What about $950 with {lens}?")
    assert "$950 for the Sony a7 III with the Sony FE 28-70mm" in chat.text
    assert "$1,120 used" in chat.text


@pytest.mark.parametrize(
    ("question", "verdict", "reason"),
    [
        ("Is f/4 enough for a dark church?", "Not really.", "f/2.8 or lower"),
        ("Is f/1.8 enough for a dark church?", "Yes.", "low light"),
        ("Is 80mm enough from the bleachers?", "Not really.", "200 mm or more"),
        ("is 500mm enough for birds?", "Just about.", "600 mm or more"),
        ("is a 70-200 f/4 enough for a dark church?", "Not really.", "f/2.8 or lower"),
        ("is the 150-600 ok for safari?", "Yes.", "450 mm or more"),
        ("is a 24-70 f/2.8 ok for weddings?", "Yes.", "For that"),
        ("is f/2.8 enough for portraits?", "It will do", "f/1.8 or lower"),
        ("is f/1.8 enough?", "That depends", "what it is for"),
    ],
)
def test_an_amount_is_judged_by_what_the_use_needs(chat, question, verdict, reason):
    answer = chat.say(question).screens[0].text
    assert answer.startswith(verdict)
    assert reason in answer


def test_an_amount_is_judged_on_their_camera_and_for_their_use(chat):
    chat.say("I have a Canon R50, what lens for birds?").say("is 400mm enough?")
    assert chat.screens[0].text.startswith("Yes.\nOn the Canon EOS R50 it counts as 640 mm.")


def test_kilos_ask_for_the_weight_of_the_kit(chat):
    results(chat, "weddings, $3500").say("how much kilo is the first with the lens?")
    assert " g in all (camera " in chat.text
