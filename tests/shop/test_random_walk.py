"""A shopper presses and types at random, and some things must hold after every turn."""

import re
from random import Random

import pytest
from sqlalchemy import text

from dialogs.core.events import Press
from dialogs.core.screens import Card, point_text
from dialogs.shop.current_search import current_search
from dialogs.shop.navigation import HISTORY_LENGTH
from tests.support.chat import Chat
from tests.support.owners import make_plants
from tests.support.shops import install_outfitter

TAKING_THE_SECOND = "I'll take the second one"
#: Each text is typed to every advisor. It comes with the attributes whose musts it may loosen.
TYPED = [
    ("cheaper", set()),
    ("lighter", set()),
    ("more", set()),
    ("why", set()),
    ("compare", set()),
    ("the second one", set()),
    ("how much is it?", set()),
    ("which would you get?", set()),
    ("what's the difference?", set()),
    ("is it worth the extra 300?", set()),
    ("what would more money buy?", set()),
    ("which of these is lightest?", set()),
    ("why not a sony?", set()),
    ("R10 or Z50 II?", set()),
    ("I have a 70-300", set()),
    ("not the first one", set()),
    (TAKING_THE_SECOND, set()),
    ("200 more", {"price"}),
    ("which lens?", set()),
    ("I have an 80D with a nifty fifty", set()),
    ("used is fine", set()),
    ("thanks", set()),
    ("qwrtz", set()),
    ("body only", set()),
    ("sony a7 IV", set()),
    ("snake plant", set()),
    ("beginner", {"usertype", "care"}),
    ("travel, under 1200", {"price"}),
    ("under 30", {"price"}),
    ("full frame, not sony", {"sensor", "brand"}),
    ("safe for pets", {"safe_for_pets"}),
    ("a jacket for the rain", {"thing", "category", "words", "size", "colour", "activity"}),
    ("in L, not black", {"size", "colour"}),
    ("/results", set()),
    ("/wishes", set()),
    ("/modes", set()),
]
#: These buttons say that they change, take back or replace wishes.
LOOSENING = re.compile(
    r"Undo|Back|Start over|New search|Drop|✕|Only nice to have|A must|Loosen|Doesn't matter"
)
#: These lead out of the shop.
LEAVING = ("Rate", "Review it", "Report an error", "Ask me")
STEPS = 400


class Walk:
    def __init__(self, chat, random):
        self.chat = chat
        self.random = random
        self.trail = []
        #: These bounds were musts when a slider on the present chart took them away.
        self.lifted = set()

    @property
    def search(self):
        return self.chat.manager.inspect(self.chat.address, current_search).search

    def step(self):
        chat, before, screen = self.chat, self.search, self.chat.screen
        buttons = [b for b in screen.all_buttons() if b.id and not b.label.startswith(LEAVING)]
        if "I help you choose" in screen.text:
            chat.say("/results")
        elif self.random.random() < 0.2:
            said, free = self.random.choice(TYPED)
            self.trail.append(said)
            chat.say(said)
            if (
                said == TAKING_THE_SECOND
                and "Good choice" in chat.text
                and len(items_on(screen)) > 1
            ):
                self.check_choice(items_on(screen)[1])
            self.check_change(said, before, free if screen.kind != "question" else None)
        else:
            button = self.random.choice(buttons)
            self.trail.append(button.label)
            chat.send(Press(button.id))
            self.check_press(screen, button, before)
        assert "error" not in chat.kinds
        self.check_cards()

    def check_press(self, screen, button, before):
        assert "earlier message" not in self.chat.text
        if button.label == "I'll take this one":
            self.check_choice(screen.blocks[0].title)
        if screen.panel and button.card is not None:
            self.check_control(button.label, before)
            return
        self.lifted.clear()
        is_an_answer = button.role == "answer" and screen.kind in ("question", "repairs", "menu")
        is_free = is_an_answer or LOOSENING.match(button.label)
        self.check_change(button.label, before, None if is_free else set())

    def check_change(self, said, before, free):
        """`free` has the attributes whose musts may go, and is None if any may."""
        if said.lower() in ("cheaper", "lighter"):
            assert all(is_kept(wish, self.search) for wish in before.wishes if wish.op == "<=")
        if free is not None:
            musts = [wish for wish in before.wishes if wish.must and wish.attribute not in free]
            assert [wish for wish in musts if not is_kept(wish, self.search)] == []

    def check_control(self, label, before):
        """Only the switch "A must" turns a must into a preference, even by way of no limit."""
        self.lifted |= {(wish.attribute, wish.op) for wish in before.wishes if wish.must}
        self.lifted -= {(wish.attribute, wish.op) for wish in before.wishes if not wish.must}
        if label == "A must":
            self.lifted.clear()
        assert all(w.must for w in self.search.wishes if (w.attribute, w.op) in self.lifted)

    def check_cards(self):
        for card in (block for block in self.chat.screen.blocks if isinstance(block, Card)):
            if card.subtitle:
                total = card.subtitle.partition(":")[0]  # The parts' prices follow the colon.
                words = " ".join([total, *map(point_text, card.points)])
                # A wish's amount and an allowance say what they are.
                words = re.sub(r"(?i)(up to|at least|with) \$[\d,.]*\d|About \$[\d,]+:", "", words)
                assert len(set(re.findall(r"\$[\d,.]*\d", words))) <= 1, card

    def check_choice(self, name):
        latest = "SELECT item_id FROM choice ORDER BY at DESC, id DESC LIMIT 1"
        with self.chat.manager.database.read() as connection:
            item = connection.scalar(text(latest))
        snapshot = self.chat.manager.inspect(self.chat.address, current_search).snapshot
        assert snapshot.items[snapshot.catalogue.positions[item]].name == name

    def check_back_reaches_the_start(self):
        for _ in range(HISTORY_LENGTH + 3):  # The first may only close an aside.
            if "I help you choose" in self.chat.screen.text:
                return
            self.chat.press("Back")
        raise AssertionError("Back never reached the start.")


def items_on(screen):
    """Returns the names of the items that a list or a comparison shows, in its order."""
    if screen.kind == "comparison":
        return screen.blocks[0].header[1:]
    cards = [block for block in screen.blocks if isinstance(block, Card)]
    return [card.title.partition(". ")[2] for card in cards if screen.kind == "results"]


def is_kept(wish, search):
    """Tells whether the search still asks for this wish, or for a tighter bound."""
    alike = [w for w in search.wishes if (w.attribute, w.op) == (wish.attribute, wish.op)]
    values = [w.value for w in alike if w.must or not wish.must]
    if wish.op in ("<=", ">=") and not isinstance(wish.value, str):
        return any(v <= wish.value if wish.op == "<=" else v >= wish.value for v in values)
    return wish.value in values


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("advisor", ["cameras", "plants", "outfitter"])
def test_what_always_holds(manager, invited, clock, advisor, seed):
    if advisor == "plants":
        make_plants(invited())
    if advisor == "outfitter":
        install_outfitter(manager.database)
    walk = Walk(Chat(manager, "walker").say(f"/start {advisor}"), Random(seed))
    try:
        for step in range(1, STEPS + 1):
            clock.advance(1)
            walk.step()
            if step % 50 == 0:
                walk.check_back_reaches_the_start()
    except AssertionError as error:
        error.add_note(f"The last steps were {walk.trail[-12:]}, ending in:\n{walk.chat.text}")
        raise
