"""This module lays out a reply as Telegram messages with an inline keyboard. It does no I/O."""

from math import ceil
from typing import Any, NamedTuple

from telegram.constants import (
    InlineKeyboardButtonLimit,
    InlineKeyboardMarkupLimit,
    KeyboardButtonStyle,
    MessageLimit,
)

from bot.channels.telegram.folding import folded
from bot.channels.telegram.limits import length, shorten
from bot.channels.telegram.markup import PHONE_WIDTH, Paragraph, escape, paragraphs
from bot.channels.telegram.splitting import fits, pack, visible_text
from bot.images.pictures import Drawing, can_draw
from dialogs.core.screens import (
    Block,
    Button,
    CaptchaImage,
    Card,
    Control,
    Copyable,
    ProofOfWork,
    Screen,
    bar_text,
)
from domain.batches import batched

#: Buttons are the JSON of `InlineKeyboardButton`, because nearly every turn sends a keyboard, and
#: the library's objects are slow to build and to encode (see docs/speed.md).
ButtonJson = dict[str, Any]
Keyboard = list[list[ButtonJson]]

#: The API has no such limit, but no phone shows more, and a keyboard's whole size is limited.
LONGEST_LABEL = 64
SELECTED = "✓ "
_LINK_SCHEMES = ("https://", "http://", "tg://")


class OutgoingMessage(NamedTuple):
    """One Telegram message that is ready to be sent, or to replace another."""

    html: str
    keyboard: Keyboard
    #: A message with a drawing is sent as a photo, and its text is the caption.
    drawing: Drawing | None = None
    #: The picture at this URL is shown as the message's link preview.
    preview: str | None = None

    def plain(self) -> "OutgoingMessage":
        """Returns a copy without the formatting and links that Telegram might refuse."""
        return OutgoingMessage(
            escape(visible_text(self.html)), _without_links(self.keyboard), self.drawing
        )


def compose(screens: list[Screen], mini_app: str | None = None) -> list[OutgoingMessage]:
    """Returns the messages for a reply: only one if it fits, and the keyboard on the last.

    `mini_app` is the URL of the Mini App, if the server has a public address.
    """
    blocks = [block for screen in screens for block in screen.blocks]
    drawings = [block for block in blocks if isinstance(block, Drawing) and can_draw(block)]
    texts = pack(paragraph for screen in screens for paragraph in paragraphs(screen, drawings))
    messages = [OutgoingMessage(text, []) for text in texts]
    for drawing in drawings:
        before = messages[-1].html if messages and not messages[-1].drawing else ""
        captions = _captions(drawing)
        joined = (f"{before}\n\n{caption}" for caption in captions if before)
        if whole := next(
            (text for text in joined if fits(text, MessageLimit.CAPTION_LENGTH)), None
        ):
            messages[-1] = OutgoingMessage(whole, [], drawing)
        else:
            messages.append(
                OutgoingMessage(
                    next(c for c in captions if fits(c, MessageLimit.CAPTION_LENGTH)), [], drawing
                )
            )
    # Telegram takes no message without text.
    last = messages.pop() if messages else OutgoingMessage("…", [])
    pictures = (block.picture for block in blocks if isinstance(block, Card) and block.picture)
    keyboard = _rows(folded(screens[-1]))
    if mini_app and (label := _mini_app_label(screens[-1])):
        keyboard.insert(-1, [{"text": label, "web_app": {"url": mini_app}}])
    keyboard = _within_total(_copy_rows(blocks) + keyboard)
    return [*messages, OutgoingMessage(last.html, keyboard, last.drawing, next(pictures, None))]


def whole_keyboard(screen: Screen) -> Keyboard:
    return _within_total(_rows(screen.buttons))


def lasting_keyboard(screen: Screen) -> Keyboard:
    """Returns the buttons that still work when another screen has taken this one's place."""
    buttons = [[button for button in row if button.url or button.lasts] for row in screen.buttons]
    return _within_total(_copy_rows(screen.blocks) + _rows(buttons))


def _copy_rows(blocks: list[Block]) -> Keyboard:
    return [
        [{"text": _copy_label(block), "copy_text": {"text": block.text}}]
        for block in blocks
        if isinstance(block, Copyable)
        and 0 < length(block.text) <= InlineKeyboardButtonLimit.MAX_COPY_TEXT
    ]


def _copy_label(block: Copyable) -> str:
    label = f"Copy {block.text}"
    return shorten(label if len(label) <= PHONE_WIDTH else f"Copy: {block.label}", LONGEST_LABEL)


def _mini_app_label(screen: Screen) -> str | None:
    """Returns the label of a button that opens the screen in the Mini App, if it gains by that."""
    if any(isinstance(block, ProofOfWork) for block in screen.blocks):
        return "Skip the wait: let my device check"
    has_controls = any(isinstance(block, Control) for block in screen.blocks)
    return "Open with sliders" if has_controls else None


def _captions(drawing: Drawing) -> list[str]:
    """Returns the possible captions of a drawing, the fullest first.

    The fullest has a chart's figures in a collapsed quote, for people who cannot see the picture.
    """
    if isinstance(drawing, CaptchaImage):
        return [escape(shorten(drawing.alt, MessageLimit.CAPTION_LENGTH))]
    sentence = escape(shorten(f"{drawing.title}. {drawing.caption}", MessageLimit.CAPTION_LENGTH))
    figures = Paragraph([escape(bar_text(bar, drawing)) for bar in drawing.bars], collapsed=True)
    return [f"{sentence}\n{figures.html}", sentence]


def _rows(buttons: list[list[Button]]) -> Keyboard:
    """Arranges a screen's buttons within Telegram's limit for a row."""
    rows: Keyboard = []
    for row in buttons:
        if keys := [key for button in row if (key := _button_json(button))]:
            rows += (
                [keys]
                if len(keys) <= InlineKeyboardMarkupLimit.BUTTONS_PER_ROW
                else _wrap_evenly(keys)
            )
    return rows


def _within_total(rows: Keyboard) -> Keyboard:
    excess = sum(map(len, rows)) - InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER
    while excess > 0:
        excess -= len(rows.pop(-2))  # The last row has Back or Cancel, so it stays.
    return rows


def _without_links(rows: Keyboard) -> Keyboard:
    return [kept for row in rows if (kept := [key for key in row if "callback_data" in key])]


def _button_json(button: Button) -> ButtonJson | None:
    """Returns a button as Telegram takes it, or None if Telegram would refuse its link or id."""
    key = {"text": _label(button)}
    if button.url and button.url.lower().startswith(_LINK_SCHEMES):
        key["url"] = button.url
    elif button.id and len(button.id.encode()) <= InlineKeyboardButtonLimit.MAX_CALLBACK_DATA:
        key["callback_data"] = button.id
    else:
        return None
    if button.selected:
        key["style"] = KeyboardButtonStyle.SUCCESS
    elif button.role == "continue":
        key["style"] = KeyboardButtonStyle.PRIMARY
    return key


def _label(button: Button) -> str:
    label = SELECTED + button.label if button.selected else button.label.strip() or "…"
    if not button.hint:
        return shorten(label, LONGEST_LABEL)
    hint = shorten(f" · {button.hint}", LONGEST_LABEL // 2)
    return shorten(label, LONGEST_LABEL - length(hint)) + hint


def _wrap_evenly(keys: list[ButtonJson]) -> Keyboard:
    width = ceil(len(keys) / ceil(len(keys) / InlineKeyboardMarkupLimit.BUTTONS_PER_ROW))
    return list(batched(keys, width))
