"""What a season remembers of its sheet is in its record, so a restore keeps it."""

SHEET = b"Us,Them\nOak,Elm\n"


def test_the_columns_of_a_seasons_sheet_are_restored(site, scoreline):
    path = "/seasons/sunday/imports"
    site.operator.post(path, data=SHEET, params={"column": ["Us=home", "Them=away"]})
    scoreline("backup", "site.backup")
    site.redis.flushall()
    scoreline("restore", "site.backup")
    assert site.operator.post(path, data=SHEET + b"Elm,Oak\n")["added"] == 1
