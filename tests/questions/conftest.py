import pytest

from tests.questions.people import ONLY_IN_4K, OVERHEATING


@pytest.fixture
def asker(invited):
    """An invited shopper whose question waits for an answer."""
    return invited().say(f"/ask {OVERHEATING}")


@pytest.fixture
def author(asker, invited):
    """The invited contributor who has answered that question."""
    return invited().say("/task").say(ONLY_IN_4K)


@pytest.fixture
def admin(invited):
    return invited().join("admin")
