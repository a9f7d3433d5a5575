"""This module calls the Bot API."""

import logging
import warnings
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
from httpx import InvalidURL
from telegram import Bot, error
from telegram.request import BaseRequest, HTTPXRequest

from bot.channels.telegram.errors import ErrorAnswer, to_failure
from domain.errors import InputError
from scheduler.outbox.failures import SendFailed, Unavailable, Uncertain

#: The time-out is generous, because a send that times out may be sent twice.
ANSWER_SECONDS = 10.0

P = ParamSpec("P")
T = TypeVar("T")

_encode = msgspec.json.Encoder(enc_hook=lambda value: value.to_dict()).encode


class Api:
    """A client for one bot.

    A call that fails raises a `SendFailed`, whose class says whether to try again. Its text never
    holds the token.
    """

    def __init__(self, token: str, server: str, request: BaseRequest | None = None) -> None:
        _silence_libraries()
        self._token = token
        self._request = _RawErrors(request or _new_request())
        self._bot = Bot(
            token,
            f"{server.rstrip('/')}/bot",
            f"{server.rstrip('/')}/file/bot",
            request=self._request,
            get_updates_request=self._request,
        )

    async def call(
        self,
        method: Callable[Concatenate[Bot, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Calls a method of the library's `Bot`, as in `call(Bot.send_message, chat, text)`."""
        # A send may have worked although the library cannot build its types from the answer.
        return await self._result(method(self._bot, *args, **kwargs), if_malformed=Uncertain)

    async def call_json(self, method: str, parameters: dict[str, Any], long_poll: float = 0) -> Any:
        """Calls the Bot API with plain JSON each way, for the calls that every turn makes.

        The library's types for an update and its reply would add 0.4 ms to a turn's
        CPU time (see docs/speed.md). `long_poll` is how many seconds the server may hold the call.
        """
        timeout = long_poll + ANSWER_SECONDS if long_poll else BaseRequest.DEFAULT_NONE
        # The library passes text on as it is, and would go through any other value in Python.
        form = {
            name: value if isinstance(value, str) else _encode(value).decode()
            for name, value in parameters.items()
            if value is not None
        }
        request = self._bot.do_api_request(method, form, read_timeout=timeout)
        return await self._result(request, if_malformed=Unavailable)

    async def check(self) -> None:
        """Raises `Unavailable` unless Telegram is answering."""
        try:
            await self.call_json("getMe", {})
        except SendFailed as failure:
            raise Unavailable(str(failure)) from None

    async def download(self, file_id: str) -> bytes:
        """Fetches a file, or reads it from the disk where a self-hosted server has put it."""
        file = await self.call(Bot.get_file, file_id)
        try:
            return bytes(await self._result(file.download_as_bytearray(), if_malformed=Unavailable))
        except OSError as cause:  # Its text has the file's path, which holds the token.
            failure = Unavailable(f"Its copy on the disk cannot be read ({cause.strerror}).")
        raise failure

    async def close(self) -> None:
        await self._request.shutdown()

    async def _result(self, request: Awaitable[T], if_malformed: type[SendFailed]) -> T:
        try:
            return await request
        except error.TelegramError as cause:
            failure = to_failure(cause, self._token)
        except (KeyError, TypeError, AttributeError):
            failure = if_malformed("The server at TELEGRAM_API_URL does not answer as a Bot API.")
        # It is raised out here to have no link to the library's error, which may quote the token.
        raise failure


class _RawErrors(BaseRequest):
    """This passes requests on, and raises each HTTP error before the library can sort it."""

    def __init__(self, request: BaseRequest) -> None:
        self._request = request

    @property
    def read_timeout(self) -> float | None:
        return self._request.read_timeout

    async def initialize(self) -> None:
        await self._request.initialize()

    async def shutdown(self) -> None:
        await self._request.shutdown()

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Tries the faster parser first. Only the library's own takes text that is not valid."""
        try:
            answer: dict[str, Any] = msgspec.json.decode(payload)
        except ValueError:
            return BaseRequest.parse_json_payload(payload)
        return answer

    async def do_request(
        self, url: str, method: str, *args: Any, **kwargs: Any
    ) -> tuple[int, bytes]:
        status, body = await self._request.do_request(url, method, *args, **kwargs)
        # A captive portal or a filter may send its page as a success. Only a file comes by GET.
        is_a_page = method == "POST" and body.lstrip().startswith(b"<")
        if is_a_page or status >= HTTPStatus.MULTIPLE_CHOICES:
            raise ErrorAnswer(status, body)
        return status, body


def _new_request() -> BaseRequest:
    try:
        return HTTPXRequest(read_timeout=ANSWER_SECONDS, pool_timeout=ANSWER_SECONDS)
    except (ValueError, InvalidURL):  # Its text may hold the proxy's password.
        raise InputError(
            "ALL_PROXY, HTTPS_PROXY or HTTP_PROXY is not the address of a proxy."
            " It must begin with http://, https:// or socks5://."
        ) from None


def _silence_libraries() -> None:
    # These libraries log URLs and error pages, and the token is part of every URL.
    for name in ("httpx", "httpcore", "telegram"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    # The library recommends its typed methods, which `call_json` avoids on purpose.
    warnings.filterwarnings("ignore", "Please use 'Bot")
