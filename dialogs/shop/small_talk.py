"""These are the shop's replies to what is said about the conversation itself."""

from collections.abc import Sequence

from domain.language.reading import Request
from domain.language.tagging.labels import Act
from domain.learning.snapshot import Snapshot
from domain.text import wording

ABOUT = (
    "I am a program. I judge by the specifications, and by the votes of people who answer my"
    " questions. Each reason that I give says which of the two it rests on."
)
ONLY_ENGLISH = "Sorry, I understand only English. You can also tap the buttons."
#: Of several such acts in one message, the first one here gets the reply.
REPLIES = {
    Act.ABOUT: ABOUT,
    Act.COMPLAIN: (
        "Sorry about that. Say “undo” to take back the last change, or tell me in other words"
        " what you want."
    ),
    Act.LATER: "Take your time. Your search will be here when you come back.",
    Act.BYE: "Goodbye, and good luck. I am here whenever you write again.",
    Act.THANKS: "You are welcome. Ask me anything else about these {plural}.",
    Act.SMALL_TALK: "I hear you, though {plural} are all that I can help with.",
    Act.HELLO: "Hello. Tell me what you are looking for, and I will find what fits.",
    Act.ASIDE: "I see. Tell me if that changes what you need.",
    Act.ANY: "Fine. I will leave that open.",
    Act.NO: "All right. Tell me if you would like anything changed.",
    Act.YES: "Good. Tell me what you would like to know, or to change.",
    Act.OK: "Right. Ask me anything, or tell me what to change.",
}
#: These replies would offend if they were mistaken, such as an apology for praise.
_IF_UNSURE = {Act.COMPLAIN: Act.OK, Act.SMALL_TALK: Act.ASIDE}


def reply_to(requests: Sequence[Request], snapshot: Snapshot) -> str:
    acts = {r.act if r.is_sure else _IF_UNSURE.get(r.act, r.act) for r in requests}
    if {Act.THANKS, Act.BYE} <= acts:
        return f"You are welcome. {REPLIES[Act.BYE]}"
    reply = next((reply for act, reply in REPLIES.items() if act in acts), "")
    return reply.replace("{plural}", snapshot.definition.plural)


def what_to_type(snapshot: Snapshot) -> str:
    definition = snapshot.definition
    values = [a.value_label(a.values[0]) for a in definition.asked if a.values]
    examples = [definition.example] if definition.example else values[:2]
    if definition.budget:
        examples.append("cheaper")
    if snapshot.items:
        examples.append("which would you get?")
    such_as = wording.listed([f"“{example}”" for example in examples], "or")
    return f"Tap a button, or type what you want{', such as ' if examples else ''}{such_as}."
