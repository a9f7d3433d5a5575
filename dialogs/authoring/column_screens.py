"""Draws the screens on which an owner checks and corrects how their columns were read."""

from typing import Literal

from dialogs.core.dialog import Tagged
from dialogs.core.screens import Block, Button, Card, Screen, Table, back, cancel, in_rows
from domain.authoring.columns.reading import METRICS, ROLES, TYPES, ColumnReading
from domain.authoring.proposal import CURRENCY_QUESTION, DOUBTS, Proposal
from domain.files.item_cells import cut
from domain.text.wording import counted, plural_of, sentence_start

COLUMNS_A_PAGE, UNREAD_A_PAGE = 8, 20
LONGEST_LIST = 600
ColumnField = Literal["role", "type", "unit", "metric", "question"]


class ColumnPage(Tagged, tag="Page"):
    page: int
    #: The private and the empty columns have pages of their own.
    unread: bool = False


class OpenColumn(Tagged, tag="Look"):
    """Opens a column, or the choices for one of its fields."""

    column: int
    field: ColumnField | None = None


class CorrectColumn(Tagged, tag="Correct"):
    """Sets one field of the column that is open."""

    field: Literal["role", "type", "metric", "ask"]
    value: str | bool


class AcceptUpload(Tagged, tag="Accept"):
    """Accepts the proposed columns, or the previewed changes of an update."""


class SettleDoubt(Tagged, tag="Settle"):
    """Answers which column has a role, or that none has."""

    column: int | None


def review(proposal: Proposal, noun: str, view: ColumnPage | OpenColumn) -> Screen:
    if proposal.doubts:
        return _doubt(proposal)
    if isinstance(view, OpenColumn):
        return _one_column(proposal.columns[view.column], view, page_of(proposal, view.column))
    return _unread(proposal, view.page) if view.unread else _overview(proposal, noun, view.page)


