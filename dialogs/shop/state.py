"""These types store where a shopper is, and what a button does.

A view says which screen is shown, and is also the action that opens that screen.
"""

from typing import Literal

from msgspec import Struct, field

from dialogs.core.dialog import Tagged
from domain.language.reading import Doubt
from domain.language.responses.follow_ups import LastQuestion
from domain.search.wishes import Gear, Search, Wish

#: This is what is to be done with an item, once the shopper has said which one they mean.
Intent = Literal[
    "results", "more", "why", "why_not", "compare", "like", "choose", "details", "specifications"
]


class Question(Tagged, tag="Question"):
    attribute: str
    #: This is true if the shopper opened it from their wishes, and so goes on to the results.
    alone: bool = False
    #: Among several wished values, this is the one that the answer replaces.
    instead_of: str | None = None


class Results(Tagged, tag="Results"):
    page: int = 0


class Detail(Tagged, tag="Detail"):
    item: int
    in_full: bool = False


class Why(Tagged, tag="Why"):
    """This view gives the reasons for an item, or says why it is not the first."""

    item: int


class AskWhyNot(Tagged, tag="AskWhyNot"):
    pass


class Which(Tagged, tag="Which"):
    """This view asks which item is meant, when a message fits several."""

    items: tuple[int, ...]
    intent: Intent | None
    others: tuple[int, ...] = ()


class PickToCompare(Tagged, tag="PickRivals"):
    picked: tuple[int, ...] = ()


class SideBySide(Tagged, tag="Comparison"):
    items: tuple[int, ...]
    in_full: bool = False


class Wishes(Tagged, tag="Wishes"):
    pass


class OneWish(Tagged, tag="OneWish"):
    position: int


class AddWish(Tagged, tag="AddWish"):
    page: int = 0


class Saved(Tagged, tag="Saved"):
    removing: bool = False


class Chosen(Tagged, tag="Chosen"):
    item: int


class WishTable(Tagged, tag="WishTable"):
    """This view sets each wish against each recommended item."""


class WishChart(Tagged, tag="Steering"):
    """This view shows the chart of one wished attribute, with the controls that adjust the wish."""

    attribute: str
    #: For a user attribute, this is the wished value.
    value: str | None = None
    #: These are the ids of the recommended items before the last change.
    before: tuple[int, ...] | None = None
    both_bounds: bool = False
    #: The controls took these wishes away. One that they bring back is as firm as it was.
    lifted: tuple[Wish, ...] = ()


class Modes(Tagged, tag="Modes"):
    pass


class OneMode(Tagged, tag="OneMode"):
    attribute: str
    value: str
    #: These are the labels of the features that the shopper does not want to take.
    left_out: tuple[str, ...] = ()


class ModeScores(Tagged, tag="Suitability"):
    """This view shows how well an item suits each mode."""

    item: int


class ModeMatch(Tagged, tag="ModeMatch"):
    """This view sets an item against one mode, feature by feature."""

    item: int
    attribute: str
    value: str


class Companions(Tagged, tag="Companions"):
    """This view lists the companions that an item could have, to swap one for another."""

    item: int
    #: If this names an attribute, only those that beat the present companion on it are listed.
    better_at: str = ""


class ForOwnItem(Tagged, tag="ForOwnItem"):
    """This view lists companions for the shopper's own item, and no other items."""


View = (
    Question
    | Results
    | Detail
    | Why
    | AskWhyNot
    | Which
    | PickToCompare
    | SideBySide
    | Wishes
    | OneWish
    | AddWish
    | Saved
    | Chosen
    | WishTable
    | WishChart
    | Modes
    | OneMode
    | ModeScores
    | ModeMatch
    | Companions
    | ForOwnItem
)


class Answer(Tagged, tag="Answer"):
    wishes: tuple[Wish, ...]


class ApplyRepair(Tagged, tag="Repair"):
    position: int


class LetIn(Tagged, tag="LetIn"):
    """This action loosens the musts just enough to admit an item."""

    item: int


