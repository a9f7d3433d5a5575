import pytest
from msgspec.structs import replace

from domain.authoring.retyping import converted_items
from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Catalogue
from domain.errors import InputError
from domain.files.items import read_items
from domain.files.stock_cells import read_availability
from tests.support.shop_files import ShopFile

KETTLES = """\
SKU,Name,Price,In stock,Supplier
0017,Tova,59,yes,Harbour
17,Brin &amp; Lid,89,no,Harbour
90.750,Osk,45,yes,Valley
"""
LAPTOPS = """\
SKU,Name,RAM,Price,Stock
A-1,Aero,8GB,699,0
A-2,Aero,16GB,849,2
B-1,Bolt,8GB,599,1
"""


def test_an_update_may_hold_only_ids_prices_and_stock():
    assert ShopFile(KETTLES).update("SKU,Price,In stock\n0017,$55.00,no\n17,89,yes").changes == [
        "Tova: Availability: In stock → Out of stock",
        "Tova: Price: 59 → 55",
        "Brin & Lid: Availability: Out of stock → In stock",
    ]


def test_an_id_that_no_item_has_is_named_and_a_file_of_those_is_refused():
    shop = ShopFile(KETTLES).update("SKU,Price\n17,80\n99,5")
    assert shop.read.remarks.notes == ["Row 3 is left out: no item has the id '99'."]
    with pytest.raises(InputError, match="No item has any of the ids in the column SKU"):
        shop.update("SKU,Price\n99,5")


@pytest.mark.parametrize("cell", ["", "?"])
def test_an_empty_stock_cell_puts_nothing_back_on_sale(cell):
    shop = ShopFile(KETTLES).update(f"SKU,In stock\n0017,{cell}\n17,{cell}", lenient=True)
    assert shop.changes == ["Tova: Availability: In stock → Unknown"]


def test_an_unreadable_stock_cell_counts_as_sold_out_in_an_update_too():
    shop = ShopFile(KETTLES).update("SKU,In stock\n0017,ask Sam\n17,ask Sam", lenient=True)
    assert shop.changes == ["Tova: Availability: In stock → Out of stock"]
    assert "Row 3 counts as sold out, since its stock cannot be read." in shop.read.remarks.notes


@pytest.mark.parametrize("cell", ["none - on order", "Nil (due Friday)", "none until May"])
def test_none_with_a_remark_is_sold_out(cell):
    shop = ShopFile(KETTLES).update(f"SKU,In stock\n0017,{cell}")
    assert shop.changes == ["Tova: Availability: In stock → Out of stock"]


def test_an_unreadable_price_keeps_the_known_one_and_says_so():
    shop = ShopFile(KETTLES).update("SKU,Price,In stock\n0017,ask Sam,0", lenient=True)
    assert shop.changes == ["Tova: Availability: In stock → Out of stock"]
    assert "Row 2 keeps any earlier price, since its own cannot be read." in shop.read.remarks.notes


@pytest.mark.parametrize(
    ("sign", "cell", "price"),
    [
        ("£", "95p", 0.95),
        ("$", "50c", 0.5),
        ("$", "50¢", 0.5),
        ("€", "5 ct", 0.05),
        ("", "99p", 0.99),
    ],
)
def test_a_price_may_be_in_small_change(sign, cell, price):
    shop = ShopFile(f"Name,Price\nPen,{sign}2.50\nInk,{sign}4\nPad,{sign}3\nNib,{cell}")
    assert shop["Nib"].specs["price"] == price


def test_pence_are_no_part_of_a_dollar():
    with pytest.raises(InputError, match="'95p' is not a number"):
        ShopFile("Name,Price\nPen,$2.50\nInk,$4").update("Name,Price\nPen,95p")


def test_an_unreadable_stock_cell_stops_a_strict_import():
    with pytest.raises(InputError, match="Row 2, column In stock: 'ask Sam' does not say"):
        ShopFile(KETTLES).update("SKU,In stock\n17,ask Sam")


@pytest.mark.parametrize(
    ("cell", "is_in_stock"),
    [
        *[(cell, True) for cell in ("12", "1,200", "3.0000", "10+", "Only 2 left", "In Stock (4)")],
        *[(cell, True) for cell in ("pre-order", "https://schema.org/InStock", "sofort lieferbar")],
        *[(cell, False) for cell in ("0", "-2", "0.00", "Out of stock - due 12 May", "SOLD OUT!")],
        *[(cell, False) for cell in ("Temporarily unavailable", "Back in stock soon", "Épuisé")],
        *[(cell, False) for cell in ("nicht lieferbar", "In stock from 12 May", "In stock: 0")],
    ],
)
def test_stock_is_read_in_shops_own_words(cell, is_in_stock):
    assert read_availability(cell) is is_in_stock


def test_a_new_id_is_a_new_item_even_with_a_known_name():
    shop = ShopFile(KETTLES).update("SKU,Name,Price\n18,Tova,20")
    assert [(item.code, item.name) for item in shop.items][::3] == [
        ("0017", "Tova"),
        ("18", "Tova"),
    ]
    with pytest.raises(InputError, match="2 items are called 'Tova', so the row needs an id"):
        shop.update("Name,Price\nTova,21")


def test_an_import_keeps_an_item_withdrawn():
    shop = ShopFile(KETTLES)
    shop.items[0] = replace(shop.items[0], withdrawn=True)
    assert shop.update(KETTLES.replace("59", "58"))["Tova"].withdrawn


