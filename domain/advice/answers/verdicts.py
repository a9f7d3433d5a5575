"""These answers give a verdict: which to get, how items differ, and what speaks against one."""

from collections.abc import Sequence

from domain.advice.answers.choosing import Verdict, by_the_list
from domain.advice.answers.differences import (
    advantages,
    against_own_item,
    differences,
    reasons,
    signs_of_age,
    texts,
)
from domain.advice.answers.drawbacks import drawbacks
from domain.advice.answers.findings import having, having_all
from domain.advice.answers.highlights import highlights
from domain.advice.answers.judging import by_topics
from domain.advice.answers.sentences import (
    MOST_LINES,
    NO_DATA,
    answer,
    headed,
    item_lines,
    price_key,
    sentence,
    stated,
    the,
    with_price,
)
from domain.advice.answers.standing import (
    best_fitting,
    first_choice,
    nearest_miss,
    obstacle,
    place,
)
from domain.advice.answers.topics import Enquiry, answerable, direction
from domain.advice.explanation.contrast import in_list_order
from domain.advice.ranking.ranking import Ranking
from domain.text.wording import mid_sentence

MOST_DIFFERENCES = 4


def pick(ranking: Ranking, items: Sequence[int], topics: Sequence[Enquiry] = ()) -> Verdict:
    """Says which item to get: as the list has it, or judged on the topics if there are any.

    Without items it chooses from the top of the list.
    """
    items = list(dict.fromkeys(items)) or [placed.item for placed in ranking.top(MOST_LINES)]
    if not items:
        return Verdict(None, "Nothing fits all your musts, so I have none to recommend.")
    if asked := answerable(topics, ranking.snapshot.definition):
        return by_topics(ranking, items, asked)
    return by_the_list(ranking, items)


def difference(ranking: Ranking, items: Sequence[int]) -> str:
    """Words the few differences that matter most. One item is set against the best other one."""
    items = list(dict.fromkeys(items))
    if len(items) < 2:
        items = list(dict.fromkeys([*items, *(placed.item for placed in ranking.top(2))]))[:2]
    if len(items) < 2:
        return "I need two to compare."
    first, *others = items
    found = [one for other in others for one in differences(ranking, first, other)]
    if len(items) == 2 and any(one.way for one in found):
        return _two_sides(ranking, first, others[0])
    price, aged = price_key(ranking), signs_of_age(ranking.snapshot)
    found.sort(key=lambda one: (one.key != price, one.key in aged, -one.points))
    keys = list(dict.fromkeys(one.key for one in found if one.key))[:MOST_DIFFERENCES]
    if not keys:
        return answer(f"I know of no real difference between {the(ranking, *items)}")
    rows = {item: "; ".join(stated(ranking, item, key) for key in keys) for item in items}
    return answer(*item_lines(ranking, rows))


def _two_sides(ranking: Ranking, first: int, second: int) -> str:
    """Says what speaks for each. Matters of taste follow if one of them has no lead."""
    price, lines = price_key(ranking), []
    for item, other in ((first, second), (second, first)):
        found = differences(ranking, item, other)
        saving = texts([one for one in found if one.key == price], 1)
        lines.append(headed(f"for {the(ranking, item)}", texts(found, 1, without=price) + saving))
    if all(lines):
        return answer(*lines)
    behind, ahead = (second, first) if lines[0] else (first, second)
    rest = texts(differences(ranking, behind, ahead), 0, 2)
    name = the(ranking, behind)
    return answer(*lines, headed(f"{name} differs", rest) or f"I know of no lead for {name}")


def gain_over(ranking: Ranking, items: Sequence[int], owned: int) -> str:
    """Says what each item gains and loses against one that the shopper owns, whatever it cost."""
    yours, price = f"your {ranking.snapshot.items[owned].name}", price_key(ranking)
    found = {item: against_own_item(ranking, item, owned) for item in items if item != owned}
    if not found:
        return answer(f"name another {ranking.snapshot.definition.noun} to set against {yours}")
    if len(found) == 1:
        ((item, own),) = found.items()
        heading = f"over {yours}, {the(ranking, item)} gains"
        gained = headed(heading, texts(own, 1, 4, price))
        return answer(
            gained or f"{heading} nothing that I know of",
            headed("against it", texts(own, -1, 2, price)),
            "" if gained else headed("it differs", texts(own, 0, 2, price)),
        )
    rows = {
        item: "; but ".join(
            [
                ", ".join(texts(own, 1, 2, price)) or "no gain that I know of",
                *texts(own, -1, 1, price),
            ]
        )
        for item, own in found.items()
    }
    return answer(f"over {yours}:", *item_lines(ranking, rows))


