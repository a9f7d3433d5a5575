import pytest

from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Catalogue, Item
from domain.language.reader import read
from domain.language.reading import Reading
from domain.search.wishes import TypedAmount, Wish
from domain.text.currencies import CURRENCIES


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("1.2k", "price<=1200"),
        ("$400ish", "price<=400"),
        ("500-700", "price>=500 price<=700"),
        ("5-8k", "price>=5000 price<=8000"),
        ("$1,200+", "price>=1200"),
        ("one and a half grand", "price<=1500"),
        ("don't want to spend more than 800", "price<=800"),
        ("at least $2500, no upper limit", "price>=2500"),
        ("under 4k", "price<=4000"),
        ("3-400", "price>=300 price<=400"),
        ("a thousand", "price<=1000"),
        ("1500, and 500 for lenses", "price<=1500"),
    ],
)
def test_a_budget_is_read_as_people_type_it(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("at least 24mp", "megapixels>=24"),
        ("about 24mp", "megapixels=24?"),
        ("under a kilo", "weight<=1000"),
        ("f/2 or faster", "aperture<=2"),
        ("at least f2.8", "aperture<=2.8"),
        ("it must be 25mm or wider", "widest<=25"),
        ("1.250 kg", "weight<=1250"),
        ("under 2 pounds", "weight<=907"),
        ("nothing heavier than 500g", "weight<=500"),
        ("heavier than 500g", "weight>=500"),
        ("newer than 2020", "year>=2021"),
        ("iso 6400 or more", "max_iso>=6400"),
        ("from 2022 on", "year>=2022"),
        ("24mp max 900", "megapixels>=24 price<=900"),
        ("24mp and under 900", "megapixels>=24 price<=900"),
        ("iso up to 25600", "max_iso>=25600"),
        ("nothing from before 2021", "year>=2021"),
        ("500+ shots", "battery>=500"),
        ("30mp, actually 24", "megapixels>=24"),
        ("under 600g, actually 500", "weight<=500"),
        ("4k 30fps", "video_4k=yes"),
    ],
)
def test_a_unit_or_a_name_says_what_a_number_is_about(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


@pytest.mark.parametrize(
    "text",
    [
        "I take 500 photos a week",
        "I'm 45 and want a camera",
        "back in 2019",
        "a 24-70mm lens",
        "I paid 400",
        "a gift for my nan, 84",
        "the flights were $900",
        "I live on £30 a day",
        "I also carry 40 lbs of water",
    ],
)
def test_not_every_number_is_a_budget(cameras, text):
    assert cameras.changes(text) == Reading()


def test_another_currency_is_converted_and_remembered(cameras):
    converted = round(600 * cameras.catalogue.definition.exchange_rates["GBP"])
    wish = Wish("price", "<=", converted, said=TypedAmount(600, "GBP"))
    assert cameras.read("about £600").wishes == (wish,)
    assert cameras.read("six hundred pounds").wishes == (wish,)


def test_a_currency_without_a_rate_gets_a_remark_and_no_wish(cameras):
    remark = "I have no rate for NGN. Please give the amount in USD."
    assert cameras.changes("300000 naira") == Reading(remarks=(remark,))


def measured_in(unit):
    definition = read_definition(
        'key = "things"\nnoun = "thing"\n'
        f'product_attributes.extent = {{ type = "number", metric = "LIB", unit = "{unit}" }}'
    )
    return Catalogue(definition, [Item("Aria", {"extent": 1.0}), Item("Borgo", {"extent": 900.0})])


@pytest.mark.parametrize(
    ("unit", "text", "values"),
    [
        ("km", "under 500 miles", [805]),
        ("min", "under 2 hours", [120]),
        ("in", "under 127 cm", [50]),
        ("ms", "under 200 cm", []),
        ("mm", "under 2 inches", []),
        ("cm", "under 2 miles", []),
    ],
)
def test_a_unit_converts_into_those_that_measure_the_same_sort_of_thing(unit, text, values):
    assert [wish.value for wish in read(text, measured_in(unit)).wishes] == values


@pytest.mark.parametrize("code", [each.code for each in CURRENCIES])
def test_a_currency_code_means_the_same_before_and_after_its_number(cameras, code):
    assert cameras.read(f"under {code} 900") == cameras.read(f"under 900 {code}")


@pytest.mark.parametrize("text", ["budget 3500", "my budget is 3500", "3500 budget"])
def test_the_word_budget_is_no_wish_for_a_value_that_begins_with_it(cameras, text):
    assert cameras.wishes(text) == "price<=3500"


@pytest.mark.parametrize("text", ["I want to stop spending $6 a day on film", "max 20 a month"])
def test_a_small_regular_sum_is_no_budget(cameras, text):
    assert "price" not in cameras.wishes(text)
