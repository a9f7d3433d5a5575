"""A word may reach further than one category, and a refusal further than its own word."""

import pytest

from domain.advice.explanation.sold_out import sold_out_note
from domain.advice.explanation.word_facts import how_many_fit, word_fact
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.items import Item, Variant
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
colour = { type = "enum" }
valve = { type = "enum" }
allergens = { type = "enum", multiple = true }
vegan = { type = "boolean" }
"""


def options(key, gone, *others):
    return tuple(Variant({key: v, "price": 9.0}, available=v != gone) for v in (gone, *others))


PRODUCTS = [
    product("Classic Hot Chocolate", "Hot chocolate", 7, "Flakes.", allergens="Soya"),
    product("Raspberry Bar", "Bars", 4, "White chocolate with berries.", allergens="Milk"),
    product("Cookie Bar", "Bars", 4, "Milk chocolate with biscuit.", allergens="Milk|Wheat"),
    product("Mint Bar", "Bars", 4, "Dark chocolate.", allergens="Soya", vegan=True),
    product("Bitter Bar", "Bars", 4, "Intense.", allergens="None"),
    product("Champagne Truffles", "Truffles", 14),
    product("Island Truffles", "Truffles", 12, "Laced with rum."),
    product("Caramel Truffles", "Truffles", 12),
    product("Jelly Babies", "Sweets", 3, "Contains beef gelatin.", vegan=False),
    product("Cola Fizzers", "Sweets", 3, "Sour and gelatine free.", vegan=True),
    product("Humbugs", "Sweets", 3, vegan=False),
    product("Luna Clutch", "Clutches", 39, tags=("wedding",)),
    product("Poppy Crossbody Bag", "Crossbody Bags", variants=options("colour", "Black", "Red")),
    product("Metro Crossbody", "Crossbody Bags", 45, colour="Black"),
    product("Bifold Wallet", "Wallets", 20, colour="Jet Black", tags=("wedding",)),
    product("Campus Backpack", "Backpacks", 42),
    Item("Summit Backpack 35L", {"category": "Backpacks", "price": 65.0}, available=False),
    product("Inner Tube 26 x 1.9", "Tubes", variants=options("valve", "Presta", "Schrader")),
    product("Inner Tube 29 x 2.1", "Tubes", 6, valve="Presta"),
    product("Barista Machine", "Machines", 249, "A wand for frothing milk."),
    product("Bean Machine", "Machines", 349, "An automatic milk frother."),
    product("Filter Machine", "Machines", 35, "Can be used daily."),
]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


def shortlist(store, said):
    return Shortlist(store, revised(Search(), read(said, store.catalogue), store)[0])


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("truffles without alcohol", {"Caramel Truffles"}),
        ("alcohol free truffles", {"Caramel Truffles"}),
        ("sweets without gelatine", {"Cola Fizzers", "Humbugs"}),
        ("vegetarian sweets", {"Cola Fizzers", "Humbugs"}),
        ("white chocolate", {"Raspberry Bar"}),
        ("vegan chocolate", {"Mint Bar"}),
        ("hot chocolate", {"Classic Hot Chocolate"}),
        ("milk chocolate bar", {"Cookie Bar"}),
        ("gluten free chocolate bar", {"Raspberry Bar", "Mint Bar", "Bitter Bar"}),
        ("bag for a wedding", {"Luna Clutch"}),
        ("a crossbody", {"Poppy Crossbody Bag", "Metro Crossbody"}),
        ("26 inch inner tube", {"Inner Tube 26 x 1.9"}),
        ("a machine that froths milk", {"Barista Machine", "Bean Machine"}),
    ],
)
def test_a_search_lists_all_that_is_meant_and_no_more(store, said, names):
    listed = Ranking(shortlist(store, said)).top(9)
    assert {store.items[one.item].name for one in listed} == names


@pytest.mark.parametrize(
    ("said", "unused"),
    [
        ("truffles without caffeine", "caffeine"),
        ("caffeine free truffles", "caffeine free"),
        ("truffles without sprinkles", "sprinkles"),
    ],
)
def test_a_refusal_that_the_shop_says_nothing_of_is_named(store, said, unused):
    reading = read(said, store.catalogue)
    assert reading.ignored == (unused,)
    assert NOTHING_LEFT_OUT in reading.remarks


def test_what_says_gelatine_free_is_so(store):
    [request] = read("is it gelatine free?", store.catalogue).requests
    fizzers = [item.name for item in store.items].index("Cola Fizzers")
    assert word_fact(shortlist(store, "sweets"), fizzers, request.topics[0].value)[0] == "Yes"


def test_a_wish_for_a_used_one_is_named_where_nothing_is_used(store):
    assert read("used backpack", store.catalogue).ignored == ("used",)
    assert "used" not in read("a backpack that can be used daily", store.catalogue).ignored


@pytest.mark.parametrize(
    ("said", "note"),
    [
        ("Summit backpack", "The Summit Backpack 35L would fit, but is sold out."),
        (
            "Poppy crossbody in black",
            "The Poppy Crossbody Bag would fit, but is sold out in “Black”.",
        ),
    ],
)
def test_a_named_item_is_said_to_be_sold_out_though_others_are_listed(store, said, note):
    assert how_many_fit(shortlist(store, said)).startswith(note)


def test_no_other_size_is_offered_for_one_that_is_sold_out(store):
    left = shortlist(store, "26 inch presta inner tube")
    assert not left.count
    assert sold_out_note(left) == "The Inner Tube 26 x 1.9 would fit, but is sold out in “Presta”."
