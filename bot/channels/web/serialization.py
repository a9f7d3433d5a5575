"""This turns screens into the API's JSON. Fields are named one by one, so none leaks by default."""

from collections.abc import Iterable
from typing import Any, assert_never

import msgspec

from dialogs.core.events import Reply
from dialogs.core.screens import (
    Attachment,
    Block,
    Button,
    CaptchaImage,
    Card,
    Chart,
    Control,
    Copyable,
    ProofOfWork,
    Scale,
    Screen,
    SmallPrint,
    Table,
    plain_text,
    read_screens,
)
from domain.store.conversations.conversations import Exchange

Json = dict[str, Any]


def screens_json(screens: Iterable[Screen]) -> list[Json]:
    return [_screen(screen) for screen in screens]


def reply_json(reply: Reply) -> Json:
    return {"screens": screens_json(reply.screens), "understood": reply.understood}


def exchange_json(exchange: Exchange) -> Json:
    screens = screens_json(read_screens(exchange.screens))
    return {"said": exchange.said, "at": exchange.at, "screens": screens}


def _screen(screen: Screen) -> Json:
    return {
        "seq": screen.seq,
        "kind": screen.kind,
        "text": plain_text(screen),
        "buttons": [[_button(button, screen.seq) for button in row] for row in screen.buttons],
        "lead": screen.text,
        "blocks": [_block(block, screen.seq, place) for place, block in enumerate(screen.blocks)],
        "placeholder": screen.placeholder,
        "wants_file": screen.wants_file,
        "panel": screen.panel,
        "countdown": msgspec.to_builtins(screen.countdown),
        "start_link": screen.start_link,
        "keeps": screen.keeps or None,
    }


def _button(button: Button, seq: int) -> Json:
    fields = {
        "label": button.label,
        "id": button.id,
        "url": button.url,
        "click": button.url and button.item and f"/api/clicks/{seq}/{button.item}",
        "role": button.role,
        "hint": button.hint or None,
        "selected": button.selected or None,
        "card": button.card,
        "lasts": button.lasts or None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _block(block: Block, seq: int, place: int) -> Json:
    match block:
        case CaptchaImage():
            picture = f"/api/pictures/{seq}/{place}"
            return {"type": "lettering", "alt": block.alt, "picture": picture}
        case ProofOfWork():
            return {"type": "work", "challenge": block.challenge, "counters": block.counters}
        case Attachment():
            return {"type": "attachment", "name": block.name, "url": f"/api/files/{seq}/{place}"}
        case Card() | Table() | Scale() | Chart() | Control() | SmallPrint() | Copyable():
            fields: Json = msgspec.to_builtins(block)
            return fields
    assert_never(block)
