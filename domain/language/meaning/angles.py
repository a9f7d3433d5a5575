"""This module tells questions apart that have the same act, by the phrases in english.toml."""

from domain.language.reading import Angle
from domain.language.rules.cues import has_a_phrase, is_a_question, parts
from domain.language.rules.english import DEGREES, NEGATIONS, QUESTION_CUES
from domain.language.tagging.labelling import CHANGING, Clause, Label
from domain.language.tagging.labels import ABOUT_ANOTHER_BUDGET, Act, Role
from domain.language.tagging.message import Message

#: A clause has the first angle whose acts include its own, and one of whose phrases it has.
_ACTS: dict[Angle, tuple[Act, ...]] = {
    "simpler": (Act.TERM, Act.DIFFER),
    "reason": (Act.WHY, Act.FACT),
    "value": (Act.PICK, Act.WHICH),
    "worst": (Act.PICK, Act.WHICH, Act.WORTH, Act.GENERAL),
    "usual": (Act.FACT,),
    "need": (Act.TERM, Act.GENERAL, Act.WORTH, Act.EXTRAS),
    "both_sides": (Act.CATCH,),
    "no_limit": ABOUT_ANOTHER_BUDGET,
    "enough": ABOUT_ANOTHER_BUDGET,
}
_MAY_ASK_FOR_A_CURRENCY = (Act.FACT, Act.SHOP, Act.WHY, Act.WHY_NOT, Act.TERM, Act.GENERAL)


def angle_of(message: Message, clause: Clause) -> Angle | None:
    places = range(clause.start, clause.end)
    possible = (angle for angle, acts in _ACTS.items() if clause.act in acts)
    angle = next(
        (one for one in possible if has_a_phrase(message.words, places, QUESTION_CUES[one])), None
    )
    return angle or _superlative(message, clause)


def is_undecided(message: Message, clause: Clause) -> bool:
    """Tells whether a choice is denied, doubted or tied to a condition, so that none is made.

    Before any search, "marble run for my toddler" only names an item, so a choice needs its verb.
    """
    has_verb = has_a_phrase(
        message.words, range(clause.start, clause.end), QUESTION_CUES["deciding"]
    )
    if clause.act is Act.CHOOSE and not (has_verb or message.search.wishes):
        return any(one.naming for one in message.mentions)
    near = (one for one in parts(message.words) if one.start < clause.end)
    return clause.act is Act.CHOOSE and any(
        has_a_phrase(message.words, part, QUESTION_CUES["undecided"])
        for part in near
        if part.stop > clause.start
    )


def demands_it(message: Message) -> bool:
    """Finds "I need that" with nothing after it, and neither asked nor denied."""
    words = message.words
    for part in parts(words):
        texts = words.texts[part.start : part.stop]
        last = next((word for word in reversed(texts) if word.isalnum() and word != "then"), "")
        is_stated = not is_a_question(words, part) and NEGATIONS.isdisjoint(texts)
        ends_so = last in ("that", "must", "essential", "one") and "that one" not in " ".join(texts)
        if ends_so and is_stated and has_a_phrase(words, part, QUESTION_CUES["demand"]):
            return True
    return False


def _superlative(message: Message, clause: Clause) -> Angle | None:
    """Tells "the lightest?" from "the lightest that you have?", which looks past the screen."""
    places, words = range(clause.start, clause.end), message.words
    if clause.act not in (Act.FACT, Act.WHICH, Act.PICK):
        return None
    # Only a word that names a direction is a superlative, and "forest" and "vest" are none.
    is_superlative = has_a_phrase(words, places, QUESTION_CUES["furthest"]) or any(
        words.at(at).endswith("est") and (words.at(at) in DEGREES or _is_a_direction(message, at))
        for at in places
    )
    if not is_superlative:
        return None
    is_of_all = has_a_phrase(words, places, QUESTION_CUES["furthest_of_all"])
    return "furthest_of_all" if is_of_all else "furthest"


def _is_a_direction(message: Message, at: int) -> bool:
    mention = message.mention_at(at)
    return bool(mention and (mention.is_a("direction") or mention.is_a("shift")))


def take_conversions_as_questions(message: Message) -> None:
    """Keeps "convert that to yen" from reading the budget in yen, as "yen, not dollars" does."""
    for clause in message.clauses:
        places = range(clause.start, clause.end)
        if "convert" in message.words.stems[clause.start : clause.end]:
            spans = [span for span in message.spans if span.start in places]
            units = (message.lexicon.units.longest(message.words, s.start)[1] for s in spans)
            has_amount = any(mention.amount for span in spans for mention in span.mentions)
            if not has_amount and any(unit.currency for some in units for unit in some):
                message.recast(places, Act.FACT)
                for span in spans:
                    span.label = Label(Role.ASK) if span.label.role in CHANGING else span.label


def currencies_asked(message: Message, clause: Clause) -> tuple[str, ...] | None:
    """Returns the currencies that a clause asks about, or None if it is not about currencies."""
    if clause.act not in _MAY_ASK_FOR_A_CURRENCY or not message.definition.budget:
        return None
    words, codes, at = message.words, [], clause.start
    own = message.definition.product_attributes[message.definition.budget.attribute].currency
    while at < clause.end:
        end, units = message.lexicon.units.longest(words, at)
        span, named = message.span_at(at), [unit.currency for unit in units if unit.currency]
        # Some currencies are ordinary words too, such as "real" and "won".
        is_asked = words.at(at - 1) == "in" or (span and span.label.role is Role.ASK)
        if named and is_asked and not message.mention_at(at):
            codes.append(next((c for c in (message.search.currency, own) if c in named), named[0]))
        at = max(end, at + 1)
    return tuple(codes) if codes or "currency" in words.texts[clause.start : clause.end] else None
