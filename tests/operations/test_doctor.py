"""`crowdpick doctor` names each fault with its remedy, and changes nothing."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.cli import doctor as checks
from domain.errors import InputError
from domain.store.operations import health
from tests.operations.cluster import PASSWORD
from tests.support.bot_api.groups import USERNAME
from tests.support.bot_api.server import TOKEN


@pytest.fixture
def doctor(capsys, monkeypatch):
    """Returns what it printed, having checked that it fails just when it names a fault."""

    def run(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        try:
            checks.doctor()
            has_failed = False
        except InputError:
            has_failed = True
        report = capsys.readouterr().out
        assert has_failed == ("FAULT" in report)
        return report

    return run


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def change(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statement)


def test_a_sound_installation_passes_and_is_not_changed(crowdpick, sqlite_file, tmp_path):
    before = files_in(tmp_path)
    assert "its schema is current" in crowdpick("doctor").stdout
    assert files_in(tmp_path) == before


def test_a_database_is_neither_created_nor_migrated(doctor, sqlite_file, tmp_path):
    change(sqlite_file, "UPDATE alembic_version SET version_num = '0001'")
    change(tmp_path / "other.db", "CREATE TABLE other (x)")
    before = files_in(tmp_path)
    assert "older Crowdpick" in doctor()
    assert "no tables" in doctor(CROWDPICK_DATABASE_URL="sqlite:///other.db")
    assert "first command creates" in doctor(CROWDPICK_DATABASE_URL="sqlite:///new/new.db")
    assert files_in(tmp_path) == before


def test_each_fault_of_a_file_comes_with_what_to_do(doctor, sqlite_file, monkeypatch):
    monkeypatch.setattr(health, "LOCK_SECONDS", 0)
    with closing(sqlite3.connect(sqlite_file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Close the program" in doctor()
    change(sqlite_file, "UPDATE alembic_version SET version_num = '9999'")
    assert "Upgrade Crowdpick" in doctor()
    sqlite_file.write_bytes(sqlite_file.read_bytes()[:20_000])
    assert "away, and restore a backup" in doctor()
    monkeypatch.setattr(checks, "LEAST_FREE_MB", 10**12)
    assert "Make room" in doctor()


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("CROWDPICK_PUSH_INTERVAL", "soon", "FAULT Settings: CROWDPICK_PUSH_INTERVAL"),
        ("CROWDPICK_DATABASE_URL", "nonsense", "Check CROWDPICK_DATABASE_URL"),
        ("CROWDPICK_PUBLIC_ULR", "https://chat.invalid", "Did you mean CROWDPICK_PUBLIC_URL?"),
        ("CROWDPICK_METRICS_TOKEN", "short", "at least 16 characters"),
        ("CROWDPICK_RATE_LIMITS", "off", "before going public"),
        ("TELEGRAM_BOT_TOKEN", "my bot", "Copy it from @BotFather"),
    ],
)
def test_a_mistaken_setting_is_named(doctor, name, value, advice):
    assert advice in doctor(**{name: value})


def test_settings_in_another_encoding_are_named(doctor, tmp_path):
    (tmp_path / ".env").write_text("CROWDPICK_PUSH_INTERVAL=5", "utf-16")
    assert "Save it as UTF-8" in doctor()


async def test_the_token_is_tried_and_never_shown(doctor, api):
    async def run(token):
        return await asyncio.to_thread(doctor, TELEGRAM_BOT_TOKEN=token, TELEGRAM_API_URL=api.url)

    assert f"@{USERNAME}" in await run(TOKEN)
    rejected = await run("42:WrongSecret")
    assert "rejects the token" in rejected
    assert "WrongSecret" not in rejected
    assert all(call.method in ("getMe", "getWebhookInfo") for call in api.calls)
    await api.go_down()
    assert "cannot be reached" in await run(TOKEN)


@pytest.mark.parametrize(
    ("public", "webhook", "finding"),
    [
        ("http://127.0.0.1:1", None, "FAULT Telegram: No webhook is set"),
        ("http://127.0.0.1:1", "http://127.0.0.1:2/hush", "FAULT Telegram: Updates go to another"),
        ("", "http://127.0.0.1:2/hush", "FAULT Telegram: Updates go to another"),
        ("http://127.0.0.1:1", "http://127.0.0.1:1/telegram/webhook", "ok    Telegram: The webh"),
        ("", None, "ok    Telegram: No webhook"),
    ],
)
async def test_the_webhook_must_be_the_one_that_the_settings_ask_for(
    doctor, api, public, webhook, finding
):
    api.feed.url = webhook
    settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": api.url}
    report = await asyncio.to_thread(doctor, CROWDPICK_PUBLIC_URL=public, **settings)
    assert finding in report
    assert "hush" not in report


async def test_botfathers_settings_for_groups_and_inline_mode_are_named(doctor, api):
    run = partial(asyncio.to_thread, doctor, TELEGRAM_BOT_TOKEN=TOKEN, TELEGRAM_API_URL=api.url)
    assert "privacy mode is on" in await run()
    api.me |= {"can_read_all_group_messages": True, "supports_inline_queries": False}
    report = await run()
    assert ("/setprivacy" in report, "/setinline" in report) == (True, True)


async def test_a_webhook_that_is_not_sent_inline_queries_is_a_fault(doctor, api):
    api.feed.url, api.feed.allowed = "http://127.0.0.1:1/telegram/webhook", ["message"]
    settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": api.url}
    report = await asyncio.to_thread(doctor, CROWDPICK_PUBLIC_URL="http://127.0.0.1:1", **settings)
    assert "FAULT Telegram: The webhook is not sent edited_message, " in report


async def test_a_proxy_of_an_unknown_kind_is_a_fault(doctor, api):
    settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": api.url}
    report = await asyncio.to_thread(doctor, all_proxy="ftp://me:hush@127.0.0.1:1", **settings)
    assert "FAULT Telegram: ALL_PROXY" in report
    assert "hush" not in report


def test_postgresql_is_tried_and_its_password_never_shown(doctor, cluster):
    assert "FAULT" not in doctor(CROWDPICK_DATABASE_URL=cluster.url)
    report = doctor(CROWDPICK_DATABASE_URL=cluster.url.replace(PASSWORD, "a-wrong-one"))
    assert "authentication failed" in report
    assert "a-wrong-one" not in report


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_postgresql_must_be_in_utf8(doctor, cluster, encoding):
    name = encoding.lower()
    with pytest.importorskip("psycopg").connect(cluster.url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    url = cluster.url.removesuffix("postgres") + name
    assert f"is in {encoding}" in doctor(CROWDPICK_DATABASE_URL=url)


async def test_a_socks_proxy_is_used_and_its_silence_is_a_finding(doctor, api):
    greetings = []

    async def hang_up(reader, writer):
        greetings.append(await reader.read(1))
        writer.close()

    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as proxy:
        address = f"socks5://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": api.url}
        proxies = {"all_proxy": address, "http_proxy": address, "no_proxy": ""}
        report = await asyncio.to_thread(doctor, **proxies, **settings)
    assert greetings == [b"\x05"]
    assert "FAULT Telegram: Telegram" in report
