"""A kit has one lens, which has to do all that the shopper named."""

import re

import pytest

from domain.catalogue.criteria_syntax import read_criterion
from domain.catalogue.criterion_fit import main_uses
from tests.support.situations import answer_to
from tests.support.snapshots import cameras

CAMERAS = cameras()
ZOOM = r"\d+-\d+mm"


def first_kit(text):
    """Returns the first camera's specifications, and the names of its parts."""
    first = answer_to(CAMERAS, text)["items"][0]
    specs = next(item.specs for item in CAMERAS.items if item.name == first["name"])
    return specs, " + ".join(part["name"] for part in first["parts"])


@pytest.mark.parametrize(
    ("typed", "lens"),
    [
        ("Panasonic GH5 owner, need a low light video zoom, $700 used ok", r"12-\d+mm f/2\.8 "),
        ("I have a Z6 and need a zoom under $900", ZOOM),
        ("I have a Sony a6000 and want a prime, $400", r" \d+mm"),
    ],
)
def test_an_owner_who_asks_for_a_zoom_or_a_prime_gets_a_lens(chat, typed, lens):
    assert re.search(rf"For your .+ I would get the .*{lens}", chat.say(typed).text)


@pytest.mark.parametrize(
    ("uses", "main"),
    [
        (["portrait", "travel"], "travel"),
        (["portrait", "low_light"], "portrait"),
        (["portrait", "travel", "wildlife"], "wildlife"),
    ],
)
def test_a_use_gives_way_only_to_those_that_it_names(uses, main):
    wishes = [read_criterion(f"application={use}", CAMERAS.definition) for use in uses]
    assert [use.value for use in main_uses(wishes, CAMERAS.definition)] == [main]


@pytest.mark.parametrize(
    "typed", ["travel and portraits, $1500", "landscapes and portraits, $2500"]
)
def test_portraits_beside_views_get_a_zoom(typed):
    assert re.search(ZOOM, first_kit(typed)[1])


def test_the_portrait_lens_is_named_as_a_second(chat):
    chat.say("Beginner in India, 60000 rupees, travel and portraits").say("/results")
    assert re.search(r"For portrait, .+ needs a second lens\. With the .+ \d+mm f/1", chat.text)


@pytest.mark.parametrize(
    "typed",
    ["Newborn coming, indoor low light photos, $1000", "Camera for portraits of my kids, $1400"],
)
def test_a_family_lens_is_short_enough_for_a_room(typed):
    specs, lens = first_kit(typed)
    assert int(re.search(r"(\d+)(-\d+)?mm", lens)[1]) * specs["crop_factor"] <= 56


@pytest.mark.parametrize(
    "typed", ["Pocket camera better than my phone, $600", "something that beats my iphone, $500"]
)
def test_beating_a_phone_takes_a_larger_sensor(typed):
    specs, _ = first_kit(typed)
    assert specs["sensor"] != "small"
    assert specs["speciality"] == "general_photography"


def test_one_lens_may_be_a_zoom_that_stays_on_the_camera():
    specs, lens = first_kit("One lens for travel, don't want to change lenses, £1200")
    assert specs["sensor"] == "aps_c"
    assert re.search(r"1\d-[1-3]\d\dmm", lens)


def test_a_swap_for_a_use_lists_only_lenses_that_are_better_for_it(chat):
    chat.say("Travel camera, $1500")
    chat.say("Can I swap the kit lens for something better in low light?")
    assert max(map(float, re.findall(r"f/([\d.]+)", " ".join(chat.answers)))) <= 2.8
    assert "+ Sigma 18-50mm" in chat.say("what about the Sigma 18-50 2.8 instead?").text


def test_camera_and_lens_leaves_nothing_unread(chat):
    text = chat.say("I want to photograph birds, $2000 for camera and lens").text
    assert "Up to $2,000" in text
    assert "could not take" not in text


def test_a_question_about_the_lens_gets_no_word_on_accessories(chat):
    text = chat.say("portraits, $1400").say("which lens?").text
    assert "I would add the" in text
    assert "accessories" not in text


def test_a_price_that_is_said_to_be_used_is_judged_as_used(chat):
    assert "on the high side." in chat.say("Is $1100 a fair price for a used Sony A7 III?").text
    assert "if it is used" in chat.say("Is $1100 a fair price for a Sony A7 III?").text


def test_an_aperture_that_does_the_job_holds_nothing_back(chat):
    chat.say("I own a Canon R7").say("Which lens for indoor volleyball, up to $1200 used?")
    assert "f/2.8, where f/1.4 would do more" in chat.text


def test_no_switch_is_named_that_would_serve_the_use_worse(chat):
    chat.say("I own Canon EF 100-400 II and a 7D, want better autofocus for birds, $1600")
    assert "Takes your lenses" in chat.say("/results").text
    assert "Switching" not in chat.text