def catch(ranking: Ranking, item: int) -> str:
    """Names the item's real drawbacks for this shopper, the gravest first."""
    name = the(ranking, item)
    if found := drawbacks(ranking, item):
        return answer(f"the catch with {name}: {mid_sentence(found[0])}", *found[1:MOST_LINES])
    return answer(f"I know of no catch with {name}", ranking.snapshot.items[item].description or "")


def pros_and_cons(ranking: Ranking, item: int) -> str:
    points = [one.text for one in highlights(ranking, [item])[0] if one.tone == "+"]
    for rival in [placed.item for placed in ranking.top(2) if placed.item != item][:1]:
        points.append(headed(f"over {the(ranking, rival)}", advantages(ranking, item, rival, 2)))
    pros = " ".join(sentence(point) for point in points if point)
    return answer(pros and f"for {the(ranking, item)}: {pros}", *catch(ranking, item).splitlines())


def worst(ranking: Ranking, items: Sequence[int]) -> Verdict:
    """Names the item that stands lowest on the list, and what speaks against it."""
    last = in_list_order(ranking, items)[-1].item
    name = the(ranking, last)
    if problem := obstacle(ranking, last):
        return Verdict(last, answer(f"I would pass on {name}, which {problem}"))
    verdict = f"{name} suits you least, though" if items[1:] else f"{name} is no bad choice:"
    lines = (f"{verdict} it is {place(ranking, last)}", *drawbacks(ranking, last)[:2])
    return Verdict(last, answer(*lines))


def why_not_kind(ranking: Ranking, topic: Enquiry, shown: Sequence[int]) -> str:
    """Answers "why not a Sony?" with the best such item, and where it stands or what it misses."""
    snapshot = ranking.snapshot
    asked = answerable([topic], snapshot.definition)
    if not asked or asked[0].value is None:
        return NO_DATA
    among = having(ranking, asked[0])
    if shown and (way := direction(asked[0], snapshot.definition)):
        column = ranking.shortlist.column(topic.attribute)
        among = way * column.numbers > way * column.numbers[shown[0]]
    if not among.any():
        return answer(f"I know of no such {snapshot.definition.noun}")
    if in_view := [item for item in shown if among[item] and not obstacle(ranking, item)]:
        return answer(
            f"there is one here: {the(ranking, in_view[0])} is {place(ranking, in_view[0])}"
        )
    if (best := best_fitting(ranking, among)) is None:
        nearest = nearest_miss(ranking, among)
        problem = obstacle(ranking, nearest)
        return answer("none fits your musts", f"the nearest, {the(ranking, nearest)}, {problem}")
    verdict = f"you could: {with_price(ranking, best)} is {place(ranking, best)}"
    if (first := first_choice(ranking)) is None or first == best:
        return answer(verdict)
    gains = reasons(differences(ranking, first, best))
    return answer(verdict, headed(f"{the(ranking, first)} is ahead", gains))


def best_with(ranking: Ranking, traits: Sequence[Enquiry]) -> int | None:
    """Returns the best item that has the traits, or the nearest miss if none of them fits."""
    asked = answerable(traits, ranking.snapshot.definition)
    among = having_all(ranking, asked)
    if not (asked and among.any()):
        return None
    best = best_fitting(ranking, among)
    return nearest_miss(ranking, among) if best is None else best


def best_of_kind(ranking: Ranking, topic: Enquiry) -> str:
    """Names the best item of a kind, and says where it stands or what it misses."""
    if (best := best_with(ranking, [topic])) is None:
        return ""
    standing = obstacle(ranking, best) or f"is {place(ranking, best)}"
    return sentence(f"{with_price(ranking, best)} {standing}")


def why_each(ranking: Ranking, items: Sequence[int]) -> str:
    """Gives what decides for each of several items."""
    points = {
        item: "; ".join(
            mid_sentence(one.text) for one in highlights(ranking, [item])[0] if one.tone == "+"
        )
        for item in items
    }
    lines = item_lines(
        ranking, {item: text or place(ranking, item) for item, text in points.items()}
    )
    return answer(*lines)
