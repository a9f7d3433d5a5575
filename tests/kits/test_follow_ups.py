"""A follow-up about a kit or a price is about what was just spoken of."""

import re

import pytest

from tests.kits.test_first_picks import results


@pytest.mark.parametrize(
    "text",
    [
        "Can I swap the lens for the RF 100-400 instead?",
        "I want the R50 with the RF 100-400, what is the total?",
    ],
)
def test_a_swap_gives_the_total_and_warns_of_the_budget(chat, text):
    results(chat, "soccer, first camera, $1200").say(text)
    assert "$1,478, which is $278 over your budget" in chat.screens[0].text
    assert "no data" not in chat.text


def test_which_lens_covers_each_use_and_prices_a_kit_lens_in_its_bundle(chat):
    results(chat, "birds and travel, beginner, $1500").say("which lens?")
    assert re.search(r"For travel, .*18-45mm.* \(\$120\)", chat.screens[0].text)


@pytest.mark.parametrize(
    "earlier",
    [(), ("I have an 80D, wildlife, $1800", "/results", "tell me about the R7", "/start")],
)
def test_a_sum_after_a_price_question_repeats_the_question(chat, earlier):
    for text in earlier:
        chat.say(text)
    chat.say("Someone is selling a used Sony A7 III for $1400. Is that a fair price?")
    assert "$1,400 for the Sony a7 III is too much" in chat.screens[0].text
    assert "£750 for the Sony a7 III is a fair price" in chat.say("What about 750 pounds?").text
    assert "Up to £750" not in chat.text


def test_so_does_a_sum_after_a_question_on_a_lens(chat):
    chat.say("Is $500 fair for a used Tamron 28-75 G2?").say("What about $900?")
    assert "$900 for the Tamron 28-75mm" in chat.screens[0].text


def test_the_next_lens_has_its_own_use_and_it_means_their_camera(chat):
    chat.say("I own a Nikon Z50. Which lens should I get for portraits, under 350 euros?")
    assert re.search(
        r"I would get the .*-[2-6]\d0mm", chat.say("And one for birds, up to 1000 euros?").text
    )
    answer = chat.say("Will the Nikon AF 50mm f/1.8D autofocus on it?").screens[0].text
    assert "will not work properly on the Nikon Z50" in answer


def test_a_lens_of_another_mount_is_described_with_its_adapter(chat):
    chat.say("I own a Nikon Z6 II. Looking for a macro lens, under 1000 dollars.")
    assert "Tamron 90mm" in chat.text
    assert "plus the Nikon Mount Adapter FTZ" in chat.say("the third one").screens[0].text


def test_a_card_gives_the_weight_of_the_whole_kit(chat):
    assert re.search(
        r"Weighs \d+ g, or \d+ g with the lens", results(chat, "light, travel, $1200").text
    )
