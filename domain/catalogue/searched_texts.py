"""This module sorts an item's words into fields, by how much they say about what the item is."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from domain.catalogue.allergen_lists import allergen_keys
from domain.catalogue.criteria import Value
from domain.catalogue.definition import LIST_MARK, Definition
from domain.catalogue.items import Catalogue
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import IndexedField, Place
from domain.text.denials import referred_to_by, ruled_out_by
from domain.text.terms import (
    accessory_in,
    divides_kinds,
    first_parts_of_compounds,
    lists_absences,
    stem,
    subjects_of_kind,
    terms_of,
    words_in,
)

#: Descriptions share this many characters of the index equally, which bounds its memory.
MOST_SEARCHED = 60_000_000
#: What follows one of these in a name is not what the item is: "Case for iPhone".
_BEFORE_ITS_USE = re.compile(r" (?:for|fits|to fit|compatible) ", re.IGNORECASE)
_AFTER_THE_HEAD = re.compile(r" (?:with|w/|in|by|from|[-–—]) |[(|,:]", re.IGNORECASE)
#: A semi-automatic is no automatic, so the prefix stays part of the word.
_HALF = re.compile(r"\b(semi)[- ]", re.IGNORECASE)
_DIGITS = frozenset("0123456789")
_BETWEEN_KINDS = re.compile(r" and | or |[&+/|,>()]", re.IGNORECASE)


class ItemTexts:
    """An English name ends with its head, which says what the thing is: "helmet mirror"."""

    def __init__(self, catalogue: Catalogue) -> None:
        definition, items = catalogue.definition, catalogue.items
        keys = kind_keys(definition)
        kinds = [LIST_MARK.join([str(item.specs.get(key, "")) for key in keys]) for item in items]
        about = {kind: " ".join(subjects_of_kind(kind)) for kind in {*kinds}}
        of_kind = {kind: " ".join(heads_of_kind(kind)) for kind in {*kinds}}
        kind_heads = _terms(" ".join(of_kind.values()))
        starts = [_BEFORE_ITS_USE.split(item.name, 1)[0] for item in items]
        cores = [_AFTER_THE_HEAD.split(start, 1)[0] for start in starts]
        accessories = list(map(accessory_in, cores))
        heads = [own or _head(core) for own, core in zip(accessories, cores, strict=True)]
        of_head = {head: _terms(head) for head in {*heads}}
        #: This counts the names that end with each term.
        self.heads = Counter(term for head in heads for term in of_head[head])
        # A last word may be a colour. The others qualify it only if it is a kind or accessory.
        is_sure = [
            not kind_heads.isdisjoint(of_head[head]) or bool(accessory)
            for head, accessory in zip(heads, accessories, strict=True)
        ]
        telling = ["" if sure else start for start, sure in zip(starts, is_sure, strict=True)]
        rests = [
            " ".join([i.name[len(t) :], *i.aliases, *first_parts_of_compounds(i.name)])
            for i, t in zip(items, telling, strict=True)
        ]
        descriptions = searched_descriptions(catalogue)
        denied = [
            ruled_out_by(f"{i.name}. {text}") for i, text in zip(items, descriptions, strict=True)
        ]
        #: This has what each item says that it is not, or is not for.
        self.denied = IndexedField(denied, 1, Place.DESCRIPTION)
        #: This has the other products that each description recommends.
        self.referred = IndexedField([*map(referred_to_by, descriptions)], 1, Place.DESCRIPTION)
        pairs = {kind: _paired_heads(kind) for kind in of_kind}
        own_kinds = [
            _without_the_other(of_kind[kind], pairs[kind], start) if pairs[kind] else of_kind[kind]
            for kind, start in zip(kinds, starts, strict=True)
        ]
        #: These terms end one category only, as "chocolate" ends "Hot chocolate".
        self.ends_of_compounds = _ends_of_compounds(of_kind)
        specs = [item.specs for item in items]
        short = _short_names(set(zip(kinds, heads, strict=True)))
        own_kinds = [own + short.get(kind, "") for own, kind in zip(own_kinds, kinds, strict=True)]
        self.fields = [
            IndexedField(own_kinds, 2, Place.KIND, is_a_list=True),
            IndexedField(heads, 2, Place.HEAD),
            IndexedField(telling, 1.5, Place.NAME),
            IndexedField(rests, 1.5, Place.REST_OF_NAME),
            _specifications(definition, specs),
            IndexedField(
                [about[kind] for kind in kinds], 1.5, Place.SPECIFICATIONS, is_a_list=True
            ),
            IndexedField([" ".join(item.tags) for item in items], 0.8, Place.TAGS, is_a_list=True),
            IndexedField(descriptions, 0.4, Place.DESCRIPTION, is_prose=True),
        ]
        #: In a shop that lists allergens, these fields have all else below the name.
        self.beside_allergens: list[IndexedField] = []
        if lists := allergen_keys(definition):
            self.beside_allergens = [_specifications(definition, specs, lists), *self.fields[-2:]]


def searched_descriptions(catalogue: Catalogue) -> list[str]:
    longest = MOST_SEARCHED // max(catalogue.size, 1)
    return [(item.description or "")[:longest] for item in catalogue.items]


def kind_keys(definition: Definition) -> list[str]:
    """Returns the attribute that is the kind of product, and then those that divide it further."""
    finer = (
        key
        for key, attribute in definition.shown_attributes.items()
        if attribute.open and attribute.type == "enum" and divides_kinds(attribute.label)
    )
    return list(dict.fromkeys([definition.kind, *finer])) if definition.kind else []


def heads_of_kind(kind: str) -> list[str]:
    """Returns "Hoodies" and "Sweatshirts" for "Hoodies & Sweatshirts"."""
    kinds = _BETWEEN_KINDS.split(_HALF.sub(r"\1", kind))
    return list(dict.fromkeys(filter(None, map(_last_word, kinds))))


def _ends_of_compounds(kinds: Collection[str]) -> set[str]:
    """A plural does not count, since "Road shoes" are plainly shoes."""
    parts = {tuple(words_in(part)) for kind in kinds for part in _BETWEEN_KINDS.split(kind)} - {()}
    ending = Counter(stem(part[-1]) for part in parts)
    return {part[-1] for part in parts if len(part) > 1 and ending[part[-1]] == 1}


def _short_names(headed: set[tuple[str, str]]) -> dict[str, str]:
    """Where one of the "Crossbody Bags" is called just a crossbody, they all are."""
    terms = {kind: [*map(stem, words_in(kind))] for kind in {kind for kind, _ in headed}}
    kinds_with = Counter(term for own in terms.values() for term in set(own))
    return {
        kind: f" {head}"
        for kind, head in headed
        if terms[kind][-2:-1] == [term := stem(head.casefold())] and kinds_with[term] == 1
        if not _BETWEEN_KINDS.search(kind.strip(LIST_MARK))
    }


def _paired_heads(kind: str) -> list[set[str]]:
    """Returns the terms of each category that joins two things, as "Canvas & Easels" does."""
    joined = (part for part in re.split("[|>]", kind) if "&" in part or " and " in part)
    return [_terms(" ".join(heads_of_kind(part))) for part in joined]


def _without_the_other(heads: str, pairs: list[set[str]], name: str) -> str:
    """Under "Canvas & Easels", what is called a canvas is no easel."""
    own = _terms(name)
    others = {term for pair in pairs if pair & own for term in pair - own}
    return " ".join(head for head in heads.split() if others.isdisjoint(terms_of(head)))


def variant_fields(definition: Definition, table: VariantTable) -> list[IndexedField]:
    """Returns the fields of the variants' own words, if any has some."""
    specs = [variant.specs for variant in table.variants] if table.columns else []
    field = _specifications(definition, specs)
    return [field] if any(field.texts) else []


def _specifications(
    definition: Definition, specs: Sequence[Mapping[str, Value]], but_for: Collection[str] = ()
) -> IndexedField:
    shown = definition.shown_attributes.items()
    keys = [key for key, one in shown if one.type in ("enum", "text") and key not in but_for]
    lead = {key: "free from " * lists_absences(definition.attributes[key].label) for key in keys}
    texts = [
        " . ".join([_listed(lead[key], own[key]) for key in keys if key in own]) for own in specs
    ]
    return IndexedField(texts, 1.5, Place.SPECIFICATIONS, is_a_list=True)


def _listed(lead: str, cell: Value) -> str:
    """Under "Free from", the value Nuts must not count as a mention of nuts."""
    return lead + str(cell).replace(LIST_MARK, f" . {lead}") if lead else str(cell)


def _head(name: str) -> str:
    """Returns the last word, but for a size or a number: "Salt" for "Pink Salt 200g"."""
    words = name.split()
    while len(words) > 1 and not _DIGITS.isdisjoint(words[-1]):
        words.pop()
    return words[-1] if words else ""


def _last_word(text: str) -> str:
    return text.rstrip().rpartition(" ")[2]


def _terms(text: str) -> set[str]:
    return set(map(stem, words_in(text)))
