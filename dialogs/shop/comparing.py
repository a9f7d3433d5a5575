"""These screens put two or three items side by side."""

from dialogs.core.screens import Block, Button, Screen, SmallPrint, Table, in_rows
from dialogs.shop import state
from dialogs.shop.context import RESULTS_A_PAGE, StepContext, exit_row
from dialogs.shop.items import MOST_COMPARED
from domain.advice.answers.differences import deciding_attributes
from domain.advice.explanation.comparison import fit_rows, specification_rows

SHORT_TABLE = 7


def pick_to_compare(context: StepContext, view: state.PickToCompare, shown: list[int]) -> Screen:
    best = [
        context.snapshot.items[entry.item].id for entry in context.ranking.top(2 * RESULTS_A_PAGE)
    ]
    candidates = list(dict.fromkeys([*shown[-RESULTS_A_PAGE:], *best]))[: 2 * RESULTS_A_PAGE]
    buttons = []
    for item in [item for item in view.picked if item not in candidates] + candidates:
        is_picked = item in view.picked
        picked = tuple(i for i in view.picked if i != item) if is_picked else (*view.picked, item)
        action = (
            state.SideBySide(picked)
            if len(picked) == MOST_COMPARED
            else state.PickToCompare(picked)
        )
        buttons.append(Button(context.name(item), action, "answer", selected=is_picked))
    rows = in_rows(buttons)
    if len(view.picked) > 1:
        rows.append([Button("Compare these two", state.SideBySide(view.picked), "continue")])
    elif not view.picked and len(candidates) > 1:
        first = tuple(candidates[:MOST_COMPARED])
        rows.append(
            [Button(f"Compare the first {len(first)}", state.SideBySide(first), "continue")]
        )
    text = "Pick two or three to see side by side."
    return Screen("question", text, buttons=[*rows, exit_row()], placeholder="Or type a name")


def comparison(context: StepContext, view: state.SideBySide) -> Screen:
    items = [context.position(item) for item in view.items]
    names = [context.name(item) for item in view.items]
    fits = fit_rows(context.ranking, items)
    leading = deciding_attributes(context.ranking, items)
    specifications = specification_rows(context.ranking, items, not view.in_full, leading)
    is_cut = not view.in_full and len(specifications) > SHORT_TABLE
    blocks: list[Block] = []
    if rows := (specifications[:SHORT_TABLE] if is_cut else specifications) + fits:
        blocks.append(Table(rows, ["", *names]))
    if fits:
        blocks.append(
            SmallPrint("Percentages rest on specifications, and on votes where these are counted.")
        )
    buttons = [
        Button(name, state.Detail(item)) for name, item in zip(names, view.items, strict=True)
    ]
    if not view.in_full:
        buttons.append(Button("All specifications", state.SideBySide(view.items, in_full=True)))
    buttons.append(Button("Share", "/share"))
    text = "Side by side." if view.in_full else "Where they differ, what matters to you first."
    return Screen("comparison", text, blocks, [*in_rows(buttons), exit_row()])
