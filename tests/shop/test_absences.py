"""What a shopper must avoid is never offered to them, however they and the shop word it."""

import pytest

from domain.advice.questions.next_question import next_question
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.language.reader import read
from domain.language.responses.revising import revised
from domain.search.wishes import Search
from tests.support.chat import Chat
from tests.support.shops import install, product, snapshot_of

GROCER = """
key = "grocer"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
"""
PRODUCTS = [
    product("Walnut Cake", "Cakes", 8, "Contains nuts and gluten."),
    product("Lemon Cake", "Cakes", 7, "Sharp and sweet."),
    product("Plum Cake", "Cakes", 9, "Nut-free. Has gluten."),
    product("Salted Nuts", "Snacks", 2),
    product("Seed Loaf", "Bread", 4, "Gluten free."),
    product("White Loaf", "Bread", 2, "Soft. Free delivery."),
    product("Pecan Loaf", "Bread", 3, "With rye and raisins."),
    product("Old Cheddar", "Cheese", 5),
    product("Cashew Round", "Cheese", 6, "Dairy-free."),
    product("Rooibos", "Tea", 4, "Naturally caffeine free."),
    product("Decaf Breakfast", "Tea", 5),
    product("Assam", "Tea", 3, "High in caffeine."),
]


@pytest.fixture(scope="module")
def grocer():
    return snapshot_of(GROCER, PRODUCTS)


def offered(grocer, *messages):
    search = Search()
    for message in messages:
        search = revised(search, read(message, grocer.catalogue, None, search), grocer)[0]
    return [grocer.items[one.item].name for one in Ranking(Shortlist(grocer, search)).top(9)]


@pytest.mark.parametrize(
    "said", ["no nuts", "I'm allergic to nuts", "my son has a nut allergy", "I can't eat nuts"]
)
def test_what_mentions_it_is_left_out_and_what_is_free_of_it_comes_first(grocer, said):
    assert offered(grocer, "cakes", said) == ["Plum Cake", "Lemon Cake"]


@pytest.mark.parametrize(
    "listed", ["nuts and gluten", "nuts, gluten and soy", "soy, nuts, or gluten"]
)
def test_a_refusal_reaches_along_its_list(grocer, listed):
    assert offered(grocer, "cakes", f"I'm allergic to {listed}") == ["Lemon Cake"]


@pytest.mark.parametrize(
    "said",
    [
        "I don't like plums and I'm allergic to nuts",
        "dont want plums im allergic to nuts",
        "not plum, nut free please",
        "he cant have any nuts",
    ],
)
def test_a_negation_of_something_else_waives_no_allergy(grocer, said):
    assert "Walnut Cake" not in offered(grocer, "cakes", said)


@pytest.mark.parametrize("said", ["gluten free bread", "gluten-free bread please"])
def test_free_of_it_leaves_only_what_says_so(grocer, said):
    assert offered(grocer, said) == ["Seed Loaf"]


@pytest.mark.parametrize("said", ["tea without caffeine", "caffeine free tea"])
def test_free_of_it_is_no_mention_of_it(grocer, said):
    assert set(offered(grocer, said)) == {"Rooibos", "Decaf Breakfast"}


@pytest.mark.parametrize(
    "messages",
    [
        ["cakes", "it doesn't have to be nut free"],
        ["cakes", "no nuts", "nuts are fine after all"],
        ["cakes with nuts"],
    ],
)
def test_it_is_offered_to_those_who_do_not_avoid_it(grocer, messages):
    assert "Walnut Cake" in offered(grocer, *messages)


@pytest.mark.parametrize("said", ["no nuts", "I am allergic to raisins"])
def test_what_has_it_under_another_name_is_left_out(grocer, said):
    assert set(offered(grocer, "bread", said)) == {"Seed Loaf", "White Loaf"}


def test_silence_about_what_shops_seldom_mention_is_no_promise(grocer):
    assert offered(grocer, "bread", "I can't eat gluten") == ["Seed Loaf"]


@pytest.mark.parametrize("said", ["allergic to milk", "milk allergy", "I'm lactose intolerant"])
def test_an_item_that_says_it_is_free_of_it_stays(grocer, said):
    assert offered(grocer, "cheese", said) == ["Cashew Round"]


def test_free_reaches_back_along_its_list(grocer):
    assert offered(grocer, "cakes", "gluten and egg free") == ["Lemon Cake"]


