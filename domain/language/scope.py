"""How far "not", "I have" and "would be nice" reach."""

from collections.abc import Container

from msgspec import Struct

from domain.language.english import BREAKS, JOINS, Cue
from domain.language.hindsight import LONGEST_LIST, TRAILING, blame, look_back, refer_back, soften
from domain.language.mentions import Mention, Stance, beside

#: The stance that a cue gives to what follows, and over how many unknown words it reaches.
_LEADING: dict[Cue | None, tuple[Stance, int]] = {
    Cue.NOT: (Stance.REFUSED, 0),
    Cue.WITHOUT: (Stance.REFUSED, 1),
    Cue.REJECT: (Stance.REFUSED, 2),
    Cue.TOO: (Stance.EXCESSIVE, 0),
    Cue.FORGET: (Stance.UNIMPORTANT, 1),
    Cue.ACCEPT: (Stance.ACCEPTED, 1),
    Cue.MY: (Stance.OWNED, 2),
    Cue.HAVE: (Stance.OWNED, 2),
    Cue.DOUBT: (Stance.DOUBTFUL, 1),
    Cue.WAS: (Stance.DOUBTFUL, 0),
    Cue.QUERY: (Stance.IDLE, 0),
    Cue.DIFFERENCE: (Stance.IDLE, 1),
    Cue.FORMERLY: (Stance.IDLE, 1),
}
_REFERRING: dict[Cue | None, Stance] = {Cue.RENOUNCED: Stance.REFUSED, Cue.SAME: Stance.WANTED}
_SOFTENERS = frozenset({Cue.PREFER, Cue.PREFERRED, Cue.MAYBE, Cue.WHY_NOT})
#: These use up none of a scope's reach.
_TRANSPARENT = frozenset(
    {Cue.LIKE, Cue.ANY, Cue.OTHER, Cue.SPEND, Cue.ABOUT, Cue.RESULTS, Cue.CHOOSE, Cue.SINCE}
)
_NEGATIVE = (Stance.REFUSED, Stance.DOUBTFUL)
_DOUBT_REACH = 3


class _Scope(Struct):
    stance: Stance
    reach: int
    last: Mention | None = None
    join: Cue | None = None
    #: The cue that opened it.
    by: Cue | None = None

    @property
    def hates(self) -> bool:
        return self.by is Cue.REJECT and self.stance is Stance.REFUSED


def mark_stances(mentions: list[Mention], uses: Container[str]) -> None:
    scope: _Scope | None = None
    for at, mention in enumerate(mentions):
        cue = mention.cue
        if mention.is_topic:
            # "I hate missing birds" refuses the missing, and "without wires for vlogs" the wires.
            before = beside(mentions, at - 1)
            is_apart = mention.attribute in uses and (before.is_unknown or before.cue is Cue.MY)
            if is_apart and scope and scope.stance is Stance.REFUSED:
                scope = None
            scope = _cover(mention, scope) if scope else None
        elif cue in _LEADING:
            scope = _open(mention, scope)
            if is_complaint(mentions, at) and mentions[at - 1].stance is Stance.WANTED:
                mentions[at - 1].stance = Stance.REFUSED
        elif cue is Cue.LACKS:
            # What "my old one lacks" is missed, and what a new one "doesn't have" is refused.
            of_own = any(other.cue is Cue.MY for other in mentions[max(0, at - 5) : at])
            of_own = of_own or (scope is not None and scope.hates)
            scope = _Scope(Stance.OWNED if of_own else Stance.REFUSED, 0)
        elif cue in _REFERRING:
            scope = None
            refer_back(mentions, at, _REFERRING[cue], uses)
        elif cue is Cue.OTHER and beside(mentions, at + 1).plays("name"):
            refer_back(mentions, at, Stance.REFUSED, uses, mentions[at + 1].attribute)
        elif cue is Cue.FAULTED:
            scope = None
            blame(mentions, at, uses)
        elif cue in TRAILING:
            leads = not look_back(mentions, at) and cue is Cue.UNIMPORTANT
            scope = _Scope(Stance.UNIMPORTANT, 1) if leads else None
        elif cue is Cue.ANY and beside(mentions, at + 1).plays("name"):
            scope = _Scope(Stance.UNIMPORTANT, 0)
        elif cue is Cue.THAN:
            scope = _Scope(Stance.OWNED, 2)
        elif cue is Cue.BUT and _is_exception(mentions, at):
            scope = _Scope(Stance.REFUSED, 0)
        elif scope:
            scope = _pass(mentions, at, scope)
    for at, mention in enumerate(mentions):
        if mention.cue in _SOFTENERS:
            soften(mentions, at)


def is_complaint(mentions: list[Mention], at: int) -> bool:
    """As in "DSLRs are too heavy", where `at` is the place of "too"."""
    subject, too, fault = (beside(mentions, place) for place in (at - 1, at, at + 1))
    has_verb = subject.end < too.start
    return too.cue is Cue.TOO and has_verb and subject.plays("value") and fault.plays("direction")


