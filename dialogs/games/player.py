"""Carries out what the person of this turn does in a game."""

from functools import cached_property
from typing import Literal

from dialogs.core.contributor import CurrentContributor
from dialogs.core.turn import Turn
from dialogs.games import collecting, lobby
from dialogs.games.state import GameState, GiveReason, Move, PlayWith
from dialogs.games.updating import updating
from domain.community.games.match import Match
from domain.store.catalogue import recommenders
from domain.store.games import matches
from domain.text.wording import counted


class Player:
    """Joins, plays and leaves matches for one person, and keeps their `GameState` in step."""

    def __init__(self, turn: Turn, state: GameState) -> None:
        self.turn = turn
        self.state = state

    @cached_property
    def match(self) -> Match | None:
        """Returns the match that they are in or whose summary is open, without locking it."""
        return self._load(lock=False)

    @property
    def is_busy(self) -> bool:
        """Says whether their match is waiting or running."""
        return bool(self.match and not self.match.ending)

    @property
    def is_at_result(self) -> bool:
        """Says whether they have yet to move on from the last round's result."""
        match = self.match
        if match is None or match.ending not in (None, "finished"):
            return False
        return self.state.results_read < match.at

    def begin(self, part: str, play_with: PlayWith) -> None:
        self.exit_match()
        if self._is_refused():
            return
        if play_with == "friend":
            self._enter_match(lobby.open_match(self.turn, part, "friend"))
        else:
            find = lobby.play_alone if play_with == "alone" else lobby.meet_stranger
            self._enter_match(find(self.turn, part))

    def accept(self, code: str) -> bool:
        """Joins the match of an invitation, and returns whether that worked."""
        turn = self.turn
        if self.match and self.match.code == code and self.is_busy:
            if self.match.is_waiting:
                turn.notify("That is your own invitation. Your friend must open it in their chat.")
            return False
        if self.match and self.match.is_running:
            turn.notify("You are in a match. Finish or leave it, and then use the code again.")
            return False
        self.exit_match()
        if not (match := matches.with_code(turn.connection, code)):
            turn.notify("That invitation has ended or is taken. Ask your friend for a new one.")
            return False
        turn.note_link_to(turn.key_of(match.recommender))
        if not turn.may_use_id(match.recommender):
            turn.notify("That game is about an advisor that is not published.")
            return False
        turn.switch_to(match.recommender)
        if self._is_refused():
            return False
        self._enter_match(lobby.join(turn, match))
        return True

    def move(self, move: Move) -> None:
        turn, match = self.turn, self._locked()
        is_open = match and match.is_running and match.at == move.round
        if not (match and is_open and match.rounds[match.at].tries == move.tries):
            turn.notify("That came too late to count.")
        elif not match.has_moved(seat := match.seat_of(turn.person)):
            seconds = round(max(turn.now - self.state.shown_at, 0), 2)
            with updating(turn, match, is_move=True):
                match.move(seat, move.move, seconds, turn.now)
            self.state.results_read = move.round

    def give_reason(self, reason: GiveReason) -> None:
        turn, match = self.turn, self._locked()
        if not (match and match.is_running and match.at == reason.round):
            turn.notify("That came too late, so your pick stands without a reason.")
        elif match.rounds[match.at].owes_reason(seat := match.seat_of(turn.person)):
            with updating(turn, match, is_move=True):
                match.give_reason(seat, reason.label, turn.now)

    def stop_waiting(self, play_with: Literal["recorded", "friend", "alone"]) -> None:
        match = self._locked()
        if match and match.is_waiting:  # A partner may have come at the last moment.
            with updating(self.turn, match):
                if play_with == "friend":
                    lobby.invite(self.turn, match)
                else:
                    lobby.start_without_partner(self.turn, match, play_with == "recorded")

    def play_again(self, with_stranger: bool) -> None:
        if not (last := self.match) or self._is_refused():
            return
        if with_stranger or last.mode == "alone":
            self.begin(last.part, "stranger" if with_stranger else "alone")
            return
        collecting.collect(self.turn, last)
        locked = self._locked()
        if match := locked and lobby.rematch(self.turn, locked):
            self._enter_match(match)
        else:
            self.turn.notify("Your partner has moved on. “New partner” finds you another.")

    def end_match(self) -> None:
        """Ends the match, and stays for its summary."""
        if self.match and not self.match.ending:
            self._lock_recommender(self.match)
            if match := self._locked():
                with updating(self.turn, match):
                    match.end("left", match.seat_of(self.turn.person))

    def exit_match(self) -> None:
        """Leaves the match or its summary for good, and collects all that it has earned."""
        was_playing = self.match and self.match.is_running
        if self.match and self.match.is_waiting and self.match.awaits == "friend":
            self.turn.notify("Your invitation has ended. /play friend makes a new one.")
        self.end_match()
        if match := self.match:
            collecting.collect(self.turn, match)
            if was_playing:
                kept = f", and keep your {counted(match.points, 'point')}" if match.points else ""
                self.turn.notify(f"You left the match{kept}.")
            if self.state.offered_rematch:
                self._lock_recommender(match)
                self._decline(self.state.offered_rematch)
        self.match = self.state.match = self.state.offered_rematch = None
        self.state.view = "topics"

    def collect(self, id: int) -> None:
        if match := matches.load(self.turn.connection, id):
            collecting.collect(self.turn, match)

    def receive_rematch_offer(self, id: int, is_here: bool) -> bool:
        """Notes the offer, or declines it if they have moved on. Returns whether to redraw."""
        last = self.match
        if self.state.match == id:
            return False
        if not (is_here and last and last.rematch == id):
            self._decline(id)
            return False
        self.state.offered_rematch, self.state.view = id, "match"
        return not self.is_at_result

    def handle_deadline(self, id: int, is_here: bool) -> None:
        turn = self.turn
        match = matches.load(turn.connection, id, lock=True)
        if not match or match.ending or match.deadline > turn.now:
            return
        absent = matches.absent(turn.connection, match.people, turn.now)
        with updating(turn, match), turn.visiting(match.recommender):
            if match.is_waiting:
                lobby.handle_wait_deadline(turn, match, is_watching=is_here and not absent)
            else:
                match.expire(turn.now, absent)

    def _is_refused(self) -> bool:
        """Refuses a banned person, who would waste a partner's time and show them their name."""
        return self.turn.cached(CurrentContributor).refuse_if_banned()

    def _decline(self, id: int) -> None:
        match = matches.load(self.turn.connection, id, lock=True)
        if match and match.is_waiting:
            with updating(self.turn, match):
                match.end("nobody_came")

    def _lock_recommender(self, match: Match) -> None:
        """Locks the match's recommender, which the turn may change after the player has left.

        Every turn locks a recommender before a match, so that two turns cannot deadlock.
        """
        recommenders.lock(self.turn.connection, match.recommender)

    def _locked(self) -> Match | None:
        self.match = self._load(lock=True)
        return self.match

    def _load(self, lock: bool) -> Match | None:
        if not (id := self.state.match):
            return None
        match = matches.load(self.turn.connection, id, lock)
        if match and self.turn.person not in match.people:
            return None
        if match is None and matches.exists(self.turn.connection, id):  # It cannot be read.
            self.turn.conversation.has_lost_place = True
            self.state.match, self.state.view = None, "topics"
        return match

    def _enter_match(self, match: Match) -> None:
        self.match, self.state.match, self.state.view = match, match.id, "match"
        self.state.offered_rematch, self.state.results_read = None, 0
