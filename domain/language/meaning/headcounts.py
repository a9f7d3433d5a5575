"""This module reads how many people something is for: "a family of four", "me and my wife"."""

from functools import cache

from domain.catalogue.definition import WORDS
from domain.catalogue.word_index import Place
from domain.language.meaning.shop_words import rows_named
from domain.language.rules.cues import is_a_question
from domain.language.rules.english import HEADCOUNT_CUES, PARTIES, POSSESSIVES, SIDES
from domain.language.rules.mentions import Amount, Mention, Sense, Unit
from domain.language.rules.phrases import Phrases, spelled_out
from domain.language.rules.shop_cues import AGE_UNITS, COUNTED, GUESTS
from domain.language.rules.words import split
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Act, Role, Side
from domain.language.tagging.message import Message

MOST_NUMBERS = 6
#: Without a column to go by, a larger number after "for" is taken for a price.
LARGEST_PARTY = 12
_ABOUT_ITEMS = (Act.FACT, Act.WHICH, Act.PICK, Act.TERM)
_JOINING = ("and", "with", "&")
_AFTER_A_COUNT = frozenset(
    {*_JOINING, *SIDES, "but", "that", "for", "to", "in", "on", "please", "we", "i", "so"}
)
_KEPT_ROLES = (Role.OWN, Role.DROP, Role.PREFER)


def read_headcounts(message: Message) -> None:
    """The tagger takes a party for background, though it is what the item must have room for."""
    units = message.lexicon.units.longest(split("people"), 0)[1]
    if len(units) > 1 or not (units or message.finder):
        return
    numbers = [one for one in numbers_in(message) if not one.senses][:MOST_NUMBERS]
    counts = [count for one in numbers if (count := _counted(message, one, tuple(units)))]
    for count in counts or _party(message, tuple(units)):
        meant = count if units else _as_words(message, count)
        if meant and count.start not in message.aside:
            _put(message, meant)


def numbers_in(message: Message) -> list[Mention]:
    """The rules pass over "one", which is a number in "one man tent" and "one year old"."""
    words = message.words
    ones = [
        Mention(at, at + 1, amount=Amount((1,)))
        for at, word in enumerate(words.texts)
        if word == "one" and message.finder and not message.mention_at(at)
        if words.at(at + 1) in COUNTED or words.at(at + 1) in AGE_UNITS
    ]
    return [one for one in message.mentions if one.amount] + ones


def _counted(message: Message, mention: Mention, units: tuple[Unit, ...]) -> Mention | None:
    words, amount, start, end = message.words, mention.amount, mention.start, mention.end
    assert amount
    columns = (message.catalogue.columns[unit.up_to or unit.attribute] for unit in units)
    most = next((column.most for column in columns), LARGEST_PARTY)
    before = words.texts[max(0, start - 2) : start]
    cue = next((n for n in (2, 1) if " ".join(before[-n:]) in HEADCOUNT_CUES), 0)
    after = words.at(end)
    if not (units or amount.units) and (after in COUNTED or (cue and after in GUESTS)):
        return Mention(max(start - cue, 0), end + 1, amount=amount)
    # In "for 2 weeks" the next word says what is counted.
    is_last = not after.isalnum() or after in _AFTER_A_COUNT or message.mention_at(end)
    is_bare = is_last and not amount.units and amount.numbers[-1] <= most
    if (units and amount.units == units) or (cue and is_bare):
        start = start if units else max(start - cue, 0)
        return Mention(start, end, amount=amount._replace(units=units))
    return None


def _as_words(message: Message, count: Mention) -> Mention | None:
    """Where no column counts people, the texts may say "2-4 players" or "sleeps 2"."""
    if not (message.finder and count.amount):
        return None
    search, number = message.finder.search, round(count.amount.numbers[-1])
    said = message.words.texts[count.start : count.end]
    is_stated = search.ranges["people"].most[rows_named(message, search)] >= number
    # "For 20" may be a price. A party that nothing has room for stays a wish, so that cards say so.
    is_plain = said[-1] in COUNTED or (said[0] != "for" and search.ranges["people"].place.any())
    if not (is_stated.any() or is_plain):
        return None
    is_played = said[-1].startswith("player")
    text = f"{number} {'player' + 's' * (number != 1) if is_played else 'person'}"
    is_weak = is_played or search.best_place(text) < Place.REST_OF_NAME
    return Mention(count.start, count.end, (Sense(WORDS, "value", text, weak=is_weak),))


def _party(message: Message, units: tuple[Unit, ...]) -> list[Mention]:
    """Finds a party that is given without a number, unless more people are added to it."""
    words = message.words
    for start in range(len(words.texts)):
        end, sizes = _parties().longest(words, start)
        if sizes and not any(map(message.mention_at, range(start, end))):
            second = message.mention_at(end + 1)
            is_someone = words.at(end + 1) in (*POSSESSIVES, "the") or (second and second.amount)
            is_more = words.at(end) == "plus" or (words.at(end) in _JOINING and is_someone)
            return [] if is_more else [Mention(start, end, amount=Amount(sizes, units))]
    return []


@cache
def _parties() -> Phrases[float]:
    phrases = Phrases[float]()
    for size, patterns in PARTIES.items():
        for phrase in spelled_out(patterns):
            phrases.add(phrase, size)
    return phrases


def _put(message: Message, count: Mention) -> None:
    span = message.span_at(count.start)
    label = span.label if span else Label(Role.IRRELEVANT)
    clause = message.clause_at(count.start)
    places = range(clause.start, clause.end)
    role = label.role if label.role in _KEPT_ROLES else Role.WANT
    if clause.act in _ABOUT_ITEMS and is_a_question(message.words, places):
        role = Role.ASK
    elif clause.act in _ABOUT_ITEMS:
        message.recast(places, Act.WISH)
    # "Up to six people" is what it must have room for, as "six people" is. A range must hold it.
    is_ranged = count.amount and count.amount.units[0].up_to
    side = label.side if is_ranged else Side.MIN if count.amount else Side.ABOUT
    message.put(count, Label(role, side=side))
