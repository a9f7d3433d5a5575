"""This answers a question about a whole kind of item, such as "is full frame expensive?"."""

from collections.abc import Sequence

from domain.advice.answers.findings import having
from domain.advice.answers.scales import usual_range
from domain.advice.answers.sentences import answer
from domain.advice.answers.topics import Enquiry, direction
from domain.advice.ranking.ranking import Ranking
from domain.search.descriptions import describe
from domain.text.wording import mid_sentence


def against_the_rest(ranking: Ranking, topics: Sequence[Enquiry]) -> str:
    """Sets a kind beside all other items on one amount, or returns "" if the topics ask otherwise.

    The items count as they come, since a companion would only blur the difference.
    """
    snapshot, definition = ranking.snapshot, ranking.snapshot.definition
    if len(topics) != 2 or not direction(topics[1], definition):
        return ""
    kind, column = topics[0], snapshot.column(topics[1].attribute)
    attribute = definition.product_attributes.get(kind.attribute)
    is_a_kind = attribute and (isinstance(kind.value, bool) or kind.value in attribute.values)
    if not is_a_kind or column.attribute.type != "number":
        return ""
    is_of_kind, name = having(ranking, kind), describe(kind.criterion, definition)
    groups = {f"{definition.plural} that are “{name}”": is_of_kind, "the others": ~is_of_kind}
    lines = [
        f"{who} {usual_range(column, among)}"
        for who, among in groups.items()
        if column.known[among].any()
    ]
    label = mid_sentence(column.attribute.label)
    return answer(f"in {label}, {lines[0]}", *lines[1:]) if column.known[is_of_kind].any() else ""
