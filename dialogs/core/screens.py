"""A screen describes what a dialog shows by its meaning, and each channel draws it in its way.

Every string is plain text, without markup.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from domain.text.wording import mid_sentence

UNREADABLE_REPLY = "I can no longer show this message. /start shows the start screen."
#: A channel sends the solution of a `ProofOfWork` block after this command.
PROOF_COMMAND = "proof"

Kind = Literal[
    "menu",
    "question",
    "results",
    "repairs",
    "detail",
    "explanation",
    "comparison",
    "wishes",
    "input",
    "task",
    "captcha",
    "game_round",
    "game_over",
    "notice",
    "error",
]
#: Screens of these kinds wait for the person to choose or type something.
ASKING_KINDS: frozenset[Kind] = frozenset({"question", "repairs", "input", "captcha", "game_round"})
#: Screens of these kinds are long, so they are not sent again below a notice.
LONG_KINDS: frozenset[Kind] = frozenset(
    {"results", "repairs", "detail", "explanation", "comparison", "wishes"}
)


class Button(Struct, omit_defaults=True):
    label: str
    #: This is a dialog's action, or a command such as "/start". An id replaces it in the reply.
    action: Any = None
    #: `answer` answers the screen's question, `continue` moves on, and `navigate` is back or skip.
    role: Literal["answer", "continue", "navigate"] | None = None
    #: These few characters stand beside the label, such as how many items the answer leaves.
    hint: str = ""
    selected: bool = False
    #: This is the position of the block that the button belongs to: a card, a chart or a control.
    card: int | None = None
    url: str | None = None
    id: str | None = None
    #: This is the id of the item whose page the `url` is. Clicks on such a button are counted.
    item: int | None = None
    #: If this is set, the action means the same on any later screen, so the button goes on working.
    lasts: bool = False


class Point(Struct, omit_defaults=True):
    """A point speaks for (+) or against (-), is mixed (~) or warns (!), and names its basis."""

    tone: Literal["+", "~", "-", "!"]
    text: str
    basis: str = ""


class Card(Struct, tag="card", omit_defaults=True):
    """A card presents one thing, usually an item."""

    title: str = ""
    subtitle: str = ""
    text: str = ""
    points: list[Point] = []
    #: This is the address of the item's picture, on a host that the recommender's owner chose.
    picture: str | None = None
    #: Loading a picture tells its host who is looking. If this is set, that needs no consent.
    is_trusted: bool = False


class Table(Struct, tag="table", omit_defaults=True):
    """The first cell of each row names it. Without a header, each row is a name and a value."""

    rows: list[list[str]]
    header: list[str] = []


class Scale(Struct, tag="scale", omit_defaults=True):
    """A scale has ordered steps, which are the buttons of the screen's first row."""

    label: str
    #: These say what each step means.
    words: list[str]


class CaptchaImage(Struct, tag="lettering"):
    """These characters are shown only as a picture. No channel may pass `secret` or `seed` on."""

    alt: str
    secret: str
    seed: int


class ProofOfWork(Struct, tag="work"):
    """The person's device solves this challenge unaided, if its channel can compute."""

    #: This is a challenge in ALTCHA's format.
    challenge: dict[str, Any]
    #: The solution's counter is below this number, so progress can be shown.
    counters: int


class Bar(Struct, omit_defaults=True):
    label: str
    #: The length runs from 0 to 1, and the text gives the same amount in words.
    length: float
    text: str
    #: This is the length in the chart's second series, if it has one.
    second: float | None = None
    #: This is set if the shopper has a wish for what the bar stands for.
    wished: bool = False
    #: These are the ranks of the recommended items that fall in this bar.
    places: list[int] = []


class Chart(Struct, tag="chart", omit_defaults=True):
    """A chart has horizontal bars. Its buttons, if it has any, open the bars in their order."""

    title: str
    #: The caption says in one sentence what the chart shows.
    caption: str
    bars: list[Bar]
    #: This names the second series, if there is one.
    second: str = ""


class Control(Struct, tag="control"):
    """A control's buttons are a slider's stops, or switches. A press takes effect at once."""

    label: str
    style: Literal["slider", "switches"]


class Attachment(Struct, tag="attachment"):
    """This stands for a file that the channel fetches. It goes on a notice, to be sent once."""

    name: str
    #: The file has the person's own data, the definition of the recommender with this key, or the
    #: changes of its update with this id.
    source: Literal["person", "definition", "changes", "text"] = "text"
    recommender: str = ""
    #: Histories from earlier releases have the file itself here.
    text: str = ""
    update: int = 0


class Copyable(Struct, tag="copy"):
    """This text, such as a link, is meant to be copied exactly."""

    label: str
    text: str


class SmallPrint(Struct, tag="aside"):
    """This text is shown less prominently than the rest of the screen."""

    text: str


Block = (
    Card
    | Table
    | Scale
    | CaptchaImage
    | ProofOfWork
    | Chart
    | Control
    | Attachment
    | SmallPrint
    | Copyable
)


