import pytest

from domain.errors import InputError
from tests.support.shop_files import ShopFile, table

NAMES = ["Arc", "Bay", "Cove", "Dell"]


def shop_with(heading, cells):
    return ShopFile(table(Name=NAMES, Price=[10, 20, 30, 40], **{heading: cells}))


@pytest.mark.parametrize(
    ("paid", "other"),
    [
        ("Our price", "RRP"),
        ("Retail price", "Trade price"),
        ("Price tax included", "Wholesale price"),
        ("Price inc VAT", "Price ex VAT"),
        ("Selling Price", "Actual Price"),
        ("discounted price", "actual price"),
        ("Price", "Cost"),
        ("Price (£)", "Shipping cost"),
        ("Price", "Price per kg"),
        ("Verkaufspreis", "Einkaufspreis"),
        ("Prix TTC", "Prix HT"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_budget_is_the_price_that_is_paid(paid, other, step):
    prices = dict([(paid, [5, 6, 7, 8]), (other, [9, 9.5, 10, 11])][::step])
    shop = ShopFile(table(Name=NAMES, **prices))
    assert [item.specs["price"] for item in shop.items] == [5, 6, 7, 8]
    assert shop.definition.is_budget("price")


@pytest.mark.parametrize("heading", ["Sale price", "Offer price", "Our price"])
def test_a_lower_price_that_only_some_items_have_counts_for_those(heading):
    shop = shop_with(heading, ["", 15, "", ""])
    assert [item.specs for item in shop.items] == [{"price": n} for n in (10, 15, 30, 40)]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Phone", ["555 100 200", "555 100 201", "555 100 202", "555 100 203"]),
        ("Zip code", ["90210", "10001", "60614", "73301"]),
        ("Bookings", ["+34 900 111 001", "+34 900 111 002", "+34 900 111 003", "+34900111004"]),
        ("Dial", ["01223 350688", "01223 350689", "01223 350690", "01223350691"]),
    ],
)
def test_digits_that_are_a_code_stay_as_they_are_written(heading, cells):
    shop = shop_with(heading, cells)
    assert [list(item.specs.values())[-1] for item in shop.items] == cells


def test_an_empty_sale_column_is_read_when_a_later_file_fills_it():
    shop = shop_with("Sale price", [""] * 4).update("Name,Price,Sale price\nArc,10,8")
    assert shop["Arc"].specs["price"] == 8


@pytest.mark.parametrize(
    "heading",
    [
        *("Cost per item", "Cost", "Unit cost (£)", "Margin %", "Supplier", "Supplier SKU"),
        *("Internal note", "Notes", "Comments", "Buy price", "Lieferant", "Reorder level"),
        *("created at", "Tax class", "Bin location", "Landed cost", "Our cost"),
    ],
)
def test_what_the_shop_keeps_to_itself_is_private(heading):
    shop = shop_with(heading, [1, 2, 3, 4])
    assert shop.role_of(heading) == "private"
    assert list(shop.attributes) == ["price"]
    assert shop.proposal.shown_item().facts == [("Price", "10")]


def test_a_lone_cost_is_no_budget_where_margins_are():
    shop = ShopFile(table(Name=NAMES, Cost=["$1", "$2", "$3", "$4"], Margin=[1, 2, 3, 4]))
    assert shop.attributes == {}


@pytest.mark.parametrize("heading", ["Tasting notes", "Running cost", "Position", "Status"])
def test_a_feature_with_a_like_heading_is_not_private(heading):
    assert shop_with(heading, ["low", "low", "high", "high"]).role_of(heading) == "attribute"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *(
            (heading, [3, 0, 12, 1])
            for heading in ("Stock level", "Quantity", "On hand", "Bestand")
        ),
        ("Status", ["In stock", "Sold out", "In stock", "Low stock"]),
        ("Status", ["Active", "Draft", "Active", "Active"]),
        ("Status", ["Active", "Awaiting photos", "Active", "Active"]),
        ("Shelf", ["In stock", "Out of stock - due 12 May", "In stock", "In stock"]),
        ("Lieferbar", ["ja", "nein", "ja", "ja"]),
        ("Sold out", ["no", "yes", "", "no"]),
        ("Published", ["TRUE", "FALSE", "TRUE", "TRUE"]),
        ("Hidden", ["", "x", "", ""]),
    ],
)
def test_what_is_sold_out_or_unpublished_is_not_on_sale(heading, cells):
    assert shop_with(heading, cells).on_sale() == ["Arc", "Cove", "Dell"]


