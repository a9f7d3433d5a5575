"""What a shop assistant takes for granted shapes the kit, and never becomes a requirement."""

import pytest

from tests.support.answers import search_of
from tests.support.situations import answer_to
from tests.support.snapshots import cameras


@pytest.mark.parametrize(
    ("text", "attribute"),
    [
        ("vlogging, $1000", "widest"),
        ("my dog running, $1200", "reach"),
        ("I want to learn photography, $300", "manual_control"),
        ("a huge zoom, $600", "reach"),
        ("I need a silent shutter", "stacked_sensor"),
    ],
)
def test_a_need_is_only_assumed(text, attribute):
    answer = answer_to(cameras(), text)
    assert attribute in {wish["attribute"] for wish in answer["assumed"]}
    assert attribute not in {wish["attribute"] for wish in answer["requirements"]}


@pytest.mark.parametrize(
    "text",
    [
        "waterproof action camera for sports, $300",
        "waterproof, for surfing videos, $300",
        "compact camera with interchangeable lenses",
        "interchangeable lenses, as compact as possible",
    ],
)
def test_loose_wording_makes_no_conflict(text):
    assert answer_to(cameras(), text)["items"]


def test_a_monochrome_sensor_has_to_be_asked_for():
    assert "Monochrome" in answer_to(cameras(), "a monochrome sensor")["items"][0]["name"]
    assert not answer_to(cameras(), "I like monochrome photos")["requirements"]


@pytest.mark.parametrize(
    ("text", "attribute"),
    [
        ("Realtor, want to shoot my own listings. $1400 new including the lens.", "widest"),
        ("Snorkeling in Maui next month, mostly want photos of fish. Up to $700.", "waterproof"),
        (
            "Going from second shooter to booking my own weddings. $4500 for one body.",
            "application",
        ),
        ("full frame with a 24-70 2.8, $3000", "aperture_long"),
    ],
)
def test_circumstances_and_a_named_size_shape_the_advice(text, attribute):
    answer = answer_to(cameras(), text)
    assert attribute in {
        wish["attribute"] for wish in answer.get("assumed", []) + answer["requirements"]
    }


@pytest.mark.parametrize(
    "text", ["I gave up weddings. $900", "I never shoot weddings. $900", "weddings bore me"]
)
def test_what_is_past_or_denied_is_not_assumed(text):
    assert not answer_to(cameras(), text).get("assumed")


@pytest.mark.parametrize(
    "text", ["I loved my friend's X100V. $1000", "street, I can't find an X100VI. $1400"]
)
def test_another_persons_camera_is_not_the_shoppers(text):
    assert not answer_to(cameras(), text).get("owned")


def test_an_owner_who_will_not_change_lenses_keeps_them():
    text = "I have a GH5 with the 25 1.4. $2300 for video without changing lenses."
    assert "lens_included" not in str(answer_to(cameras(), text)["requirements"])


@pytest.mark.parametrize("said", ["I don't need video at all", "forget about sport"])
def test_turning_down_a_use_that_was_never_wished_leaves_what_is_assumed(chat, said):
    chat.say("I sell handmade jewellery on etsy and need close ups, under $1000").say("show me")
    before = search_of(chat)
    assert any(wish.assumed for wish in before.wishes)
    assert search_of(chat.say(said)) == before
