"""This declares the subcommands. Each imports what it needs when it runs, so all start quickly."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import process
from bot.cli.options import (
    DEFAULT_RECOMMENDER,
    ChangesOption,
    EvaluateTable,
    ExportTable,
    FeedCommand,
    FileArgument,
    FullOption,
    ImportTable,
    ItemsArgument,
    LenientOption,
    MethodOption,
    PublishedFitsOption,
    RecommenderOption,
    SourceArgument,
    YesOption,
)
from domain.advice.ranking.method import Method

app = typer.Typer(
    help="A product advisor that a community teaches by chatting.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_chosen_before_the_command = DEFAULT_RECOMMENDER


def _recommender(key: str | None) -> str:
    return key or _chosen_before_the_command


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(version("crowdpick"))
        raise typer.Exit


_VERSION = typer.Option("--version", help="Show the version.", callback=_show_version)


@app.callback()
def before_every_command(
    recommender: RecommenderOption = None, _: Annotated[bool, _VERSION] = False
) -> None:
    global _chosen_before_the_command
    _chosen_before_the_command = recommender or DEFAULT_RECOMMENDER


@app.command()
def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8080,
    recommender: RecommenderOption = None,
) -> None:
    """Run the browser chat, the Telegram bot and the scheduler."""
    import asyncio

    from bot import server, wiring
    from bot.observability import logs
    from bot.settings import read_settings

    settings = read_settings()
    logs.set_up(settings.secrets)
    manager = wiring.open_manager(settings.database_url, _recommender(recommender))
    asyncio.run(server.serve(settings, manager, host, port))


@app.command()
def doctor() -> None:
    """Check the settings, the database and the Telegram token. Changes nothing."""
    from bot.cli.doctor import doctor

    doctor()


@app.command()
def chat(recommender: RecommenderOption = None) -> None:
    """Have the conversation in this terminal."""
    from bot import wiring
    from bot.channels.terminal.channel import run_chat
    from bot.settings import read_settings

    key = _recommender(recommender)
    run_chat(wiring.open_manager(read_settings().database_url, key))


@app.command()
def ask(
    text: Annotated[str, typer.Argument(help="What you need, in your own words.")] = "",
    want: Annotated[
        list[str] | None, typer.Option(metavar="WISH", help="Such as price<=800@5 or brand=canon?.")
    ] = None,
    method: MethodOption = Method.DEFAULT,
    limit: Annotated[int, typer.Option(min=1, help="How many items to list.")] = 10,
    json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show how the text was read.")] = False,
    recommender: RecommenderOption = None,
) -> None:
    """Get one recommendation."""
    from bot.cli.ask import ask

    ask(_recommender(recommender), text, want or [], method, limit, json, explain)


@app.command()
def create(
    file: SourceArgument,
    key: Annotated[str | None, typer.Option(help="The name for -r and for links.")] = None,
    title: Annotated[str | None, typer.Option(help="What shoppers see.")] = None,
    noun: Annotated[str | None, typer.Option(help="What one item is called.")] = None,
    use: Annotated[
        list[str] | None, typer.Option(help="What people use such things for. Repeat it.")
    ] = None,
    audience: Annotated[
        list[str] | None, typer.Option("--for", help="Who they are for. Repeat it.")
    ] = None,
    only_print: Annotated[
        bool, typer.Option("--print", help="Write the proposed definition, and create nothing.")
    ] = False,
    link: Annotated[
        str | None,
        typer.Option(help="The shop's address, or a product's with {} in place of its handle."),
    ] = None,
    currency: Annotated[
        str | None, typer.Option(help="The prices' currency, if the file names none.")
    ] = None,
    public: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING", help="Show this private column to shoppers. Repeat it."),
    ] = None,
    # Scripts pass this. A new advisor's unreadable cells are always stored as unknown.
    _lenient: Annotated[bool, typer.Option("--lenient", hidden=True)] = False,
    yes: YesOption = False,
) -> None:
    """Create an advisor from a file of items (CSV, TSV, xlsx, XML) or a TOML definition."""
    from bot.cli.create import CreateOptions, create

    options = CreateOptions(
        key, title, noun, use or [], audience or [], link, currency, public or []
    )
    create(file, options, yes, only_print)


@app.command("import")
def import_(
    table: ImportTable,
    file: SourceArgument,
    lenient: LenientOption = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and store nothing.")
    ] = False,
    full: FullOption = None,
    changes: ChangesOption = None,
    mapped: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="HEADING=KEY", help="Read a column as an attribute or field."
        ),
    ] = None,
    add: Annotated[
        list[str] | None, typer.Option(metavar="HEADING", help="Make a column a new attribute.")
    ] = None,
    leave_out: Annotated[
        list[str] | None, typer.Option(metavar="HEADING", help="Stop calling a column new.")
    ] = None,
    yes: YesOption = False,
    recommender: RecommenderOption = None,
) -> None:
    """Load a table, and refit what depends on it."""
    from bot.cli import import_table

    key = _recommender(recommender)
    options = import_table.UpdateOptions(full, mapped or [], add or [], leave_out or [], changes)
    if table is ImportTable.ITEMS:
        import_table.import_items(key, file, options, lenient, dry_run, yes)
    elif any(options) or full is not None or "://" in file:
        raise typer.BadParameter("An address, and the options for updates, apply only to items.")
    else:
        import_table.import_opinions(table, key, Path(file), lenient, dry_run)


@app.command()
def feed(
    action: Annotated[FeedCommand, typer.Argument()] = FeedCommand.SHOW,
    every: Annotated[
        str | None, typer.Option(metavar="TIME", help="Such as 30m, 6h, 1d or never.")
    ] = None,
    full: FullOption = None,
    changes: ChangesOption = None,
    recommender: RecommenderOption = None,
) -> None:
    """Show or fetch an advisor's feed, or decide on the update from it that waits."""
    from bot.cli.feed import feed

    feed(_recommender(recommender), action.value, every, full, changes)


