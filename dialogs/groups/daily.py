"""These functions put a group's question of the day, and follow it with the result."""

from collections.abc import Sequence

from dialogs.core.events import Address
from dialogs.core.leaderboards import ranked_rows
from dialogs.core.manager import Manager
from dialogs.core.screens import Block, Button, Card, Screen, SmallPrint, Table, in_rows
from dialogs.groups.answering import answer_button
from dialogs.groups.sources import SOURCES, DailyPrompt
from dialogs.groups.turn import GroupTurn
from domain.community import groups
from domain.durations import DAY
from domain.store.db.database import Connection
from domain.store.groups import chats, questions
from domain.store.groups.questions import GroupTally
from domain.text.links import CHECK_LINK
from domain.text.wording import counted, listed

#: Each screen of this panel ends the question before it, whose buttons a channel then removes.
PANEL = "question of the day"
#: No question comes again within this many.
QUESTIONS_REMEMBERED = 365
LONGEST_BAR = 8
HOW_TO_ANSWER = (
    "Tap only if you know it. Nobody sees who answered what, and you can change yours until the"
    " result comes, in a day."
)
PAUSED = (
    f"Nobody has answered the last {groups.MOST_UNANSWERED} questions of the day, so I have stopped"
    " asking. An admin can turn them on again under /settings."
)


def take_turn_of_the_day(turn: GroupTurn) -> None:
    """Closes the open question, and asks the next unless the group has lost interest."""
    group = turn.group
    assert group.next_at is not None
    close_question(turn)
    were_answered = questions.were_answered(turn.connection, group.id, groups.MOST_UNANSWERED)
    if groups.has_lost_interest(were_answered):
        group.next_at = None
        _post(turn, Screen("notice", PAUSED))
    else:
        group.next_at = groups.next_question_at(group.next_at, turn.now)
        ask_question(turn)
    chats.save(turn.connection, group)


def ask_question(turn: GroupTurn) -> bool:
    """Puts a new question, and returns whether any source had one."""
    if (header := turn.header) is None:
        return False
    snapshot = turn.snapshot_of(header)
    earlier = questions.latest(turn.connection, turn.group.id, QUESTIONS_REMEMBERED)
    for name, source in SOURCES.items():
        asked = [q.subject for q in earlier if (q.source, q.recommender_id) == (name, header.id)]
        subject = source.choose(turn, snapshot, asked)
        if subject and (prompt := source.prompt(turn.connection, snapshot, subject)):
            where = (turn.connection, turn.group.id, header.id)
            id = questions.add(*where, (name, subject), prompt.labels, turn.now)
            _post_question(turn, id, _worded(turn, prompt), prompt.labels)
            return True
    return False


def follow_move(
    manager: Manager, connection: Connection, old: Address, key: str, link: str
) -> None:
    """Gives a group its new key, and puts its open question there again with the answers kept."""
    now = manager.clock()
    if (group := chats.move(connection, old, key, now)) is None:
        return
    turn = GroupTurn(manager, connection, group, now, link)
    for question in questions.latest(connection, group.id, 1):
        if question.is_open and (header := turn.open_header(question.recommender_id)):
            source = SOURCES[question.source]
            if prompt := source.prompt(connection, turn.snapshot_of(header), question.subject):
                _post_question(turn, question.id, _worded(turn, prompt), question.labels)


def close_question(turn: GroupTurn, is_asked_for: bool = False) -> None:
    """Gives out the open question's points, and posts its result if anyone has answered."""
    question = next(iter(questions.latest(turn.connection, turn.group.id, 1)), None)
    if question is None or not question.is_open:
        return
    tally = questions.close(turn.connection, question)
    most_common = groups.most_common(tally.of_admitted)
    questions.give_points(turn.connection, question.id, most_common)
    header, prompt = turn.open_header(question.recommender_id), None
    if header and tally.of_all:
        snapshot = turn.snapshot_of(header)
        prompt = SOURCES[question.source].prompt(turn.connection, snapshot, question.subject)
    if prompt:
        blocks: list[Block] = [
            Card("The group's answers", text=_worded(turn, prompt)),
            Table(_bars(question.labels, tally)),
            SmallPrint(_how_counted(tally, most_common)),
            *leaderboard(turn, question.recommender_id),
        ]
        _post(turn, Screen("notice", "", blocks))
    elif is_asked_for:
        _post(turn, Screen("notice", "The question of the day is closed, with no result."))


def leaderboard(turn: GroupTurn, recommender: int) -> list[Block]:
    """Draws the best members under the names that others may see, or nothing if none has points."""
    since = turn.now - groups.LEADERBOARD_DAYS * DAY
    where = (turn.connection, turn.group.id, recommender)
    leaders = questions.leaders(*where, since, groups.LEADERBOARD_LENGTH)
    if not leaders:
        return []
    rows = ranked_rows((turn.quote(name) if name else "A member", n) for name, n in leaders)
    blocks: list[Block] = [Table(rows, ["", f"Leaders of the last {groups.LEADERBOARD_DAYS} days"])]
    if not all(name for name, _ in leaders):
        blocks.append(SmallPrint("To be named here, send me /name in private. Names are reviewed."))
    return blocks


def _post_question(turn: GroupTurn, id: int, text: str, labels: Sequence[str]) -> None:
    rows = in_rows(answer_button(id, *answer) for answer in enumerate(labels))
    rows.append([Button("New here? Make your answers count", url=turn.link(CHECK_LINK))])
    blocks: list[Block] = [Card("Question of the day", text=text), SmallPrint(HOW_TO_ANSWER)]
    _post(turn, Screen("task", "", blocks, rows))


def _worded(turn: GroupTurn, prompt: DailyPrompt) -> str:
    return f"{prompt.text} “{turn.quote(prompt.quote)}”" if prompt.quote else prompt.text


def _post(turn: GroupTurn, screen: Screen) -> None:
    screen.panel = PANEL
    turn.post(screen, turn.group.context, is_push=True)


def _bars(labels: list[str], tally: GroupTally) -> list[list[str]]:
    """The bars have the answers that decide the bonus, and guests' answers stand beside them."""
    most, rows = max([LONGEST_BAR, *tally.of_admitted.values()]), []
    for label in filter(tally.of_all.get, labels):
        count = tally.of_admitted[label]
        bar = f"{'█' * max(LONGEST_BAR * count // most, min(count, 1))} {count}".strip()
        guests = tally.of_all[label] - count
        parts = [bar] * bool(count) + [f"{guests} not counted yet"] * bool(guests)
        rows.append([label, ", and ".join(parts)])
    return rows


def _how_counted(tally: GroupTally, most_common: list[str]) -> str:
    parts = [f"{counted(tally.of_all.total(), 'answer')}. Thank you."]
    if most_common:
        answers = listed([f"“{label}”" for label in most_common], "or")
        parts.append(f"{answers} earns {counted(groups.FOR_THE_MOST_COMMON, 'point')} more.")
    if tally.of_all.total() > tally.of_admitted.total():
        parts.append("New here? Your answers count once you pass /verify, in private.")
    return " ".join(parts)
