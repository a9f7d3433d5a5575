"""This module turns examples into what the tagger sees and should say, by the reader's rules."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

import domain.catalogue
from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Catalogue
from domain.files.items import read_items
from domain.language.rules.lexicon import Lexicon
from domain.language.rules.scanning import scan
from domain.language.rules.words import split
from domain.language.tagging.features import FINDINGS, finding_rows, shape
from domain.language.tagging.labels import Act, Change, Emphasis, Role, Side
from training.examples import EXAMPLES, Piece, read_examples

_PLACES = (Path(__file__).with_name("advisors"), Path(domain.catalogue.__path__[0], "shipped"))
_SENTENCE_SIGNS = frozenset(".,?!")


class Token(NamedTuple):
    """A token is one word of an example. Its last fields are its labels, in the order of `Tags`."""

    word: str
    finding: int
    act: Act
    role: Role
    side: Side
    change: Change
    emphasis: Emphasis
    begins: bool


def encoded_examples(pattern: str = "*") -> Iterator[list[Token]]:
    """Yields the examples of the files whose names match the pattern."""
    for folder in sorted(EXAMPLES.iterdir()):
        catalogue = _catalogue(folder.name)
        for path in sorted(folder.glob(f"{pattern}.txt")):
            yield from filter(None, (_encode(pieces, catalogue) for pieces in read_examples(path)))


def _catalogue(key: str) -> Catalogue:
    folder = next(place / key for place in _PLACES if (place / key).exists())
    definition = read_definition((folder / "recommender.toml").read_text("utf-8"))
    items = read_items((folder / "items.csv").read_bytes(), Catalogue(definition, [])).changed
    return Catalogue(definition, items)


def _encode(pieces: list[Piece], catalogue: Catalogue) -> list[Token]:
    prefixes = list(accumulate(piece.text for piece in pieces))
    words, mentions = scan(prefixes[-1], catalogue)
    owners: list[int] = []
    for number, prefix in enumerate(prefixes):
        owners += [number] * (len(split(prefix).texts) - len(owners))
    for mention in mentions:
        # The rules' phrase may be longer than the mark in it, and is one mention all the same.
        inside = owners[mention.start : mention.end]
        if len(marked := {at for at in inside if pieces[at].role != Role.IRRELEVANT}) == 1:
            owners[mention.start : mention.end] = [*marked] * len(inside)
    findings = finding_rows(words, mentions, catalogue.definition, catalogue.index(Lexicon).maker)
    return [
        Token(shape(word), findings[at], *piece[1:], is_marked and owners[at] not in owners[:at])
        for at, word in enumerate(words.texts)
        for piece in [pieces[owners[at]]]
        for is_marked in [piece.role != Role.IRRELEVANT]
    ]


class Varier:
    """A varier makes new forms of the examples, so that the tagger learns wording, not things."""

    def __init__(self, examples: list[list[Token]], rng: random.Random) -> None:
        self._examples, self._rng = examples, rng
        self._english = [tokens for tokens in examples if tokens[0].act not in _ALONE]
        self._alike: defaultdict[object, list[list[Token]]] = defaultdict(list)
        for tokens in examples:
            for run in _runs(tokens):
                if key := _swap_key(run):
                    self._alike[key].append(run)

    def epoch(self) -> list[list[Token]]:
        rng, varied = self._rng, []
        for tokens in self._examples:
            tokens = [token for run in _runs(tokens) for token in self._swapped(run)]
            if tokens[0].act not in _ALONE and rng.random() < 0.15:
                stop = [tokens[-1]._replace(word=rng.choice(".,;"), **_UNMARKED)]
                ends = not tokens[-1].word.isalnum()
                tokens = [*tokens, *([] if ends else stop), *rng.choice(self._english)]
            chance = rng.random()
            if chance < 0.1:
                tokens = [token for token in tokens if token.word not in _SENTENCE_SIGNS] or tokens
            elif chance < 0.3 and tokens[-1].word in _SENTENCE_SIGNS:
                tokens = tokens[:-1] or tokens
            elif chance < 0.4 and tokens[-1].word.isalnum():
                tokens = [*tokens, tokens[-1]._replace(word=".", **_UNMARKED)]
            varied.append(tokens)
        return varied

    def _swapped(self, run: list[Token]) -> list[Token]:
        """Puts another mention of the same kind, often of another product, in this one's place."""
        if not (key := _swap_key(run)) or self._rng.random() > 0.3:
            return run
        return [
            run[0]._replace(word=other.word, finding=other.finding, begins=run[0].begins and not at)
            for at, other in enumerate(self._rng.choice(self._alike[key]))
        ]


_ALONE = (Act.FOREIGN, Act.NOISE)
_UNMARKED = {
    "finding": 1,
    "role": Role.IRRELEVANT,
    "side": Side.PLAIN,
    "change": Change.USUAL,
    "emphasis": Emphasis.NORMAL,
    "begins": False,
}
#: These findings are interchangeable whatever their role. What the others mean is in their words.
_SWAPPED = frozenset(
    FINDINGS.index(name) for name in ("maker", "choice", "feature", "use", "item", "money", "text")
)


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """Cuts an example where a mention of the rules, or a mark, begins or ends."""
    cuts = (
        at > 0 and (token.begins or not token.finding & 2 or token.role != tokens[at - 1].role)
        for at, token in enumerate(tokens)
    )
    numbered = zip(accumulate(cuts), tokens, strict=True)
    return [[token for _, token in run] for _, run in groupby(numbered, lambda pair: pair[0])]


def _swap_key(run: list[Token]) -> object:
    finding = run[0].finding // 4
    is_swapped = finding in _SWAPPED and not run[0].finding & 2 and len(run) <= 4
    return (finding, run[0].role == Role.IRRELEVANT) if is_swapped else None
