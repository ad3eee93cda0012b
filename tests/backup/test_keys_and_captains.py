"""Keys, links and reports come back with a restore, and a backup gives no secret away."""

import gzip

from tests.predictions.game import score
from tests.predictions.test_program_keys import Club


def test_they_work_after_a_restore(site, scoreline, tmp_path):
    club = Club(site)
    match, next_match = club.result.removesuffix("/result"), club.season.fixture()
    club.season.change(club.fixture, kickoff="2020-01-01T12:00:00Z")
    bot, board, home = (
        club.program("pool"),
        club.program("season", site.operator),
        club.program("captain"),
    )
    away = site.stranger.using(club.owner.post(f"{club.season.path}/teams/2/captain-link")["token"])
    home.put(f"{match}/report", score(2, 1))
    scoreline("backup", "site.backup")
    text = gzip.decompress((tmp_path / "site.backup").read_bytes()).decode()
    assert not any(each.token.partition(".")[2] in text for each in (bot, board, home))

    site.redis.flushall()
    scoreline("restore", "site.backup")
    assert away.put(f"{match}/report", score(2, 1))["fixture"]["status"] == "finished"
    bot.put(f"{club.pool.path}/picks/{next_match}", score(1, 0))
    board.put(club.result, score(3, 1))
