import pytest
from msgspec.structs import replace

from domain.catalogue.items import LaterPrice
from domain.files.item_cells import BUILT_IN
from domain.files.platforms.platform import platforms
from tests.support.shop_files import ShopFile, midnight

SHOPIFY = """\
Handle,Title,Body (HTML),Vendor,Type,Tags,Published,Option1 Name,Option1 Value,Variant SKU,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,\
Variant Compare At Price,Image Src,Variant Image,Cost per item,Status
ridge,Ridge Boot,<p>Stiff &amp; <b>warm</b></p>,Norda,Boots,"winter, men",true,Size,40,R40,\
shopify,0,deny,120,150,https://s.example/r.jpg,,61.11,active
ridge,,,,,,,,41,R41,shopify,4,deny,125,,https://s.example/r2.jpg,https://s.example/41.jpg,61.11,
ridge,,,,,,,,42,R42,shopify,0,continue,125,,,,61.11,
ridge,,,,,,,,,,,,,,,https://s.example/r3.jpg,,,
draft,Draft Boot,,Kesk,Boots,,true,Size,40,D40,shopify,3,deny,70,,,,,draft
unseen,Unseen Boot,,Kesk,Boots,,false,Size,40,U40,shopify,3,deny,70,,,,,active
wax,Boot Wax,,Kesk,Care,,true,Title,Default Title,W1,,0,deny,8,,,,,active
"""
NEWER_SHOPIFY = """\
Title,URL handle,Description,Vendor,Type,Published on online store,Status,SKU,Option1 name,\
Option1 value,Price,Compare-at price,Inventory tracker,Inventory quantity,\
Continue selling when out of stock,Fabric (product.metafields.shopify.fabric)
Ridge Boot,ridge,Stiff & warm,Norda,Boots,TRUE,Active,R40,Size,40,99,150,shopify,2,DENY,hide; wool
,ridge,,,,,,R41,,41,125,,shopify,0,DENY,
"""
WOOCOMMERCE = """\
ID,Type,SKU,Name,Published,Visibility in catalog,Date sale price starts,Date sale price ends,\
In stock?,Stock,Purchase note,Sale price,Regular price,Categories,Images,Parent,\
Attribute 1 name,Attribute 1 value(s),Attribute 1 visible,Attribute 2 name,Attribute 2 value(s),\
Attribute 2 visible,Meta: _cost
1,variable,TEE,Tee,1,visible,,,1,,Thanks,,,Clothing > Tops,\
"https://s.example/a.jpg, https://s.example/b.jpg",,Colour,"Red, Blue, Teal",1,Size,"S, M",1,61.11
2,variation,TEE-R,Tee - Red,1,visible,,,1,,,15,20,,https://s.example/r.jpg,TEE,Size,,,Colour,Red,,
3,variation,TEE-B,Tee - Blue,1,visible,,,backorder,,,,22,,,id:1,Colour,Blue,,Size,M,,
4,variation,TEE-T,Tee - Teal,0,visible,,,1,,,,22,,,TEE,Colour,Teal,,Size,S,,
5,simple,CAP,Cap,1,visible,2031-05-20,2031-05-21,1,,,9,12,"Hats\\, Caps",,,Source,Harbour,0,,,,
6,simple,BAG,Bag,1,visible,,2031-05-09,1,,,20,30,Bags,,,,,,,,,
7,simple,PIN,Pin,1,hidden,,,1,,,,2,Bags,,,,,,,,,
8,simple,MUG,Mug,-1,visible,,,1,,,,6,Uncategorized,,,,,,,,,
9,simple,PEN,Pen,1,visible,,,0,5,,,3,Bags,,,,,,,,,
"""
MAGENTO = """\
sku,store_view_code,product_type,categories,name,product_online,visibility,price,special_price,\
special_price_to_date,url_key,base_image,additional_attributes,qty,is_in_stock,\
configurable_variations
P-29,,simple,,Pant-29,1,Not Visible Individually,40,,,pant-29,,"has_options=0,size=29",5,1,
P-30,,simple,,Pant-30,1,Not Visible Individually,44,35,5/12/31,pant-30,,"size=30,cost=61.11",5,1,
P-31,,simple,,Pant-31,2,Not Visible Individually,44,,,pant-31,,size=31,5,1,
P,,configurable,"Default Category/Men/Pants,Default Category/Sale",Pant,1,"Catalog, Search",,,,\
pant,/p/a/p.jpg,"material=Wool|Linen,fit=Slim, tapered",0,1,\
"sku=P-29,size=29|sku=P-30,size=30|sku=P-31,size=31"
P,de,configurable,,Hose,,,,,,,,,,,
LOOSE,,simple,Default Category/Men,Loose Part,1,Not Visible Individually,5,,,loose,,,5,1,
SOCK,,simple,Default Category/Men/Socks,Sock,1,"Catalog, Search",5,,,sock,,material=Wool,99,0,
"""
PRESTASHOP = """\
Product ID;Active (0/1);Name *;Categories (x,y,z...);Price tax included;Wholesale price;\
Discount amount;Discount percent;Discount from (yyyy-mm-dd);Discount to (yyyy-mm-dd);Reference #;\
Supplier;Manufacturer;Quantity;Visibility;Available for order (0 = No, 1 = Yes);\
Feature(Name:Value:Position);Out of stock action
1;1;Lamp;Home,Lighting;100;61.11;;25;2031-01-01;2031-12-31;L1;Harbour;Lume;3;both;1;\
Material:Brass:1,Height:40 cm:2;2
2;1;Shade;Home,Lighting;30;61.11;5;;0000-00-00;0000-00-00;S1;Harbour;Lume;0;both;1;Material:Silk:1;1
3;0;Bulb;Home,Lighting;4;61.11;;;;;B1;Harbour;Lume;9;both;1;;2
4;1;Cord;Home,Parts;6;61.11;;;;;C1;Harbour;Lume;0;both;1;;2
5;1;Plug;Home,Parts;6;61.11;;;;;P1;Harbour;Lume;9;none;1;;2
6;1;Show Lamp;Home,Lighting;6;61.11;;;;;X1;Harbour;Lume;9;both;0;;2
"""
GOOGLE = """\
id\ttitle\tavailability\tprice\tsale_price\tsale_price_effective_date\titem_group_id\tsize\tcolor\t\
link\tcost_of_goods_sold\tcustom_label_0
t1\tFenn Top - Red, S\tin_stock\t30.00 USD\t24.00 USD\t2031-05-01T00:00Z/2031-05-12T12:00Z\tT\tS\t\
Red\thttps://s.example/t?1\t61.11 USD\tHarbour
t2\tFenn Top - Blue, M\tout_of_stock\t30.00 USD\t\t\tT\tM\tBlue\thttps://s.example/t?2\t\t
k1\tOsk Kettle\tpreorder\t45.00 USD\t\t\t\t\t\thttps://s.example/k\t\t
"""
EXPORTS = [SHOPIFY, NEWER_SHOPIFY, WOOCOMMERCE, MAGENTO, PRESTASHOP, GOOGLE]
each_export = pytest.mark.parametrize("text", EXPORTS, ids=lambda text: text[:12])


