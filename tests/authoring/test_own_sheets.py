"""A sheet that a shop keeps for itself has costs and remarks under headings of its own making."""

import pytest

from domain.authoring.updates.mapping import unread_columns
from domain.catalogue.items import Catalogue
from domain.errors import InputError
from domain.files.items import columns_of
from tests.support.shop_files import ShopFile, table

NAMES = ["Arc", "Bay", "Cove", "Dell", "Elm"]
PRICES, COSTS = [12.5, 30, 8, 55, 21], [5.1, 14.2, 3.3, 27, 9.4]
PAIRS = list(zip(PRICES, COSTS, strict=True))
FIRMS = ["Harbour", "Valley", "Harbour", "Lakeside", "Valley"]


def pounds(amounts):
    return [f"£{amount:.2f}" for amount in amounts]


def own_sheet(**columns):
    return ShopFile(table(Name=NAMES, Cost=COSTS, Price=PRICES, **columns))


def prices(shop):
    return [item.specs["price"] for item in shop.items]


@pytest.mark.parametrize(
    ("cost", "price"),
    [
        ("We pay", "Shelf price"),
        ("Buy", "Sell"),
        ("Ours", "Theirs"),
        ("In price", "Out price"),
        ("Unit price", "Retail"),
        ("Inköp", "Pris"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_money_that_is_well_below_the_price_is_a_cost(cost, price, step):
    shop = ShopFile(
        table(Name=NAMES, **dict([(cost, pounds(COSTS)), (price, pounds(PRICES))][::step]))
    )
    assert (prices(shop), list(shop.attributes)) == (PRICES, ["price"])
    assert shop.role_of(cost) == "private"


def test_a_bare_number_that_follows_the_price_is_a_cost_and_a_measure_is_not():
    shop = ShopFile(table(Name=NAMES, Price=PRICES, CP=COSTS, Height=COSTS, Knots=[9, 8, 4, 12, 7]))
    assert list(shop.attributes) == ["price", "height", "knots"]


@pytest.mark.parametrize("other", ["RRP", "Case price"])
def test_a_price_far_below_a_list_price_or_that_of_a_case_is_still_the_price(other):
    factor = 2 if other == "RRP" else 6
    shop = ShopFile(table(Name=NAMES, Price=PRICES, **{other: [factor * p for p in PRICES]}))
    assert prices(shop) == PRICES


@pytest.mark.parametrize(
    "cells",
    [
        [round(p - c, 2) for p, c in PAIRS],
        [round(p / c, 1) for p, c in PAIRS],
        [f"{1 - c / p:.0%}" for p, c in PAIRS],
        [round(100 * (1 - 1.2 * c / p)) for p, c in PAIRS],
        [round(c * n, 2) for c, n in zip(COSTS, [1, 20, 3, 4, 50], strict=True)],
    ],
)
def test_what_is_worked_out_from_a_cost_is_private(cells):
    assert list(own_sheet(Stock=[1, 20, 3, 4, 50], Yield=cells).attributes) == ["price"]


@pytest.mark.parametrize("heading", ["Mill", "Via", "Firm", "Gets here by", "Quelle"])
def test_beside_a_cost_names_under_an_unknown_heading_start_private(heading):
    shop = own_sheet(**{heading: FIRMS}, Fibre=["Wool", "Silk", "Wool", "Wool", "Silk"])
    assert list(shop.attributes) == ["price", "fibre"]
    assert shop.proposal.private_groups() == {
        "Private costs, suppliers and notes": [1],
        "Private in case they are only for the shop": [3],
    }
    assert shop.proposal.with_public(heading).shown_item().facts[1] == (heading, "Harbour")
    assert (
        ShopFile(table(Name=NAMES, Price=PRICES, **{heading: FIRMS})).role_of(heading)
        == "attribute"
    )


def test_beside_a_cost_prose_under_an_unknown_heading_is_no_description():
    shop = own_sheet(
        Story=[
            f"{name} came back twice and its maker owes us for both of those now" for name in NAMES
        ]
    )
    assert "owes" not in shop.exported()


def test_beside_a_cost_measures_and_lists_stay_public():
    shop = own_sheet(
        Skein=["50g", "100g", "50g", "25g", "50g"],
        Mood=["calm, warm", "warm", "calm", "bold, calm", "bold"],
    )
    assert list(shop.attributes) == ["price", "skein", "mood"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *((heading, FIRMS) for heading in ("Who from", "Bought via", "Factory", "Sam says")),
        ("Mill", ["Biel SpA", "Opal GmbH", "Biel SpA", "Lima SA", "Fen Ltd"]),
        ("Made by", ["in house", "Fen Ltd", "in house", "Harbour", "Valley"]),
        ("Manufacturer", ["Fen Ltd", "Opal GmbH", "Fen Ltd", "Bay Wholesale", "Fen Ltd"]),
        ("Shelf", ["A1", "A2", "B1", "B1", "C12"]),
        ("Misc", ["box is dented", "", "held for Jo", "", ""]),
    ],
)
def test_suppliers_places_and_jottings_are_private_in_any_sheet(heading, cells):
    assert list(ShopFile(table(Name=NAMES, Price=PRICES, **{heading: cells})).attributes) == [
        "price"
    ]


def test_a_maker_is_a_brand_unless_the_sheet_suggests_a_supplier():
    assert len(ShopFile(table(Name=NAMES, Price=PRICES, **{"Made by": FIRMS})).attributes) == 2
    assert len(own_sheet(Manufacturer=FIRMS).attributes) == 2
    assert list(own_sheet(**{"Made by": FIRMS}).attributes) == ["price"]
    assert list(own_sheet(Brand=FIRMS[::-1], Manufacturer=FIRMS).attributes) == ["price", "brand"]


def test_a_shops_own_metafield_starts_private_in_an_export_with_costs():
    shop = ShopFile(
        "Handle,Title,Variant Price,Cost per item,Works (product.metafields.custom.works),"
        "Yoke (product.metafields.shopify.yoke),Option1 Name,Option1 Value,Tags\n"
        "a,Arc,9,4,Harbour,Round,Twist,Left,"
        '"warm, margin-low, supplier:Harbour, _x, cost-effective"'
    )
    assert list(shop.attributes) == ["price", "yoke", "twist"]
    assert shop["Arc"].tags == ("warm", "cost-effective")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *(
            (heading, list("YNYYY"))
            for heading in ("On website?", "Web", "Online", "Show", "Avail.")
        ),
        *((heading, [4, 0, 2, 9, 1]) for heading in ("In shop", "Balls left", "Got")),
        ("Left", ["14 btls", "0 (more Friday)", "approx 30", "last one!", "2 cases"]),
        ("Discontinued", list("NYNNN")),
        ("Status", ["Current", "Discontinued", "New", "Seasonal", "Current"]),
        ("Lifecycle", ["", "discontinued", "", "", ""]),
    ],
)
def test_an_item_is_taken_off_sale_in_the_shops_own_words(heading, cells):
    shop = own_sheet(**{heading: cells})
    assert (shop.on_sale(), list(shop.attributes)) == (["Arc", "Cove", "Dell", "Elm"], ["price"])
    assert shop.read.remarks.faults == []


