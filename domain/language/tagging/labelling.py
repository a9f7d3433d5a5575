"""This module cuts a message into clauses and spans, by the tagger's probabilities."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from domain.language.rules.english import CEILINGS, NEGATIONS, STRESSING, TURNING_DOWN
from domain.language.rules.mentions import Mention
from domain.language.rules.words import Words
from domain.language.tagging.labels import Act, Change, Emphasis, Role, Side
from domain.language.tagging.plain_wording import PlainLabel
from domain.language.tagging.tagger import Matrix, Tags

#: A clause with another act states no wish, unless the tagger is all but certain that it does.
WISHFUL = frozenset(
    {Act.WISH, Act.ASIDE, Act.SEARCH, Act.ANY, Act.YES, Act.NO, Act.RESULTS, Act.MORE, Act.LIKE}
)
#: These roles change the search.
CHANGING = frozenset({Role.WANT, Role.PREFER, Role.ACCEPT, Role.REFUSE, Role.DISLIKE, Role.DROP})
ALL_BUT_CERTAIN = 0.9
UNSURE_ACT = 0.5
#: In a clause that is less likely than this to state a wish, each wish is less likely too.
SURELY_WISHFUL = 0.8
#: A mention that is likelier than this to be irrelevant is not even asked about.
SURELY_IRRELEVANT = 0.65
#: A new clause has to gain this much in log probability, and less where there is punctuation.
_NEW_CLAUSE, _AFTER_PUNCTUATION = 4.5, 0.7

_FLOORS = (Side.MIN, Side.ABOVE)
_ACTS, _ROLES, _SIDES = list(Act), list(Role), list(Side)
_CHANGES, _EMPHASES = list(Change), list(Emphasis)
_WANT, _PREFER, _REFUSE, _DISLIKE = map(
    _ROLES.index, (Role.WANT, Role.PREFER, Role.REFUSE, Role.DISLIKE)
)
#: Roles that differ only in strength pool their probabilities.
_POOLS = np.eye(len(_ROLES), dtype=np.float32)
_POOLS[[_WANT, _PREFER, _REFUSE, _DISLIKE], [_PREFER, _WANT, _DISLIKE, _REFUSE]] = 1


_IS_WISHFUL = np.array([act in WISHFUL for act in Act], np.float32)
#: The questions form a family, and so do the pleasantries. Each other act is one by itself.
_FAMILIES = np.eye(len(_ACTS), dtype=np.float32)
for _first, _last in ((Act.PICK, Act.GENERAL), (Act.HELLO, Act.SMALL_TALK)):
    _members = slice(_ACTS.index(_first), _ACTS.index(_last) + 1)
    _FAMILIES[_members, _members] = 1


class Clause(NamedTuple):
    """A clause is the words from `start` up to `end`, which have one act."""

    start: int
    end: int
    act: Act
    probability: float
    #: This is the probability that its act is one that can state a wish.
    wishfulness: float = 1.0


class Label(NamedTuple):
    """A label is what the tagger makes of a span."""

    role: Role
    #: This is the probability of the role, or of its softer or firmer form.
    probability: float = 1.0
    #: This is the probability of refusing where the role is to want, and the other way round.
    opposite: float = 0.0
    side: Side = Side.PLAIN
    change: Change = Change.USUAL
    emphasis: Emphasis = Emphasis.NORMAL


class Span(Struct, gc=False):
    """A span is the words for one thing that the shopper speaks of, and the mentions among them."""

    start: int
    end: int
    clause: Clause
    label: Label
    mentions: list[Mention]
    #: Whatever makes use of the span sets this. The rest are named to the shopper.
    is_used: bool = False


def clauses_of(words: Words, mentions: list[Mention], tags: Tags) -> list[Clause]:
    """Finds the likeliest acts for the words, with a cost for each change, by Viterbi's method."""
    likeliest = tags.act.argmax(axis=1)
    starts, acts = [0], [int(likeliest[0])]
    if (likeliest != likeliest[0]).any():
        logs = np.log(tags.act + 1e-6)
        best, turns = logs[0], []
        unbroken = {at for mention in mentions for at in range(mention.start + 1, mention.end)}
        for at in range(1, len(logs)):
            cost = _NEW_CLAUSE if words.texts[at - 1].isalnum() else _AFTER_PUNCTUATION
            cost = np.inf if at in unbroken else cost
            leader = int(best.argmax())
            turns.append((at, leader, best < best[leader] - cost))
            best = np.maximum(best, best[leader] - cost) + logs[at]
        acts = [int(best.argmax())]
        for at, leader, is_turning in reversed(turns):
            if is_turning[acts[0]]:
                starts.insert(1, at)
                acts.insert(0, leader)
    return [
        _clause(start, end, act, tags.act[start:end].mean(axis=0))
        for start, end, act in zip(starts, [*starts[1:], len(words.texts)], acts, strict=True)
    ]


def _clause(start: int, end: int, act: int, chances: Matrix) -> Clause:
    """Where no one act is likely, a family of acts may be, and then its likeliest is taken."""
    probability, wishfulness = float(chances[act]), float(chances @ _IS_WISHFUL)
    if probability < UNSURE_ACT:
        family = _FAMILIES[(_FAMILIES @ chances).argmax()] * chances
        act, probability = int(family.argmax()), min(float(family.sum()), UNSURE_ACT)
    return Clause(start, end, _ACTS[act], probability, wishfulness)