def test_a_shops_word_on_stock_outranks_its_count():
    shop = ShopFile(table(Name=NAMES, Qty=[9, 0, 0, 1], In_stock=[0, 1, 0, 1]))
    assert (shop.on_sale(), shop.attributes) == (["Bay", "Dell"], {})


def test_an_empty_stock_column_counts_when_a_later_file_fills_it():
    shop = shop_with("Stock", [""] * 4).update("Name,Stock\nArc,0")
    assert shop.on_sale() == ["Bay", "Cove", "Dell"]


def test_a_books_year_of_publishing_is_a_feature():
    assert shop_with("Published", [1999, 2005, 2011, 2020]).role_of("Published") == "attribute"


def test_an_export_without_names_is_refused():
    with pytest.raises(InputError, match="the column Title is empty"):
        ShopFile("Handle,Title,Variant Price\na,,5\nb,,6")


def test_a_german_table_is_read_by_its_headings():
    shop = ShopFile(
        "Artikelnummer;Bezeichnung;Preis;Lieferbar\nA1;Tova Kocher;59,90;ja\nA2;Brin;89,00;nein"
    )
    assert shop.on_sale("price") == [("Tova Kocher", 59.9)]
    assert shop["Brin"].code == "A2"


def test_unclear_names_prices_and_stock_are_doubts_that_the_owner_settles():
    columns = {"Alpha": NAMES, "Beta": ["W w", "X x", "Y y", "Z z"], "Stock Leeds": [0, 1, 2, 3]}
    columns |= {"Low": ["$1", "$2", "$3", "$4"], "High": ["$5", "$6", "$7", "$8"]}
    proposal = ShopFile(table(**columns)).proposal
    assert [(d.role, d.columns) for d in proposal.doubts] == [
        ("name", [0, 1]),
        ("availability", [2]),
        ("price", [4, 3]),
    ]
    settled = proposal.settled(1).settled(2).settled(4)
    assert [c.choice for c in settled.columns][1:] == ["name", "availability", "private", "price"]
    assert settled.doubts == []


def test_rows_that_share_a_name_are_variants_if_they_differ_in_an_option():
    names = ["Aero", "Aero", "Bolt", "Bolt"]
    assert len(ShopFile(table(SKU=NAMES, Name=names, Size=["S", "M"] * 2)).items) == 2
    assert len(ShopFile(table(SKU=NAMES, Name=names, Year=[1990, 2020] * 2)).items) == 4
    assert (
        len(
            ShopFile(
                table(Name=names, Brand=["Kesk", "Norda", "Kesk", "Kesk"], Price=[1, 2, 3, 4])
            ).items
        )
        == 3
    )


def test_a_row_that_repeats_another_is_named():
    shop = ShopFile("Name,Price\nArc,1\nBay,2\nArc,1")
    assert shop.read.remarks.notes == ["Rows that repeat an earlier one are left out: 4 (as 2)."]


@pytest.mark.parametrize(
    "text",
    [
        "Product ID,Name,Brand,Size,Price\n1,Tee,Kesk,S,9\n1,Tee,Kesk,M,10\n2,Cap,Norda,,5",
        "Product ID,SKU,Name,Brand,Size,Price\n1,a,Tee,Kesk,S,9\n1,b,,,M,10\n2,c,Cap,Norda,,5",
        "SKU,Parent SKU,Name,Brand,Size,Price\nT,,Tee,Kesk,,\na,T,Tee S,,S,9\nb,T,Tee M,,M,10\n"
        "c,,Cap,Norda,,5",
        "SKU,Parent SKU,Name,Brand,Size,Price\na,T,Tee S,Kesk,S,9\nb,T,Tee M,Kesk,M,10\n"
        "c,,Cap,Norda,,5",
        "Name,Brand,Size,Price\nTee,Kesk,S,9\n,,M,10\nCap,Norda,,5",
    ],
)
def test_a_plain_table_has_variants_in_any_usual_layout(text):
    shop = ShopFile(text)
    assert len(shop.items) == 2
    assert shop.on_sale("brand", "size", "price") == [
        ("Tee", "Kesk", "S", 9),
        ("Tee", "Kesk", "M", 10),
        ("Cap", "Norda", None, 5),
    ]
    assert shop.update(text).read.changed == []


