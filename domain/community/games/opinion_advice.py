"""Says how the advisor would answer a question of opinion, and from which facts."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.advice.explanation.evidence import vote_basis, weaknesses
from domain.catalogue.criteria import Criterion
from domain.catalogue.items import Column
from domain.catalogue.suitability import FeatureMatch, Suitability
from domain.community.games.questions import (
    NONE_OF_THEM,
    Advice,
    CandidateCard,
    GameQuestion,
    Remark,
)
from domain.community.games.remarks import lack_remark, meets, range_ends, stated, strength_remark
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic
from domain.text.wording import listed, mid_sentence, percent, sentence_start

#: The advisor accepts an option that is this close to its best one.
AS_GOOD = 0.06
#: Below this score for each use, it says that an item is good for none of them.
STRENGTH_LEAST = 0.62
FACTS_SHOWN = 5


def with_advice(snapshot: Snapshot, question: GameQuestion) -> GameQuestion:
    """Adds the item's facts and the advisor's answer, unless that would rest on nothing."""
    key, value = Topic.from_key(question.topic)
    knowledge = snapshot.knowledge[key]
    items = [snapshot.catalogue.positions[id] for id in question.items]
    cells = [
        (item, str(one))
        for item in items
        for one in ([value] if value is not None else filter(None, question.options))
    ]
    modes = [knowledge.modes[knowledge.attribute.positions[one]] for _, one in cells]
    if len(items) == 1:
        question = replace(question, cards=(CandidateCard("", _facts(snapshot, items[0], modes)),))
    scores = [knowledge.cell_of(item, one).score.item() for item, one in cells]
    top = max(range(len(cells)), key=scores.__getitem__)
    (item, leading), mode = cells[top], modes[top]
    has_mode = bool(mode and mode.coverage[item] > 0)
    rests_on = vote_basis(knowledge, Criterion(key, "=", (leading,)), item, has_mode)
    if rests_on is None:
        return question
    merits = scores + [STRENGTH_LEAST] * (NONE_OF_THEM in question.options)
    if question.kind == "score":
        merits = [-abs(float(step) - scores[0]) for step in question.options]
    accepted = tuple(at for at, merit in enumerate(merits) if merit >= max(merits) - AS_GOOD)
    headline = f"The advisor says {listed([question.labels[at] for at in accepted], 'or')}"
    remarks = list(_remarks(snapshot, mode, item)) if mode else []
    if question.kind == "score":
        headline += f" ({percent(scores[0])})"
    elif question.kind == "strength":
        each = [
            f"{mid_sentence(a)} {percent(b)}" for a, b in zip(question.labels, scores, strict=False)
        ]
        remarks = [*remarks[: top in accepted], Remark("~", f"Its scores are {listed(each)}.")]
    advice = Advice(accepted, headline, tuple(remarks), f"{sentence_start(rests_on)}.")
    return replace(question, advice=advice)


def _stated(snapshot: Snapshot, column: Column, item: int) -> str:
    other_end = snapshot.catalogue.index(range_ends).get(column.attribute.key)
    return stated(column, item, snapshot.column(other_end) if other_end else None)


def _facts(snapshot: Snapshot, item: int, modes: list[Suitability | None]) -> str:
    """Returns the facts that the modes weigh most, or else the item's first few."""
    shown = snapshot.definition.shown_attributes
    features = _by_weight([match for mode in modes if mode for match in mode.features])
    columns = [match.column for match in features if match.applies[item]]
    columns = columns or [snapshot.column(key) for key in shown if shown[key].type != "text"]
    facts = dict.fromkeys(
        sentence_start(_stated(snapshot, column, item))
        for column in columns
        if column.known[item] and column.attribute.key in shown
    )
    return " · ".join(list(facts)[:FACTS_SHOWN])


def _remarks(snapshot: Snapshot, mode: Suitability, item: int) -> Iterator[Remark]:
    """Yields the item's main strength and its main weakness, each with why it matters."""
    lacking = weaknesses(mode, item)
    for match in _by_weight(mode.features):
        is_mixed = any(one.column is match.column for one in lacking)
        if meets(match, item) and match.criterion.op != "!=" and not is_mixed:
            yield strength_remark(match, item, _stated(snapshot, match.column, item))
            break
    for match in lacking[:1]:
        yield lack_remark(match, _stated(snapshot, match.column, item))


def _by_weight(features: list[FeatureMatch]) -> list[FeatureMatch]:
    return sorted(features, key=lambda match: (not match.feature.essential, -match.weight))
