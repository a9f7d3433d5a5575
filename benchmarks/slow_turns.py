"""Time for the slowest turns of a large catalogue, and memory for many open advisors.

Only the part of a turn that runs on the event loop is timed, in CPU time. Loading, reading a long
message and rehearsing a match are left out, because a server does them in a thread.
"""

import argparse
import gc
import resource
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from benchmarks.tables import print_table
from bot.wiring import DIALOGS
from dialogs.core.events import Event, Press, Reply
from dialogs.core.manager import Manager
from domain.store.catalogue import recommenders
from domain.store.db.database import Database
from domain.store.operations.opening import open_database
from tests.support.chat import Chat
from tests.support.contributors import Contributor
from tests.support.snapshots import cameras
from tests.support.synthetic import snapshot_of

NEEDS = ("wildlife, under 1500, light", "medium format, under 300, under 200 g, weather sealed")
REPEATED = ("my ", "500 ", "1 ", "jk ", "a7 ", "canno ", "not sony or ", "sony a7 vs nikon z6 ")
#: Half of the items have one of these 5,000 brands.
BRANDS = [f"zu{''.join(letters)}" for letters in product("bcdfghjklmnpqrtvwx", repeat=3)][:5_000]
EXCLUSIONS, PRESSES, SLOWEST_SHOWN = 60, 12, 15
#: The yardstick is the median time of a guest's `/help`, which is sent throughout the run.
HELP, MOST_TIMES_HELP = "`/help`, number", 50


class TimedManager(Manager):
    """This manager keeps the longest attempt at each kind of turn, in milliseconds."""

    def __init__(self, database: Database, recommender: str) -> None:
        super().__init__(database, DIALOGS, recommender, random=Random(1))
        self.label = ""
        self.longest: dict[str, float] = {}

    def attempt(self, event: Event, blocking: bool = False) -> Reply:
        began = time.thread_time()
        try:
            return super().attempt(event, blocking)
        finally:
            spent = 1_000 * (time.thread_time() - began)
            self.longest[self.label] = max(spent, self.longest.get(self.label, 0))


def _add_advisor(database: Database, key: str, items: list) -> None:
    """Stores a copy of the shipped definition under another key, with these items."""
    with database.write() as connection:
        text = recommenders.definition_text(connection, 1).replace('"cameras"', f'"{key}"', 1)
        definition = cameras().definition.model_copy(update={"key": key})
        id = recommenders.create(connection, definition, text)
        recommenders.save_items(connection, id, [replace(item, id=0) for item in items], 0)


def _say(chat: Chat, text: str, label: str = "") -> None:
    chat.manager.label = label or f"`{text}`"
    chat.say(text)


def _press_at_random(chat: Chat, random: Random) -> None:
    """Follows buttons from the current screen, and prefers those that were never pressed."""
    for _ in range(PRESSES):
        buttons = [b for b in chat.screen.all_buttons() if b.id and "Delete" not in b.label]
        fresh = [button for button in buttons if button.label not in chat.manager.longest]
        if not buttons:
            return
        button = random.choice(fresh or buttons)
        chat.manager.label = button.label
        chat.send(Press(button.id))


def take_every_turn(database: Database, size: int) -> dict[str, float]:
    """Returns the longest time of each command, button and hard message."""
    random = Random(0)
    items = snapshot_of(size, random).items
    for number, item in enumerate(items[: size // 2]):
        item.specs["brand"] = BRANDS[number % len(BRANDS)]
    _add_advisor(database, "large", items)
    names = [item.name for item in random.sample(items, 2)]
    del items
    manager = TimedManager(database, "large")
    manager.snapshots.catch_up("large")
    chat = Contributor(manager, "owner", "large").join("admin")
    guest = Chat(manager, "guest")
    first, second = names
    typed = [f"/add {first}x", f"/review {first}", "/play alone", first, f"{first} vs {second}"]
    commands = [f"/{name}" for kind in DIALOGS for name in kind.commands if name != "manage"]
    _say(chat, "/find wildlife")
    for brand in BRANDS[:EXCLUSIONS]:
        _say(chat, f"not {brand}", "An exclusion")
    for text in ("/results", "why", f"why not the {first}", "/wishes", "cheaper", "under 5"):
        _say(chat, text, f"“{text}” after {EXCLUSIONS} exclusions")
    _press_at_random(chat, random)
    for at, text in enumerate([*typed, *commands, *["/task", "/rate", *NEEDS] * 5, "/manage"]):
        _say(chat, "/cancel")
        _say(chat, "/start large", "`/start`")
        for again in range(3):
            _say(guest, "/help", f"{HELP} {at}.{again}")
        _say(chat, text)
        _press_at_random(chat, random)
    for piece in REPEATED:
        _say(chat, "/start large", "`/start`")
        _say(chat, (piece * 4_096)[:4_096], f"“{piece.strip()}” to 4,096 characters")
    return manager.longest


def _turn_rows(database: Database, size: int) -> Iterator[list[str]]:
    longest = take_every_turn(database, size)
    helped = median(time for label, time in longest.items() if label.startswith(HELP))
    longest = {label: time for label, time in longest.items() if not label.startswith(HELP)}
    over = sum(time > MOST_TIMES_HELP * helped for time in longest.values())
    heading = f"the slowest of {len(longest)} kinds, {over} of them over {MOST_TIMES_HELP} times"
    yield [heading, "ms", f"times `/help`, which took {helped:.2f} ms"]
    for label in sorted(longest, key=longest.__getitem__, reverse=True)[:SLOWEST_SHOWN]:
        yield [label, f"{longest[label]:.0f}", f"{longest[label] / helped:.0f}"]


def _memory_rows(database: Database, count: int) -> Iterator[list[str]]:
    for number in range(count):
        _add_advisor(database, f"copy{number}", cameras().items)
    chat = Chat(Manager(database, DIALOGS, "cameras"))
    yield ["advisors opened", "peak memory, MB"]
    for number in range(count):
        chat.say(f"/start copy{number}").say(NEEDS[0]).say("/find")
        if number == 0 or (number + 1) % 50 == 0:
            kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            yield [str(number + 1), f"{kilobytes / 1024:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=("turns", "memory"), nargs="?", default="turns")
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--advisors", type=int, default=200)
    arguments = parser.parse_args()
    gc.freeze()  # The garbage collector is set as in a server.
    gc.set_threshold(5_000, 10, 100)
    with TemporaryDirectory() as folder:
        database = open_database(f"sqlite:///{Path(folder) / 'crowdpick.db'}")
        if arguments.part == "turns":
            print_table(f"{arguments.items:,} items", _turn_rows(database, arguments.items))
        else:
            print_table("Memory", _memory_rows(database, arguments.advisors))
        database.close()


if __name__ == "__main__":
    main()
