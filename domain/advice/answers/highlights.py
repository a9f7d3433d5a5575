"""This module picks what a result says of an item: what decides for it, and its main catch."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from domain.advice.answers.differences import against_own_item, signs_of_age, texts
from domain.advice.answers.opinions import basis, purpose, vote_count
from domain.advice.answers.sentences import stated, with_companion
from domain.advice.beginners import is_a_beginner
from domain.advice.explanation.claims import FAIR_FIT, GOOD_FIT, Tone, claim, wished_modes
from domain.advice.explanation.evidence import (
    STRENGTH_FROM,
    WEAKNESS_BELOW,
    as_shortfall,
    feature_fact,
)
from domain.advice.explanation.from_people import crowd_note
from domain.advice.explanation.prices import price_basis
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.safeguard import Safeguard
from domain.catalogue.criteria import DIRECTIONS, Criterion
from domain.catalogue.phrasing import fact, show
from domain.catalogue.suitability import FeatureMatch, Suitability
from domain.numeric.arrays import Mask, widened
from domain.search.descriptions import describe
from domain.text.wording import counted, mid_sentence, sentence_start

MOST_DECIDING = 2
#: A feature that weighs less than this is a nicety.
LEAST_CATCH = 2
#: What the shopper asked for outright comes before what their uses call for, and that before the
#: rest. A feature's own weight is at most 10.
_SAFEGUARD, _VOTES, _ASKED, _ASSUMED, _ALL_ROUND_SHARE = 40, 30, 20, 3, 0.05


class Highlight(NamedTuple):
    """A highlight is one short point for or against an item."""

    tone: Tone
    text: str


class _Candidate(NamedTuple):
    weight: float
    #: Only one point is made about each subject.
    subject: str
    tone: Tone
    #: Most candidates are never shown, so these are called only for those that come near.
    text: Callable[[], str]
    is_moot: Callable[[], bool] = bool
    #: This says why a strength matters.
    why: str = ""


class _Weighed(NamedTuple):
    """This is a feature of a mode, with what is the same for all of the items on a page."""

    use: str
    mode: Suitability
    match: FeatureMatch
    weight: float
    #: These are its summed similarity among the items that fit, and for how many that is known.
    total: float
    known: int


def highlights(ranking: Ranking, items: Sequence[int]) -> list[list[Highlight]]:
    """Gives each item two things that decide for it, its main catch, and what the crowd adds.

    The items are read one after the other, so each strength is explained only once.
    """
    weighed, explained, points = cache(partial(_weighed, ranking)), set[str](), []
    for item in items:
        modes = [
            (purpose(ranking.snapshot, wish), mode) for wish, mode in wished_modes(ranking, item)
        ]
        if all_round := ranking.shortlist.all_round():
            modes.append(("", all_round))
        features = [feature for use, mode in modes for feature in weighed(use, mode)]
        own = []
        for one in _chosen([*_of_terms(ranking, item), *_of_features(ranking, item, features)]):
            is_new = one.why and one.why not in explained
            own.append(Highlight(one.tone, f"{one.text()}: {one.why}" if is_new else one.text()))
            explained.add(one.why)
        points.append(own + _against_their_own(ranking, item) + _learned(ranking, item))
    return points


def _chosen(found: list[_Candidate]) -> list[_Candidate]:
    found.sort(key=lambda one: (one.weight, one.subject), reverse=True)
    catch = next((one for one in found if one.tone == "-" and not one.is_moot()), None)
    subjects = {catch.subject} if catch else set()
    deciding: list[_Candidate] = []
    for one in (one for one in found if one.tone == "+" and len(deciding) < MOST_DECIDING):
        if one.subject not in subjects and not one.is_moot():
            subjects.add(one.subject)
            deciding.append(one)
    return [*deciding, catch] if catch else deciding


def page_basis(ranking: Ranking, items: Sequence[int]) -> str:
    """Says once what a page of results rests on."""
    rests_on = basis(ranking.snapshot, ranking.shortlist.criteria, items)
    sentence = f"{sentence_start(rests_on or 'going by specifications')}."
    notes = price_basis(ranking.shortlist), crowd_note(ranking.shortlist, items)
    return " ".join(filter(None, [sentence, *notes]))


def is_beginner(ranking: Ranking) -> bool:
    return is_a_beginner(ranking.snapshot, ranking.shortlist.criteria)


def _worded(weight: float, subject: str, point: Highlight) -> _Candidate:
    return _Candidate(weight, subject, point.tone, lambda: point.text)


def _of_terms(ranking: Ranking, item: int) -> Iterator[_Candidate]:
    snapshot = ranking.snapshot
    for term in ranking.terms:
        source, fit = term.source, term.fit.item(item)
        if isinstance(source, Safeguard):
            # What is sold only used gets a note, and the essential that is lacking is named below.
            if source.kind == "keeps" or (source.kind in ("upgrade", "spare") and not fit):
                point = Highlight("+", source.passed) if fit else Highlight("-", source.failed)
                yield _worded(_SAFEGUARD, source.kind, point)
        elif not isinstance(source, Criterion):
            continue
        elif source.attribute in snapshot.knowledge:
            votes = vote_count(snapshot, source, [item])
            score = snapshot.knowledge[source.attribute].estimate(source).score.item(item)
            if votes and source.op != "!=" and not FAIR_FIT <= score < GOOD_FIT:
                grade = "Good" if score >= GOOD_FIT else "Weak"
                text = f"{grade} for {purpose(snapshot, source)}, with {counted(votes, 'vote')}"
                point = Highlight("+" if score >= GOOD_FIT else "-", text)
                yield _worded(_VOTES, str(source.value), point)
        elif not snapshot.definition.is_budget(source.attribute):
            own, column = claim(ranking, term, item), ranking.shortlist.column(source.attribute)
            wishes = ranking.shortlist.search.wishes
            # Every result meets a must, so that says less than anything else does.
            weight = _ASKED + term.weight if own.is_distinctive else 0
            if any(one.assumed and one.is_part_of(source) for one in wishes):
                own = own._replace(text=sentence_start(fact(column.attribute, column.at(item))))
                if own.tone == "+":  # They did not ask for it, so it counts as a feature does.
                    weight = _ASSUMED * term.weight
                elif column.attribute.type == "enum" and source.op == ">=" and column.known[item]:
                    # A grade by itself may sound like praise.
                    better = fact(column.attribute, source.value)
                    own = own._replace(text=f"{own.text}, where {better} would do more")
            elif own.tone == "-" and source.value in DIRECTIONS:
                own = own._replace(text=_falling_short(ranking, source, item))
            if own.tone == "+" and source.value in DIRECTIONS:
                own = own._replace(text=_for_the_kit(ranking, source.attribute, item) or own.text)
            point = Highlight("+" if own.tone == "+" else "-", own.text)
            if own.tone != "~" and not (own.tone == "-" and fit >= GOOD_FIT):
                yield _worded(weight, source.attribute, point)


def _falling_short(ranking: Ranking, wish: Criterion, item: int) -> str:
    """A light item can make a heavy kit, so the amount is given as it was judged."""
    column = ranking.shortlist.whole_column(wish.attribute)
    amount = fact(column.attribute, column.numbers.item(item))
    heading = describe(wish, ranking.snapshot.definition)
    return f"Falls short on “{heading}”: {amount}{with_companion(ranking, column, item)}"


def _weighed(ranking: Ranking, use: str, mode: Suitability) -> list[_Weighed]:
    """Returns those features of a mode that are worth naming to this shopper."""
    definition, novice, found = ranking.snapshot.definition, is_beginner(ranking), []
    for match, total, known in zip(
        mode.features, *_sums(mode, ranking.shortlist.mask), strict=True
    ):
        attribute, is_essential = match.column.attribute, match.feature.essential
        is_too_much = novice and (attribute.technical or (not is_essential and match.weight < 3))
        if not (is_too_much or definition.is_budget(attribute.key)):
            weight = (1 if use else _ALL_ROUND_SHARE) * match.weight * (2 if is_essential else 1)
            found.append(_Weighed(use, mode, match, weight, total, known))
    return found


def _of_features(ranking: Ranking, item: int, features: list[_Weighed]) -> Iterator[_Candidate]:
    """A strength counts for more if few of the other results have it."""
    novice, on_list = is_beginner(ranking), ranking.shortlist.mask
    for use, mode, match, weight, total, known in features:
        attribute, own = match.column.attribute, match.similarity.item(item)
        if own >= STRENGTH_FROM and match.criterion.op != "!=":
            lead = own - (total + own) / (known + 1)
            # A bare "Viewfinder" or "APS-C sensor" says nothing without its reason.
            explains = novice or (bool(use) and attribute.type != "number")
            yield _Candidate(
                weight * (0.3 + lead),
                attribute.key,
                "+",
                partial(_strength, ranking, match, item),
                bool if use else partial(_is_faint_praise, match, mode, item),
                mid_sentence(match.feature.why).rstrip(".") if explains else "",
            )
        elif own < WEAKNESS_BELOW and (use or match.feature.essential):
            text = partial(_weakness, match, mode, item, use)
            is_moot = partial(_is_no_catch, match, mode, item, on_list)
            yield _Candidate(2 * weight * (1 - own), attribute.key, "-", text, is_moot)


def _sums(mode: Suitability, among: Mask) -> tuple[list[float], list[int]]:
    """Returns each feature's summed similarity among some items, and for how many it is known."""
    items, totals, known = among.nonzero()[0], [], []
    for match in mode.features:
        similarities = widened(match.similarity.take(items))
        known.append(int(np.count_nonzero(similarities >= 0)))  # The unknown ones are NaN.
        totals.append(float(np.add.reduce(np.fmax(similarities, 0, out=similarities))))
    return totals, known


