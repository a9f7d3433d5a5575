"""A finding is what the data says about one topic for one item."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from domain.advice.answers.equipping import equipped_for
from domain.advice.answers.opinions import best_values, each_value, offered_fit, opinion
from domain.advice.answers.sentences import stated
from domain.advice.answers.topics import Enquiry, answerable, direction
from domain.advice.explanation.claims import FAIR_FIT, GOOD_FIT
from domain.advice.explanation.prices import market_prices, total_line
from domain.advice.explanation.variants import cheapest_row_with, values_on_offer
from domain.advice.explanation.word_facts import word_fact
from domain.advice.kits.parts import companion_of, parts_of
from domain.advice.ranking.default import user_attribute_fit
from domain.advice.ranking.ranking import Ranking
from domain.catalogue import phrasing
from domain.numeric.arrays import Mask
from domain.text.wording import mid_sentence

#: The reply is "" where the topic is no yes-or-no question, or the fact is unknown.
Reply = Literal["Yes", "No", "Up to a point", "About average", "Partly", ""]
#: An item is light, or cheap, if it is in this share of the catalogue at that end.
END_SHARE = 0.4


class ItemFinding(NamedTuple):
    """A finding is the reply to a yes-or-no question, and the fact behind it."""

    reply: Reply
    text: str


def finding(ranking: Ranking, item: int, topic: Enquiry) -> ItemFinding:
    snapshot = ranking.snapshot
    if topic.attribute in snapshot.knowledge:
        if topic.value is None:
            return ItemFinding("", best_values(snapshot, topic.attribute, item))
        ranking, companion = equipped_for(ranking, topic.criterion, item)
        fit = offered_fit(ranking, topic.criterion, item)
        text = opinion(ranking, topic.criterion, item) + f" with the {companion}" * bool(companion)
        if fit is None:
            return ItemFinding("", text)
        return ItemFinding(
            "Yes" if fit >= GOOD_FIT else "Up to a point" if fit >= FAIR_FIT else "No", text
        )
    if topic.attribute in snapshot.definition.word_attributes:
        return ItemFinding(*word_fact(ranking.shortlist, item, str(topic.value)))
    column = ranking.shortlist.column(topic.attribute)
    if not column.known[item]:
        return ItemFinding("", f"I have no data on {mid_sentence(column.attribute.label)}")
    if of_variants := _if_sold_out(ranking, item, topic) or _among_variants(ranking, item, topic):
        return of_variants
    text = stated(ranking, item, topic.attribute)
    if column.at(item) == column.attribute.none_at and _comes_from_its_companion(
        ranking, item, topic
    ):
        assert snapshot.partner
        text += f" with this {snapshot.partner.catalogue.definition.noun}"
    if topic.value is None and snapshot.definition.is_budget(topic.attribute):
        return ItemFinding("", _prices(ranking, item) or text)
    if topic.value is None:
        return ItemFinding("", text)
    if way := direction(topic, snapshot.definition):
        beyond = 1 - column.percentiles[item] if way > 0 else column.percentiles[item]
        return ItemFinding(
            "Yes" if beyond <= END_SHARE else "No" if beyond >= 1 - END_SHARE else "About average",
            text,
        )
    holds = column.satisfies(topic.criterion, slice(item, item + 1))[0]
    return ItemFinding("Yes" if holds else "No", text)


def has_gaps(ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry]) -> bool:
    """Tells whether a topic is unknown for one of the items: a missing fact, or an unrated use."""
    snapshot = ranking.snapshot

    def is_unknown(item: int, topic: Enquiry) -> bool:
        if topic.attribute in snapshot.knowledge:
            asked = each_value(snapshot, topic.attribute)
            asked = asked if topic.value is None else [topic.criterion]
            return all(offered_fit(ranking, one, item) is None for one in asked)
        is_in_words = topic.attribute in snapshot.definition.word_attributes
        return not (is_in_words or ranking.shortlist.column(topic.attribute).known[item])

    known = answerable(topics, snapshot.definition)
    return bool(topics and not known) or any(is_unknown(i, t) for i in items for t in known)


def _if_sold_out(ranking: Ranking, item: int, topic: Enquiry) -> ItemFinding | None:
    """Answers "does it come in M?" where it does, but every such variant is sold out."""
    key, shortlist = topic.attribute, ranking.shortlist
    variants = ranking.snapshot.items[item].variants
    having = [one for one in variants if key in one.specs and one.specs[key] == topic.value]
    if topic.op != "=" or not having or any(one.available is not False for one in having):
        return None
    attribute = shortlist.column(key).attribute
    left = values_on_offer(shortlist, item, attribute) or stated(ranking, item, key)
    wanted = phrasing.fact(attribute, having[0].specs[key])
    return ItemFinding("No", f"{wanted} is sold out, which leaves {left}")


def _among_variants(ranking: Ranking, item: int, topic: Enquiry) -> ItemFinding | None:
    """Answers "does it come in red?" for all of an item's variants, not only the one in view."""
    shortlist, definition = ranking.shortlist, ranking.snapshot.definition
    if topic.attribute not in shortlist.varying or definition.is_budget(topic.attribute):
        return None
    attribute = shortlist.column(topic.attribute).attribute
    if direction(topic, definition) or not (values := values_on_offer(shortlist, item, attribute)):
        return None
    text = f"{mid_sentence(attribute.label)} {values}"
    if topic.value is None:
        return ItemFinding("", text)
    row = cheapest_row_with(shortlist, item, [topic.criterion])
    return ItemFinding("No" if row is None else "Yes", text)


