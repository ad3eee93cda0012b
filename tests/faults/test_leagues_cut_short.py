"""A league's import or roll-over that fails between two divisions says so, and a repeat ends it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from scoreline_table.keys import SeasonKeys
from tests.browser.tabs import Tab
from tests.harness.stack import Stack
from tests.harness.waiting import eventually
from tests.harness.wire import Wire
from tests.table.divisions import TEAMS, new_league, new_secretary, sheet, teams_of, upload

ADVICE = "To finish, send the same again: nothing is done twice."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("wired"), cluster=False)
    with Wire(stack.table_redis.port) as stack.wire:
        url = f"redis://127.0.0.1:{stack.wire.port}"
        stack.table.environment["SCORELINE_TABLE_REDIS_URL"] = url
        with stack:
            yield stack


def cut_before(site, season, send, killing=None):
    """The answer to `send`, whose first write to that season never reaches Redis."""
    site.wire.hold(SeasonKeys(season).log.encode(), hang_up=killing is None)
    with ThreadPoolExecutor(1) as background:
        answer = background.submit(send)
        eventually(lambda: site.wire.trap is None or answer.done(), seconds=90)
        if killing:
            with killing.down():
                # The gateway does not answer until the service is back, to call the write off.
                if killing is not site.table:
                    answer.result()
        return answer.result()


def results(site, seasons):
    fixtures = (site.operator.get(f"/seasons/{each}/fixtures")["fixtures"] for each in seasons)
    return [(sum(f["home_score"] is not None for f in its), len(its)) for its in fixtures]


def test_a_weeks_import_says_which_divisions_are_saved(site, slug):
    seasons = new_league(site.operator, slug, played=1)
    secretary = new_secretary(site.operator, slug, f"/leagues/{slug}")
    content, choice = sheet({"Veterans": ["Oak", "Pine"]} | TEAMS), {"division": "Veterans=4"}
    refusal = cut_before(site, seasons[2], lambda: upload(secretary, slug, content, 503, **choice))
    assert "Division 2 and Premier Division are saved" in refusal["detail"]
    assert results(site, seasons) == [(6, 6), (6, 6), (1, 6)]
    seasons = [part["season"] for part in upload(secretary, slug, content, **choice)["parts"]]
    assert results(site, seasons) == [(6, 6), (6, 6), (6, 6), (1, 1)]


def test_a_first_import_whose_service_is_killed(site, slug):
    def send():
        return upload(site.operator, slug, sheet(), 503)

    refusal = cut_before(site, f"{slug}-premier-division-2025-26", send, killing=site.table)
    assert ADVICE in refusal["detail"]
    assert teams_of(site.operator, slug, "2025/26") == {"Division 2": []}
    assert results(site, new_league(site.operator, slug)) == [(6, 6)] * 3
    assert teams_of(site.operator, slug, "2025/26") == TEAMS


def test_a_first_upload_is_finished_on_its_own_page(site, slug):
    def confirm(preview):
        [fingerprint] = re.findall(r'name="import" value="(\w+)"', preview.response.text)
        return preview.submit("upload", **{"import": fingerprint})

    page, file = Tab(site.operator, "/operate/new-league"), {"file": ("league.csv", sheet())}
    preview = page.submit("upload", files=file, name=slug, timezone="UTC")
    failed = cut_before(site, f"{slug}-division-3-2025-26", lambda: confirm(preview))
    assert ADVICE in failed.text
    assert confirm(failed.submit("upload")).status == 303
    assert teams_of(site.operator, slug, "2025/26") == TEAMS
    page = Tab(site.operator, page.path)
    assert "already" in page.submit("upload", files=file, name=slug, timezone="UTC").text


def test_a_roll_over_whose_store_dies_is_finished_by_reloading_the_page(site, slug):
    *_, third = new_league(site.operator, slug)
    secretary = new_secretary(site.operator, slug, f"/leagues/{slug}")
    page = Tab(secretary, f"/operate/leagues/{slug}/roll-over?edition=2025/26")
    asked = page.submit("roll-over", **{f"new-{third}": "Oak"})

    def send():
        return asked.say_yes("roll-over")

    failed = cut_before(site, f"{slug}-division-2-2026-27", send, killing=site.table_redis)
    assert f"Premier Division is saved, but the rest may not be. {ADVICE}" in failed.text
    assert [*teams_of(site.operator, slug, "2026/27")] == ["Premier Division"]
    assert "2026/27 is only partly made" in Tab(secretary, page.path).text
    assert send().status == 303
    assert teams_of(site.operator, slug, "2026/27") == {
        "Premier Division": ["Ash", "Birch", "Cedar", "Elm Park"],
        "Division 2": ["Damson", "Fir Hill", "Gorse", "Ivy"],
        "Division 3": ["Hazel Grove", "Juniper", "Kapok", "Larch", "Oak"],
    }
    assert Tab(secretary, f"/operate/leagues/{slug}?edition=2026/27").status == 200


def test_a_correction_that_broke_off_leaves_no_team_in_two_divisions(site, slug):
    top, *_ = new_league(site.operator, slug)
    path, body = f"/leagues/{slug}/roll-over", {"edition": "2026/27"}
    third = site.operator.post(path, body)["divisions"][2]["next_season"]
    body |= {"moves": [{"team": "Larch", "to": top}], "redo": True}
    cut_before(site, third, lambda: site.operator.post(path, body, status=503))
    site.operator.post(path, body)
    made = teams_of(site.operator, slug, "2026/27")
    assert [name for name, teams in made.items() if "Larch" in teams] == ["Premier Division"]
