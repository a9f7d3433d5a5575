"""Deals a match's questions, and gives them their words and the crowd's answers."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from dialogs.contribute.questions import SCORES, ask_text, fact_text, name_of, pick_text
from dialogs.turn import Turn
from domain.games import facts
from domain.games.dealing import Dealer
from domain.games.match import Match
from domain.games.questions import NONE_OF_THEM, Question
from domain.games.spread import spread, that_count
from domain.snapshot import Snapshot
from domain.store import contributors, said
from domain.tasks.topics import Topic
from domain.wording import mid_sentence, show

NUMBERS_SHOWN = 2
#: So many of the latest answers on an item speak for the crowd, which may be thousands.
CROWD_HEARD = 300


def deal(turn: Turn, match: Match) -> list[Question]:
    snapshot, people = turn.snapshot, [seat.person for seat in match.seats]
    profiles = [contributors.standing(turn.connection, p, snapshot.id).profile for p in people]
    agenda = turn.shelf.agenda(turn.connection, snapshot, turn.now)
    dealer = Dealer(agenda, match.part, profiles, turn.random)
    questions = dealer.for_two() if len(people) == 2 else dealer.for_one()
    return with_crowd(turn, [_worded(snapshot, question) for question in questions], people)


def can_be_put(snapshot: Snapshot, question: Question) -> bool:
    """Whether the definition still has what an earlier question was about."""
    attributes = snapshot.definition.attributes
    return Topic.from_key(question.topic).attribute in attributes


def with_crowd(turn: Turn, questions: Sequence[Question], but: Collection[int]) -> list[Question]:
    return [replace(question, crowd=_backing(turn, question, but)) for question in questions]


def _backing(turn: Turn, question: Question, but: Collection[int]) -> tuple[int, ...]:
    snapshot, topic = turn.snapshot, Topic.from_key(question.topic)
    if topic.attribute not in snapshot.knowledge:
        return ()
    found = said.latest_answers(turn.connection, snapshot, topic, question.items, CROWD_HEARD)
    heard = found and that_count(snapshot, topic.attribute, found, but)
    return spread(snapshot, question, heard) if heard else ()


def _worded(snapshot: Snapshot, question: Question) -> Question:
    topic, item = Topic.from_key(question.topic), question.items[0]
    attribute, name = snapshot.definition.attributes[topic.attribute], name_of(snapshot, item)
    label = mid_sentence(attribute.value_label(topic.value) if topic.value else attribute.label)
    subject = f"{name}, {label}"
    match question.kind:
        case "score" | "choice":
            text = ask_text(snapshot, item, question.topic)
        case "strength":
            text = f"{attribute.label}: what is the {name} a really good choice for?"
        case "pick":
            text, subject = pick_text(snapshot, question.topic), f"Best for {label}"
        case "check" | "figure":
            text = fact_text(snapshot, item, question.topic)
        case "duel":
            text, subject = f"Which of these has the lowest {label}?", f"Lowest {label}"
    labels = tuple(_label(snapshot, question, option) for option in question.options)
    is_about_one = len(question.items) == 1 and not question.is_fact
    about = _reminder(snapshot, item) if is_about_one else ""
    return replace(question, text=text, labels=labels, subject=subject, about=about)


def _label(snapshot: Snapshot, question: Question, option: float | str) -> str:
    if len(question.items) > 1:
        return name_of(snapshot, int(option))
    if question.kind == "score":
        return SCORES[float(option)]
    attribute = snapshot.definition.attributes[question.topic]
    return "None of these" if option == NONE_OF_THEM else show(attribute, option)


def _reminder(snapshot: Snapshot, item_id: int) -> str:
    """Numbers only, because the item's kind is what a check asks for."""
    item = snapshot.items[snapshot.catalogue.positions[item_id]]
    keys = [key for key in facts.well_known_numbers(snapshot.catalogue) if key in item.specs]
    shown = (snapshot.definition.product_attributes[key] for key in keys[:NUMBERS_SHOWN])
    return " · ".join(f"{a.label} {show(a, item.specs[a.key])}" for a in shown)
