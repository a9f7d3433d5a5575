"""This explains why one item stands above another, and why an item is not on the list."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.advice.explanation import choices, own_stars
from domain.advice.explanation.claims import Claim, claim, topic
from domain.advice.explanation.evidence import (
    SPECIFICATIONS,
    deciding_feature,
    feature_fact,
    offered_mode,
)
from domain.advice.explanation.peers import group
from domain.advice.explanation.word_facts import kept_off_by_words
from domain.advice.ranking.method import Method
from domain.advice.ranking.ranking import LEADING_ITEMS, RankedItem, Ranking, Term
from domain.advice.ranking.safeguard import Safeguard
from domain.catalogue import phrasing
from domain.catalogue.criteria import DIRECTIONS, Criterion
from domain.text.wording import counted, percent

#: A difference in utility below this is not worth a sentence, unless it is the only one.
NOTABLE_DIFFERENCE = 0.02
UNCONFIRMED = "votes that count little until they are confirmed"


class TermDifference(NamedTuple):
    """This is one term's part in the gap between two items. Positive points favour the first."""

    points: float
    text: str
    basis: str


class Explanation(NamedTuple):
    """An explanation is one sentence, and the claims that back it."""

    summary: str
    claims: list[Claim]
    #: This is true if loosening some musts would put the item on the list.
    excluded: bool = False


def differences(ranking: Ranking, first: RankedItem, second: RankedItem) -> list[TermDifference]:
    """Returns the differences that add up to the gap, those most in the first's favour first."""
    found = []
    for term in ranking.terms:
        if points := term.weight * (term.fit.item(first.item) - term.fit.item(second.item)):
            ahead, behind = (first, second) if points > 0 else (second, first)
            found.append(
                TermDifference(points, *_difference(ranking, term, ahead.item, behind.item))
            )
    if points := second.markdown - first.markdown:
        marked = second if points > 0 else first
        found.append(TermDifference(points, markdown_text(ranking, marked), SPECIFICATIONS))
    if points := first.newcomer_shift - second.newcomer_shift:
        name = ranking.snapshot.items[(first if points > 0 else second).item].name
        found.append(TermDifference(points, f"Newcomers lean toward the {name}", UNCONFIRMED))
    return sorted(found, reverse=True)


def markdown_text(ranking: Ranking, placed: RankedItem) -> str:
    assert placed.resembles is not None
    name, similar = (ranking.snapshot.items[item].name for item in (placed.item, placed.resembles))
    return f"Variety: the {name} is marked down for being much like the {similar}"


def contrast(ranking: Ranking, first: RankedItem, second: RankedItem) -> Explanation:
    """Explains why the first item beats the second, with its main gains and losses."""
    ahead, behind = (ranking.snapshot.items[placed.item].name for placed in (first, second))
    found = differences(ranking, first, second)
    if not found:
        return Explanation(f"The {ahead} and the {behind} suit your wishes equally well.", [])
    gains = [
        difference for difference in found[:3] if difference.points >= NOTABLE_DIFFERENCE
    ] or found[:1]
    losses = [
        difference for difference in found[::-1][:2] if difference.points <= -NOTABLE_DIFFERENCE
    ]
    lines = [
        Claim("+", difference.text, difference.basis, difference.points) for difference in gains
    ]
    lines += [
        Claim("-", difference.text, difference.basis, difference.points) for difference in losses
    ]
    narrowly = " narrowly" if first.score - second.score < NOTABLE_DIFFERENCE else ""
    return Explanation(f"The {ahead}{narrowly} beats the {behind}.", lines)


def in_list_order(ranking: Ranking, items: Sequence[int]) -> list[RankedItem]:
    """Orders a few items as the list does. Those that are not on it follow, the nearest first."""
    shortlist = ranking.shortlist
    leading = {placed.item: (at, placed) for at, placed in enumerate(ranking.top(LEADING_ITEMS), 1)}
    listed, others = [], []
    for item in dict.fromkeys(items):
        if shortlist.bits >> item & 1:
            listed.append(leading.get(item) or ranking.place_of(item))
        else:
            others.append(RankedItem(item, ranking.utility.item(item)))
    others.sort(
        key=lambda other: (
            not shortlist.available >> other.item & 1,
            len(shortlist.violated_by(other.item)),
            -other.score,
        )
    )
    return [placed for _, placed in sorted(listed)] + others


