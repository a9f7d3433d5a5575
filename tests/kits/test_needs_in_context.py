"""Where and how something is photographed decides the kit, and so does what an owner asks for."""

import re

import pytest

from domain.catalogue.vocabulary import Need
from domain.language.reader import read
from tests.support.situations import answer_to
from tests.support.snapshots import cameras

CAMERAS = cameras()
LENSES = {item.name: item.specs for item in CAMERAS.pairings.companions.items}


def first(text):
    return answer_to(CAMERAS, text)["items"][0]


def first_lens(text):
    return next(LENSES[part["name"]] for part in first(text)["parts"] if part["name"] in LENSES)


def assumed(text):
    reading = read(text, CAMERAS.catalogue, pairings=CAMERAS.pairings)
    return {wish.attribute for wish in reading.assumed}


@pytest.mark.parametrize("budget", ["$1500, used is fine", "$2500"])
@pytest.mark.parametrize(
    "sport", ["kids hockey in an arena", "my son's judo", "club volleyball", "football at night"]
)
def test_sport_in_dim_light_gets_a_bright_lens_that_keeps_up(sport, budget):
    lens = first_lens(f"{sport}, {budget}")
    assert lens["aperture_long"] <= 2.8
    assert lens["keeps_up"]


def test_a_floodlit_field_gets_a_long_zoom_too():
    lens = first_lens("football under the lights, I'm in the stands. $1500, used is fine")
    assert lens["longest"] >= 140
    assert lens["aperture_long"] <= 2.8


@pytest.mark.parametrize("budget", [1000, 1100, 1300, 1600])
def test_a_running_dog_gets_no_slow_lens(budget):
    assert first_lens(f"action shots of my dog running in the park, ${budget}")["keeps_up"]


def test_a_place_counts_only_beside_its_use_and_if_it_is_not_denied():
    assert "aperture_long" in assumed("sports in an arena, $2000")
    assert "aperture_long" not in assumed("architecture, such as our new arena, $2000")
    assert "aperture_long" not in assumed("sports, never in an arena, $2000")


@pytest.mark.parametrize("wish", ["photos and some video", "mostly pictures, the odd video clip"])
@pytest.mark.parametrize("budget", [550, 720, 900])
def test_someone_who_wants_photographs_gets_no_camera_that_only_films(wish, budget):
    assert not re.search("Osmo|GoPro|ZV-1F|V10", first(f"{wish}, ${budget}")["name"])


def test_a_need_has_to_have_a_cause():
    with pytest.raises(ValueError, match="`phrases` or `beside`"):
        Need(wishes=["zoom>=2?"])


def test_an_owner_who_asks_for_a_body_gets_one():
    owner = "I've got a Canon 5D Mark III and EF 100-400 II, {} for wildlife, $3000"
    assert "5D Mark III" not in first(owner.format("want a better body"))["name"]
    assert "5D Mark III" in first(owner.format("want a longer lens"))["name"]


@pytest.mark.parametrize(
    "words",
    ["should I get a new body or a lens?", "I don't need a new body", "it is my new camera"],
)
def test_a_body_that_is_doubted_denied_or_owned_is_not_asked_for(words):
    reading = read(f"I own a D750, {words}", CAMERAS.catalogue, pairings=CAMERAS.pairings)
    assert not reading.gear.is_replacing


def test_a_kept_camera_is_not_compared_with_itself():
    kept = first("I have a Canon Rebel T7 with the 18-55 and want to shoot birds, $700")
    assert kept["name"] == "Canon EOS Rebel T7"
    assert not re.search("Same brand|No worse than|Comparable to", " ".join(kept["reasons"]))


def test_a_sealed_camera_with_an_unsealed_lens_says_so():
    items = answer_to(CAMERAS, "weather sealed, Sony, $1600")["items"]
    unsealed = [
        item
        for item in items
        if any(
            LENSES.get(part["name"], {}).get("weather_sealed") is False for part in item["parts"]
        )
    ]
    assert unsealed
    assert all("but its lens is not" in " ".join(item["reasons"]) for item in unsealed)


def test_a_native_lens_bought_used_beats_an_old_one_on_an_adapter(chat):
    text = chat.say("Own a Nikon Z50, looking for one travel lens, $650").text
    assert re.search(r"I would get the Nikon Z DX 18-140mm", text)


def test_every_lens_that_is_listed_for_the_stars_is_bright(chat):
    text = chat.say("I shoot a Fuji X-T3, need a wide lens for astro under $600").text
    assert max(map(float, re.findall(r"mm f/(\d+(?:\.\d)?)", text))) <= 2.8


def test_a_faster_lens_is_faster_when_zoomed_in(chat):
    chat.say("soccer, Sony, $1800").say("/results")
    text = chat.say("swap the lens for something faster").text
    assert "mm f/" in text
    assert not re.search(r"f/[\d.]+-6\.3", text)