def test_the_stock_the_status_and_the_website_each_rule_items_out():
    status = ["Active", "Active", "Discontinued", "Active", "Active"]
    shop = own_sheet(Qty=[1, 0, 1, 1, 1], Status=status, On_web=list("YYYNY"))
    assert shop.on_sale() == ["Arc", "Elm"]


@pytest.mark.parametrize(
    ("heading", "cell"), [("Offer", 24), ("Special", 24), ("Now", 24), ("Sale", "20%")]
)
def test_an_offer_beside_the_price_is_what_is_paid(heading, cell):
    shop = own_sheet(**{heading: ["", cell, "", "", ""]})
    assert prices(shop) == [12.5, 24, 8, 55, 21]


def test_an_offer_in_words_is_a_feature():
    assert own_sheet(Offer=["3 for 2", "", "3 for 2", "", ""]).role_of("Offer") == "attribute"


@pytest.mark.parametrize(
    "cells",
    [["6+", "10+", "3+", "8+", "6"], ["6+ years", "10 years+", "3+ years", "8+ years", "6 years"]],
)
def test_a_number_with_a_plus_is_a_minimum(cells):
    shop = own_sheet(Age=cells)
    assert [row[1] for row in shop.on_sale("min_age")] == [6, 10, 3, 8, 6]
    assert shop.attributes["min_age"].metric == "LIB"


def test_prices_without_a_currency_can_be_given_one():
    proposal = own_sheet().proposal
    assert proposal.needs_currency
    assert proposal.with_currency("eur").shown_item().facts == [("Price", "€12.50")]
    with pytest.raises(InputError, match="not a currency"):
        proposal.with_currency("beans")


@pytest.mark.parametrize("heading", ["How many left", "Tally"])
def test_one_sold_out_among_many_counts_makes_them_the_stock(heading):
    names, counts = [f"Pot {n}" for n in range(20)], ["sold out", *range(1, 20)]
    shop = ShopFile(table(Name=names, Price=[5] * 20, **{heading: counts}))
    assert [item.name for item in shop.items if not item.is_in_stock] == ["Pot 0"]


@pytest.mark.parametrize("heading", ["buying_comment", "Merchandiser remarks", "Sourcing memo"])
def test_a_department_s_comments_are_private(heading):
    shop = ShopFile(table(Name=NAMES, Price=PRICES, **{heading: FIRMS}))
    assert "Harbour" not in shop.exported()


SLIPPED = """\
Code,Product,Size,Price
P1,Kibble,2kg,12
P2,Kibble,6kg,30
P3,Bed,S,25
P4,Bed,L,45
P5,Rope,,6
{},Duck,,7
"""


