"""This module gives a platform's row the plain headings, and applies the platform's rules."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.errors import InputError
from domain.files.headings import heading_key, same_label
from domain.files.item_cells import BUILT_IN, LONGEST_NAME, LONGEST_TEXT
from domain.files.limits import MOST_PAIR_NAMES
from domain.files.platforms.platform import CellRule, Platform
from domain.files.stock_cells import says_no

#: The cells of these columns' sources are joined, since each has words to search.
_JOINED = {"description": "\n", "tags": ", "}
_WHOLE = re.compile(r"(\d+)\.0")
_CODE = re.compile(r"-?(\d)(?:[.,]0+)?(?:[Ee]\+?0+)?-?")
_TAG = re.compile(r"<[^<>]*>")
_ZEROS = re.compile(r"\.0+$")
#: A longer cell is no list of pairs, and searching it for them would take long.
LONGEST_PAIRS = 20 * LONGEST_TEXT

#: This has a row's filled cells by their plain headings.
Cells = dict[str, str]


class TableColumn(NamedTuple):
    #: The definition knows the column by this heading.
    heading: str
    #: These are the headings in the file from which it is made. A pair's column has none.
    sources: tuple[str, ...] = ()
    is_private: bool = False
    unit: str = ""

    @property
    def in_file(self) -> str:
        return " + ".join(self.sources) or self.heading


class _BoundRule(NamedTuple):
    when: list[tuple[int, list[str]]]
    value: str
    column: int | None


class Translator:
    """A translator is made for one file's headings. Its `columns` grow as it meets new pairs."""

    def __init__(self, platform: Platform, headings: Sequence[str]) -> None:
        self._platform, self._headings = platform, headings
        self._keys = list(map(platform.key_of, headings))
        self._used: set[int] = set()
        self.columns: dict[str, TableColumn] = {}
        self._by_label: dict[str, str] = {}
        self._pair_headings: dict[str, str] = {}
        self._sources: dict[str, list[int]] = {}
        for heading, patterns in platform.columns.items():
            if found := [at for pattern in patterns for at in self._find(pattern)]:
                self._sources[self._add(heading, found)] = found
        self._rules = {
            field: bound
            for field, rules in platform.rules.items()
            if (bound := self._bind(field, rules))
        }
        self._pairs = self._pair_columns()
        self._last_names: dict[int, str] = {}
        self._pair_lists: dict[int, list[re.Pattern[str]]] = {}
        for pairs in platform.pair_lists:
            for at in self._find(pairs.column):
                self._pair_lists.setdefault(at, []).append(re.compile(pairs.pair, re.DOTALL))
        for at in self._pair_lists:
            self._sources[self._add(headings[at], [at], is_private=bool(platform.name))] = [at]
        for at, heading in enumerate(headings):
            if at not in self._used and heading:
                self._add_unlisted(at, heading)

    def translate(self, row: Sequence[str]) -> Cells:
        cells: Cells = {}
        for heading, sources in self._sources.items():
            if len(sources) == 1:
                cell = row[sources[0]]
            else:
                filled = dict.fromkeys(row[at] for at in sources if row[at])
                parts = _without_repeats([*filled]) if heading == "description" else filled
                cell = _JOINED[heading].join(parts) if heading in _JOINED else next(iter(parts), "")
            if cell:
                cells[heading] = cell
        if self._platform.escapes_lines and "description" in cells:
            cells["description"] = cells["description"].replace("\\n", "\n")
        # A program that takes a platform's ids for numbers writes 745 as 745.0.
        for heading in ("id", "handle") if self._platform.name else ():
            if whole := _WHOLE.fullmatch(cells.get(heading, "")):
                cells[heading] = whole[1]
        for heading, unset in self._platform.unset.items():
            if _ZEROS.sub("", cells.get(heading, "")) in unset:
                del cells[heading]
        for field, rules in self._rules.items():
            if cell := _by_rules(rules, row):
                cells[field] = cell
        self._add_pairs(row, cells)
        return cells

    def pair_heading(self, name: str) -> str:
        """Returns the heading of the column for a pair's values, and adds it if it is new."""
        if name not in self._pair_headings:
            label = " ".join(name[:LONGEST_NAME].removeprefix("pa_").split())
            # An option that is called Title or Price must not pass for the product's.
            if heading_key(label) in ("title", "name", "price", "category", *BUILT_IN):
                label = "Option" if heading_key(label) == "title" else f"{label} option"
            self._pair_headings[name] = self._by_label.get(same_label(label)) or self._add(
                label, [], self._platform.is_private(label) and "_" in label
            )
        return self._pair_headings[name]

    def _add_pairs(self, row: Sequence[str], cells: Cells) -> None:
        for name_at, value_at, visible_at, unset in self._pairs:
            # Only the first row of a product may name its options.
            if name_at is not None and row[name_at]:
                self._last_names[value_at] = row[name_at]
            value = row[value_at]
            is_shown = visible_at is None or not says_no(row[visible_at] or "yes")
            if value and is_shown and value.casefold() not in unset:
                name = self._last_names.get(value_at) or _unnamed(self._headings[value_at])
                cells[self.pair_heading(name)] = value
        for at, patterns in self._pair_lists.items():
            found = (list(pattern.finditer(row[at][:LONGEST_PAIRS])) for pattern in patterns)
            pairs = next(filter(None, found), [])
            for pair in pairs:
                if value := pair["value"].strip(" \"'"):
                    cells[self.pair_heading(pair["name"])] = value
            # The cell itself is not shown beside its pairs, some of which may be private.
            own = self.columns[self._headings[at]]
            if (
                pairs
                and not own.is_private
                and (len(pairs) > 1 or row[at][0] in "[{" or not pairs[0].start())
            ):
                self.columns[own.heading] = own._replace(is_private=True)

    def _find(self, pattern: str) -> list[int]:
        found = [at for at, key in enumerate(self._keys) if re.fullmatch(pattern, key)]
        self._used.update(found)
        return found

    def _add(self, heading: str, sources: Sequence[int], is_private: bool = False) -> str:
        if len(self.columns) >= MOST_PAIR_NAMES:
            raise InputError(f"The file names more than {MOST_PAIR_NAMES:,} attributes.")
        in_file = tuple(dict.fromkeys(self._headings[at] for at in sources))
        unit = self._platform.units.get(heading, "")
        self.columns[heading] = TableColumn(heading, in_file, is_private, unit)
        if not is_private:
            self._by_label[same_label(heading)] = heading
        return heading

    def _add_unlisted(self, at: int, heading: str) -> None:
        """A column that the platform's file does not list is read as in any other table."""
        labels = (re.fullmatch(pattern, heading) for pattern in self._platform.labelled)
        label = next((match["label"] for match in labels if match), "")
        is_private = not label and self._platform.is_private(heading)
        known = None if is_private else self._by_label.get(same_label(label or heading))
        if known in self._sources and not known.islower():
            self._sources[known].append(at)
            return
        own = label or (heading[2:] if heading.startswith("g:") else heading)
        while own in self.columns or known:
            own, known = f"{own} (other)", None
        self._sources[self._add(own, [at], is_private)] = [at]

    def _bind(self, field: str, rules: Sequence[CellRule]) -> list[_BoundRule]:
        bound, sources = [], []
        for rule in rules:
            found = [self._find(pattern) for pattern in (*rule.when, *filter(None, [rule.column]))]
            if all(found):
                at = [positions[0] for positions in found]
                when = list(zip(at, rule.when.values(), strict=False))
                bound.append(_BoundRule(when, rule.value, at[-1] if rule.column else None))
                sources += at
        if bound:
            self._add(field, sources)
        return bound

    def _pair_columns(self) -> list[tuple[int | None, int, int | None, list[str]]]:
        def by_groups(pattern: str) -> dict[tuple[str, ...], int]:
            matches = ((re.fullmatch(pattern, key), at) for at, key in enumerate(self._keys))
            return {match.groups(): at for match, at in matches if match}

        found = []
        for pairs in self._platform.pairs:
            names, visible = by_groups(pairs.name), by_groups(pairs.visible)
            for groups, at in by_groups(pairs.value).items():
                found.append((names.get(groups), at, visible.get(groups), pairs.unset))
                self._used.update(own for own in found[-1][:3] if own is not None)
        return found


def _without_repeats(texts: list[str]) -> list[str]:
    """A short description is often only the start of the long one."""
    if len(texts) != 2:
        return texts
    short, long = sorted(texts, key=len)
    return [long] if _TAG.sub("", short).strip(" .…") in _TAG.sub("", long) else texts


def _by_rules(rules: Sequence[_BoundRule], row: Sequence[str]) -> str:
    for when, value, column in rules:
        if all(_as_code(row[at]) in listed for at, listed in when) and (
            cell := value if column is None else row[column]
        ):
            return cell
    return ""


@lru_cache(1_000)
def _as_code(cell: str) -> str:
    """A spreadsheet may write a platform's code 2 as `2.0` or `2.00E+00`, and -1 as `1-`."""
    code = _CODE.fullmatch(cell)
    return f"{'-' * ('-' in cell)}{code[1]}" if code else cell.casefold()


def _unnamed(value_heading: str) -> str:
    """Names a pair whose file has only its values: `Option1 Value` gives `Option 1`."""
    return re.sub(r"(?i) ?(\d+) value.*", r" \1", value_heading)
