import re

import pytest
from playwright.sync_api import expect

from tests.browser.pools import fetch, new_account
from tests.browser.screens import DESKTOP, ODD_NAME, check_page, wait_until_live
from tests.browser.seasons import Season
from tests.browser.test_every_page import MISFITS
from tests.browser.test_league_pages import drawn
from tests.browser.tournaments import Competition, Cup, Nations, of

DASH = "\N{EN DASH}"

LAST_TABS = ["Forecast", "Pools", "Share"]


@pytest.fixture
def nations(operator, slug):
    return Nations(operator, slug)


def tabs(client, path):
    """The names of the tabs, with a star on the one that is open."""
    nav = re.search(r'<nav class="tabs".*?</nav>', fetch(client, path).text, re.S)[0]
    links = re.findall(r"<a ([^>]*)>([^<]*)", nav)
    return [name + "*" * ("aria-current" in more) for more, name in links]


def test_a_tournament_opens_on_its_groups_until_they_are_over(stranger, nations):
    assert tabs(stranger, nations.path) == ["Groups*", "Bracket", "Fixtures", *LAST_TABS]
    nations.play_groups()
    nations.enter(nations.semis[0], 1, 0)
    assert tabs(stranger, nations.path)[:2] == ["Groups", "Bracket*"]
    assert tabs(stranger, f"{nations.path}/table")[0] == "Groups*"
    assert tabs(stranger, f"{nations.path}?round=2")[0] == "Groups*"


def test_a_cup_has_no_table_anywhere(stranger, operator, slug):
    cup = Cup(operator, slug)
    assert tabs(stranger, cup.path) == ["Bracket*", "Fixtures", *LAST_TABS]
    for page in ("", "/table", "/embed", "/fixtures", "/teams/1", "/share"):
        answer = fetch(stranger, cup.path + page)
        assert answer.status_code == 200
        assert not re.search(r"standings|table\.csv|data-flag", answer.text), page


def test_a_league_with_play_offs_opens_on_its_table(stranger, operator, slug):
    stages = [{"name": "Play-off final", "kind": "knockout"}]
    league = Competition(operator, slug, ["Ash", "Birch"], stages)
    matches = [league.add(None, 1, "Ash", "Birch"), league.add(None, 2, "Birch", "Ash")]
    final = league.add("Play-off final", 3, *({"kind": "place", "place": n} for n in (1, 2)))
    league.enter(matches[0], 1, 0)
    league.enter(matches[1], 0, 1)
    league.enter(final, 0, 1)
    assert tabs(stranger, league.path)[:3] == ["Table*", "Play-offs", "Fixtures"]
    assert re.findall(r'<option value="(\d)"', fetch(stranger, league.path).text) == ["1", "2"]
    assert "Champions" not in fetch(stranger, f"{league.path}/bracket").text


def test_a_team_whose_match_has_no_group_is_still_shown(stranger, operator, nations):
    operator.post(f"{nations.path}/teams", {"name": "Peru"})
    operator.post(f"{nations.path}/teams", {"name": "Chad"})
    nations.add("Group stage", 1, "Peru", "Chad")
    assert "Peru" in fetch(stranger, nations.path).text.partition("No group")[2]


def test_a_pools_pages_have_the_flags_too(operator, nations):
    player = new_account(operator, nations.id)
    player.post("/pools", {"id": nations.id, "season": nations.id})
    for page in ("picks?round=1", "grid?round=1", "fixtures/1"):
        assert 'data-flag="🇪🇸"' in fetch(player, f"/pools/{nations.id}/{page}").text, page


def test_a_plain_league_keeps_its_tabs_and_has_no_flags(stranger, operator, slug):
    season = Season(operator, slug, ["Georgia", "Jordan"])
    assert tabs(stranger, season.path) == ["Table*", "Fixtures", *LAST_TABS]
    assert "data-flag" not in fetch(stranger, season.path).text


def test_groups_and_the_bracket_follow_results_in_a_frame(screens, stack, nations):
    groups = screens.open(stack, f"{nations.path}/embed")
    bracket = screens.open(stack, f"{nations.path}/embed/bracket")
    semi = bracket.locator(f"#tie-{nations.semis[0]} .team")
    expect(semi.first).to_have_text("Winner of Group A")
    expect(groups.locator("tr[data-zone]")).to_have_count(0)
    wait_until_live(groups)
    wait_until_live(bracket)

    nations.play_groups()
    through = groups.locator(".card:not(.across) > * > .standings tr[data-zone] a")
    expect(through).to_have_text(["Spain", "England", "Brazil", "Ghana"])
    expect(groups.locator(".across tbody a").first).to_have_text("Ghana")
    expect(semi).to_have_text(["Spain", "Ghana"])

    nations.play_out()
    expect(bracket.locator("#champion")).to_have_text("Champions Spain")
    expect(bracket.locator(f"#tie-{nations.final} .side").first).to_have_text(
        re.compile(r"Spain, the winner,\s+3\s+\(4 on penalties\)")
    )
    expect(bracket.locator(".third .through a")).to_have_text("Brazil")
    assert bracket.evaluate("document.fonts.load('1em Flags').then((fonts) => fonts.length)") == 1