def test_shopify_rows_are_variants_that_are_on_sale_by_its_rules():
    shop = ShopFile(SHOPIFY)
    assert shop.on_sale("size", "price") == [
        ("Ridge Boot", "41", 125),
        ("Ridge Boot", "42", 125),
        ("Boot Wax", None, 8),
    ]
    boot = shop["Ridge Boot"]
    assert boot.specs == {"category": "Boots", "brand": "Norda"}
    assert (boot.description, boot.tags, boot.handle) == (
        "Stiff & warm",
        ("winter", "men"),
        "ridge",
    )
    assert boot.picture == "https://s.example/r.jpg"
    assert [v.picture for v in boot.variants] == [None, "https://s.example/41.jpg", None]
    assert shop.definition.kind == "category"


def test_shopifys_newer_headings_update_what_the_classic_ones_made():
    shop = ShopFile(SHOPIFY).update(NEWER_SHOPIFY)
    assert shop.changes == [
        "Ridge Boot (40): Availability: Out of stock → In stock",
        "Ridge Boot (40): Price: 120 → 99",
        "Ridge Boot (41): Availability: In stock → Out of stock",
        "Ridge Boot (42): Availability: In stock → Out of stock",
    ]


def test_shopify_rows_may_be_in_any_order():
    header, *rows = SHOPIFY.splitlines()
    shop = ShopFile("\n".join([header, *reversed(rows)]))
    assert set(shop.on_sale("brand", "size")) == set(ShopFile(SHOPIFY).on_sale("brand", "size"))


def test_a_metafield_describes_all_of_a_products_variants():
    assert "wool" in ShopFile(NEWER_SHOPIFY)["Ridge Boot"].specs["fabric"]


