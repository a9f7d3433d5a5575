"""What a shopper refuses, and what the shop warns against, count wherever they are written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.advice.explanation.claims import caveats, claims
from domain.advice.explanation.word_facts import how_many_fit
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.items import Variant
from domain.search.wishes import Search, Wish
from domain.text.denials import warnings_in
from tests.support.chat import Chat
from tests.support.shops import card, found, install, product, shortlist, snapshot_of

STORE = """
key = "store"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
flavour = { type = "enum" }
size = { type = "enum" }
"""
BAGS = (Variant({"size": "2kg", "price": 16.0}), Variant({"size": "12kg", "price": 62.0}))
PRODUCTS = [
    product("Chicken Kibble", "Food", 12),
    product("Lamb Kibble", "Food", 11, "Lamb, barley, chicken fat."),
    product("Salmon Kibble", "Food", None, "Sweet potato. No beef or chicken.", BAGS),
    product("Turkey Kibble", "Food", 13),
    product("Antler Chew", "Treats", 8, "Not suitable for puppies under 12 months."),
    product("Teething Sticks", "Treats", 4, "Soft chews for puppies from 8 weeks."),
    product("Clumping Litter", "Litter", 8, "Unscented. Not for kittens under 4 months."),
    product("Pellet Litter", "Litter", 9),
    product("Plush Duck", "Toys", 7, "A soft toy. Not for strong chewers."),
    product("Rubber Bone", "Toys", 12, "Near indestructible."),
    product("Dust Mask", "Safety", 7, "For dust. Does not protect against paint fumes."),
    product("Half Mask", "Safety", 32),
    product("Short Ladder", "Ladders", 49, "Max load 100kg."),
    product("Trade Ladder", "Ladders", 95, "Max load 150kg."),
    product("Steak Pie", "Pies", 5),
    product("Vegan Sausage Pie", "Pies", 4),
]
MENTIONS = [
    lambda word: product(f"{word} Bites", "Food", 5),
    lambda word: product("Bites", word, 5),
    lambda word: product("Bites", "Food", 5, flavour=word),
    lambda word: product("Bites", "Food", 5, tags=(word.lower(),)),
    lambda word: product("Bites", "Food", 5, f"Lamb and {word.lower()} extract.", flavour="Lamb"),
    lambda word: product("Bites", "Food", 5, f"No colouring. With {word.upper()}."),
]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


@settings(max_examples=60, deadline=None)
@given(
    st.sampled_from(["Chicken", "Sesame", "Lavender", "Pumpkin"]),
    st.lists(st.sampled_from(MENTIONS), min_size=1, max_size=4),
    st.sampled_from(["food without {}", "food, no {}", "food, allergic to {}", "not {}"]),
)
def test_a_refused_word_leaves_out_all_that_mention_it_and_silence_is_no_plus(word, ways, said):
    silent = product("Plain Biscuits", "Food", 5, flavour="Oat")
    denying = product("Pure Biscuits", "Food", 5, f"No {word.lower()}.", flavour="Oat")
    shop = snapshot_of(STORE, [silent, denying, *(way(word) for way in ways)])
    keys = [k for k in ("category", "flavour") if any(i.specs.get(k) == word for i in shop.items)]
    typed = shortlist(shop, said.format(word.lower()))
    chosen = [Shortlist(shop, Search((Wish(key, "!=", word, must=True),))) for key in keys]
    for one in (typed, *chosen):
        assert one.meeting_musts & ~0b11 == 0
        assert one.meeting_musts & 0b10
    for claim in claims(Ranking(typed), 0):
        assert not (claim.tone == "+" and claim.text.startswith(f"Not “{word.lower()}"))


def test_a_card_tells_a_denial_from_silence(store):
    cards = "\n".join(card(store, "kibble without chicken", place) for place in (0, 1))
    assert "~ Its text does not mention “chicken”" in cards
    assert "+ The shop says “No beef or chicken”" in cards


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("kitten litter", ["Pellet Litter", "Clumping Litter"]),
        ("mask for spray painting", ["Half Mask", "Dust Mask"]),
        ("dust mask for painting", ["Half Mask", "Dust Mask"]),
        ("chew for a 10 week old puppy", ["Teething Sticks"]),
        ("toy my staffy cant destroy", ["Rubber Bone"]),
        ("ladder that holds 120kg", ["Trade Ladder"]),
        ("pies without meat", ["Vegan Sausage Pie"]),
        ("mascara", []),
    ],
)
def test_what_suits_comes_first_and_is_never_hidden(store, said, names):
    assert found(store, said) == names


def test_a_warning_is_quoted_unless_the_age_is_past_it(store):
    young, older = (
        shortlist(store, s) for s in ("kitten litter", "litter for a 6 month old kitten")
    )
    assert caveats(Ranking(young), 6) == ["The shop warns: “Not for kittens under 4 months”"]
    assert "say" not in how_many_fit(young)
    assert caveats(Ranking(older), 6) == []


@pytest.mark.parametrize(
    ("text", "against"),
    [
        ("Puppy food, not for cats but fine for ferrets.", ["cats"]),
        ("Keep away from heat. Avoid if pregnant.", ["from heat", "pregnant"]),
        ("Does not leak in rain. Helps avoid blisters. Non-toxic to cats.", []),
    ],
)
def test_a_warning_is_against_what_follows_its_cue(text, against):
    assert [one.against.strip().removeprefix("for ") for one in warnings_in(text)] == against


@pytest.mark.parametrize(
    ("opening", "asked", "answer"),
    [
        ("lamb kibble", "does the first one contain chicken?", "Yes. Lamb Kibble"),
        ("Salmon Kibble", "does it contain chicken?", "No. Salmon Kibble: the shop says “No beef"),
        ("Turkey Kibble", "does it have peas in it?", "the shop does not mention “peas”"),
        ("Antler Chew", "is it safe for puppies?", "warns “Not suitable for puppies under 12"),
        ("Antler Chew", "is it ok for a 10 week old puppy?", "No. Antler Chew"),
        ("Plush Duck", "is it safe for cats?", "does not say whether it is safe for cats"),
        ("salmon kibble", "how much is the 12kg?", "$62"),
    ],
)
def test_a_question_is_answered_in_the_shops_words(database, manager, opening, asked, answer):
    install(database, STORE, PRODUCTS)
    assert answer in Chat(manager).say("/start store").say(opening).say(asked).text
