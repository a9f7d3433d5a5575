"""Defines the kinds of question that a game asks."""

from random import Random
from typing import Literal

from msgspec import Struct

from domain.catalogue.items import Catalogue
from domain.community.tasks.profile import Profile
from domain.learning.votes.topics import Topic

#: Two kinds are about a shopper's request: the best of a few items for it (request), and the one
#: that would let the shopper down (catch). Four ask for an opinion: how well an item suits a value
#: (score), its value of a single choice (choice), which value it is good for (strength), and the
#: best of a few items (pick). The last three are facts that only stored matches of 0.1.0 have.
QuestionKind = Literal[
    "request", "catch", "score", "choice", "strength", "pick", "check", "figure", "duel"
]

#: These are the steps of the tasks' scale without the lowest, since five are too many to agree on.
STEPS = (0.25, 0.5, 0.75, 1.0)
#: To name a strength means good or excellent, so it is stored as half-way between the two.
GOOD_STEP, STRENGTH_SCORE = 0.75, 0.875
#: This option of a strength question says that the item has none of those on offer.
NONE_OF_THEM = ""
#: This many people's answers make a majority that a single player can be measured against.
ENOUGH_PEOPLE = 3


class CandidateCard(Struct):
    """Holds the few facts by which an item is judged in a round."""

    price: str
    facts: str


class PickReason(Struct):
    """A reason is drawn from the data, so a player can give it with one tap and no review."""

    label: str
    #: A pick that is made for the price, say, tells nothing of how well an item suits the use.
    is_about_use: bool


class Remark(Struct):
    tone: Literal["+", "~", "-"]
    text: str


class Advice(Struct, omit_defaults=True):
    """Holds the advisor's own answer to a question, and why it gives it."""

    #: These are the positions of the options that it accepts.
    options: tuple[int, ...]
    headline: str
    remarks: tuple[Remark, ...] = ()
    basis: str = ""
    #: On a request, this is the label of its main reason.
    reason: str = ""


class GameQuestion(Struct, omit_defaults=True):
    """Holds a question with its own wording, so that a round needs no catalogue."""

    kind: QuestionKind
    #: These are item ids. With more than one, the items are the options.
    items: tuple[int, ...]
    #: This is a topic's key, or an attribute's key for a strength or a fact. A request has the
    #: use on which a pick is evidence, or nothing.
    topic: str
    options: tuple[int | float | str, ...]
    #: A fact has the position of its right option here.
    truth: int | None = None
    #: This counts the people, other than the players, whose votes support each option.
    crowd: tuple[int, ...] = ()
    text: str = ""
    labels: tuple[str, ...] = ()
    #: `subject` names the question in a summary, and `about` helps someone who is no expert.
    subject: str = ""
    about: str = ""
    #: This is the key of the request that the round is about, if any.
    request: int | None = None
    is_example: bool = False
    #: Each item has a card. On a request, each also has the reasons that can be given for it.
    cards: tuple[CandidateCard, ...] = ()
    reasons: tuple[tuple[PickReason, ...], ...] = ()
    advice: Advice | None = None
    #: This counts newcomers' picks for each option. They are shown, and decide nothing.
    unconfirmed: tuple[int, ...] = ()

    @property
    def is_fact(self) -> bool:
        return self.truth is not None

    @property
    def favourites(self) -> list[int]:
        """Returns the options that most people support, or none while too few have voted."""
        if sum(self.crowd) < ENOUGH_PEOPLE:
            return []
        return [option for option, people in enumerate(self.crowd) if people == max(self.crowd)]

    @property
    def has_retries(self) -> bool:
        """Says whether two who differ try again. On a request they see each other's pick."""
        return self.request is None

    def shuffled_options(self, random: Random) -> list[int]:
        """Returns an order for one player's buttons. A scale is only reversed, to stay readable."""
        options = list(range(len(self.options)))
        if self.kind in ("score", "choice"):
            return options[:: random.choice((1, -1))]
        return random.sample(options, len(options))

    @property
    def cells(self) -> list[tuple[int, str]]:
        """Returns the item ids and topic keys under which a profile records it as asked."""
        if self.request is not None or self.is_fact:
            return []
        if self.kind == "strength":
            values = filter(None, self.options)
            return [(self.items[0], Topic(self.topic, str(value)).key) for value in values]
        return [(item, self.topic) for item in self.items]

    def is_about(self, catalogue: Catalogue) -> bool:
        """Tells whether the catalogue still has all of the question's items."""
        return all(item in catalogue.positions for item in self.items)

    def is_new_to(self, profile: Profile) -> bool:
        return all(profile.may_be_asked(*cell) for cell in self.cells)