@pytest.mark.parametrize(
    "update",
    [
        "Variant SKU,Variant Price,Variant Inventory Qty\nR40,99,2",
        "SKU,Price,In stock\nR40,99,yes",
        "SKU,Name,Price,Stock level\nR40,Ridge Boot 40,99,2",
        "Handle,Option1 Name,Option1 Value,Variant Price,Variant Inventory Qty\nridge,Size,40,99,2",
        "Handle,Option1 Value,Variant Price,Variant Inventory Qty\nridge,40,99,2",
    ],
)
def test_a_few_columns_update_one_variant(update):
    assert ShopFile(SHOPIFY).update(update).changes == [
        "Ridge Boot (40): Availability: Out of stock → In stock",
        "Ridge Boot (40): Price: 120 → 99",
    ]


def test_woocommerce_variations_join_their_parent_and_sales_keep_their_dates():
    shop = ShopFile(WOOCOMMERCE)
    assert shop.on_sale("colour", "size", "price") == [
        ("Tee", "Red", "S|M", 15),
        ("Tee", "Blue", "M", 22),
        ("Cap", None, None, 12),
        ("Bag", None, None, 30),
    ]
    assert shop["Cap"].later_prices == (
        LaterPrice(midnight("2031-05-20"), 9),
        LaterPrice(midnight("2031-05-22"), 12),
    )
    kinds = [shop[name].specs.get("category") for name in ("Tee", "Cap", "Mug")]
    assert kinds == ["Clothing|Tops", "Hats, Caps", None]
    assert shop["Tee"].picture == "https://s.example/a.jpg"


@pytest.mark.parametrize(
    "update",
    [
        "ID,Regular price\n3,19",
        "SKU,Price\nTEE-B,19",
        "ID,SKU,Name,Regular price,Parent\n3,TEE-B,Tee - Blue,19,TEE",
    ],
)
def test_a_variation_is_updated_by_either_id_and_does_not_rename_its_product(update):
    assert ShopFile(WOOCOMMERCE).update(update).changes == ["Tee (Blue, M): Price: 22 → 19"]


def test_woocommerce_is_read_in_the_shops_language():
    shop = ShopFile(
        "ID,Tipo,Nombre,Publicado,Visibilidad en el catálogo,¿En inventario?,Precio rebajado,"
        "Precio normal,Superior,Nombre del atributo 1,Valor(es) del atributo 1\n"
        '1,variable,Gorra,1,visible,1,,,,Talla,"S, M"\n'
        "2,variation,Gorra - S,1,visible,0,,12,id:1,Talla,S\n"
        "3,variation,Gorra - M,1,visible,1,9,12,id:1,Talla,M\n"
    )
    assert shop.on_sale("talla", "price") == [("Gorra", "M", 9)]


def test_magento_children_join_the_product_that_lists_them():
    shop = ShopFile(MAGENTO, link="shop.example")
    assert shop.on_sale("size", "price") == [("Pant", "29", 40), ("Pant", "30", 35)]
    pant = shop["Pant"]
    assert pant.specs == {
        "category": "Men|Pants|Sale",
        "material": "Wool|Linen",
        "fit": "Slim, tapered",
    }
    assert pant.variants[1].later_prices == (LaterPrice(midnight("2031-05-13"), 44),)
    assert pant.picture == "https://shop.example/media/catalog/product/p/a/p.jpg"
    assert shop.definition.link_template.format(pant.handle) == "https://shop.example/pant.html"
    assert shop.read.remarks.notes == ["Row 6 is left out, as it is for the view de."]


def test_a_magento_child_without_its_parent_stays_a_variant_on_sale():
    update = "sku,name,visibility,price,is_in_stock\nP-29,Pant-29,Not Visible Individually,38,1"
    assert ShopFile(MAGENTO).update(update).changes == ["Pant (29): Price: 40 → 38"]


def test_prestashop_discounts_stock_rules_and_features_are_read():
    shop = ShopFile(PRESTASHOP)
    assert shop.on_sale("price", "category", "material", "height") == [
        ("Lamp", 75, "Lighting", "Brass", 40),
        ("Shade", 25, "Lighting", "Silk", None),
    ]


