"""This module offers results while someone types in any chat. It only reads."""

from typing import NamedTuple

from msgspec.structs import replace

from dialogs.core.manager import Manager
from dialogs.core.screens import Button, Screen
from dialogs.groups.searching import PublicAnswer, best_ids, compact_screen, read_public
from dialogs.groups.turn import default_header
from dialogs.shop.context import RESULTS_A_PAGE, StepContext
from dialogs.shop.state import Step
from domain.advice.explanation.prices import price_line
from domain.community import permissions
from domain.learning.snapshot import Snapshot
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.search.wishes import Search
from domain.store.catalogue import recommenders
from domain.text import wording
from domain.text.links import start_link

MOST_ITEMS_OFFERED = 5


class ResultToShare(NamedTuple):
    """The person picks this by its title and description, and the chat then gets its screen."""

    title: str
    description: str
    screen: Screen


class ResultsToShare(NamedTuple):
    results: list[ResultToShare]
    #: A button with this label opens a private chat, with the payload after /start.
    label: str
    payload: str


def results_to_share(
    manager: Manager, key: str | None, text: str, private_address: str
) -> ResultsToShare:
    """Searches the recommender with this key if it is open, and otherwise the installation's own.

    It may raise `StaleSnapshot`.
    """
    with manager.database.read() as connection:
        manager.snapshots.sync(connection, recommenders.version_sum(connection))
        header = manager.snapshots.headers.get(key or "")
        if not (header and permissions.is_open(header, by_link=True)):
            header = default_header(manager)
        if header is None:
            return ResultsToShare([], "", "")
        snapshot = manager.snapshots.get(connection, header.key)
    answer = _read(snapshot, text.strip() or snapshot.definition.example)
    if answer is None:
        return ResultsToShare([], "No wish found yet. Ask me in private", header.key)
    if not (answer.items or answer.context.shortlist.count):
        return ResultsToShare([], "Nothing fits. See what would", _payload(answer))
    label = "Refine this search in private" if text.strip() else "Type what you need, or ask me"
    results = [_result(one, private_address) for one in _choices(answer)]
    return ResultsToShare(results, label, _payload(answer) if text.strip() else header.key)


def _read(snapshot: Snapshot, text: str) -> PublicAnswer | None:
    """Reads the text, of which the chat is to see neither the words nor the gear."""
    if not text:
        return PublicAnswer(StepContext(snapshot, Step()))
    answer = read_public(snapshot, text, SharedSearch(Search()))
    if answer is None:
        return None
    search = sharing.impersonal(answer.context.search, snapshot.catalogue)
    if search.is_empty and not answer.items:
        return None
    return PublicAnswer(StepContext(snapshot, Step(search=search)), answer.items)


def _choices(answer: PublicAnswer) -> list[PublicAnswer]:
    """Returns the list as a whole, and then each item alone."""
    ids = answer.items or best_ids(answer.context, MOST_ITEMS_OFFERED)
    return [answer] * (len(ids) > 1) + [answer._replace(items=(id,)) for id in ids]


def _result(answer: PublicAnswer, private_address: str) -> ResultToShare:
    context, payload = answer.context, _payload(answer)
    label = "Open this search" if sharing.is_code(payload) else "Find your own"
    link = Button(label, url=start_link(private_address, payload))
    screen = replace(compact_screen(answer), buttons=[[link]])
    names = [context.name(id) for id in answer.items or best_ids(context, RESULTS_A_PAGE)]
    if len(answer.items) == 1:
        price = price_line(context.shortlist, context.position(answer.items[0]))
        return ResultToShare(names[0], price, screen)
    title = "Side by side" if answer.items else f"The best {wording.spelled(len(names))}"
    title = ": ".join(filter(None, [title, context.wishes_line()]))
    return ResultToShare(title, ", ".join(names), screen)


def _payload(answer: PublicAnswer) -> str:
    """Returns the search's code. One that would have to be stored gives way to the bare key."""
    context = answer.context
    return sharing.packed_code(answer.shared, context.snapshot.catalogue) or context.definition.key
