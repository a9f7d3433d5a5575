"""`crowdpick ask` gives one recommendation, as text or as JSON."""

import json
import sys

from msgspec.structs import replace

from bot.cli.database import open_recommender
from bot.printable import printable
from bot.search_json import MOST_REPAIRS_LISTED, item_json, search_json
from domain.advice.answers.kits import in_detail
from domain.advice.diagnosis.repairs import repairs
from domain.advice.explanation.claims import claims
from domain.advice.explanation.contrast import contrast, why_not
from domain.advice.explanation.gear import gear_advice, gear_labels
from domain.advice.explanation.prices import price_basis
from domain.advice.explanation.repairs import repair_text, why_nothing_fits
from domain.advice.explanation.word_facts import how_many_fit
from domain.advice.ranking.method import Method
from domain.advice.ranking.own_item import best_companions
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria_syntax import read_criterion
from domain.catalogue.definition import WORDS
from domain.errors import InputError
from domain.language.reader import reading_of
from domain.language.reading import Reading
from domain.language.responses.answering import QUESTIONS, answer, could_not_use
from domain.language.responses.pointing import InView, meant_by
from domain.language.responses.revising import revised
from domain.language.responses.shops_words import asked_about, with_shops_words
from domain.language.responses.topics_as_wishes import with_topics_as_wishes
from domain.language.rules.words import LONGEST_TEXT
from domain.language.tagging.labels import Act
from domain.language.tagging.message import Message
from domain.language.tagging.tracing import trace
from domain.learning.snapshot import Snapshot
from domain.search import descriptions
from domain.search.wishes import MOST_WISHES, Search, Wish, wishes_of
from domain.text import wording

#: In a question, "these" are this many of the best items.
ITEMS_IN_VIEW = 3


def ask(
    key: str,
    text: str,
    criteria: list[str],
    method: Method,
    limit: int,
    as_json: bool,
    explain: bool,
) -> None:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The text is longer than {LONGEST_TEXT:,} characters.")
    _, snapshot = open_recommender(key)
    message = Message(text, snapshot.catalogue, None, Search(), snapshot.pairings)
    reading = with_topics_as_wishes(reading_of(message), snapshot.definition)
    search, remarks = revised(Search(), reading, snapshot)
    is_only_a_name = [request.act for request in reading.requests] == [Act.DETAILS]
    if is_only_a_name and search.is_empty and message.finder and message.finder.search.knows(text):
        # There is no screen to open, so the items that have those words are listed.
        search = Search((Wish(WORDS, "=", text),))
    ranking = Ranking(Shortlist(snapshot, _with_criteria(search, criteria, snapshot), method))
    named_items, answers, problems = _follow_requests(reading, ranking)
    notes = [*(trace(message) if explain else ()), *reading.remarks, *remarks, *problems]
    if reading.ignored:
        notes.append(could_not_use(reading.ignored))
    for doubt in reading.doubts:
        options = [
            " and ".join(descriptions.describe_search(Search(o), snapshot.definition))
            for o in doubt.options
        ]
        notes.append(
            f"Did “{doubt.said}” mean {wording.listed(options, 'or')}? Say so with --want."
        )
    if text.strip() and not (
        reading.changes_search or search.like or named_items or answers or notes
    ):
        notes.append("Found no wish in the text.")
    for note in notes:
        print(printable(note), file=sys.stderr)
    if as_json:
        result = search_json(ranking, limit, named_items, reading.left_over)
        print(json.dumps(result | ({"answers": answers} if answers else {}), indent=1))
    else:
        lines = [line for answer in answers for line in (answer, "")]
        if ranking.shortlist.owned and any(
            r.kit and r.kit.kind == "alone" for r in reading.requests
        ):
            found = best_companions(ranking.shortlist, limit)
            lines.append(in_detail(ranking, [one.companion for one in found]))
        else:
            lines += _as_lines(ranking, limit, named_items)
        print(printable("\n".join(lines)))


def _follow_requests(
    reading: Reading, ranking: Ranking
) -> tuple[tuple[int, ...], list[str], list[str]]:
    """Returns the items that the text names, the answers to its questions, and what is unclear."""
    top = tuple(placed.item for placed in ranking.top(ITEMS_IN_VIEW)) if reading.requests else ()
    view = InView(top, top, top)
    named: list[int] = []
    answers, problems = [], []
    for request in reading.requests:
        if request.act is Act.FOREIGN:
            problems.append("Only English is understood.")
        meant = meant_by(request.pointers, view, ranking.shortlist)
        problems += [meant.problem] if meant.problem else []
        if meant.candidates:
            names = [ranking.snapshot.items[item].name for item in meant.candidates]
            problems.append(f"Did you mean the {wording.listed(names, 'or')}?")
        elif request.act in QUESTIONS and not (
            meant.problem or (request.act is Act.WHY_NOT and meant.items)
        ):
            answers.append(answer(request, meant.items, view, ranking).text)
        if request.act is not Act.LIKE and not reading.shifts:
            named += meant.items
    items = asked_about(reading, view, ranking.shortlist) or tuple(named) or view.it
    answers = with_shops_words(answers, reading, items, ranking.snapshot)
    return tuple(dict.fromkeys(named)), answers, problems


def _with_criteria(search: Search, criteria: list[str], snapshot: Snapshot) -> Search:
    """Returns the search with the wishes from `--want` added to those from the text."""
    explicit = [
        wish
        for written in criteria
        for wish in wishes_of(read_criterion(written, snapshot.definition))
    ]
    wishes = tuple(dict.fromkeys([*search.wishes, *explicit]))
    if len(wishes) > MOST_WISHES:
        raise InputError(f"At most {MOST_WISHES} wishes can be given.")
    return replace(search, wishes=wishes)


def _as_lines(ranking: Ranking, limit: int, named_items: tuple[int, ...]) -> list[str]:
    shortlist, snapshot = ranking.shortlist, ranking.snapshot
    owned = [label for label, _ in gear_labels(snapshot, shortlist.search.gear)]
    lines = [
        " · ".join([*descriptions.describe_search(shortlist.search, snapshot.definition), *owned])
        or "No wishes."
    ]
    if shortlist.count:
        lines.append(how_many_fit(shortlist))
    else:
        lines.append(why_nothing_fits(shortlist))
    for repair in repairs(shortlist, MOST_REPAIRS_LISTED):
        lines.append(
            f"  {repair_text(repair, snapshot.definition)}: {snapshot.count(repair.matches)}"
        )
    lines += filter(None, [*gear_advice(ranking), price_basis(shortlist)])
    top = ranking.top(limit)
    for place, placed in enumerate(top, 1):
        item = item_json(ranking, placed)
        heading = ", ".join(filter(None, [item["name"], item["price"], item.get("variant")]))
        lines += ["", f"{place}. {heading} (score {placed.score:.2f})"]
        lines += [f"   {claim.tone} {claim}" for claim in claims(ranking, placed.item)]
        lines += [f"   ! {note}" for note in item["notes"]]
    verdicts = [why_not(ranking, item) for item in named_items]
    for verdict in verdicts or ([contrast(ranking, *top[:2])] if len(top) > 1 else []):
        lines += ["", verdict.summary, *(f"   {claim.tone} {claim}" for claim in verdict.claims)]
    return lines
