"""This module writes a search as the code in a share link, and reads it back.

A code has the search itself where that fits, so that making a link stores nothing. Attributes and
values are named by digests, so a code outlives changes to the definition.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from hashlib import blake2s
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.catalogue.criteria import DIRECTIONS, Op, Value
from domain.catalogue.definition import Definition
from domain.catalogue.items import Catalogue
from domain.catalogue.word_search import WordSearch
from domain.search.wishes import Gear, Search, TypedAmount, Wish

PACKED_PREFIX, STORED_PREFIX = "s-", "r-"
#: Messengers allow no more after `start=`.
LONGEST_CODE = 64
MOST_ITEMS, LAST_PAGE = 3, 99
LARGEST_AMOUNT = 1e15
_KEY_BYTES, _SUBJECT_BYTES, _STORED_BYTES = 4, 3, 12
_OPS: tuple[Op, ...] = get_args(Op)
_IMPORTANCES = (None, 1, 2, 3, 4, 5)
#: A wish's operator, firmness, origin and importance are stored as their place in this list.
_MANNERS = [
    (op, must, assumed, importance)
    for op in _OPS
    for must in (False, True)
    for assumed in (False, True)
    for importance in _IMPORTANCES
]


class SharedSearch(Struct, frozen=True, omit_defaults=True):
    """A link opens this search: on its results, on one item, or on several side by side."""

    search: Search
    items: tuple[int, ...] = ()
    #: The results have been shown down to this page.
    page: int = 0
    #: The last answer was about these items.
    focus: tuple[int, ...] = ()
    #: If this is set, the link lists companions for the one item, or else for the asker's own.
    #: It may name an attribute on which they beat the present companion.
    companions: str | None = None
    #: These are the act and the topics of the last question, which a short one may repeat.
    asked: tuple[str, tuple[tuple[str, Value | None, Op], ...]] | None = None
    #: A group was shown these results, from number 1. A reply's "the second one" is among them.
    shown: tuple[int, ...] = ()


class _PackedWish(Struct, array_like=True):
    #: This number has the digest of the wish's subject, and then a byte for its manner.
    head: int
    #: This is given only if the definition does not list the value.
    value: int | float | str | None = None
    said: tuple[int | float, str] | None = None


class _PackedSearch(Struct, array_like=True):
    """Links that people have sent hold these fields by position, so new ones go last."""

    wishes: tuple[int | _PackedWish, ...] = ()
    items: Annotated[tuple[int, ...], Meta(max_length=MOST_ITEMS)] = ()
    bare: bool = False
    stretch: bool = False
    currency: str | None = None
    like: int | None = None
    ruled_out: tuple[int, ...] = ()
    page: Annotated[int, Meta(ge=0, le=LAST_PAGE)] = 0
    focus: Annotated[tuple[int, ...], Meta(max_length=MOST_ITEMS)] = ()
    lists_companions: bool = False
    owned: tuple[int, ...] = ()
    shown: tuple[int, ...] = ()


class _Subjects:
    """This finds an attribute, alone or with one of its listed values, by their digest."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.by_digest: dict[int, tuple[str, Value | None]] = {
            _subject_digest(key, value): (key, value)
            for key, attribute in catalogue.definition.attributes.items()
            for value in (None, True, False, *DIRECTIONS, *attribute.values)
        }


def prepare_sharing(catalogue: Catalogue) -> None:
    catalogue.index(_Subjects)


def is_code(text: str) -> bool:
    return text.startswith((PACKED_PREFIX, STORED_PREFIX)) and len(text) <= LONGEST_CODE


def with_known_words(search: Search, catalogue: Catalogue) -> Search:
    """Returns the search without the typed words that are not in the catalogue too."""
    definition = catalogue.definition

    def is_own_text(wish: Wish) -> bool:
        if not isinstance(wish.value, str):
            return False
        if wish.attribute in definition.word_attributes:
            return not catalogue.index(WordSearch).knows(wish.value)
        return wish.value not in (*DIRECTIONS, *definition.attributes[wish.attribute].values)

    return search.replacing(is_own_text, ())


def impersonal(search: Search, catalogue: Catalogue) -> Search:
    """Returns the search without what the shopper owns, and without words of their own."""
    return replace(with_known_words(search, catalogue), gear=Gear())


def opened_by(shared: Search, own: Search, catalogue: Catalogue) -> Search:
    """Returns the search of someone who opens a link. It has only their own gear."""
    listed, definition = catalogue.positions, catalogue.definition
    is_a_currency = shared.currency in definition.exchange_rates
    wishes = (
        w for w in shared.wishes if not w.said or w.said.currency in definition.exchange_rates
    )
    return replace(
        shared,
        wishes=tuple(wishes),
        like=shared.like if shared.like in listed else None,
        ruled_out=tuple(item for item in shared.ruled_out if item in listed),
        currency=own.currency or (shared.currency if is_a_currency else None),
        gear=own.gear,
    ).valid_in(definition)


