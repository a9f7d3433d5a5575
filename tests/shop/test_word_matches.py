"""The list stops after the real matches, and never has an item that goes against a wished word."""

import pytest

from domain.advice.answers.standing import obstacle
from domain.advice.diagnosis.repairs import repairs
from domain.advice.explanation.contrast import why_not
from domain.advice.explanation.repairs import repair_text, why_nothing_fits
from domain.advice.explanation.word_facts import how_many_fit
from domain.advice.ranking.ranking import Ranking
from domain.catalogue.items import Variant
from domain.text.denials import ruled_out_by
from tests.shop.test_sizes_and_denials import card, found, shortlist
from tests.support.chat import Chat
from tests.support.shops import install, product, snapshot_of, variant

STORE = """
key = "store"
title = "Wool"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
size = { type = "enum" }
colour = { type = "enum" }
made_of = { type = "enum" }
pot_size = { type = "number", unit = "cm", metric = "NIB" }
"""
POTS = tuple(Variant({"pot_size": size, "price": size}) for size in (12.0, 17.0))
PRODUCTS = [
    product("Women's Ridge", "Shoes", 150, "Waterproof lining."),
    product("Men's Ridge", "Shoes", 90, "Waterproof lining."),
    product("Women's Claw", "Shoes", 115, "Not waterproof, so it drains fast."),
    product("Women's Glide", "Shoes", 130, "Cushioned."),
    product("Carbon Racer", "Shoes", 220, tags=("unisex",)),
    product(
        "Storm Jacket",
        "Jackets",
        variants=(variant("S", "Red", 80), variant("L", "Red", 80, False)),
        tags=("waterproof",),
    ),
    product("Flea Drops for Dogs", "Health", 15, "Never use on cats."),
    product("Flea Drops for Cats", "Health", 19),
    product("Flea Collar for Dogs", "Health", 9, "Keep cats away from it."),
    product("Cat Basket", "Baskets", 17),
    product("Rubber Bone", "Toys", 9, "For strong chewers.", tags=("dog",)),
    product("Plush Fox", "Toys", 7, "Not for strong chewers.", tags=("dog",)),
    product("Feather Wand", "Toys", 4, tags=("cat",)),
    product("Leather Lead", "Walking", 27, tags=("dog",)),
    product("Front Clip Harness", "Walking", 22, "Stops pulling on the lead.", tags=("dog",)),
    product("Dental Sticks", "Health", 5, "They freshen breath.", tags=("dog",)),
    product("Clay Litter", "Litter", 9, "Clumping."),
    product("Pellet Litter", "Litter", 8, "Non-clumping and light."),
    product("Summer DK", "Yarn", 4, made_of="100% cotton"),
    product("Highland Aran", "Yarn", 9, made_of="100% wool"),
    product("Soft DK", "Yarn", 7, made_of="100% merino"),
    product(
        "Project Tote",
        "Totes",
        variants=(Variant({"price": 12.0}, available=False),),
        made_of="cotton",
    ),
    product("Learn to Knit Kit", "Kits", 18),
    product("Beginner Crochet Kit", "Kits", 15),
    product("Clay Pot", "Planters", variants=POTS),
    product("Monstera", "Plants", variants=POTS),
    product("Combi Drill", "Power", 90, "Reaches gutters with a pole."),
    product("Drill Driver", "Power", 50),
    product("Drill Bit Set", "Spares", 10),
    product("Electric Breast Pump", "Feeding", 120),
    product("Electric Steriliser", "Feeding", 55),
    product("Manual Breast Pump", "Feeding", 25),
    product("Baby Vest", "Vests", variants=(variant("0-3m", "Red", 5), variant("6-12m", "Red", 6))),
    product("Dash 5", "Sandals", variants=(variant("5", "Red", 50), variant("9", "Red", 50))),
    product(
        "Dash 4", "Sandals", variants=(variant("4", "Red", 40), variant("9", "Red", 40, False))
    ),
    product("Walnut Loaf", "Bread", 4, "With nuts."),
    product("Plain Loaf", "Bread", 3),
]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("waterproof shoes for women", {"Women's Ridge"}),
        ("mens waterproof shoes", {"Men's Ridge"}),
        ("men's shoes", {"Men's Ridge", "Carbon Racer"}),
        ("waterproof cushioned shoes for my wife", {"Women's Ridge", "Women's Glide"}),
        ("shoes for the rain", {"Women's Ridge", "Men's Ridge"}),
        ("flea treatment for cats", {"Flea Drops for Cats"}),
        ("toy for a dog that chews", {"Rubber Bone"}),
        ("a puppy toy", {"Rubber Bone", "Plush Fox"}),
        ("toys for cats and dogs", {"Rubber Bone", "Plush Fox", "Feather Wand"}),
        ("clumping litter", {"Clay Litter"}),
        ("non-clumping litter", {"Pellet Litter"}),
        ("dog leash", {"Leather Lead"}),
        ("my dog pulls on the lead", {"Front Clip Harness"}),
        ("my dog has bad breath", {"Dental Sticks"}),
        ("beginner knitting kit", {"Learn to Knit Kit"}),
        ("cotton yarn", {"Summer DK"}),
        ("yarn with no wool in it", {"Summer DK"}),
        ("drill under 60", {"Drill Driver"}),
        ("I need to get at my gutters", {"Combi Drill"}),
        ("drill bits", {"Drill Bit Set"}),
        ("17cm pot", {"Clay Pot"}),
        ("bread, I'm not allergic to nuts", {"Walnut Loaf", "Plain Loaf"}),
    ],
)
def test_the_list_has_only_the_real_matches(store, said, names):
    assert set(found(store, said)) == names


