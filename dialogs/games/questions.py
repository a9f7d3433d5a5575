"""Selects a match's questions, and adds their wording and the crowd's votes."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec.structs import replace

from dialogs.core.item_names import name_of
from dialogs.core.slow_work import SlowWork
from dialogs.core.turn import Turn
from dialogs.tasks.questions import SCORES, ask_text, pick_text
from domain.catalogue.phrasing import show
from domain.community.games import shopper_requests
from domain.community.games.crowd_votes import counted_votes, pick_counts, supporter_counts
from domain.community.games.evidence import ballot_of
from domain.community.games.lineup import Lineup, NeedsRehearsal, rehearse
from domain.community.games.match import Match
from domain.community.games.opinion_advice import with_advice
from domain.community.games.questions import NONE_OF_THEM, GameQuestion
from domain.community.games.request_rounds import wishes_text
from domain.community.games.selection import QuestionSelector
from domain.community.games.shopper_requests import ShopperRequest, StoredSearch
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic
from domain.store.games import players, request_picks
from domain.store.learning import vote_arrays
from domain.store.people import contributors
from domain.store.shop import shoppers
from domain.text.wording import mid_sentence

#: An item may have thousands of votes, so only this many of the latest stand for the crowd.
MOST_VOTES_READ = 300


def select_questions(turn: Turn, match: Match) -> list[GameQuestion]:
    """Returns the match's questions, and notes in it a request that is left for the next."""
    snapshot, people = turn.snapshot, match.people
    profiles = [contributors.participation(turn.connection, p, snapshot.id).profile for p in people]
    agenda = turn.snapshots.agenda(turn.connection, snapshot, turn.now)
    selector = QuestionSelector(agenda, match.part, profiles, turn.random)

    def opinion() -> GameQuestion | None:
        drawn = selector.for_two() if len(people) == 2 else selector.for_one()
        return drawn and with_advice(snapshot, _with_wording(snapshot, drawn))

    others = (person for person in people if person != turn.person)
    rehearsal = SlowWork[list[ShopperRequest]](turn, "rehearsal", match.part, *others)
    rehearsed = rehearsal.result()
    requests = rehearsed or _requests(turn, people)
    lineup = Lineup(
        snapshot, match.part, requests, turn.now, "rehearsed" if rehearsed else "first try"
    )
    try:
        lined_up, following = lineup.questions(opinion), lineup.next_request()
    except NeedsRehearsal:
        rehearsal.start(partial(rehearse, snapshot, match.part, requests, turn.now))
    questions = with_crowd(turn, lined_up, people)
    if following:
        match.up_next = following.key, wishes_text(snapshot, following)
    return [one for one in questions if len(people) == 2 or one.advice or one.favourites]


def _requests(turn: Turn, people: Collection[int]) -> list[ShopperRequest]:
    """The players' own searches are left out, or they could tell what one other person sought."""
    snapshot, since = turn.snapshot, turn.now - shopper_requests.SEARCH_SECONDS
    latest = shoppers.latest(turn.connection, snapshot.id, since, shopper_requests.SEARCHES_READ)
    searches = [StoredSearch(*row[1:]) for row in latest if row[0] not in people]
    careers = [players.career(turn.connection, person, snapshot.id) for person in people]
    seen = {key for career in careers for key in career.requests}
    promised = {career.up_next for career in careers if career.up_next is not None}
    return shopper_requests.requests_to_play(snapshot, searches, seen, promised, turn.random)


def with_crowd(
    turn: Turn, questions: Sequence[GameQuestion], excluding: Collection[int]
) -> list[GameQuestion]:
    """Returns the questions with the current support for each option, without some people's."""
    return [
        _with_picks(turn, question, excluding)
        if question.kind == "request"
        else replace(question, crowd=_supporter_counts(turn, question, excluding))
        for question in questions
    ]


def _with_picks(turn: Turn, question: GameQuestion, excluding: Collection[int]) -> GameQuestion:
    picks = request_picks.latest(
        turn.connection, turn.snapshot.id, ballot_of(question), MOST_VOTES_READ
    )
    crowd, unconfirmed = pick_counts(question, picks, excluding)
    return replace(question, crowd=crowd, unconfirmed=unconfirmed)


def _supporter_counts(
    turn: Turn, question: GameQuestion, excluding: Collection[int]
) -> tuple[int, ...]:
    snapshot, topic = turn.snapshot, Topic.from_key(question.topic)
    if topic.attribute not in snapshot.knowledge or not question.is_about(snapshot.catalogue):
        return ()
    found = vote_arrays.latest_votes(
        turn.connection, snapshot, topic, question.items, MOST_VOTES_READ
    )
    counted = found and counted_votes(snapshot, topic.attribute, found, excluding)
    return supporter_counts(snapshot, question, counted) if counted else ()


def _with_wording(snapshot: Snapshot, question: GameQuestion) -> GameQuestion:
    topic, item = Topic.from_key(question.topic), question.items[0]
    attribute, name = snapshot.definition.attributes[topic.attribute], name_of(snapshot, item)
    label = mid_sentence(attribute.value_label(topic.value) if topic.value else attribute.label)
    subject = f"{name}, {label}"
    match question.kind:
        case "score" | "choice":
            text = ask_text(snapshot, item, question.topic)
        case "strength":
            text = f"{attribute.label}: what is the {name} a really good choice for?"
        case _:
            text, subject = pick_text(snapshot, question.topic), f"Best for {label}"
    labels = tuple(_label(snapshot, question, option) for option in question.options)
    return replace(question, text=text, labels=labels, subject=subject)


def _label(snapshot: Snapshot, question: GameQuestion, option: float | str) -> str:
    if len(question.items) > 1:
        return name_of(snapshot, int(option))
    if question.kind == "score":
        return SCORES[float(option)]
    attribute = snapshot.definition.attributes[question.topic]
    return "None of these" if option == NONE_OF_THEM else show(attribute, option)
