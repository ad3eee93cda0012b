import base64
import html
import re

import pytest
from playwright.sync_api import expect

from scoreline_gateway.pages.organise.links import InviteLink
from tests.browser.pools import fetch, new_game
from tests.browser.screens import check_page
from tests.predictions.game import PASSWORD, unique


@pytest.fixture
def game(operator):
    return new_game(operator)


@pytest.fixture
def organise(screens, stack, game):
    return lambda part: screens.open(
        stack, f"{game.pool.path}/organise{part}", game.organiser.token
    )


def submit(game, part, form, **fields):
    return fetch(game.organiser, f"{game.pool.path}/organise{part}", form, **fields)


def picks_on(game, fixture):
    picks = game.pool.get(f"/picks/{fixture}")["picks"]
    return [(p["predictor"], p["kind"], p["home_score"], p["away_score"]) for p in picks]


def test_the_classic_line_up_is_one_click_and_leads_to_the_invite(screens, stack, game, slug):
    page = screens.open(stack, f"/pools/new?season={game.season.id}", game.player.token)
    page.get_by_label("Name of the pool").fill(slug)
    page.get_by_role("button", name="classic line-up").click()

    expect(page.locator(".qr svg")).to_be_visible()
    pool = game.player.get(f"/pools/{slug}")
    assert pool["season"] == game.season.id
    assert page.input_value("#invite") == f"{stack.gateway.url}/join/{pool['invite']}"
    expect(page.get_by_text("Phones cannot open this link.")).to_be_visible()
    expect(page.locator("#waiting li")).to_contain_text([game.player.name, "Pundit"])
    rows = game.player.get(f"/pools/{pool['id']}/predictors")["predictors"]
    assert [row["name"] for row in rows if row["automatic"]] == ["The AI"]


@pytest.mark.parametrize("name", ["New", "Футбол", "Same name"])
def test_any_name_starts_a_pool_of_its_own(game, name):
    fields = {"name": name, "season": game.season.id, "scoring": "3/1"}
    places = {fetch(game.player, "/pools/new", "new", **fields).headers["Location"] for _ in "ab"}
    assert len(places) == 2
    assert all(name in fetch(game.player, place).text for place in places)


@pytest.mark.parametrize(
    ("host", "is_local"),
    [("localhost:80", True), ("[::1]", True), ("0.0.0.0", True), ("192.168.1.4", False),
     ("pool.example", False)],
)  # fmt: skip
def test_only_an_address_of_this_machine_is_out_of_a_phones_reach(host, is_local):
    assert InviteLink(f"http://{host}/join/x").is_local == is_local


def test_a_replaced_invite_stops_working(game, stranger):
    submit(game, "", "replace")
    assert fetch(stranger, f"/join/{game.pool.invite}").status_code == 403
    assert fetch(stranger, f"/join/{game.pool.get('')['invite']}").status_code == 200


def test_a_round_is_pasted_for_a_new_guest_with_a_name_matched_on_screen(organise, game):
    page = organise("/picks")
    page.get_by_label("The guest's name").fill("The Drummer")
    page.get_by_label("one match on each line").fill("Team 0 2-1 Team 1\nTeam 0 0-3 Zebras")
    page.get_by_role("button", name="Save these picks").click()
    page.get_by_label("Zebras").select_option(label="Team 2")
    assert picks_on(game, game.fixtures[0]) == []
    check_page(page)

    page.get_by_role("button", name="Save these picks").click()
    expect(page.get_by_text("Saved for The Drummer")).to_be_visible()
    assert [picks_on(game, each) for each in game.fixtures[:2]] == [
        [("The Drummer", "guest", 2, 1)],
        [("The Drummer", "guest", 0, 3)],
    ]


def test_a_name_matched_with_the_wrong_team_can_be_matched_again(organise, game):
    page = organise("/picks")
    page.get_by_label("The guest's name").fill("The Drummer")
    page.get_by_label("one match on each line").fill("Team 0 2-1 Zebras")
    save = page.get_by_role("button", name="Save these picks")
    save.click()
    page.get_by_label("Zebras").select_option(label="Team 9")
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("no fixture")
    page.get_by_label("Zebras").select_option(label="Team 1")
    save.click()
    expect(page.get_by_text("Saved for The Drummer")).to_be_visible()
    assert picks_on(game, game.fixtures[0]) == [("The Drummer", "guest", 2, 1)]


