"""A small shop with many kinds of product, some of which come in sizes and colours."""

from msgspec.structs import replace

from domain.advice.explanation.claims import telling_claims
from domain.advice.explanation.variants import variant_line
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Item, Variant
from domain.language.reader import read
from domain.language.responses.revising import revised
from domain.learning.snapshot import Snapshot
from domain.search.wishes import Search
from domain.store.catalogue import recommenders

OUTFITTER = """
key = "outfitter"
kind = "category"
link_template = "https://shop.example/products/{}"
questions = ["price", "size"]

[user_attributes.use]
choice = "multiple"
values = ["hiking", "commuting"]
question = "What will you use it for?"

[product_attributes]
price = { type = "number", unit = "USD", metric = "LIB", question = "What is your budget?" }
category = { type = "enum", multiple = true, question = "What are you looking for?" }
brand = { type = "enum", ask = false }
size = { type = "enum", question = "Which size?" }
colour = { type = "enum", ask = false }
litres = { type = "number", metric = "MIB", question = "How many litres?" }
activity = { type = "enum", multiple = true, ask = false }
"""


def variant(size, colour, price, available=True):
    return Variant({"size": size, "colour": colour, "price": float(price)}, available=available)


def product(name, category, price=None, description=None, variants=(), tags=(), **specs):
    specs |= {"category": category} | ({"price": float(price)} if price else {})
    handle = name.lower().replace(" ", "-")
    return Item(name, specs, description=description, variants=variants, tags=tags, handle=handle)


PRODUCTS = [
    product(
        "Fell Jacket",
        "Men|Jackets",
        description="Keeps the rain out.",
        variants=(
            variant("S", "Red", 80),
            variant("L", "Blue", 120),
            variant("L", "Red", 90, available=False),
        ),
    ),
    product(
        "Tarn Shell",
        "Women|Jackets",
        description="A windproof layer.",
        variants=(variant("M", "Navy Blue", 60), variant("L", "Red", 70)),
    ),
    product("Moor Jacket", "Men|Jackets", variants=(variant("L", "Black", 50, available=False),)),
    product("Crag Jacket", "Women|Jackets", variants=(variant("S", "Jet Black", 150),)),
    product("Dale Jacket", "Men|Jackets", variants=(variant("M", "Black", 140),)),
    product("Jacket Hanger", "Home|Hangers", 5),
    product("Wax for Jackets", "Care", 9, "Renews a jacket's proofing."),
    product("Beck T-Shirt", "Men|Tees", 20, tags=("organic",)),
    product("Pike Backpack", "Bags", 70, litres=30.0, activity="Gym|Travel"),
    product("Holt Backpack", "Bags", 50, litres=20.0, activity="Gym"),
    product("Cove Backpack", "Bags", 40, litres=15.0, activity="Travel"),
    product("Glen Duffel", "Bags", 90, litres=60.0, activity="Travel"),
    product("Pulse Earbuds", "Audio", 30, "Basic and light.", brand="Noise"),
    product("Echo Earbuds", "Audio", 60, "Active noise cancellation.", brand="Kivo"),
]


def snapshot_of(definition, products):
    items = [replace(item, id=id) for id, item in enumerate(products, 1)]
    return Snapshot(read_definition(definition), items)


def outfitter():
    return snapshot_of(OUTFITTER, PRODUCTS)


def install(database, definition, products):
    with database.write() as connection:
        created = recommenders.create(connection, read_definition(definition), definition)
        recommenders.save_items(connection, created, products, 0)


def install_outfitter(database):
    install(database, OUTFITTER, PRODUCTS)


def shortlist(store, *messages):
    search = Search()
    for message in messages:
        revision = revised(search, read(message, store.catalogue, None, search), store)
        assert not revision[1]
        search = revision[0]
    return Shortlist(store, search)


def found(store, *messages):
    return [store.items[one.item].name for one in Ranking(shortlist(store, *messages)).top(30)]


def card(store, message, place=0):
    ranking = Ranking(shortlist(store, message))
    item = ranking.top(9)[place].item
    claims = (f"{claim.tone} {claim.text}" for claim in telling_claims(ranking, item))
    return "\n".join([store.items[item].name, variant_line(ranking.shortlist, item), *claims])
