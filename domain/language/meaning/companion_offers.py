"""This module reads questions on a companion's price: what it is, whether it is fair, and where."""

from msgspec.structs import replace

from domain.advice.answers.topics import Enquiry
from domain.language.meaning import amounts
from domain.language.meaning.companions import CompanionNames, companion_words, named_companions
from domain.language.reading import KitQuestion, Pointer, Request
from domain.language.rules.cues import is_a_question, parts, says
from domain.language.tagging.labels import Act, Side
from domain.language.tagging.message import Message

_OWNING_WORDS = frozenset({"my", "our", "mine", "have", "own"})


def price_requests(message: Message) -> tuple[Request, ...]:
    found, before = [], range(0)
    for part in parts(message.words):
        if is_a_question(message.words, part) or message.words.at(part.start) == "price":
            scopes = [part]
            # In "I found one for $450, is that fair?" the offer comes before the question.
            if (
                before
                and says(message.words, part, "fairness")
                and not _mentions_any(message, part)
            ):
                scopes.append(range(before.start, part.stop))
            for scope in scopes:
                if request := _request(message, scope):
                    message.set_aside(scope)
                    found.append(request)
                    break
        before = part if part.start not in message.aside else range(0)
    return tuple(found)


def total_requests(message: Message, others: tuple[Request, ...]) -> tuple[Request, ...]:
    """Reads "what is the total?" as the kit's price, unless a swap gives that anyway."""
    asking = [
        part
        for part in parts(message.words)
        if part.start not in message.aside
        and says(message.words, part, "total")
        and not _mentions_any(message, part)
        and not _asks_another_fact(message, part)
        and message.words.at(part.stop - 1) == "?"
    ]
    for part in asking:
        message.set_aside(part)
    is_answered = any(one.kit and one.kit.kind == "swap" and one.kit.companions for one in others)
    if is_answered or not (asking and message.definition.budget):
        return ()
    return (Request(Act.FACT, (Pointer(),), (Enquiry(message.definition.budget.attribute),)),)


def _mentions_any(message: Message, part: range) -> bool:
    return any(m.start in part and (m.naming or m.amount) for m in message.mentions)


def _request(message: Message, part: range) -> Request | None:
    words = message.words
    typed = words.texts[part.start : part.stop]
    if not _OWNING_WORDS.isdisjoint(typed) or says(words, part, "switching"):
        return None
    places, named = named_companions(message, part)
    namings = [m.naming for m in message.mentions if m.start in part and m.naming]
    pointers = tuple(Pointer(named=one.items, fit="exact") for one in namings if one.fit == "exact")
    if not pointers and (typed[0] == "which" or message.definition.noun in typed):
        return None  # It is a search, in which the amount is a budget.
    is_unknown = not (named or pointers) and _has_a_size(message, part)
    nouns = companion_words(message)
    is_in_view = not pointers and any(
        words.at(at) in nouns
        and words.at(at - 1) in ("the", "that", "this")
        and words.at(at - 2) != "with"
        for at in part
    )
    amount = _asking_price(message, [at for at in part if at not in places])
    kit = KitQuestion("price", named, is_vague=is_unknown, is_used=says(words, part, "second_hand"))
    if amount and _is_for_a_pair(message, part, places):
        return Request(Act.FACT, pointers, price=amount, kit=replace(kit, is_with_item=True))
    if amount and says(words, part, "fairness") and (named or is_unknown or is_in_view):
        return Request(Act.FACT, pointers, price=amount, kit=kit)
    if says(words, part, "where") and not pointers and (named or is_in_view):
        return Request(Act.FACT, kit=KitQuestion("shop", named))
    asks_it = says(words, part, "pricing") or "worth" in typed[-2:]
    if asks_it and not amount and (named or is_unknown) and not _asks_another_fact(message, part):
        return Request(Act.FACT, pointers, kit=kit)
    return None


def _is_for_a_pair(message: Message, part: range, name: range) -> bool:
    """Reads "what about $950 with the 28-70?" and "is $950 fair with the kit lens?"."""
    words = message.words
    is_asked = message.clause_at(part.start).act is Act.WORTH or says(words, part, "fairness")
    # In "what about an R6 with the 24-105 for $2400?" the sum is what a seller asks.
    is_quoted = any(
        m.amount and words.at(m.start - 1) in ("for", "at") and m.start in part
        for m in message.mentions
    )
    is_asked |= is_quoted and says(words, part[:3], "proposing")
    is_bundled = any(
        m.start in part and m.is_a("bare") and m.senses[0].value is False for m in message.mentions
    )
    is_joined = bool(name) and says(words, range(part.start, name.start)[-2:], "joining")
    return is_asked and (is_joined or (is_bundled and "kit" in words.texts[part.start : part.stop]))


def _asks_another_fact(message: Message, part: range) -> bool:
    """ "How much does it weigh?" is not about the price."""
    senses = (m.senses[0] for m in message.mentions if m.start in part and m.is_a("name"))
    return any(not message.definition.is_budget(sense.attribute) for sense in senses)


def _has_a_size(message: Message, part: range) -> bool:
    """Tells whether the part seems to name a companion, by a maker and a number or by a unit."""
    assert message.pairings
    makers = message.pairings.companions.index(CompanionNames).makers
    for mention in (m for m in message.mentions if m.start in part and m.amount):
        units = mention.amount.units if mention.amount else ()
        before = message.words.texts[max(part.start, mention.start - 2) : mention.start]
        is_supplied = any(message.definition.is_supplied(unit.attribute) for unit in units)
        if (is_supplied or not units) and any([word] in makers for word in before):
            return True
    return False


def _asking_price(message: Message, places: list[int]) -> float | None:
    """A number without a currency counts only after "is", "for", "at" or "pay"."""
    for at in places:
        mention, span = message.mention_at(at), message.span_at(at)
        if not (mention and span and mention.amount and mention.start == at):
            continue
        if mention.amount.units or message.words.at(at - 1) in ("is", "for", "at", "pay"):
            units = amounts.units_for(message, span, mention, message.search.currency)
            money = [u for u in units if u.factor and message.definition.is_budget(u.attribute)]
            if money and (wishes := amounts.bounds(message, mention, Side.MAX, money[0])):
                return float(wishes[-1].value)
    return None
