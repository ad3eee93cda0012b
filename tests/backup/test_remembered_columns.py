"""A restore keeps what a season and a pool remember of their sheets."""

SHEET = b"Us,Them\nOak,Elm\n"
PICKS = b"Alias,Oak v Elm\nAnn,2-1\n"


def test_the_columns_of_a_seasons_sheet_and_of_a_pools_are_restored(site, scoreline):
    path = "/seasons/sunday/imports"
    site.operator.post(path, data=SHEET, params={"column": ["Us=home", "Them=away"]})
    options = {"season": "sunday", "column": "Alias=predictor"}
    site.operator.post("/pools/office/imports", data=PICKS, params=options)
    scoreline("backup", "site.backup")
    site.redis.flushall()
    scoreline("restore", "site.backup")
    assert site.operator.post(path, data=SHEET + b"Elm,Oak\n")["added"] == 1
    assert site.operator.post("/pools/office/imports", data=PICKS + b"Bo,0-0\n")["added"] == 1


def test_a_match_that_was_deleted_stays_deleted_after_a_restore(site, scoreline):
    path, sheet = "/seasons/sunday/imports", b"home,away\nOak,Elm\nElm,Oak\n"
    site.operator.post(path, data=sheet)
    site.operator.delete("/seasons/sunday/fixtures/2")
    scoreline("backup", "site.backup")
    site.redis.flushall()
    scoreline("restore", "site.backup")
    report = site.operator.post(path, data=sheet)
    assert (report["added"], report["skipped"]) == (0, 1)