def test_a_name_matched_anew_after_the_preview_is_previewed_again(game):
    sheet = base64.b64encode(b"Match,Bo\nTeam 0 v Zebras,2-1\n")

    def send(team, fingerprint=""):
        fields = {"filename": "p.csv", "content": sheet, "import": fingerprint}
        page = submit(game, "/picks", "upload", theirs="Zebras", ours=f"={team}", **fields).text
        return re.findall(r'name="import" value="(\w+)"', page)

    again = send("Team 2", *send("Team 1"))
    assert picks_on(game, game.fixtures[1]) == []
    send("Team 2", *again)
    assert picks_on(game, game.fixtures[1]) == [("Bo", "user", 2, 1)]


def test_a_sheet_is_uploaded_once_through_names_locks_and_preview(organise, game):
    first = game.fixtures[0]
    game.season.kick_off(first)
    page = organise("/picks")
    sheet = "Match;Zoë;Bo\nTeam 0 v Zebras;2-1;0:0\n".encode("utf-16")
    page.set_input_files("[name=file]", {"name": "p.csv", "mimeType": "text/csv", "buffer": sheet})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Zebras").select_option(label="Team 1")
    page.get_by_role("button", name="Check again").click()
    expect(page.get_by_role("alert")).to_contain_text("tick “Take late picks”")
    expect(page.get_by_label("Take late picks")).to_be_focused()
    page.get_by_label("Take late picks").check()
    page.get_by_role("button", name="Check again").click()
    expect(page.get_by_text("New predictors")).to_contain_text("Zoë")
    assert picks_on(game, first) == []
    check_page(page)

    page.get_by_role("button", name="Import these picks").click()
    expect(page.get_by_text("Imported: 2 picks added")).to_be_visible()
    assert picks_on(game, first) == [("Zoë", "user", 2, 1), ("Bo", "user", 0, 0)]


def test_rules_are_changed_and_a_bad_one_is_shown_beside_its_field(organise, game):
    page = organise("/rules")
    page.get_by_label("Exact score", exact=True).fill("101")
    page.get_by_label("Play a joker").check()
    page.get_by_label("Open to all").check()
    page.get_by_role("button", name="Save the rules").click()
    exact = page.get_by_label("Exact score", exact=True)
    expect(exact).to_have_accessible_description(re.compile("100"))

    exact.fill("50")
    page.get_by_role("button", name="Save the rules").click()
    expect(page.get_by_text("The rules are saved.")).to_be_visible()
    pool = game.pool.get("")
    assert pool["scoring"] == {"exact": 50, "goal_difference": 0, "outcome": 10}
    assert (pool["joker"], pool["visibility"], pool["open_to_join"]) == (True, "public", True)


def test_a_row_with_starting_points_goes_to_whoever_uses_its_personal_invite(game, stranger):
    submit(game, "/members", "add", name="Bo", kind="user")
    place = submit(game, "/members", "find", around="bo").headers["Location"]
    fetch(game.organiser, place, "starting-points", starting_points="120")
    fetch(game.organiser, place, "invite")
    page = fetch(game.organiser, place).text
    link = html.unescape(re.search(r'(/join/[^"]+)"', page)[1])
    assert 'value="Bo"' in fetch(stranger, link).text

    name = unique("Bo")
    fetch(stranger, link, "newcomer", name=name, password=PASSWORD)
    assert game.pool.points()[name] == 120
    assert fetch(stranger, link).status_code == 403


@pytest.mark.parametrize(
    ("form", "change"), [("remove", {"predictors": 1}), ("hand-over", {"manages": False})]
)
def test_removing_and_handing_over_need_confirming(game, form, change):
    before = game.pool.get("")
    assert submit(game, "/members/2", form).status_code == 422
    assert game.pool.get("") == before
    assert submit(game, "/members/2", form, sure="on").status_code == 303
    assert change.items() <= game.pool.get("").items()


def test_deleting_takes_the_pools_name(game):
    assert submit(game, "/rules", "delete", confirm="yes").status_code == 422
    game.pool.get("")
    assert submit(game, "/rules", "delete", confirm=game.pool.id).status_code == 303
    game.organiser.get(game.pool.path, status=404)
