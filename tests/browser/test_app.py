"""The site as an app: installed, offline, and on a phone that is handed to someone else."""

import struct

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.pools import expect_state, fetch, new_game, type_pick
from tests.browser.screens import check_page, wait_for_worker
from tests.predictions.game import unique

CACHED = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) kept[key.url] = await (await cache.match(key)).text();
  }
  return kept;
}"""


@pytest.fixture
def game(operator):
    return new_game(operator)


@pytest.fixture
def app(screens, stack, game):
    page = screens.open(stack, "/play", game.player.token, service_workers="allow")
    wait_for_worker(page)
    return page


def test_chromium_would_install_it(profile, stack):
    page = profile.new_page()
    page.goto(stack.gateway.url)
    devtools = profile.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "scoreline")
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_each_icon_has_the_size_that_it_claims(stranger):
    icons = fetch(stranger, "/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        png = requests.get(stranger.url + icon["src"], timeout=60)
        assert png.headers["Content-Type"] == "image/png"
        assert "{}x{}".format(*struct.unpack(">II", png.content[16:24])) == icon["sizes"]


def test_it_opens_on_the_pool_that_has_picks_to_make(game, stranger):
    other = game.season.pool(game.organiser)
    game.player.post(f"{other.path}/members", {"invite": other.invite})
    game.pool.pick(game.player, game.fixtures[0], 1, 0)
    for fixture in game.fixtures:
        other.pick(game.player, fixture, 1, 0)
    assert fetch(game.player, "/play").headers["Location"] == f"{game.pool.path}/picks"

    for fixture in game.fixtures:
        game.season.kick_off(fixture)
    for nothing_to_pick in (game.player, stranger, stranger.using(unique("ended"))):
        assert fetch(nothing_to_pick, "/play").headers["Location"] == "/"


def test_offline_it_says_so_and_claims_no_pick(app, game):
    first = game.fixtures[0]
    app.context.set_offline(True)
    expect(app.locator("#connection")).to_contain_text("You are offline")
    type_pick(app, first, "21")
    expect_state(app, first, "failed")
    assert game.stored() == {}

    launched = app.context.new_page()
    launched.goto("/play")
    expect(launched.get_by_role("heading", level=1)).to_have_text("No connection")
    expect(launched.locator(".masthead")).to_have_css("position", "relative")
    check_page(launched)

    app.context.set_offline(False)
    launched.wait_for_url(f"**{game.pool.path}/picks")
    expect_state(app, first, "saved")


def test_nothing_of_the_players_is_kept_or_comes_back_after_signing_out(app, game):
    app.goto("/account")
    kept = app.evaluate(CACHED)
    assert [url.split("/")[3] for url in sorted(kept)] == ["assets"] * 3 + ["offline"]
    assert not any(game.player.name in text for text in kept.values())

    app.evaluate("localStorage.setItem('left', 'behind')")
    app.get_by_role("button", name="Sign out").click()
    expect(app.get_by_text("You are signed out.")).to_be_visible()
    assert app.evaluate("localStorage.getItem('left')") is None
    for _ in range(2):
        app.go_back()
        expect(app.get_by_role("heading", level=1)).to_have_text("Sign in")


def test_a_page_that_a_browser_kept_in_memory_is_not_shown_to_the_next_person(app):
    """Chromium keeps no such page, so the event of a browser that does is sent by hand."""
    come_back = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
    is_shown = f"() => ({come_back}, document.body.checkVisibility())"
    assert app.evaluate(is_shown)

    other_tab = app.context.new_page()
    other_tab.goto("/sign-out")
    other_tab.get_by_role("button", name="Sign out").click()
    expect(other_tab.get_by_text("You are signed out.")).to_be_visible()
    assert not app.evaluate(is_shown)
    expect(app.get_by_role("heading", level=1)).to_have_text("Sign in")
