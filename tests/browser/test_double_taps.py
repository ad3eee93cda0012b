"""A form that is sent twice is one success, and the second answer says so."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

import scoreline_gateway.pages
from scoreline_gateway.pages.base.fragments import Fragments
from scoreline_shared.problems import Problem
from tests.browser.pools import new_account, new_game
from tests.browser.seasons import Season
from tests.browser.tabs import Tab
from tests.harness.stack import Stack
from tests.harness.wire import Wire
from tests.predictions.game import PASSWORD, unique

PAGES = Path(scoreline_gateway.pages.__file__).parent
MATCH = {"home": "Ash", "away": "Birch"}


def tap_twice(tab, form, key=None, /, **changes):
    """Two taps at once and a late one must get one answer, and it must be a success."""

    def tap(_):
        return tab.submit(form, key, **changes)

    with ThreadPoolExecutor(2) as threads:
        taps = [*threads.map(tap, range(2)), tap(2)]
    answers = [each.response for each in taps]
    assert answers[0].status_code < 400, taps[0].text
    seen = {
        (a.status_code, a.text, *map(a.headers.get, ("Location", "Set-Cookie"))) for a in answers
    }
    assert len(seen) == 1
    return taps[-1]


def signed_in_by(answer):
    return answer.who.using(answer.response.cookies["scoreline_token"])


@pytest.fixture
def game(operator):
    return new_game(operator)


def test_no_template_posts_but_through_the_macro_that_gives_the_key():
    posting = re.compile(r"<form[^>]*method=|formmethod=", re.IGNORECASE)
    found = [p.name for p in PAGES.rglob("*.html") for _ in posting.findall(p.read_text())]
    assert found == ["ui.html"]


def test_a_part_that_people_share_cannot_hold_a_form(operator):
    with pytest.raises(Problem):
        Fragments().get("part", lambda: Tab(operator, "/operate/new").response.text)


def test_join(game, stranger):
    tab, name = Tab(stranger, f"/join/{game.pool.invite}"), unique("Ann")
    answer = tap_twice(tab, "newcomer", name=name, password=PASSWORD)
    assert signed_in_by(answer).get("/me")["pools"] == [game.pool.id]


def test_reset(operator, stranger):
    name = new_account(operator, unique("Ann")).name
    tab = Tab(stranger, f"/reset/{operator.post('/password-resets', {'name': name})['reset']}")
    assert signed_in_by(tap_twice(tab, "reset", password=PASSWORD)).get("/me")["name"] == name


def test_change_password_with_the_ended_token_or_the_new_one(operator):
    tab = Tab(new_account(operator, unique("Ann")), "/account")
    change = {"password": PASSWORD, "new_password": "another long one"}
    tab.who = signed_in_by(tap_twice(tab, "password", **change))
    assert signed_in_by(tab.submit("password", **change)).token == tab.who.token
    tab.who.get("/me")


def test_start_the_pool(game):
    tab = Tab(game.player, f"/pools/new?season={game.season.id}")
    tap_twice(tab, "new", name="The office")
    assert len(game.player.get("/me")["pools"]) == 2


def test_leave_and_remove(game):
    other = game.pool.sign_up().get(game.pool.path)["my_id"]
    tap_twice(Tab(game.player, f"{game.pool.path}/about"), "leave", sure="on")
    tap_twice(
        Tab(game.organiser, f"{game.pool.path}/organise/members/{other}"), "remove", sure="on"
    )
    assert list(game.pool.points()) == [game.organiser.name]


def test_make_the_season_and_add_the_match(operator, slug):
    tap_twice(Tab(operator, "/operate/new"), "create", name=slug, teams="Ash\nBirch", meetings="2")
    tap_twice(Tab(operator, f"/operate/seasons/{slug}/round-robin"), "save")
    tap_twice(Tab(operator, f"/operate/seasons/{slug}/fixtures"), "add", **MATCH)
    assert len(operator.get(f"/seasons/{slug}/fixtures")["fixtures"]) == 3


def test_import(operator, slug):
    files = {"file": ("a.csv", "Date,Home,Away,Score\n2020-08-01,Ash,Birch,2-1\n")}
    tab = Tab(operator, "/operate/upload")
    preview = tap_twice(tab, "upload", files=files, name=slug, timezone="UTC")
    go = re.search(r'name="import" value="(\w+)"', preview.response.text)[1]
    assert (
        "1%20added" in tap_twice(preview, "upload", **{"import": go}).response.headers["Set-Cookie"]
    )


def test_make_the_account_shows_a_live_link_but_not_to_the_next_person(operator, stranger):
    tab, name = Tab(operator, "/operate/accounts"), unique("Ann")
    code = re.search(r"/reset/([\w.-]+)", tap_twice(tab, "create", name=name).response.text)[1]
    stranger.post("/passwords", {"reset": code, "password": PASSWORD})
    tab.who = stranger
    assert tab.submit("create", name=name).status == 403


def test_both_taps_on_a_form_that_is_refused_say_why(operator, slug):
    tab = Tab(operator, "/operate/new")
    first, second = (tab.submit("create", name=slug, teams="Ash", meetings="2") for _ in "12")
    assert (first.status, first.text) == (second.status, second.text)
    assert first.status in (409, 422)


def test_going_back_and_changing_a_form_is_a_new_action_each_time(operator, slug):
    season = Season(operator, slug)
    tab = Tab(operator, f"{season.operate}/fixtures")
    for home in ("Ash", "Cedar"):
        tap_twice(tab, "add", home=home, away="Birch")
    tab.submit("add", home="Ash", away="Birch").say_yes("add")
    assert len(season.fixtures()) == 15


def test_a_browser_whose_first_answer_is_lost_is_signed_in_by_the_second(screens, stack, game):
    page = screens.open(stack, f"/join/{game.pool.invite}", java_script_enabled=False)

    def send_it_twice(route):
        if route.request.method == "POST":
            fields = dict(pair.split("=") for pair in route.request.post_data.split("&"))
            Tab(stack.stranger, f"/join/{game.pool.invite}").submit("newcomer", **fields)
        route.continue_()

    page.route("**/join/*", send_it_twice)
    form = page.locator("form:has([value=newcomer])")
    form.locator("[name=name]").fill(unique("Ann"))
    form.locator("[name=password]").fill("a-long-password")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{game.pool.path}/picks")


def test_taps_may_reach_different_copies_and_either_service_may_be_away(tmp_path, slug):
    with Stack(tmp_path, twice=["table", "gateway"]) as stack:
        season, ann = Season(stack.operator, slug), new_account(stack.operator, "Ann")
        with stack.predictions.down():
            tab = Tab(stack.operator, f"{season.operate}/fixtures")
            for gateway in stack.gateways:
                tab.who = type(ann)(gateway.url, stack.token)
                tap_twice(tab, "add", **MATCH)
            assert len(season.fixtures()) == 13
        stack.table.kill()
        tap_twice(Tab(stack.operator, "/operate/accounts"), "create", name="Ben")
        tap_twice(Tab(ann, "/account"), "password", password=PASSWORD, new_password="a longer one")


def test_a_form_sent_again_after_a_failure_midway_makes_nothing_twice(tmp_path):
    stack = Stack(tmp_path, cluster=False)
    with Wire(stack.predictions.port) as wire:
        stack.gateway.environment["SCORELINE_PREDICTIONS_URL"] = f"http://127.0.0.1:{wire.port}"
        with stack:
            game = new_game(stack.operator)
            tab = Tab(game.player, f"/pools/new?season={game.season.id}")
            wire.hold(b"/predictors HTTP", hang_up=True)
            failed = tab.submit("new", name="Office", line_up="classic")
            assert failed.status == 503
            again = failed.submit("new", line_up="classic")
            assert again.response.headers["Location"] == "/pools/office/organise"
            assert len(game.player.get("/me")["pools"]) == 2
