"""Only a recommender's owner or an admin can see it or change it in the dashboard."""

import re
from urllib.parse import quote

import pytest

from bot.dashboard.access import SESSION_COOKIE
from domain.community.lifetimes import SESSION_SECONDS
from domain.store.db.tables import metadata
from domain.store.people import contributors
from tests.dashboard.client import (
    MARKUP,
    DashboardClient,
    add_sample_newcomers,
    add_sample_update,
    dashboard_code,
    make_owner,
)
from tests.support.contributors import invitation

SIGN_IN, SIGN_OUT = "/dashboard/sign-in", "/dashboard/sign-out"


def routes(site):
    """Returns the dashboard's routes from the router, so that a new one cannot be missed."""
    found = {(route.method, route.resource.canonical) for route in site.service.app.router.routes()}
    return sorted(r for r in found if r[1].startswith("/dashboard") and r[1] != SIGN_IN)


def recommender_routes(site, method=None):
    return [r for r in routes(site) if "{key}" in r[1] and method in (None, r[0])]


def form_for(sample_ids):
    """Returns fields with which every action succeeds."""
    return {
        "text": quote(MARKUP),
        "words": "padel",
        "label": "Stays cool",
        "meaning": "application=sport",
        "fact": sample_ids["fact"],
        "status": "declined",
        **{name: sample_ids[name] for name in ("kind", "fingerprint", "until")},
        "address": "http://127.0.0.1:9/feed",
        "origins": "https://shop.example",
    }


def everything_stored(manager):
    with manager.database.read() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(table.select())))
            for table in metadata.sorted_tables
            if table.name != "identity"  # Presence is written in the background.
        }


async def attempt(client, method, path, sample_ids, key="cameras", headers=None, **fields):
    form = {"token": await client.token()} | form_for(sample_ids) | fields
    return await client.browser.request(
        method,
        path.format(key=key, **sample_ids),
        data=form if method == "POST" else None,
        headers=headers,
        allow_redirects=False,
    )


@pytest.fixture
def sample_ids(sample_ids, manager):
    return sample_ids | add_sample_newcomers(manager) | add_sample_update(manager)


@pytest.fixture
def other_recommender(teas):
    teas("Assam")


@pytest.fixture
async def other_owner(other_recommender, site):
    owner = await DashboardClient(site, "teas").join("invited")
    make_owner(site.manager, owner.person, "teas")
    assert "Shoppers" in await owner.read("/dashboard")
    return owner


@pytest.mark.parametrize("who", ["stranger", "guest", "contributor"])
async def test_every_route_refuses_those_who_own_nothing(site, sample_ids, who):
    client = DashboardClient(site)
    if who != "stranger":
        await (client.browser.say("/start") if who == "guest" else client.join("invited"))
    before = everything_stored(site.manager)
    assert len(routes(site)) > 40
    for method, path in routes(site):
        assert (await attempt(client, method, path, sample_ids)).status == 403, (method, path)
    assert everything_stored(site.manager) == before


async def test_every_route_refuses_another_recommenders_owner(site, sample_ids, other_owner):
    before = everything_stored(site.manager)
    for method, path in recommender_routes(site):
        assert (await attempt(other_owner, method, path, sample_ids)).status == 403, (method, path)
    assert everything_stored(site.manager) == before


async def test_an_owners_own_key_opens_nothing_of_another_recommender(
    site, sample_ids, other_owner
):
    before = everything_stored(site.manager)
    for method, path in recommender_routes(site):
        if path.endswith(("/run", "/published", "/origins", "/delete", "/address")):
            continue  # They name nothing but the recommender.
        response = await attempt(other_owner, method, path, sample_ids, key="teas")
        names_a_thing = method == "POST" or path.count("{") > 1
        assert response.status == (404 if names_a_thing else 200), (method, path)
        assert not re.search(r"\bEve\b|onerror|Canon", await response.text()), path
    assert everything_stored(site.manager) == before


