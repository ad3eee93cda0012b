from tests.table.divisions import sheet, teams_of


def test_a_league_is_imported_and_rolled_over(scoreline, operator, slug, tmp_path):
    (file := tmp_path / "league.csv").write_bytes(sheet())
    name = f"Sunday {slug}"
    said = scoreline("import", str(file), "--league", name, "--timezone", "UTC")
    assert f"Division 2 (tier 2, sunday-{slug}-division-2-2025-26): 6 added" in said
    assert "Damson goes to Division 2" in scoreline("league", "roll-over", name)
    changes = ["--move", "Damson=premier division", "--leave", "Ash", "--join", "Oak=Division 3"]
    scoreline("league", "roll-over", name, "2026/27", *changes)
    assert "with 12 teams" in scoreline("league", "add", name, "Cup")
    made = teams_of(operator, f"sunday-{slug}", "2026/27")
    assert made["Premier Division"] == ["Birch", "Cedar", "Damson", "Elm Park"]
    assert "Oak" in made["Cup"]
    assert f"sunday-{slug}-cup-2026-27" in scoreline("league", "list")


def test_a_leagues_file_is_imported_without_its_bad_rows(scoreline, slug, tmp_path):
    rows = "division,home,away,score\nOne,Oak,Elm,2-1\nTwo,Ash,Yew,0-0\nTwo,Yew,Ash,W 2-1\n"
    (file := tmp_path / "league.csv").write_text(rows)
    said = scoreline("import", str(file), "--league", f"Sunday {slug}", "--skip-bad-rows")
    assert said.count("1 added") == 2
    assert said.count('"W 2-1" is not a score') == 1
