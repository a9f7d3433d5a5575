"""This module remembers what a chat shows, and decides which message a reply replaces.

Only the newest message is edited. Otherwise the answer would appear out of sight, over something
that the person scrolled back to read.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.channels.telegram.updates import UpdateContext
from dialogs.core.screens import Kind, Screen, number_in, screen_number

#: Screens of these kinds wait for news, such as a partner's move, which then takes their place.
WAITING_KINDS: frozenset[Kind] = frozenset({"notice", "game_round", "game_over"})
#: An edit makes no sound. After this long the person may have looked away, so news comes anew.
WATCHING_SECONDS = 60


class ShownMessage(NamedTuple):
    """One of the bot's messages, as it was last sent or edited."""

    id: int
    is_photo: bool = False
    #: This is the number of the screen whose buttons it has, if it has any.
    screen: int | None = None
    #: Until this time, news replaces the message.
    watched_until: float = 0


@dataclass(slots=True)
class ChatView:
    """This is what one process knows of a chat. After a restart it has a note at most."""

    newest: ShownMessage | None = None
    #: This is the topic in which the person last wrote, if the chat has topics.
    thread: int | None = None
    #: These messages have all of their buttons. Each id leads to the number of its screen.
    keyboards: dict[int, int] = field(default_factory=dict)
    #: This process knows nothing of the messages before this one.
    first_known: int | None = None

    def note_shown(self, message: ShownMessage) -> None:
        self.newest = message
        self.first_known = self.first_known or message.id
        self.keyboards.pop(message.id, None)
        if message.screen is not None:
            self.keyboards[message.id] = message.screen

    def note_press(self, press: UpdateContext) -> None:
        """Learns of a keyboard from before the restart, so that it is removed in its turn."""
        is_unknown = self.first_known is None or press.message < self.first_known
        if press.message and is_unknown and (screen := number_in(press.button)) is not None:
            self.keyboards[press.message] = screen

    def pressed_if_newest(self, press: UpdateContext, reply: list[Screen]) -> ShownMessage | None:
        if self.newest and press.message <= self.newest.id:
            return self.newest if press.message == self.newest.id else None
        # This process did not send it. It is the newest if no screen has come in between.
        pressed = number_in(press.button)
        is_next = pressed is not None and screen_number(reply[-1]) == pressed + 1
        is_newest = press.message and len(reply) == 1 and is_next
        return ShownMessage(press.message, press.is_photo) if is_newest else None

    def awaiting_news(self, now: float) -> ShownMessage | None:
        return self.newest if self.newest and now < self.newest.watched_until else None

    def handover_note(self, now: float) -> UpdateContext | None:
        """Describes a message with buttons that waits for news, for the next process that sends."""
        if not (message := self.awaiting_news(now)) or message.screen is None:
            return None
        button, until = f"{message.screen}.", message.watched_until
        return UpdateContext(message.id, message.is_photo, button, "", self.thread, 0, until)

    def take_over(self, note: UpdateContext) -> None:
        """Learns of the newest message from such a note, unless this process has sent another."""
        if self.first_known is None:
            screen, self.thread = number_in(note.button), note.thread
            self.note_shown(ShownMessage(note.message, note.is_photo, screen, note.watched_until))

    def pop_keyboards(self, kept: set[int | None]) -> dict[int, int]:
        """Forgets and returns the keyboards of all but these screens."""
        old = {id: screen for id, screen in self.keyboards.items() if screen not in kept}
        self.keyboards = {id: screen for id, screen in self.keyboards.items() if id not in old}
        return old


def watched_until(screen: Screen | None, now: float) -> float:
    return now + WATCHING_SECONDS if screen and screen.kind in WAITING_KINDS else 0
