from collections.abc import Iterable
from difflib import get_close_matches

LISTED_AT_MOST = 12


class InputError(Exception):
    """Something that a person gave cannot be used. The message tells them why."""


def suggest(typed: str, known: Iterable[str]) -> str:
    """A sentence that names what would have worked."""
    names = list(known)
    if close := get_close_matches(typed.lower(), names, n=1):
        return f"Did you mean {close[0]}?"
    more = ", and more" if len(names) > LISTED_AT_MOST else ""
    return f"Use one of: {', '.join(names[:LISTED_AT_MOST])}{more}." if names else "There are none."
