"""The words by which a shop names its things outrank labels, values, numbers and small talk."""

import pytest

from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.items import Variant
from domain.language.meaning.searched_words import NOTHING_LEFT_OUT
from domain.language.reader import read
from domain.language.responses.revising import revised
from domain.search.wishes import Search
from tests.support.shops import product, snapshot_of

STORE = """
key = "store"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
brand = { type = "enum" }
condition = { type = "enum" }
size = { type = "enum" }
weight = { type = "number", unit = "kg", metric = "LIB" }
paper_weight = { type = "number", unit = "gsm", metric = "LIB" }
storage = { type = "number", unit = "GB", metric = "MIB" }
min_age = { type = "number", metric = "LIB" }
"""
SIZES = tuple(Variant({"size": s, "price": 9.0}) for s in ("Newborn", "3-6 months", "6-12 months"))
PRODUCTS = [
    product("Fen Dreadnought", "Acoustic guitar", 140, condition="New"),
    product("Mere Left Handed", "Acoustic guitar", 190, condition="New"),
    product("Holm Parlour", "Acoustic guitar", 300, condition="Used"),
    product("Acoustic Guitar Strings 12-53", "Strings", 9),
    product("Violin Strings", "Strings", 30),
    product("Rough Pad", "Art Paper", 12, "Watercolour paper.", paper_weight=300.0),
    product("Sketch Pad", "Art Paper", 8, paper_weight=120.0),
    product("Watercolour Box", "Paints", 22),
    product("Finger Paints", "Paints", 8, min_age=2.0),
    product("Model Paints", "Paints", 9, min_age=14.0),
    product("Jumbo Coloured Pencils", "Drawing", 7),
    product("Graphite Pencils", "Drawing", 6),
    product("Hog Brush", "Brushes", 5),
    product("Taklon Brush", "Brushes", 4),
    product("Stretched Canvas", "Canvas & Easels", 10),
    product("Beech Easel", "Canvas & Easels", 34),
    product("Calm Weighted Blanket", "Blankets", 89, weight=7.0),
    product("Picnic Blanket", "Blankets", 20, weight=1.0),
    product("Goose Duvet", "Duvets", 150, "Our warmest."),
    product("Summer Duvet", "Duvets", 30),
    product("Linen Cover", "Duvet Covers", 90),
    product("Foam Pillow", "Pillows", 49, "For side sleepers."),
    product("Duck Pillow", "Pillows", 25, "For front sleepers."),
    product("Percale Fitted Sheet", "Sheets", 24),
    product("Jersey Sheet", "Sheets", 20, "A fitted sheet that stretches."),
    product("Percale Flat Sheet", "Sheets", 22, "Pair it with a fitted sheet."),
    product("Otter Sleepsuit", "Clothing", variants=SIZES),
    product("Infant Carrier", "Car Seats", 120),
    product("Booster", "Car Seats", 50),
    product("Face Sunscreen SPF 50", "Skin", 60),
    product("Body Sunscreen SPF 30", "Skin", 14),
    product("Micellar Water", "Skin", 9, "A gentle make-up remover."),
    product("Matte Lipstick", "Make-up", 16),
    product("Pocket Microscope", "Science", 30),
    product("Doctor Kit", "Pretend", 15),
    product("Peat Free Compost 40L", "Garden", 8),
    product("Nova One", "Phones", 200, storage=64.0),
    product("Nova Max", "Phones", 300, storage=128.0, brand="Zeno"),
    product("Zeno Wallet Case", "Cases", 25, brand="Hide"),
    product("Plain Case", "Cases", 9, brand="Hide"),
]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


def search_for(store, said):
    return revised(Search(), read(said, store.catalogue), store)[0]


def found(store, said):
    ranking = Ranking(Shortlist(store, search_for(store, said)))
    return [store.items[one.item].name for one in ranking.top(9)]


def wishes(store, said):
    return {(wish.attribute, wish.op, wish.value) for wish in search_for(store, said).wishes}


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("strings for an acoustic guitar", {"Acoustic Guitar Strings 12-53"}),
        ("watercolour paper", {"Rough Pad"}),
        ("paper", {"Rough Pad", "Sketch Pad"}),
        ("weighted blanket", {"Calm Weighted Blanket"}),
        ("a warm duvet", {"Goose Duvet"}),
        ("pillow for a side sleeper", {"Foam Pillow"}),
        ("colored pencils", {"Jumbo Coloured Pencils"}),
        ("second hand acoustic guitar", {"Holm Parlour"}),
        ("used acoustic guitar", {"Holm Parlour"}),
        ("I'm left handed and want an acoustic guitar", {"Mere Left Handed"}),
        ("paint for my 3 year old", {"Finger Paints"}),
        ("fitted sheet", {"Percale Fitted Sheet", "Jersey Sheet"}),
        ("do you have an easel?", {"Beech Easel"}),
        ("brushes with no animal hair", {"Taklon Brush"}),
        ("car seat for a newborn", {"Infant Carrier"}),
        ("spf 50 sunscreen", {"Face Sunscreen SPF 50"}),
        ("make up remover", {"Micellar Water"}),
        ("a science kit", {"Pocket Microscope"}),
        ("peat free compost", {"Peat Free Compost 40L"}),
        ("a case for a Zeno", {"Zeno Wallet Case"}),
        ("128gb phone", {"Nova Max"}),
    ],
)
def test_a_search_lists_what_the_shop_calls_so(store, said, names):
    assert set(found(store, said)) == names


def test_a_part_of_a_label_is_no_wish_where_it_names_things(store):
    assert {key for key, _, _ in wishes(store, "weighted blanket")} == {"category", "words"}


def test_a_label_with_an_amount_is_still_the_attribute(store):
    assert wishes(store, "paper weight at least 200 gsm") == {("paper_weight", ">=", 200)}


def test_a_category_is_no_hint_at_a_longer_one(store):
    assert wishes(store, "a duvet") == {("category", "=", "Duvets")}


def test_a_new_one_may_only_be_another_so_used_ones_come_last(store):
    assert found(store, "a new acoustic guitar")[2:] == ["Holm Parlour"]


@pytest.mark.parametrize(("age", "size"), [(4, "3-6 months"), (6, "6-12 months")])
def test_an_age_in_months_picks_a_size(store, age, size):
    assert ("size", "=", size) in wishes(store, f"sleepsuit for a {age} month old")


def test_a_refusal_that_no_text_can_meet_is_owned_up_to(store):
    assert NOTHING_LEFT_OUT in read("brushes with no nylon", store.catalogue).remarks
    assert NOTHING_LEFT_OUT not in read("brushes with no hog", store.catalogue).remarks
