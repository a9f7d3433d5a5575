"""Items are found by the words of their names, kinds, tags, specifications and descriptions."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from domain.catalogue.allergen_lists import allergen_keys, rows_without_a_list
from domain.catalogue.criteria import Criterion, Value
from domain.catalogue.definition import THING, ProductAttribute
from domain.catalogue.items import EVERY_ITEM, Catalogue, Column
from domain.catalogue.reductions import ON_SALE, former_prices
from domain.catalogue.searched_texts import ItemTexts, kind_keys, variant_fields
from domain.catalogue.variants import ChosenColumn, VariantTable
from domain.catalogue.word_index import Hits, Place, Terms, WordIndex, rarity
from domain.catalogue.word_ranges import RangeColumn, range_columns
from domain.catalogue.word_warnings import ShopWarnings
from domain.numeric.arrays import Floats, Ints, Mask
from domain.text.stated_ranges import asked_in, words_suiting
from domain.text.terms import (
    is_allergen,
    is_avoided,
    is_ingredient,
    sale_labels,
    sources_of,
    spellings_of_quantity,
    stem,
    terms_of,
    word_list,
    words_in,
)

#: Having a word at all earns this share of its fit, and BM25's term frequency gives the rest. So
#: an item with all the words comes before one that only repeats some.
PRESENCE_SHARE = 0.72
#: The commonest word keeps this share of the weight of the rarest.
COMMON_WORD_SHARE = 0.72
#: A unisex item fits by this much, as does one with room for one more. A larger one fits less.
NEXT_BEST_FIT = 0.45
SHORTEST_MENDED, TWO_SLIPS_FROM = 4, 8
#: Items are of one kind if this many attributes, the price included, are known for nearly all.
SHARED_BY_ONE_KIND, _WELL_KNOWN = 7, 0.9
#: An item that leads the others by this much in strength gets the full fit.
_TELLING_LEAD = 0.15
#: If this share of names have the shop's own noun, it sets their items apart from the others.
_MANY = 0.3
#: A word is not its category's own if so many times that category's items have it.
_BROAD = 3
_PHRASES_KEPT = 32


class WordSearch:
    """This finds a phrase in each row of the `VariantTable`. Get it through `catalogue.index`."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._table = table = catalogue.index(VariantTable)
        definition, self._items = catalogue.definition, catalogue.items
        texts = ItemTexts(catalogue)
        self._of_items, self._heads = WordIndex(catalogue.size, texts.fields), texts.heads
        of_variants = variant_fields(definition, table)
        self._of_variants = WordIndex(len(table.items), of_variants) if of_variants else None
        self._indexes = list(filter(None, [self._of_items, self._of_variants]))
        self._denied = WordIndex(catalogue.size, [texts.denied])
        self._referred = WordIndex(catalogue.size, [texts.referred])
        beside = texts.beside_allergens
        self._beside_allergens = WordIndex(catalogue.size, beside) if beside else None
        self.ranges = range_columns(catalogue)
        self.warnings = ShopWarnings(catalogue)
        self._ends_of_compounds = texts.ends_of_compounds
        self.places_of_any = lru_cache(_PHRASES_KEPT)(self._places_of_any)
        self.is_of_variants = lru_cache(_PHRASES_KEPT)(self._is_of_variants)
        self.hits = lru_cache(_PHRASES_KEPT)(self._hits)
        #: These are the words as they are written, those of kinds and names first.
        self.words = [word for index in self._indexes for word in index.words if word.isalpha()]
        self._by_initial: defaultdict[str, list[str]] = defaultdict(list)
        for word in self.words:
            self._by_initial[word[0]].append(word)
        self.kind_keys = kind_keys(definition)
        self.allergen_keys = allergen_keys(definition)
        self._without_a_list = rows_without_a_list(catalogue)
        catalogue.index(former_prices)  # No turn then has to wait for it.
        shown = (catalogue.columns[key] for key in definition.shown_attributes)
        shared = sum(
            bool(catalogue.size) and bool(one.known.mean() >= _WELL_KNOWN) for one in shown
        )
        # Items that share many specifications are of one kind, unless they have subcategories.
        is_one_kind = shared >= SHARED_BY_ONE_KIND and len(self.kind_keys) < 2
        self._least_for_a_thing = Place.KIND if is_one_kind else Place.NAME
        self.has_many_kinds = bool(definition.kind) and not is_one_kind

    def knows(self, phrase: str) -> bool:
        """Tells whether some item has the phrase's words in a row, in one of its forms."""
        return bool(self.forms_of(phrase))

    def forms_of(self, phrase: str) -> list[Terms]:
        return [form for index in self._indexes for form in index.forms_of(phrase)]

    def _is_of_variants(self, phrase: str) -> bool:
        return bool(self._of_variants and self._of_variants.forms_of(phrase))

    def mended(self, word: str) -> str | None:
        """Returns the items' word for which this is a likely slip."""
        if len(word) < SHORTEST_MENDED:
            return None
        edits, words = 1 + (len(word) >= TWO_SLIPS_FROM), self._by_initial.get(word[0], ())
        near = process.extractOne(word, words, scorer=OSA.distance, score_cutoff=edits)
        if not near:
            return self.mended(stem(word)) if word != stem(word) else None
        # Another ending makes another word: an espresso is no express.
        return near[0] if near[1] < 2 or near[0][-1] == word[-1] else None

    def is_a_thing(self, phrase: str) -> bool:
        """Tells whether the phrase says what some items are."""
        return self.best_place(phrase) >= self._least_for_a_thing

    def is_broad(self, phrase: str) -> bool:
        """Tells whether far more items have the word than the one category that ends in it."""
        if " ".join(terms_of(phrase)) not in self._ends_of_compounds:
            return False
        places = self.hits(phrase).place
        having, listed = (
            self._table.with_any(places >= p) for p in (Place.DESCRIPTION, Place.KIND)
        )
        return bool(having.sum() >= _BROAD * listed.sum())

    def ends_names(self, phrase: str) -> bool:
        return self._names_ending_in(phrase) > 0

    def is_what_items_are(self, phrase: str) -> bool:
        """Tells "Boots", whose items are boots, from "Cats", whose items are only for cats."""
        items = self._table.with_any(self.hits(phrase).place >= Place.HEAD)
        return 0 < int(np.count_nonzero(items)) <= 2 * self._names_ending_in(phrase)

    def _names_ending_in(self, phrase: str) -> int:
        forms = [terms_of(phrase), *self._of_items.forms_of(phrase)]
        return sum(self._heads[last] for last in {form[-1] for form in forms if form})

    def only_item_called(self, phrase: str) -> int | None:
        """Returns the item whose name has these words, if no other's has."""
        places = self.hits(phrase).place
        items = np.flatnonzero(self._table.with_any(places >= Place.REST_OF_NAME))
        return int(items[0]) if len(items) == 1 else None

    def items_called(self, phrase: str, most: int) -> list[int]:
        """Returns the items that have it in their names or categories."""
        rows = self.hits(phrase).place >= Place.REST_OF_NAME
        return [int(item) for item in np.unique(self._table.items[rows])[:most]]

    def tells_kinds_apart(self, phrase: str) -> bool:
        """Tells whether the shop's own noun still picks items, as "labels" may beside printers."""
        places = self.hits(phrase).place
        return places.size > 0 and bool(
            places.max() == Place.KIND or np.mean(places >= Place.NAME) >= _MANY
        )

    def is_a_value(self, phrase: str) -> bool:
        """Tells whether specifications set some items apart by it, as by "wool" in a wool shop."""
        places = self.hits(phrase).place
        return bool((places == Place.SPECIFICATIONS).any() and (places == Place.NOWHERE).any())

    def is_generic(self, phrase: str, item: int) -> bool:
        """Tells whether plain words are less than the item's name, or say what others are too."""
        facts, rows = self._items[item], self.hits(phrase).place >= Place.NAME
        is_whole = terms_of(phrase) in map(terms_of, (facts.name, *facts.aliases))
        is_plain = all(
            word.isalpha() or word.isdigit() or spellings_of_quantity(word)
            for word in words_in(phrase)
        )
        return is_plain and (not is_whole or bool((self._table.items[rows] != item).any()))

    def has_in_a_row(self, terms: Terms) -> bool:
        return any(index.has_in_a_row(terms) for index in self._indexes)

    def is_a_compound(self, phrase: str) -> bool:
        """Tells whether some item has these words as one, or under another name: "headtorch"."""
        return any(form != terms_of(phrase) for form in self._of_items.forms_of(phrase))

    def best_place(self, phrase: str) -> Place:
        return Place(self.hits(phrase).place.max(initial=0))

    def place_of(self, phrase: str, row: int) -> Place:
        return Place(self.hits(phrase).place[row])

    def mentions(self, phrase: str) -> Mask:
        return self.hits(phrase).place > Place.NOWHERE

    def says_free_of(self, avoided: str) -> Mask:
        return self.mentions(f"{stem(avoided)} free")

    def may_contain(self, refused: str) -> Mask:
        """A walnut loaf has nuts, and a cheese has dairy unless it says that it is free of it."""
        rows, is_free = self.mentions(refused), self.says_free_of(refused)
        if self._of_variants and self.is_of_variants(refused) and not is_ingredient(refused):
            # A product's texts may say "red" for the sake of one variant.
            own = self._of_variants.hits(self._of_variants.forms_of(refused)).place > Place.NOWHERE
            rows &= own | ~self._table.with_any(own)[self._table.items]
        if refused in word_list("of_animals"):
            is_free |= self.places_of_any(tuple(word_list("meatless"))) >= Place.TAGS
        for source in filter(self.knows, sources_of(refused)):
            rows |= self.mentions(source) & ~is_free
        return rows

    def is_listed(self, avoided: str) -> bool:
        """Tells whether the shop has lists of allergens, and such lists speak of this."""
        return bool(self.allergen_keys) and is_allergen(avoided)

    def lacks_a_list_for(self, avoided: str) -> Mask:
        """Marks the rows that may have the allergen, since the shop lists only other items'."""
        if not self.is_listed(avoided):
            return np.zeros_like(self._without_a_list)
        return self._without_a_list & ~self.says_free_of(avoided)

    def only_lists(self, allergen: str) -> Mask:
        """Marks the rows that have the word among their allergens, and nowhere else."""
        rows: Mask = self.hits(allergen).place == Place.SPECIFICATIONS
        if not self._beside_allergens or self.is_of_variants(allergen):
            return np.zeros_like(rows)
        return rows & ~self._rows_in(self._beside_allergens, allergen)

    def range_for(self, phrase: str) -> RangeColumn | None:
        """Returns what the rows state of the age or the number of people that the phrase has."""
        return self.ranges[asked.measure] if (asked := asked_in(phrase)) else None

    def next_best(self, phrase: str) -> Floats:
        """Returns how well each row does in place of one that has the phrase."""
        fit = np.zeros(len(self._table.items))
        if asked := asked_in(phrase):
            spare = self.ranges[asked.measure].spare(asked)
            np.divide(NEXT_BEST_FIT, spare, out=fit, where=spare > 0)
        for other in filter(self.knows, words_suiting(phrase)):
            fit[self.hits(other).place > Place.NOWHERE] = NEXT_BEST_FIT
        return fit

    def denies(self, phrase: str) -> Mask:
        return self._rows_in(self._denied, phrase)

    def refers_to(self, phrase: str) -> Mask:
        """Marks the rows whose descriptions say it of another product that they recommend."""
        return self._rows_in(self._referred, phrase)

    def _rows_in(self, index: WordIndex, phrase: str) -> Mask:
        if not (forms := index.forms_of(phrase)):
            return np.zeros(len(self._table.items), bool)
        return (index.hits(forms).place > Place.NOWHERE)[self._table.items]

    def _places_of_any(self, phrases: tuple[str, ...]) -> NDArray[np.int8]:
        """Synonyms do not count here, since a "2 man tent" is not for men."""
        forms = list(map(terms_of, phrases))
        return self._hits_of(lambda index: list(filter(index.has_in_a_row, forms))).place

    def _hits(self, phrase: str) -> Hits:
        if asked := asked_in(phrase):
            return self.ranges[asked.measure].hits(asked)
        return self._hits_of(lambda index: index.forms_of(phrase))

    def _hits_of(self, forms_in: Callable[[WordIndex], list[Terms]]) -> Hits:
        hits, rows = self._of_items.hits(forms_in(self._of_items)), self._table.items
        if len(rows) > self._of_items.size:
            hits = Hits(hits.strength[rows], hits.place[rows])
        if index := self._of_variants:
            hits = hits.either(index.hits(forms_in(index)))
        return hits


