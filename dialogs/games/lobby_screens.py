"""Draws the screens around a match: topics, waiting, and the week's leaderboard."""

from dialogs.core.authors import name_status
from dialogs.core.contributor import CurrentContributor
from dialogs.core.leaderboards import leaderboard_rows
from dialogs.core.screens import Block, Button, Screen, SmallPrint, Table, back, in_rows
from dialogs.core.turn import Turn
from dialogs.games.state import ChooseGame, PlayInstead, PlayWith
from domain.community.games import invitations, scoring
from domain.community.games.match import Match
from domain.community.games.parts import parts_of
from domain.community.games.waiting import FRIEND_WAIT_SECONDS
from domain.store.games import matches, players
from domain.text.wording import counted, duration

OTHER_RECOMMENDERS_SHOWN, LEADERS_SHOWN = 4, 10
_INTRODUCTIONS: dict[PlayWith, str] = {
    "stranger": "What would you recommend? You and a stranger advise the same shoppers, and score "
    "when you agree. You need not be an expert, and it takes about three minutes.",
    "friend": "What would you recommend? You and your friend advise the same shoppers, and score "
    "when you agree. You need not be experts.",
    "alone": "What would you recommend? Advise some shoppers, and see whether the crowd and the "
    "advisor agree. You need not be an expert, and there is no clock.",
}
_PLAY_WITH: dict[PlayWith, str] = {
    "stranger": "With a stranger",
    "friend": "With a friend",
    "alone": "On my own",
}


def topics_screen(turn: Turn, play_with: PlayWith) -> Screen:
    snapshot = turn.snapshot
    queued = (
        matches.queued(turn.connection, snapshot.id, turn.now) if play_with == "stranger" else {}
    )

    def topic(label: str, part: str) -> Button:
        hint = f"{queued[part]} waiting" if part in queued else ""
        return Button(label, ChooseGame(part, snapshot.id), "answer", hint)

    parts = snapshot.catalogue.index(parts_of).items()
    others = [header for header in turn.listed_recommenders.values() if header.id != snapshot.id]
    rows = [
        [topic(f"All {snapshot.definition.plural}", "")],
        *in_rows(topic(p.label, key) for key, p in parts if p.is_offered or key in queued),
        *in_rows(
            Button(o.title, ChooseGame("", o.id), "answer")
            for o in others[:OTHER_RECOMMENDERS_SHOWN]
        ),
        [Button(label, f"/play {key}") for key, label in _PLAY_WITH.items() if key != play_with],
        [Button("Leaderboard", "/play top"), back()],
    ]
    return Screen("question", f"{_INTRODUCTIONS[play_with]}\n\nChoose a topic.", buttons=rows)


def waiting_screen(turn: Turn, match: Match) -> Screen:
    alone = Button("Play on my own", PlayInstead("alone"))
    friend = Button("Invite a friend", PlayInstead("friend"))
    cancel = Button("Cancel", "/back", "navigate")
    if match.awaits == "rematch":
        return Screen("notice", "I have asked your partner for a rematch…", buttons=[[cancel]])
    if match.awaits == "friend":
        return _invitation_screen(turn, match.code, [alone, cancel])
    if match.offer is None:
        text = f"{match.title}: looking for a partner…"
        return Screen("notice", text, buttons=[[friend, alone], [cancel]])
    if match.offer == "recorded":
        offer = "You can play with a recorded partner: a real person's earlier answers."
        rows = [
            [Button("Play with a recording", PlayInstead("recorded"), "continue")],
            [friend, alone],
        ]
    else:
        offer = "You can play on your own, and try to match the crowd and the advisor."
        rows = [[Button(alone.label, alone.action, "continue")], [friend]]
    meanwhile = SmallPrint("I will keep looking a little longer, and then start that game.")
    return Screen("menu", f"Nobody has come yet. {offer}", [meanwhile], [*rows, [cancel]])


def _invitation_screen(turn: Turn, code: str, exits: list[Button]) -> Screen:
    payload = invitations.payload_for(code)
    paragraphs = [
        "Invite your friend. The match starts when they come.",
        *(f"On {name}: {url}?start={payload}" for name, url in turn.links.items()),
        f"If they have a chat with me open, they can type: /play {code}",
    ]
    stay = SmallPrint(f"It works for {duration(FRIEND_WAIT_SECONDS)}, while you wait here.")
    return Screen("notice", "\n\n".join(paragraphs), [stay], [exits], start_link=payload)


def leaderboard_screen(turn: Turn) -> Screen:
    connection, recommender, contributor = (
        turn.connection,
        turn.snapshot.id,
        turn.cached(CurrentContributor),
    )
    leaders = players.leaders(connection, recommender, turn.now, LEADERS_SHOWN)
    rows = leaderboard_rows(turn, leaders)
    history = players.history(connection, turn.person, recommender, turn.now)
    score = scoring.week_score(history, turn.now)
    own_name = None if contributor.is_guest else contributor.record.name
    if score and all(name.author != turn.person for name, _ in leaders):
        place = players.place(connection, recommender, turn.now, score)
        own_row = f"{place}. {own_name} (you)" if own_name else "You (not listed)"
        rows.append([own_row, counted(score, "point")])
    rules = (
        f"Your best {scoring.MATCHES_A_WEEK} matches since Monday count, one for each partner. "
        "All friends are one partner, and so is playing on your own."
    )
    blocks: list[Block] = [Table(rows), SmallPrint(rules)] if rows else [SmallPrint(rules)]
    if own_name and (status := name_status(turn)):
        blocks.append(SmallPrint(status))
    buttons = []
    if not contributor.record.name:
        buttons.append([Button("Choose a name to be listed", "/name /play top")])
    if contributor.is_guest:
        buttons.append([Button("Pass the check to be listed", "/verify /play top")])
    buttons.append([back(), Button("Play", "/play", "continue")])
    text = "This week's best players" if leaders else "Nobody is on this week's leaderboard yet."
    return Screen("menu", text, blocks, buttons)
