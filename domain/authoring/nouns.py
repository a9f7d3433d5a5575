"""This module guesses what one of a file's items is called."""

import re
from collections.abc import Sequence

from domain.authoring.columns.cells import MOSTLY, CellCounts, matching_share
from domain.authoring.columns.reading import ColumnReading
from domain.files.headings import heading_key, usual
from domain.text.prices import names_money
from domain.text.wording import singular_of

#: These words of a file's name or of a heading say nothing of what is sold.
_GENERAL = re.compile(
    r"(product|item|article|good|model|variant|attribute|option|spec|detail|price|stock|sale"
    r"|order|record|row|column|cell|result|listing|list|data|dataset|sample|example|test|export"
    r"|import|update|upload|feed|file|sheet|table|catalog|catalogue|inventory|shop|store|thing"
    r"|name|title|description|all|our|my|new|final|copy|clean|cleaned|raw|full|latest|uniq|unique"
    r"|shopify|woo|woocommerce|wc|magento|prestashop|google|amazon|flipkart|ebay|csv|tsv|xlsx|xml"
    r"|gz|txt|v)s?"
)


def guessed_noun(
    file_name: str, columns: Sequence[ColumnReading], cells: Sequence[CellCounts]
) -> str:
    """Returns a noun if the file is clearly about one kind of thing, or else nothing."""
    kinds = next((own for c, own in zip(columns, cells, strict=True) if c.use == "kind"), None)
    noun = _from_file_name(file_name) or _from_headings(columns)
    if not kinds:
        return noun
    if not noun and len(kinds) == 1 and kinds.total() > 2:
        last = re.split("[>/|]", next(iter(kinds)))[-1].strip().lower()
        is_noun = re.fullmatch(r"[a-z]{3,}( [a-z]+)?", last) and _telling_words(last)
        return singular_of(last) if is_noun else ""
    # Where only some kinds are bicycles, the others are something else.
    named = matching_share(rf"\b{re.escape(noun.rpartition(' ')[2])}", kinds)
    # "Road" and "Gravel" are sorts of bicycle, while "Helmets" and "Locks" are other things.
    are_things = len(kinds) > 1 and matching_share(r"[a-z][^su\W]s$", kinds) >= MOSTLY
    return "" if named < 0.9 and (named or are_things) else noun


def _from_file_name(file_name: str) -> str:
    words = _telling_words(file_name)
    is_plural = words and singular_of(words[-1]) != words[-1]
    is_noun = is_plural and len(words) <= 2 and not names_money(f"1 {words[-1]}")
    return singular_of(" ".join(words)) if is_noun else ""


def _from_headings(columns: Sequence[ColumnReading]) -> str:
    """Reads `laptop` in headings such as `laptop_ID` and `Laptop name`."""
    for column in columns:
        named = re.fullmatch(r"(.+) (name|id)", heading_key(column.heading))
        is_own = column.role in ("name", "id", "variant_id") and not usual(column.heading)
        if named and is_own and len(words := _telling_words(named[1])) == 1:
            return singular_of(words[0])
    return ""


def _telling_words(text: str) -> list[str]:
    words = re.findall(r"[a-z]+", heading_key(text))
    return [word for word in words if not _GENERAL.fullmatch(word)]