async def test_the_same_requests_succeed_for_the_owner(site, sample_ids):
    owner = await DashboardClient(site).join("invited")
    make_owner(site.manager, owner.person, "cameras")
    for _, path in recommender_routes(site, "GET"):
        response = await attempt(owner, "GET", path, sample_ids)
        assert response.status == (404 if path.endswith(".png") else 200), path
        assert path.endswith(".csv") or "<img src=x" not in await response.text()
    # A request or a question goes after its reply, and words that were added need no dismissing.
    # Listing an advisor is for admins, and people have filled in no fact.
    actions = sorted(
        recommender_routes(site, "POST"),
        key=lambda r: r[1].endswith(("{request}/remove", "{question}/remove")),
    )
    for _, path in actions:
        response = await attempt(owner, "POST", path, sample_ids)
        is_missing = path.endswith(("words/dismiss", "listing", "facts/{item}/remove"))
        assert response.status == (404 if is_missing else 303), path


async def test_no_action_works_without_its_token_or_from_another_site(site, sample_ids, admin):
    others_token = await (await DashboardClient(site).join("admin")).token()
    before, foreign = everything_stored(site.manager), {"Origin": "https://elsewhere.example"}
    for method, path in routes(site):
        if method == "POST":
            for forged in ({"token": ""}, {"token": others_token}, {"headers": foreign}):
                assert (await attempt(admin, method, path, sample_ids, **forged)).status == 403, (
                    path
                )
    assert everything_stored(site.manager) == before
    code = invitation(site.manager, "admin")
    assert (await DashboardClient(site).post(SIGN_IN, foreign, code=code)).status == 403


async def test_an_admins_code_makes_the_browsers_person_an_admin_once(site, other_recommender):
    client, code = DashboardClient(site), invitation(site.manager, "admin")
    listed = await client.do(SIGN_IN, code=f"/join {code}")
    assert "Cameras Published Lenses Published teas Published" in listed
    with site.manager.database.read() as connection:
        assert contributors.role_of(connection, client.person) == "admin"
    assert (await DashboardClient(site).post(SIGN_IN, code=code)).status == 403
    assert (await client.get("/dashboard/nothing/shoppers")).status == 404


async def test_an_ordinary_invitation_neither_signs_in_nor_is_used_up(site):
    client, code = DashboardClient(site), invitation(site.manager)
    assert (await client.post(SIGN_IN, code=code)).status == 403
    assert "Welcome" in (await client.browser.say(f"/join {code}"))[0]["text"]


async def test_an_owners_link_survives_a_preview_and_works_once(site, other_owner):
    code = dashboard_code(site.manager, other_owner.person)
    assert code in await (await DashboardClient(site).get(f"{SIGN_IN}?code={code}")).text()
    client = DashboardClient(site)
    assert "teas" in await client.do(SIGN_IN, code=code)
    assert (await client.get("shoppers")).status == 403
    assert (await DashboardClient(site).post(SIGN_IN, code=code)).status == 403


@pytest.mark.parametrize("end", ["signing out", "time", "losing the recommender"])
async def test_a_session_ends(site, clock, other_owner, end):
    client = DashboardClient(site)
    await client.do(SIGN_IN, code=dashboard_code(site.manager, other_owner.person))
    [secret] = [c.value for c in client.browser.http.cookie_jar if c.key == SESSION_COOKIE]
    copy = site.visitor(Cookie=f"{SESSION_COOKIE}={secret}")
    assert (await copy.request("GET", "/dashboard")).status == 200
    if end == "signing out":
        await client.do(SIGN_OUT)
    elif end == "time":
        clock.advance(SESSION_SECONDS)
    else:
        make_owner(site.manager, None, "teas")
    assert (await copy.request("GET", "/dashboard")).status == 403


async def test_signing_out_of_a_chat_warns_and_voids_its_cookie(site, admin):
    copy = site.visitor(Cookie=f"crowdpick={admin.browser.token}")
    assert (await copy.request("GET", "/dashboard")).status == 200
    assert "start afresh" in await admin.read(SIGN_OUT)
    await admin.do(SIGN_OUT)
    assert (await copy.request("GET", "/dashboard")).status == 403
