"""`crowdpick doctor` checks the settings, the database and the token, and changes nothing."""

import asyncio
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from dotenv import dotenv_values
from telegram import Bot, User, WebhookInfo

from bot.channels.telegram.api import Api
from bot.channels.telegram.receiving import missed_updates, webhook_url
from bot.observability.logs import HIDDEN
from bot.printable import printable
from bot.settings import Settings, read_settings
from domain.errors import InputError, suggest
from domain.store.db import outages, sqlite
from domain.store.db.database import SCHEMA, DatabaseError, sqlite_file
from domain.store.operations import health
from scheduler.outbox.failures import SendFailed

LEAST_FREE_MB = 100
WEBHOOK_PORTS = (443, 80, 88, 8443)
_BOT_TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)


class Finding(NamedTuple):
    """A finding is one line of the report. A fault's text says what to do about it."""

    verdict: Literal["ok", "note", "FAULT"]
    text: str


def doctor() -> None:
    try:
        settings = read_settings()
    except InputError as error:
        print(f"FAULT Settings: {error} .env.example describes each setting.")
        raise InputError("Correct the settings, and run this again for the other checks.") from None
    faults = 0
    for subject, check in {
        "Settings": _check_settings,
        "Database": _check_database,
        "Telegram": _check_telegram,
    }.items():
        for verdict, text in check(settings):
            for secret in settings.secrets:
                text = text.replace(secret, HIDDEN)
            print(f"{verdict:5} {subject}: {printable(text)}", flush=True)
            faults += verdict == "FAULT"
    if faults:
        raise InputError(f"Faults found: {faults}.")