def spans_of(
    words: Words,
    mentions: list[Mention],
    tags: Tags,
    clauses: list[Clause],
    plain: dict[int, PlainLabel],
) -> list[Span]:
    """Returns the spans in order. Each of the rules' mentions is in one, even if irrelevant.

    Plain wording settles the side of an amount, and keeps what it refuses from being wanted.
    """
    roles, starting = tags.role.copy(), {mention.start: mention for mention in mentions}
    for mention in mentions:
        inside = roles[mention.start : mention.end]
        inside[:] = inside.mean(axis=0)
        if plain.get(mention.start) == PlainLabel(Role.REFUSE):
            inside[:, [_REFUSE, _DISLIKE]] += inside[:, [_WANT, _PREFER]]
            inside[:, [_WANT, _PREFER]] = 0
    kinds = ((roles[:, 1:] @ _POOLS[1:, 1:]).argmax(axis=1) + 1).tolist()
    irrelevance, begins = roles[:, 0].tolist(), (tags.begins[:, 1] > 0.5).tolist()
    groups: list[tuple[int, int, int, list[Mention]]] = []
    at = 0
    while at < len(kinds):
        found = [starting[at]] if at in starting else []
        end = found[0].end if found else at + 1
        kind = kinds[at] if irrelevance[at] < (SURELY_IRRELEVANT if found else 0.5) else 0
        if kind and groups and groups[-1][1:3] == (at, kind) and not begins[at]:
            groups[-1] = (groups[-1][0], end, kind, groups[-1][3] + found)
        elif kind or found:
            groups.append((at, end, kind, found))
        at = end
    clause_at = [clause for clause in clauses for _ in range(clause.start, clause.end)]
    spans = []
    for start, end, kind, found in groups:
        # The values that the rules know are what will be acted on, so their labels decide.
        deciding = [one for one in found if one.amount or not one.is_a("name")] or found
        rows = [at for one in deciding for at in range(one.start, one.end)] or [*range(start, end)]
        label = _label(kind, roles[rows], tags, rows, clause_at[start])
        sides = (plain[one.start].side for one in found if one.amount and one.start in plain)
        if side := next((side for side in sides if side is not Side.PLAIN), None):
            label = label._replace(side=side)
        elif label.side in _FLOORS and _closes_with_a_ceiling(words, found, clause_at[start]):
            label = label._replace(side=Side.MAX)
        elif words.at(end) == "and" and words.at(end + 1) in ("up", "upwards", "above"):
            label = label._replace(side=Side.MIN)
        elif label.side in (Side.UP, Side.DOWN) and words.at(start - 1) in ("to", "upto"):
            label = label._replace(side=Side.MAX)  # "Up to 900" is never "up by 900".
        spans.append(Span(start, end, clause_at[start], label, found))
    for earlier, later in pairwise(spans):
        # In "travel and above all video" the words of emphasis belong to what follows them.
        between = words.texts[earlier.end : later.start]
        if {"and", "but"}.intersection(between[:2]) and not STRESSING.isdisjoint(between):
            is_shared = earlier.label.emphasis is later.label.emphasis
            if is_shared and STRESSING.isdisjoint(words.texts[: earlier.end]):
                earlier.label = earlier.label._replace(emphasis=Emphasis.NORMAL)
    return spans


def _closes_with_a_ceiling(words: Words, found: list[Mention], clause: Clause) -> bool:
    """Nothing turns "secateurs under 20" round, however odd its first word looks to the tagger."""
    if not (found and found[-1].amount and words.at(found[-1].start - 1) in CEILINGS):
        return False
    is_last = not any(map(str.isalnum, words.texts[found[-1].end : clause.end]))
    before = words.texts[clause.start : found[-1].start]
    return is_last and (NEGATIONS | TURNING_DOWN).isdisjoint(before)


def _label(kind: int, roles: Matrix, tags: Tags, rows: list[int], clause: Clause) -> Label:
    chances = (roles.sum(axis=0) / len(rows)).tolist()
    if not kind or clause.act is Act.FOREIGN:
        return Label(Role.IRRELEVANT, chances[0])
    wanting = chances[_WANT] + chances[_PREFER]
    refusing = chances[_REFUSE] + chances[_DISLIKE]
    probability, opposite = chances[kind], 0.0
    if kind in (_WANT, _PREFER):
        kind, probability, opposite = (
            max(_WANT, _PREFER, key=chances.__getitem__),
            wanting,
            refusing,
        )
    elif kind in (_REFUSE, _DISLIKE):
        kind = max(_REFUSE, _DISLIKE, key=chances.__getitem__)
        probability, opposite = refusing, wanting
    role = _ROLES[kind]
    if role is Role.ACCEPT:
        probability += wanting  # Whoever wants a thing accepts it too.
    if role in CHANGING and probability < ALL_BUT_CERTAIN:
        role = role if clause.act in WISHFUL else Role.ASK
        probability *= min(1, clause.wishfulness / SURELY_WISHFUL)
    side, change, emphasis = (
        int(head[rows].sum(axis=0).argmax()) for head in (tags.side, tags.change, tags.emphasis)
    )
    return Label(role, probability, opposite, _SIDES[side], _CHANGES[change], _EMPHASES[emphasis])
