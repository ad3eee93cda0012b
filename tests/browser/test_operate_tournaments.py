"""The secretary's side of a tournament. Most of it is tried without a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import check_page
from tests.browser.tabs import Tab
from tests.browser.test_every_page import MISFITS
from tests.predictions.game import score
from tests.table.cup import Cup, knockout

TEAMS = ["Ash", "Birch", "Cedar", "Damson", "Elm", "Fir"]


class Run(Cup):
    def make(self, **wanted):
        self.send("POST", "/tournament", wanted)
        return self

    def tab(self, path=""):
        return Tab(self.client, f"/operate{self.path}{path}")

    def boxes(self, fixture, full_time=None, **later):
        """The sheet's fields for these scores."""
        uid = self.fixture(fixture)["uid"]
        parts = {f"{part}-": goals for part, goals in later.items()} | {"": full_time}
        return {
            f"{start}{side}-{uid}": str(each)
            for start, goals in parts.items()
            for side, each in zip(("home", "away"), goals or (), strict=False)
        }

    def save(self, fixture, *scores, **later):
        sheet = self.tab(f"?round={self.fixture(fixture)['round']}")
        return sheet.submit("results", **self.boxes(fixture, *scores, **later))


@pytest.fixture
def season(operator, slug):
    return Run(operator, slug, TEAMS, timezone="Europe/London")


@pytest.fixture
def cup(season):
    """Ash v Birch, Cedar v Damson, and then the final."""
    return season.make(order="listed", teams=TEAMS[:4])


def asked(tab):
    return re.findall(r'class="later" data-part="(\w+)" aria-label="[^"]*">', tab.response.text)


def notice(tab):
    return tab.response.cookies["scoreline_notice"].replace("%20", " ")


def test_a_cup_is_shown_and_then_saved_with_its_dates(season):
    shown = season.tab("/tournament").submit("tournament", step="show", date="2030-01-05")
    assert "5 matches in 3 rounds" in shown.text
    assert season.get()["stages"] == []
    again = shown.submit("tournament", step="again", **{"date-2": "2030-03-01"})
    assert again.form("tournament")["draw"] != shown.form("tournament")["draw"]
    refused = again.submit("tournament", step="save", **{"date-1": "2029-01-01"})
    assert "start before an earlier one" in refused.text
    assert refused.submit("tournament", step="save", **{"date-1": "2030-01-12"}).status == 303
    fixtures = season.get("/fixtures")["fixtures"]
    assert sorted({f["date"] for f in fixtures}) == ["2030-01-05", "2030-01-12", "2030-03-01"]
    for f in fixtures:
        home, away = f["home"] or f["home_from"], f["away"] or f["away_from"]
        assert f"{home} Match {f['number']} {away}" in again.text
    assert "already has a knock-out" in shown.submit("tournament", step="save").text


def test_going_back_keeps_the_settings_and_the_draw(season):
    form = season.tab("/tournament?format=groups")
    shown = form.submit("tournament", step="show", advance="1", fill_bracket=None)
    back = shown.submit("tournament", step="back")
    assert back.form("tournament")["advance"] == ["1"]
    assert "fill_bracket" not in back.form("tournament")
    assert back.submit("tournament", step="show").text == shown.text


def test_undoing_asks_about_results_and_spares_one_entered_since(cup):
    cup.result(1, 1, 0)
    question = cup.tab("/tournament").submit("undo")
    assert "1 match has a result" in question.text
    cup.result(1, 2, 0)
    assert "someone else changed this" in question.say_yes("undo").text
    assert cup.tab("/tournament").submit("undo").say_yes("undo").status == 303
    assert cup.get("/fixtures")["fixtures"] == []


