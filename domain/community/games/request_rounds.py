"""Makes the two rounds on a request: picking the best candidate, and finding the catch."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Literal

import numpy as np
from msgspec.structs import replace

from domain.advice.answers.opinions import basis, purpose, vote_count
from domain.advice.explanation.claims import FAIR_FIT, wished_modes
from domain.advice.explanation.prices import total_line
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Criterion
from domain.catalogue.phrasing import show
from domain.community.games import candidates
from domain.community.games.aspects import Aspect, aspects_of, telling
from domain.community.games.candidates import Flaw
from domain.community.games.hosts import host_for
from domain.community.games.parts import parts_of
from domain.community.games.questions import (
    Advice,
    CandidateCard,
    GameQuestion,
    PickReason,
    Remark,
)
from domain.community.games.remarks import lack_remark, strength_remark
from domain.community.games.shopper_requests import CANDIDATES, FEW_ITEMS, ShopperRequest
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic
from domain.search.descriptions import describe, describe_search
from domain.search.wishes import Search, wishes_of
from domain.text.wording import counted, listed, mid_sentence, opening, percent, sentence_start

FACTS_SHOWN, MOST_REASONS, LONGEST_REASON = 4, 3, 48
LONGEST_DESCRIPTION = 100
ON_BALANCE = "Best on balance"

#: A letdown lacks what the use needs. A misfit misses a must, which teaches less.
RoundKind = Literal["pick", "letdown", "misfit"]


def wishes_text(snapshot: Snapshot, request: ShopperRequest) -> str:
    return " · ".join(describe_search(Search(wishes_of(*request.wishes)), snapshot.definition))


def round_on(
    snapshot: Snapshot, request: ShopperRequest, part: str, kind: RoundKind
) -> GameQuestion | None:
    """Returns a round on the request among a part's items, or None if they do not make one."""
    rounds = _RequestRounds(snapshot, request, part)
    return {"pick": rounds.best_pick, "letdown": rounds.letdown, "misfit": rounds.misfit}[kind]()


