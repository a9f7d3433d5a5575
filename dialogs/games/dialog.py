"""This dialog plays the two agreement games of PeopleViews."""

from typing import ClassVar

from dialogs.core.dialog import Dialog
from dialogs.core.events import Signal
from dialogs.core.screens import Button, Screen
from dialogs.core.turn import Turn
from dialogs.games import collecting, lobby_screens, match_screens, result_screens, summary_screens
from dialogs.games.partner import Partner
from dialogs.games.player import Player
from dialogs.games.state import (
    NAME,
    ChooseGame,
    GameCommand,
    GameState,
    GiveReason,
    Move,
    PlayInstead,
    PlayWith,
)
from domain.catalogue.definition import fold
from domain.community.games import invitations
from domain.community.games.match import PASS, Match
from domain.community.games.parts import parts_of
from domain.community.games.shopper_requests import examples
from domain.durations import MINUTE
from domain.learning.snapshot import Snapshot
from domain.text.wording import counted

#: For this long after their last tap, someone between two matches gets no push.
BETWEEN_MATCHES_QUIET_SECONDS = 2 * MINUTE
_PLAY_WITH: dict[str, PlayWith] = {"friend": "friend", "alone": "alone"}
_NOBODY_CAME = {
    "stranger": "Nobody came, so I have stopped looking.",
    "friend": "Your friend did not come, so the invitation has ended.",
    "rematch": "Your partner has moved on.",
}


