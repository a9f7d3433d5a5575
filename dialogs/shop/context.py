"""This holds what the shop's screens share: the context of a step, and common parts."""

from collections.abc import Iterable
from functools import cached_property

from dialogs.core.screens import Button, Card, Point, back
from dialogs.shop.state import Question, Results, Step
from domain.advice.explanation.claims import Claim
from domain.advice.explanation.gear import gear_labels
from domain.advice.explanation.prices import price_line
from domain.advice.explanation.ruled_out import item_names
from domain.advice.explanation.variants import picture_of, variant_line
from domain.advice.explanation.word_facts import how_many_fit
from domain.advice.kits.gear import positions_of
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.learning.snapshot import Snapshot
from domain.search import descriptions
from domain.search.editing import without_answer
from domain.search.wishes import Search
from domain.text import wording

RESULTS_A_PAGE = 3


class StepContext:
    """A context holds one step with its shortlist and ranking, so that each is worked out once."""

    def __init__(self, snapshot: Snapshot, step: Step) -> None:
        self.snapshot = snapshot
        self.definition = snapshot.definition
        self.step = step
        self.search = step.search

    @cached_property
    def shortlist(self) -> Shortlist:
        return Shortlist(self.snapshot, self.search)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.shortlist)

    def unanswered(self) -> Search:
        """Returns the search without what an answer to the current question would replace."""
        view = self.step.view
        if not isinstance(view, Question):
            return self.search
        return without_answer(self.search, self.definition, view.attribute, view.instead_of)

    def position(self, item_id: int) -> int:
        return self.snapshot.catalogue.positions[item_id]

    def name(self, item_id: int) -> str:
        return self.snapshot.items[self.position(item_id)].name

    def is_in_stock(self, item_id: int) -> bool:
        return self.snapshot.items[self.position(item_id)].is_in_stock

    def wishes_line(self) -> str:
        return " · ".join(self.wishes_parts())

    def wishes_parts(self) -> list[str]:
        """Describes each wish of the search, and then each of its options that is set."""
        stated = self.search.replacing(lambda wish: wish.assumed, ())
        parts = descriptions.describe_search(stated, self.definition)
        # The shortlist is left alone, since the start screen describes each saved search.
        if self.search.like is not None and self.search.like in self.snapshot.catalogue.positions:
            parts.append(f"Like the {self.name(self.search.like)}")
        if ruled_out := positions_of(self.search.ruled_out, self.snapshot.catalogue):
            parts.append(f"Not {item_names(self.snapshot, ruled_out, 'or')}")
        budget = self.definition.budget
        if self.search.bare and budget and budget.bundle:
            parts.append(wording.sentence_start(budget.bundle.bare_note))
        if self.search.stretch and budget and budget.second_hand:
            parts.append("Used ones too")
        return parts + self.gear_parts()

    def gear_parts(self) -> list[str]:
        return [label for label, _ in gear_labels(self.snapshot, self.search.gear)]

    def summary(self) -> str:
        """Says what is wished, and how many items fit it."""
        return f"{self.wishes_line()}\n{self.count_line()}".strip()

    def count_line(self) -> str:
        if self.search.is_empty:
            return f"{self.snapshot.count(self.shortlist.count)} to choose from."
        return how_many_fit(self.shortlist)


def item_card(
    context: StepContext, item: int, number: str, points: list[Point], longest_text: int
) -> Card:
    """Presents an item in the variant that is offered, with the start of its description."""
    facts, shortlist = context.snapshot.items[item], context.shortlist
    price = " · ".join(filter(None, [price_line(shortlist, item), variant_line(shortlist, item)]))
    text = wording.opening(facts.description or "", longest_text)
    return Card(number + facts.name, price, text, points, picture_of(shortlist, item))


def points(claims: Iterable[Claim]) -> list[Point]:
    return [Point(claim.tone, claim.text, claim.basis) for claim in claims]


def exit_row() -> list[Button]:
    """Returns the last row of most screens, which leads back or to the results."""
    return [back(), Button("Results", Results(), "navigate")]