def _is_no_catch(lacking: FeatureMatch, mode: Suitability, item: int, on_list: Mask) -> bool:
    """A nicety is no catch, and nor is the lack of what nothing within the shopper's limits has."""
    if lacking.feature.essential:
        return False
    is_beyond_reach = not (lacking.similarity.compress(on_list) >= STRENGTH_FROM).any()
    return lacking.weight < LEAST_CATCH or is_beyond_reach or _is_outweighed(lacking, mode, item)


def _is_outweighed(lacking: FeatureMatch, mode: Suitability, item: int) -> bool:
    """Tells whether the same value meets a weightier feature, and so is no catch."""
    return any(
        other.column is lacking.column
        and other.weight > lacking.weight
        and other.similarity[item] >= STRENGTH_FROM
        for other in mode.features
    )


def _is_faint_praise(met: FeatureMatch, mode: Suitability, item: int) -> bool:
    """An absence is no reason to buy, and nor is a value that misses a weightier feature."""
    is_absent = feature_fact(met, item).startswith(("no ", "not "))
    return is_absent or any(
        other.weight > met.weight and other.similarity[item] < STRENGTH_FROM
        for other in mode.features
        if other.column is met.column
    )


def _strength(ranking: Ranking, match: FeatureMatch, item: int) -> str:
    return _for_the_kit(ranking, match.criterion.attribute, item) or sentence_start(
        feature_fact(match, item)
    )


