"""This module sorts the Bot API's errors into the outbox's failures.

The official server (tdlib/telegram-bot-api, Client.cpp) answers every error in JSON. It reports
anything that is wrong with a request as 400, and begins each 403 with "Forbidden". Any other answer
comes from a gateway on the way, and says nothing about the person or the token.
"""

import re
from http import HTTPStatus

import httpx
import msgspec
from telegram.error import TelegramError

from scheduler.outbox.failures import (
    Refused,
    SendFailed,
    TooFast,
    Unavailable,
    Uncertain,
    Unreachable,
)

LONGEST_REASON = 200
_MAY_NOT_WRITE = re.compile(
    "rights to send|no write access|CHAT_(WRITE_FORBIDDEN|RESTRICTED|SEND_PLAIN_FORBIDDEN)"
)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class ErrorAnswer(TelegramError):
    """An HTTP error as it came. The library's own errors do not tell who has answered."""

    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"HTTP {status}")
        self.status = status
        self.body = body


class Migrated(SendFailed):
    """The group has become a supergroup, which has this id."""

    def __init__(self, chat: int) -> None:
        super().__init__("The group has become a supergroup.")
        self.chat = chat


class _ErrorParameters(msgspec.Struct):
    retry_after: float = 0
    migrate_to_chat_id: int = 0


class _ErrorBody(msgspec.Struct):
    error_code: int
    description: str
    parameters: _ErrorParameters = msgspec.field(default_factory=_ErrorParameters)


def to_failure(cause: TelegramError, token: str) -> SendFailed:
    """Returns the failure that says whether to try again. Its text never holds the token."""
    if not isinstance(cause, ErrorAnswer):
        reason = _reason(cause.message, token)
        if isinstance(cause.__cause__, _NEVER_SENT):
            return Unavailable(f"Telegram cannot be reached ({reason}).")
        return Uncertain(f"Telegram did not answer ({reason}).")
    try:
        body = msgspec.json.decode(cause.body, type=_ErrorBody)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return _by_status(cause.status, f"{cause.message}, which is not from the Bot API")
    reason = _reason(body.description, token)
    match body.error_code:
        case HTTPStatus.TOO_MANY_REQUESTS if body.parameters.retry_after > 0:
            return TooFast("Telegram asks for fewer requests.", body.parameters.retry_after)
        case HTTPStatus.BAD_REQUEST if body.parameters.migrate_to_chat_id:
            return Migrated(body.parameters.migrate_to_chat_id)
        case HTTPStatus.BAD_REQUEST if _MAY_NOT_WRITE.search(reason):
            return Unreachable(f"Telegram forbids it ({reason}).")
        case HTTPStatus.BAD_REQUEST:
            return Refused(f"Telegram refused a request ({reason}).")
        case HTTPStatus.NOT_FOUND if "method not found" in reason:
            return Refused("The Bot API server is too old to know a method.")
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.NOT_FOUND:
            return Unavailable("Telegram rejects the token. Check TELEGRAM_BOT_TOKEN.")
        case HTTPStatus.FORBIDDEN if reason.startswith("Forbidden:"):
            return Unreachable(f"Telegram forbids it ({reason}).")
        case HTTPStatus.CONFLICT:
            return Unavailable(
                f"Another program is taking this bot's updates from Telegram ({reason})."
            )
    return _by_status(cause.status, reason)


def _by_status(status: int, reason: str) -> SendFailed:
    if status in (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.REQUEST_URI_TOO_LONG):
        return Refused(f"A request is too large for Telegram ({reason}).")
    # Only a 503 says that the request was not passed on. The others can follow a delivery.
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.SERVICE_UNAVAILABLE:
        return Uncertain(f"Telegram did not answer ({reason}).")
    return Unavailable(f"Telegram cannot be reached ({reason}).")


def _reason(text: str, token: str) -> str:
    secret = token.rpartition(":")[2] or token
    return " ".join(text.replace(secret, "…").split())[:LONGEST_REASON].rstrip(".:")
