"""This module answers a typed search in one short message, for a chat that others read too."""

from typing import NamedTuple

from dialogs.core.screens import Block, Card, Point, Screen, SmallPrint
from dialogs.sharing.dialog import items_of, view_of
from dialogs.shop.context import RESULTS_A_PAGE, StepContext, item_card
from dialogs.shop.interpreting import Interpretation
from dialogs.shop.navigation import Navigator
from dialogs.shop.state import ShopState, Step, Which
from domain.advice.answers.highlights import Highlight, highlights, page_basis
from domain.advice.diagnosis.repairs import repairs
from domain.advice.explanation.prices import availability_notes
from domain.advice.explanation.repairs import repair_text, why_nothing_fits
from domain.advice.explanation.word_facts import allergen_warnings
from domain.language.reader import read
from domain.language.responses.answering import could_not_use
from domain.language.responses.topics_as_wishes import with_topics_as_wishes
from domain.learning.snapshot import Snapshot
from domain.search.sharing import SharedSearch
from domain.text import wording

MOST_REPAIRS, MOST_ANSWERS, MOST_POINTS = 2, 2, 3


class PublicAnswer(NamedTuple):
    """This is what a text comes to, without anything that is known about who wrote it."""

    context: StepContext
    #: These are the ids of the items that the text is about, if it is about particular ones.
    items: tuple[int, ...] = ()
    #: These answer the text's questions.
    answers: tuple[str, ...] = ()
    #: These parts of the text were not used.
    left_over: tuple[str, ...] = ()
    #: This is set if the text asks for a list, and not only about one.
    is_a_search: bool = True

    @property
    def shared(self) -> SharedSearch:
        return SharedSearch(self.context.search, self.items)


def read_public(snapshot: Snapshot, text: str, earlier: SharedSearch) -> PublicAnswer | None:
    """Reads a text as the next one after an earlier answer. Returns None if it asks nothing."""
    step = Step(view_of(earlier.items), earlier.search)
    navigator = Navigator(ShopState(step=step), snapshot)
    reading = read(text, snapshot.catalogue, None, step.search, snapshot.pairings)
    if step.search.is_empty and not earlier.items:
        reading = with_topics_as_wishes(reading, snapshot.definition)
    else:
        navigator.shop.shown = list(best_ids(navigator.context, RESULTS_A_PAGE))
    found = Interpretation(reading, navigator)
    action = found.action
    items = action.items[:RESULTS_A_PAGE] if isinstance(action, Which) else items_of(action)
    if not (found.is_changed or reading.wishes or items or found.notices):
        return None
    is_a_search = found.is_changed or bool(reading.wishes)
    return PublicAnswer(
        navigator.context_of(Step(search=found.search)),
        items or (() if is_a_search else earlier.items),
        tuple(found.notices[:MOST_ANSWERS]),
        reading.left_over,
        is_a_search,
    )


def best_ids(context: StepContext, most: int) -> tuple[int, ...]:
    top = context.ranking.top(most) if context.shortlist.count else []
    return tuple(context.snapshot.items[placed.item].id for placed in top)


def compact_screen(answer: PublicAnswer) -> Screen:
    """Draws the answers, or else up to three items with their prices and what decides for each."""
    context = answer.context
    unused = [SmallPrint(could_not_use(answer.left_over))] if answer.left_over else []
    if answer.answers and not answer.is_a_search:
        return Screen("notice", "\n\n".join(answer.answers), [*unused])
    if not (answer.items or context.shortlist.count):
        return Screen("repairs", _nothing_fits(context), [*unused])
    items = [context.position(id) for id in answer.items or best_ids(context, RESULTS_A_PAGE)]
    is_alone = len(items) == 1
    most = MOST_POINTS if is_alone else 1
    points = highlights(context.ranking, items)
    blocks: list[Block] = [
        _card(context, item, "" if is_alone else f"{at + 1}. ", points[at][:most])
        for at, item in enumerate(items)
    ]
    blocks.append(SmallPrint(page_basis(context.ranking, items)))
    heading = context.wishes_line() if answer.items else context.summary()
    return Screen("results", "\n\n".join([heading, *answer.answers]).strip(), [*blocks, *unused])


def _card(context: StepContext, item: int, number: str, found: list[Highlight]) -> Card:
    shortlist = context.shortlist
    warnings = availability_notes(shortlist, item) + allergen_warnings(shortlist, item)
    points = [Point(*point) for point in found]
    card = item_card(context, item, number, points + [Point("!", text) for text in warnings], 0)
    return Card(card.title, card.subtitle, points=card.points)


def _nothing_fits(context: StepContext) -> str:
    changes = [
        f"{wording.mid_sentence(repair_text(repair, context.definition))}"
        f" ({context.snapshot.count(repair.matches)})"
        for repair in repairs(context.shortlist, MOST_REPAIRS)
    ]
    advice = f" You could {wording.listed(changes, 'or')}." if changes else ""
    return f"{context.wishes_line()}\n{why_nothing_fits(context.shortlist)}{advice}".strip()
