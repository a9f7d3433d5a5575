"""Some words ask for something only beside a wish: an "arena" is dim for someone who shoots sport.

They count wherever they stand in the message, since the tagger often takes them for background.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.catalogue.criteria import Criterion
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import Definition
from domain.language.reading import Reading
from domain.language.rules.cues import parts, says
from domain.language.rules.english import NEGATIONS
from domain.language.tagging.message import Message
from domain.search.wishes import Wish, wishes_of


def with_needs_in_context(message: Message, reading: Reading) -> Reading:
    """Needs are taken in their written order, so one can rest on what an earlier one assumed."""
    definition, needs = message.definition, message.lexicon.needs_in_context
    if not (needs and reading.wishes):
        return reading
    said: dict[int, list[int]] = {}
    for place, start in _phrases_in(message):
        said.setdefault(place, []).append(start)
    earlier = message.search
    for attribute, value in reading.dropped:
        earlier = earlier.without(attribute, value)
    held = earlier.adding((*reading.wishes, *reading.assumed), definition).wishes
    for place, need in enumerate(needs):
        if need.phrases and place not in said:
            continue
        grounds = [_meeting(one, held, definition) for one in need.beside]
        is_news = need.phrases or any(set(some) - set(earlier.wishes) for some in grounds)
        is_lifted = any(_meeting(one, held, definition) for one in need.unless)
        if is_lifted or not (all(grounds) and is_news):
            continue
        for wish in wishes_of(*(read_condition(one, definition) for one in need.wishes)):
            is_a_ground = any(_subject(wish) == _subject(one) for some in grounds for one in some)
            reading = _with_wish(reading, wish, definition, is_stated=wish.must or is_a_ground)
        held = earlier.adding((*reading.wishes, *reading.assumed), definition).wishes
        for span in filter(None, map(message.span_at, said.get(place, ()))):
            span.is_used = True
    return reading


def _phrases_in(message: Message) -> Iterator[tuple[int, int]]:
    """Yields the need and the first word of each phrase that is neither denied nor past."""
    words = message.words
    for part in parts(words):
        if says(words, part, "bygone"):
            continue
        for at in part:
            if at not in message.aside:
                yield from ((one, at) for one in message.lexicon.contexts.longest(words, at)[1])
            if words.texts[at] in NEGATIONS:
                break


def _meeting(context: str, wishes: tuple[Wish, ...], definition: Definition) -> list[Wish]:
    if context in definition.attributes:
        return [wish for wish in wishes if wish.attribute == context]
    wanted = read_condition(context, definition)
    return [wish for wish in wishes if _subject(wish) == _subject(wanted)]


def _subject(wish: Wish | Criterion) -> tuple[object, ...]:
    return wish.attribute, wish.op, wish.value


def _with_wish(reading: Reading, wish: Wish, definition: Definition, is_stated: bool) -> Reading:
    """Of two assumptions on one subject the weightier holds, or else the later."""
    is_a_use = wish.attribute in definition.user_attributes

    def is_rival(other: Wish) -> bool:
        return other.attribute == wish.attribute and (other.value == wish.value or not is_a_use)

    others = tuple(one for one in reading.assumed if not is_rival(one))
    if is_stated:
        stated = (one for one in reading.wishes if not is_rival(one))
        return replace(reading, wishes=(*stated, wish), assumed=others)
    rivals = filter(is_rival, reading.assumed)
    weightier = max([wish, *rivals], key=lambda one: one.importance or 0)
    return replace(reading, assumed=(*others, replace(weightier, assumed=True)))
