"""All that a message is looked up in: phrases, units, the items' names, and a speller."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from domain.catalogue.items import Catalogue
from domain.catalogue.word_search import WordSearch
from domain.language.rules.english import CHATTER
from domain.language.rules.measures import units_of
from domain.language.rules.mentions import Naming, Unit
from domain.language.rules.names import NameIndex, maker_of
from domain.language.rules.phrasebook import Phrasebook
from domain.language.rules.phrases import Phrases
from domain.language.rules.typos import Speller

T = TypeVar("T")

_LONGEST_SEARCHED = 12
_in_use: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


class Lexicon:
    def __init__(self, catalogue: Catalogue) -> None:
        definition = catalogue.definition
        names = tuple((item.name, *item.aliases) for item in catalogue.items)
        self._book = _shared(definition.model_dump_json(), lambda: Phrasebook(definition))
        self.phrases, self.glossary = self._book.phrases, self._book.glossary
        self.by_root, self.concerns = self._book.by_root, self._book.concerns
        self.needs_in_context, self.contexts = self._book.needs_in_context, self._book.contexts
        self.names = _shared(names, lambda: NameIndex(names))
        self.maker = maker_of(catalogue)
        self.units: Phrases[Unit] = Phrases(definition.vocabulary.alike)
        targets, known = self._book.targets | self.names.words, set(self._book.known)
        for phrase, unit in units_of(catalogue):
            (known if unit.currency else targets).update(self.units.add(phrase, unit))
        self._texts = catalogue.index(WordSearch) if definition.word_attributes else None
        if self._texts:  # Any slip that is mended into an item's word may then be searched for.
            known.update(self._texts.words, CHATTER)
        self.speller = Speller(targets, known)

    def is_one_name(self, phrase: str) -> bool:
        """Tells whether the phrase is the whole name of one item, and describes no other."""
        named = Naming(tuple(self.names.called_in_full(phrase)), "exact")
        return len(named.items) == 1 and not self.is_searched(phrase, named)

    def is_searched(self, phrase: str, naming: Naming) -> bool:
        """Tells whether what may be a name is rather words to search for, as "sofa" is."""
        words = phrase.split()
        if not self._texts or len(words) > _LONGEST_SEARCHED:
            return False
        if phrase.isalpha() and not self._texts.knows(phrase):
            words = [phrase := self._texts.mended(phrase.lower()) or phrase]
        are_plain = all(word.isalpha() and self._texts.knows(word) for word in words)
        if not (are_plain or self._texts.knows(phrase)):
            return False
        return naming.fit != "exact" or self._texts.is_generic(phrase, naming.items[0])


def _shared(source: Hashable, build: Callable[[], T]) -> T:
    """A catalogue takes the slow parts over from the one that it replaces, if they still hold."""
    if (part := _in_use.get(source)) is None:
        part = _in_use[source] = build()
    return cast(T, part)
