"""Publishing, embedding, and the definition's download."""

from html import escape

from bot.dashboard.desk import Desk, Done, File, Page
from bot.web.origins import read_origins
from domain.store import ownership, recommenders


def show(desk: Desk) -> Page:
    site, listing = desk.url.origin(), desk.listing
    snippet = (
        f'<iframe src="{site}/embed/{listing.key}" title="{escape(listing.title)}" loading="lazy"'
        ' style="width: 100%; max-width: 28rem; height: 40rem; border: 1px solid #ccc"></iframe>'
    )
    values = {
        "link": f"{site}/?start={listing.key}",
        "origins": recommenders.origins(desk.connection, listing.id),
        "snippet": snippet,
    }
    return Page("settings", values)


def definition(desk: Desk) -> File:
    text = recommenders.definition_text(desk.connection, desk.listing.id)
    return File(text.encode(), "application/toml", f"{desk.listing.key}.toml")


def publish(desk: Desk) -> Done:
    published = desk.text("published") == "yes"
    ownership.change(desk.connection, desk.listing.id, published=published)
    return Done("Published." if published else "Unpublished. Nothing was deleted.")


def list_origins(desk: Desk) -> Done:
    origins = read_origins(desk.text("origins"))
    ownership.change(desk.connection, desk.listing.id, origins=" ".join(origins))
    return Done(
        "Saved. These sites can show the chat." if origins else "No site can show the chat."
    )
