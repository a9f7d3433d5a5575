"""These tests share one question, its answer, and ways to hear what is sent."""

from dialogs.core.screens import plain_text
from dialogs.shop.current_search import current_search
from tests.support.contributors import Contributor, tick

OVERHEATING = "does the R50 overheat when filming?"
REWORDED = "does the Canon R50 get hot in long 4K takes?"
THE_SAME = "will the Canon R50 get hot while recording video?"
ONLY_IN_4K = "Yes, after about 30 minutes of 4K."
ASK = "Ask people who own it"


def heard(person):
    tick(person.manager)
    return "\n".join(map(plain_text, person.pushed()))


def newcomer(manager, key, network=None):
    """Returns someone who has passed the CAPTCHA, and is on the start screen."""
    return Contributor(manager, key, network=network).say("/verify /start").solve()


def search_of(chat):
    return chat.manager.inspect(chat.address, lambda turn: current_search(turn).search)