def test_the_shopper_is_told_to_check_and_what_could_not_be_used(grocer):
    assert "check the label" in read("no nuts", grocer.catalogue).remarks[0]
    assert "kiwi" in read("I'm allergic to kiwi", grocer.catalogue).ignored[0]


DELI = (
    GROCER
    + """
allergens = { type = "enum", multiple = true }
free_from = { type = "enum", multiple = true }
"""
)
LISTED = [
    product("Coffee Cake", "Cakes", 8, allergens="Nuts|Gluten|Eggs"),
    product("Lemon Cake", "Cakes", 7, allergens="Gluten|Eggs"),
    product("Ginger Cake", "Cakes", 6, allergens="Gluten", free_from="Eggs|Soya"),
    product("Polenta Cake", "Cakes", 9, "Free from gluten and soya.", allergens="Almonds|Eggs"),
    product("Thai Noodles", "Ready meals", 6, allergens="Peanuts|Soya"),
    product("Korma", "Ready meals", 6, allergens="Nuts|Milk"),
    product("Lasagne", "Ready meals", 7, allergens="Gluten|Milk"),
    product("Cola", "Drinks", 1),
]


@pytest.fixture(scope="module")
def deli():
    return snapshot_of(DELI, LISTED)


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("nut free cake", {"Lemon Cake", "Ginger Cake"}),
        ("my son has a nut allergy, we need a cake", {"Lemon Cake", "Ginger Cake"}),
        ("a no nuts cake please", {"Lemon Cake", "Ginger Cake"}),
        ("do you have any cakes that are nut free?", {"Lemon Cake", "Ginger Cake"}),
        ("cake without eggs", {"Ginger Cake"}),
        ("cake with no nuts and no eggs", {"Ginger Cake"}),
        ("gluten free cake", {"Polenta Cake"}),
        ("I'm coeliac, what cakes do you have?", {"Polenta Cake"}),
        ("anything but cake, I have a nut allergy", {"Lasagne", "Cola"}),
        ("I'm allergic to milk, which noodles can I eat?", {"Thai Noodles"}),
        ("peanut allergy - which ready meals are ok?", {"Lasagne"}),
    ],
)
def test_a_column_of_allergens_rules_items_out_and_the_kind_stays_a_must(deli, said, names):
    assert set(offered(deli, said)) == names
    assert not read(said, deli.catalogue).doubts


def test_a_listed_allergen_can_be_let_back_in(deli):
    assert "Coffee Cake" in offered(deli, "cakes", "no nuts", "nuts are fine")


def test_nobody_is_asked_which_allergen_they_would_like(deli):
    assert next_question(Shortlist(deli, Search()), ["category", "price", "free_from"]) is None


@pytest.mark.parametrize("said", ["no gluten", "I am coeliac", "gluten free"])
def test_a_column_of_yes_and_no_says_what_is_free_of_it(said):
    items = [product(n, "Bars", 2, gluten_free=n == "Oat Bar") for n in ("Oat Bar", "Malt Bar")]
    shop = snapshot_of(GROCER + 'gluten_free = { type = "boolean" }', items)
    assert offered(shop, said) == ["Oat Bar"]


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        (["is the Coffee Cake nut free?"], "No. Coffee Cake: allergens Nuts"),
        (["is the Lemon Cake nut-free?"], "Yes. Lemon Cake: allergens Gluten, Eggs. Please check"),
        (
            ["is the Polenta Cake ok for coeliacs?"],
            "Yes. Polenta Cake: the shop marks it as gluten free",
        ),
        (["is the Ginger Cake egg free?"], "Yes. Ginger Cake: the shop marks it as egg free"),
        (["Thai Noodles", "does it contain nuts?"], "Yes. Thai Noodles: allergens Peanuts"),
        (["Lasagne", "any nuts in it?"], "No. Lasagne"),
        (["I have a nut allergy, is the Polenta Cake ok?"], "No. Polenta Cake"),
        (["no nuts", "is the Korma safe?"], "No. Korma"),
        (["Cola", "is it nut free?"], "Cola: its allergens are not listed. Please check"),
    ],
)
def test_a_question_about_an_item_is_answered_from_what_is_listed(
    database, manager, messages, answer
):
    install(database, DELI, LISTED)
    chat = Chat(manager).say("/start grocer")
    for message in messages:
        chat.say(message)
    assert any(line.startswith(answer) for line in chat.text.splitlines()), chat.text
