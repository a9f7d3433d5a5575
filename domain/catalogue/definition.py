"""These classes are the schema of a definition. docs/definitions.md describes each field."""

import zlib
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from domain.catalogue.budget_sections import Budget, Companion
from domain.catalogue.section import Section, Template
from domain.catalogue.vocabulary import Vocabulary
from domain.text.currencies import currency_of

AttributeKey = Annotated[str, StringConstraints(pattern=r"^[^\W\d]\w*$", max_length=60)]
BuiltInField = Literal[
    "name",
    "id",
    "sku",
    "aliases",
    "description",
    "picture",
    "link",
    "handle",
    "tags",
    "availability",
    "sold_out",
    "published",
    "hidden",
    "variant_id",
    "variant_sku",
    "variant_picture",
    "sale_price",
    "list_price",
    "discount",
    "discount_percent",
    "sale_start",
    "sale_end",
    "later_prices",
]
Share = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


def fold(text: str) -> str:
    """Returns the form in which spellings are compared, so that `Very high` equals `very_high`."""
    return " ".join(text.casefold().replace("_", " ").replace("-", " ").split())


#: This stands between the values of an item that has several.
LIST_MARK = "|"
#: These fields of an attribute hold something for each of its values.
BY_VALUE = ("labels", "meanings", "synonyms", "hints", "occasions")


class Feature(Section):
    """A feature is a criterion that makes an item suit a mode, with the reason why."""

    want: str
    why: str = ""
    poor: float | str | None = None
    essential: bool = False
    when: str | None = None


class Caveat(Section):
    """A caveat is a warning that a mode gives about the items that meet a condition."""

    text: str
    when: str | None = None


class Mode(Section):
    """A mode lists the features that make an item suit one value of a user attribute."""

    why: str
    features: list[Feature] = Field(min_length=1)
    caveats: list[Caveat] = []
    #: Beside another wished value it keeps this share of its weight, as it is often the setting.
    beside_others: Share = 1
    gives_way_to: list[str] = []


class PresetAnswer(Section):
    """A preset answer is a button under an attribute's question, which stands for some wishes."""

    label: str
    wishes: list[str] = Field(min_length=1)


class BaseAttribute(Section):
    """User attributes and product attributes share these fields."""

    key: str
    label: str
    question: str
    #: A shopper who asks what it is gets this sentence. Each value may have one too.
    meaning: str = ""
    meanings: dict[str, str] = {}
    ask: bool = True
    #: This share of shoppers is expected to answer the question rather than skip it.
    answered: Share = 0.7
    #: Beginners are not asked a technical question.
    technical: bool = False
    values: list[str] = []
    ordered: bool = False
    labels: dict[str, str] = {}
    names: list[str] = []
    synonyms: dict[str, list[str]] = {}
    #: These phrases only suggest a value, and so give a preference: "rain" for weather sealing.
    hints: dict[str, list[str]] = {}
    #: These hints give way to a value that the message names: "wedding", in "filming a wedding".
    occasions: dict[str, list[str]] = {}
    answers: list[PresetAnswer] = []

    @cached_property
    def positions(self) -> dict[str, int]:
        return {value: position for position, value in enumerate(self.values)}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """This maps each folded spelling to its value. Keys win over labels."""
        labelled = {fold(label): value for value, label in self.labels.items()}
        keyed = {fold(value): value for value in [*self.labels, *self.values]}
        return labelled | keyed

    def value_label(self, value: str) -> str:
        if value in self.labels:
            return self.labels[value]
        return value.replace("_", " ").capitalize() if value.islower() else value


class UserAttribute(BaseAttribute):
    """A user attribute is a matter of opinion, such as what an item is good for."""

    choice: Literal["single", "multiple"]
    values: list[str] = Field(min_length=1)
    combine: bool = True
    #: A shopper with one of these musts has chosen the kind of item, so this attribute only ranks.
    ranks_beside: list[str] = []
    #: If this is set, contributors may type values of their own.
    open: bool = False
    #: Contributors are asked this. It has {item} in it and, for a multiple choice, {value}.
    task: str = ""
    #: Contributors are asked this to pick the best of a few items. It has {value} in it.
    pick: str = ""
    modes: dict[str, Mode] = {}

    @property
    def takes_several_wishes(self) -> bool:
        return self.choice == "multiple" and self.combine

    @property
    def is_yes_or_no(self) -> bool:
        return self.choice == "single" and sorted(self.values) == ["no", "yes"]