@app.command()
def export(
    table: ExportTable, method: MethodOption = Method.DEFAULT, recommender: RecommenderOption = None
) -> None:
    """Write a table as CSV to standard output."""
    from bot.cli import export_table

    if table is ExportTable.KNOWLEDGE:
        export_table.export_knowledge(_recommender(recommender), method)
    else:
        export_table.export_stored(_recommender(recommender), table)


@app.command()
def evaluate(
    table: EvaluateTable,
    test: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False)] = None,
    predictions: Annotated[Path | None, typer.Option(metavar="OUT", dir_okay=False)] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also draw it, as SVG or PNG.")
    ] = None,
    published_fits: PublishedFitsOption = False,
    recommender: RecommenderOption = None,
) -> None:
    """Compare the methods on TEST, or by cross-validation without it."""
    from bot.cli import evaluate

    if table is EvaluateTable.RATINGS:
        evaluate.ratings(_recommender(recommender), test, predictions, plot, published_fits)
    else:
        evaluate.choices(_recommender(recommender), test, predictions, plot)


@app.command()
def refit(
    published_fits: PublishedFitsOption = False, recommender: RecommenderOption = None
) -> None:
    """Learn everything again from the stored answers. The server does this by itself."""
    from bot.cli.import_table import refit

    refit(_recommender(recommender), published_fits)


@app.command()
def invite(
    admin: Annotated[bool, typer.Option("--admin", help="Invite an admin.")] = False,
    recommender: RecommenderOption = None,
) -> None:
    """Print a one-time code. Whoever redeems it contributes everywhere without a CAPTCHA."""
    from bot.cli.database import configured_database
    from domain.community.lifetimes import INVITATION_SECONDS
    from domain.store.db import clock_record
    from domain.store.people import contributors
    from domain.text.wording import duration

    with configured_database().write() as connection:
        now = clock_record.now(connection)
        code = contributors.invite(connection, "admin" if admin else "invited", now)
    print(f"Within {duration(INVITATION_SECONDS)}, send this once in any chat: /join {code}")


@app.command()
def withdraw(
    items: ItemsArgument,
    undo: Annotated[bool, typer.Option("--undo", help="Bring them back.")] = False,
    recommender: RecommenderOption = None,
) -> None:
    """Take items out of everyone's sight but the owner's. Their votes are kept."""
    from bot.cli import removing

    removing.withdraw(_recommender(recommender), items, not undo)


@app.command()
def delete_items(
    items: ItemsArgument, yes: YesOption = False, recommender: RecommenderOption = None
) -> None:
    """Delete items with their votes and ratings, for good."""
    from bot.cli import removing

    removing.delete_items(_recommender(recommender), items, yes)


@app.command()
def delete_advisor(
    key: Annotated[str, typer.Argument(help="The advisor's key.")], yes: YesOption = False
) -> None:
    """Delete an advisor with its items, votes, ratings and forum, for good."""
    from bot.cli import removing

    removing.delete_advisor(key, yes)


@app.command()
def hand_over(key: Annotated[str, typer.Argument(help="The advisor's key.")]) -> None:
    """Print a one-time code. Whoever redeems it owns the advisor, and counts as invited."""
    from bot.cli.hand_over import hand_over

    hand_over(key)


@app.command()
def backup(file: Annotated[Path, typer.Argument(dir_okay=False)]) -> None:
    """Copy the whole database into one file."""
    from bot.cli.backup import back_up

    back_up(file)


@app.command()
def restore(
    file: FileArgument,
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard what the database holds now.")
    ] = False,
) -> None:
    """Fill the database from a backup, made on SQLite or on PostgreSQL."""
    from bot.cli.backup import restore

    restore(file, replace)


def main() -> None:
    process.run(app)
