"""Ages and numbers of people count wherever a shop states them, and its names are never chatter."""

import pytest

from domain.language.reader import read
from domain.language.tagging.labels import Act
from tests.support.chat import Chat
from tests.support.shops import card, found, install, product, snapshot_of

STORE = """
key = "store"
kind = "category"
[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB" }
category = { type = "enum" }
style = { type = "enum" }
brand = { type = "enum" }
"""
PRODUCTS = [
    product("Train Set", "Toys", 35, "Small parts, not suitable for children under 36 months."),
    product("Stacking Rings", "Toys", 12, "From 12 months."),
    product("Teddy Bear", "Toys", 18, "Suitable from birth."),
    product("Baby Doll", "Toys", 20, tags=("ages-3-5",)),
    product("Yo-yo", "Toys", 3),
    product("Harbour", "Games", 40, "For 3-4 players. Ages 10+."),
    product("Quilt", "Games", 22, "Two players. Ages 8+."),
    product("Outbreak", "Games", 36, "2-4 players. Ages 8+."),
    product("Sponge Cake", "Cakes", 15, "Serves 8."),
    product("Tray Cake", "Cakes", 35, "Serves 30."),
    product("Number 40 Candle", "Candles", 3),
    product("Number 5 Candle", "Candles", 2),
    product("Moroccan Mint", "Green Tea", 6, "With spearmint."),
    product("Peppermint", "Herbal Tea", 5, tags=("caffeine-free",)),
    product("Chamomile", "Herbal Tea", 5, tags=("caffeine-free",)),
    product("Napa Chardonnay", "Wine", 26, "Oaked.", style="White"),
    product("Mosel Riesling", "Wine", 14, "Sweet.", style="White"),
    product("Mendoza Malbec", "Wine", 13, "From an old vine.", style="Red"),
    product("Glenbrae 16 Year Old", "Whisky", 85, "Aged 16 years.", brand="Glenbrae"),
    product("Glenbrae 10 Year Old", "Whisky", 40, brand="Glenbrae"),
    product("Down 600 Sleeping Bag", "Camping", 180),
    product("Trek Sleeping Bag", "Camping", 50),
]


@pytest.fixture(scope="module")
def store():
    return snapshot_of(STORE, PRODUCTS)


@pytest.mark.parametrize(
    "said",
    [
        "toy for a 2 year old",
        "toy for 2yo",
        "toys for a one year old",
        "toys for 18 months",
        "toys age 2",
        "toys for under 3s",
        "my daughter is 2, looking for a toy",
        "toddler toys",
    ],
)
def test_what_is_for_older_children_is_left_out_and_the_nearest_age_leads(store, said):
    assert found(store, said) == ["Stacking Rings", "Teddy Bear"]


@pytest.mark.parametrize("whom", ["a newborn", "a baby", "my 6 month old"])
def test_a_baby_gets_only_what_is_for_babies(store, whom):
    assert found(store, f"a toy for {whom}") == ["Teddy Bear"]


def test_a_baby_doll_is_not_for_a_baby(store):
    assert found(store, "a baby doll") == ["Baby Doll"]
    assert "for a baby" not in [w.value for w in read("baby blue toy", store.catalogue).wishes]


def test_a_new_age_replaces_the_last(store):
    assert found(store, "toy for a 2 year old", "for a 6 month old") == ["Teddy Bear"]
    assert "Train Set" in found(store, "toy for a 2 year old", "actually she is 4")


@pytest.mark.parametrize("said", ["it must last for 5 years", "our last one is 5 years old"])
def test_a_time_is_no_ones_age(store, said):
    assert found(store, "toy for a 2 year old", said) == ["Stacking Rings", "Teddy Bear"]


def test_an_age_holds_for_the_next_thing(store):
    assert found(store, "toy for a 2 year old", "show me games") == []


def test_a_card_quotes_the_shop(store):
    assert "+ Its description says “From 12 months”" in card(store, "toy for a 2 year old")


def test_the_shopper_is_told_that_nothing_is_for_that_age(database, manager):
    install(database, STORE, PRODUCTS)
    chat = Chat(manager).say("/start store").say("a game for my 4 year old")
    assert "goes against “age 4”" in chat.text


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("is the Train Set suitable for a 2 year old?", ("No", "under 36 months”")),
        ("is the Teddy Bear ok for a newborn?", ("Yes", "“Suitable from birth”")),
        ("is the Yo-yo suitable for a 2 year old?", ("does not say whom it is for",)),
    ],
)
def test_a_question_about_an_age_is_answered_in_the_shops_words(database, manager, asked, answer):
    install(database, STORE, PRODUCTS)
    text = Chat(manager).say("/start store").say("toys").say(asked).text
    assert all(part in text for part in answer), text


@pytest.mark.parametrize(
    "said", ["a game for two players", "2 player game", "games for 2", "a game for me and my wife"]
)
def test_a_game_must_take_that_many_players(store, said):
    assert set(found(store, said)) == {"Quilt", "Outbreak"}


@pytest.mark.parametrize("said", ["cake for 20 people", "cake that serves 12", "cake for 15 kids"])
def test_a_party_needs_enough_and_is_no_budget(store, said):
    assert found(store, said) == ["Tray Cake"]


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("peppermint tea", "Peppermint"),
        ("chamomile tea please", "Chamomile"),
        ("mendoza tinto", "Mendoza Malbec"),
        ("16 year old whisky", "Glenbrae 16 Year Old"),
        ("glenbrae 16", "Glenbrae 16 Year Old"),
        ("40th birthday candle", "Number 40 Candle"),
        ("down sleeping bag", "Down 600 Sleeping Bag"),
        ("sleeping bag not down", "Trek Sleeping Bag"),
        ("mint tea with no caffeine", "Peppermint"),
        ("mint without caffeine", "Peppermint"),
        ("white wine but not chardonnay", "Mosel Riesling"),
        ("white but not too sweet", "Napa Chardonnay"),
    ],
)
def test_each_of_the_shops_words_counts(store, said, name):
    assert found(store, said) == [name]


def test_another_language_is_still_told_apart(store):
    reading = read("quiero un vino tinto por favor", store.catalogue)
    assert [request.act for request in reading.requests] == [Act.FOREIGN]
