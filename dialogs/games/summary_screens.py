"""Draws the end of a match: the score, the rounds to learn from, and what the next match holds."""

from dialogs.core.screens import Block, Button, Card, Point, Screen, SmallPrint
from dialogs.games.partner import Partner
from dialogs.games.result_screens import favourites
from dialogs.games.state import GameCommand
from domain.community.games import scoring
from domain.community.games.match import Match, Round
from domain.text.wording import counted, listed

MOST_RECAPPED = 3


def summary_screen(match: Match, seat: int, partner: Partner, is_challenged: bool) -> Screen:
    """`is_challenged` says that the partner has asked for a rematch."""
    paragraphs = ["\n".join(_score_lines(match, seat, partner))]
    if is_challenged:
        called = partner.called(starts_sentence=True)
        paragraphs.append(f"{called} would like a rematch. Tap “Rematch” to begin.")
    elif match.up_next:
        paragraphs.append(f"Next up: {match.up_next[1]}. What would you recommend?")
    missed = [round for round in match.rounds if round.outcome in ("lost", "wrong", "pending")]
    points = list(filter(None, (_lesson(round, seat) for round in missed)))[:MOST_RECAPPED]
    blocks: list[Block] = [Card("For next time", points=points)] if points else []
    blocks += map(SmallPrint, _footnotes(match, seat))
    return Screen("game_over", "\n\n".join(paragraphs), blocks, _buttons(match, seat))


def _score_lines(match: Match, seat: int, partner: Partner) -> list[str]:
    best, closed = match.seats[seat].best, match.rounds[: match.at]
    lines = [_ending(match, seat, partner)]
    if match.points or match.ending == "finished":
        verb = "score" if match.ending == "finished" else "keep your"
        lines[0] += f" You {verb} {counted(match.points, 'point')}."
    if closed:
        won = sum(round.outcome == "won" for round in closed)
        streak = f", best streak {match.best_streak}" if match.best_streak > 1 else ""
        lines.append(f"{won} of {counted(len(closed), 'round')} won{streak}.")
    agreed = [
        round.first_answer(seat) in advice.options
        for round in closed
        if (advice := round.question.advice) and round.question.kind == "request"
    ]
    if agreed and match.mode != "alone":
        requests = counted(len(agreed), "request")
        lines.append(f"You picked as the advisor would on {sum(agreed)} of {requests}.")
    if match.points > best > 0:
        lines.append(f"That beats your record of {best}!")
    elif match.ending == "finished" and (best or match.points):
        lines.append(f"Your record is {best}." if best else "That is your first record to beat.")
    return lines


def _lesson(round: Round, seat: int) -> Point | None:
    """Returns the crowd's answer or else the advisor's, if the player gave another."""
    question, own = round.question, round.first_answer(seat)
    if question.favourites:
        basis = f"the crowd, {max(question.crowd):,} of {sum(question.crowd):,}"
        lesson = Point("~", f"{question.subject}: {favourites(question)}", basis)
        return None if own in question.favourites else lesson
    if question.advice is None or own in question.advice.options:
        return None
    answer = listed([question.labels[option] for option in question.advice.options], "or")
    text = f"not the {answer}" if question.kind == "catch" else answer
    return Point("~", f"{question.subject}: {text}", "the advisor")


def _buttons(match: Match, seat: int) -> list[list[Button]]:
    again = Button(
        "Rematch" if match.mode == "pair" else "Play again", GameCommand("again"), "continue"
    )
    stranger = Button(
        "Find a partner" if match.mode == "alone" else "New partner", GameCommand("stranger")
    )
    if match.mode == "recorded" or (match.mode == "pair" and match.ending != "finished"):
        rows = [[Button("Play again", GameCommand("stranger"), "continue")]]
    else:
        rows = [[again, stranger]]
    if match.seats[seat].is_guest and _gave_opinions(match, seat):
        rows.append([Button("Keep my answers", "/verify /play top")])
    rows.append([Button("Topics", "/play"), Button("Leaderboard", "/play top")])
    rows.append([Button("Done", "/start", "navigate")])
    return rows


def _ending(match: Match, seat: int, partner: Partner) -> str:
    if match.ending == "finished":
        return "That is the match!"
    if match.mode == "alone" and match.ending == "stalled":
        return "This game lay untouched for a day, so I have closed it."
    if match.gone in (None, seat):
        has_left = match.ending == "left"
        return "You left the match." if has_left else "You were away, so I ended the match."
    return f"{partner.called(starts_sentence=True)} had to go. Thank you for playing."


def _gave_opinions(match: Match, seat: int) -> bool:
    """Says whether any answer of the seat is evidence, which a friend's may have been instead."""
    return any(
        not round.question.is_fact and seat in match.counted_seats(number)
        for number, round in enumerate(match.rounds[: match.at + 1])
    )


def _footnotes(match: Match, seat: int) -> list[str]:
    own, notes = match.seats[seat], []
    at_stake = (round.points for round in match.rounds if round.outcome == "pending")
    if pending := sum(scoring.lasting_points(points, own.share) for points in at_stake):
        notes.append(
            f"Up to {counted(pending, 'more point')} will follow if the crowd sides with you."
        )
    if own.share < 1 and match.points:
        lasting = match.lasting_points(seat)
        kept = counted(lasting, "point") if lasting else "nothing"
        notes.append(f"As a repeat today, it adds {kept} to your total. New partners earn in full.")
    if match.friends and match.mode == "pair":
        notes.append("Friends' answers count as one voice in the advice.")
    if own.is_guest and _gave_opinions(match, seat):
        notes.append("Pass a quick check, and your answers are kept for others to confirm.")
    elif own.is_guest and match.friends and match.mode == "pair":
        notes.append("None of yours were kept this time.")
    return notes
