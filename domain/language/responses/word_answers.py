"""This module answers questions about words and features: what they mean, and who needs them."""

from domain.advice.answers import facts, needs, scales
from domain.advice.answers.findings import having
from domain.advice.answers.sentences import answer, item_lines
from domain.advice.answers.topics import Enquiry
from domain.advice.ranking.ranking import Ranking
from domain.language.reading import Request
from domain.language.responses import glossary
from domain.language.tagging.labels import Act
from domain.text.wording import mid_sentence

MOST_JUDGED = 2


def word_answer(request: Request, items: tuple[int, ...], ranking: Ranking) -> str:
    """`items` are those that the request points at, or else those in view."""
    snapshot, unknown = ranking.snapshot, request.unknown_listed
    uses = [topic for topic in request.topics if topic.attribute in snapshot.knowledge]
    features = [topic for topic in request.topics if topic not in uses]
    lines = [glossary.explain_term(snapshot, term) for term in request.terms]
    if request.angle == "need" and features:
        if lines:
            return "\n".join([needs.need(ranking, features[0], uses), *lines])
        return _needed(features[:MOST_JUDGED], uses, items, ranking)
    if request.angle == "need" and not (lines or unknown):
        return needs.what_matters(ranking, uses)
    lines += dict.fromkeys(glossary.explain(snapshot, topic) for topic in request.topics)
    for topic in (topic for topic in features if isinstance(topic.value, float)):
        column = ranking.shortlist.column(topic.attribute)
        lines += [answer(scales.spread(snapshot, column))] if column.known.any() else []
    if request.act is Act.GENERAL:
        known = f"the {snapshot.definition.plural}' own facts and people's votes on them"
        lines.insert(0, f"I have no data on {unknown or 'that'}: I know only {known}.")
    elif unknown:
        lines.append(f"I have no {'data on' if request.angle else 'description of'} {unknown}.")
    if request.act is not Act.GENERAL and len(features) == 1 and items:
        lines.append(facts.facts(ranking, items, [features[0]._replace(value=None)]))
    return "\n".join(lines) or _in_short(items, ranking)


def _needed(
    features: list[Enquiry], uses: list[Enquiry], items: tuple[int, ...], ranking: Ranking
) -> str:
    """Gives the verdict first, then what the feature is, and then who has it or what is usual."""
    snapshot, topic = ranking.snapshot, features[0]
    lines = [needs.need(ranking, feature, uses) for feature in features]
    if len({feature.attribute for feature in features}) > 1:
        lines = [
            f"{_label(ranking, one)}: {mid_sentence(line)}"
            for one, line in zip(features, lines, strict=True)
        ]
    lines += (glossary.meaning(snapshot, feature) for feature in features)
    column = ranking.shortlist.column(topic.attribute)
    if column.attribute.type == "number" and column.known.any():
        lines.append(answer(scales.spread(snapshot, column)))
    if items and len(features) == 1:
        lines.append(facts.facts(ranking, items, [Enquiry(topic.attribute)]))
        is_a_kind = topic.value is True or topic.value in column.attribute.values
        if is_a_kind and not having(ranking, topic)[list(items)].any():
            lines.append(answer(facts.elsewhere(ranking, [topic])[0]))
    return "\n".join(dict.fromkeys(filter(None, lines)))


def _label(ranking: Ranking, topic: Enquiry) -> str:
    return ranking.snapshot.definition.attributes[topic.attribute].label


def _in_short(items: tuple[int, ...], ranking: Ranking) -> str:
    """Someone who does not follow, and names no word, gets each item's description."""
    described = {item: text for item in items if (text := ranking.snapshot.items[item].description)}
    offer = "Which word should I explain? Ask “what is …?” about any of them."
    return answer(*item_lines(ranking, described), offer)