def test_a_second_legs_figures_go_to_the_right_team(screens, stack, operator, slug):
    cup = Cup(operator, slug, ODD_NAME)
    cup.play_semi_final()
    page = screens.open(stack, cup.path, viewport=DESKTOP)
    sides = page.locator(f"#tie-{cup.legs[0]} .side").all_text_contents()
    assert [" ".join(side.split()) for side in sides] == [
        "Ash first leg 3 second leg 0 aggregate 3 (4 on penalties)",
        f"{ODD_NAME}, the winner, first leg 1 second leg 2 aggregate 3 (5 on penalties)",
    ]
    expect(page.locator(".bye")).to_have_text("Monaco Bye")

    def middle(selector):
        box = page.locator(selector).bounding_box()
        return box["y"] + box["height"] / 2

    between = (middle(".bye") + middle(f"#tie-{cup.legs[0]}")) / 2
    assert middle(f"#tie-{cup.final}") == pytest.approx(between, abs=1)

    page.get_by_role("link", name="Ash").click()
    expect(page.locator(f"#match-{cup.legs[1]}")).to_contain_text(
        f"3{DASH}3 on aggregate, 4{DASH}5 on penalties. {ODD_NAME} won the tie."
    )


def test_a_correction_after_the_next_match_is_said_on_the_bracket(stranger, operator, slug):
    stages = [{"name": name, "kind": "knockout"} for name in ("First round", "Final")]
    cup = Competition(operator, slug, ["Ash", "Birch", "Cedar"], stages)
    first = cup.add("First round", 1, "Ash", "Birch")
    final = cup.add("Final", 2, of("winner", first), "Cedar")
    cup.enter(first, 1, 0)
    cup.enter(final, 1, 0)
    assert "already played" not in fetch(stranger, cup.path).text
    cup.enter(first, 0, 1)
    assert "already played by Ash" in fetch(stranger, cup.path).text


def test_halved_points_are_drawn_from_the_socket_as_the_server_draws_them(
    screens, stack, operator, slug
):
    split = {"after_games": 3, "top": 2, "halve": "down"}
    rules = {"split": split, "steps": ["points_per_game", "goal_difference"]}
    season = Season(operator, slug, rules=rules)
    page = screens.open(stack, f"{season.path}/embed")
    wait_until_live(page)
    for fixture in season.fixtures()[:6]:
        season.enter(fixture, fixture["id"], 0)
    expect(page.locator("td.played")).to_have_text(["3"] * 4)
    expect(page.locator("tr[data-split]")).to_have_count(1)
    expect(page.locator("tbody tr").first).to_contain_text("Halved \N{MINUS SIGN}")
    from_socket = drawn(page)[1:]
    page.reload()
    assert drawn(page)[1:] == from_socket


def test_a_tournaments_pages_are_accessible_and_fit_a_small_phone(screens, stack, nations):
    page, faults = screens.open(stack, "/", viewport={"width": 320, "height": 640}), []

    def look_at(*parts):
        for part in parts:
            assert page.goto(nations.path + part).ok
            for size in ("150%", "200%", "100%"):
                page.evaluate("size => document.documentElement.style.fontSize = size", size)
                faults.extend(f"{part} at {size}: {fault}" for fault in page.evaluate(MISFITS))
            check_page(page)

    look_at("/bracket", "/fixtures?round=4")
    nations.play_groups()
    look_at("/forecast")
    nations.play_out()
    look_at("/table", "/bracket", "/fixtures?round=5", "/teams/1", "/share")
    assert faults == []


@pytest.mark.parametrize(
    ("file", "ties", "flags", "champion"),
    [
        ("world-cup-2026/5-final.json", 32, 48, "Spain"),
        ("world-cup-2026/football-data-org-before-kickoff.json", 32, 42, None),
        ("euro-2024.football-data-org.json", 15, 24, "Spain"),
        ("champions-league-2024-25.football-data-org.json", 23, 0, "Paris Saint-Germain FC"),
    ],
)
def test_a_real_tournament_is_shown_whole(operator, slug, real_data, file, ties, flags, champion):
    path = f"/seasons/{slug}"
    operator.post(f"{path}/imports", data=(real_data / "tournaments" / file).read_bytes())
    table, bracket = (fetch(operator, f"{path}/{page}").text for page in ("table", "bracket"))
    assert len(set(re.findall('data-flag="(.+?)"', table))) == flags
    assert bracket.count('id="tie-') == ties
    assert re.findall('id="champion".*?<bdi>(.+?)<', bracket) == ([champion] if champion else [])
