"""Every phrase that a recommender understands, gathered from its definition."""

from collections import Counter
from collections.abc import Iterator
from itertools import product, takewhile

from domain.catalogue.criteria import DIRECTIONS, Value
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import Attribute, Definition, ProductAttribute, UserAttribute, fold
from domain.language.rules.english import (
    BARRIERS,
    BUDGET_WORDS,
    FILLERS,
    INTERCHANGEABLE,
    NEGATIONS,
    SIZES,
    VAGUE,
)
from domain.language.rules.mentions import Kind, Sense
from domain.language.rules.phrases import Phrases, spelled_out
from domain.language.rules.properties import everyday_senses
from domain.language.rules.shop_cues import SECOND_HAND
from domain.language.rules.words import root, split
from domain.text.terms import broader_than, stem, synonyms_of, terms_of

#: This is the sense of a phrase that the definition declares to be no wish.
NEUTRAL = Sense("", "name", vague=True)
_SHORTEST_ROOT = 4


class Phrasebook:
    def __init__(self, definition: Definition) -> None:
        self.phrases: Phrases[Sense] = Phrases(definition.vocabulary.alike)
        self.phrases.barriers.update(map(stem, BARRIERS | NEGATIONS))
        #: The speller mends a typo into one of the targets, and leaves the known words as they are.
        self.targets = {definition.noun}
        self.known: set[str] = set().union(*definition.vocabulary.alike.values())
        for phrase in spelled_out(definition.vocabulary.neutral):
            self.known.update(self.phrases.add(phrase, NEUTRAL))
        for phrase, sense in _senses(definition):
            words = self.phrases.add(phrase, sense)
            if len(words) == 1 and sense.kind == "value" and not (sense.weak or sense.vague):
                self.phrases.barriers.add(stem(words[0]))
            # A slip is likelier another word than a minor word of a long phrase.
            (self.targets if len(words) <= 2 and not sense.weak else self.known).update(words)
        for need in (one for one in definition.vocabulary.needs if not one.beside):
            for phrase in spelled_out(need.phrases):
                self._keep_values_within(phrase)
        self.needs_in_context = [one for one in definition.vocabulary.needs if one.beside]
        #: These phrases count only beside a wish. Each has its place among those needs.
        self.contexts: Phrases[int] = Phrases(definition.vocabulary.alike)
        for place, need in enumerate(self.needs_in_context):
            for phrase in spelled_out(need.phrases):
                self.known.update(self.contexts.add(phrase, place))
        #: Another form of a one-word value or label has its senses: "moderately", "cheapest".
        self.by_root = dict(self._roots(definition))
        #: These phrases count only in questions. Each has its place among the concerns.
        self.concerns: Phrases[int] = Phrases(definition.vocabulary.alike)
        for place, concern in enumerate(definition.vocabulary.concerns):
            for phrase in spelled_out(concern.phrases):
                self.known.update(self.concerns.add(phrase, place))
        #: These are the glossary's terms, by the stems of each spelling.
        self.glossary = {
            tuple(split(phrase).stems): term
            for term in definition.vocabulary.glossary
            for phrase in spelled_out([term])
        }

    def _keep_values_within(self, phrase: str) -> None:
        """The longest phrase wins, so a need's "ice hockey" must still mean what "hockey" does."""
        words = split(phrase)
        if len(words.texts) < 2 or any(s.kind != "need" for s in self.phrases.longest(words, 0)[1]):
            return
        # What follows a negation is not wished for: "4K with no crop".
        for word in takewhile(lambda word: word not in NEGATIONS, words.texts):
            for sense in self.phrases.longest(split(word), 0)[1]:
                if sense.kind == "value" and not sense.vague:
                    self.phrases.add(phrase, sense)

    def _roots(self, definition: Definition) -> Iterator[tuple[str, tuple[Sense, ...]]]:
        for attribute in _spoken_of(definition):
            for word in (fold(attribute.label), *attribute.spellings):
                if word.isalpha() and len(word) >= _SHORTEST_ROOT and word not in VAGUE:
                    _, senses = self.phrases.longest(split(word), 0)
                    forms = (
                        word,
                        f"{word}er",
                        f"{stem(word)}er",
                        f"{word}est",
                        f"{word}ish",
                        word.removesuffix("able"),
                    )
                    yield from ((root(form), senses) for form in forms)


