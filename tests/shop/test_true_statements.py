"""A shop is quoted only for its own words, and no stated need is dropped in silence."""

import random
import re

import pytest

from domain.advice.explanation.claims import claims
from domain.advice.ranking.ranking import Ranking
from domain.catalogue.items import Variant
from domain.language.reader import read
from domain.language.responses.answering import answer
from domain.language.responses.pointing import InView, meant_by
from tests.support.shops import card, found, product, shortlist, snapshot_of

STORE = """
key = "store"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
option = { type = "enum" }
pet_safe = { type = "boolean" }
"""
SIZES = (Variant({"option": "Small", "price": 12.0}), Variant({"option": "Large", "price": 32.0}))
PRODUCTS = [
    product("Lavender", "Shrubs", 7, "Scented.", pet_safe=False),
    product("Camellia", "Shrubs", 22, "Likes shade.", pet_safe=True),
    product("Beam Headlamp", "Lighting", 42, "Needs 2 AA batteries."),
    product("Ridge Tent", "Tents", 169, "2 person, 1.8 kg."),
    product("Dome Tent", "Tents", 49, "2 person, 3.2 kg. 4 season."),
    product("Rainbow Cake", "Cakes", 42, "Free from nuts.", tags=("children",)),
    product("Fudge Cake", "Cakes", 26, "Made in our nut-free room."),
    product("Butter Croissant", "Pastries", 3),
    product("Almond Croissant", "Pastries", 4),
    product("Wooden Rattle", "Baby", 9, "Smooth beech."),
    product("Teddy Bear", "Soft Toys", None, "Plush.", SIZES),
    product("Harbour Raincoat", "Jackets", 80, "Grey merino lining.", tags=("Ladies",)),
    product("Trek Rucksack", "Bags", 90, "Waterproof, with a zipper."),
]
THINGS = ["shrub", "head torch", "tent", "cake", "rattle", "teddy", "coat", "backpack", "bag"]
DETAILS = ["gray", "wool", "wood", "cuddly", "big", "winter", "shady", "zipped", "nut free", "rain"]
PEOPLE = ["son", "wife", "girl", "newborn", "kids", "women"]
NEEDS = ["arthritis", "halal", "kosher", "fireproof", "migraines", "wheelchair", "keto", "choking"]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


def reply(store, search, question):
    ranking = Ranking(shortlist(store, search))
    top = tuple(one.item for one in ranking.top(3))
    view = InView(top, top, top)
    (request,) = read(question, store.catalogue, None, ranking.shortlist.search).requests
    named = meant_by(request.pointers, view, ranking.shortlist).items
    return answer(request, named, view, ranking).text


def fields_of(item):
    options = [str(one.specs["option"]) for one in item.variants]
    return {
        "name says": item.name,
        "tagged": " | ".join(item.tags),
        "listed under": item.specs["category"],
        "description says": item.description or "",
        "specifications say": " | ".join(options),
        "shop says": f"{item.name} | {item.description} | {' | '.join(item.tags)}",
    }


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_quoted_stands_in_that_field_of_that_item(store, seed):
    pick, checked = random.Random(seed).choice, 0
    for _ in range(25):
        said = f"{pick(DETAILS)} {pick(THINGS)} for my {pick(PEOPLE)}"
        ranking = Ranking(shortlist(store, said))
        for item in (one.item for one in ranking.top(5)):
            text = " ".join(claim.text for claim in claims(ranking, item))
            for lead, field in fields_of(store.items[item]).items():
                for quoted in re.findall(f"{lead} “(.*?)”", text):
                    assert re.search(rf"\b{re.escape(quoted)}\b", field, re.I), (said, text)
                    checked += 1
    assert checked > 10


@pytest.mark.parametrize("seed", range(4))
def test_a_need_that_the_shop_has_no_word_for_is_named(store, seed):
    pick = random.Random(seed).choice
    forms = ["{n} {t}", "{t} for {n}", "a {t} that is ok with {n}", "{t} under 50, I have {n}"]
    forms += ["my mum has {n}. I need a {t}", "{t} that wont cause {n}", "{t}, must be {n}"]
    forms += ["I have {n}, want a {t}", "a {t}, I have {n}"]
    for _ in range(40):
        need = pick(NEEDS)
        said = pick(forms).format(n=need, t=pick(THINGS))
        reading = read(said, store.catalogue)
        asked = [one.name for request in reading.requests for one in request.unknown]
        told = [*reading.left_over, *reading.remarks, *asked]
        assert need in " ".join([*told, *(str(wish.value) for wish in reading.wishes)]), said


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("head torch", "Its name says “headlamp”"),
        ("cake for my son", "It is tagged “children”"),
        ("cake with no nuts, not fudge", "The shop marks it as nut free"),
        ("big teddy", "Option Large"),
    ],
)
def test_a_card_has_the_shops_own_word(store, said, line):
    assert line in card(store, said)


def test_a_recipient_ranks_and_hides_nothing(store):
    assert found(store, "cake for my son") == ["Rainbow Cake", "Fudge Cake"]


@pytest.mark.parametrize(
    "worry",
    ["that wont poison my dog", "not toxic to cats", "safe for pets", "that isn't poisonous"],
)
@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_worry_about_poison_goes_by_the_column(store, worry, is_reversed):
    if is_reversed:
        plants = [
            product(n, "Shrubs", 7, toxic_to_pets=n != "Camellia") for n in ("Yew", "Camellia")
        ]
        store = snapshot_of(STORE.replace("pet_safe", "toxic_to_pets"), plants + PRODUCTS[2:])
    assert found(store, f"shrub {worry}") == ["Camellia"]


@pytest.mark.parametrize(
    ("search", "question", "text"),
    [
        ("shrub", "is the lavender safe for dogs?", "No. Lavender: not pet safe."),
        ("shrub", "is the lavender poisonous to cats?", "Yes. Lavender: not pet safe."),
        ("shrub", "is camellia toxic?", "No. Camellia: pet safe."),
        ("headlamp", "does it need batteries?", "the shop says “Needs 2 AA batteries.”"),
        ("tent", "which is lighter?", "Ridge Tent: the shop says “2 person, 1.8 kg.”"),
        ("tent", "how much is the large teddy?", "$32"),
    ],
)
def test_what_a_column_or_a_text_says_is_never_called_unknown(store, search, question, text):
    said = reply(store, search, question)
    assert text in said
    assert not re.search("no data|does not say", said)


@pytest.mark.parametrize("said", ["kayak", "wisteria", "do you have a kayak?", "a kayak under 300"])
def test_nothing_is_listed_for_a_thing_that_the_shop_lacks(store, said):
    assert read(said, store.catalogue).remarks[0].startswith("I find no")
    assert found(store, said) == []


def test_a_slip_in_a_plural_is_mended(store):
    assert set(found(store, "crossiants")) == {"Butter Croissant", "Almond Croissant"}
