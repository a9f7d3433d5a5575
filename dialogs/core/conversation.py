"""This is what is stored of a chat from one turn to the next."""

from typing import Any

import msgspec
from msgspec import Raw, Struct


class CoveredScreen(Struct, array_like=True):
    """A push has taken this screen's place. It works until its dialog's state changes."""

    screen: int
    buttons: Raw
    dialog: str
    recommender: str
    state_checksum: int


class SentMessage(Struct, array_like=True):
    """The person has typed this message, and may yet edit it."""

    id: int
    checksum: int
    was_for_shop: bool
    #: This is the main dialog's `effect` of the message, in the recommender with this key.
    effect: Any = None
    recommender: str = ""


class BeforeMessage(Struct, array_like=True):
    """This is where the person was before their last message, to which an edit of it goes back."""

    message: int
    dialog: str
    recommender: str
    #: This is the main dialog's `place`, if the message was for that.
    place: Any = None


class Conversation(Struct, omit_defaults=True):
    """A conversation is the state that is stored between one person's turns."""

    #: This is the number of the last screen that was sent.
    seq: int = 0
    recommender: str = ""
    active: str = ""
    #: Each dialog has its own state, which is decoded only when that dialog is opened.
    states: dict[str, Raw] = {}
    #: These are the number of the screen whose buttons work, and each one's label and action.
    screen: int = 0
    buttons: Raw = msgspec.field(default_factory=lambda: Raw(b"[]"))
    #: That screen is recognised by this when it is drawn again.
    screen_checksum: int = msgspec.field(default=0, name="look")
    #: This was the sum of the recommenders' versions when that screen was last drawn.
    drawn_at_version: int = msgspec.field(default=0, name="drawn")
    #: So many more replies may be notices alone, before that screen is sent again.
    replies_until_repeat: int = 0
    #: This is set if that screen asks something, so that no push may take its place.
    awaits_choice: bool = False
    last_pressed: str = ""
    #: This is when the person last typed, pressed or uploaded something.
    last_event_at: float = msgspec.field(default=0.0, name="heard_at")
    #: The chat that the person last used is recognised by this.
    address_checksum: int = msgspec.field(default=0, name="heard_from")
    #: This is set when something stored could not be read, until the person has been told.
    has_lost_place: bool = False
    #: The person came to these recommenders by a link, and so may stay while they are not listed.
    followed_links: tuple[str, ...] = ()
    #: The person last wrote from a chat that is confined to the recommender with this key.
    embedded_in: str = ""
    covered: CoveredScreen | None = None
    sent: list[SentMessage] = []
    before_message: BeforeMessage | None = None

    def forget_buttons(self) -> None:
        """Disables all buttons until the next screen is drawn, even if it looks like the last."""
        self.buttons, self.screen_checksum = Raw(b"[]"), 0

    def repeat_screen(self) -> None:
        """Makes the next reply end with the current screen, even if that has not changed."""
        self.replies_until_repeat = 0