class _RequestRounds:
    def __init__(self, snapshot: Snapshot, request: ShopperRequest, part: str) -> None:
        self._snapshot, self._request = snapshot, request
        known = snapshot.catalogue.index(parts_of).get(part)
        self._among = known.items if known else np.ones(snapshot.catalogue.size, bool)
        self._ranking = Ranking(Shortlist(snapshot, Search(wishes_of(*request.wishes))))
        self._host = host_for(snapshot, self._among & self._ranking.shortlist.mask)
        is_plentiful = bool(self._among.sum() > 2 * FEW_ITEMS)
        if self._host:
            self._among = self._among & self._host.takes
        self._contenders = candidates.contenders(self._ranking, self._among)
        modes = list(wished_modes(self._ranking, self._contenders[0])) if self._contenders else []
        # Modes yield many examples, so one that has no good choice can be dropped.
        self._is_choosy = request.origin == "example" and bool(modes) and is_plentiful
        if self._is_choosy:
            suits = np.logical_and.reduce([mode.score >= FAIR_FIT for _, mode in modes])
            self._contenders = [item for item in self._contenders if suits[item]]

    def best_pick(self) -> GameQuestion | None:
        if len(self._contenders) < 2:
            return None
        aspects = aspects_of(self._ranking, self._contenders)
        items = candidates.real_choice(
            self._ranking, self._contenders, aspects, self._request.key, not self._is_choosy
        )
        if not items:
            return None
        shown = telling(aspects, items, FACTS_SHOWN)
        weighed = shown + [one for one in aspects if one.is_price]
        reasons = tuple(self._reasons(item, items, weighed) for item in items)
        ranked = [one for one in weighed if one.weight]
        remarks = self._what_people_say(items) + self._why_it_leads(items, ranked)
        remarks = remarks or [Remark("+", "It suits the request best on balance.")]
        close = [
            rival
            for rival in items[1:]
            if not candidates.leads_clearly(self._ranking, items[0], rival, aspects)
        ]
        remarks += [self._why_it_trails(rival, items[0], weighed) for rival in items[1:]]
        headline = f"The advisor would take the {self._name(items[0])}"
        if close:
            others = listed([f"the {self._name(rival)}" for rival in close])
            headline += f", but {others} {'is' if len(close) == 1 else 'are'} about as good"
        rests_on = basis(self._snapshot, self._ranking.shortlist.criteria, items)
        advice = Advice(
            (0, *map(items.index, close)),
            headline,
            tuple(remarks),
            sentence_start(f"{rests_on or 'going by specifications'}."),
            reasons[0][0].label,
        )
        question = self._question(items, shown, "Which would you recommend?", advice)
        return replace(question, topic=self._use(), reasons=reasons)

    def letdown(self) -> GameQuestion | None:
        return self._catch(
            partial(candidates.lacking_an_essential, self._ranking, among=self._among)
        )

    def misfit(self) -> GameQuestion | None:
        return self._catch(lambda _: candidates.missing_a_must(self._ranking, self._among))

    def _catch(self, flaws_beside: Callable[[list[int]], list[Flaw]]) -> GameQuestion | None:
        random = Random(self._request.key)
        leading = self._contenders[: CANDIDATES + 1]
        if len(leading) < CANDIDATES - 1:
            return None
        sound = sorted(random.sample(leading, CANDIDATES - 1), key=leading.index)
        flaws = flaws_beside(sound)
        if not flaws:
            return None
        flaw = random.choice(flaws)
        items = [flaw.item, *sound]
        aspects = aspects_of(self._ranking, [*sound, flaw.item])
        shown = [one for one in telling(aspects, items, FACTS_SHOWN) if one.key != flaw.key]
        [cause] = (one for one in aspects if one.key == flaw.key)
        if not cause.is_price:
            shown = shown[: FACTS_SHOWN - 1]
            shown.insert(random.randint(0, len(shown)), cause)
        text = "Two of these would do. Which would you warn them off?"
        question = self._question(items, shown, text, self._warning(flaw, cause, sound, aspects))
        return replace(question, kind="catch", topic=flaw.key, truth=0)

    def _question(
        self, items: Sequence[int], shown: Sequence[Aspect], text: str, advice: Advice
    ) -> GameQuestion:
        ids = tuple(self._snapshot.items[item].id for item in items)
        shortlist = self._ranking.shortlist
        cards = tuple(
            CandidateCard(
                total_line(shortlist, item),
                " · ".join(dict.fromkeys(sentence_start(one.fact(item)) for one in shown))
                or opening(self._snapshot.items[item].description or "", LONGEST_DESCRIPTION),
            )
            for item in items
        )
        hints = (mode.mode.why for _, mode in wished_modes(self._ranking, items[-1]))
        return GameQuestion(
            "request",
            ids,
            "",
            ids,
            text=f"Say they own the {self._host.name}. {text}" if self._host else text,
            labels=tuple(map(self._name, items)),
            subject=wishes_text(self._snapshot, self._request),
            about=next(hints, ""),
            request=self._request.key,
            is_example=self._request.origin == "example",
            cards=cards,
            advice=advice,
        )

    def _use(self) -> str:
        """Returns the topic on which a pick is evidence. Among several uses, none can be told."""
        attributes = self._snapshot.definition.user_attributes
        wished = [one for one in self._request.wishes if one.attribute in attributes]
        uses = [one for one in wished if one.attribute == wished[0].attribute]
        if len(uses) != 1 or uses[0].op != "=" or attributes[uses[0].attribute].choice == "single":
            return ""
        return Topic(uses[0].attribute, str(uses[0].value)).key

    def _reasons(
        self, item: int, items: Sequence[int], aspects: Sequence[Aspect]
    ) -> tuple[PickReason, ...]:
        """Returns what the item has over the others, what the advisor weighs most first."""
        has_mode = any(one.features for one in aspects)
        reasons: dict[str, PickReason] = {}
        for aspect in _edges(item, items, aspects)[:MOST_REASONS]:
            label = opening(sentence_start(self._edge(aspect, item, items)), LONGEST_REASON)
            is_about_use = bool(aspect.features) if has_mode else not aspect.is_wished
            reasons.setdefault(label, PickReason(label, is_about_use and not aspect.is_price))
        return (*reasons.values(), PickReason(ON_BALANCE, is_about_use=True))

    def _edge(self, aspect: Aspect, item: int, items: Sequence[int]) -> str:
        """Words an edge. A price is low only against those that cost more."""
        if not aspect.is_price:
            return aspect.fact(item)
        dearer = [other for other in items if aspect.lead(item, other)]
        is_lowest = len(dearer) == len(items) - 1
        return "the lowest price" if is_lowest else f"cheaper than the {self._name(dearer[0])}"

    def _why_it_leads(self, items: Sequence[int], aspects: Sequence[Aspect]) -> list[Remark]:
        leader, remarks = items[0], dict[str, Remark]()
        for aspect in _edges(leader, items, aspects)[:2]:
            rival = max(items, key=partial(aspect.lead, leader))
            edge = self._edge(aspect, leader, items)
            if match := None if aspect.is_price else aspect.deciding(leader, rival):
                remarks.setdefault(edge, strength_remark(match, leader, edge))
            else:
                compared = edge if aspect.is_price else _compared(aspect, leader, rival)
                remarks.setdefault(edge, Remark("+", f"{sentence_start(compared)}."))
        return list(remarks.values())

    def _what_people_say(self, items: Sequence[int]) -> list[Remark]:
        """Names the wishes on which votes help to put the leader first."""
        remarks = []
        for wish, _, fit in self._ranking.terms:
            if isinstance(wish, Criterion) and wish.attribute in self._snapshot.knowledge:
                votes = vote_count(self._snapshot, wish, items[:1])
                if votes and fit[items[0]] > fit[list(items[1:])].max():
                    use, score = purpose(self._snapshot, wish), percent(fit[items[0]])
                    remarks.append(
                        Remark("+", f"Best for {use}: {score}, with {counted(votes, 'vote')}.")
                    )
        return remarks

    def _why_it_trails(self, rival: int, leader: int, aspects: Sequence[Aspect]) -> Remark:
        pros = _edges(rival, [leader], aspects)[:1]
        cons = [one for one in _edges(leader, [rival], aspects) if one.weight]
        against = (
            _compared(cons[0], rival, leader) if cons else "it suits the request a little less"
        )
        weighing = ", but ".join([*(_fact(one, rival) for one in pros), against])
        return Remark("~", f"{self._name(rival)}: {weighing}.")

    def _warning(
        self, flaw: Flaw, cause: Aspect, sound: Sequence[int], aspects: Sequence[Aspect]
    ) -> Advice:
        if isinstance(flaw.cause, Criterion):
            found = total_line(self._ranking.shortlist, flaw.item) if cause.is_price else ""
            wish = describe(flaw.cause, self._snapshot.definition)
            remarks = [
                Remark("-", f"It misses “{wish}”: {mid_sentence(found) or cause.fact(flaw.item)}.")
            ]
        else:
            remarks = [lack_remark(flaw.cause, cause.fact(flaw.item))]
        better, worse = sound
        edges = _edges(better, sound, [one for one in aspects if one.weight and not one.is_price])
        if edges and candidates.leads_clearly(self._ranking, better, worse, aspects):
            instead = f"Of the other two, the advisor would take the {self._name(better)}."
            edge = _compared(edges[0], better, worse)
            remarks.append(Remark("+", f"{instead} Its main advantage: {edge}."))
        return Advice((0,), f"The catch is the {self._name(flaw.item)}", tuple(remarks))

    def _name(self, item: int) -> str:
        return self._snapshot.items[item].name


