"""These rules give shoppers' questions to people by importance, ability and interest."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.catalogue.items import Catalogue
from domain.community.questions.threads import CrowdQuestion
from domain.community.tasks.profile import Profile, descriptions_of
from domain.community.tasks.routing import HALF_WAY
from domain.durations import DAY, HOUR

#: These are the chances that someone knows an item: if they say so, if they have reviewed, rated
#: or bought it, if they have answered many tasks on it, and if nothing is known of them.
IF_NAMED, IF_CHOSEN, IF_ANSWERED, IF_UNTRIED = 0.9, 0.6, 0.5, 0.03
#: Above the first ability a person may well know an item, and above the second they have said so.
MAY_KNOW, KNOWS = IF_CHOSEN / 3, IF_ANSWERED
#: Someone who has passed on this many questions within this time gets only those on their items.
MOST_PASSES, PASSES_SECONDS = 3, HOUR
#: A question waits for a subscriber who is due within this time and this many times as qualified.
WAITING_SECONDS, WORTH_WAITING = 4 * HOUR, 3
#: The profile counts a person's answers to shoppers under this key.
INTEREST = "shoppers' questions"


class Respondent:
    """A respondent is a person who could be asked, with what routing knows of them."""

    def __init__(self, person: int, profile: Profile, trust: float, now: float) -> None:
        self.person, self._profile = person, profile
        self._answered = set(profile.familiar).union(*profile.rewarded.values())
        # Whoever has named some items knows more that they have not named.
        self._if_untried = IF_UNTRIED * (1 + math.tanh(len(profile.known_well()) / HALF_WAY))
        lately = profile.activity.get(INTEREST, 0) * profile.decay(now)
        self._willingness = trust * (0.75 + 0.25 * math.tanh(lately / HALF_WAY))

    def ability(self, items: Sequence[int], catalogue: Catalogue) -> float:
        """Returns the chance that the person knows the item, or its mean over a shortlist."""
        return sum(self._chance_of_knowing(item, catalogue) for item in items) / len(items)

    def qualification(self, items: Sequence[int], catalogue: Catalogue) -> float:
        return self._willingness * self.ability(items, catalogue)

    def _chance_of_knowing(self, item: int, catalogue: Catalogue) -> float:
        profile = self._profile
        if profile.has_used(item):
            return IF_NAMED
        if item in profile.unknown:
            return 0.0
        if item in profile.self_chosen or item in profile.follow_ups:
            return IF_CHOSEN
        if item in self._answered:
            # Someone who answers from hearsay soon meets a question that they cannot answer.
            times = max(sum(item in ids for ids in profile.asked.values()), 1)
            return IF_ANSWERED * times / (times + 1)
        if not profile.skills:
            return self._if_untried
        kinds = descriptions_of(catalogue.items[catalogue.positions[item]], catalogue)
        skill = sum(profile.skills.get(kind, 0.0) for kind in kinds) / max(len(kinds), 1)
        return self._if_untried * (1 + 0.9 * math.tanh(skill / (2 * HALF_WAY)))


class QuestionPush(NamedTuple):
    question: int
    person: int


def importance(question: CrowdQuestion, now: float) -> float:
    """Rises with the askers and the wait, and falls with each answer that is in or under way."""
    waited = math.sqrt(1 + max(now - question.asked_at, 0) / DAY)
    return question.askers * waited / (1 + 3 * question.answers + question.leases)


def best_question(
    questions: Sequence[CrowdQuestion],
    respondent: Respondent,
    catalogue: Catalogue,
    least: float,
    now: float,
) -> CrowdQuestion | None:
    """Chooses for one person, among the questions for which their ability is above `least`."""
    able = ((one, respondent.ability(one.items, catalogue)) for one in questions)
    ranked = [(importance(one, now) * ability, one) for one, ability in able if ability > least]
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else None


def question_pushes(
    questions: Sequence[CrowdQuestion],
    due: Sequence[Respondent],
    due_soon: Sequence[Respondent],
    ruled_out: Mapping[int, Collection[int]],
    catalogue: Catalogue,
    now: float,
    least: float = 0,
) -> Iterator[QuestionPush]:
    """Gives each question, the most important first, to the best of the subscribers who are due.

    `ruled_out` has, by question, the people who have asked it or been given it. A question with
    an answer, or with someone at work on it, goes only to a person who is likely to know.
    Nobody is asked whose ability is not above `least`.
    """
    free = {one.person: one for one in due}
    for question in sorted(with_room(questions, catalogue), key=lambda one: -importance(one, now)):
        excluded, items = ruled_out.get(question.id, ()), question.items
        candidates = [one for one in free.values() if one.person not in excluded]
        if least:
            candidates = [one for one in candidates if one.ability(items, catalogue) > least]
        if not candidates:
            continue
        best = max(candidates, key=lambda one: one.qualification(items, catalogue))
        is_guess = best.ability(items, catalogue) < IF_CHOSEN / len(items)
        bar = WORTH_WAITING * best.qualification(items, catalogue)
        later = (one for one in due_soon if one.person not in excluded)
        if not bar or (is_guess and (question.answers or question.leases)):
            continue
        if not any(one.qualification(items, catalogue) > bar for one in later):
            yield QuestionPush(question.id, free.pop(best.person).person)


def with_room(questions: Sequence[CrowdQuestion], catalogue: Catalogue) -> Iterator[CrowdQuestion]:
    """Yields the questions that more people may be given, and whose items are still listed."""
    listed = catalogue.positions
    return (one for one in questions if one.room > 0 and all(id in listed for id in one.items))
