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
