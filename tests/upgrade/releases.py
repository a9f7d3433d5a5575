"""These helpers set up an installation of the first release, and ship made-up catalogues to it."""

import csv
import gzip
import json
import tomllib
from contextlib import ExitStack, contextmanager
from pathlib import Path

import tomli_w
from typer.testing import CliRunner

from bot.cli.app import app
from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Catalogue
from domain.files.item_export import item_rows
from domain.store.operations import shipped_files, shipping
from tests.support.postgres import SERVER, new_database

RELEASE = Path(__file__).parents[1] / "fixtures" / "releases" / "482b15c"
#: This holds the last screen of each of the release's people.
THEN = json.loads((RELEASE / "screens.json").read_text("utf-8"))


def unzipped(name):
    return gzip.decompress((RELEASE / name).read_bytes())


@contextmanager
def installation_of_release(kind, tmp_path, monkeypatch):
    """Yields the URL of the release's `database`, unopened, or of a new one with its `backup`."""
    file = tmp_path / "crowdpick.db"
    with ExitStack() as stack:
        url = stack.enter_context(new_database()) if SERVER else f"sqlite:///{file}"
        monkeypatch.setenv("CROWDPICK_DATABASE_URL", url)
        if kind == "backup":
            result = CliRunner().invoke(app, ["restore", str(RELEASE / "backup.gz")])
            assert result.exit_code == 0, result.output
        elif SERVER:
            import psycopg

            with psycopg.connect(url) as connection:
                connection.execute(unzipped("postgresql.sql.gz"))
        else:
            file.write_bytes(unzipped("sqlite.gz"))
        yield url


class Shipper:
    """This holds the first release's cameras. A test changes them, and ships them as a release."""

    def __init__(self, tmp_path, monkeypatch):
        self._folder, self._monkeypatch = tmp_path / "shipped", monkeypatch
        first = shipping.first_edition("cameras")
        self.definition = tomllib.loads(first.definition)
        headings, *rows = item_rows(Catalogue(read_definition(first.definition), first.items))
        self.rows = {row[0]: dict(zip(headings, row, strict=True)) for row in rows}

    def ship(self, release="0.2.0"):
        with self._file("cameras", "items.csv").open("w", encoding="utf-8", newline="") as file:
            headings = {heading: None for row in self.rows.values() for heading in row}
            writer = csv.DictWriter(file, list(headings))
            writer.writeheader()
            writer.writerows(self.rows.values())
        self._file("cameras", "recommender.toml").write_text(
            tomli_w.dumps(self.definition), "utf-8"
        )
        self._monkeypatch.setattr(shipped_files, "SHIPPED", self._folder)
        self._monkeypatch.setattr(shipped_files, "release", lambda: release)

    def add_advisor(self, key):
        self._file(key, "recommender.toml").write_text(f'key = "{key}"')
        self._file(key, "items.csv").write_text("name\nFirst\nSecond\n")

    def _file(self, key, name):
        (self._folder / key).mkdir(parents=True, exist_ok=True)
        return self._folder / key / name