def test_extra_time_and_penalties_are_asked_for_only_once_a_tie_is_level(cup):
    assert asked(cup.tab()) == asked(cup.tab("/fixtures/1")) == []
    assert "Nobody has won Ash v Birch yet" in notice(cup.save(1, (1, 1)))
    assert asked(cup.tab()) == asked(cup.tab("/fixtures/1")) == ["extra_time", "penalties"]
    cup.save(1, extra_time=(2, 2), penalties=(3, 4))
    assert cup.sides(3) == ("Birch", None)
    cup.save(1, extra_time=(3, 2))
    assert (cup.fixture(1)["penalties"], cup.sides(3)) == (None, ("Ash", None))
    assert asked(cup.tab()) == ["extra_time"]
    cup.save(1, (0, 1))
    assert (cup.fixture(1)["extra_time"], cup.sides(3)) == (None, ("Birch", None))


@pytest.mark.parametrize(
    ("away_goals", "second_leg", "level"),
    [(False, (1, 1), False), (False, (1, 0), True), (True, (1, 0), False), (True, (2, 1), True)],
)
def test_a_second_leg_is_level_on_aggregate_and_away_goals(season, away_goals, second_leg, level):
    season.make(order="listed", teams=TEAMS[:2], two_legs="always", away_goals=away_goals)
    season.save(1, (2, 1))
    assert "1\N{EN DASH}2 from the first leg" in season.tab("?round=2").text
    season.save(2, second_leg)
    assert bool(asked(season.tab("?round=2"))) == bool(asked(season.tab("/fixtures/2"))) == level
    assert (season.bracket()["champion"] is None) == level


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"full_time": (1, 1), "penalties": (3, 3)}, "A shoot-out cannot end level"),
        ({"full_time": (2, 1), "penalties": (4, 3)}, "no shoot-out unless the tie is level"),
        ({"full_time": (1, 1), "extra_time": (1, 0)}, "cannot be below 1-1"),
        ({"full_time": (1, 1), "penalties": (4,)}, "leave both boxes empty"),
        ({"penalties": (4, 3)}, "need the score at 90 minutes"),
    ],
)
def test_a_bad_result_is_marked_and_kept(cup, typed, said):
    boxes = cup.boxes(1, **typed)
    refused = cup.tab().submit("results", **boxes)
    assert said in refused.text
    assert all(refused.form("results")[name] == [value] for name, value in boxes.items())
    assert cup.fixture(1)["status"] == "scheduled"


def test_a_stale_sheet_does_not_replace_a_shoot_out(cup):
    cup.result(1, 1, 1)
    stale = cup.tab()
    cup.result(1, 1, 1, penalties=(5, 4))
    assert "1-1, 5-4 on penalties" in stale.submit("results", **cup.boxes(1, penalties=(4, 5))).text
    assert cup.fixture(1)["winner"] == "Ash"


def test_the_match_page_takes_a_whole_result_and_corrects_it(cup):
    typed = {"home_score": "0", "away_score": "0", "penalties-home": "2", "penalties-away": "4"}
    cup.tab("/fixtures/1").submit("match", **typed)
    cup.tab("/fixtures/1").submit("match", date="2020-01-01")
    assert cup.fixture(1)["penalties"] == score(2, 4)
    assert "2\N{EN DASH}4" in cup.tab("/history").text
    cup.tab("/fixtures/1").submit("match", home_score="1")
    assert (cup.fixture(1)["penalties"], cup.fixture(1)["winner"]) == (None, "Ash")


def test_sides_not_yet_known_take_no_score(cup):
    sheet, page = cup.tab("?round=2"), cup.tab("/fixtures/3")
    assert "Winner of match 1 v Winner of match 2" in sheet.text
    assert not [name for name in sheet.form("results") if name.startswith("home-")]
    assert "home_score" not in page.form("match")
    page.submit("match", date="2020-05-01")
    assert cup.fixture(3)["date"] == "2020-05-01"
    assert "overdue" not in cup.tab().text


def test_a_correction_says_that_a_later_match_was_played(cup):
    cup.result(1, 1, 0)
    cup.result(2, 1, 0)
    stale = cup.tab("?round=2")
    cup.result(2, 0, 1)
    assert "became Ash v Damson" in stale.submit("results", **cup.boxes(3, (2, 0))).text
    cup.save(3, (2, 0))
    assert "no longer agrees" in notice(cup.save(1, (0, 1)))
    assert "Match 3 was already played by Ash" in cup.tab().text
    cup.save(3, ("", ""))
    assert cup.sides(3) == ("Birch", "Damson")
    assert "already played" not in cup.tab().text


