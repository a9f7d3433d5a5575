"""Words an item's facts for a game, and what they do for a use or against it."""

import re
from itertools import permutations, takewhile

from domain.advice.explanation.evidence import as_shortfall
from domain.catalogue.criteria import DIRECTIONS
from domain.catalogue.items import Catalogue, Column
from domain.catalogue.phrasing import fact, show
from domain.catalogue.suitability import FeatureMatch
from domain.community.games.questions import Remark
from domain.text.wording import counted, mid_sentence, sentence_start, singular_of

#: Two amounts are the ends of a range only if they coincide for this share of the items.
COINCIDING = 0.1


def range_ends(catalogue: Catalogue) -> dict[str, str]:
    """Maps each end of a range to the other. Call it through `catalogue.index`."""
    ends: dict[str, str] = {}
    amounts = [one for one in catalogue.columns.values() if one.attribute.unit]
    for low, high in permutations([one for one in amounts if one.attribute.phrase], 2):
        first, second = low.attribute, high.attribute
        if (first.metric, second.metric, first.unit) == ("LIB", "MIB", second.unit):
            spans = (high.numbers - low.numbers)[low.known & high.known]
            if spans.size and spans.min() == 0 and (spans == 0).mean() >= COINCIDING:
                ends |= {first.key: second.key, second.key: first.key}
    return ends


def stated(column: Column, item: int, other_end: Column | None) -> str:
    """Returns a fact that can stand alone. Both ends of a range of one value read the same."""
    attribute, value = column.attribute, column.at(item)
    if other_end and value is not None and value == other_end.at(item):
        phrases = sorted(str(one.attribute.phrase) for one in (column, other_end))
        pairs = zip(*map(str.split, phrases), strict=False)
        subject = [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        amount = show(attribute, value) + phrases[0].partition("{}")[2]
        return " ".join([*(word for word in subject if word != "{}"), "fixed at", amount])
    plain, plural = fact(attribute, value), mid_sentence(attribute.label)
    count = re.fullmatch(rf"{re.escape(plural)} (\d+)", plain)
    if count and attribute.type == "number" and singular_of(plural) != plural:
        return counted(int(count[1]), singular_of(plural), plural)
    return plain


def strength_remark(match: FeatureMatch, item: int, fact: str) -> Remark:
    """Gives a feature's reason with its bar, since the reason is about the bar and not the item."""
    text = sentence_start(fact)
    is_amount = match.column.attribute.type == "number"
    if is_amount and match.column.at(item) != match.criterion.value:
        text += _ideal(match)
    return Remark("+", f"{text}. {match.feature.why}".strip())


def meets(match: FeatureMatch, item: int) -> bool:
    """A feature's reason is true only of an item that reaches its bar."""
    return bool(match.similarity[item] >= 1)


def lack_remark(match: FeatureMatch, fact: str) -> Remark:
    """Says what the item has in place of a feature, and why the feature matters."""
    text, why = sentence_start(as_shortfall(match, fact)) + _ideal(match), match.feature.why
    return Remark("-", f"{text}. Why it matters: {mid_sentence(why)}" if why else f"{text}.")


def _ideal(match: FeatureMatch) -> str:
    attribute, wanted = match.column.attribute, match.criterion
    if not attribute.has_scale or wanted.op == "!=" or wanted.value in DIRECTIONS:
        return ""
    beyond = {"<=": " or less", ">=": " or more"}.get(wanted.op, "") * (attribute.type == "number")
    return f" (ideal: {mid_sentence(show(attribute, wanted.value))}{beyond})"
