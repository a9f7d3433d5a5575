"""A group's admin chooses its recommender here, and turns its question of the day on and off."""

from dialogs.core.screens import Button, Screen, in_rows
from dialogs.groups import daily
from dialogs.groups.turn import GroupTurn
from domain.community import groups, permissions
from domain.store.groups import chats

#: Each button's id is one of these commands, so a keyboard needs nothing stored.
COMMANDS = ("settings", "advisor", "daily")
MOST_ADVISORS_OFFERED = 12
IN_ANOTHER_TOPIC = (
    "The next question goes to the topic in which the questions were turned on."
    " To have later ones here, send /daily on here."
)


def refusal(is_admin: bool | None) -> str:
    if is_admin is None:
        return "I could not find out who this group's admins are. Please try again."
    return "Only this group's admins can change my settings."


def change(turn: GroupTurn, command: str, argument: str, context: str, place: str) -> None:
    """Carries out an admin's command, and shows the settings before any question that follows."""
    group, remark, wish = turn.group, "", argument.lower()
    was_in, was_on = turn.header, group.next_at is not None
    if command in ("advisor", "start") and argument:
        remark = _choose_advisor(turn, wish)
    elif command == "daily" and wish in ("on", "off"):
        group.next_at = (group.next_at or turn.now) if wish == "on" else None
        group.context = place if wish == "on" else group.context
    elif command == "daily" and wish not in ("", "next"):
        remark = "Send /daily on, /daily off or /daily next."
    is_on = group.next_at is not None
    is_next = command == "daily" and wish == "next"
    ends_question = was_on and (not is_on or is_next or turn.header != was_in)
    if is_next and not is_on:
        remark = "The question of the day is off. /daily on starts it."
    elif is_on and ends_question and place != group.context:
        remark = IN_ANOTHER_TOPIC
    turn.post(_screen(turn, remark), context)
    if ends_question:
        daily.close_question(turn, is_asked_for=not is_on)
    if is_on and (ends_question or not was_on):
        group.next_at = turn.now + groups.QUESTION_SECONDS
        if not daily.ask_question(turn):
            text = "This advisor has no open question just now. I will look again in a day."
            turn.post(Screen("notice", text, panel=daily.PANEL), group.context)
    chats.save(turn.connection, group)


def _choose_advisor(turn: GroupTurn, key: str) -> str:
    """Takes any published recommender, since knowing its key is as good as having its link."""
    header = turn.headers.get(key)
    if not (header and permissions.is_open(header, by_link=True)):
        return "No published advisor has that key."
    turn.group.recommender_id = header.id
    return ""


def _screen(turn: GroupTurn, remark: str) -> Screen:
    current, is_on = turn.header, turn.group.next_at is not None
    others = [one for one in turn.headers.values() if one.is_listed and one != current]
    rows = in_rows(
        Button(f"Advise on {one.title}", id=f"/advisor {one.key}")
        for one in others[:MOST_ADVISORS_OFFERED]
    )
    if is_on:
        rows.append([Button("Show the result and ask the next", id="/daily next")])
        rows.append([Button("Turn the question of the day off", id="/daily off")])
    else:
        rows.append([Button("Turn the question of the day on", id="/daily on")])
    lines = [
        f"Advisor: {current.title if current else 'none that is open'}",
        f"Question of the day: {'on' if is_on else 'off'}",
        "",
        "Only admins can change these. /advisor KEY chooses an advisor that is not listed here.",
    ]
    return Screen("menu", "\n\n".join(filter(None, [remark, "\n".join(lines)])), buttons=rows)