def test_a_variant_is_changed_or_added_and_the_others_are_kept():
    shop = ShopFile(LAPTOPS).update("SKU,Name,RAM,Price,Stock\nA-3,Aero,32GB,999,1")
    assert shop.changes == ["Aero (32 GB): Variant: None → New"]
    assert shop.update("SKU,Price\nA-2,799").on_sale("ram", "price") == [
        ("Aero", 16, 799),
        ("Aero", 32, 999),
        ("Bolt", 8, 599),
    ]


def test_a_new_variant_does_not_take_the_price_of_another():
    shop = ShopFile(LAPTOPS).update("SKU,Name,RAM\nB-2,Bolt,16GB")
    assert shop.on_sale("ram", "price")[1:] == [("Bolt", 8, 599), ("Bolt", 16, None)]


def test_a_product_that_is_in_stock_again_keeps_its_sold_out_variants_so():
    shop = ShopFile(LAPTOPS).update("Name,Stock\nAero,0")
    assert shop.on_sale() == ["Bolt"]
    assert shop.update("Name,Stock\nAero,5").on_sale("ram") == [("Aero", 16), ("Bolt", 8)]


def test_a_variant_with_another_name_stays_in_its_item_and_that_is_told():
    shop = ShopFile(LAPTOPS).update(LAPTOPS.replace("A-2,Aero", "A-2,Aero Pro"))
    assert shop.on_sale("ram") == [("Aero", 16), ("Bolt", 8)]
    assert shop.read.remarks.notes == ["Row 3 is a variant of 'Aero', and keeps that name."]


def test_a_row_that_cannot_be_used_is_named_as_a_row():
    rows = "".join(f"k{n},Kettle {n},9\n" for n in range(20))
    shop = ShopFile(f"SKU,Name,Price\n{rows}k99,,9\nk3,Other,9\n")
    assert shop.read.remarks.faults == []
    assert shop.read.remarks.notes == [
        "Row 22 is left out: an item needs a name.",
        "Row 23 has the id of row 5, so it is stored without one.",
    ]
    assert shop["Other"].code is None


def test_a_synonym_does_not_swallow_a_later_files_value():
    definition = read_definition(
        'key = "b"\n[product_attributes.kind]\ntype = "enum"\nsynonyms = { Touring = ["tandem"] }'
    )
    read = read_items(b"name,kind\nA,Touring\nB,Tandem", Catalogue(definition, []))
    assert [item.specs["kind"] for item in read.changed] == ["Touring", "Tandem"]


def test_a_variant_that_an_update_names_twice_is_not_doubled():
    shop = ShopFile(LAPTOPS).update("SKU,Price\nA-2,799\nA-2,599")
    assert shop.changes == ["Aero (16 GB): Price: 849 → 799"]
    assert "Row 3 is left out: it repeats a variant" in shop.read.remarks.notes[0]


def test_one_draft_variant_does_not_hide_its_item():
    rows = "SKU,Name,Size,Published\na,Tee,S,yes\nb,Tee,M,yes\nc,Cap,S,yes"
    shop = ShopFile(rows).update("SKU,Name,Published\na,Tee,no\nc,Cap,no")
    assert shop.on_sale("size") == [("Tee", "M")]
    assert shop.update("SKU,Published\nc,yes").on_sale() == ["Tee", "Cap"]


def test_a_sale_whose_date_is_unclear_is_not_promised():
    shop = ShopFile("Name,Price,Sale price,Sale ends\nA,10,8,05/06/2031\nB,10,8,25/06/2031")
    assert shop.on_sale("price") == [("A", 10), ("B", 8)]
    assert "may have the day or the month first" in shop.read.remarks.faults[0]


def test_a_feature_can_be_made_the_stock_later():
    rows = "Name,Shelf\nArc,0\nBay,4"
    shop = ShopFile(rows)
    text = shop.proposal.definition("shop", "Shop", "item")
    shop.definition = read_definition(f'columns.availability = "Shelf"\n{text}')
    assert shop.update(rows).on_sale("shelf") == [("Bay", 4)]


def test_a_new_type_converts_the_values_of_variants_too():
    shop = ShopFile("Name,Size,Price\nPant,29,5\nPant,30,5")
    size = shop.attributes["size"].model_copy(update={"type": "number"})
    [pant] = converted_items(shop.items, [size])
    assert [variant.specs for variant in pant.variants] == [{"size": 29}, {"size": 30}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('kind = "price"', "kind: price is not an enum"),
        ('variants_share = ["price"]', "price is not id or name"),
        ('link_template = "javascript:alert({})"', "link_template: That is not an address"),
        ("product_attributes.price.multiple = true", "only an enum"),
        ('product_attributes.price.up_to = "most"', "most is not a number attribute"),
    ],
)
def test_a_definition_that_cannot_read_a_file_is_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        read_definition(f'key = "a"\nproduct_attributes.price.type = "number"\n{line}')


def test_variants_that_only_their_price_tells_apart_are_matched_in_order():
    rows = "Name,Price\n" + "".join(f"Ticket,{price}\n" for price in range(1, 6))
    shop = ShopFile(rows).update(rows.replace(",3", ",9"))
    assert [price for _, price in shop.on_sale("price")] == [1, 2, 9, 4, 5]