def _senses(definition: Definition) -> Iterator[tuple[str, Sense]]:
    attributes = _spoken_of(definition)
    written = [pair for attribute in attributes for pair in _written_senses(attribute)]
    yield from written
    # A synonym is put there on purpose, so it wins over a value that is spelled the same.
    taken = {phrase for phrase, _ in written} | {*spelled_out(definition.vocabulary.neutral)}
    taken = {phrase.lower().replace("-", " ") for phrase in taken}
    uses = Counter(spelling for a in attributes if _is_listed(a) for spelling in a.spellings)
    value_terms = set(map(terms_of, uses))
    in_labels = Counter(word for a in attributes for word in fold(a.label).split())
    for attribute in attributes:
        is_boolean = _type_of(attribute) == "boolean"
        name = _sense(attribute, "yes") if is_boolean else Sense(attribute.key, "name")
        if isinstance(attribute, UserAttribute) and attribute.is_yes_or_no:
            name = Sense(attribute.key, "value", "yes")
        for phrase in (attribute.key, attribute.label, *spelled_out(attribute.names)):
            yield phrase, name
        others = [] if definition.is_budget(attribute.key) else _others(fold(attribute.label))
        yield from ((phrase, name) for phrase in others if phrase not in taken)
        if is_boolean and definition.word_attributes:
            # What is marked vegan suits a vegetarian, and so may the rest.
            broader = (word for word in broader_than(attribute.label) if not in_labels[word])
            yield from ((word, name._replace(weak=True)) for word in broader if word not in uses)
        if _is_listed(attribute):
            for spelling, value in attribute.spellings.items():
                says_little = len(spelling) < 2 or spelling.replace(".", "").isdigit()
                is_common = spelling in VAGUE and not _is_a_size(attribute)
                vague = says_little or spelling in taken or is_common or uses[spelling] > 1
                sense = Sense(attribute.key, "value", value, vague)
                if spelling == "new" and not SECOND_HAND.isdisjoint(attribute.spellings):
                    # "A new guitar" may only mean another one.
                    sense = sense._replace(vague=False, weak=True)
                yield spelling, sense
                others = _others(spelling)
                # "Eye-tracking autofocus" is "eye tracking" too. One word alone may mean anything.
                short = spelling.replace("-", " ").removesuffix(f" {fold(attribute.label)}")
                others += [short] if " " in short and len(short) < len(spelling) else []
                if _is_a_size(attribute) and "-" in value:  # Folding takes the dash out of "6-12m".
                    others.append(value)
                if definition.word_attributes:
                    others += map(" ".join, synonyms_of(terms_of(spelling)))
                yield from ((p, sense) for p in others if p not in taken and p not in uses)
        elif _type_of(attribute) != "text":
            for value, label in attribute.labels.items():
                yield label, _sense(attribute, value)
        everyday = list(everyday_senses(attribute, _type_of(attribute)))
        said = {phrase for phrase, _ in everyday}
        derived = [pair for pair in _derived_senses(attribute, name) if pair[0] not in said]
        for phrase, sense in (*everyday, *derived):
            # "Budget" is about money, even where some value is called "Budget class".
            is_of_money = phrase in BUDGET_WORDS and not definition.is_budget(attribute.key)
            is_free = phrase not in taken and phrase not in uses and not is_of_money
            # Where Duvets are a value, "duvet" is no hint at Duvet Covers.
            is_free &= not (sense.weak and terms_of(phrase) in value_terms)
            if is_free and in_labels[phrase] < 2:
                yield phrase, sense
    yield from _budget_senses(definition)
    for need in (one for one in definition.vocabulary.needs if not one.beside):
        senses = [Sense(read_condition(w, definition).attribute, "need", w) for w in need.wishes]
        yield from product(spelled_out(need.phrases), senses)
    for subject, patterns in definition.vocabulary.unrecorded.items():
        for phrase in (subject, *spelled_out(patterns)):
            yield phrase, Sense("", "unrecorded", subject)


def _spoken_of(definition: Definition) -> list[Attribute]:
    products = definition.product_attributes.values()
    # The parts of a category path must all hold, as in "men's jackets", so they are searched for.
    path = definition.kind if definition.word_attributes else None
    own = (one for one in products if not (one.internal or (one.multiple and one.key == path)))
    return [*definition.user_attributes.values(), *own]


def _others(phrase: str) -> list[str]:
    """Returns what else English says for a value or a label: "gray" for "grey"."""
    return [other for group in INTERCHANGEABLE if phrase in group for other in group]