def page_of(proposal: Proposal, column: int) -> ColumnPage:
    listed, unread = _split(proposal)
    if column in listed:
        return ColumnPage(listed.index(column) // COLUMNS_A_PAGE)
    return ColumnPage(unread.index(column) // UNREAD_A_PAGE, unread=True)


def link(proposal: Proposal) -> Screen:
    example = "https://shop.example" + ("" if proposal.link_path else "/products/{}")
    rows = [[back(), Button("No links", AcceptUpload(), "continue")]]
    return Screen("input", proposal.link_question, [], rows, f"Such as {example}")


def _split(proposal: Proposal) -> tuple[list[int], list[int]]:
    """Returns the columns that get a card each, and the private and empty ones, which do not."""
    is_listed = [
        (c.role != "private" or c.privacy == "unsure") and bool(c.sample) for c in proposal.columns
    ]
    positions = range(len(is_listed))
    return [at for at in positions if is_listed[at]], [at for at in positions if not is_listed[at]]


def _doubt(proposal: Proposal) -> Screen:
    doubt = proposal.doubts[0]
    columns = {at: proposal.columns[at] for at in doubt.columns}
    buttons = [Button(c.title, SettleDoubt(at), "answer") for at, c in columns.items()]
    if doubt.role != "name":
        buttons.append(Button("None of these", SettleDoubt(None), "answer"))
    examples = Table([[column.title, column.first_cells()] for column in columns.values()])
    return Screen("question", DOUBTS[doubt.role], [examples], [*in_rows(buttons), [cancel()]])


def _overview(proposal: Proposal, noun: str, page: int) -> Screen:
    """The reading can be accepted only on the last page, so that every column has been shown."""
    listed, unread = _split(proposal)
    blocks: list[Block] = []
    rows = []
    for at in listed[page * COLUMNS_A_PAGE :][:COLUMNS_A_PAGE]:
        column = proposal.columns[at]
        rows.append([Button(column.title, OpenColumn(at), card=len(blocks))])
        question = f"I will ask: {column.question}" if column.ask else ""
        blocks.append(Card(column.title, column.summary(), question))
    paging = [Button("Earlier columns", ColumnPage(page - 1))] if page else []
    if (left := len(listed) - (page + 1) * COLUMNS_A_PAGE) > 0:
        onward = Button("More columns", ColumnPage(page + 1), "continue", hint=str(left))
    else:
        onward = Button("Looks right", AcceptUpload(), "continue")
        if proposal.needs_currency:
            price = next(at for at, c in enumerate(proposal.columns) if c.choice == "price")
            rows.append([Button("Set the currency", OpenColumn(price, "unit"), card=len(blocks))])
            blocks.append(Card(CURRENCY_QUESTION, "The file does not say, so none is shown"))
        blocks += _closing(proposal)
        paging += [Button("Private and empty columns", ColumnPage(0, True))] if unread else []
    things = counted(proposal.items or proposal.rows, noun, plural_of(noun))
    if proposal.items and proposal.items < proposal.rows:
        things += f", in {counted(proposal.rows, 'variant')},"
    found = f"{things} and {counted(len(proposal.columns), 'column')}"
    text = f"I found {found}, and read them like this. Tap one to correct it."
    return Screen("menu", text, blocks, [*rows, *in_rows(paging), [cancel(), onward]])


def _closing(proposal: Proposal) -> list[Block]:
    """Names what shoppers never see, and shows an item with all that they do see."""
    blocks: list[Block] = []
    for heading, group in proposal.private_groups().items():
        titles = [proposal.columns[at].title for at in group]
        blocks.append(Card(heading, "Never stored or shown", cut(", ".join(titles), LONGEST_LIST)))
    if titles := [proposal.columns[at].title for at in proposal.empty_columns()]:
        blocks.append(Card("Empty", text=cut(", ".join(titles), LONGEST_LIST)))
    item = proposal.shown_item()
    facts = [f"{label}: {cut(words, 60)}" for label, words in item.facts]
    text = cut("\n".join(filter(None, [item.description, *facts])), 2 * LONGEST_LIST)
    return [*blocks, Card(item.name, "Shoppers will see all of this", text, picture=item.picture)]


def _unread(proposal: Proposal, page: int) -> Screen:
    listed, unread = _split(proposal)
    shown = unread[page * UNREAD_A_PAGE :][:UNREAD_A_PAGE]
    buttons = [Button(proposal.columns[at].title, OpenColumn(at)) for at in shown]
    ways = [back(page_of(proposal, listed[-1]))]
    if len(unread) > (page + 1) * UNREAD_A_PAGE:
        ways.append(Button("More columns", ColumnPage(page + 1, unread=True)))
    text = "Shoppers see nothing of these columns. Tap one to change that."
    return Screen("menu", text, [], [*in_rows(buttons), ways])


def _one_column(column: ColumnReading, view: OpenColumn, page: ColumnPage) -> Screen:
    if view.field:
        return _one_field(column, view.field, back(OpenColumn(view.column)))
    fields: dict[str, ColumnField] = {"What it is": "role"}
    question, switch = "", []
    if column.role == "attribute":
        fields |= {"Kind of value": "type", "Question": "question"}
        fields |= {"Unit": "unit", "What is better": "metric"} if column.type == "number" else {}
        question = f"{'I will' if column.ask else 'I could'} ask: {column.question}"
        label = "Don't ask it" if column.ask else "Ask shoppers"
        switch = [Button(label, CorrectColumn("ask", not column.ask))]
    elif column.role == "private" and column.sample:
        switch = [Button("Show it to shoppers", CorrectColumn("role", "attribute"))]
    buttons = [Button(label, OpenColumn(view.column, field)) for label, field in fields.items()]
    blocks: list[Block] = [Card(column.title, column.summary(), question)]
    if examples := [[cell[:60], words[:60]] for cell, words in column.examples()]:
        blocks.append(Table(examples, ["In the file", "Read as"]))
    done = Button("Done", page, "continue")
    return Screen("menu", "", blocks, [*in_rows(buttons + switch), [done]])


def _one_field(column: ColumnReading, field: ColumnField, leave: Button) -> Screen:
    current = column.choice if field == "role" else getattr(column, field)
    if field == "unit" and column.choice == "price":
        return Screen("input", CURRENCY_QUESTION, [], [[leave]], current or "Such as EUR or £")
    if field in ("unit", "question"):
        return Screen("input", f"Type the {field} for {column.title}.", [], [[leave]], current)
    choices = {"role": ROLES, "type": TYPES, "metric": METRICS}[field]
    buttons = [
        Button(
            sentence_start(label), CorrectColumn(field, value), "answer", selected=value == current
        )
        for value, label in choices.items()
    ]
    return Screen("question", f"{column.title}: which is right?", [], [*in_rows(buttons), [leave]])
