import pytest


@pytest.fixture
def admin(invited):
    return invited().join("admin")
