"""Sizes pick variants, and neither a shop's denial nor a shopper's reaches too far or too short."""

import pytest

from domain.advice.explanation.repairs import why_nothing_fits
from domain.catalogue.items import Variant
from domain.text.denials import without_denied_words
from tests.support.chat import Chat
from tests.support.shops import card, found, install, product, shortlist, snapshot_of

STORE = """
key = "store"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
width = { type = "number", unit = "cm", metric = "NIB" }
size = { type = "enum" }
"""


def sizes(key, *values, available=True):
    return tuple(
        Variant({key: value, "price": 20.0 + 5 * at}, available=available)
        for at, value in enumerate(values)
    )


PRODUCTS = [
    product(
        "Non-stick Frying Pan",
        "Cookware",
        description="Light. Not suitable for induction",
        variants=sizes("width", 22.0, 26.0, 30.0),
    ),
    product("Iron Skillet", "Cookware", 50, "No coating, and works on induction."),
    product("Bread Knife 26cm", "Knives", 30),
    product("Paring Knife", "Knives", 10),
    product("Puffer Jacket", "Jackets", 90, "Warm. Not made for heavy rain."),
    product("Quay Raincoat", "Jackets", 95),
    product("Kids Otter Fleece", "Fleeces", variants=sizes("size", "4Y", "6Y", "8-9 years", "14Y")),
    product("Tor Fleece", "Fleeces", variants=sizes("size", "S", "M")),
    product("Bivvy Tent", "Tents", 80, "A 1 person tent."),
    product("Lodge Tent", "Tents", 300, "Sleeps 6."),
    product("Dome Tent", "Tents", 200, "Sleeps 4."),
    product("Pair Tent", "Tents", 150, "A two-person tent."),
    product("Glow Lantern", "Lights", variants=sizes("size", "S", "M", available=False)),
    product("Wick Candle", "Lights", 3),
    product("Sesame Oil", "Oils", 4),
    product("Olive Oil", "Oils", 6),
    product("Rapeseed Oil", "Oils", 3),
    product("Olive Loaf", "Bread", 3, "Not suitable for people with a nut allergy."),
    product("Rice Loaf", "Bread", 4, "Gluten free."),
    product("Wheat Loaf", "Bread", 2),
]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


@pytest.mark.parametrize(
    "said",
    [
        "26cm non-stick frying pan",
        "non-stick frying pan 26cm",
        "a 26 cm frying pan under 40",
        "a 27cm frying pan",
    ],
)
def test_a_size_picks_the_variant_that_has_it_or_else_the_nearest(store, said):
    assert card(store, said).startswith("Non-stick Frying Pan\nWidth 26 cm")


def test_a_size_with_a_side_stays_a_limit(store):
    assert "Width 22 cm" in card(store, "a frying pan up to 26cm")


def test_a_size_that_only_a_name_has_finds_that_item(store):
    assert found(store, "a 26cm knife")[0] == "Bread Knife 26cm"


@pytest.mark.parametrize("asked", ["how much in 30cm?", "how much is it in 30 cm?"])
def test_the_price_of_a_size_is_that_variants(database, manager, asked):
    install(database, STORE, PRODUCTS)
    chat = Chat(manager).say("/start store").say("a non-stick frying pan").say("/results")
    assert "Frying Pan: width 30 cm, price $30" in chat.say(asked).text
    assert "Others have" not in chat.text


@pytest.mark.parametrize(("age", "size"), [(6, "6Y"), (5, "6Y"), (9, "8-9 years"), (14, "14Y")])
def test_a_childs_age_picks_its_size_or_the_next_one_up(store, age, size):
    shown = card(store, f"fleece for my {age} year old")
    assert shown.startswith(f"Kids Otter Fleece\nSize {size}")


def test_an_age_is_no_size_for_what_does_not_come_in_ages(store):
    assert "6Y" not in card(store, "a tent for my 6 year old")


def test_spare_room_beats_too_little(store):
    said = "a tent for 2 people"
    assert found(store, said) == ["Pair Tent", "Dome Tent", "Lodge Tent"]
    assert "~ Its description says “Sleeps 4”" in card(store, said, 1)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Not suitable for induction. Oven safe", "Not. Oven safe"),
        ("Doesn’t work with gas or coal but is light", "Doesn’t but is light"),
        ("No seams, soft wool", "No, soft wool"),
        ("Not only warm", "Not only warm"),
        ("Dry no matter the rain", "Dry no matter the rain"),
        ("Not for people with nut allergies", "Not nut"),
    ],
)
def test_a_denial_reaches_over_its_phrase(text, left):
    assert without_denied_words(text) == left


def test_what_a_description_rules_out_is_not_offered(store):
    assert found(store, "frying pan for induction") == ["Iron Skillet"]


def test_a_warning_to_the_allergic_still_rules_an_item_out(store):
    assert "Olive Loaf" not in found(store, "bread", "no nuts")


def test_a_compound_says_its_first_part(store):
    assert found(store, "I need a rain jacket")[0] == "Quay Raincoat"


def test_what_is_sold_out_is_said_to_be(store):
    said = why_nothing_fits(shortlist(store, "a lantern"))
    assert said == "The Glow Lantern would fit, but is sold out."


@pytest.mark.parametrize(
    ("said", "gone"),
    [
        ("no sesame oil", {"Sesame Oil"}),
        ("I'm allergic to sesame oil and wheat", {"Sesame Oil", "Wheat Loaf"}),
        ("no olive oil", {"Olive Oil"}),
        ("not coeliac", set()),
        ("I'm not a coeliac", set()),
        ("no sesame coeliac", {"Sesame Oil", "Wheat Loaf"}),
    ],
)
def test_a_refusal_leaves_out_no_more_than_it_names(store, said, gone):
    assert set(found(store)) - set(found(store, said)) == gone