def _check_settings(settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", "Every value is valid.")
    known = [str(field.alias) for field in Settings.model_fields.values()]
    for name in sorted({*os.environ, *dotenv_values(".env")}):
        if name.upper().startswith(("CROWDPICK_", "TELEGRAM_")) and name.upper() not in known:
            advice = suggest(name, map(str.lower, known))
            advice = re.sub(r"\w+_\w+", lambda found: found[0].upper(), advice)
            yield Finding("note", f"{name} is no setting, and has no effect. {advice}")
    if settings.rate_limits == "off":
        yield Finding("note", "Limits are off. Unset CROWDPICK_RATE_LIMITS before going public.")
    if settings.public_url and settings.public_url.scheme != "https":
        yield Finding("note", "CROWDPICK_PUBLIC_URL is not HTTPS, so cookies travel in the clear.")


def _check_database(settings: Settings) -> Iterator[Finding]:
    path = sqlite_file(settings.database_url)
    try:
        sqlite.check_version()
    except InputError as error:
        if path:
            yield Finding("FAULT", str(error))
            return
        yield Finding("note", f"Backups are SQLite files, so none can be made. {error}")
    try:
        if path is None:
            condition = health.examine_server(settings.database_url)
            yield from _findings_for(condition, "PostgreSQL", settings.database_url)
            return
        yield from _check_folder(path)
        if path.exists():
            yield from _findings_for(health.examine_file(path), str(path), settings.database_url)
        else:
            yield Finding("note", f"There is no {path} yet. The first command creates it.")
    except InputError as error:
        yield Finding("FAULT", f"{error} Check CROWDPICK_DATABASE_URL.")
    except DatabaseError as error:
        advice = "Start PostgreSQL, or correct CROWDPICK_DATABASE_URL."
        yield Finding("FAULT", f"It cannot be used ({outages.reason(error)}). {advice}")
    except (sqlite3.Error, OSError) as error:
        advice = "Check CROWDPICK_DATABASE_URL, and this user's rights."
        if outages.is_damage(error):
            advice = f"If it is the right file, it is damaged. {outages.AFTER_DAMAGE}"
        elif "locked" in str(error):
            advice = "Close the program that is writing to it."
        yield Finding("FAULT", f"{path} cannot be used ({error}). {advice}")


def _check_folder(path: Path) -> Iterator[Finding]:
    # SQLite keeps its log beside the file, so the folder counts too.
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        yield Finding("FAULT", f"{folder} is not a folder. Check CROWDPICK_DATABASE_URL.")
    for needed in (folder, path):
        if needed.exists() and not os.access(needed, os.W_OK):
            yield Finding("FAULT", f"This user may not write to {needed}. Change its owner.")
    if (free := shutil.disk_usage(folder).free // 2**20) < LEAST_FREE_MB:
        yield Finding("FAULT", f"Only {free} MB are free in {folder}. Make room on that disk.")


def _findings_for(condition: health.DatabaseStatus, name: str, url: str) -> Iterator[Finding]:
    yield (finding := _finding_for(condition, name))
    if finding.verdict == "ok":
        for status in health.examine_shipped(url):
            if status.state != "current":
                yield Finding("FAULT" if status.state == "newer" else "note", str(status))


def _finding_for(condition: health.DatabaseStatus, name: str) -> Finding:
    if condition.damage:
        return Finding("FAULT", f"{name} is damaged ({condition.damage}). {outages.AFTER_DAMAGE}")
    if not condition.is_writable:
        advice = "Use the primary server, as a user who owns the database."
        return Finding("FAULT", f"{name} does not let this user write and create tables. {advice}")
    if condition.schema is None:
        return Finding("note", f"{name} has no tables of Crowdpick's. The first command adds them.")
    if condition.schema > SCHEMA:
        return Finding("FAULT", f"{name} is from a newer Crowdpick. Upgrade Crowdpick.")
    if condition.schema < SCHEMA:
        return Finding("note", f"{name} is from an older Crowdpick. Any other command migrates it.")
    return Finding("ok", f"{name} works, and its schema is current.")


def _check_telegram(settings: Settings) -> Iterator[Finding]:
    if not settings.telegram_token:
        yield Finding("note", "It is off. Set TELEGRAM_BOT_TOKEN to a token from @BotFather.")
        return
    token, public = settings.telegram_token.get_secret_value().strip(), settings.public_url
    if not _BOT_TOKEN.fullmatch(token):
        yield Finding("FAULT", "TELEGRAM_BOT_TOKEN is not digits:letters. Copy it from @BotFather.")
        return
    # A self-hosted Bot API takes any address.
    is_official = settings.telegram_api_url.host == "api.telegram.org"
    if public and is_official and (public.scheme != "https" or public.port not in WEBHOOK_PORTS):
        advice = "Change CROWDPICK_PUBLIC_URL, or unset it for polling."
        yield Finding("FAULT", f"A webhook needs HTTPS on port 443, 80, 88 or 8443. {advice}")
    try:
        api = Api(token, str(settings.telegram_api_url))
    except InputError as error:
        yield Finding("FAULT", str(error))
        return
    yield from asyncio.run(_ask_telegram(api, webhook_url(public) if public else ""))


async def _ask_telegram(api: Api, wanted_webhook: str) -> list[Finding]:
    findings = []
    try:
        me = await api.call(Bot.get_me)
        findings.append(Finding("ok", f"The token is that of @{me.username}."))
        findings += _botfather_findings(me)
        findings.append(_webhook_finding(await api.call(Bot.get_webhook_info), wanted_webhook))
    except SendFailed as failure:
        advice = "" if "TELEGRAM_" in str(failure) else " Check the network and TELEGRAM_API_URL."
        findings.append(Finding("FAULT", f"{failure}{advice}"))
    finally:
        await api.close()
    return findings


def _botfather_findings(me: User) -> Iterator[Finding]:
    if not me.can_join_groups:
        yield Finding("note", "Nobody can add the bot to a group. Use @BotFather's /setjoingroups.")
    elif me.can_read_all_group_messages:
        yield Finding(
            "note",
            "Privacy mode is off, so the bot is sent all that its groups say. It stores none of"
            " that. Turn the mode on with @BotFather's /setprivacy.",
        )
    else:
        yield Finding("ok", "The bot can join groups, and privacy mode is on.")
    if me.supports_inline_queries:
        yield Finding("ok", "Inline mode is on.")
    else:
        yield Finding("note", "Inline mode is off. Turn it on with @BotFather's /setinline.")


def _webhook_finding(webhook: WebhookInfo, wanted: str) -> Finding:
    if wanted and not webhook.url:
        advice = "Start the server, which sets it. If it is running, its log says what is wrong."
        return Finding("FAULT", f"No webhook is set, so the bot hears nothing. {advice}")
    if webhook.url != wanted:
        # The rest of another program's address may be its secret.
        host = urlsplit(webhook.url).hostname
        advice = "Stop any other program that has this token, and then start this server."
        return Finding("FAULT", f"Updates go to another webhook, at {host}. {advice}")
    if wanted and (missed := missed_updates(webhook)):
        advice = "Start the server, which sets it again."
        return Finding("FAULT", f"The webhook is not sent {', '.join(missed)}. {advice}")
    if wanted and webhook.pending_update_count and (why := webhook.last_error_message):
        advice = "Check that the server runs, and the proxy in front of it."
        return Finding("FAULT", f"Updates wait for the webhook ({why}). {advice}")
    return Finding("ok", "The webhook is set." if wanted else "No webhook is in polling's way.")
