"""These answers give facts: what some items have, and which of them has something."""

from collections.abc import Sequence

from domain.advice.answers import scales
from domain.advice.answers.choosing import Verdict
from domain.advice.answers.findings import ItemFinding, finding, having_all, joint_finding
from domain.advice.answers.opinions import basis, each_value
from domain.advice.answers.sentences import (
    NO_DATA,
    all_of,
    answer,
    item_lines,
    none_of,
    sentence,
    the,
    with_price,
)
from domain.advice.answers.standing import best_fitting, nearest_miss, obstacle, place
from domain.advice.answers.topics import Enquiry, answerable, direction
from domain.advice.answers.verdicts import pick
from domain.advice.ranking.ranking import Ranking
from domain.search.descriptions import describe
from domain.text.wording import listed, mid_sentence


def facts(
    ranking: Ranking,
    items: Sequence[int],
    topics: Sequence[Enquiry],
    with_replies: bool = True,
    with_winner: bool = True,
) -> str:
    """Says what the data has on the topics for each item, after a yes, a no or the winner."""
    snapshot, items = ranking.snapshot, list(dict.fromkeys(items))
    topics = answerable(topics, snapshot.definition)
    if not items or not topics:
        return NO_DATA
    found = {item: joint_finding(ranking, item, topics) for item in items}
    directed = [
        (ranking.shortlist.judged_column(topic.attribute), way)
        for topic in topics
        if (way := direction(topic, snapshot.definition))
    ]
    if with_winner and directed and len(items) > 1:
        leads = (sentence(scales.lead(ranking, column, items, way)) for column, way in directed)
        lines = [" ".join(filter(None, leads)), *_lines(ranking, found)]
    else:
        lines = (_with_replies if with_replies else _lines)(ranking, found)
        lines += [scales.spread(snapshot, one) for one, _ in directed[:1] if one.known[items[0]]]
    opinions = [
        criterion
        for topic in topics
        if topic.attribute in snapshot.knowledge
        for criterion in (
            each_value(snapshot, topic.attribute) if topic.value is None else [topic.criterion]
        )
    ]
    return answer(*lines, basis(snapshot, opinions, items))


def which(ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry]) -> Verdict:
    """Says which of the items has something, has most of it, or is best for it.

    The verdict has an item only if it names exactly one.
    """
    snapshot, items = ranking.snapshot, list(dict.fromkeys(items))
    topics = answerable(topics, snapshot.definition)
    tests, holders = _holders(ranking, items, topics)
    if items and not holders:
        other = best_fitting(ranking, having_all(ranking, tests))
        return Verdict(other, _none_has(ranking, items, tests))
    if len(holders) > 1 and any(topic.attribute in snapshot.knowledge for topic in topics):
        return pick(ranking, holders, topics)
    text = _who_has(ranking, items, holders, topics, tests)
    return Verdict(_sole_leader(ranking, holders, topics), text)


def met_by_none(ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry]) -> str:
    """Points to an item that has the topics, or returns "" if one of these items has them."""
    definition = ranking.snapshot.definition
    of_facts = [one for one in topics if one.attribute not in definition.word_attributes]
    tests, holders = _holders(ranking, list(items), of_facts)
    if not tests or holders:
        return ""
    wished = listed([f"“{describe(test.criterion, definition)}”" for test in tests])
    lead = f"the best for your other wishes {'do' if len(items) > 1 else 'does'} not meet {wished}"
    return answer(lead, *elsewhere(ranking, tests))


def _who_has(
    ranking: Ranking,
    items: list[int],
    holders: list[int],
    topics: list[Enquiry],
    tests: list[Enquiry],
) -> str:
    if not tests or len(items) < 2 or (len(tests) < len(topics) and len(holders) > 1):
        return facts(ranking, holders, topics, with_replies=bool(tests))
    who = all_of(items) if holders == items else f"only {the(ranking, *holders)}"
    found = {item: joint_finding(ranking, item, topics) for item in holders}
    unsure = _unsure(ranking, items, tests)
    if unsure:
        who = who.removeprefix("only ")
    if len({one.text for one in found.values()}) == 1:
        return answer(f"{who}: {found[holders[0]].text}", unsure)
    return answer(who, *_lines(ranking, found), unsure)


def _sole_leader(ranking: Ranking, holders: list[int], topics: Sequence[Enquiry]) -> int | None:
    leaders = set()
    for topic in topics:
        if way := direction(topic, ranking.snapshot.definition):
            leaders.update(
                scales.leaders(ranking.shortlist.judged_column(topic.attribute), holders, way)
            )
    named = leaders or set(holders)
    return named.pop() if len(named) == 1 else None


def _holders(
    ranking: Ranking, items: list[int], topics: Sequence[Enquiry]
) -> tuple[list[Enquiry], list[int]]:
    """Returns the topics that an item either has or lacks, and the items that have them all."""
    snapshot = ranking.snapshot
    tests = [
        topic
        for topic in topics
        if topic.attribute not in snapshot.knowledge
        and topic.value is not None
        and not direction(topic, snapshot.definition)
    ]
    return tests, [i for i in items if all(finding(ranking, i, t).reply == "Yes" for t in tests)]


def _none_has(ranking: Ranking, items: list[int], tests: list[Enquiry]) -> str:
    if len(items) == 1:
        denial = facts(ranking, items, tests)
    elif unsure := _unsure(ranking, items, tests):
        denial = f"{none_of(items)} that I know of. {unsure}"
    else:
        denial = none_of(items)
    return answer(denial, *elsewhere(ranking, tests))


def elsewhere(ranking: Ranking, tests: Sequence[Enquiry]) -> list[str]:
    """Names the best item that has what those in view lack, or else the nearest miss."""
    among = having_all(ranking, tests)
    if not among.any():
        return [f"I know of no such {ranking.snapshot.definition.noun}"]
    if (best := best_fitting(ranking, among)) is None:
        nearest = nearest_miss(ranking, among)
        return [f"the nearest match, {the(ranking, nearest)}, {obstacle(ranking, nearest)}"]
    fact = joint_finding(ranking, best, list(tests)).text
    return [f"try {with_price(ranking, best)}: {fact}", f"it is {place(ranking, best)}"]


def _unsure(ranking: Ranking, items: list[int], tests: list[Enquiry]) -> str:
    """Says which facts are missing for which items, or returns "" if none is."""
    columns = [ranking.shortlist.column(topic.attribute) for topic in tests]
    labels = [mid_sentence(one.attribute.label) for one in columns if not one.known[items].all()]
    unknown = [item for item in items if not all(column.known[item] for column in columns)]
    return (
        f"I have no data on {listed(labels, 'or')} for {the(ranking, *unknown)}" if labels else ""
    )


def _lines(ranking: Ranking, found: dict[int, ItemFinding]) -> list[str]:
    return item_lines(ranking, {item: one.text for item, one in found.items()})


def _with_replies(ranking: Ranking, found: dict[int, ItemFinding]) -> list[str]:
    """Returns the items' lines, with each reply before the first line that it holds for."""
    lines = []
    for reply in sorted({one.reply for one in found.values()}, reverse=True):
        alike = {item: one for item, one in found.items() if one.reply == reply}
        own = _lines(ranking, alike)
        if not reply:
            lines += own
        elif len(alike) == len(found) > 1 and len(own) > 1:
            lines += [f"{reply}, for {all_of(list(found))}", *own]
        else:
            lines += [f"{reply}. {sentence(line)}" for line in own]
    return lines