def _for_the_kit(ranking: Ranking, key: str, item: int) -> str:
    """Words an amount to which the companion adds, since the shopper carries both."""
    is_added_up = with_companion(ranking, ranking.shortlist.whole_column(key), item)
    return sentence_start(stated(ranking, item, key)) if is_added_up else ""


def _weakness(match: FeatureMatch, mode: Suitability, item: int, use: str) -> str:
    """A value that does the job holds nothing back, though a better one would do more."""
    lack = sentence_start(as_shortfall(match, feature_fact(match, item)))
    attribute, wanted = match.column.attribute, match.criterion
    does_the_job = any(
        other.column is match.column and other.feature.essential and other.similarity[item] == 1
        for other in mode.features
    )
    if use and does_the_job and wanted.op in (">=", "<="):
        better = (fact if attribute.type == "enum" else show)(attribute, wanted.value)
        return f"{lack}, where {better} would do more for {use}"
    return f"{lack}, which holds it back for {use}" if use else lack


def _against_their_own(ranking: Ranking, item: int) -> list[Highlight]:
    """Says what the shopper would gain and lose over the item that they have."""
    shortlist, definition = ranking.shortlist, ranking.snapshot.definition
    if not shortlist.owned:
        return []
    if item == shortlist.offers.renewed:
        return [Highlight("+", f"You keep the {definition.noun} that you have")]
    if item in shortlist.owned:
        return [Highlight("+", "The same as yours, so there is nothing new to learn")]
    own, aged = shortlist.owned[-1], signs_of_age(ranking.snapshot)
    found = [
        one
        for one in against_own_item(ranking, item, own)
        if one.key and not (one.key in aged or definition.is_budget(one.key))
    ]
    # What an owner would miss is always named, whether or not a wish depends on it.
    missed = [*rules.kept, *rules.matched] if (rules := definition.all_round) else []
    lost = texts(found, -1, 1) + texts([one for one in found if one.key in missed], -1, len(missed))
    gains, losses = ", ".join(texts(found, 1, 2)), ", ".join(dict.fromkeys(lost))
    text = f"Over your {ranking.snapshot.items[own].name}: {gains or 'no gain that I know of'}"
    return [Highlight("~", f"{text}; but {losses}" if losses else text)]


def _learned(ranking: Ranking, item: int) -> list[Highlight]:
    """Returns what ratings, choices and likeness say, where they take a side."""
    terms = (t for t in ranking.terms if isinstance(t.source, str) and t.source != "all_round")
    found = (claim(ranking, term, item) for term in terms)
    return [
        Highlight(one.tone, one.text) for one in found if one.is_distinctive and one.tone != "~"
    ]
