"""These quote contributors' reasons to a shopper, and take what the shopper says of them."""

import re
from collections.abc import Sequence

from dialogs.core.screens import Button, Card, Point, Screen
from dialogs.core.turn import Turn
from dialogs.questions import answering
from domain.catalogue.criteria import Criterion
from domain.community.quotes import Quote
from domain.community.reasons.quoting import QuotedReason, for_and_against, wished_topics
from domain.learning.votes.topics import Topic, topics_of
from domain.store.community import reasons
from domain.text.wording import counted

_FEEDBACK = re.compile(r"([0-9]{1,9}) (helped|report)")


def quotes_on(
    turn: Turn, items: Sequence[int], criteria: Sequence[Criterion], or_any_topic: bool = False
) -> dict[int, list[QuotedReason]]:
    """Returns, by item id, the best lines on the wished topics. That takes one query at most."""
    snapshot = turn.snapshot
    wished = wished_topics(criteria, snapshot)
    topics = list(wished) or [one.key for one in topics_of(snapshot.definition) if or_any_topic]
    if not (items and topics):
        return {}
    found = reasons.best(turn.connection, snapshot.id, turn.person, items, topics, turn.now)
    return {
        item: for_and_against([one for one in found if one.item_id == item], wished, snapshot)
        for item in items
    }


def as_point(turn: Turn, quoted: QuotedReason) -> Point:
    reason = quoted.reason
    words = turn.quote(Quote(reason.person_id, reason.text), reason.quote_key)
    who = "someone who has used it" if reason.is_first_hand else "a contributor"
    return Point(quoted.tone, f"“{words}”", who)


def add_cards(turn: Turn, screen: Screen, found: Sequence[QuotedReason]) -> None:
    """Gives each line a card below the screen's others, with its buttons."""
    rows = []
    for number, quoted in enumerate(found, 1):
        reason, command = quoted.reason, f"/reason {quoted.reason.id}"
        labels = (f"Quote {number} helped", f"Report quote {number}")
        helped, report = labels if len(found) > 1 else ("This helped", "Report it")
        if reason.person_id != turn.person:
            card = len(screen.blocks)
            rows.append(
                [
                    Button(helped, f"{command} helped", card=card),
                    Button(report, f"{command} report", card=card),
                ]
            )
        title = Topic.from_key(reason.topic).label(turn.snapshot.definition)
        title = f"Quote {number}: {title}" if len(found) > 1 else f"Quote: {title}"
        subtitle = f"Helped {counted(reason.helped, 'shopper')}" if reason.helped else ""
        screen.blocks = [*screen.blocks, Card(title, subtitle, points=[as_point(turn, quoted)])]
    screen.buttons = [*rows, *screen.buttons]


def take_feedback(turn: Turn, argument: str) -> None:
    """Handles a button below a quote. The shopper stays on their screen."""
    asked, here = _FEEDBACK.fullmatch(argument), (turn.connection, turn.snapshot.id)
    reason = reasons.find(*here, turn.person, int(asked[1])) if asked else None
    if not (asked and reason):
        turn.notify("That quote is no longer there.")
        return
    if asked[2] == "report":
        answering.report_answer(turn, reason, "reason")
        turn.notify("Thank you. You will not see that quote again, and the owner is told.")
    else:
        answering.mark_helpful(turn, [reason], "reason")
        turn.notify("Thank you. I will tell whoever wrote it that it helped.")
    reasons.count_helped(*here, reason.id)