class WordColumn(Column):
    """This column meets wishes for words, in each row of the `VariantTable`."""

    def __init__(self, attribute: ProductAttribute, catalogue: Catalogue) -> None:
        super().__init__(attribute, np.zeros(len(catalogue.index(VariantTable).items)))
        self._catalogue = catalogue

    @cached_property
    def _search(self) -> WordSearch:
        return self._catalogue.index(WordSearch)

    @cached_property
    def _on_sale(self) -> Mask:
        """A category or a tag counts only in a shop whose file gives no former prices."""
        reduced: Mask = self._catalogue.index(former_prices) > 0
        places = (self._search.hits(label).place for label in sale_labels())
        return reduced if reduced.any() else np.maximum.reduce([*places]) >= Place.TAGS

    def at(self, item: int) -> None:
        """An item has no one value here, so a repair drops such a wish rather than widening it."""

    def satisfies(self, criterion: Criterion, items: slice | Ints = EVERY_ITEM) -> Mask:
        rows = [self._has(value, is_refused=criterion.op != "=") for value in criterion.values]
        has_one: Mask = np.logical_or.reduce([having[items] for having in rows])
        return has_one if criterion.op == "=" else ~has_one

    def share_met(self, criterion: Criterion) -> Floats:
        if criterion.op != "=":
            return super().share_met(criterion)
        fit: Floats = np.maximum.reduce([self._fit(str(value)) for value in criterion.values])
        return fit

    def _has(self, phrase: Value, is_refused: bool) -> Mask:
        """A weaker place counts only if no item has the phrase in a telling one."""
        if phrase == ON_SALE:
            return self._on_sale
        if is_refused and self.attribute.key != THING:
            return self._search.may_contain(str(phrase))
        # For someone who avoids nuts, "nut free" counts wherever it stands.
        if is_avoided(str(phrase).rpartition(" free")[0]) or self._search.is_broad(str(phrase)):
            return self._search.mentions(str(phrase))
        best = self._search.best_place(str(phrase))
        # A product may be tagged "red" for the sake of one variant.
        telling = Place.SPECIFICATIONS if self._search.is_of_variants(str(phrase)) else Place.TAGS
        if best is Place.TAGS:  # Shops tag only some of what a word applies to.
            telling = Place.DESCRIPTION
        if self.attribute.key == THING:  # Where tables are a category, a table lamp is none.
            telling = Place.HEAD if best is Place.KIND else Place.NAME
        return self._search.hits(str(phrase)).place >= min(telling, max(best, Place.DESCRIPTION))

    def _fit(self, phrase: str) -> Floats:
        if phrase == ON_SALE:
            return self._on_sale.astype(float)
        strength = self._search.hits(phrase).strength
        having = np.flatnonzero(strength)
        fit, own = self._search.next_best(phrase), strength[having]
        if len(having):
            lead = (own - own.min()) / max(own.max() - own.min(), _TELLING_LEAD)
            weight = COMMON_WORD_SHARE + (1 - COMMON_WORD_SHARE) * rarity(len(having), len(fit))
            fit[having] = weight * (PRESENCE_SHARE + (1 - PRESENCE_SHARE) * lead)
        return fit


def columns_by_row(catalogue: Catalogue) -> dict[str, Column]:
    """Returns the columns in which an item's variants may differ. Call it through `index`."""
    words = catalogue.definition.word_attributes.items()
    return catalogue.index(VariantTable).columns | {k: WordColumn(a, catalogue) for k, a in words}


def rows_meeting(catalogue: Catalogue, key: str, value: Value) -> Mask:
    """Tells which rows of the `VariantTable` have a value or a word."""
    wished, by_row = Criterion(key, "=", (value,)), catalogue.index(columns_by_row)
    if key in by_row:
        return by_row[key].satisfies(wished)
    return catalogue.columns[key].satisfies(wished, catalogue.index(VariantTable).items)


def word_columns(catalogue: Catalogue) -> dict[str, Column]:
    """Returns the columns for words, by each item's cheapest variant. Call it through `index`."""
    rows, columns = catalogue.index(VariantTable).first_rows, catalogue.index(columns_by_row)
    return {key: ChosenColumn(columns[key], rows) for key in catalogue.definition.word_attributes}