def packed_code(shared: SharedSearch, catalogue: Catalogue) -> str | None:
    """Returns the code that holds the search, or None if it cannot hold all of it."""
    search, subjects = shared.search, catalogue.index(_Subjects)
    wishes = tuple(_pack_wish(wish, subjects) for wish in search.wishes)
    options = (search.bare, search.stretch, search.currency, search.like, search.ruled_out)
    place = (shared.page, shared.focus, shared.companions is not None, search.gear.items)
    packed = msgspec.msgpack.encode(
        _without_defaults(_PackedSearch(wishes, shared.items, *options, *place, shared.shown))
    )
    code = _code(PACKED_PREFIX, catalogue.definition, packed)
    return code if is_code(code) and unpacked(code, catalogue) == shared else None


def stored_code(shared: SharedSearch, definition: Definition) -> str:
    """Returns the code under which a long search is stored. Equal searches share one."""
    digest = blake2s(msgspec.json.encode(shared), digest_size=_STORED_BYTES).digest()
    return _code(STORED_PREFIX, definition, digest)


def key_in(code: str, keys: Iterable[str]) -> str | None:
    """Returns the first of the recommenders' keys for which the code can have been made."""
    digest = _bytes_of(code)[:_KEY_BYTES]
    return next((key for key in keys if _key_digest(key) == digest), None)


def unpacked(code: str, catalogue: Catalogue) -> SharedSearch | None:
    """Returns the search in a code, without the wishes that the definition no longer has."""
    try:
        found = msgspec.msgpack.decode(_bytes_of(code)[_KEY_BYTES:], type=_PackedSearch)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    wishes = filter(None, (_unpack_wish(one, catalogue.index(_Subjects)) for one in found.wishes))
    options = (found.bare, found.stretch, found.like, found.ruled_out, found.currency)
    gear = Gear(tuple(item for item in found.owned if item in catalogue.positions))
    search = Search(tuple(wishes), *options, gear).valid_in(catalogue.definition)
    companions = "" if found.lists_companions and catalogue.definition.companion else None
    # Anyone can write a code, and its words would be shown as the opener's own.
    search = with_known_words(search, catalogue)
    return SharedSearch(search, found.items, found.page, found.focus, companions, shown=found.shown)


def _pack_wish(wish: Wish, subjects: _Subjects) -> Any:
    manner = _MANNERS.index((wish.op, wish.must, wish.assumed, wish.importance))
    listed = _subject_digest(wish.attribute, wish.value)
    if subjects.by_digest.get(listed) == (wish.attribute, wish.value):
        return listed << 8 | manner
    value = wish.value if isinstance(wish.value, str) else _shortest(wish.value)
    said = (_shortest(wish.said.amount), wish.said.currency) if wish.said else None
    head = _subject_digest(wish.attribute, None) << 8 | manner
    return _without_defaults(_PackedWish(head, value, said))


def _without_defaults(row: Struct) -> list[Any]:
    """Returns the fields without the defaults at the end, since every byte of a code counts."""
    values = list(msgspec.structs.astuple(row))
    for default in reversed(row.__struct_defaults__):
        if values[-1] != default:
            break
        values.pop()
    return values


def _unpack_wish(packed: int | _PackedWish, subjects: _Subjects) -> Wish | None:
    wish = _PackedWish(packed) if isinstance(packed, int) else packed
    digest, manner = divmod(wish.head, 2**8)
    if digest not in subjects.by_digest or manner >= len(_MANNERS):
        return None
    attribute, value = subjects.by_digest[digest]
    if value is None:
        value = float(wish.value) if isinstance(wish.value, int) else wish.value
    said = TypedAmount(float(wish.said[0]), wish.said[1]) if wish.said else None
    amounts = (one for one in (value, said and said.amount) if isinstance(one, float))
    if value is None or not all(abs(one) < LARGEST_AMOUNT for one in amounts):
        return None
    op, must, assumed, importance = _MANNERS[manner]
    return Wish(attribute, op, value, must, importance, said, assumed)


def _shortest(amount: float) -> int | float:
    return int(amount) if float(amount).is_integer() and abs(amount) < LARGEST_AMOUNT else amount


def _subject_digest(attribute: str, value: Value | None) -> int:
    subject = msgspec.json.encode((attribute, value))
    return int.from_bytes(blake2s(subject, digest_size=_SUBJECT_BYTES).digest())


def _key_digest(key: str) -> bytes:
    """An id would be shorter, but would let anyone count through the unlisted recommenders."""
    return blake2s(key.encode(), digest_size=_KEY_BYTES).digest()


def _code(prefix: str, definition: Definition, content: bytes) -> str:
    return prefix + urlsafe_b64encode(_key_digest(definition.key) + content).decode().rstrip("=")


def _bytes_of(code: str) -> bytes:
    try:
        return urlsafe_b64decode(code.partition("-")[2] + "==")
    except ValueError:
        return b""
