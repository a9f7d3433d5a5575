"""This dialog admits a guest as a contributor, by an invitation or a CAPTCHA."""

import math
from typing import ClassVar

from dialogs.core.contributor import CurrentContributor
from dialogs.core.dialog import Dialog
from dialogs.core.screens import PROOF_COMMAND, Screen
from dialogs.core.turn import Turn
from dialogs.trust import screens
from dialogs.trust.state import EndWait, Swap, VerificationState
from domain.community.contributors import ESTABLISHED_ROLES, Contributor
from domain.community.lifetimes import INVITATION_SECONDS
from domain.community.trust import captcha, proof_of_work
from domain.community.trust.explanations import BANNED_NOTE
from domain.durations import MINUTE
from domain.store.people import contributors
from domain.store.trust import captcha_passes, integrity
from domain.text.wording import counted, duration

ESTABLISHED = "Your answers count."
NEWCOMER = (
    "Your answers are kept and earn points. "
    "They count a little for now, and in full once the owner vouches for you. /me tells you more."
)


class VerificationDialog(Dialog[VerificationState]):
    """Other dialogs call `require` when the person has to pass a CAPTCHA before going on."""

    name = "gate"  # Conversations store this name, so it stays.
    State = VerificationState
    Action = Swap | EndWait
    needs_recommender = False
    commands: ClassVar = {
        "join": "Redeem an invitation code",
        "verify": "Pass a short check, so that your answers count",
        PROOF_COMMAND: "",
    }

    def __init__(self, turn: Turn, state: VerificationState) -> None:
        super().__init__(turn, state)
        if state.challenge and state.challenge.riddle:
            # Whoever has a stored puzzle in words has said that they cannot see the picture.
            self._new_picture()
            self._do_without_picture()

    def require(self, then: str, otherwise: str = "/start") -> None:
        """Shows a CAPTCHA. Passing runs the command `then`, and declining runs `otherwise`."""
        self.turn.enter(VerificationDialog)
        self.state.then, self.state.otherwise = then.strip(), otherwise
        if self.state.challenge is None:
            self._new_picture()

    def screen(self) -> Screen:
        state = self.state
        if self._lockout_seconds or state.challenge is None:
            return screens.locked_out(self._lockout_seconds)
        if state.without_picture and state.work:
            return screens.without_picture(self._record, state.work, self._may_wait)
        return screens.picture(self._record, state.challenge, state.swaps)

    def help(self) -> str:
        if self.state.without_picture:
            return "This check needs no typing. “Use a picture” goes back to the characters."
        return "Type your answer to the check. Capitals and spaces do not matter."

    def is_engaged(self, idle_seconds: float) -> bool:
        return idle_seconds < 5 * MINUTE

    def command(self, name: str, argument: str) -> None:
        if name == "join":
            self._join(argument)
        elif name == PROOF_COMMAND:
            self._take_proof(argument)
        elif self._record.needs_captcha:
            self.require(argument or self.state.then)
        else:
            self.turn.notify(f"You need no check. {self._how_answers_count()}")

    def press(self, action: Swap | EndWait) -> None:
        if isinstance(action, EndWait):
            self._end_wait()
        elif action.without_picture:
            self._do_without_picture()
        elif self.state.without_picture:
            self.state.without_picture = False
        else:
            self.state.swaps += 1
            if captcha.swap_counts_as_failure(self.state.swaps):
                self._fail()
            self._new_picture()

    def handle_text(self, text: str) -> None:
        challenge, shop = self.state.challenge, self.turn.main_dialog
        if challenge is None or self._lockout_seconds:
            shop.take_over(text)
        elif self.state.without_picture:
            if captcha.could_be_attempt(text) or not shop.take_over(text):
                self.turn.not_understood("This check needs no typing.")
        elif challenge.accepts(text):
            self._pass()
        elif captcha.could_be_attempt(text) or not shop.take_over(text):
            self._fail()
            self._new_picture()
            if not self._lockout_seconds:
                self.turn.notify("That was not it. Here is a new one.")

    def cancel(self) -> None:
        self.turn.go_home()
        self.turn.command(self.state.otherwise)

    back = skip = cancel

    def _do_without_picture(self) -> None:
        state = self.state
        state.without_picture = True
        state.work = state.work or proof_of_work.issue(self._units_due(), self.turn.random)
        if self._may_wait and state.waiting_since is None:
            state.waiting_since = self.turn.now

    def _take_proof(self, payload: str) -> None:
        """Takes a device's solution. A wrong one costs no try, since guessing one is hopeless."""
        state = self.state
        if self.turn.active is not self or state.work is None or self._lockout_seconds:
            return  # Another tab was quicker, or the person has moved on.
        if not state.work.accepts(payload):
            self.turn.notify("That does not solve this check.")
            return
        state.units_done += state.work.units
        # The price is looked up again, or a script could collect challenges while they are cheap.
        if (units := self._units_due()) > 0:
            state.work = proof_of_work.issue(units, self.turn.random)
            self.turn.notify(
                "Others on your network have joined meanwhile, so there is more to do."
            )
        else:
            self._pass()

    def _units_due(self) -> int:
        passed = captcha_passes.in_network_of(self.turn.connection, self.turn.person)
        return proof_of_work.price(passed) - self.state.units_done

    @property
    def _may_wait(self) -> bool:
        """Says whether the person's messages go through a messenger, which can compute nothing.

        An account there is scarce. Elsewhere a script could let any number of visitors wait.
        """
        return self.turn.address.queued

    def _end_wait(self) -> None:
        if not self._may_wait:
            return
        now, since = self.turn.now, self.state.waiting_since
        # A clock that was set back must not lengthen the wait.
        since = self.state.waiting_since = now if since is None else min(since, now)
        if (left := math.ceil(since + captcha.WAIT_SECONDS - now)) > 0:
            self.turn.notify(f"Not yet: {counted(left, 'second')} to go.")
        else:
            self._pass()

    def _pass(self) -> None:
        was_guest = self._record.is_guest
        self._record.pass_captcha()
        self.turn.notify(f"Thank you. {self._how_answers_count()}")
        self._finish(was_guest)

    def _how_answers_count(self) -> str:
        contributor = self.turn.cached(CurrentContributor)
        if contributor.is_banned:
            return BANNED_NOTE
        return ESTABLISHED if contributor.standing.is_established else NEWCOMER

    def _join(self, code: str) -> None:
        turn = self.turn
        role = contributors.redeem_invitation(turn.connection, code, turn.now) if code else None
        if role is None:
            lifetime = duration(INVITATION_SECONDS)
            wrong = f"That code is not valid. A code works once, and for {lifetime}."
            turn.notify(wrong if code else "Send /join with your code after it, in one message.")
            return
        was_uninvited = self._record.role not in ESTABLISHED_ROLES
        self._record.accept_invitation(role)
        if turn.active is not self:
            self.state.then = "/start"
        as_admin = " You are an admin: /me has your tools." if role == "admin" else ""
        turn.notify(f"Welcome. Your answers count, and you will meet no CAPTCHA.{as_admin}")
        self._finish(was_uninvited)

    def _finish(self, counts_more: bool) -> None:
        """Stores the admitted person's record, and goes on with what they were doing."""
        integrity.reassess(self.turn.connection, self._record, admitted=counts_more)
        then, self.state, self.turn.role = self.state.then, VerificationState(), self._record.role
        self.turn.go_home()
        self.turn.command(then)

    def _fail(self) -> None:
        self._record.fail_captcha(self.turn.now)
        integrity.reassess(self.turn.connection, self._record)

    def _new_picture(self) -> None:
        self.state.challenge = captcha.picture_challenge(self.turn.random)

    @property
    def _lockout_seconds(self) -> float:
        return self._record.lockout_seconds(self.turn.now)

    @property
    def _record(self) -> Contributor:
        return self.turn.cached(CurrentContributor).record
