"""These functions draw crowd questions. Most are asides, so a shopper keeps their place."""

from collections.abc import Sequence

from dialogs.core.dialog import MainDialog
from dialogs.core.item_names import name_of
from dialogs.core.screens import Block, Button, Card, Screen, SmallPrint, back, in_rows
from dialogs.core.turn import Turn
from dialogs.questions import answering, wording
from dialogs.questions.finding import QuestionMatch
from domain.community.questions.threads import CrowdAnswer, CrowdQuestion
from domain.community.quotes import Quote
from domain.text.wording import ago, counted, opening

MOST_GROUPS, MOST_LISTED, LONGEST_LABEL = 4, 8, 60


def is_browsing(turn: Turn) -> bool:
    """Tells whether the active dialog is the shop or the start screen."""
    active = turn.conversation.active
    return issubclass(turn.dialogs[active], MainDialog) or active == next(iter(turn.dialogs))


def show(turn: Turn, screen: Screen) -> None:
    """Shows an aside. What is typed below it must not reach a form that is out of sight."""
    if not is_browsing(turn):
        turn.go_home()
    turn.aside = screen


def shows_waiting(turn: Turn, command: str) -> bool:
    """Tells whether the question that the command opens is on the screen, without an answer."""
    return f'"{command} withdraw"'.encode() in bytes(turn.conversation.buttons)


def way_back() -> Button:
    return back("/question back")


def ask_button(item_id: int | None, text: str, match: QuestionMatch | None) -> Button:
    """A stored question that has a button beside this one is not offered a second time."""
    about = f"#{item_id} " if item_id else ""
    if about and match and not match.is_same:
        about += f"~{match.question.id} "
    return Button("Ask people who own it", f"/ask {about}{text}", "continue")


def related_rows(turn: Turn, match: QuestionMatch | None) -> list[list[Button]]:
    """Offers a question that is near the shopper's, but has no answers that would serve them."""
    if not match or match.is_same:
        return []
    words = wording.words_of(turn, match.question, LONGEST_LABEL)
    return [[Button(f"Asked before: {words}", f"/question {match.question.id}")]]


def not_mine_button(question: CrowdQuestion, typed: str) -> Button:
    command = f"/ask #{question.items[0]} ~{question.id} {typed}"
    return Button("That is not my question: ask mine", command)


def thread(
    turn: Turn, question: CrowdQuestion, text: str, typed: str = "", is_theirs: bool = True
) -> Screen:
    """Draws a question with its answers. `typed` is the shopper's own wording, if they gave one.

    Someone who has asked something else cannot say that the answers are of no help.
    """
    groups = answering.grouped_answers(turn, question)[:MOST_GROUPS]
    asked = f"Asked by {wording.people(question.askers)}" if question.askers > 1 else ""
    words = wording.words_of(turn, question)
    words = f"For: {words}" if question.is_shortlist else f"“{words}”"
    blocks: list[Block] = [Card(wording.items_of(turn, question), asked, words)]
    rows, command = [], f"/question {question.id}"
    for number, group in enumerate(groups, 1):
        label = f"Answer {number} helped" if len(groups) > 1 else "This helped"
        rows.append([Button(label, f"{command} helped {group.answers[0].id}", card=len(blocks))])
        blocks.append(wording.agreement_card(turn, group))
    if disagreement := wording.disagreement(group.answers[0] for group in groups):
        blocks.append(SmallPrint(disagreement))
    if not (groups or question.is_readers):
        rows.append([Button("I want to know that too", f"{command} join", "continue")])
    if typed:
        rows.append([not_mine_button(question, typed)])
    if groups:
        unhelpful = [Button("It did not help", f"{command} unhelpful")] if is_theirs else []
        rows.append([*unhelpful, Button("Report", f"{command} report")])
    elif question.is_readers:
        rows.append([Button("Withdraw my question", f"{command} withdraw")])
    return Screen("menu", text, blocks, [*rows, [way_back()]])


def question_list(turn: Turn, text: str, found: Sequence[CrowdQuestion], onward: Button) -> Screen:
    blocks: list[Block] = []
    rows = []
    for at, one in enumerate(found[:MOST_LISTED]):
        title = "Second opinion" if one.is_shortlist else wording.words_of(turn, one, LONGEST_LABEL)
        state = counted(one.answers, "answer") if one.answers else "No answer yet"
        state = state if one.is_public else "Waits for review"
        asked = f"{state} · asked {ago(one.asked_at, turn.now)}"
        blocks.append(Card(title, wording.items_of(turn, one), asked))
        rows.append([Button(title, f"/question {one.id}", card=at)])
    return Screen("menu", text, blocks, [*rows, [way_back(), onward]])


def what_to_report(turn: Turn, question: CrowdQuestion, answers: Sequence[CrowdAnswer]) -> Screen:
    command = f"/question {question.id}"
    rows = [
        [Button(label, f"{command} report {one.id}", "answer")]
        for one in answers[:MOST_LISTED]
        if (
            label := one.text and turn.quote(Quote(one.person_id, opening(one.text, LONGEST_LABEL)))
        )
    ]
    if question.author != turn.person:
        rows.append([Button("The question itself", f"{command} flag", "answer")])
    return Screen("menu", "Which text should the owner look at?", [], [*rows, [back(command)]])


def which_item(turn: Turn, question: str, candidates: Sequence[int]) -> Screen:
    noun = turn.snapshot.definition.noun
    buttons = [
        Button(name_of(turn.snapshot, id), f"/ask #{id} {question}", "answer") for id in candidates
    ]
    how = "Tap it, or type its name." if buttons else "Type its name."
    text = f"A question goes to people who know one {noun}. Which is it about? {how}"
    return Screen("input", text, [], [*in_rows(buttons), [back()]], "Its name")


def which_question(turn: Turn, item_id: int | None) -> Screen:
    about = f"the {name_of(turn.snapshot, item_id)}" if item_id else "it"
    text = f"What would you like to ask people who own {about}?"
    if not item_id:
        text = f"Type your question, with the name of the {turn.snapshot.definition.noun}."
    note = SmallPrint("Others will see your question, but not who asked it.")
    return Screen("input", text, [note], [[back()]], "Your question")
