"""These sections of a definition say what an item costs, and what has to be bought with it."""

from typing import Annotated

from pydantic import Field, StringConstraints

from domain.catalogue.section import Section, Template

Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
LinkTemplate = Annotated[
    str, StringConstraints(pattern=r"^https://[^{}\s/]+/[^{}\s]*\{\}[^{}\s]*$", max_length=300)
]


class Bundle(Section):
    """This section says how to price an item that is of no use without something else."""

    needed_when: str
    price: str | None = None
    allowance: float = Field(ge=0)
    allowance_by: str | None = None
    allowances: dict[str, float] = {}
    bundled_note: str
    allowance_note: Template
    bare_note: str
    bare_synonyms: list[str] = []
    bundled_synonyms: list[str] = []
    bundled_label: str


class SecondHand(Section):
    """This section says which items sell second-hand, and how far above a budget they may list."""

    when: str
    note: str
    stretch: float = Field(default=1.5, ge=1)
    #: This attribute has an item's year. Each year of age widens the stretch by the factor below.
    year: str | None = None
    stretch_a_year: float = Field(default=1, ge=1, le=2)
    synonyms: list[str] = []


class Today(Section):
    """This section names the attributes that hold what items sell for now, new and used."""

    new: str
    used: str | None = None
    #: This says when the prices were set, in words that follow "as of".
    date: str
    estimated: bool = False
    #: With an item's name filled in, these lead to offers of it.
    new_link: LinkTemplate | None = None
    used_link: LinkTemplate | None = None
    #: These take their place for shoppers who count in another currency, by its ISO code.
    new_links: dict[str, LinkTemplate] = {}
    used_links: dict[str, LinkTemplate] = {}


class Budget(Section):
    """This section names the attribute that is the price, and says how a budget applies to it."""

    attribute: str
    note: str = ""
    bundle: Bundle | None = None
    second_hand: SecondHand | None = None
    today: Today | None = None
    #: An item that costs less than this share of a budget is of a lower class than was meant.
    expected_share: float = Field(default=0, ge=0, le=1)
    #: No budget expects more than this, as dearer items are specialists rather than better.
    expected_most: Amount | None = None


class Supply(Section):
    """A supply works out one of a kit's attributes from its companion."""

    #: The value is this attribute of the companion, divided by its attribute `over`.
    take: str
    over: str | None = None
    #: The value is multiplied by this attribute of the item.
    times: str | None = None
    #: A companion adds something if it is this many times as good as those that are owned.
    step: float | None = Field(default=None, gt=1)
    #: With these words a shopper asks for a companion that is better at it.
    comparatives: list[str] = []


class Misfit(Section):
    """Items that meet the one condition do not take companions that meet the other."""

    #: An item has to meet all of these, if there are several.
    item: str | list[str]
    companion: str
    why: str = ""
    #: These words for the companions warn a shopper who has not said which theirs are.
    which: str = ""

    @property
    def item_conditions(self) -> list[str]:
        return [self.item] if isinstance(self.item, str) else self.item


class Series(Section):
    """A series is a family of companions that shoppers name, without saying which they have."""

    label: str
    #: No item needs to have this fitting, and no companion either.
    fitting: str
    #: Of the companions with that fitting, those that meet this condition belong to it.
    companion: str | None = None
    synonyms: list[str] = Field(min_length=1)
    #: A shopper who names the series is told this.
    note: str = ""


class Adapter(Section):
    """An adapter lets items with one fitting take companions with another."""

    name: str
    item: str
    companion: str
    price: Amount
    used_price: Amount | None = None
    #: If this is set, it is only offered to people who own such a companion already.
    for_owners: bool = False
    #: If this is set, its companions are of an older system, which suits only bargain hunters.
    legacy: bool = False
    note: str = ""


class Companion(Section):
    """This section says which items of another advisor complete the items that need a bundle."""

    advisor: str
    #: An item takes the companions that have the same value of this attribute.
    fitting: str | None = None
    misfits: list[Misfit] = Field(default=[], max_length=20)
    adapters: list[Adapter] = Field(default=[], max_length=100)
    series: dict[str, Series] = Field(default={}, max_length=100)
    supplies: dict[str, Supply] = {}
    #: This attribute has the id of the companion that comes in an item's bundle.
    bundled: str | None = None
    #: These wishes on supplied attributes choose the companion where the shopper's own do not.
    usual: list[str] = Field(default=[], max_length=20)
    #: A wish for a yes or a direction on these attributes also holds for the companion.
    shared: list[str] = []
    #: Without a budget, a companion may cost this many times what its item does.
    usual_cost: Amount = 1
    #: These wishes on supplied attributes are assumed of a shopper to whom money is no object.
    unlimited: list[str] = Field(default=[], max_length=20)
    #: Shoppers call companions by these words too.
    synonyms: list[str] = []
    #: With these phrases a shopper says that their own companions need not fit.
    switch_synonyms: list[str] = []
    #: With these phrases a shopper asks for an item to use beside their own.
    spare_synonyms: list[str] = []
    #: With these phrases a shopper asks for an item in place of their own.
    replacing_synonyms: list[str] = []
