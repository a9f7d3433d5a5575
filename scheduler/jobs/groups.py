"""This job closes groups' questions of the day when they are due, and asks the next ones."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial

from dialogs.core.manager import Manager
from dialogs.groups import daily
from dialogs.groups.turn import GroupTurn
from domain.store.db.database import Connection
from domain.store.groups import chats
from scheduler.runtime.retries import surviving_failure
from scheduler.runtime.turns import Turns

log = logging.getLogger(__name__)

GROUPS_PER_PASS = 50


async def ask_groups(turns: Turns) -> None:
    manager = turns.manager
    # Until a channel has said where its private chats are, a question could not link there.
    addresses = {name.lower(): address for name, address in manager.links.items()}
    with manager.database.read() as connection:
        due = chats.due(connection, list(addresses), manager.clock(), GROUPS_PER_PASS)
    for group in due:
        with surviving_failure(log, "A question of the day"):
            await turns.write(partial(_ask, manager, group, addresses))
        await asyncio.sleep(0)  # People who are waiting for a reply go first.


def _ask(manager: Manager, id: int, addresses: Mapping[str, str], connection: Connection) -> None:
    now = manager.clock()
    if group := chats.lock_if_due(connection, id, now):
        turn = GroupTurn(manager, connection, group, now, addresses[group.channel])
        daily.take_turn_of_the_day(turn)
