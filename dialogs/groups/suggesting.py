"""This module offers results while someone types in any chat. It only reads."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from dialogs.core.manager import Manager
from dialogs.core.screens import Button, Card, Screen
from dialogs.groups.compact import compact_screen
from dialogs.groups.searching import (
    NO_EARLIER_ANSWER,
    OpenSnapshot,
    PublicAnswer,
    answer_at,
    best_ids,
    read_public,
)
from dialogs.groups.turn import default_header, open_snapshot
from dialogs.shop.context import RESULTS_A_PAGE
from domain.advice.explanation.prices import price_line
from domain.learning.snapshot import Snapshot
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.search.wishes import Gear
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
        opened = partial(open_snapshot, manager, connection)
        default = default_header(manager)
        snapshot = opened(key or "") or (opened(default.key) if default else None)
        if snapshot is None:
            return ResultsToShare([], "", "")
        answer = _read(snapshot, text.strip() or snapshot.definition.example, opened)
    key = snapshot.definition.key
    if answer is None:
        return ResultsToShare([], "No wish found yet. Ask me in private", key)
    is_a_list = not answer.shared.items and answer.shared.companions is None
    if is_a_list and not answer.context.shortlist.count:
        return ResultsToShare([], "Nothing fits. See what would", _payload(answer))
    label = "Refine this search in private" if text.strip() else "Type what you need, or ask me"
    results = [_result(one, private_address) for one in _choices(answer)]
    return ResultsToShare(results, label, _payload(answer) if text.strip() else key)


def _read(snapshot: Snapshot, text: str, opened: OpenSnapshot) -> PublicAnswer | None:
    """Reads the text, of which the chat is to see neither the words nor the gear.

    Only a list of companions names the item that they are for.
    """
    if not text:
        return answer_at(snapshot, NO_EARLIER_ANSWER)
    if (answer := read_public(snapshot, text, opened)) is None:
        return None
    found, snapshot = answer.shared, answer.context.snapshot
    search = sharing.impersonal(found.search, snapshot.catalogue)
    if found.companions is not None and not found.items:
        search = replace(search, gear=Gear(found.search.gear.items[-1:]))
        return answer_at(snapshot, SharedSearch(search, companions="")) if search.gear else None
    items = found.items or (() if answer.shows_view else found.focus[:RESULTS_A_PAGE])
    if search.is_empty and not items:
        return None
    return answer_at(snapshot, SharedSearch(search, items))


def _choices(answer: PublicAnswer) -> list[PublicAnswer]:
    """Returns the list as a whole, and then each item alone."""
    context = answer.context
    if answer.shared.companions is not None:
        return [answer]
    ids = answer.shared.items or best_ids(context, MOST_ITEMS_OFFERED)
    alone = [PublicAnswer(context, SharedSearch(context.search, (id,))) for id in ids]
    return [answer] * (len(ids) > 1) + alone


def _result(answer: PublicAnswer, private_address: str) -> ResultToShare:
    context, payload = answer.context, _payload(answer)
    label = "Open this search" if sharing.is_code(payload) else "Find your own"
    link = Button(label, url=start_link(private_address, payload))
    screen = compact_screen(answer)
    screen.buttons.append([link])
    items = answer.shared.items
    if answer.shared.companions is not None and (partner := context.snapshot.partner):
        plural = wording.sentence_start(partner.catalogue.definition.plural)
        title = f"{plural}: {context.wishes_line()}"
        cards = [block.title for block in screen.blocks if isinstance(block, Card)]
        return ResultToShare(title, ", ".join(cards), screen)
    names = [context.name(id) for id in items or best_ids(context, RESULTS_A_PAGE)]
    if len(items) == 1:
        price = price_line(context.shortlist, context.position(items[0]))
        return ResultToShare(names[0], price, screen)
    title = "Side by side" if items else f"The best {wording.spelled(len(names))}"
    title = ": ".join(filter(None, [title, context.wishes_line()]))
    return ResultToShare(title, ", ".join(names), screen)


def _payload(answer: PublicAnswer) -> str:
    """Returns the search's code. One that would have to be stored gives way to the bare key."""
    context = answer.context
    return sharing.packed_code(answer.shared, context.snapshot.catalogue) or context.definition.key