class Shift(Tagged, tag="Shift"):
    """This action asks for items that are lower or higher than this one on an attribute."""

    attribute: str
    way: Literal["lower", "higher"]
    item: int


class Like(Tagged, tag="Like"):
    item: int | None


class RuleOut(Tagged, tag="RuleOut"):
    items: tuple[int, ...]


class LetBack(Tagged, tag="LetBack"):
    """This action takes items off the list of those that are ruled out."""

    items: tuple[int, ...]


class Switch(Tagged, tag="Switch"):
    option: Literal["bare", "stretch", "with_the_rest"]
    on: bool


class Weigh(Tagged, tag="Weigh"):
    position: int
    importance: int | None
    must: bool


class Drop(Tagged, tag="Drop"):
    position: int


class AdjustWishes(Tagged, tag="Steer"):
    """This action puts these wishes in place of those that the chart on the screen is about."""

    wishes: tuple[Wish, ...]


class AdoptFeatures(Tagged, tag="Adopt"):
    """This action adds a mode's features to the wishes."""

    wishes: tuple[Wish, ...]


class ResolveDoubt(Tagged, tag="Settle"):
    """This action gives the meaning of the first doubt. With no wishes, it drops the doubt."""

    wishes: tuple[Wish, ...]


class UndoWishes(Tagged, tag="Unsay"):
    """This action takes back some of the wishes in the last typed message."""

    wishes: tuple[Wish, ...]


class ChooseItem(Tagged, tag="Choose"):
    item: int
    taken: bool = True


class Save(Tagged, tag="Save"):
    pass


class UseSaved(Tagged, tag="UseSaved"):
    search: int
    remove: bool = False


class Pair(Tagged, tag="Pair"):
    """This action gives an item the companion that the shopper chose."""

    item: int
    companion: int


class OpenCompanions(Tagged, tag="OpenCompanions"):
    """This action takes the search to the companions' own advisor."""


class ForgetGear(Tagged, tag="ForgetGear"):
    gear: Gear


Action = (
    View
    | Answer
    | ApplyRepair
    | LetIn
    | Shift
    | Like
    | RuleOut
    | LetBack
    | Switch
    | Weigh
    | Drop
    | AdjustWishes
    | AdoptFeatures
    | ResolveDoubt
    | UndoWishes
    | ChooseItem
    | Save
    | UseSaved
    | Pair
    | OpenCompanions
    | ForgetGear
)


class Step(Struct, frozen=True, array_like=True):
    """A step is one place in the conversation, to which Back can return."""

    view: View = field(default_factory=Results)
    search: Search = Search()
    #: These are the attributes whose questions were answered or skipped.
    passed: tuple[str, ...] = ()


class TypedWishes(Struct, array_like=True):
    """This holds the wishes in the last typed message, and the earlier ones that they overruled."""

    wishes: tuple[Wish, ...]
    overruled: tuple[Wish, ...]
    #: This is true if it also made a change that taking back its wishes would not undo.
    does_more: bool = False


class ShopState(Struct, omit_defaults=True):
    #: This was the definition's checksum when the state was last used.
    definition_checksum: int = field(default=0, name="shape")
    step: Step = field(default_factory=Step)
    #: Back returns to these earlier steps.
    history: list[Step] = field(default_factory=list, name="trail")
    typed: TypedWishes | None = field(default=None, name="heard")
    #: The shopper is first asked about these ambiguous parts of their last message.
    doubts: tuple[Doubt, ...] = ()
    #: These are the ids of the results, from the first down to the last page seen.
    shown: list[int] = []
    #: These are short hashes of the demand and the misses that this shopper has caused already.
    recorded: list[int] = field(default_factory=list, name="noted")
    #: These parts of the shopper's last message stated something, and were not used.
    ignored: tuple[str, ...] = ()
    #: These are the ids of the items that the last answer was about, which "it" now means.
    focus: tuple[int, ...] = ()
    last_question: LastQuestion | None = None