def _edges(item: int, others: Sequence[int], aspects: Sequence[Aspect]) -> list[Aspect]:
    """Returns the aspects on which the item is ahead of the others, the greatest gain first.

    Those on which it only comes second count if it has no better.
    """
    ahead = [one for one in aspects if any(one.lead(item, other) for other in others)]
    unbeaten = [one for one in ahead if not any(one.lead(other, item) for other in others)]
    unbeaten += [one for one in ahead if one.is_preferred and one not in unbeaten]
    # The advisor lets a shopper use their budget, so a lower price is its last argument.
    return sorted(
        unbeaten if any(not one.is_price for one in unbeaten) else ahead,
        key=lambda one: (
            not one.weight,
            one.is_price and not one.is_preferred,
            -sum(one.gain(item, other) for other in others),
        ),
    )


def _fact(aspect: Aspect, item: int) -> str:
    return "a lower price" if aspect.is_price else aspect.fact(item)


def _compared(aspect: Aspect, item: int, other: int) -> str:
    """A novice cannot tell that an amount is good or poor without one to compare it with."""
    attribute = aspect.column.attribute
    if aspect.is_price:
        return "a higher price"
    if not attribute.has_scale:
        return aspect.fact(item)
    return f"{aspect.fact(item)} (against {mid_sentence(show(attribute, aspect.column.at(other)))})"
