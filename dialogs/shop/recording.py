"""This records what a search teaches: demand for tasks, choices to learn from, and misses."""

import zlib
from collections.abc import Sequence

from dialogs.core.contributor import CurrentContributor
from dialogs.core.turn import Turn
from dialogs.shop.context import StepContext
from dialogs.shop.state import Question, Results
from domain.community.tasks.demand import CONTENDERS, demand_from_results, network_bit
from domain.files.choices import ChoiceRow
from domain.search import descriptions
from domain.search.wishes import Search
from domain.store.learning import choices
from domain.store.shop import misses, shoppers
from domain.store.shop.shoppers import ShopperVisit
from domain.store.tasks import demand

HASHES_KEPT, MOST_MISSES_A_MESSAGE = 60, 8
#: This is the place of a shopper who is shown repairs instead of results.
NOTHING_FITS = "NothingFits"


def record_results(turn: Turn, context: StepContext, recorded: list[int]) -> None:
    """Records the demand behind the results, or a miss if nothing fits.

    `recorded` holds short hashes of what this shopper has caused already, so that each counts once.
    """
    if context.shortlist.count:
        found = demand_from_results(context.ranking, context.ranking.top(CONTENDERS))
        if new := [added for added in found if is_new(f"{added.item_id} {added.topic}", recorded)]:
            bit = network_bit(turn.person, *turn.cached(CurrentContributor).standing)
            demand.note_demand(turn.connection, turn.snapshot.id, new, bit, turn.now)
    elif context.shortlist.available and not context.shortlist.ruled_out_fitting:
        musts = " · ".join(
            sorted(
                descriptions.describe(must, context.definition) for must in context.shortlist.musts
            )
        )
        if is_new(musts, recorded):
            _record_miss(turn, "unsatisfied", musts)


def is_new(text: str, recorded: list[int]) -> bool:
    """Adds the text's hash to those that were recorded, and tells whether it was missing."""
    mark = zlib.crc32(text.encode()) >> 12
    if new := mark not in recorded:
        recorded[:] = [*recorded, mark][-HASHES_KEPT:]
    return new


def record_visit(turn: Turn, context: StepContext, saw_results: bool) -> None:
    """Stores the shopper's search and where they are, which the dashboard counts."""
    view = context.step.view
    place = str(view.__struct_config__.tag)
    if isinstance(view, Question):
        place += f" {view.attribute}"
    elif isinstance(view, Results) and not context.shortlist.count:
        place = NOTHING_FITS
    visit = ShopperVisit(
        turn.person, turn.snapshot.id, context.search, place, saw_results, turn.now
    )
    shoppers.note(turn.connection, visit)


def record_not_understood(turn: Turn, parts: Sequence[str]) -> None:
    for part in dict.fromkeys(part.lower() for part in parts[:MOST_MISSES_A_MESSAGE] if part):
        _record_miss(turn, "not_understood", part)


def record_choice(turn: Turn, item: int, search: Search, shown: list[int]) -> None:
    row = ChoiceRow(item, search)
    choices.record(turn.connection, turn.person, turn.snapshot.id, row, shown, turn.now)


def withdraw_choice(turn: Turn, item: int) -> None:
    choices.withdraw(turn.connection, turn.person, turn.snapshot.id, item)


def _record_miss(turn: Turn, kind: misses.MissKind, text: str) -> None:
    misses.note(turn.connection, turn.snapshot.id, turn.person, kind, text, turn.now)