@pytest.mark.parametrize(
    ("text", "ruled_out"),
    [
        ("Windproof but not waterproof.", "waterproof"),
        ("Not dishwasher safe", "dishwasher safe"),
        ("Not suitable for cats or rabbits, so take care", "cats or rabbits"),
        ("Toxic to cats.", "cats"),
        ("Non-toxic to cats.", "toxic"),
        ("Not toxic to cats.", ""),
        ("Not suitable for children under 3.", ""),
        ("Will not fade. It won't leak in rain. No blisters.", ""),
        ("Not just for kids", ""),
    ],
)
def test_only_a_plain_denial_rules_an_item_out(text, ruled_out):
    assert ruled_out_by(text) == ruled_out


def test_the_rest_is_one_tap_away_without_what_goes_against_a_word(database, manager):
    install(database, STORE, PRODUCTS)
    chat = Chat(manager)
    chat.say("/start store")
    chat.say("waterproof shoes for women")
    assert "1 item fits. 2 more have fewer of your words." in chat.text
    assert chat.results == ["Women's Ridge"]
    chat.press("Show the rest")
    assert chat.results == ["Women's Ridge", "Women's Glide", "Carbon Racer"]
    assert "Nothing that I know of it says “waterproof”" in chat.text
    chat.say("under 300")
    assert chat.results == ["Women's Ridge"]


def test_a_repair_does_not_fall_back_on_a_rival(store):
    nothing = shortlist(store, "women's shoes under 100")
    assert why_nothing_fits(nothing) == "What would otherwise fit goes against “women's”."
    assert repair_text(repairs(nothing, 1)[0], store.definition) == "Raise the budget to $115"


def test_an_item_that_is_left_off_says_why(store):
    ranking = Ranking(shortlist(store, "waterproof shoes for women"))
    assert why_not(ranking, 3).summary.endswith("because it does not say “waterproof”.")
    assert obstacle(ranking, 1) == "goes against “women”, by the shop's own words"


def test_a_refused_word_points_at_no_item(store):
    assert found(store, "breast pump, not electric") == ["Manual Breast Pump"]


@pytest.mark.parametrize("said", ["actually for men", "men's shoes"])
def test_a_rival_takes_the_place_of_the_earlier_word(store, said):
    assert found(store, "women's shoes", said) == ["Men's Ridge", "Carbon Racer"]


def test_the_count_names_a_word_that_nothing_on_the_list_has(store):
    text = how_many_fit(shortlist(store, "cushioned shoes under 120"))
    assert text == "2 items fit, but none says “cushioned”."


def test_a_name_with_a_size_is_searched_for(store):
    assert "Storm Jacket would fit" in why_nothing_fits(shortlist(store, "Storm Jacket size L"))
    assert card(store, "Dash 5 in size 9").startswith("Dash 5\nSize 9")
    assert "Dash 4 would fit" in why_nothing_fits(shortlist(store, "Dash 4 size 9"))


def test_a_unisex_item_says_so(store):
    assert "It is tagged “unisex”" in card(store, "men's shoes", 1)


def test_a_size_in_mm_finds_one_in_cm(store):
    assert card(store, "a 170mm pot").startswith("Clay Pot\nPot size 17 cm")


def test_a_size_with_a_dash_is_found_as_it_is_written(store):
    assert card(store, "a vest in 6-12m").startswith("Baby Vest\nSize 6-12m")


def test_a_sold_out_size_is_named(store):
    text = why_nothing_fits(shortlist(store, "a jacket in size L"))
    assert text == "The Storm Jacket would fit, but is sold out in “Size L”."


def test_who_is_not_allergic_wishes_for_nothing(store):
    assert not shortlist(store, "not allergic to nuts").criteria


def test_the_rest_can_be_asked_for_in_words(database, manager):
    install(database, STORE, PRODUCTS)
    chat = Chat(manager)
    chat.say("/start store").say("waterproof shoes for women").say("show me more")
    assert chat.results == ["Women's Ridge", "Women's Glide", "Carbon Racer"]


def test_an_item_is_not_called_the_only_one_that_fits_while_others_lack_only_words(database, chat):
    install(database, STORE, PRODUCTS)
    chat.say("/start store").say("waterproof shoes for women")
    assert "Only the Women's Ridge has your words" in chat.say("which is cheapest?").text