def _open(mention: Mention, scope: _Scope | None) -> _Scope | None:
    stance, reach = _LEADING[mention.cue]
    opened = _Scope(stance, reach, by=mention.cue)
    if scope is None:
        return opened
    # "I won't buy one without a viewfinder" asks for one.
    if mention.cue is Cue.WITHOUT and scope.stance in _NEGATIVE and scope.join is None:
        return None
    # So does "I hate not having one".
    if mention.cue is Cue.NOT and scope.hates:
        return None
    # "It needn't be sealed or have 4K" lifts both.
    if mention.cue is Cue.HAVE and scope.join is Cue.OR:
        return scope
    # "Not that I dislike Sony" holds nothing against it.
    if mention.cue is Cue.REJECT and scope.stance is Stance.REFUSED and scope.by is Cue.NOT:
        return _Scope(Stance.ACCEPTED, reach)
    # "Not too heavy" and "sick of my DSLR" stay refusals.
    if scope.last is None and scope.stance in (Stance.REFUSED, Stance.UNIMPORTANT):
        if mention.cue is Cue.HAVE:
            return _Scope(Stance.DOUBTFUL, reach)
        if stance in (Stance.OWNED, Stance.EXCESSIVE):
            return scope
    return opened


def _cover(mention: Mention, scope: _Scope) -> _Scope | None:
    last = scope.last
    if last is not None:
        alike = last.attribute == mention.attribute and not mention.bounds
        if scope.join is None:
            is_adjective = last.plays("direction") and mention.plays("value")
            # "My Canon DSLR" is one thing, and "from Canon to Sony" is two.
            # So is "ditching Canon for Sony".
            is_listed = alike and last.end == mention.start
            continues = not alike if scope.stance is Stance.OWNED else is_listed or is_adjective
            # "Not paying 2,500 for full frame" is no wish for full frame, nor one against it.
            if last.bounds and not last.bounds[0].explicit and scope.stance in _NEGATIVE:
                mention.stance = Stance.DOUBTFUL
        elif scope.join is Cue.OR:
            continues = not mention.bounds
        else:
            spreads = scope.stance in (Stance.OWNED, Stance.UNIMPORTANT, Stance.IDLE)
            continues = alike or (spreads and not mention.bounds)
        if not continues:
            return None
    mention.stance = scope.stance
    return _Scope(scope.stance, 1, mention)


def _pass(mentions: list[Mention], at: int, scope: _Scope) -> _Scope | None:
    """The scope after a word that is no topic."""
    cue = mentions[at].cue
    if cue in JOINS or (cue is Cue.COMMA and scope.last and _list_goes_on(mentions, at)):
        scope.join = cue
        # In "I have a drone and a DSLR" the article shows that the list goes on.
        owns_more = (
            scope.stance is Stance.OWNED and beside(mentions, at + 1).start > mentions[at].end
        )
        return scope if scope.last or cue is Cue.OR or owns_more else None
    if cue in BREAKS or cue in _SOFTENERS:
        return None
    if cue is Cue.WANT:
        return scope if scope.last is None and scope.stance is Stance.REFUSED else None
    if cue in _TRANSPARENT:
        return scope
    scope.reach -= not mentions[at].amount
    if scope.last and scope.join is None and scope.stance is not Stance.OWNED:
        # "Not a big black DSLR" is one thing.
        following = beside(mentions, at + 1)
        is_adjective = scope.last.plays("direction") and following.plays("value")
        is_adjective &= scope.last.end + 1 == following.start
        scope.reach = 0 if is_adjective or following.cue is Cue.OR else -1
    if scope.reach >= 0:
        return scope
    unspent = scope.stance is Stance.REFUSED and scope.last is None
    return _Scope(Stance.DOUBTFUL, _DOUBT_REACH) if unspent else None


def _list_goes_on(mentions: list[Mention], comma: int) -> bool:
    """ "No Sony, Nikon or Canon" refuses three, and "not Sony, Canon" only one."""
    if beside(mentions, comma + 1).cue is Cue.OR:
        return True
    attribute = mentions[comma - 1].attribute
    for at in range(comma + 1, comma + LONGEST_LIST, 2):
        if attribute is None or beside(mentions, at).attribute != attribute:
            return False
        if beside(mentions, at + 1).cue is not Cue.COMMA:
            return beside(mentions, at + 1).cue is Cue.OR
    return False


def _is_exception(mentions: list[Mention], at: int) -> bool:
    """As in "any brand but Sony"."""
    name, value = beside(mentions, at - 1), beside(mentions, at + 1)
    is_open = beside(mentions, at - 2).cue is Cue.ANY
    return is_open and value.plays("value") and name.attribute in (value.attribute, None)
