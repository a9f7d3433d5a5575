"""Whoever mentions being pregnant must never be offered what warns against it."""

from msgspec.structs import replace

from domain.catalogue.definition import WORDS
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch
from domain.language.meaning.seeking import is_negated
from domain.language.reading import Reading
from domain.language.rules.mentions import Mention
from domain.language.rules.shop_cues import ONESELF
from domain.language.tagging.labelling import WISHFUL, Label
from domain.language.tagging.labels import Role
from domain.language.tagging.message import Message
from domain.numeric.arrays import Mask
from domain.search.wishes import Wish
from domain.text.terms import health_matters

MOST_MATTERS = 4
_LONGEST_LEAD_IN = 4


def is_about_health(wish: Wish) -> bool:
    return (wish.attribute, wish.op) == (WORDS, "=") and wish.value in health_matters()


def take_health_matters(message: Message) -> list[str]:
    """Returns the matters that the shopper has, and keeps their words from being read again."""
    texts, matters = message.words.texts, []
    for at in [at for at, word in enumerate(texts) if word in health_matters()][:MOST_MATTERS]:
        is_theirs = not ONESELF.isdisjoint(texts[max(0, at - _LONGEST_LEAD_IN) : at])
        mention = message.mention_at(at)
        if not (is_theirs or message.clause_at(at).act in WISHFUL):
            continue
        if (span := message.span_at(at)) and span.label.role is Role.DROP and not is_theirs:
            continue
        if not is_negated(message, at):
            matters.append(health_matters()[texts[at]])
        if not (mention and (mention.senses or mention.naming)):
            message.put(Mention(at, at + 1, is_absorbed=True), Label(Role.IRRELEVANT))
            message.searched.add(at)
    return list(dict.fromkeys(matters))


def with_health_matters(
    reading: Reading, matters: list[str], search: WordSearch, sought: Mask | None
) -> Reading:
    """A matter is searched for if any text speaks of it. Silence is no sign that it is safe."""
    wishes, remarks = list(reading.wishes), list(reading.remarks)
    for matter in matters:
        speaking = (search.hits(matter).place > Place.NOWHERE) | search.denies(matter)
        if speaking.any():
            wishes.append(Wish(WORDS, "=", matter, must=False))
        if (speaking if sought is None else speaking & sought).any():
            remarks.append(
                f"I leave out what the shop's texts warn against for “{matter}”. "
                "Please check the label too."
            )
        else:
            remarks.append(
                f"I have not checked what is safe for “{matter}”, since the shop's texts "
                "do not say. Please check the label, or ask the shop."
            )
    return replace(reading, wishes=tuple(wishes), remarks=tuple(remarks))
