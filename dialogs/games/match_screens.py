"""Draws the screens of an open round. None depends on a partner's move in the try that is open."""

from random import Random

from dialogs.core.screens import Block, Button, Card, Countdown, Screen, SmallPrint, in_rows
from dialogs.games.partner import Partner
from dialogs.games.state import GameCommand, GiveReason, Move
from domain.community.games.match import PASS, Match, Round
from domain.community.games.questions import STEPS, GameQuestion
from domain.text.wording import counted, percent


def round_screen(match: Match, seat: int, partner: Partner, now: float) -> Screen:
    round = match.rounds[match.at]
    question, moves = round.question, round.moves[seat]
    clock = countdown(match, now)
    if round.owes_reason(seat):
        return _reason_screen(match, seat, partner, clock)
    if match.has_moved(seat):
        own_move = "You pass" if moves[-1] == PASS else f"You said {question.labels[moves[-1]]}"
        text = f"{own_move}. Waiting for {partner.called()}…"
        return Screen("notice", text, buttons=[[leave()]], countdown=clock)
    before = "" if match.at else _opening(match, partner)
    if round.tries:
        before = (
            f"You said {question.labels[moves[-1]]}, and {partner.called()} did not. "
            f"Stick or switch? Try {round.tries + 1} of {round.most_tries}."
        )
    answers = [
        Button(
            question.labels[option],
            Move(match.at, round.tries, option),
            "answer",
            _hint(question, option),
            card=place if len(question.cards) > 1 else None,
        )
        for place, option in enumerate(round.orders[seat])
    ]
    passing = Button("Pass", Move(match.at, round.tries, PASS), "navigate")
    text = "\n\n".join(filter(None, [before, _progress(match), _asking(question)]))
    rows = [*in_rows(answers, most=1 if len(question.cards) > 1 else 2), [passing, leave()]]
    return Screen("game_round", text, _facts(round, seat), rows, countdown=clock)


def countdown(match: Match, now: float) -> Countdown | None:
    if match.mode == "alone" or match.ending:
        return None
    return Countdown(match.deadline, max(round(match.deadline - now), 0))


def leave() -> Button:
    return Button("Leave", GameCommand("leave"), "navigate")


def _asking(question: GameQuestion) -> str:
    if question.request is None:
        return question.text
    who = "An example request" if question.is_example else "Real shoppers asked for"
    return f"{who}: {question.subject}\n{question.text}"


def _facts(round: Round, seat: int) -> list[Block]:
    question = round.question
    blocks: list[Block] = []
    if len(question.cards) > 1:
        for option in round.orders[seat]:
            card = question.cards[option]
            blocks.append(Card(question.labels[option], card.price, card.facts))
        return blocks + ([SmallPrint(f"Tip: {question.about}")] if question.about else [])
    about = question.cards[0].facts if question.cards else question.about
    return [Card("Its main facts", text=about)] if about else []


def _reason_screen(match: Match, seat: int, partner: Partner, clock: Countdown | None) -> Screen:
    round = match.rounds[match.at]
    pick = round.moves[seat][0]
    labels = [reason.label for reason in round.question.reasons[pick]]
    # The reasons are stored with the advisor's first, and their order must not give that away.
    Random(f"{match.id} {match.at} {seat} {round.orders}").shuffle(labels)
    rows = [[Button(label, GiveReason(match.at, label), "answer")] for label in labels]
    rows.append([Button("No reason", GiveReason(match.at, ""), "navigate"), leave()])
    whose = "the advisor" if match.mode == "alone" else partner.called()
    text = f"Why the {round.question.labels[pick]}?"
    bonus = SmallPrint(f"The same pick and reason as {whose} earn a bonus.")
    return Screen("game_round", text, [bonus] if match.at == 0 else [], rows, countdown=clock)


def _opening(match: Match, partner: Partner) -> str:
    if match.mode == "alone":
        return (
            f"{match.title}, on your own. You score when the crowd agrees with you or, until it "
            "has spoken, the advisor."
        )
    who = partner.name or ("your friend" if match.friends else "a stranger")
    if match.mode == "recorded":
        who = f"a recorded partner: the earlier answers of {partner.name or 'a real person'}"
    return f"{match.title}, with {who}. You score when you both give the same answer."


def _progress(match: Match) -> str:
    parts = [f"Round {match.at + 1} of {len(match.rounds)}"]
    parts += [counted(match.points, "point")] if match.points else []
    parts += [f"Streak {match.streak}"] if match.streak > 1 else []
    parts += ["Recorded partner"] if match.mode == "recorded" else []
    return " · ".join(parts)


def _hint(question: GameQuestion, option: int) -> str:
    """Returns a score's percentage, which shows the way that the scale runs."""
    return percent(STEPS[option]) if question.kind == "score" else ""
