"""In a shop with many kinds of product, things are found by their words."""

import json

import pytest

from dialogs.core.screens import Card
from dialogs.shop.current_search import current_search
from domain.search.descriptions import describe_search
from tests.support.chat import Chat
from tests.support.shops import install_outfitter

JACKETS = {"Fell Jacket", "Tarn Shell", "Crag Jacket", "Dale Jacket"}


@pytest.fixture
def shopper(database, manager):
    install_outfitter(database)
    return Chat(manager).say("/start outfitter")


def wishes(chat):
    found = chat.manager.inspect(chat.address, current_search)
    return " · ".join(describe_search(found.search, found.snapshot.definition))


def results(chat, *messages):
    for message in (*messages, "/results"):
        chat.say(message)
    return chat.results


@pytest.mark.parametrize(
    "message", ["a jacket", "jackets", "do you sell jackets?", "I'm looking for a jakcet"]
)
def test_the_kind_of_thing_filters_by_names_and_categories(shopper, message):
    first = results(shopper, message)
    assert {*first, *shopper.press("More").results} == JACKETS


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("a jacket for the rain", "Fell Jacket"),
        ("a windproof jacket", "Tarn Shell"),
        ("a rucksack for the gym, 25 litres", "Pike Backpack"),
        ("a tee", "Beck T-Shirt"),
        ("tshirt", "Beck T-Shirt"),
        ("something organic", "Beck T-Shirt"),
        ("a jacket hanger under 20", "Jacket Hanger"),
        ("noise cancelling", "Echo Earbuds"),
        ("earbuds by noise", "Pulse Earbuds"),
        ("my duffel is falling apart, I need a new one", "Glen Duffel"),
    ],
)
def test_other_words_rank(shopper, message, first):
    assert results(shopper, message)[0] == first


def test_a_refused_colour_goes_with_its_shades(shopper):
    assert set(results(shopper, "a jacket, not black")) == {"Fell Jacket", "Tarn Shell"}


def test_a_colour_finds_its_shades_and_gives_way_to_another(shopper):
    assert set(results(shopper, "a blue jacket")) == {"Fell Jacket", "Tarn Shell"}
    assert set(results(shopper, "red instead")) == {"Fell Jacket", "Tarn Shell"}
    assert "blue" not in wishes(shopper)


def test_a_size_is_read_as_shoppers_say_it(shopper):
    for message in ("a large jacket", "a jacket in L", "jacket, size l"):
        assert set(results(shopper, "/find", message)) == {"Fell Jacket", "Tarn Shell"}


def test_a_word_narrows_the_search_and_a_new_thing_replaces_it(shopper):
    assert set(results(shopper, "a jacket in L under 130", "women's")[:1]) == {"Tarn Shell"}
    assert "jacket" in wishes(shopper)
    shopper.say("a backpack")
    assert wishes(shopper) == "Up to $130 · “backpack”"


def test_a_word_is_explained_and_can_be_removed(shopper):
    results(shopper, "a jacket for the rain")
    assert "Its description says “rain”" in shopper.text
    shopper.say("/wishes").press("“rain”", "Drop it")
    assert wishes(shopper) == "“jacket”"


def test_a_word_is_repaired_like_any_wish(shopper):
    shopper.say("a duffel under 50")
    assert set(shopper.answers) == {"Raise the budget to $90", "Drop “duffel”"}


def test_a_thing_that_the_shop_lacks_is_named(shopper):
    assert "I find no “kayak”" in shopper.say("a kayak under 100").text
    assert wishes(shopper) == "Up to $100 · “kayak”"


@pytest.mark.parametrize(
    "message",
    ["is the first one windproof?", "thanks", "which is cheapest?", "I already have a backpack"],
)
def test_questions_and_asides_search_for_nothing(shopper, message):
    results(shopper, "a jacket")
    shopper.say(message)
    assert wishes(shopper) == "“jacket”"


def test_a_question_about_sizes_or_colours_is_answered_for_all_variants_in_stock(shopper):
    results(shopper, "a jacket for the rain")
    assert "size S · L" in shopper.say("what sizes does the first one come in?").text
    assert shopper.say("is the first one available in size L?").text.startswith("Yes")
    assert shopper.say("is the first one available in size M?").text.startswith("No")


def test_ask_lists_first_the_item_that_is_named(shopper, crowdpick):
    answer = json.loads(crowdpick("ask", "Glen Duffel", "-r", "outfitter", "--json").stdout)
    assert answer["items"][0]["name"] == "Glen Duffel"


def test_the_kind_is_asked_first_then_the_use_and_then_what_applies(shopper):
    assert "What are you looking for?" in shopper.say("/find").text
    assert "What will you use it for?" in shopper.press("Bags").text
    asked = ""
    while shopper.press("Doesn't matter").screen.kind == "question":
        asked += shopper.text
    assert "litres" in asked
    assert "size" not in asked


def test_a_card_has_the_variant_and_leads_to_the_products_page(shopper):
    results(shopper, "a red jacket in L")
    [card] = [block for block in shopper.screen.blocks if isinstance(block, Card)]
    assert card.subtitle == "$70 · Size L, colour Red (1 of 2 variants)"
    assert shopper.button("Open its page").url == "https://shop.example/products/tarn-shell"
    assert shopper.button("Open its page").hint == "no. 1"
    assert "Size: M · L" in shopper.press("1. Tarn Shell").text


@pytest.mark.parametrize(
    ("file", "message", "first"),
    [
        ("Name,Price,Mileage\nVan,9,9 kmpl\nMini,8,25 kmpl", "good mileage", ["Mini"]),
        ("Name,RAM,Price\nAero,16GB,999\nBolt,16GB,749", "16GB RAM under 900", ["Bolt"]),
        ("Name,Min Players,Max Players\nDuel,2,2\nQuiz,2,6\nMob,6,9", "for 5 players", ["Quiz"]),
        (
            "Name,Engine,Fuel\nGT,V8,Petrol\nVolt,Electric,Electric\nVan,V8,Diesel",
            "an electric one",
            ["Volt"],
        ),
        (
            "Name,Description\nCalm,For sleep.\nEase,Relieves sciatica.",
            "My father has had sciatica for months. Could you suggest something?",
            ["Ease"],
        ),
        (
            "Name,Description\nCalm,With lavender.\nEase,With arnica.",
            "which products contain arnica",
            ["Ease"],
        ),
    ],
)
def test_a_bare_table_is_searched_as_it_is(crowdpick, tmp_path, file, message, first):
    (tmp_path / "stock.csv").write_text(file)
    crowdpick("create", tmp_path / "stock.csv", "--key", "stock", "-y")
    answer = json.loads(crowdpick("ask", message, "-r", "stock", "--json").stdout)
    assert [item["name"] for item in answer["items"]][: len(first)] == first
    assert answer["requirements"]
