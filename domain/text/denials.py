"""Prose also names what an item lacks, and those words must not find it."""

import re
from functools import cache
from itertools import dropwhile
from typing import NamedTuple

from domain.text.stated_ranges import age_limit_in
from domain.text.terms import health_matters, is_ingredient, terms_of, word_list

LONGEST_DENIED = 6
LONGEST_QUOTED = 200
#: A question about a phrase that begins so is answered from the warnings.
SAFE_FOR = "safe for "
_WORD = re.compile(r"[^\W_]+")
_SENTENCE = re.compile(r"(?:[^.!?\n]+|(?<=\d)\.(?=\d))+")
# Starting with a letter, and not with the word's boundary, makes the scan several times quicker.
_NON = re.compile(r"[Nn](?<!\w.)[Oo][Nn][ -]([^\W\d_]+)")


class ItemWarning(NamedTuple):
    sentence: str
    #: These words follow the cue. Those before it, as in "puppy food, not for cats", are praise.
    against: str
    #: It is about those who are younger than so many months, or about any age if this is 0.
    below: float


def warnings_in(text: str) -> list[ItemWarning]:
    """Returns the sentences that say whom or what an item is not for."""
    if not _cautions().search(text.lower()):
        return []
    return [
        ItemWarning(_quoted(sentence), " . ".join(against), _age_below(sentence))
        for sentence in _SENTENCE.findall(text)
        if (against := _cautions().findall(sentence.lower()))
    ]


def sentences_of(text: str) -> list[str]:
    return [*filter(None, map(str.strip, _SENTENCE.findall(text)))]


def is_a_warning(sentence: str) -> bool:
    """Tells whether it warns of anything at all, be it a use, a matter of health or a hazard."""
    return any(cues.search(sentence.lower()) for cues in (_cautions(), _warnings(), _hazards()))


@cache
def _hazards() -> re.Pattern[str]:
    return re.compile(rf"\b(?<!non[ -])(?<!not )(?<!no )(?:{'|'.join(word_list('hazards'))})\b")


def _age_below(sentence: str) -> float:
    return limit.least if (limit := age_limit_in(sentence)) else 0


def sentence_with(phrase: str, text: str) -> str:
    """Returns the first sentence that has all the phrase's words, denied or not, or ""."""
    terms = set(terms_of(phrase))
    return next((_quoted(one) for one in _SENTENCE.findall(text) if terms <= {*terms_of(one)}), "")


def is_denied(phrase: str, sentence: str) -> bool:
    """Tells "No chicken" from "Not for dogs that dislike peas", which promises nothing."""
    listed = (re.split(" n?or |/", one["denied"]) for one in _denials().finditer(sentence))
    starts = (
        terms_of(part)
        for parts in listed
        if " " not in parts[0] or len(parts) == 1
        for part in parts
    )
    return any(terms[: len(terms_of(phrase))] == terms_of(phrase) for terms in starts)


def _quoted(sentence: str) -> str:
    sentence = sentence.strip()
    return sentence if len(sentence) <= LONGEST_QUOTED else f"{sentence[:LONGEST_QUOTED]}…"


@cache
def _cautions() -> re.Pattern[str]:
    uses, cautions, failing, purposes, ends = (
        "|".join(word_list(name)).replace("'", "['’]?")
        for name in ("not_for", "cautions", "failing", "purposes", "ends_of_warnings")
    )
    initials = "".join({cue[0] for cue in f"{uses}|{cautions}|{failing}".split("|")})
    return re.compile(
        rf"\b(?=[{initials}])(?<!non[ -])(?<!not )"
        rf"(?:{uses}|{cautions}|(?:{failing})(?= (?:{purposes})\b))\b"
        rf"((?:(?!\b(?:{ends})\b)[^;]){{0,{LONGEST_QUOTED}}})"
    )


def without_denied_words(text: str) -> str:
    """Leaves only the "Not" of "Not suitable for induction", as far as its phrase goes."""
    return _denials().sub(_kept, text)


def with_non_joined(text: str) -> str:
    """Writes "non-clumping" as one word, so that it does not say "clumping"."""
    return _NON.sub(r"non\1", text)


def ruled_out_by(text: str) -> str:
    """Returns what the text plainly says that an item is not, or is not for.

    That is much less than it denies: "won't leak in rain" and "no blisters" are promises.
    """
    excluded = map("".join, _exclusions().findall(text))
    return " . ".join([*_NON.findall(text), *excluded, *_warned_against(text.lower())])


def _warned_against(text: str) -> list[str]:
    """A warning about health counts however it is worded: "If pregnant, ask your doctor"."""
    named = [word for word in health_matters() if word in text]
    sentences = filter(_warnings().search, _SENTENCE.findall(text)) if named else ()
    return [word for sentence in sentences for word in named if word in sentence]


@cache
def _warnings() -> re.Pattern[str]:
    cues = "|".join(word_list("warnings")).replace("'", "['’]?")
    return re.compile(rf"\b(?:{cues})\b")


def referred_to_by(text: str) -> str:
    """Returns "a fitted sheet" for "Pair it with a fitted sheet", which is another product."""
    return " . ".join(_referrals().findall(text))


@cache
def _referrals() -> re.Pattern[str]:
    cues = word_list("referrals")
    initials = "".join({cue[0] for cue in cues})
    return re.compile(rf"\b(?=[{initials}])(?:{'|'.join(cues)}) ([\w -]{{1,60}})", re.IGNORECASE)


def _kept(denial: re.Match[str]) -> str:
    """What people avoid is denied only right after the cue, or in a list that starts there.

    "Not suitable for nut allergies" must still say "nut".
    """
    first, *later = _WORD.findall(denial["denied"]) or [""]
    if is_ingredient(first) and later[:1] in (["or"], ["nor"]):
        later = [*dropwhile(lambda word: word in ("or", "nor") or is_ingredient(word), later)]
    return " ".join([denial["cue"], *filter(is_ingredient, later)])


@cache
def _denials() -> re.Pattern[str]:
    cues, ends, idioms = (
        "|".join(word_list(name)).replace("'", "['’]?")
        for name in ("denials", "ends_of_denials", "no_denials")
    )
    word = rf"(?!(?:{ends})\b)\w+(?:(?:['’-]|(?<=\d)\.(?=\d))\w+)*"
    return re.compile(
        rf"\b(?P<cue>{cues})[ -](?!(?:{idioms})\b)"
        rf"(?P<denied>{word}(?:[ /]{word}){{0,{LONGEST_DENIED - 1}}})",
        re.IGNORECASE,
    )


@cache
def _exclusions() -> re.Pattern[str]:
    """The phrase must end soon, since "not for children under 3" still suits most children."""
    uses, qualities, ends, limits = (
        "|".join(word_list(name)).replace("'", "['’]?")
        for name in ("not_for", "is_not", "ends_of_denials", "limits_of_denials")
    )
    word = rf"(?!(?:{ends}|{limits})\b)[^\W\d_]+\b"
    initials = "".join({cue[0] for cue in word_list("not_for") + word_list("is_not")})
    return re.compile(
        rf"\b(?=[{initials}])(?<!non[ -])(?<!not )"
        rf"(?:(?:{uses}) ({word}(?:[ /-]{word}){{0,3}})"
        rf"|(?<!do )(?<!does )(?<!will )(?:{qualities}) ({word}(?:[ /-]{word})?))"
        rf"(?![\w-]| (?!(?:{ends})\b)\w)",
        re.IGNORECASE,
    )
