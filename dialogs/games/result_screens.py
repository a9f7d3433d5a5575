"""Draws the result of a round: who said what and why, and what the advisor and the crowd say."""

from math import ceil

from dialogs.core.screens import Block, Button, Card, Point, Screen, SmallPrint, Table
from dialogs.games.match_screens import countdown, leave
from dialogs.games.partner import Partner
from dialogs.games.state import GameCommand
from domain.community.games import scoring
from domain.community.games.match import FORGOTTEN, MISSED, PASS, Match, Round
from domain.community.games.questions import GameQuestion
from domain.text.wording import counted, listed

BAR_WIDTH = 8


def result_screen(match: Match, seat: int, partner: Partner, now: float) -> Screen:
    round = match.rounds[match.at - 1]
    question, is_alone = round.question, match.mode == "alone"
    text = _single_result(round) if is_alone else _pair_result(round, seat, partner)
    if round.outcome == "won":
        text += f" +{counted(round.points - round.reason_points, 'point')}."
    if round.reason_points:
        text += f"\n✓ The same reason{' as the advisor' * is_alone}, too: +{round.reason_points}."
    if round.outcome == "won" and round.by_rule:
        text += " Answers that look like a fixed rule earn little."
    is_first_wager = [one.outcome for one in match.rounds].count("pending") == 1
    at_stake = scoring.lasting_points(round.points, match.seats[seat].share)
    if round.outcome == "pending" and is_first_wager and at_stake:
        text += f" If the crowd comes to side with you, you still get {counted(at_stake, 'point')}."
    blocks = [
        *_reasons(round, seat, None if is_alone else partner),
        *_advice(question),
        *_crowd(question, round.first_answer(seat)),
        *_small_print(question, explains_clock=match.at == 1 and not is_alone and not match.ending),
    ]
    onward = Button(
        "See my score" if match.ending else "Next round", GameCommand("next"), "continue"
    )
    rows = [[onward]] if match.ending else [[onward], [leave()]]
    return Screen("game_round", text, blocks, rows, countdown=countdown(match, now))


def favourites(question: GameQuestion) -> str:
    return listed([question.labels[option] for option in question.favourites], "or")


def _single_result(round: Round) -> str:
    question = round.question
    if round.outcome == "passed":
        return "You passed."
    answer = question.labels[round.moves[0][0]]
    if question.is_fact:
        return "✓ Well spotted!" if round.outcome == "won" else f"✗ You said {answer}."
    if round.outcome == "won":
        if question.favourites:
            return f"✓ Most people said {answer} too."
        is_runner_up = question.kind == "request" and round.moves[0][0] > 0
        return "✓ A close call, and your pick counts." if is_runner_up else "✓ The advisor agrees!"
    if question.favourites:
        return f"✗ You said {answer}, and most people said {favourites(question)}."
    return (
        f"✗ You said {answer}, and the advisor differs."
        if question.advice
        else f"You said {answer}."
    )


def _pair_result(round: Round, seat: int, partner: Partner) -> str:
    labels, own = round.question.labels, round.moves[seat][-1]
    if own == MISSED:
        return "Time ran out."
    theirs = round.moves[1 - seat][-1]
    if theirs == MISSED:
        return f"{partner.called(starts_sentence=True)} ran out of time."
    if round.outcome == "won":
        return f"✓ You both said {labels[own]}{'!' if round.tries == 1 else ' in the end.'}"
    if round.outcome == "wrong":
        return f"✗ You both said {labels[own]}, and both missed it."
    if theirs == FORGOTTEN:
        return "You passed." if own == PASS else f"✗ You said {labels[own]}."
    if own == theirs == PASS:
        return "You both passed."
    if own == PASS:
        return f"You passed, and {partner.called()} said {partner.answer(labels[theirs])}."
    if theirs == PASS:
        return f"{partner.called(starts_sentence=True)} passed."
    return (
        f"✗ You said {labels[own]}, and {partner.called()} said {partner.answer(labels[theirs])}."
    )


def _reasons(round: Round, seat: int, partner: Partner | None) -> list[Block]:
    if partner is None:
        return []
    own, theirs = round.reasons[seat], round.reasons[1 - seat]
    rows = [["Your reason", own]] if own else []
    if theirs and round.first_answer(1 - seat) is not None:
        rows.append([f"{partner.called(starts_sentence=True)}'s reason", partner.answer(theirs)])
    return [Table(rows)] if rows else []


def _advice(question: GameQuestion) -> list[Block]:
    if advice := question.advice:
        points = [Point(remark.tone, remark.text) for remark in advice.remarks]
        return [Card(advice.headline, points=points)]
    if question.truth is not None:
        return [Card(f"The catalogue says {question.labels[question.truth]}")]
    return []


def _crowd(question: GameQuestion, own: int | None) -> list[Block]:
    """Shows how the crowd's answers are spread. The players' own are not among them."""
    people, newcomers = sum(question.crowd), sum(question.unconfirmed)
    if not (people or newcomers):
        return []
    rows = []
    for option, label in enumerate(question.labels):
        count = question.crowd[option]
        bar = f"{'█' * ceil(BAR_WIDTH * count / max(people, 1))} {count:,}".strip()
        if newcomers and question.unconfirmed[option]:
            bar += f" (+{question.unconfirmed[option]:,})"
        rows.append([f"{label} (you)" if option == own else label, bar])
    counts = counted(people, "pick" if question.kind == "request" else "vote")
    if question.kind in ("pick", "strength"):
        counts += " of good or better"
    if newcomers:
        counts += f", and in brackets {newcomers:,} from newcomers, not yet confirmed"
    return [Card("The crowd", counts), Table(rows)]


def _small_print(question: GameQuestion, explains_clock: bool) -> list[Block]:
    notes = [question.advice.basis] if question.advice and question.advice.basis else []
    if question.kind == "request" and not any(question.crowd + question.unconfirmed):
        notes.append("No picks from the crowd yet.")
    if explains_clock:
        notes.append("The clock is already running for the next round.")
    return [SmallPrint(" ".join(notes))] if notes else []