class Countdown(Struct):
    """A countdown tells when a screen's time is up, and the seconds left when it was drawn."""

    ends_at: float
    seconds: int


class Screen(Struct, omit_defaults=True):
    """A screen is one message: a text, then blocks, then rows of buttons."""

    kind: Kind
    text: str
    blocks: list[Block] = []
    buttons: list[list[Button]] = []
    #: This is an example of what can be typed here.
    placeholder: str = ""
    wants_file: bool = False
    #: Screens in a row with the same panel are one view that changes, and may be redrawn in place.
    panel: str = ""
    seq: int = 0
    countdown: Countdown | None = None
    #: A channel that knows its own address offers a link to share, with this after /start.
    start_link: str = ""
    #: A reply's last screen carries the turn's `understood`, so that the stored reply has it too.
    understood: bool = True
    #: The buttons that last belong to this dialog, in this recommender.
    origin: tuple[str, str] = ("", "")
    #: All buttons of the earlier screen with this number still work, since a push only covered it.
    keeps: int = 0

    def all_buttons(self) -> Iterator[Button]:
        return (button for row in self.buttons for button in row)


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(list[Screen]).decode


def read_screens(stored: str, seq: int = 0) -> list[Screen]:
    """Reads a stored reply. A notice, numbered `seq`, stands in for one that cannot be read."""
    try:
        return _decode(stored)
    except msgspec.DecodeError:
        return [Screen("notice", UNREADABLE_REPLY, seq=seq)]


def write_screens(screens: list[Screen]) -> str:
    return _encode(screens).decode()


def current_screen(reply: Sequence[Screen]) -> Screen | None:
    """Returns the screen that a reply puts the person on, or None if it has only plain notices.

    Such a reply leaves the earlier screen in force, with its buttons.
    """
    last = reply[-1]
    return None if last.kind == "notice" and not last.buttons else last


def screen_number(screen: Screen) -> int | None:
    """Returns the number in a screen's button ids, which it keeps when it is shown again."""
    return next((number_in(button.id) for button in screen.all_buttons() if button.id), None)


def number_in(button_id: str) -> int | None:
    number = button_id.partition(".")[0]
    return int(number) if number.isdecimal() and len(number) < 19 else None


def back(action: object = "/back") -> Button:
    return Button("Back", action, "navigate")


def cancel() -> Button:
    return Button("Cancel", "/cancel", "navigate")


def in_rows(buttons: Iterable[Button], width: int = 36, most: int = 3) -> list[list[Button]]:
    """Puts as many buttons in a row as a phone can show, given that they are equally wide."""
    rows: list[list[Button]] = []
    widest = width
    for button in buttons:
        size = len(button.label) + len(button.hint) + 2
        widest = max(widest, size)
        if not rows or len(rows[-1]) == most or widest * (len(rows[-1]) + 1) > width:
            rows.append([])
            widest = size
        rows[-1].append(button)
    return rows


def plain_text(screen: Screen) -> str:
    """Returns the whole screen without its buttons as text, for a client that draws nothing."""
    return "\n\n".join(filter(None, [screen.text, *map(_block_text, screen.blocks)]))


def point_text(point: Point) -> str:
    basis = f" ({point.basis})" if point.basis else ""
    return f"{point.tone} {point.text}{basis}"


def scale_legend(scale: Scale, steps: Sequence[Button]) -> str:
    return " … ".join(f"{steps[end].label}: {mid_sentence(scale.words[end])}" for end in (0, -1))


def bar_text(bar: Bar, chart: Chart) -> str:
    parts = [bar.text]
    if bar.second is not None:
        parts.append(f"{chart.second.lower()} {bar.second:.0%}")
    if bar.wished:
        parts.append("your wish")
    if bar.places:
        parts.append(f"no. {', '.join(map(str, bar.places))}")
    return f"{bar.label}: {'; '.join(parts)}"


def _block_text(block: Block) -> str:
    match block:
        case Card():
            heading = ", ".join(filter(None, (block.title, block.subtitle)))
            return "\n".join(filter(None, [heading, block.text, *map(point_text, block.points)]))
        case Table():
            lines = [f"{name}: {' | '.join(cells)}" for name, *cells in block.rows]
            return "\n".join([" | ".join(block.header[1:]), *lines]).strip()
        case Scale():
            return f"{block.label}: from “{block.words[0]}” to “{block.words[-1]}”"
        case CaptchaImage():
            return block.alt
        case ProofOfWork():
            return f"A client solves this ALTCHA challenge, and sends /{PROOF_COMMAND} PAYLOAD."
        case Chart():
            return "\n".join(
                [f"{block.title}. {block.caption}", *(bar_text(b, block) for b in block.bars)]
            )
        case Attachment():
            return f"File: {block.name}"
        case Control():
            return ""
        case Copyable():
            return f"{block.label}: {block.text}"
        case SmallPrint():
            return block.text
