"""This shows how a spreadsheet's columns were read, and lets the owner correct them."""

from collections.abc import Callable, Iterable

import typer

from bot.cli.console import print_to_stderr
from bot.printable import printable
from domain.authoring.columns.reading import METRICS, ROLES, TYPES, ColumnReading
from domain.authoring.proposal import CURRENCY_QUESTION, DOUBTS, Proposal
from domain.errors import InputError
from domain.text.wording import counted


def show_columns(proposal: Proposal) -> None:
    """Lists the columns. Those that are not stored share a line or two at the end."""
    source = f" of a {proposal.platform} export" if proposal.platform else ""
    print_to_stderr(f"{counted(proposal.rows, 'row')}{source}, read like this:")
    numbered = list(enumerate(proposal.columns, 1))
    for number, column in numbered:
        if column.role != "private" and (column.sample or not proposal.platform):
            _show(number, column)
    for heading, group in proposal.private_groups().items():
        titles = ", ".join(f"{at + 1}. {proposal.columns[at].title}" for at in group)
        print_to_stderr(f"{heading}, never stored or shown: {titles}")
    if any(c.role == "private" and c.privacy == "unsure" for c in proposal.columns):
        print_to_stderr("To show one to shoppers, correct it or pass --public HEADING.")
    empty = [f"{at + 1}. {proposal.columns[at].title}" for at in proposal.empty_columns()]
    if empty and proposal.platform:
        print_to_stderr(f"Empty: {', '.join(empty)}")
    if proposal.grouping:
        print_to_stderr(f"Rows with the same {proposal.grouping} are variants of one item.")
    for doubt in proposal.doubts:
        print_to_stderr(f"Please check: {DOUBTS[doubt.role]}")
    _show_item(proposal)


def settle_doubts(proposal: Proposal) -> Proposal:
    while proposal.doubts:
        doubt = proposal.doubts[0]
        columns = {f"#{at}": proposal.columns[at] for at in doubt.columns}
        options = {at: f"{c.title}, such as {c.first_cells()}" for at, c in columns.items()}
        options |= {} if doubt.role == "name" else {"none": "None of these"}
        current = next((at for at, c in columns.items() if c.choice == doubt.role), "none")
        try:
            chosen = _choose(DOUBTS[doubt.role], options, current)
            proposal = proposal.settled(None if chosen == "none" else int(chosen[1:]))
        except InputError as error:
            print_to_stderr(str(error))
    return proposal


def ask_for_link(proposal: Proposal) -> Proposal:
    return _revised(f"{proposal.link_question} Enter for no links", proposal.with_link) or proposal


def ask_for_currency(proposal: Proposal) -> Proposal:
    question = f"{CURRENCY_QUESTION} A code such as EUR, or Enter for none"
    return _revised(question, proposal.with_currency) or proposal


def _revised(question: str, revise: Callable[[str], Proposal]) -> Proposal | None:
    while typed := _ask(question):
        try:
            return revise(typed)
        except InputError as error:
            print_to_stderr(str(error))
    return None


def review_columns(proposal: Proposal) -> Proposal:
    while typed := _ask("The number of a column to correct, or Enter to go on"):
        try:
            position = _position(typed, [column.title for column in proposal.columns])
            changed = proposal.with_column(
                position, _ask_for_corrections(proposal.columns[position])
            )
        except InputError as error:
            print_to_stderr(str(error))
            continue
        for at, column in enumerate(changed.columns):
            if at == position or column != proposal.columns[at]:
                _show(at + 1, column)
        proposal = changed
        _show_item(proposal)
    return proposal


def ask_list(question: str) -> list[str]:
    typed = _ask(f"{question} A few answers with commas between them, or Enter for none")
    return [part.strip() for part in typed.split(",") if part.strip()]


def _show(number: int, column: ColumnReading) -> None:
    asked = f'. Asks "{column.question}"' if column.ask else ""
    print_to_stderr(f"{number:3}. {column.title}: {column.summary()}{asked}")
    if column.role == "attribute" and column.type in ("number", "boolean"):
        examples = (f"{' '.join(cell.split())[:30]} → {read}" for cell, read in column.examples())
        print_to_stderr(f"     {' | '.join(examples)}")


def _show_item(proposal: Proposal) -> None:
    item = proposal.shown_item()
    lines = [item.name, " ".join(item.description.split()), *map(": ".join, item.facts)]
    print_to_stderr("\n     ".join(["Shoppers will see an item like this:", *filter(None, lines)]))


def _ask_for_corrections(column: ColumnReading) -> ColumnReading:
    role = _choose("What is it?", ROLES, column.choice if column.choice in ROLES else "ignored")
    if role not in ("attribute", "price"):
        return column.corrected(role=role)
    type = "number" if role == "price" else _choose("What kind?", TYPES, column.type)
    unit = _ask("Its unit, or - for none", column.unit or "-") if type == "number" else None
    column = column.corrected(role, type, "" if unit == "-" else unit)
    if role == "attribute" and type == "number":
        column = column.corrected(metric=_choose("Which is better?", METRICS, column.metric))
    if not typer.confirm("Ask shoppers about it?", column.ask, err=True):
        return column.corrected(ask=False)
    return column.corrected(ask=True, question=_ask("The question", column.question))


def _choose(question: str, options: dict[str, str], current: str) -> str:
    print_to_stderr(
        "\n".join(f"{number:5}. {words}" for number, words in enumerate(options.values(), 1))
    )
    keys = list(options)
    return keys[_position(_ask(question, str(keys.index(current) + 1)), keys)]


def _position(typed: str, names: Iterable[str]) -> int:
    for position, name in enumerate(names):
        if typed.casefold() in (str(position + 1), name.casefold()):
            return position
    raise InputError(f"{typed!r} is not one of the numbers above.")


def _ask(question: str, default: str = "") -> str:
    return str(
        typer.prompt(question, printable(default), show_default=bool(default), err=True)
    ).strip()
