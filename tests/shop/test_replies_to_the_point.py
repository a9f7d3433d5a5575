"""A reply is about what was said, and a message that moves nothing is told why."""

import pytest

from domain.search.wishes import Wish
from tests.support.answers import answer_to, search_of
from tests.support.shops import install, product

VACUUMS = """
key = "vacuums"
noun = "vacuum"
plural = "vacuums"
word_search = false
[product_attributes]
price = { type = "number", unit = "GBP", metric = "LIB" }
type = { type = "enum" }
runtime = { type = "number", unit = "min", metric = "MIB" }
brushes = { type = "number" }
cordless = { type = "boolean" }
pet_tool = { type = "boolean", label = "Pet tool" }
category = { type = "enum" }
"""
STOCK = [
    product(
        name,
        "Floor care",
        price,
        type=kind,
        runtime=minutes,
        cordless=True,
        pet_tool=for_pets,
        brushes=1.0 + for_pets,
    )
    for name, price, kind, minutes, for_pets in [
        ("Wisp", 80, "handheld", 10.0, False),
        ("Reed", 200, "stick", 40.0, False),
        ("Lance", 250, "stick", 60.0, False),
        ("Disc", 300, "robot", 100.0, False),
        ("Hound", 350, "upright", 30.0, True),
    ]
]


@pytest.fixture
def vacuums(database, chat):
    install(database, VACUUMS, STOCK)
    return chat.say("/start vacuums")


def test_a_question_that_only_hints_at_a_feature_gets_no_yes_or_no(vacuums):
    vacuums.say("robot")
    assert answer_to(vacuums, "will it scare my cat?").startswith("I have no data on “scare my")
    assert answer_to(vacuums, "does it pick up dog hair?").startswith("No.")


@pytest.mark.parametrize(
    "question", ["which one runs the longest", "which cordless one has the longest runtime?"]
)
def test_a_superlative_is_answered_by_the_winner(vacuums, question):
    vacuums.say("a cordless stick")
    assert answer_to(vacuums, question).startswith("The Lance leads on runtime")


def test_a_no_before_a_refusal_is_no_second_denial(vacuums):
    vacuums.say("cordless").say("no not a handheld, I have a big house")
    assert Wish("type", "!=", "handheld") in search_of(vacuums).wishes


def test_a_preference_that_moves_nothing_points_to_an_item_that_meets_it(chat):
    chat.say("sport, under 900, beginner").say("just show me")
    for said in ("ideally a Leica", "I'd prefer a Leica"):
        assert chat.say(said).text.startswith("The best for your other wishes do not meet “Leica”")
        assert "nearest match, the Leica" in chat.text


def test_a_preference_that_is_only_assumed_is_acknowledged(chat):
    assert chat.say("macro, under 1500").say("I have arthritis").text.startswith("I will lean")


@pytest.mark.parametrize(
    "said", ["my friend says gopros are better is that true", "aren't gopros better?"]
)
def test_praise_of_another_kind_gets_its_best_item(chat, said):
    before = search_of(chat.say("vlogging under 700").say("show me"))
    assert "the GoPro Hero" in chat.say(said).text
    assert search_of(chat) == before


def test_words_from_a_card_are_explained(chat):
    assert "a bee fills" in chat.say("macro").say("what does 1x life size mean?").text


def test_a_lead_in_weight_says_that_it_leaves_the_companions_out(chat):
    chat.say("sport, under 900").say("show me")
    assert "lighter without the lens" in answer_to(chat, "which of these is the lightest?")


def test_a_small_count_that_is_demanded_filters(vacuums):
    assert vacuums.say("it has to have two brushes").results == ["Hound"]


def test_a_value_that_is_only_accepted_comes_with_a_way_to_insist(chat):
    assert "“only Canon”" in chat.say("travel, under 900").say("I'll stick with Canon then").text
    assert Wish("brand", "=", "canon") in search_of(chat.say("only Canon")).wishes


@pytest.mark.parametrize("said", ["200 tops", "ugh not Sony"])
def test_a_word_that_says_nothing_is_not_named_as_unused(chat, said):
    assert "could not take" not in chat.say("travel").say(said).text
