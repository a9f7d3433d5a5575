"""These are the labels that the tagger gives to words. training/README.md explains each one."""

from enum import StrEnum, auto

from domain.catalogue.criteria import Op


class Act(StrEnum):
    """An act is what a clause does."""

    WISH = auto()
    ASIDE = auto()
    SEARCH = auto()
    ANY = auto()
    YES = auto()
    NO = auto()

    RESULTS = auto()
    MORE = auto()
    LIKE = auto()
    DETAILS = auto()
    SPECS = auto()
    CHOOSE = auto()

    PICK = auto()
    DIFFER = auto()
    WORTH = auto()
    SPEND_MORE = auto()
    SPEND_LESS = auto()
    CATCH = auto()
    WHY = auto()
    WHY_NOT = auto()
    FACT = auto()
    WHICH = auto()
    TERM = auto()
    EXTRAS = auto()
    SHOP = auto()
    GENERAL = auto()

    HELLO = auto()
    THANKS = auto()
    BYE = auto()
    OK = auto()
    LATER = auto()
    SMALL_TALK = auto()
    COMPLAIN = auto()
    HELP = auto()
    ABOUT = auto()
    RESTART = auto()
    UNDO = auto()
    RECAP = auto()
    SAVE = auto()
    FOREIGN = auto()
    NOISE = auto()


#: A clause with one of these acts tells something, and asks for nothing.
STATEMENTS = (Act.WISH, Act.ASIDE)
ABOUT_MONEY = (Act.WORTH, Act.SPEND_MORE, Act.SPEND_LESS)
ABOUT_ANOTHER_BUDGET = (Act.SPEND_MORE, Act.SPEND_LESS)


class Role(StrEnum):
    """A role is how the shopper stands to something that they mention."""

    IRRELEVANT = auto()
    WANT = auto()
    PREFER = auto()
    ACCEPT = auto()
    REFUSE = auto()
    DISLIKE = auto()
    DROP = auto()
    OWN = auto()
    ASK = auto()
    ITEM = auto()
    HOME = auto()


class Side(StrEnum):
    """A side says which values around an amount, or a step of a scale, are wanted."""

    PLAIN = auto()
    MAX = auto()
    MIN = auto()
    BELOW = auto()
    ABOVE = auto()
    ABOUT = auto()
    UP = auto()
    DOWN = auto()


#: These sides make a bound.
BOUNDS: dict[Side, Op] = {Side.MAX: "<=", Side.BELOW: "<=", Side.MIN: ">=", Side.ABOVE: ">="}


class Change(StrEnum):
    """A change says what a wish does to the earlier ones of its kind."""

    USUAL = auto()
    ALSO = auto()
    INSTEAD = auto()


class Emphasis(StrEnum):
    """An emphasis says how much a wish matters."""

    NORMAL = auto()
    LITTLE = auto()
    MUCH = auto()
    MOST = auto()