@pytest.mark.parametrize("code", ["P5", "P1"])
def test_a_code_that_was_typed_twice_is_named_and_splits_no_variants(code):
    shop = ShopFile(SLIPPED.format(code))
    assert [item.name for item in shop.items] == ["Kibble", "Bed", "Rope", "Duck"]
    assert shop.read.remarks.notes[0].startswith("Row 7 has the id of row")
    shop.update(SLIPPED.format(code).replace(",7", ",8"))
    assert shop.changes == ["Duck: Price: 7 → 8"]


@pytest.mark.parametrize("heading", ["Group", "Dept", "Stock group", "Lot"])
def test_the_kind_is_known_by_its_heading_or_by_the_names(heading):
    names = ["Arc Mug", "Bay Mug", "Cove Bowl", "Dell Bowl", "Elm"]
    kinds = ["Mugs", "Mugs", "Bowls", "Bowls", "Bowls"]
    shop = ShopFile(table(Name=names, Price=PRICES, **{heading: kinds}))
    assert shop.role_of(heading) == "kind"


@pytest.mark.parametrize("heading", ["Was", "RRP", "Original price"])
def test_a_price_that_is_struck_through_is_kept_but_never_paid(heading):
    shop = ShopFile(table(Name=NAMES, Price=PRICES, **{heading: [15, "", "", 60, ""]}))
    assert [item.list_price for item in shop.items] == [15, None, None, 60, None]
    assert prices(shop) == PRICES


def test_whether_an_item_is_new_or_used_is_shown():
    shop = own_sheet(**{"New/Used": ["New", "Used", "New", "New", "Used"]})
    assert shop.role_of("New/Used") == "attribute"


@pytest.mark.parametrize(
    ("sale", "paid"),
    [
        ({"Sale_price": [9] * 5}, "9"),
        ({"Offer": ["20%"] * 5}, "10"),
        ({"Sale_price": [9] * 5, "Sale_end": ["2001-01-01"] * 5}, "12.5"),
    ],
)
def test_the_reviews_item_has_the_price_that_shoppers_pay(sale, paid):
    shop = ShopFile(table(Name=NAMES, Price=PRICES, **sale))
    assert shop.proposal.shown_item().facts == [("Price", paid)]


@pytest.mark.parametrize("heading", ["Colour", "Description", "Brand"])
def test_a_column_that_is_headed_as_something_else_is_not_silently_the_name(heading):
    shop = ShopFile(table(Price=PRICES, **{heading: NAMES}))
    assert "name" in [doubt.role for doubt in shop.proposal.doubts]


FRUITS = ["apple", "pear", "plum", "fig", "lime", "peach", "quince", "cherry"]


def jams(name="", **columns):
    names = [f"{fruit.title()} Jam" for fruit in FRUITS]
    return ShopFile(table(Name=names, Cost=[1.5, 2.5] * 4, Price=range(3, 11), **columns), name)


@pytest.mark.parametrize(
    ("heading", "text", "is_shown"),
    [
        ("Blurb", "Ripe {}", True),
        ("Web_copy", "Ripe {}", True),
        ("Spiel", "Made with ripe {} from Kent", True),
        ("Jo_notes", "Made with ripe {} from Kent", False),
        ("Spiel", "Ask Barry for cheaper {} next time", False),
    ],
)
def test_sentences_on_every_row_describe_the_items_unless_they_are_notes(heading, text, is_shown):
    shop = jams(**{heading: [text.format(fruit) for fruit in FRUITS]})
    assert shop["Fig Jam"].description == (text.format("fig") if is_shown else None)


def test_the_review_promises_no_question_about_allergens():
    shop = jams(Allergens=["Milk", "Soya", "Milk, Soya", "None"] * 2)
    assert [column.heading for column in shop.proposal.columns if column.ask] == ["Price"]


@pytest.mark.parametrize(("kinds", "noun"), [(["Helmets", "Locks"], ""), (["Road", "BMX"], "bike")])
def test_a_files_name_is_no_noun_for_categories_of_other_things(kinds, noun):
    assert jams("bikes.csv", Category=kinds * 4).proposal.noun == noun


def test_a_column_that_is_read_twice_is_not_called_empty():
    shop = ShopFile(
        "ID,Type,Name,Regular price,Parent,Images,Tags\n1,simple,Bell,5,,https://a.example/b.jpg,"
    )
    assert [shop.proposal.columns[at].title for at in shop.proposal.empty_columns()] == ["Tags"]


def test_a_count_beside_the_stock_that_is_read_is_no_new_column():
    shop = jams(In_stock=["yes"] * 8)
    catalogue = Catalogue(shop.definition, shop.items)
    columns = columns_of(b"Name,In stock,Stock,Origin\nFig Jam,yes,4,Kent", catalogue)
    assert [c.heading for c in unread_columns(columns, catalogue, {}) if c.is_new] == ["Origin"]
