"""An owner's first message is taken at its word: the sum, the change, and what they keep."""

import re

import pytest

from tests.kits.test_first_picks import CAMERAS, first_kit, results
from tests.support.situations import answer_to

MIRRORLESS = (
    "I have a Canon 80D with the 18-135 and a 70-300. "
    "Want to go mirrorless for wildlife and keep my lenses. $1500."
)


@pytest.mark.parametrize(
    ("text", "budget"),
    [
        ("My Nikon D3300 can't keep up with my dog. What should I upgrade to for $1100?", 1100),
        ("I have a Canon 6D. I'd like to shoot the Milky Way, what should I buy with $600?", 600),
    ],
)
def test_a_sum_in_a_first_question_what_to_buy_is_the_budget(text, budget):
    amounts = [item["amount"] for item in answer_to(CAMERAS, text)["items"]]
    assert 0 < max(amounts) <= budget


@pytest.mark.parametrize(
    ("text", "kit"),
    [
        (
            "I shoot with a Sony A7 III and Tamron 28-75. "
            "Want a second body that's better at video, about $2300.",
            "ZV-E1|FX30",
        ),
        ("I have a 5D Mark IV and a 70-200 2.8. Need a backup body for sports, $1200.", "[57]D"),
        (MIRRORLESS, r"R10 \+ Canon Mount Adapter"),
        ("I have a Canon 90D and Sigma 18-35. Want mirrorless for YouTube, $1500.", "EF-EOS R"),
        ("I have a Nikon D850 and a 500 PF. Want to go mirrorless for birds, $4500.", "FTZ"),
        ("I have an EOS R with the 35 1.8 and can't track my kids. 1500 euros.", "R10|R6|R7|R8"),
        ("I've got a Canon M50 and am wondering about switching to Sony. $1600.", "^Sony"),
        ("I have a Canon 6D and 17-40. I'd like to shoot the Milky Way, $600.", r"6D \+.* 14mm"),
        ("I have an X-T30 II with the 15-45 and need something longer, $500.", r"X-T30 II \+"),
        ("I own a Sony a6000 with the kit lens. Better portraits of my kids, $400.", " 5[06]mm"),
        ("Pro sports shooter starting from scratch, night football, $12,000.", "R1 |R3|Z[89]|a9"),
        ("I run a food blog and shoot dishes plus overhead recipe videos. $1100.", "[35][05]mm"),
        ("Cheapest setup for bird photography.", "FZ80D"),
    ],
)
def test_the_first_kit_is_what_was_asked_for(text, kit):
    assert re.search(kit, first_kit(text))


def test_a_current_rival_beats_an_outdated_camera():
    assert "Rebel" not in first_kit("insects and flowers in my garden. Beginner, 1200 dollars.")


def test_whoever_asks_for_a_change_hears_of_the_used_step_up_and_is_not_told_to_keep_theirs(chat):
    text = results(chat, MIRRORLESS).text
    assert "If used is fine, I would get the Canon EOS R7" in text
    assert "keep it" not in text


def test_a_change_that_is_no_step_up_is_called_a_trade(chat):
    text = results(chat, "I have a Sony a7 IV. I want a pocket camera, $1000.").text
    assert "that change gives up something of your Sony a7 IV" in text


def test_an_owner_who_names_no_lens_can_get_the_next_body_alone(chat):
    text = results(chat, "I have a Nikon Z30 and want a viewfinder. $1100.").text
    assert re.search(r"1\. Nikon Z50 II.*\$1,010, body only", text)


@pytest.mark.parametrize(
    ("text", "is_for_theirs"),
    [
        ("I have a Fuji X-T3 and want a lens for birds, up to 900 euros.", True),
        ("I have an RX100 III. Want interchangeable lenses for portraits, $1500.", False),
    ],
)
def test_a_lens_is_for_their_camera_only_if_that_takes_one(chat, text, is_for_theirs):
    assert ("For your" in chat.say(text).text) == is_for_theirs


def test_a_first_question_between_lens_and_camera_keeps_its_use(chat):
    chat.say("I have a Canon 2000D. Should I buy a new lens or a new camera for portraits? £400.")
    assert "A lens would help more" in chat.screens[0].text


def test_the_gain_over_their_camera_agrees_with_the_list_and_leaves_lenses_out(chat):
    results(chat, "I have a Canon 80D and shoot wildlife. Budget $1800")
    assert "I would keep your" in chat.say("What would I gain over my camera?").screens[0].text
    assert "lens" not in chat.say("What would I gain with the R7 over my 80D?").screens[0].text
