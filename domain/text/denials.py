"""Prose also names what an item lacks, and those words must not find it."""

import re
from functools import cache

from domain.text.terms import health_matters, is_allergen, is_avoided, word_list

LONGEST_DENIED = 6
_WORD = re.compile(r"[^\W_]+")
_SENTENCE = re.compile(r"[^.!?\n]+")
# Starting with a letter, and not with the word's boundary, makes the scan several times quicker.
_NON = re.compile(r"[Nn](?<!\w.)[Oo][Nn][ -]([^\W\d_]+)")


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
    """What people avoid is denied only by the word before it.

    "Not suitable for nut allergies" must still say "nut".
    """
    later = _WORD.findall(denial["denied"])[1:]
    return " ".join([denial["cue"], *(w for w in later if is_avoided(w) or is_allergen(w))])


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
