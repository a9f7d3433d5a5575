"""This module answers "which of these…?" and "the lightest?", and says what "it" means next."""

from domain.advice.answers import extremes, facts, scales
from domain.advice.answers.findings import having_all
from domain.advice.answers.topics import Enquiry, direction
from domain.advice.ranking.ranking import Ranking
from domain.language.reading import Request
from domain.language.responses.pointing import InView

#: This is an answer's text, and the item that it singles out, if there is one.
Singled = tuple[str, tuple[int, ...]]


def which_answer(ranking: Ranking, items: tuple[int, ...], topics: tuple[Enquiry, ...]) -> Singled:
    verdict = facts.which(ranking, items, topics)
    return verdict.text, () if verdict.item is None else (verdict.item,)


def superlative_answer(
    request: Request, named: tuple[int, ...], view: InView, ranking: Ranking
) -> Singled | None:
    """Answers for the items in view, and names any other that fits and beats them all."""
    definition = ranking.snapshot.definition
    directed = [one for one in request.topics if direction(one, definition)]
    # The "cordless" of "which cordless one runs longest?" says which items are to be compared.
    tests = [one for one in request.topics if one not in directed]
    if len(directed) != 1 or any(one.value is None for one in tests):
        return None
    (topic,) = directed
    way = direction(topic, definition)
    if any(not pointer.is_plural for pointer in request.pointers):
        return None if tests else _is_it_furthest(request, named or view.it, view, ranking, way)
    column, among = ranking.shortlist.judged_column(topic.attribute), view.they
    is_of_all = not request.pointers and having_all(ranking, tests)[ranking.shortlist.mask].all()
    best = extremes.of_all(ranking, column, way) if is_of_all else None
    if best is not None and (request.angle == "furthest_of_all" or len(among) < 2):
        return extremes.record(ranking, column, best, way), (best,)
    text, winner = which_answer(ranking, among, request.topics)
    is_of_the_list = set(among) <= set(view.page)
    if best is not None and is_of_the_list and extremes.goes_beyond(column, best, among, way):
        text += f"\n{extremes.record(ranking, column, best, way)}"
    return text, winner


def _is_it_furthest(
    request: Request, subject: tuple[int, ...], view: InView, ranking: Ranking, way: int
) -> Singled | None:
    """Answers "is it the lightest?" against the others in view."""
    column = ranking.shortlist.judged_column(request.topics[0].attribute)
    among = tuple(dict.fromkeys((*subject, *view.they)))
    if len(subject) != 1 or len(among) < 2 or request.is_open or not column.known[subject[0]]:
        return None
    reply = "Yes, of these." if subject[0] in scales.leaders(column, among, way) else "No."
    return f"{reply} {facts.which(ranking, among, request.topics).text}", subject