def test_a_google_group_is_named_by_what_its_titles_share():
    shop = ShopFile(GOOGLE)
    assert shop.on_sale("size", "price") == [("Fenn Top", "S", 24), ("Osk Kettle", None, 45)]
    top = shop["Fenn Top"]
    assert top.variants[0].later_prices == (LaterPrice(midnight("2031-05-12") + 43_200, 30),)
    assert [top.link, top.variants[1].link] == ["https://s.example/t?1", "https://s.example/t?2"]
    assert shop.update("id,availability\nt2,in stock").changes == [
        "Fenn Top (M, Blue): Availability: Out of stock → In stock"
    ]


@each_export
def test_nothing_private_is_stored(text):
    stored = ShopFile(text).exported()
    assert not [
        secret for secret in ("61.11", "Harbour", "Thanks", "has_options") if secret in stored
    ]


@each_export
def test_an_export_loads_strictly_and_changes_nothing_the_second_time(text):
    shop = ShopFile(text)
    assert (shop.read.remarks.faults, shop.proposal.doubts) == ([], [])
    assert shop.update(text).read.changed == []


@each_export
def test_our_own_export_gives_the_same_items_and_variants(text):
    shop = ShopFile(text)
    items, exported = shop.items, shop.exported()
    assert shop.update(exported).read.changed == []
    shop.items = []
    # The export has the prices that are paid, and not the sales from which they follow.
    assert shop.update(exported).items == [
        replace(item, sale=None, variants=tuple(replace(v, sale=None) for v in item.variants))
        for item in items
    ]


@each_export
def test_our_own_export_makes_a_new_advisor_with_the_same_things_on_sale(text):
    shop = ShopFile(text)
    assert ShopFile(shop.exported()).on_sale("price") == shop.on_sale("price")


def test_every_platform_fills_only_known_fields():
    known = {"name", "parent", "children", "group", "translation", "location", *BUILT_IN}
    for platform in platforms():
        assert {field for field in (*platform.columns, *platform.rules) if field.islower()} <= known


def test_a_variants_option_wins_over_the_products_metafield_with_the_same_label():
    [lure] = ShopFile(
        "Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant Price,"
        "Color (product.metafields.shopify.color-pattern)\n"
        "lure,Lure,Color,Black,Weight,1/4 oz,7,black; red\n"
        "lure,,,Red,,3/4 oz,9,\n"
    ).items
    assert [set(variant.specs.values()) for variant in lure.variants] == [
        {"Black", "1/4 oz", 7},
        {"Red", "3/4 oz", 9},
    ]


def test_a_woocommerce_description_has_real_line_breaks_and_says_nothing_twice():
    shop = ShopFile(
        "ID,Name,Is featured?,Regular price,Short description,Description\n"
        "1,Arc,0,5,Dark.,Dark.\\n\\nRoasted weekly.\n2,Bay,0,5,Light.,Ground\\nto order."
    )
    lines = [list(filter(None, item.description.splitlines())) for item in shop.items]
    assert lines == [["Dark.", "Roasted weekly."], ["Light.", "Ground", "to order."]]


@pytest.mark.parametrize(
    "text",
    [
        "ID,Type,Name,Parent,Regular price,Attribute 1 name,Attribute 1 value(s)\n"
        '1,variable,Lamp,,,Material,"Brass, Glass"\n2,variation,Lamp,id:1,5,Material,',
        "sku,name,price,additional_attributes\nL,Lamp,5,material=Brass|Glass",
    ],
)
def test_a_platforms_list_of_values_is_a_list_even_if_no_other_cell_has_them(text):
    shop = ShopFile(text)
    assert shop.attributes["material"].multiple
    assert shop.on_sale("material") == [("Lamp", "Brass|Glass")]


def test_a_babys_size_is_no_range_of_metres():
    shop = ShopFile("Name,Size,Price\nVest,0-3m,5\nVest,3-6m,5\nHat,0-3m,4\nHat,6-12m,4")
    assert ("Hat", "6-12m") in shop.on_sale("size")


@pytest.mark.parametrize("code", ["2", "2.0", "2.00E+00"])
def test_a_platforms_code_counts_however_a_spreadsheet_writes_it(code):
    headings = "sku,product_type,attribute_set_code,name,product_online,price"
    shop = ShopFile(f"{headings}\nA,simple,Default,Cap,{code},5\nB,simple,Default,Hat,1,6")
    assert shop.on_sale() == ["Hat"]


def test_no_break_spaces_in_a_google_title_make_no_option():
    spaced = GOOGLE.replace("Fenn Top - Red, S", "Fenn Top - Red, S".replace(" ", "\xa0"))
    assert ShopFile(spaced).items == ShopFile(GOOGLE).items