@pytest.mark.parametrize("form", ["{}, {}", "{}; {}", "{}|{}", "['{}', '{}']"])
def test_a_list_in_a_cell_is_several_values(form):
    cells = [form.format("Gym", "Travel"), "Gym", form.format("Hiking", "gym"), "Travel"]
    shop = shop_with("Activity", cells)
    assert shop.attributes["activity"].multiple
    assert [item.specs["activity"] for item in shop.items] == [
        *("Gym|Travel", "Gym", "Hiking|Gym", "Travel")
    ]


def test_a_comma_in_a_name_makes_no_list():
    shop = shop_with("Maker", ["Kesk, Inc.", "Norda", "Lume", "Norda"])
    assert shop["Arc"].specs["maker"] == "Kesk, Inc."


def test_a_column_with_hundreds_of_values_is_a_list_to_choose_from():
    shop = ShopFile(
        table(Name=[f"Inn {n}" for n in range(900)], Cuisine=[f"c{n % 300}x" for n in range(900)])
    )
    assert shop.attributes["cuisine"].type == "enum"


def test_name_and_value_pairs_become_attributes_and_private_ones_do_not():
    cells = ["Colour: Red; Width: 20 cm; Supplier: Harbour", "Width: 0.3 m; Color: Blue", "", ""]
    shop = shop_with("Specifications", cells)
    assert shop.on_sale("colour", "width")[:2] == [("Arc", "Red", 20), ("Bay", "Blue", 30)]
    assert "Harbour" not in shop.exported()


def test_amounts_inside_text_become_numbers_with_units():
    memory = [
        "512 MB RAM, 8 GB inbuilt",
        "8 GB RAM, 128 GB inbuilt",
        "1 TB inbuilt, 12 GB RAM",
        "Card slot",
    ]
    battery = ["2000 mAh Battery", *["5000 mAh Battery with 18W Fast Charging"] * 3]
    disks = ["256GB SSD + 1TB HDD", "512GB SSD", "1TB SSD", "64GB Flash"]
    shop = ShopFile(table(Model=NAMES, Memory=memory, Battery=battery))
    assert shop.on_sale("ram", "storage", "battery", "charging") == [
        ("Arc", 0.512, 8, 2000, None),
        ("Bay", 8, 128, 5000, 18),
        ("Cove", 12, 1000, 5000, 18),
        ("Dell", None, None, 5000, 18),
    ]
    assert (shop.attributes["battery"].unit, shop.attributes["battery"].metric) == ("mAh", "MIB")
    assert shop.update(shop.exported()).read.changed == []
    assert [row[1] for row in shop_with("Disk", disks).on_sale("storage")] == [1256, 512, 1000, 64]


@pytest.mark.parametrize(
    "columns",
    [
        {"Min Players": [2, 1, 4, 2], "Max Players": [4, 1, 10, 6]},
        {"Players": ["2-4", "1", "4 to 10", "2–6"]},
    ],
)
def test_a_minimum_and_a_maximum_make_a_range(columns):
    shop = ShopFile(table(Name=NAMES, **columns))
    least, most = shop.attributes["min_players"], shop.attributes["max_players"]
    assert (least.up_to, least.metric, most.metric) == ("max_players", "LIB", "MIB")
    assert shop.on_sale("min_players", "max_players")[1:3] == [("Bay", 1, 1), ("Cove", 4, 10)]


def test_a_date_gives_its_year():
    shop = shop_with("Release date", ["2021-03-04", "4/3/2019", "March 2020", "12 Jan 2022"])
    assert [item.specs["release_year"] for item in shop.items] == [2021, 2019, 2020, 2022]


@pytest.mark.parametrize(
    ("heading", "cells", "type", "metric"),
    [
        ("Mileage", ["23.4 kmpl", "9.5 kmpl", "17 kmpl", "15 kmpl"], "number", "MIB"),
        ("Mileage", ["23,000 km", "9,000 km", "170 km", "15 km"], "number", "LIB"),
        ("Weight", [1, 1, 1, 1], "number", "LIB"),
        ("Foldable", [1, 0, 1, 1], "boolean", "EIB"),
        ("Size", [29, 30, 31, 32], "enum", "EIB"),
        ("Size", ["S", "M", "L", "N"], "enum", "EIB"),
        ("Screen size", [13.3, 14, 15.6, 17], "number", "NIB"),
    ],
)
def test_a_columns_type_and_direction_follow_its_meaning(heading, cells, type, metric):
    attribute = list(shop_with(heading, cells).attributes.values())[1]
    assert (attribute.type, attribute.metric) == (type, metric)


