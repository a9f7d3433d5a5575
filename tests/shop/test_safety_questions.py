"""A question about an item never misses what the item's own text says."""

import random

import pytest

from tests.support.chat import Chat
from tests.support.shops import install, product

STORE = """
key = "store"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
"""
NAMES = {"Retinol Night Serum": "Serums", "Dog Flea Drops": "Health", "Antler Chew": "Treats"}
WARNINGS = [
    *("Do not use if pregnant or breastfeeding", "TOXIC TO CATS", "Not suitable for puppies"),
    *("Keep away from eyes", "Small parts", "May contain nuts", "If unwell, consult a vet"),
]
PRAISE = "Made by hand in a small workshop by the sea. " * 8
QUESTIONS = [
    *("is {} safe in pregnancy?", "is {} safe for my cat?", "is {} ok for a 10 week old puppy?"),
    *("can my rabbit eat {}?", "is {} toxic", "would {} be suitable for a toddler?"),
    *("can I use {} while pregnant?", "is {} harmful to fish?", "will {} be okay for my gran?"),
]


def chat_in(database, manager, texts):
    items = [product(name, kind, 9, texts[name]) for name, kind in NAMES.items()]
    install(database, STORE, [*items, product("Plain Serum", "Serums", 5, "Light.")])
    return Chat(manager).say("/start store")


@pytest.mark.parametrize("seed", range(6))
def test_a_question_of_safety_quotes_every_warning_and_changes_no_wish(database, manager, seed):
    chance = random.Random(seed)
    warnings = {name: chance.sample(WARNINGS, chance.randint(1, 3)) for name in NAMES}
    chat = chat_in(database, manager, {n: PRAISE + ". ".join(w) for n, w in warnings.items()})
    for question in QUESTIONS:
        name, other = chance.sample(list(NAMES), 2)
        called = chance.choice(["it", f"the {name}", f"the {name.split()[0].lower()}"])
        wishes = chat.say("/start store").say("under 30").say("/wishes").screen.text
        chat.say(name if called == "it" else other)
        said = chat.say(question.format(called)).text
        assert all(one in said for one in warnings[name]), (question, called, said)
        assert chat.say("/wishes").screen.text == wishes


@pytest.mark.parametrize("seed", range(6))
def test_an_answer_without_data_quotes_the_description(database, manager, seed):
    chance = random.Random(seed)
    asked = {name: chance.choice(["pasteurised", "scented", "bleached"]) for name in NAMES}
    chat = chat_in(database, manager, {n: f"{PRAISE}Soft, un{w}." for n, w in asked.items()})
    for name, word in asked.items():
        said = chat.say(name).say(f"is it {word}?").text
        assert f"the shop says “Soft, un{word}" in said
        assert "I have no data on that" not in said


def test_which_is_safe_asks_about_all_that_are_listed(database, manager):
    chat = chat_in(database, manager, dict.fromkeys(NAMES, "Keep away from eyes")).say("serum")
    wishes = chat.say("/wishes").screen.text
    assert "Keep away from eyes" in chat.say("show me").say("which is safe for cats?").text
    assert chat.say("/wishes").screen.text == wishes


def test_asking_for_something_safe_is_still_a_search(database, manager):
    chat = chat_in(database, manager, dict.fromkeys(NAMES, "TOXIC TO CATS")).say("Antler Chew")
    assert "Plain Serum" in chat.say("do you have a serum that is safe for cats?").text


def test_a_puppys_age_is_no_stray_word_where_the_shop_states_no_ages(database, manager):
    chat = chat_in(database, manager, dict.fromkeys(NAMES, "For puppies. Lasts a week."))
    said = chat.say("chews for a 10 week old puppy").text
    assert "could not take" not in said
    assert "“week”" not in said