class ProductAttribute(BaseAttribute):
    """A product attribute is a fact about an item, such as its weight."""

    type: Literal["enum", "number", "boolean", "text"]
    #: This says what is better: an equal value (EIB), a nearer (NIB), more (MIB) or less (LIB).
    metric: Literal["EIB", "NIB", "MIB", "LIB"] = "EIB"
    column: str | None = None
    unit: str = ""
    units: dict[str, Positive] = {}
    format: Template | None = None
    phrase: Template | None = None
    #: An item with this amount has none of it, and reads as "no zoom".
    none_at: float | None = None
    #: If this is set, the catalogue supplies the values, because the definition lists none.
    open: bool = False
    #: An internal attribute serves to price or to fit items. Shoppers neither see it nor type it.
    internal: bool = False
    #: If this is set, an item can have several of the values, which `LIST_MARK` separates.
    multiple: bool = False
    #: This number is the lower end of a range, such as of players. That attribute is the upper end.
    up_to: str | None = None
    #: In a file, these too stand between an item's values.
    separators: list[Annotated[str, StringConstraints(min_length=1, max_length=5)]] = []
    #: The number is this part of its cell: an amount in a text, a date's year or a range's end.
    extract: Literal["amount", "year", "least", "most"] | None = None
    #: An extracted amount has one of these words next to it, as `8 GB` has `ram`.
    beside: list[str] = []

    @property
    def has_scale(self) -> bool:
        return self.type == "number" or (
            self.type == "enum" and (self.ordered or self.metric != "EIB")
        )

    def admits(self, value: object) -> bool:
        """Tells whether an item can have the value."""
        if self.type in ("number", "boolean"):
            return isinstance(value, float if self.type == "number" else bool)
        return isinstance(value, str) and (
            self.open or all(one in self.positions for one in self.split(value))
        )

    def split(self, stored: str) -> list[str]:
        """Returns the values in what an item has stored."""
        return stored.split(LIST_MARK) if self.multiple else [stored]

    @cached_property
    def currency(self) -> str | None:
        return currency_of(self.unit)


Attribute = UserAttribute | ProductAttribute

#: A wish on the first says what kind of thing is sought, and one on the second any other word.
THING, WORDS = "thing", "words"
_WORD_ATTRIBUTES = {
    key: ProductAttribute(
        key=key, label=label, question=question, type="text", ask=False, open=True, internal=True
    )
    for key, label, question in (
        (THING, "Thing", "What are you looking for?"),
        (WORDS, "Words", "Which word should I look for?"),
    )
}


class ConflictRule(Section):
    """A conflict rule lists wishes that cannot all be musts at once."""

    wishes: list[str] = Field(min_length=2)
    text: str


class AllRound(Mode):
    """This mode says what makes an item good whatever the shopper wishes."""

    label: str = "All-round"
    weight: Positive = 0.5
    #: This ordered attribute is an item's class. A cheaper item of a lower one is no upgrade.
    rank: str | None = None
    #: An upgrade gives up nothing on these attributes, the weightiest first.
    kept: list[str] = []
    #: A spare matches the shopper's own item on these.
    matched: list[str] = []
    #: An owner is used to their item's value of these, which therefore wins a near tie.
    familiar: list[str] = []
    #: An item that meets all the conditions in one of these lists is outdated.
    outdated: list[Annotated[list[str], Field(min_length=1)]] = Field(default=[], max_length=20)