def test_a_long_name_is_cut_and_still_finds_its_item():
    rows = f"Name,Price\n{'Loud Headset ' * 30},5\nQuiet,6"
    shop = ShopFile(rows).update(rows.replace(",5", ",4"))
    assert [len(item.name) <= 300 for item in shop.items] == [True, True]
    assert shop.items[0].specs == {"price": 4}


def test_a_long_description_is_cut_and_its_markup_is_removed():
    shop = shop_with("Description", ["<p>Boils <b>fast</b>.</p>" * 500, "Quiet", "", ""])
    assert shop["Arc"].description.startswith("Boils fast.\nBoils")
    assert (len(shop["Arc"].description) <= 5000, shop.read.remarks.faults) == (True, [])


@pytest.mark.parametrize(
    ("file_name", "columns", "noun"),
    [
        ("laptops.csv", {}, "laptop"),
        ("board-games-2031 (1).xlsx", {}, "board game"),
        ("products_export.csv", {}, ""),
        ("data.csv", {"Phone ID": [1, 2, 3, 4]}, "phone"),
        ("bicycles.csv", {"Type": ["Road bicycle", "Helmet", "Lock", "Lock"]}, ""),
        ("feed.xml", {"Category": ["Kettles"] * 4}, "kettle"),
    ],
)
def test_the_noun_is_guessed_only_for_one_kind_of_thing(file_name, columns, noun):
    assert ShopFile(table(Name=NAMES, **columns), file_name).proposal.noun == noun


def test_the_kind_is_asked_first_then_the_use_and_then_the_budget():
    proposal = shop_with("Category", ["Sofa", "Pot", "Sofa", "Pot"]).proposal
    text = proposal.definition("shop", "Shop", "item", uses=["gifts"])
    assert 'questions = ["category", "use", "price"' in " ".join(text.split()).replace("[ ", "[")


def test_a_table_with_handles_needs_a_whole_link_template():
    proposal = shop_with("Slug", ["a", "b", "c", "d"]).proposal
    assert proposal.needs_link_template
    assert proposal.with_link("s.example/p/{handle}").link_template == "https://s.example/p/{}"
    for typed in ("https://s.example", "javascript:alert({})", "https://{}.example/"):
        with pytest.raises(InputError, match="stands for a product's handle"):
            proposal.with_link(typed)


def test_of_hundreds_of_pairs_names_the_commonest_are_read_and_the_others_named():
    pair = '{{"key": "{}", "value": "x"}}'.format
    cells = [f"[{pair('Fabric')}, {pair(f'Rare {n}')}]" for n in range(600)]
    shop = ShopFile(table(Name=[f"Top {n}" for n in range(600)], Product_specifications=cells))
    assert (next(iter(shop.attributes)), len(shop.attributes)) == ("fabric", 150)
    assert shop.read.remarks.notes[0].startswith("The rarest attributes are left out: Rare 149,")


@pytest.mark.parametrize("heading", ["Cars Prices", "Retail", "Ticket"])
def test_a_price_is_found_under_a_loose_heading_or_by_its_cents(heading):
    shop = ShopFile(table(Name=NAMES, Seats=[2, 4, 5, 7], **{heading: [9.99, 24.99, 5.95, 80]}))
    assert [item.specs["price"] for item in shop.items] == [9.99, 24.99, 5.95, 80]


def test_a_postcode_is_no_list_and_a_price_range_is_asked_about():
    shop = ShopFile(
        table(Name=NAMES, Postcode=["CB1, 2A"] * 3 + ["CB1, 4C"], Price_range=["cheap", "dear"] * 2)
    )
    assert [attribute.key for attribute in shop.definition.asked] == ["price_range"]
    assert shop.items[0].specs["postcode"] == "CB1, 2A"


def test_a_unit_may_be_singular_or_plural():
    shop = shop_with("Warranty", ["2 years", "1 year", "3 years", "5 years"])
    assert [item.specs["warranty"] for item in shop.items] == [2, 1, 3, 5]
