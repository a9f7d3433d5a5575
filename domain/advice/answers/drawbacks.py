"""This module gathers what speaks against an item, and says each thing once."""

from domain.advice.answers.differences import differences, is_an_extra, signs_of_age, texts
from domain.advice.answers.highlights import LEAST_CATCH, is_beginner
from domain.advice.answers.opinions import purpose
from domain.advice.answers.sentences import headed, the
from domain.advice.answers.standing import missed, obstacle
from domain.advice.explanation.claims import caveats, wished_modes
from domain.advice.explanation.evidence import feature_fact, weaknesses
from domain.advice.explanation.prices import availability_notes
from domain.advice.ranking.ranking import Ranking
from domain.catalogue.criteria import USUAL_IMPORTANCE, Criterion, can_be_must

#: An item is set against the others among this many at the top of the list.
RIVALS = 3


def drawbacks(ranking: Ranking, item: int) -> list[str]:
    """Returns the wishes that it misses, what it lacks for a use, warnings, and where it trails."""
    snapshot, unmet = ranking.snapshot, _unmet_preferences(ranking, item)[:2]
    problem = obstacle(ranking, item) or " and ".join(missed(ranking, item, one) for one in unmet)
    said = {wish.attribute for wish in unmet + ranking.shortlist.violated_by(item)}
    lacking = _lacking(ranking, item, said)
    notes = [
        note for note in availability_notes(ranking.shortlist, item) if note.lower() not in problem
    ]
    found = [
        problem and f"it {problem}",
        *list(lacking.values())[:2],
        *notes,
        *caveats(ranking, item)[:1],
        _trailing(ranking, item, said | lacking.keys() | signs_of_age(snapshot)),
    ]
    return list(filter(None, found))


def _unmet_preferences(ranking: Ranking, item: int) -> list[Criterion]:
    attributes = ranking.snapshot.definition.product_attributes
    is_supplied = ranking.snapshot.definition.is_supplied
    return [
        wish
        for wish in ranking.shortlist.criteria
        if not wish.must
        and wish.attribute in attributes
        and can_be_must(attributes[wish.attribute], wish.op)
        and not ranking.shortlist.admits(wish) >> item & 1
        and not (is_supplied(wish.attribute) and ranking.shortlist.left_to_their_own(wish)[item])
    ]


def _lacking(ranking: Ranking, item: int, said: set[str]) -> dict[str, str]:
    """Words the worst thing that the item lacks for each wished use, by attribute."""
    is_novice = is_beginner(ranking)  # Small points would only puzzle a beginner.
    found: dict[str, str] = {}
    for criterion, mode in wished_modes(ranking, item):
        for match in weaknesses(mode, item) if criterion.attribute not in said else ():
            attribute = match.column.attribute
            is_minor = match.weight < USUAL_IMPORTANCE and not match.feature.essential
            is_a_nicety = is_minor and (is_novice or match.weight < LEAST_CATCH)
            if attribute.key not in said | found.keys() and not is_a_nicety:
                matters = "matters a little" if is_minor else "matters"
                use = purpose(ranking.snapshot, criterion)
                fact = feature_fact(match, item, ranking.shortlist)
                found[attribute.key] = f"{fact}, which {matters} for {use}"
                break
    return found


def _trailing(ranking: Ranking, item: int, said: set[str]) -> str:
    """Says where the item trails the best other one that beats it at anything not yet said."""
    for rival in (placed.item for placed in ranking.top(RIVALS) if placed.item != item):
        found = [one for one in differences(ranking, item, rival) if one.key not in said]
        lacks = [one.text for one in found if is_an_extra(ranking, one, rival)][:2]
        losses = headed(f"it trails {the(ranking, rival)}", texts(found, -1, 2))
        if losses:
            return ", ".join([losses, *lacks])
        if lacks:
            return f"{', '.join(lacks)}, unlike {the(ranking, rival)}"
    return ""
