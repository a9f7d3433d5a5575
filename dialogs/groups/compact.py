"""This module draws an answer as one short message, for a chat that others read too."""

import re

from msgspec.structs import replace

from dialogs.core.screens import Block, Button, Card, Point, Screen, SmallPrint, Table
from dialogs.groups.searching import PublicAnswer, listed_ids
from dialogs.shop import state
from dialogs.shop.context import RESULTS_A_PAGE, StepContext, item_card
from dialogs.shop.views import DRAWN_BY
from domain.advice.answers.highlights import Highlight, highlights, page_basis
from domain.advice.diagnosis.repairs import repairs
from domain.advice.explanation.contrast import why_not
from domain.advice.explanation.prices import availability_notes, shop_links
from domain.advice.explanation.repairs import repair_text, why_nothing_fits
from domain.advice.explanation.word_facts import grave_warnings
from domain.advice.kits.gear import positions_of
from domain.language.responses.answering import could_not_use
from domain.text import wording

MOST_REPAIRS, MOST_POINTS = 2, 3


def compact_screen(answer: PublicAnswer) -> Screen:
    """Draws the answers, and the view that the text has led to."""
    context, view = answer.context, answer.context.step.view
    if not answer.shows_view:
        screen = Screen("notice", "")
    elif isinstance(view, state.ForOwnItem | state.Companions | state.Why | state.AskWhyNot):
        screen = _shortened(context)
    elif answer.shared.items or context.shortlist.count:
        screen = _items(answer)
    else:
        screen = Screen("repairs", _nothing_fits(context))
    unused = [SmallPrint(could_not_use(answer.left_over))] if answer.left_over else []
    answers, rows = _with_links_as_buttons(answer)
    text = f"{screen.text}\n\n{answers}".strip()
    return Screen(screen.kind, text, [*screen.blocks, *unused], rows)


def _with_links_as_buttons(answer: PublicAnswer) -> tuple[str, list[list[Button]]]:
    """Takes the shops' long addresses out of the answers. No other address becomes a button."""
    context, shared, text = answer.context, answer.shared, "\n\n".join(answer.answers)
    if "://" not in text:
        return text, []
    ids = dict.fromkeys((*shared.focus, *shared.items, *shared.shown, *listed_ids(answer)))
    by_item = []
    for item in positions_of(tuple(ids), context.snapshot.catalogue):
        own_page = context.snapshot.items[item].name, context.shortlist.link(item) or ""
        buttons = []
        for name, link in shop_links(context.shortlist, item) or [own_page]:
            mention = rf"(\s{re.escape(name)}:)?\s{re.escape(link)}(?!\S)"
            if link and re.search(mention, text):
                text = re.sub(mention, "", text)
                buttons.append(Button(f"Buy: {name}", url=link))
        by_item += [buttons] * bool(buttons)
    # With several items, the links to their parts would outgrow the message.
    most = 1 if len(by_item) > 1 else None
    return text, [[button] for buttons in by_item for button in buttons[:most]]


def _shortened(context: StepContext) -> Screen:
    """Takes the shop's own screen, with only its first cards and points."""
    screen = DRAWN_BY[type(context.step.view)](context, context.step.view)
    cards = [block for block in screen.blocks if isinstance(block, Card)]
    most = 1 if isinstance(context.step.view, state.Why) else RESULTS_A_PAGE
    blocks: list[Block] = [replace(card, points=card.points[:MOST_POINTS]) for card in cards[:most]]
    blocks += [block for block in screen.blocks if isinstance(block, SmallPrint)]
    return Screen("results", f"{context.wishes_line()}\n\n{screen.text}", blocks)


def _items(answer: PublicAnswer) -> Screen:
    """Draws up to three items with their prices and what decides for each."""
    context, view, named = answer.context, answer.context.step.view, answer.shared.items
    before = 0 if named else answer.shared.page * RESULTS_A_PAGE
    ids = named or listed_ids(answer)[before:]
    items = [context.position(id) for id in ids]
    is_alone = len(items) == 1
    most = MOST_POINTS if is_alone else 1
    # Items taken from a list get no new numbers, because "number 2" goes on meaning the list's.
    is_numbered = (before > 0 or not is_alone) and not (named and answer.shared.shown)
    points = highlights(context.ranking, items)
    blocks: list[Block] = [
        _card(context, item, f"{before + at + 1}. " * is_numbered, found[:most])
        for at, (item, found) in enumerate(zip(items, points, strict=True))
    ]
    if isinstance(view, state.Detail) and view.in_full:
        blocks += [b for b in DRAWN_BY[state.Detail](context, view).blocks if isinstance(b, Table)]
    blocks.append(SmallPrint(page_basis(context.ranking, items)))
    heading = context.wishes_line() if named else context.summary()
    if isinstance(view, state.Which):
        heading += f"\n\n{DRAWN_BY[state.Which](context, view).text}"
    return Screen("results", heading, blocks)


def _card(context: StepContext, item: int, number: str, found: list[Highlight]) -> Card:
    shortlist = context.shortlist
    warnings = availability_notes(shortlist, item) + grave_warnings(shortlist, item)
    warnings += _misses(context, item)
    points = [Point(*point) for point in found]
    card = item_card(context, item, number, points + [Point("!", text) for text in warnings], 0)
    return Card(card.title, card.subtitle, points=card.points)


def _misses(context: StepContext, item: int) -> list[str]:
    """Says why an item that was asked about is not among those that fit."""
    shortlist = context.shortlist
    if shortlist.bits >> item & 1 or not shortlist.available >> item & 1:
        return []
    found = why_not(context.ranking, item)
    return [f"Misses a must. {claim.text}" for claim in found.claims] or [found.summary]


def _nothing_fits(context: StepContext) -> str:
    changes = [
        f"{wording.mid_sentence(repair_text(repair, context.definition))}"
        f" ({context.snapshot.count(repair.matches)})"
        for repair in repairs(context.shortlist, MOST_REPAIRS)
    ]
    advice = f" You could {wording.listed(changes, 'or')}." if changes else ""
    return f"{context.wishes_line()}\n{why_nothing_fits(context.shortlist)}{advice}".strip()
