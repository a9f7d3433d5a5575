"""This reads what a client sends, and refuses what is malformed, too large or too slow."""

import asyncio
import json
import math
import zlib
from io import BytesIO
from typing import NamedTuple
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.channels.web.refusals import Refusal, malformed
from dialogs.core.events import LARGEST_UPLOAD, LONGEST_TEXT, Press, Text

#: This has room for the longest text, even when JSON spends twelve bytes on each character.
LARGEST_BODY = 64 * 1_024
LONGEST_ID = 200
LARGEST_HEAD = 32 * 1_024
MOST_FORM_FIELDS = 200
BODY_TIMEOUT_SECONDS = 10
UPLOAD_TIMEOUT_SECONDS = 120


class AnnouncedFile(NamedTuple):
    """This is what an upload's address and headers say, before any of the file is read."""

    id: str
    name: str
    most_bytes: int


def head_bytes(request: web.Request) -> int:
    """Returns the size of the request's first line and headers, as they were sent."""
    first_line = len(f"{request.method} {request.raw_path} HTTP/1.1\r\n")
    return first_line + sum(len(name) + len(value) + 4 for name, value in request.raw_headers) + 2


async def read_body(request: web.Request, most: int = LARGEST_BODY) -> bytes:
    """Returns a small body. A compressed one is inflated no further than `most` bytes."""
    encoding = _encoding(request, "gzip", "deflate")
    body = await _read(request, most, BODY_TIMEOUT_SECONDS)
    return body if encoding == "identity" else _inflate(body, most)


async def read_form(request: web.Request) -> dict[str, str]:
    """Returns a form's fields. A multipart form could bring files and compressed parts."""
    if request.body_exists and request.content_type != "application/x-www-form-urlencoded":
        raise Refusal(415, "not_a_form", "Send the form as application/x-www-form-urlencoded.")
    body = await read_body(request)
    try:
        fields = parse_qsl(body.decode(), keep_blank_values=True, max_num_fields=MOST_FORM_FIELDS)
    except ValueError:
        raise malformed("The form cannot be read.") from None
    return dict(fields)


async def read_message(request: web.Request) -> tuple[str, Text | Press]:
    """Returns the id and the body of the event that the request holds."""
    fields = await _json(request)
    if not isinstance(fields, dict):
        raise malformed('Send an object, such as {"id": 1, "text": "/start"}.')
    return _event_id(fields.get("id")), _body(fields.get("text"), fields.get("press"))


def announced_file(request: web.Request) -> AnnouncedFile:
    # As with JSON, a form on another site cannot send this type.
    if request.content_type != "application/octet-stream":
        raise Refusal(415, "not_a_file", "Send the file itself, as application/octet-stream.")
    id, name = _event_id(request.query.get("id")), request.query.get("name", "")
    _encoding(request)
    return AnnouncedFile(id, name, _declared_bytes(request, LARGEST_UPLOAD))


async def read_file(request: web.Request, file: AnnouncedFile) -> bytes:
    return await _read(request, file.most_bytes, UPLOAD_TIMEOUT_SECONDS)


def read_seq(text: str) -> int:
    """Reads a screen's number from a URL or a header."""
    # Fifteen digits fit the column, and a number in JavaScript.
    if not (text.isascii() and text.isdigit() and len(text) <= 15):
        raise malformed("A position in the conversation is the seq of a screen, or 0.")
    return int(text)


async def _json(request: web.Request) -> object:
    # A form on another site cannot send this type, which is why no CSRF token is needed.
    if request.content_type != "application/json":
        raise Refusal(415, "not_json", "Send JSON, with Content-Type: application/json.")
    try:
        return json.loads(await read_body(request))
    except (ValueError, RecursionError):
        raise malformed("The body is not valid JSON.") from None


def _declared_bytes(request: web.Request, most: int) -> int:
    """Returns the most that the body can turn out to have, or refuses one that says it has more."""
    if (request.content_length or 0) > most:
        raise _too_large(most)
    return most if request.content_length is None else request.content_length


async def _read(request: web.Request, most: int, seconds: float) -> bytes:
    """Reads a body as it was sent. It must never pause for long, and must end within `seconds`."""
    _declared_bytes(request, most)
    body, now = BytesIO(), asyncio.get_running_loop().time
    deadline = now() + seconds
    try:
        # A short body comes with its headers, and then needs no timer.
        if request.content.is_eof() and request.content_length is not None:
            return request.content.read_nowait()
        async with asyncio.timeout(BODY_TIMEOUT_SECONDS) as timeout:
            async for chunk in request.content.iter_any():
                if body.tell() + len(chunk) > most:
                    raise _too_large(most)
                body.write(chunk)
                timeout.reschedule(min(deadline, now() + BODY_TIMEOUT_SECONDS))
        return body.getvalue()
    except TimeoutError:
        raise Refusal(408, "too_slow", "The request did not arrive in time.") from None
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise malformed("The body did not arrive whole.") from None
    finally:
        body.close()  # An error's traceback would keep it in memory until the next collection.


def _encoding(request: web.Request, *accepted: str) -> str:
    encoding = request.headers.get("Content-Encoding", "identity").lower()
    if encoding not in ("identity", *accepted):
        raise Refusal(415, "compressed", "Send this without a Content-Encoding.")
    return encoding


def _inflate(compressed: bytes, most: int) -> bytes:
    # Adding 32 lets zlib take the header of either gzip or deflate.
    inflater = zlib.decompressobj(zlib.MAX_WBITS + 32)
    try:
        body = inflater.decompress(compressed, most + 1)
    except zlib.error:
        raise malformed("The body is not compressed as its Content-Encoding says.") from None
    if len(body) > most:
        raise _too_large(most)
    if not inflater.eof:
        raise malformed("The body did not arrive whole.")
    return body


def _too_large(most: int) -> Refusal:
    return Refusal(413, "too_large", f"A request may have {most:,} bytes at most.")


def _event_id(id: object) -> str:
    is_number = type(id) is int or (type(id) is float and math.isfinite(id))
    if not (is_number or isinstance(id, str)) or not 0 < len(str(id)) <= LONGEST_ID:
        raise malformed(f'"id" must be a number, or a string of 1 to {LONGEST_ID} characters.')
    # Escaping lets any database store the id, and the prefix keeps it apart from signals' ids.
    return f"web:{str(id).encode('unicode_escape').decode()}"


def _body(text: object, press: object) -> Text | Press:
    if isinstance(text, str) and press is None:
        if len(text) > LONGEST_TEXT:
            raise Refusal(413, "too_large", f"Please keep to {LONGEST_TEXT:,} characters.")
        return Text(text)
    if isinstance(press, str) and text is None:
        return Press(press.encode("ascii", "replace").decode())
    raise malformed('Send either "text" or "press", as a string.')
