"""These functions write the addresses by which shoppers reach one recommender."""

from html import escape

#: A link with this after `start=` opens the CAPTCHA.
CHECK_LINK = "pass-the-check"
DEAD_LINK = "That link leads nowhere now, so here is the start."


def start_link(address: str, key: str) -> str:
    return f"{address}?start={key}"


def embed_snippet(site: str, key: str, title: str) -> str:
    """Returns the HTML that shows the chat. `site` is the server's address, ending in a slash."""
    return (
        f'<iframe src="{site}embed/{key}" title="{escape(title)}" loading="lazy"'
        ' style="width: 100%; max-width: 28rem; height: 40rem; border: 1px solid #ccc"></iframe>'
    )