def test_a_level_tie_can_be_decided_and_that_taken_back(cup):
    cup.result(1, 0, 0)
    first, second = cup.tab(), cup.tab()
    first.submit("settle", "1-tie", team="Birch")
    assert "no longer waits" in second.submit("settle", "1-tie", team="Ash").text
    assert cup.sides(3) == ("Birch", None)
    assert "Birch sent through" in cup.tab("/history").text
    cup.tab("/fixtures/1").submit("match", through="")
    assert cup.sides(3) == (None, None)


def test_level_teams_are_named_and_the_name_taken_back(season):
    season.make(format="groups", order="listed", teams=TEAMS[:4], advance=1)
    season.result(1, 0, 0)
    sheet = season.tab()
    assert "Results leave Ash and Birch level" in sheet.text
    assert sheet.submit("settle", "3-home", team="Elm").status == 422
    sheet.submit("settle", "3-home", team="Birch")
    assert season.sides(3) == ("Birch", None)
    season.tab("/fixtures/3").submit("sides", home="")
    assert season.sides(3) == (None, None)


def test_a_placeholder_may_become_a_new_team(operator, slug):
    season = Run(operator, slug, TEAMS, stages=[knockout("Final")])
    season.match("Final", "Ash", {"kind": "words", "words": "Path A winner"}, round=1)
    question = season.tab().submit("settle", "1-away", team="Gorse")
    assert "Add it as a new team?" in question.text
    assert "Gorse" not in season.get()["teams"]
    question.say_yes("settle", "1-away")
    assert season.sides(1) == ("Ash", "Gorse")


@pytest.mark.parametrize("kind", ["cup", "groups", "play_offs"])
def test_every_page_of_the_secretary_works_with_stages(season, kind):
    if kind == "play_offs":
        season.add_all_pairs()
    season.tab(f"/tournament?format={kind}").submit("tournament", step="show").submit(
        "tournament", step="save"
    )
    final = season.get("/fixtures")["fixtures"][-1]
    added = season.tab("/fixtures").submit("add", stage=final["stage"], home="Ash")
    assert "Added Ash v To be decided" in notice(added)
    season.tab(f"/fixtures/{final['id'] + 1}").submit("delete")
    for path in ("", "/fixtures", f"/fixtures/{final['id']}", "/tournament", "/teams", "/rules"):
        assert season.tab(path).status == 200
    for path in ("/rulings", "/history", "/settings", "/upload", f"?round={final['round']}"):
        page = season.tab(path)
        assert (page.status, "None" in page.text) == (200, False)
    season.tab("/roll-over").submit("roll-over", name=f"{season.id}-next")
    assert season.client.get(f"{season.path}-next")["teams"] == TEAMS


@pytest.mark.parametrize("path", ["?round=2", "/fixtures/2"])
def test_with_scripts_the_boxes_follow_what_is_typed(screens, stack, season, path):
    season.make(order="listed", teams=TEAMS[:2], two_legs="always", away_goals=True)
    season.result(1, 2, 1)
    page = screens.open(stack, f"/operate{season.path}{path}", stack.token)
    visible = page.locator("[data-goals]:visible")
    for part, goals, boxes in [
        ("full_time", "10", 2),
        ("full_time", "21", 6),
        ("extra_time", "32", 4),
        ("extra_time", "21", 6),
        ("penalties", "54", 6),
    ]:
        for box, each in zip(page.locator(f"[data-goals={part}]").all(), goals, strict=True):
            box.fill(each)
        expect(visible).to_have_count(boxes)
    check_page(page)
    page.set_viewport_size({"width": 320, "height": 640})
    for size in ("100%", "130%", "200%"):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        assert page.evaluate(MISFITS) == []
    page.get_by_role("button", name=re.compile("Save (results|the match)")).click()
    expect(page.get_by_text("Winner: Birch")).to_be_visible()
    assert season.fixture(2)["penalties"] == score(5, 4)
