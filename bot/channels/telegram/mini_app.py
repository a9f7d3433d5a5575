"""This module checks the signed data that Telegram gives a Mini App, to learn who is using it."""

import hashlib
import hmac
import json
from urllib.parse import parse_qsl

from dialogs.core.events import Address
from domain.durations import HOUR

#: The page is opened for one sitting, so older data is a copy that someone kept.
VALID_SECONDS = 6 * HOUR
CLOCK_SKEW_SECONDS = 300


def user_of(init_data: str, token: str, now: float) -> Address | None:
    """Returns the user's address, or None if the data is forged or too old.

    The address is not queued, so replies go to the page. The chat only follows with an edit.
    """
    fields = dict(parse_qsl(init_data, keep_blank_values=True))
    given = fields.pop("hash", "")
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), hashlib.sha256)
    expected = hmac.new(key, signed.encode(errors="replace"), hashlib.sha256).hexdigest()
    if not hmac.compare_digest(expected.encode(), given.encode(errors="replace")):
        return None
    if not -CLOCK_SKEW_SECONDS <= now - int(fields.get("auth_date", 0)) <= VALID_SECONDS:
        return None
    return Address("telegram", str(json.loads(fields["user"])["id"])) if "user" in fields else None