def _of_one_variant(ranking: Ranking, item: int, topics: list[Enquiry]) -> ItemFinding | None:
    """Answers "in red in size S?" and "how much in large?", where all is about one variant."""
    shortlist, definition = ranking.shortlist, ranking.snapshot.definition
    tests = [topic for topic in topics if topic.value is not None]
    asked = [topic.attribute for topic in topics if topic.value is None]
    are_of_variants = all(
        test.attribute in shortlist.varying and not direction(test, definition) for test in tests
    )
    if len(topics) < 2 or not (tests and are_of_variants and all(map(definition.is_budget, asked))):
        return None
    if len({test.attribute for test in tests}) < len(tests):
        return None  # "In red or blue?" asks about two variants.
    if not all(shortlist.column(test.attribute).known[item] for test in tests):
        return None
    facts = {key: phrasing.fact(shortlist.column(key).attribute, value) for key, value, _ in tests}
    wanted = ", ".join(facts.values())
    row = cheapest_row_with(shortlist, item, [test.criterion for test in tests])
    if row is None:
        others = (finding(ranking, item, Enquiry(key)).text for key in facts)
        return ItemFinding("No", f"none in stock with {wanted}. Others have {'; '.join(others)}")
    prices = [shortlist.varying[key] for key in asked if key in shortlist.varying]
    said = [phrasing.fact(one.attribute, one.at(row)) for one in prices]
    said = said or [stated(ranking, item, key) for key in asked]
    return ItemFinding("" if asked else "Yes", ", ".join([wanted, *said]))


def _prices(ranking: Ranking, item: int) -> str:
    """Gives an item's own prices of today, and then that of its kit."""
    shortlist = ranking.shortlist
    alone = market_prices(shortlist, item)
    if not (alone and parts_of(ranking.snapshot, shortlist.offers, item)):
        return alone
    return f"{alone}. {total_line(shortlist, item)}"


def joint_finding(ranking: Ranking, item: int, topics: list[Enquiry]) -> ItemFinding:
    """Returns one finding for all the topics. It says yes or no only if that holds for each."""
    if of_one_variant := _of_one_variant(ranking, item, topics):
        return of_one_variant
    found = [finding(ranking, item, topic) for topic in topics]
    replies = {
        one.reply for one, topic in zip(found, topics, strict=True) if topic.value is not None
    }
    reply: Reply = (
        "" if "" in replies or not replies else "Partly" if len(replies) > 1 else min(replies)
    )
    if reply == "Partly" and len({topic.attribute for topic in topics}) == 1:
        reply = ""  # "Is it red or blue?" asks which, and not whether it is both.
    return ItemFinding(reply, "; ".join(dict.fromkeys(one.text for one in found)))


def having(ranking: Ranking, topic: Enquiry) -> Mask:
    """Tells which items of the catalogue have the topic's value, or are good for it."""
    snapshot = ranking.snapshot
    if topic.value is None:
        return np.ones(snapshot.catalogue.size, bool)
    if knowledge := snapshot.knowledge.get(topic.attribute):
        return user_attribute_fit(knowledge, topic.criterion) >= GOOD_FIT
    column = ranking.shortlist.column(topic.attribute)
    if way := direction(topic, snapshot.definition):
        return (1 - column.percentiles if way > 0 else column.percentiles) <= END_SHARE
    return column.satisfies(topic.criterion)


def having_all(ranking: Ranking, topics: Sequence[Enquiry]) -> Mask:
    among = np.ones(ranking.snapshot.catalogue.size, bool)
    for topic in topics:
        among &= having(ranking, topic)
    return among


def _comes_from_its_companion(ranking: Ranking, item: int, topic: Enquiry) -> bool:
    has_one = companion_of(ranking.shortlist.offers, item) is not None
    return has_one and ranking.snapshot.definition.is_supplied(topic.attribute)
