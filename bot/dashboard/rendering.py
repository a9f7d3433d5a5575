"""This renders pages from templates, and escapes every value that is filled in."""

from functools import cache
from typing import TYPE_CHECKING, Any

from aiohttp import web

from bot.channels.web.headers import FORM_PAGE_HEADERS
from domain.text import wording

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, values: dict[str, Any], status: int = 200) -> web.Response:
    html = _environment().get_template(f"{template}.html").render(values)
    return web.Response(
        body=html.encode(errors="replace"),
        status=status,
        content_type="text/html",
        charset="utf-8",
        headers=FORM_PAGE_HEADERS,
    )


@cache
def _environment() -> "Environment":
    # Most servers start long before anyone opens the dashboard.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("bot.dashboard"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "ago": wording.ago,
        "counted": wording.counted,
        "number": wording.number,
        "percent": wording.percent,
    }
    return environment
