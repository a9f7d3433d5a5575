"""A search heeds the shopper's health, and says so when the shop has only something near."""

import pytest

from domain.advice.explanation.word_facts import how_many_fit
from domain.catalogue.items import Variant
from domain.language.reader import read
from domain.text.denials import ruled_out_by
from tests.shop.test_sizes_and_denials import found, shortlist
from tests.shop.test_word_matches import STORE
from tests.support.shops import product, snapshot_of

PRODUCTS = [
    product("Retinol Serum", "Serum", 35, "For wrinkles. Do not use during pregnancy."),
    product("Bakuchiol Serum", "Serum", 33, "For wrinkles. Pregnancy safe."),
    product("Acid Toner", "Toner", 12, "If pregnant, consult a doctor."),
    product("Rose Toner", "Toner", 11),
    product("Face Sunscreen SPF 50", "Sun Care", 21),
    product("Kids Sun Lotion SPF 50", "Sun Care", 15),
    product("After Sun Gel", "Sun Care", 9),
    product("Power Bank 5000mAh", "Power Banks", 17),
    product("Power Bank 10000mAh", "Power Banks", 25),
    product("Power Bank 20000 mAh", "Power Banks", 35),
    product("Nova 15 Case", "Cases", 15),
    product("Nova 15 Pro Case", "Cases", 35),
    product("Nova 15 Pro Max Case", "Cases", 14),
    product("Somerset Brie", "Cheese", 5),
    product("Ash Log", "Cheese", None, "Goat's milk.", (Variant({"price": 7.0}, available=False),)),
]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("I'm pregnant, need a serum for wrinkles", {"Bakuchiol Serum"}),
        ("I am pregnant. A toner please", {"Rose Toner"}),
        ("I'm not pregnant, need a serum for wrinkles", {"Bakuchiol Serum", "Retinol Serum"}),
        ("sunscreen for my kids", {"Kids Sun Lotion SPF 50"}),
        ("sun cream for kids", {"Kids Sun Lotion SPF 50"}),
        ("power bank at least 10000mah", {"Power Bank 10000mAh", "Power Bank 20000 mAh"}),
        ("power bank under 15000 mah", {"Power Bank 5000mAh", "Power Bank 10000mAh"}),
        ("case for nova 15 pro", {"Nova 15 Pro Case"}),
        ("case for nova 15", {"Nova 15 Case"}),
    ],
)
def test_only_what_suits_is_listed(store, said, names):
    assert set(found(store, said)) == names


def test_a_matter_of_health_holds_for_the_next_thing(store):
    assert found(store, "I'm pregnant, need a sunscreen", "cheese", "a toner") == ["Rose Toner"]


@pytest.mark.parametrize(
    "said",
    [
        "I'm pregnant, which brie can I have",
        "I'm pregnant, need a sunscreen",
        "cheese, I'm diabetic",
    ],
)
def test_the_shopper_is_told_what_was_not_checked(store, said):
    assert "I have not checked what is safe" in read(said, store.catalogue).remarks[-1]


def test_a_warning_counts_only_in_the_sentence_that_names_the_matter():
    assert "pregnant" in ruled_out_by("Not suitable for children under 3 or pregnant women.")
    assert "pregnancy" not in ruled_out_by("Pregnancy safe. Avoid the eyes.")


def test_an_item_of_the_same_category_with_the_word_is_named(store):
    told = how_many_fit(shortlist(store, "gel for kids"))
    assert "In the same category, the Kids Sun Lotion SPF 50 says “kids”." in told
    assert "Kids Sun" not in how_many_fit(shortlist(store, "gel for kids under 10"))


def test_a_sold_out_item_is_named_for_a_word_of_its_description(store):
    assert "Ash Log would fit, but is sold out" in how_many_fit(shortlist(store, "goats cheese"))


@pytest.mark.parametrize("said", ["angle grinder", "truffle gouda", "winter gift set"])
def test_nothing_is_listed_for_a_thing_that_the_shop_lacks(store, said):
    assert read(said, store.catalogue).remarks == (f"I find no “{said}” in this shop.",)
    assert found(store, said) == []
    assert found(store, said, "brie") == ["Somerset Brie"]


@pytest.mark.parametrize("said", ["good morning", "cheers mate", "bye bye"])
def test_small_talk_is_no_thing(store, said):
    assert not read(said, store.catalogue).wishes
