"""The advice weighs the venue, the hand that holds the lens, and what an owner is used to."""

import re

import pytest

from tests.kits.test_first_picks import first_kit, results


@pytest.mark.parametrize(
    "text", ["concerts in small dark clubs", "tiny venues, mostly concerts", "gigs in small bars"]
)
def test_a_small_venue_calls_for_a_bright_standard_lens(text):
    assert re.search(r" (35|40|45|50|55)mm f/[12]", first_kit(f"{text}, $2000, used is fine"))


def test_a_concert_elsewhere_calls_for_reach():
    assert re.search(r"-(180|200|140)mm f/2.8", first_kit("concerts, $2000, used is fine"))


def test_a_heavy_lens_gets_a_body_with_a_deep_grip():
    text = "I own a Sony 200-600 and an A7 II. Need a body for birds in flight, $2500, used fine."
    assert first_kit(text) in ("Sony a6700", "Sony a9", "Sony a9 II")


@pytest.mark.parametrize("own", ["GH5 and a 12-35 2.8", "Lumix G7 and three lenses"])
def test_an_owners_maker_wins_a_near_tie(own):
    text = f"I have a {own}, need better video autofocus, $2000."
    assert first_kit(text).startswith("Panasonic")


@pytest.mark.parametrize(
    ("text", "kit"),
    [
        ("My son plays soccer, $1500 for everything", r"100-400|55-210|50-250|50-230|70-3[05]0"),
        ("I'm shooting my first paid weddings, $3500, two card slots a must", r"\d-\d+mm f/2\.8 "),
        ("Something pocketable for street photography, under 1100 euros", "Ricoh GR"),
        ("Money is no object, I want the best for wildlife", r"600mm f/4"),
        ("I have a D3500 with the 18-55 and my indoor photos are blurry. $300", "DX 35mm"),
        ("trekking, mountains and night sky, under $1500", r"^(?!Nikon D|Pentax K)"),
    ],
)
def test_the_kit_is_more_than_the_least_that_will_do(text, kit):
    assert re.search(kit, first_kit(text))


def test_a_camera_that_is_sold_only_used_comes_with_its_used_kit_lens(chat):
    results(chat, "sony mirrorless with a viewfinder, under $500")
    assert "About $435: camera $350 used + Sony E PZ 16-50mm f/3.5-5.6 OSS $85 used" in chat.text


def test_a_dated_camera_of_a_higher_class_gains_nothing_by_it(chat):
    results(chat, "I have a Sony a7 III, landscapes, Nikon DSLR, under $900")
    assert "Over your Sony a7 III" in chat.text
    assert "professional model (vs" not in chat.text


def test_a_lead_that_comes_from_the_lens_says_so(crowdpick):
    text = "I hike and want a light weather sealed camera for landscapes, 1600 CAD"
    assert "leads, thanks to its lens" in crowdpick("ask", text).output


def test_log_beside_ten_bit_is_understood(chat):
    assert "into account" not in chat.say("short films, need 10-bit and log, $2500").text


def test_better_is_measured_from_their_own_camera_after_a_new_start(chat):
    chat.say("paid weddings, $3500").say("which lens?").say("/start")
    chat.say("I own a Sony a6000 with the 16-50. Want better autofocus, $1000.")
    assert "Sports-grade autofocus or above" in chat.text


def test_better_is_beyond_what_they_have(chat):
    chat.say("I have a Sony a6400, want better autofocus, $1500")
    assert "Subject-recognising autofocus or above" in chat.text


def test_body_only_has_no_catch_about_an_assumed_lens(chat):
    results(chat, "weddings, $2500 body only").say("what's the catch with the R6 II?")
    assert "The catch" in chat.text
    assert "may miss" not in chat.text
