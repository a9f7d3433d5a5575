"""This draws the list of results, or the repairs that take its place when nothing fits."""

from collections.abc import Iterator

from dialogs.core.screens import Block, Button, Card, Point, Screen, SmallPrint, back, in_rows
from dialogs.shop import state
from dialogs.shop.context import RESULTS_A_PAGE, StepContext, item_card
from domain.advice.answers.highlights import Highlight, highlights, page_basis
from domain.advice.diagnosis.repairs import repairs
from domain.advice.explanation.claims import caveats
from domain.advice.explanation.gear import gear_advice
from domain.advice.explanation.prices import availability_notes
from domain.advice.explanation.repairs import repair_text, why_nothing_fits
from domain.advice.explanation.word_facts import grave_warnings
from domain.catalogue.definition import Definition

MOST_REPAIRS = 4
DESCRIPTION_IN_A_LIST = 200


def results(context: StepContext, view: state.Results, shown: list[int]) -> Screen:
    """Draws a page of results, and updates `shown`, to which "the second one" refers."""
    if not context.shortlist.count:
        shown.clear()
        return _repairs(context)
    page = min(view.page, (context.shortlist.count - 1) // RESULTS_A_PAGE)
    placed = [entry.item for entry in context.ranking.top((page + 1) * RESULTS_A_PAGE)]
    shown[:] = [context.snapshot.items[item].id for item in placed]
    on_page = list(enumerate(placed, 1))[page * RESULTS_A_PAGE :]
    warnings = [caveats(context.ranking, item) for _, item in on_page]
    # A warning on safety is too grave for the small print.
    grave = grave_warnings(context.shortlist, on_page[0][1])
    shared = [t for t in warnings[0] if t not in grave and all(t in own for own in warnings)]
    blocks: list[Block] = []
    rows = []
    items = [item for _, item in on_page]
    for (place, item), points, own in zip(
        on_page, highlights(context.ranking, items), warnings, strict=True
    ):
        card = _card(context, place, item, points, [text for text in own if text not in shared])
        opens = state.Detail(shown[place - 1])
        rows.append([Button(card.title, opens, card=len(blocks), lasts=True)])
        if link := context.shortlist.link(item):
            # A messenger puts all buttons below the last card, so each names its item's number.
            hint, id = f"no. {place}", shown[place - 1]
            rows[-1].append(Button("Open its page", hint=hint, url=link, card=len(blocks), item=id))
        blocks.append(card)
    rests_on = page_basis(context.ranking, items)
    blocks.append(SmallPrint(" ".join([*(f"{text}." for text in shared), rests_on])))
    first = shown[page * RESULTS_A_PAGE]
    explore = [Button("Why?", state.Why(first))]
    if context.shortlist.count > 1:
        is_all = context.shortlist.count <= RESULTS_A_PAGE
        explore.append(
            Button("Compare", state.SideBySide(tuple(shown)) if is_all else state.PickToCompare())
        )
    if context.shortlist.count > len(placed):
        explore.append(Button("More", state.Results(page + 1)))
    elif rest := context.shortlist.count_left_off:
        explore.append(
            Button("Show the rest", state.Switch("with_the_rest", True), hint=f"+{rest:,}")
        )
    rows += [
        explore,
        *in_rows(
            [
                *shift_buttons(context.definition, first),
                Button("Fine-tune", state.WishTable()),
                Button("Share", "/share"),
            ]
        ),
        *in_rows(
            [*_stretch(context), *[Button("Second opinion", "/opinion")] * (len(on_page) > 1)]
        ),
    ]
    rows.append([back(), Button("Change wishes", state.Wishes())])
    text = "\n".join([context.summary(), *(() if page else gear_advice(context.ranking))])
    return Screen("results", text, blocks, rows, "Type another wish, or a name")


def shift_buttons(definition: Definition, item_id: int) -> Iterator[Button]:
    """Yields buttons such as "Cheaper", which ask for items that go beyond this one."""
    for key, attribute in definition.product_attributes.items():
        lower = attribute.labels.get("lower", "Cheaper" if definition.is_budget(key) else None)
        if attribute.type == "number" and lower:
            yield Button(lower, state.Shift(key, "lower", item_id))
        if attribute.type == "number" and "higher" in attribute.labels:
            yield Button(attribute.labels["higher"], state.Shift(key, "higher", item_id))


def _card(
    context: StepContext, place: int, item: int, found: list[Highlight], warnings: list[str]
) -> Card:
    notes = [Point("!", text) for text in availability_notes(context.shortlist, item) + warnings]
    points = [Point(*point) for point in found] + notes
    return item_card(context, item, f"{place}. ", points, DESCRIPTION_IN_A_LIST)


def _stretch(context: StepContext) -> list[Button]:
    """Offers to go by used prices, if more items then fit the budget."""
    more = context.shortlist.gain_from_stretch()
    offer = Button("Include used ones", state.Switch("stretch", True), hint=f"+{more:,}")
    return [offer] if more > 0 else []


def _repairs(context: StepContext) -> Screen:
    rows = [
        [
            Button(
                repair_text(repair, context.definition),
                state.ApplyRepair(position),
                "answer",
                context.snapshot.count(repair.matches),
            )
        ]
        for position, repair in enumerate(repairs(context.shortlist, MOST_REPAIRS))
    ]
    text = f"{context.wishes_line()}\n{why_nothing_fits(context.shortlist)}".strip()
    if rows:
        text += " The smallest changes that work:"
    rows += [*in_rows(_stretch(context)), [back(), Button("Change wishes", state.Wishes())]]
    return Screen("repairs", text, buttons=rows, placeholder="Or type a change")
