"""This module gives dialogs the record, profile and points of the person whose turn it is."""

from collections.abc import Sequence
from functools import cached_property

from dialogs.core.turn import Turn
from domain.community.contributors import Contributor, Participation
from domain.community.tasks.profile import Profile
from domain.files.votes import VoteRow
from domain.learning.votes.topics import Topic
from domain.store.community import reasons
from domain.store.learning import votes
from domain.store.people import contributors
from domain.store.people.standing import Standing, standing_of
from domain.store.trust import bans


class CurrentContributor:
    """This is the turn's person as a contributor to the current recommender.

    Get it with `turn.cached(CurrentContributor)`, so that all dialogs share one. The profile and
    the points are stored when the turn ends.
    """

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self._earned = 0

    @cached_property
    def record(self) -> Contributor:
        return contributors.load(self.turn.connection, self.turn.person)

    @property
    def is_guest(self) -> bool:
        return self.record.is_guest

    @property
    def needs_captcha(self) -> bool:
        return self.record.needs_captcha

    @cached_property
    def standing(self) -> Standing:
        turn = self.turn
        return standing_of(turn.connection, turn.person, turn.snapshot.id)

    @property
    def is_banned(self) -> bool:
        return bans.is_banned(self.turn.connection, self.turn.person, self.turn.snapshot.id)

    def refuse_if_banned(self) -> bool:
        """Returns True, and tells the person so, if they are banned from this recommender."""
        if banned := self.is_banned:
            self.turn.notify("This advisor's owner does not take contributions from you.")
        return banned

    @cached_property
    def participation(self) -> Participation:
        return contributors.participation(
            self.turn.connection, self.turn.person, self.turn.snapshot.id
        )

    @cached_property
    def profile(self) -> Profile:
        """Returns the profile, and stores it after the turn. To only read, use `participation`."""
        turn, profile, recommender = self.turn, self.participation.profile, self.turn.snapshot.id
        turn.at_the_end.append(
            lambda: contributors.save_participation(
                turn.connection, self.record.person_id, recommender, profile, self._earned
            )
        )
        return profile

    def earn(self, points: int) -> None:
        assert self.profile is self.participation.profile  # Using `profile` schedules the save.
        self._earned += points
        self.participation.points += points

    def add_vote(
        self, item_id: int, topic: str, answer: float | str, seconds: float | None, source: str
    ) -> int:
        """Stores a vote and returns its id. The answer is a score, or a single choice's value."""
        turn, (attribute, value) = self.turn, Topic.from_key(topic)
        value_and_score = (answer, 1.0) if isinstance(answer, str) else (str(value), answer)
        row = VoteRow("", item_id, attribute, *value_and_score, seconds, source)
        self.profile.mark_asked(item_id, topic)
        self.profile.note_answer(item_id, topic, turn.now)
        author = (turn.connection, turn.snapshot.id, self.record.person_id)
        marks = self.profile.has_chosen(item_id), bool(self.profile.has_used(item_id))
        id = votes.add(*author, row, turn.now, *marks)
        if item_id in self.profile.explained:
            reasons.note_vote(turn.connection, turn.person, id, (item_id, topic), value_and_score)
        return id

    def tell_use(self, item_id: int, has_used: bool | None) -> None:
        """Notes whether the person has used the item, for their earlier votes too. None forgets."""
        turn, profile = self.turn, self.profile
        if has_used is None:
            profile.used.pop(item_id, None)
        else:
            profile.used[item_id] = has_used
        if not has_used:
            profile.known.discard(item_id)
        author = (turn.connection, turn.snapshot.id, turn.person)
        votes.set_first_hand(*author, item_id, bool(has_used))

    def add_pick(self, topic: Topic, winner: int, among: Sequence[int], source: str) -> list[int]:
        """Stores that the winner is the best among the items, and returns the rows' ids."""
        turn, best_for = self.turn, (topic.attribute, str(topic.value))
        author = (turn.connection, turn.snapshot.id, self.record.person_id)
        self_chosen = self.profile.has_chosen(*among)
        return votes.add_pick(*author, best_for, winner, among, source, turn.now, self_chosen)
