"""Finding where a message names an item."""

import re

from domain.catalogue.criteria import Value
from domain.catalogue.items import Catalogue
from domain.language.rules.english import MEASURES
from domain.language.rules.lexicon import Lexicon
from domain.language.rules.mentions import Mention, Naming
from domain.language.rules.names import MARKS, MOST_CANDIDATES, ROMAN, key_of
from domain.language.rules.words import Words

_LONGEST_NAME, _LONGEST_SERIES = 10, 2
_MODEL_CODE = re.compile(r"[a-z]{1,5}\d{1,4}[a-z\d]{0,8}|\d{1,4}[a-jl-oq-rt-z]\d?")
_BESIDE_A_NAME = frozenset({"the", "or", "vs", "versus", "than", "compare", "", "?"})
_SHORTEST_PLAIN_NAME = 6


class NameFinder:
    def __init__(self, catalogue: Catalogue, lexicon: Lexicon, words: Words) -> None:
        self._catalogue = catalogue
        self._index = lexicon.names
        self._maker = lexicon.maker
        self._words = words

    def find(self, start: int, earlier: list[Mention]) -> Mention | None:
        """The name at `start`, reaching back over the maker and the series that precede it."""
        words = self._words
        if words.texts[start][:2] not in self._index.openings or words.continues(start):
            return None
        end, items = self._longest(start)
        code_end = self._end_of_code(start, max(end, start + 1))
        if not items and code_end == start + 1:
            return None
        first, maker = self._lead_in(start, earlier)
        key = key_of("".join(words.texts[start:code_end]))
        if words.at(start) == "a" and not words.continues(start + 1) and first > 0 and not maker:
            return None
        if items and end == code_end:
            if not (maker or self._stands_alone(start, end, key)):
                return None
            own = self._made_by(maker, items)
            return self._mention(first, end, own or items, exact=len(own) == 1, known=bool(own))
        if not items and not _MODEL_CODE.fullmatch(key):
            return None
        if family := self._made_by(maker, self._index.beginning(key)):
            return self._mention(first, code_end, family, exact=False, known=True)
        near = self._made_by(maker, [*items, *self._index.resembling(key)])
        if maker or near:
            return self._mention(first, code_end, near, exact=False, known=False)
        return None

    def find_unlisted(self, start: int, earlier: list[Mention]) -> Mention | None:
        """Finds a code that follows a maker, and that no item has."""
        if not earlier or earlier[-1].end < start - _LONGEST_SERIES:
            return None
        first, maker = self._lead_in(start, earlier)
        if not maker:
            return None
        end = self._end_of_code(start, start + 1)
        code = "".join(self._words.texts[start:end])
        # Small or round numbers after a maker are budgets: "canon 1300", "sony 4500".
        if code.isdecimal() and int(code) > 3000 and int(code) % 500:
            items = self._made_by(maker, self._index.numbered(code))
            return (
                self._mention(first, end, items, exact=len(items) == 1, known=True)
                if items
                else None
            )
        if _MODEL_CODE.fullmatch(code):
            return self._mention(first, end, [], exact=False, known=False)
        return None

    def _longest(self, start: int) -> tuple[int, list[int]]:
        words = self._words
        best: tuple[int, list[int]] = (start, [])
        squashed = ""
        for at in range(start, min(start + _LONGEST_NAME, len(words.texts))):
            word = "plus" if words.texts[at] == "+" else words.texts[at].replace(".", "")
            fits = len(word) < 4 or word in self._index.words or word in MARKS or word.isdigit()
            if not word.isalnum() or not (at == start or fits or words.glued[at]):
                break
            squashed += word
            items = self._index.called(key_of(squashed))
            if not items and word.endswith("s") and len(word) > 2:  # This is "the Zf's".
                items = self._index.called(key_of(squashed[:-1]))
            if items and self._may_end(at + 1) and not (best[1] and self._begins_a_phrase(at)):
                best = (at + 1, items)
        return best

    def _begins_a_phrase(self, at: int) -> bool:
        """The last words of "the R6 II I saw" and "is the RX100 V a good one?" are no numerals."""
        words = self._words
        is_a_word = words.at(at) in ("i", "a") and not words.glued[at]
        return is_a_word and words.at(at - 1) not in MARKS and words.at(at + 1).isalpha()

    def _may_end(self, end: int) -> bool:
        """In "R5 2 years old" the 2 is no generation."""
        words = self._words
        is_loose_number = words.at(end - 1).isdigit() and not words.glued[end - 1]
        counts = end < len(words.stems) and words.stems[end] in MEASURES
        return not (is_loose_number and counts)

    def _end_of_code(self, start: int, end: int) -> int:
        """Takes in what makes a name another one: more letters, digits or a generation."""
        words = self._words
        while end < start + _LONGEST_NAME:
            word = words.at(end)
            has_number = any(part.isdigit() for part in words.texts[start:end])
            is_generation = word in ROMAN or word in MARKS or (len(word) == 1 and word.isdigit())
            is_part = words.continues(end) and (len(word) < 5 or word in MARKS)
            if not (is_part or (has_number and is_generation and self._may_end(end + 1))):
                break
            end += 1
        return end

    def _stands_alone(self, start: int, end: int, key: str) -> bool:
        """A name without a number may be an ordinary word, so its surroundings must vouch."""
        if not key.isalpha() or (end > start + 1 and len(key) >= _SHORTEST_PLAIN_NAME):
            return True
        before, after = self._words.at(start - 1), self._words.at(end)
        vouched = before == "the" or (before in _BESIDE_A_NAME and after in _BESIDE_A_NAME)
        vouched |= end > start + 1 and before in ("my", "an")
        return len(key) > 1 and vouched

    def _lead_in(self, start: int, earlier: list[Mention]) -> tuple[int, Value | None]:
        """Returns where the maker and the series before a model begin, and which maker it is."""
        maker, last = None, earlier[-1] if earlier else Mention(0, 0)
        for _ in range(_LONGEST_SERIES + 1):
            made = [s.value for s in last.senses if s.attribute == self._maker and s.value]
            if last.end == start and made:
                start, maker = last.start, made[0]
                break
            if last.end >= start or self._words.at(start - 1) not in self._index.words:
                break
            start -= 1
        return start, maker

    def _made_by(self, maker: Value | None, items: list[int]) -> list[int]:
        if maker is None or self._maker is None:
            return items
        column = self._catalogue.columns[self._maker]
        return [item for item in items[:1000] if column.at(item) in (maker, None)]

    def _mention(
        self, start: int, end: int, items: list[int], *, exact: bool, known: bool
    ) -> Mention:
        candidates = tuple(dict.fromkeys(items[: 2 * MOST_CANDIDATES]))[:MOST_CANDIDATES]
        naming = Naming(candidates, "exact" if exact else "partial" if known else "unknown")
        return Mention(start, end, naming=naming)
