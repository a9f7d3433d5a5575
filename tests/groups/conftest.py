import pytest
from sqlalchemy import text

from tests.channels.telegram.conftest import api, service
from tests.support.contributors import invitation
from tests.support.telegram import Person, until
from tests.support.telegram_groups import Group

__all__ = ["api", "service"]


@pytest.fixture
def admin(api):
    return Person(api, 5_000_000_001, has_written=False)


@pytest.fixture
def ann(api):
    return Person(api, 11)


@pytest.fixture
def group(api, service, admin):
    return Group(api, admins=[admin])


@pytest.fixture
def member(api, service, manager):
    """Makes someone who has redeemed an invitation in private, and perhaps taken a name."""

    async def make(id, name=""):
        person = Person(api, id)
        await person.say(f"/join {invitation(manager)}")
        if name:
            await person.say(f"/name {name}")
        return person

    return make


@pytest.fixture
def rows(database):
    def read(query):
        with database.read() as connection:
            return [tuple(row) for row in connection.execute(text(query))]

    return read


@pytest.fixture
def settled(api, rows):
    """Waits until every update is handled, and everything that it caused is sent."""

    async def wait():
        await until(lambda: not api.feed.pending)
        await until(lambda: not rows("SELECT id FROM outbox"))

    return wait