def why_not(ranking: Ranking, item: int) -> Explanation:
    """Explains an item's place in the list, or what keeps it off the list."""
    shortlist, snapshot = ranking.shortlist, ranking.snapshot
    name = snapshot.items[item].name
    if item == shortlist.like:
        return Explanation(f"The {name} is left out because you asked for others like it.", [])
    if item in shortlist.ruled_out:
        return Explanation(f"The {name} is left out because you ruled it out.", [])
    if item in shortlist.owned and item != shortlist.offers.renewed:
        return Explanation(f"The {name} is left out because you have it already.", [])
    if not shortlist.offers.suitable >> item & 1:
        return Explanation(f"The {name} does not fit what you have.", [])
    if by_words := kept_off_by_words(shortlist, item):
        return Explanation(f"The {name} is left out because it {by_words}.", [])
    if not shortlist.available >> item & 1:
        return Explanation(f"The {name} is not available at the moment.", [])
    if violated := shortlist.violated_by(item):
        lines = [claim(ranking, term, item) for term in ranking.terms if term.source in violated]
        lines = [line._replace(tone="-") for line in lines]
        return Explanation(
            f"The {name} misses {counted(len(lines), 'must')} of yours.", lines, True
        )
    if shortlist.conflicts:
        return Explanation(shortlist.conflicts[0].text, [])
    if not shortlist.bits >> item & 1:
        return Explanation(f"The {name} fits, but is not among your peers' best-rated.", [])
    number, placed = ranking.place_of(item)
    if number == 1:
        return Explanation(f"The {name} is my first choice for you.", [])
    explanation = contrast(ranking, ranking.top(1)[0], placed)
    place = f"The {name} fits, and is number {number:,} of {shortlist.count:,}."
    return Explanation(f"{place} {explanation.summary}", explanation.claims)


def _difference(ranking: Ranking, term: Term, ahead: int, behind: int) -> tuple[str, str]:
    snapshot, source = ranking.snapshot, term.source
    leader = f"the {snapshot.items[ahead].name} leads"
    if isinstance(source, Safeguard):
        return f"{source.passed}: {leader}", SPECIFICATIONS
    if isinstance(source, Criterion) and source.attribute in snapshot.definition.word_attributes:
        better = claim(ranking, term, ahead)
        return f"{topic(ranking, term)}: {leader} as the closer match", better.basis
    if isinstance(source, Criterion) and source.attribute not in snapshot.knowledge:
        column = ranking.shortlist.column(source.attribute)
        if source.value in DIRECTIONS:  # Such a wish is judged on the whole kit.
            column = ranking.shortlist.whole_column(source.attribute)
        values = [phrasing.show(column.attribute, column.at(item)) for item in (ahead, behind)]
        if values[0] == values[1] and snapshot.pairings and ranking.shortlist.offers.kits:
            noun = snapshot.pairings.companions.definition.noun
            return f"{column.attribute.label}: {leader}, thanks to its {noun}", SPECIFICATIONS
        return f"{column.attribute.label}: {leader}, {' vs '.join(values)}", SPECIFICATIONS
    if source == "own":
        return own_stars.advantage(snapshot, ahead, behind)
    if source == "choices":
        reason = choices.advantage(ranking.shortlist, ahead, behind)
        return f"{choices.TOPIC}: {leader}, {reason}", choices.basis(ranking.shortlist)
    shares = f"{percent(term.fit[ahead])} to {percent(term.fit[behind])}"
    text = f"{topic(ranking, term)}: {leader} {shares}"
    if source == "peers":
        return text, group(ranking.shortlist)
    mode = ranking.shortlist.all_round() if source == "all_round" else None
    if isinstance(source, Criterion) and source.op != "!=":
        knowledge = snapshot.knowledge[source.attribute]
        prior = ranking.shortlist.as_offered(source, knowledge.estimate(source).prior)
        if ranking.shortlist.method is Method.DEFAULT and prior[ahead] > prior[behind]:
            mode = offered_mode(ranking.shortlist, source, ahead)
    if mode and (feature := deciding_feature(mode, ahead, behind)):
        facts = (feature_fact(feature, item, ranking.shortlist) for item in (ahead, behind))
        text += f", {' vs '.join(facts)}"
    bases = dict.fromkeys(claim(ranking, term, item).basis for item in (ahead, behind))
    return text, " vs ".join(bases)
