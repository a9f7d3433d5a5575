"""This module picks the answer that a question calls for. domain/advice/answers writes them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.advice.answers import buying, costs, facts, money, owned, scales, verdicts
from domain.advice.answers.findings import has_gaps, having
from domain.advice.answers.kinds import against_the_rest
from domain.advice.answers.sentences import NO_DATA, sentence, the
from domain.advice.answers.topics import Enquiry
from domain.advice.ranking.ranking import Ranking
from domain.language.reading import Pointer, Request
from domain.language.responses import glossary
from domain.language.responses.kit_answers import ABOUT_THOSE_IN_VIEW, kit_answer
from domain.language.responses.pointing import InView
from domain.language.responses.text_answers import texts_about
from domain.language.responses.which_answers import superlative_answer, which_answer
from domain.language.responses.word_answers import word_answer
from domain.language.rules.words import split
from domain.language.tagging.labels import ABOUT_MONEY, Act
from domain.learning.snapshot import Snapshot
from domain.text import wording

#: These acts are answered in a few lines, with no screen of their own.
QUESTIONS = frozenset(
    {
        *(Act.PICK, Act.DIFFER, Act.WORTH, Act.SPEND_MORE, Act.SPEND_LESS, Act.CATCH, Act.FACT),
        *(Act.WHICH, Act.TERM, Act.EXTRAS, Act.SHOP, Act.GENERAL, Act.WHY_NOT),
    }
)
_ABOUT_A_KIND = (Act.TERM, Act.GENERAL, Act.FACT)
#: No table has the whole answer to these.
_BEYOND_THE_DATA = (Act.GENERAL, Act.EXTRAS)
MOST_FACTS_NAMED = 14


class Answered(NamedTuple):
    """An answer has its text, and the items that "it" or "they" will mean next."""

    text: str
    focus: tuple[int, ...] = ()
    #: The data does not have some of what was asked, so people may know more.
    lacks_data: bool = False


def could_not_use(parts: Sequence[str]) -> str:
    quoted = wording.listed([f"“{part}”" for part in parts], "or")
    return f"I could not take {quoted} into account."


def needs_items(request: Request) -> bool:
    """Tells whether a question is about items, and not about words or the subject in general."""
    if request.kit:
        return request.kit.kind in ABOUT_THOSE_IN_VIEW
    if request.act is Act.DIFFER and request.topics and not (request.pointers or request.owned):
        return False
    return request.act not in (Act.TERM, Act.GENERAL)


def answer(request: Request, named: tuple[int, ...], view: InView, ranking: Ranking) -> Answered:
    """`named` holds the items that the request points at, other than by a pronoun."""
    if told := _from_the_shops_texts(request, named, view, ranking):
        return told
    found = _worded(request, named, view, ranking)
    is_unknown = bool(request.unknown) or request.act in _BEYOND_THE_DATA
    items = named or found.focus or view.it
    lacks_data = is_unknown or not found.text or has_gaps(ranking, items, request.topics)
    return Answered(found.text or NO_DATA, found.focus, lacks_data)


def _from_the_shops_texts(
    request: Request, named: tuple[int, ...], view: InView, ranking: Ranking
) -> Answered | None:
    """A shop's advisor never claims to have no data on what an item's own text says."""
    if not ranking.snapshot.definition.word_attributes or request.kit or request.note:
        return None
    is_of_all = request.act in (Act.WHICH, Act.DIFFER, Act.PICK) or any(
        pointer.is_plural for pointer in request.pointers
    )
    items = named or (view.they if is_of_all else view.it)
    if not (texts := texts_about(request, items, ranking.snapshot)):
        return None
    names = (ranking.snapshot.items[item].name for item in items)
    silent = f"its text does not mention {request.unknown_listed}."
    lines = [f"{n}: " + (f"the shop says “{texts[n]}”" if n in texts else silent) for n in names]
    if request.topics:
        lines.append(_worded(replace(request, unknown=()), named, view, ranking).text)
    return Answered("\n".join(filter(None, lines)), items, len(texts) < len(items))


def _worded(request: Request, named: tuple[int, ...], view: InView, ranking: Ranking) -> Answered:
    if request.kit and request.kit.kind != "alone":
        return Answered(*kit_answer(request, request.kit, named, view, ranking))
    is_of_a_kind = request.act in _ABOUT_A_KIND and not (request.pointers or request.unknown)
    if is_of_a_kind and (compared := against_the_rest(ranking, request.topics)):
        return Answered(compared)
    if request.note:
        is_of_items = request.topics and (named or view.it)
        rest = (
            _about_items(_as_fact(request), named, view, ranking) if is_of_items else Answered("")
        )
        return Answered(f"{request.note}\n{rest.text}".strip(), rest.focus)
    if request.act is Act.TERM and (kinds := _rival_kinds(request, view, ranking)):
        return Answered(kinds)
    if not (request.kit or needs_items(request)):
        return Answered(word_answer(request, named or view.it, ranking), named)
    if request.act is Act.EXTRAS and request.unknown and not request.topics:
        if not _is_about_companions(request, ranking.snapshot):
            return Answered(f"I have no data on {request.unknown_listed}.", named)
        request = replace(request, unknown=())
    found = _by_angle(request, named, view, ranking) or _about_items(request, named, view, ranking)
    lacking = f"I have no data on {request.unknown_listed}." if request.unknown else ""
    if request.act is Act.SHOP and request.unknown:
        lacking = f"I have no data on {request.unknown_listed}."
    elif request.act in (Act.SHOP, *ABOUT_MONEY):
        lacking = ""  # These answers say for themselves what they do not know.
    elif lacking:
        lacking += _what_else_is_known(request, named or view.it, ranking.snapshot, not found.text)
    text = "\n".join(filter(None, [lacking, found.text]))
    return Answered(text, found.focus)


def _as_fact(request: Request) -> Request:
    return replace(request, act=Act.FACT) if request.act is Act.TERM else request


def _rival_kinds(request: Request, view: InView, ranking: Ranking) -> str:
    """Answers "is Canon better than Nikon?" with the best of each, where no use settles it."""
    if not (view.page and _names_kinds(request, ranking)):
        return ""
    attribute = ranking.snapshot.definition.product_attributes[request.topics[0].attribute]
    if attribute.has_scale or (attribute.meanings and request.angle != "need"):
        return ""
    rivals = request.topics[:2]
    meanings = [glossary.meaning(ranking.snapshot, one) for one in rivals if attribute.meanings]
    best = (verdicts.best_of_kind(ranking, one) for one in rivals)
    unknown = "" if request.angle == "need" else "I have no description of them. The best of each:"
    return "\n".join(filter(None, [*(meanings or [attribute.meaning or unknown]), *best]))


def _is_about_companions(request: Request, snapshot: Snapshot) -> bool:
    noun = snapshot.partner.catalogue.definition.noun if snapshot.partner else ""
    asked = split(" ".join(subject.name for subject in request.unknown)).stems
    return not set(split(noun).stems).isdisjoint(asked)


def _what_else_is_known(
    request: Request, items: tuple[int, ...], snapshot: Snapshot, is_all: bool
) -> str:
    """Quotes the texts that touch on an unknown subject, or else names what a small table has."""
    texts = texts_about(request, items, snapshot)
    quotes = [f"\nOf the {name} I have only this: “{text}”" for name, text in texts.items()]
    labels = [
        wording.mid_sentence(a.label) for a in snapshot.definition.product_attributes.values()
    ]
    if quotes or not is_all or not 0 < len(labels) <= MOST_FACTS_NAMED:
        return "".join(quotes)
    return f" I can tell you about {wording.listed(labels, 'or')}."


def _by_angle(
    request: Request, named: tuple[int, ...], view: InView, ranking: Ranking
) -> Answered | None:
    """Answers a question whose wording asks for something else than its act does as a rule."""
    definition, some, topics = ranking.snapshot.definition, named or view.it, request.topics
    products = definition.product_attributes
    is_open = not any(pointer.fit or pointer.places for pointer in request.pointers)
    if request.currencies is not None:
        return Answered(costs.in_currency(ranking, some, request.currencies), named)
    match request.angle:
        case "reason" if topics and some and definition.is_budget(topics[0].attribute):
            is_high = topics[0].value != "low"
            rivals = (*some[1:], *view.they) if len(named) < 2 else some[1:]
            return Answered(costs.price_reason(ranking, some[0], is_high, rivals), some[:1])
        case "reason" if len(topics) == 1 and not named and _all_are(topics[0], view, ranking):
            others = topics[0]._replace(op="!=")
            return Answered(verdicts.why_not_kind(ranking, others, view.page))
        case "worst" if not topics and some:
            last, text = verdicts.worst(ranking, some if request.pointers else view.they)
            return Answered(text, () if last is None else (last,))
        case "value" if is_open and all(definition.is_budget(t.attribute) for t in topics):
            return Answered(*costs.best_value(ranking))
        case "usual" if topics and topics[0].value is None and topics[0].attribute in products:
            column = ranking.shortlist.column(topics[0].attribute)
            if column.attribute.type == "number" and column.known.any():
                usual = sentence(scales.spread(ranking.snapshot, column))
                return Answered(f"{facts.facts(ranking, some, topics)}\n{usual}", some)
        case "both_sides":
            some = some if named or any(p.is_plural for p in request.pointers) else some[:1]
            return Answered("\n".join(verdicts.pros_and_cons(ranking, one) for one in some), some)
        case "no_limit" if prices := money.price_column(ranking):
            return Answered(money.other_budget(ranking, "higher", prices.most))
        case "furthest" | "furthest_of_all" if len(named) < 2:
            found = superlative_answer(request, named, view, ranking)
            return Answered(*found) if found else None
        case "enough":
            return Answered(costs.enough(ranking, request.price))
    return None


def _all_are(kind: Enquiry, view: InView, ranking: Ranking) -> bool:
    """Tells whether the items in view share a kind, so that "why?" asks about the other kinds."""
    attribute = ranking.snapshot.definition.product_attributes.get(kind.attribute)
    if not (attribute and kind.value in attribute.values and len(view.they) > 1):
        return False
    return bool(having(ranking, kind)[list(view.they)].all())


def _about_items(
    request: Request, named: tuple[int, ...], view: InView, ranking: Ranking
) -> Answered:
    topics, is_plural = request.topics, any(pointer.is_plural for pointer in request.pointers)
    several = named if len(named) > 1 else tuple(dict.fromkeys((*named, *view.they)))
    some = named or (view.they if is_plural else view.it)
    if is_plural and named:
        some = several
    one = some[:1] if not (is_plural or named) else some
    match request.act:
        case Act.FACT | Act.WHICH | Act.DIFFER if request.unknown and not topics:
            return Answered("", named)
        case Act.WHICH if topics:
            found = Answered(*which_answer(ranking, several, topics))
            # Named items may be nowhere on the screen, so they stay what "they" means.
            return found if set(several) <= set(view.visible) else found._replace(focus=named)
        case Act.FACT | Act.DIFFER if topics:
            theirs = tuple(pointer.named[0] for pointer in request.owned if pointer.fit == "exact")
            if any(not pointer.fit for pointer in request.owned):
                theirs += tuple(ranking.shortlist.owned[-1:])
            text = facts.facts(
                ranking,
                (*some, *theirs),
                topics,
                with_replies=not (request.is_open or request.unknown),
                with_winner=request.is_of_two
                or request.act is Act.DIFFER
                or len(named) > 1
                or bool(theirs),
            )
            return Answered(text, some)
        case Act.FACT:
            return Answered("", named)
        case Act.WHY_NOT | Act.PICK if _names_kinds(request, ranking) and not named:
            kinds = [topic for topic in topics if topic.value is not None][:2]
            lines = [verdicts.why_not_kind(ranking, kind, view.page) for kind in kinds]
            found_best = (verdicts.best_with(ranking, [kind]) for kind in kinds)
            best = tuple(one for one in found_best if one is not None)
            keys = {kind.attribute for kind in kinds}
            if best and (aspects := [one for one in topics if one.attribute not in keys]):
                compared = best if len(best) > 1 else (*best, *view.page)
                lines.insert(0, facts.facts(ranking, compared, aspects, False))
            return Answered("\n".join(lines), best)
        case Act.PICK if request.unknown and len(named) == 1 and not topics:
            return Answered("", named)  # It is being set against something unknown.
        case Act.PICK | Act.WHICH:
            verdict = verdicts.pick(ranking, named or view.they, topics)
            return Answered(verdict.text, () if verdict.item is None else (verdict.item,))
        case Act.DIFFER if request.owned:
            return Answered(_gain(request, named or view.it, ranking), named)
        case Act.DIFFER if ranking.shortlist.owned and request.pointers == (Pointer(),):
            return Answered(*owned.upgrade(ranking, some))  # "It" can differ only from their own.
        case Act.DIFFER:
            compared = several[:2] if len(named) == 1 and not is_plural else several
            return Answered(verdicts.difference(ranking, compared), compared)
        case Act.WORTH if ranking.shortlist.owned and not (
            named or request.is_extra or request.price
        ):
            return Answered(*owned.upgrade(ranking, one, request.topics))
        case Act.WORTH if (
            request.price and not request.is_extra and len(request.named_exactly) == 1
        ):
            # Any "that" is the price, and no item.
            return _worth(request, request.named_exactly, view, ranking)
        case Act.WORTH:
            return _worth(request, one, view, ranking)
        case Act.SPEND_MORE:
            return Answered(money.other_budget(ranking, "higher", request.price))
        case Act.SPEND_LESS:
            return Answered(money.other_budget(ranking, "lower", request.price))
        case Act.WHY:
            return Answered(verdicts.why_each(ranking, some), some)
        case Act.CATCH:
            return Answered("\n".join(verdicts.catch(ranking, item) for item in one), one)
        case Act.EXTRAS:
            text = buying.extras(ranking, some, topics, bool(named), request.is_of_companions)
            return Answered(text, some)
        case Act.SHOP:
            return Answered(buying.buying(ranking, some), some)
    return Answered("")


def _names_kinds(request: Request, ranking: Ranking) -> bool:
    """As in "why not a Sony?" and "Canon or Nikon?", but not "which is best for birds?"."""
    valued = [topic.attribute for topic in request.topics if topic.value is not None]
    if request.act is Act.WHY_NOT:
        return bool(valued)
    products = ranking.snapshot.definition.product_attributes
    return len(valued) > 1 and valued[0] == valued[1] and valued[0] in products


def _worth(request: Request, items: tuple[int, ...], view: InView, ranking: Ranking) -> Answered:
    """Sets an item against its price, or "the extra" against the cheaper item that is meant."""
    prices, extra = ranking.snapshot.prices, request.price
    if not prices:
        verdict = verdicts.pick(ranking, tuple(dict.fromkeys((*items, *view.they))))
        return Answered(
            f"I have no exact prices, so I cannot weigh the cost.\n{verdict.text}", items
        )
    is_of_a_pair = len(view.they) == 2 and set(items) < set(view.they) and extra is None
    if not ((request.is_extra or is_of_a_pair) and len(items) == 1):
        amount = None if request.is_extra else extra
        return Answered(money.worth(ranking, items, amount, request.is_used), items)
    price = ranking.shortlist.column(prices.budget.attribute).numbers
    is_pointed_at = len(view.it) == 1 or not all(one.is_pronoun for one in request.pointers)
    dearer = items if is_pointed_at else view.they
    pairs = [(a, b) for a in dearer for b in view.they if price[a] > price[b]]
    if extra:
        pairs.sort(key=lambda pair: abs(price[pair[0]] - price[pair[1]] - extra))
    if not pairs and len(view.they) == 2 and items[0] in view.they:
        (other,) = set(view.they) - set(items)
        if price[other] > price[items[0]]:
            cheaper = sentence(f"{the(ranking, *items)} is the cheaper of the two")
            return Answered(f"{cheaper}\n{money.worth(ranking, (other, *items))}", items)
    pair = pairs[0] if pairs else items
    return Answered(money.worth(ranking, pair), pair[:1])


def _gain(request: Request, items: tuple[int, ...], ranking: Ranking) -> str:
    own = request.owned[0]
    if own.fit == "exact":
        return verdicts.gain_over(ranking, items, own.named[0])
    if ranking.shortlist.owned and not own.fit:
        return verdicts.gain_over(ranking, items, ranking.shortlist.owned[-1])
    noun = ranking.snapshot.definition.noun
    if own.fit:
        return f"I have no data on your “{own.said}”, so I cannot compare with it."
    return (
        f"Tell me which {noun} you have, as in “what would I gain over my …?”, and I will compare."
    )