class GameDialog(Dialog[GameState]):
    """Turns commands, presses and signals into a `Player`'s actions, and chooses the screen."""

    name = NAME
    State = GameState
    is_live = True
    Action = ChooseGame | Move | GiveReason | PlayInstead | GameCommand
    commands: ClassVar = {"play": "Play at advising shoppers, with a partner or alone"}

    def __init__(self, turn: Turn, state: GameState) -> None:
        super().__init__(turn, state)
        self.player = Player(turn, state)

    @classmethod
    def prepare(cls, snapshot: Snapshot) -> None:
        snapshot.catalogue.index(parts_of)
        examples(snapshot)

    @classmethod
    def recover(cls, readable: GameState) -> GameState:
        """Keeps the match, so that the person leaves it properly and with their points."""
        return GameState("match", match=readable.match) if readable.match else GameState()

    def screen(self) -> Screen:
        turn, state, match = self.turn, self.state, self.player.match
        if match and match.ending and not match.rounds:
            no_questions = "I have no new question for that game. Try another, or come back later."
            is_empty = match.ending == "no_questions"
            turn.notify(no_questions if is_empty else _NOBODY_CAME[match.awaits])
            self.player.exit_match()
        elif match and state.view == "match":
            return self._match_screen(match)
        if state.view == "top":
            return lobby_screens.leaderboard_screen(turn)
        return lobby_screens.topics_screen(turn, state.play_with)

    def entries(self) -> list[Button]:
        return [Button("Play a game", "/play")] if self.turn.snapshot.items else []

    def help(self) -> str:
        return (
            "Pick what you would recommend, and say why. You score when your partner agrees, or "
            "on your own when the crowd or the advisor does. The same reason and a streak earn "
            "more, and a pass keeps your streak. Any other command leaves the match, and you keep "
            "your points."
        )

    def is_engaged(self, idle_seconds: float) -> bool:
        match = self.player.match
        has_clock = match is not None and self.player.is_busy and match.mode != "alone"
        return has_clock or idle_seconds < BETWEEN_MATCHES_QUIET_SECONDS

    def command(self, name: str, argument: str) -> None:
        turn, state, player = self.turn, self.state, self.player
        if code := invitations.code_in(argument):
            if player.accept(code) or not player.is_busy:
                turn.enter(GameDialog)
            return
        turn.enter(GameDialog)
        if player.match and (player.match.is_running or (player.is_busy and not argument)):
            if argument:
                turn.notify("You are in a match. Finish or leave it first.")
            return
        word = argument.lower()
        if word != "top" or player.is_busy:
            player.exit_match()
        self._tell_settled()
        state.view = "top" if word == "top" else "topics"
        state.play_with = _PLAY_WITH.get(word, "stranger")
        is_known = word in ("", "top", "stranger", *_PLAY_WITH)
        if not (is_known or self._choose_typed(argument)):
            turn.not_understood("That is neither a topic nor an invitation code.")

    def press(self, action: ChooseGame | Move | GiveReason | PlayInstead | GameCommand) -> None:
        match action:
            case ChooseGame(_, id) if not self.turn.may_use_id(id):
                self.turn.notify("That advisor is no longer published.")
            case ChooseGame(part, recommender):
                self.turn.switch_to(recommender)
                self.player.begin(part, self.state.play_with)
            case Move():
                self.player.move(action)
            case GiveReason():
                self.player.give_reason(action)
            case PlayInstead(play_with):
                self.player.stop_waiting(play_with)
            case GameCommand("next"):
                self._move_on()
            case GameCommand("leave"):
                self.player.end_match()
            case GameCommand(what):
                self.player.play_again(with_stranger=what == "stranger")

    def handle_text(self, text: str) -> None:
        turn, match = self.turn, self.player.match
        if code := invitations.code_in(text):
            self.player.accept(code)
        elif match and match.is_running:
            # What is typed here is more likely an answer than a wish, and must not end the match.
            turn.not_understood("Please tap a button. /find leaves the match and starts a search.")
        elif self.state.view == "topics" and self._choose_typed(text):
            return
        else:
            super().handle_text(text)

    def skip(self) -> None:
        match = self.player.match
        is_current = match is not None and self.state.seen == (match.id, match.version)
        if self.player.is_at_result:
            self._move_on()
        elif match and match.is_running and is_current:
            round = match.rounds[match.at]
            if round.owes_reason(match.seat_of(self.turn.person)):
                self.player.give_reason(GiveReason(match.at, ""))
            else:
                self.player.move(Move(match.at, round.tries, PASS))
        else:
            super().skip()

    def back(self) -> None:
        state, match = self.state, self.player.match
        if match and match.is_running:
            self.turn.notify("A move cannot be taken back. /cancel leaves the match.")
        elif state.view == "top":
            state.view = "match" if match else "topics"
        elif match:
            self.player.exit_match()
        elif state.play_with != "stranger":
            state.play_with = "stranger"
        else:
            self.turn.go_home()

    def leave(self) -> None:
        self.player.exit_match()

    def signal(self, signal: Signal) -> bool:
        turn, player = self.turn, self.player
        is_here = turn.conversation.active == NAME
        if signal.name == "rematch":
            return player.receive_rematch_offer(signal.argument, is_here)
        if signal.name == "settle":
            collecting.settle_when_due(turn, signal.argument)
            return False
        if signal.name == "collect":
            player.collect(signal.argument)
            return False
        if signal.name == "due":
            player.handle_deadline(signal.argument, is_here)
        if self.state.match != signal.argument or not (match := player.match):
            return False
        if turn.address.queued and not turn.is_reachable:  # They have blocked the bot.
            player.exit_match()
            turn.notices.clear()
            return False
        was_left_open = match.mode == "alone" and match.ending == "stalled"
        return is_here and self.state.seen != (match.id, match.version) and not was_left_open

    def _match_screen(self, match: Match) -> Screen:
        state, seat = self.state, match.seat_of(self.turn.person)
        if state.seen != (match.id, match.version):
            state.seen, state.shown_at = (match.id, match.version), self.turn.now
        if match.is_waiting:
            return lobby_screens.waiting_screen(self.turn, match)
        partner = Partner(self.turn, match)
        if self.player.is_at_result:
            return result_screens.result_screen(match, seat, partner, self.turn.now)
        if match.ending:
            is_challenged = state.offered_rematch is not None
            return summary_screens.summary_screen(match, seat, partner, is_challenged)
        return match_screens.round_screen(match, seat, partner, self.turn.now)

    def _move_on(self) -> None:
        if match := self.player.match:
            self.state.results_read, self.state.shown_at = match.at, self.turn.now

    def _choose_typed(self, typed: str) -> bool:
        """Begins a game on the part with the typed name, and returns whether there is one."""
        parts = self.turn.snapshot.catalogue.index(parts_of)
        names = {fold(part.label): key for key, part in parts.items()} | {"all": ""}
        if is_topic := fold(typed) in names:
            self.player.begin(names[fold(typed)], self.state.play_with)
        return is_topic

    def _tell_settled(self) -> None:
        if news := collecting.settle(self.turn, tell=True):
            self.turn.notify(
                f"The crowd has now settled {counted(news.won + news.lost, 'open question')} of "
                f"yours. It sided with you on {news.won}: +{counted(news.points, 'point')}."
            )
