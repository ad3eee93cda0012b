import pytest

from tests.browser.tabs import Tab


@pytest.fixture
def years(operator, slug):
    """Three seasons, each the previous of the next."""
    ids = [f"{slug}-{n}" for n in range(3)]
    for previous, season in zip([None, *ids], ids, strict=False):
        operator.post("/seasons", {"id": season, "teams": ["A", "B"], "previous": previous})
    return ids


def link(operator, season, previous, **options):
    return operator.call("PATCH", f"/seasons/{season}", {"previous": previous}, **options)


def test_a_link_is_shown_kept_by_other_changes_and_cleared(operator, years):
    listed = {each["id"]: each["previous"] for each in operator.get("/seasons")["seasons"]}
    assert [listed[season] for season in years] == [None, *years[:2]]
    assert operator.call("PATCH", f"/seasons/{years[2]}", {"name": "New"})["previous"] == years[1]
    assert link(operator, years[2], years[0])["previous"] == years[0]
    assert link(operator, years[2], None)["previous"] is None


def test_the_settings_page_sets_the_link(operator, years):
    page = Tab(operator, f"/operate/seasons/{years[2]}/settings")
    assert page.submit("previous", previous=years[0]).status == 303
    assert operator.get(f"/seasons/{years[2]}")["previous"] == years[0]


def test_a_season_follows_neither_itself_nor_a_later_one_nor_a_missing_one(operator, years):
    for previous, code in [
        (years[0], "previous.itself"),
        (years[2], "previous.loop"),
        ("no-such-season", "season.missing"),
    ]:
        assert link(operator, years[0], previous, status=422)["code"] == code
    assert operator.get(f"/seasons/{years[0]}")["previous"] is None


def test_a_deleted_season_is_not_the_previous_even_if_its_id_is_used_again(operator, years):
    before = operator.get(f"/seasons/{years[1]}")
    operator.call("DELETE", f"/seasons/{years[0]}")
    operator.post("/seasons", {"id": years[0]})
    after = operator.get(f"/seasons/{years[1]}")
    assert after["previous"] is None
    assert after["version"] != before["version"]
    assert operator.get(f"/seasons/{years[2]}")["previous"] == years[1]


def test_rolling_over_links_to_the_season_that_was_rolled(operator, years, slug):
    assert operator.post(f"/seasons/{years[2]}/roll-over", {"id": slug})["previous"] == years[2]


def bring(operator, season, year, division="I2", **options):
    """Imports a year of a league. No other test has these years. Returns the notes on links."""
    sheet = f"Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\n{division},20/08/{year},Ash,Elm,1,0\n"
    report = operator.post(f"/seasons/{season}/imports", data=sheet, params=options)
    codes = (message["code"] for message in report["messages"])
    return [code for code in codes if code.startswith(("note.follows", "note.precedes"))]


def previous(operator, season):
    return operator.get(f"/seasons/{season}")["previous"]


def test_imports_link_a_leagues_years_in_either_order(operator, slug):
    first, second, third, other = (f"{slug}-{n}" for n in range(4))
    assert bring(operator, first, 1971) == bring(operator, third, 1973) == []
    assert bring(operator, other, 1972, "SP2") == []
    operator.patch(f"/seasons/{first}", {"name": "Renamed"})
    assert bring(operator, second, 1972, dry_run=True) == ["note.follows", "note.precedes"]
    assert previous(operator, third) is None
    assert bring(operator, second, 1972) == ["note.follows", "note.precedes"]
    assert [previous(operator, each) for each in (second, third, other)] == [first, second, None]
    assert bring(operator, second, 1972) == []


def test_an_import_leaves_a_link_that_was_cleared_or_is_in_doubt(operator, slug):
    cleared, one, two, last = (f"{slug}-{n}" for n in range(4))
    bring(operator, cleared, 1977)
    link(operator, cleared, None)
    assert bring(operator, one, 1976) == []
    bring(operator, two, 1977)
    assert bring(operator, last, 1978) == ["note.follows-which"]
    assert [previous(operator, each) for each in (cleared, two, last)] == [None, one, None]
