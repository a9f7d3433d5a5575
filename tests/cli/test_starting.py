"""A command starts quickly because it loads only what it needs, and leaves its database whole."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support.server import ROOT

UNNEEDED_BY_ASK = (
    *("aiohttp", "alembic", "bs4", "lxml", "openpyxl", "pandas", "PIL", "rich", "scipy"),
    *("sqlalchemy.dialects.postgresql", "statsmodels", "telegram"),
    *("dialogs", "domain.authoring", "domain.files.items", "domain.store.account", "scheduler"),
)


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        settings = {"PYTHONPATH": str(ROOT), "CROWDPICK_DATABASE_URL": "sqlite:///own.db"}
        command = [sys.executable, "-X", "importtime", "-m", "bot", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | settings, capture_output=True, check=True
        )

    return run


def test_ask_imports_no_other_feature_once_the_database_is_current(run):
    first, second = run("ask", "travel, under 900"), run("ask", "travel, under 900")
    imported = {line.rpartition("|")[2].strip() for line in second.stderr.decode().splitlines()}
    assert "domain.language.reader" in imported
    assert imported.isdisjoint(UNNEEDED_BY_ASK), imported.intersection(UNNEEDED_BY_ASK)
    assert second.stdout == first.stdout


def test_a_command_that_has_ended_leaves_everything_in_the_one_file(run, tmp_path):
    run("invite")
    assert [path.name for path in tmp_path.glob("own.db*")] == ["own.db"]


def test_the_version_is_the_packages(crowdpick):
    assert crowdpick("--version").stdout.strip() == version("crowdpick")