class Definition(Section):
    """A definition gives one recommender's attributes, questions, words and modes."""

    key: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=40)]
    title: str
    noun: str = "item"
    plural: str = "items"
    example: str = ""
    about: str = ""
    #: Files have the built-in fields, such as the name, under these headings. "" skips a field.
    columns: dict[BuiltInField, str] = {}
    #: Rows that agree on these are variants of one item: `id`, or `name` and some attributes.
    variants_share: list[str] = []
    #: The owner has left the columns with these headings out, so no update calls them new.
    left_out: list[str] = []
    #: This gives the address of an item that has only a handle, which takes the place of {}.
    link_template: Template | None = None
    #: In a shop with many kinds of product, this enum attribute says what kind an item is.
    kind: str | None = None
    #: If this is set, words that match no attribute are searched for in the items' texts.
    word_search: bool = True
    questions: list[str] = []
    #: These attributes and values are out of use, as `removed_parts` explains.
    removed: list[str] = []
    #: A shopper who has this wish is a beginner.
    beginner: str | None = None
    exclude_below: Share = 0.5
    prior_votes: Positive = 4
    variety: list[str] | None = None
    checks: list[str] | None = None
    exchange_rates: dict[str, Positive] = {}
    budget: Budget | None = None
    companion: Companion | None = None
    #: This is the key of the advisor whose items take these items as their companions.
    companion_of: str | None = None
    all_round: AllRound | None = None
    rules: list[ConflictRule] = []
    vocabulary: Vocabulary = Vocabulary()
    user_attributes: dict[AttributeKey, UserAttribute] = {}
    product_attributes: dict[AttributeKey, ProductAttribute] = {}

    @cached_property
    def declared_attributes(self) -> dict[str, Attribute]:
        return {**self.user_attributes, **self.product_attributes}

    @cached_property
    def word_attributes(self) -> dict[str, ProductAttribute]:
        """Wishes on these are met by the items' texts. An owner's own key has precedence."""
        is_free = self.declared_attributes.keys().isdisjoint(_WORD_ATTRIBUTES)
        return _WORD_ATTRIBUTES if self.word_search and is_free else {}

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        """These are all the attributes that a wish can be on."""
        return {**self.declared_attributes, **self.word_attributes}

    @cached_property
    def conditions_read(self) -> dict[str, Any]:
        """`read_condition` keeps its results here, since every turn asks for the same few."""
        return {}

    @cached_property
    def asked(self) -> list[Attribute]:
        """These are the attributes that shoppers are asked about, in order."""
        keys = dict.fromkeys([*self.questions, *self.attributes])
        return [self.attributes[key] for key in keys if self.attributes[key].ask]

    @cached_property
    def shown_attributes(self) -> dict[str, ProductAttribute]:
        """These are the product attributes that items are described and compared by."""
        bundle_price = self.budget and self.budget.bundle and self.budget.bundle.price
        return {
            key: attribute
            for key, attribute in self.product_attributes.items()
            if not attribute.internal and key != bundle_price
        }

    @property
    def partner_key(self) -> str | None:
        """This is the key of the advisor that has the other half of a kit."""
        return self.companion.advisor if self.companion else self.companion_of

    def is_supplied(self, key: str) -> bool:
        """Tells whether an item that needs a companion has this attribute from that companion."""
        return self.companion is not None and key in self.companion.supplies

    def structure_of(self, key: str) -> tuple[object, ...]:
        """Returns what stored wishes, values and fits take for granted about an attribute."""
        attribute = self.attributes.get(key)
        if isinstance(attribute, ProductAttribute):
            return attribute.type, attribute.has_scale, [] if attribute.open else attribute.values
        return (attribute.choice, attribute.ordered, attribute.values) if attribute else ()

    @cached_property
    def checksum(self) -> int:
        """This changes when something that was stored earlier may no longer apply."""
        modes = [list(attribute.modes) for attribute in self.user_attributes.values()]
        keys = self.declared_attributes
        return zlib.crc32(repr([*keys, *map(self.structure_of, keys), modes]).encode())

    def is_budget(self, key: str) -> bool:
        return self.budget is not None and self.budget.attribute == key

    @model_validator(mode="after")
    def keys_are_unique(self) -> Self:
        if shared := self.user_attributes.keys() & self.product_attributes.keys():
            raise ValueError(f"{min(shared)} is both a user attribute and a product attribute")
        return self