def _written_senses(attribute: Attribute) -> Iterator[tuple[str, Sense]]:
    for value in {**attribute.synonyms, **attribute.hints}:
        sense = _sense(attribute, value)
        hints = dict.fromkeys(spelled_out(attribute.hints.get(value, [])), True)
        for phrase in spelled_out(attribute.synonyms.get(value, [])):
            yield phrase, sense._replace(partial=True) if hints.pop(phrase, False) else sense
        yield from ((phrase, sense._replace(weak=True)) for phrase in hints)
    for value, patterns in attribute.occasions.items():
        sense = _sense(attribute, value)._replace(weak=True, occasion=True)
        yield from ((phrase, sense) for phrase in spelled_out(patterns))


def _derived_senses(attribute: Attribute, name: Sense) -> Iterator[tuple[str, Sense]]:
    """What English makes of labels and values, for a definition that has no vocabulary."""
    kind, label = _type_of(attribute), fold(attribute.label)
    first, _, rest = label.partition(" ")
    if kind == "boolean" and first in ("has", "is", "with") and rest:
        yield rest, name
    elif kind == "boolean" and not attribute.synonyms:
        yield from _from_feature(label, name)
    elif kind == "enum" and _is_a_size(attribute):
        for spelling, value in attribute.spellings.items():
            alike = (other for group in SIZES if spelling in group for other in group)
            yield from ((one, Sense(attribute.key, "value", value, len(one) < 2)) for one in alike)
    elif kind == "enum" and not (attribute.synonyms or attribute.ordered):
        # "Asian" hints at "Asian Oriental", if no other value has that word.
        in_values = Counter(word for spelling in attribute.spellings for word in spelling.split())
        for spelling, value in attribute.spellings.items():
            word, _, others = spelling.partition(" ")
            if (
                others
                and in_values[word] == 1
                and len(word) > 3
                and word.isalpha()
                and word not in VAGUE | FILLERS
            ):
                yield word, Sense(attribute.key, "value", value, weak=True)
    elif kind == "number":
        # "Battery range" is called "battery" and "range" too.
        quantity, _, per = label.partition(" per ")
        parts = [word for word in quantity.split() if word not in (*VAGUE, "max", "min")]
        # The "night" of "price per night" names the price only as "per night" or "a night".
        parts += [f"per {per}", f"a {per}"] if per else []
        if rest and not attribute.names:
            yield from ((word, name) for word in parts if len(word) > 2 and word not in FILLERS)


def _from_feature(label: str, feature: Sense) -> Iterator[tuple[str, Sense]]:
    """ "Safe for pets" is said as "pet safe" too, and "flowering" hints at "flowers indoors"."""
    quality, has_object, what = label.partition(" for ")
    if has_object:
        yield from ((f"{what} {word}", feature) for word in (quality, "friendly"))
        yield what, feature._replace(weak=True)
    word, _, rest = label.partition(" ")
    # The first word of "built in" or "easy to clean" says nothing alone.
    if rest and " " not in rest and len(rest) > 3 and len(word) > 3 and word not in VAGUE:
        yield from ((hint, feature._replace(weak=True)) for hint in (word, f"{stem(word)}ing"))


def _budget_senses(definition: Definition) -> Iterator[tuple[str, Sense]]:
    if not (budget := definition.budget):
        return
    groups: list[tuple[list[str], Kind, Value]] = [
        ([phrase], "name", "") if value == "name" else ([phrase], _degree_kind(value), value)
        for phrase, value in BUDGET_WORDS.items()
    ]
    if budget.bundle:
        groups.append((budget.bundle.bare_synonyms, "bare", True))
        groups.append((budget.bundle.bundled_synonyms, "bare", False))
    if budget.second_hand:
        groups.append((budget.second_hand.synonyms, "second_hand", True))
    for patterns, kind, value in groups:
        for phrase in spelled_out(patterns):
            yield phrase, Sense(budget.attribute, kind, value)


def _degree_kind(value: str) -> Kind:
    return "direction" if value in DIRECTIONS else "shift"


def _type_of(attribute: Attribute) -> str:
    return attribute.type if isinstance(attribute, ProductAttribute) else "user"


def _is_a_size(attribute: Attribute) -> bool:
    """Among the sizes in a shop's file, "large" is a value and no loose word."""
    is_open = isinstance(attribute, ProductAttribute) and attribute.open
    return is_open and fold(attribute.label).split()[-1:] in (["size"], ["sizes"])


def _is_listed(attribute: Attribute) -> bool:
    return _type_of(attribute) in ("user", "enum")


def _sense(attribute: Attribute, value: str) -> Sense:
    if _type_of(attribute) == "boolean":
        return Sense(attribute.key, "value", value == "yes")
    if _type_of(attribute) == "number":
        return Sense(attribute.key, _degree_kind(value), value)
    return Sense(attribute.key, "value", value)
