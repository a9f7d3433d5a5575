"""However a question about an item was understood, the shop's own words on it are not missed."""

import textwrap

from msgspec.structs import replace

from domain.advice.answers.sentences import NO_DATA
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.items import Item
from domain.language.reading import ItemQuestion, Pointer, Reading, Request
from domain.language.responses.pointing import InView, meant_by
from domain.language.rules.english import CHATTER
from domain.language.rules.vectors import is_english
from domain.language.tagging.labels import Act
from domain.learning.snapshot import Snapshot
from domain.text.denials import is_a_warning, sentences_of
from domain.text.terms import roots_of, terms_of, words_in

LONGEST_DESCRIPTION, MOST_NAMED = 240, 6
NO_FIELD = "None of the shop's fields tells that."
_LACKING = "no data"


def asked_about(reading: Reading, view: InView, shortlist: Shortlist) -> tuple[int, ...]:
    """Returns the items whose safety is asked about: those that are named, or else in view."""
    if not ((question := reading.question) and question.is_of_safety):
        return ()
    pointers = [pointer for request in reading.requests for pointer in request.pointers]
    meant = meant_by([one for one in pointers if one.places or one.named], view, shortlist)
    if meant.items:
        return meant.items
    if named := _named(question, view, shortlist) or meant.candidates[:MOST_NAMED]:
        return named
    described = meant_by(pointers, view, shortlist)
    is_plural = "which" in question.words or any(pointer.is_plural for pointer in pointers)
    return described.items or (view.they if is_plural else view.it)


def _named(question: ItemQuestion, view: InView, shortlist: Shortlist) -> tuple[int, ...]:
    terms, items = set(terms_of(" ".join(question.subject))), shortlist.snapshot.items
    seen = dict.fromkeys((*view.visible, *view.focus) if terms else ())
    near = tuple(item for item in seen if terms <= set(terms_of(items[item].name)))
    near = near or tuple(item for item in seen if item in question.named)
    return near or question.named[:MOST_NAMED]


def as_safety_question(reading: Reading, view: InView, shortlist: Shortlist) -> Reading:
    """A message that only asks whether items are safe gets an answer, and changes no wish."""
    question, items = reading.question, asked_about(reading, view, shortlist)
    if not (question and question.is_alone and items):
        return reading
    asked = [one for one in reading.requests if one.act in (Act.FACT, Act.WHICH, Act.PICK)]
    pointers = tuple(Pointer(named=(item,), fit="exact", is_literal=True) for item in items)
    requests, of_the_name = [], {*question.subject, "one", "ones"}
    for one in asked or [Request(Act.FACT)]:
        unknown = (u for u in one.unknown if not set(words_in(u.name)) <= of_the_name)
        requests.append(replace(one, pointers=pointers, unknown=tuple(unknown)))
    strange = [word for word in question.subject if word.isalpha() and not is_english(word)]
    is_unknown = strange and not _named(question, view, shortlist)
    remarks = (
        (f"I know nothing called “{strange[0]}”, so this is about what I showed you.",)
        if is_unknown
        else ()
    )
    return Reading(requests=tuple(requests), remarks=remarks, question=question)


def with_shops_words(
    answers: list[str], reading: Reading, items: tuple[int, ...], snapshot: Snapshot
) -> list[str]:
    """Adds the descriptions where the answer lacks data, and every warning if safety is asked."""
    described = [one for at in dict.fromkeys(items) if (one := snapshot.items[at]).description]
    answer = "\n".join(answers)
    if not (reading.question and described):
        return answers
    full = _with_quotes(answer, reading.question, described)
    return answers if full == answer else [full]


def _with_quotes(answer: str, question: ItemQuestion, described: list[Item]) -> str:
    lines, is_lacking = [answer], _LACKING in answer
    if is_lacking:
        lines = [answer.replace(NO_DATA, NO_FIELD)] if NO_DATA in answer else [answer, NO_FIELD]
    for item in described:
        sentences = sentences_of(item.description or "")
        said = _shortened(sentences, question) if is_lacking else ""
        warnings = filter(is_a_warning, sentences if question.is_of_safety else ())
        # Another item's line may have the same warning, which says nothing of this one.
        told = " ".join([said, *(line for line in answer.splitlines() if item.name in line)])
        if untold := [one for one in warnings if one not in told]:
            lines.append(f"{item.name}: the shop warns “{'. '.join(untold)}”.")
        if said:
            lines.append(f"{item.name}: the shop says “{said}”.")
    return "\n".join(filter(None, lines))


def _shortened(sentences: list[str], question: ItemQuestion) -> str:
    """The sentences that warn, or that have a word of the question, come first."""
    asked = _roots([word for word in question.words if word.isalpha() and word not in CHATTER])
    ordered = sorted(
        sentences, key=lambda one: (asked.isdisjoint(_roots(words_in(one))), not is_a_warning(one))
    )
    return textwrap.shorten(". ".join(ordered), LONGEST_DESCRIPTION, placeholder="…")


def _roots(words: list[str]) -> set[str]:
    """ "Unpasteurised" also counts as "pasteurised"."""
    plain = [word.removeprefix("un").removeprefix("non") or word for word in words]
    return set(roots_of([*words, *plain]))
