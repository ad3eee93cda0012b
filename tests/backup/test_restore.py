import gzip
import io
import stat
from pathlib import Path

import pytest

from scoreline_shared.backup.file import batches, pack, verify
from tests.backup import story
from tests.backup.answers import answers
from tests.backup.story import POOL, SEASON
from tests.cli.mock_feeds import MockServer, Reply
from tests.cli.running import Scoreline
from tests.harness.sockets import Live
from tests.harness.stack import Stack
from tests.harness.waiting import eventually
from tests.predictions.game import Season, score

SAMPLE = Path(__file__).with_name("format-1.backup")


def stored(site):
    """Every key and value, but for those that timers write by themselves."""
    timed = {"{pools}:followed", "{pools}:reminders", "{pools}:announced", "{accounts}:reminders"}
    keys = set(site.redis.scan_iter()) - timed
    return {key: site.redis.dump(key) for key in keys}


def test_a_restored_site_gives_the_same_answers_under_new_versions(site, scoreline, tmp_path):
    operator = site.operator
    ann = story.play(operator)
    before, old_versions = answers(operator, ann, site.stranger)
    scoreline("backup", "site.backup")
    assert stat.S_IMODE((tmp_path / "site.backup").stat().st_mode) == 0o600
    assert [path.name for path in tmp_path.iterdir()] == ["site.backup"]

    site.redis.flushall()
    scoreline("restore", "site.backup")
    assert operator.get("/admin/drift")["drift"] == []
    ann.get("/me", status=401)
    after, new_versions = answers(operator, story.sign_in(operator, "Ann"), site.stranger)
    assert after == before
    assert new_versions
    assert not new_versions & old_versions
    assert operator.get("/admin/rebuild")["services"]["predictions"]["changed"] == 0


def test_a_cluster_is_backed_up_and_replaced(tmp_path):
    with Stack(tmp_path, cluster=True) as stack:
        operator = stack.operator
        scoreline = Scoreline(
            tmp_path, SCORELINE_URL=operator.url, SCORELINE_ADMIN_TOKEN=stack.token
        )
        story.play(operator)
        story.make_season(operator, "hills")
        operator.post("/pools", {"id": "large", "season": "hills"})
        story.import_crowd(operator, "large", 700)
        before, _ = answers(operator)
        scoreline("backup", "site.backup")
        operator.delete(POOL)
        operator.post("/seasons", {"id": "later"})
        scoreline("restore", "site.backup", "--replace")
        assert answers(operator)[0] == before
        assert operator.get("/pools/large/leaderboard")["total"] == 700
        assert operator.get("/admin/drift")["drift"] == []


@pytest.mark.parametrize(
    ("path", "body"),
    [("/seasons", {"id": "mine"}), ("/accounts", {"name": "Early", "password": story.PASSWORD})],
)
def test_data_in_either_service_stops_a_restore(site, scoreline, path, body):
    site.operator.post(path, body)
    before = stored(site)
    assert "--replace" in scoreline.refusal("restore", SAMPLE)
    assert stored(site) == before


def test_replacing_moves_sockets_and_leaves_nothing_old(site, scoreline):
    operator = site.operator
    scoreline("restore", SAMPLE)
    before, _ = answers(operator)
    site.redis.set("season:of-another-program", "kept")
    operator.put(f"{SEASON}/fixtures/3/result", score(0, 3))
    operator.post("/pools", {"id": "later", "season": "valley"})
    newcomer = story.sign_up(operator, "Newcomer")
    with (
        Live(operator, "table:valley", "leaderboard:office") as live,
        Live(operator, "leaderboard:later") as doomed,
    ):
        live.until("leaderboard:office", lambda board: board["rows"][0]["points"] == 120)
        live.until("table:valley", lambda table: sum(r["played"] for r in table["rows"]) == 6)
        assert answers(operator)[0] != before
        scoreline("restore", SAMPLE, "--replace")
        for topic, path in [
            ("table:valley", f"{SEASON}/table"),
            ("leaderboard:office", f"{POOL}/leaderboard"),
        ]:
            live.until(topic, operator.get(path).__eq__)
        assert doomed.closed()[0] == 4404
    assert answers(operator)[0] == before
    newcomer.get("/me", status=401)
    assert site.redis.keys("*later*") == []
    assert site.redis.get("season:of-another-program") == "kept"


def test_replacing_first_saves_what_was_there(site, scoreline, tmp_path):
    scoreline("restore", SAMPLE, "--replace")
    assert not list(tmp_path.glob("*.backup")), "an empty site has nothing to save"
    site.operator.post("/seasons", {"id": "mine"})
    said = scoreline("restore", SAMPLE, "--replace")
    [saved] = tmp_path.glob("replaced-*.backup")
    assert str(saved) in said
    site.operator.get("/seasons/mine", status=404)
    scoreline("restore", saved, "--replace", "--no-backup")
    assert site.operator.get("/seasons/mine")["id"] == "mine"
    assert list(tmp_path.glob("*.backup")) == [saved]


def test_what_cannot_be_saved_first_is_not_erased(site, scoreline):
    scoreline("restore", SAMPLE)
    site.redis.hdel("pool:{office}", "last_predictor")
    assert "--no-backup" in scoreline.refusal("restore", SAMPLE, "--replace")
    assert site.operator.get(SEASON)["id"] == "valley"


def with_header(**changes):
    header = verify(io.BytesIO(SAMPLE.read_bytes())).model_copy(update=changes)
    lines = gzip.decompress(SAMPLE.read_bytes()).splitlines(keepends=True)
    return b"".join(pack(header, lines[1:-1]))


def test_a_bad_file_is_refused_before_anything_changes(site, scoreline, tmp_path):
    site.operator.post("/seasons", {"id": "mine"})
    before, whole = stored(site), SAMPLE.read_bytes()
    text = gzip.decompress(whole)
    for content, cause in [
        (whole[:-1], "cut off"),
        (gzip.compress(text[: text.rindex(b'{"sha256"')]), "cut off"),
        (gzip.compress(text.replace(b"Late kit", b"Lost kit")), "altered"),
        (whole[:900] + bytes([whole[900] ^ 1]) + whole[901:], "Nothing was changed"),
        (b"home,away\n", "not a scoreline backup"),
        (gzip.compress(b"[1]\n"), "not a scoreline backup"),
        (b"", "not a scoreline backup"),
        (with_header(format=2), "file format 2"),
        (with_header(stores={"table": 1, "predictions": 99}), "predictions store format 99"),
    ]:
        (tmp_path / "bad").write_bytes(content)
        assert cause in scoreline.refusal("restore", "bad", "--replace")
    assert stored(site) == before


def test_a_restore_that_stops_halfway_serves_nothing_and_can_be_run_again(site, scoreline):
    operator, file = site.operator, io.BytesIO(SAMPLE.read_bytes())
    header = verify(file).model_dump(mode="json")
    first = f"/admin/restores/{operator.post('/admin/restores', {'header': header})['id']}"
    service, entries = next(batches(file))
    operator.post(f"{first}/records/{service}", data=entries)
    operator.post(f"{first}/records/table", data=entries, status=422)

    with site.predictions.down():
        pass
    for path in ("/seasons", POOL, "/pools/readers/leaderboard", "/admin/backup"):
        assert operator.get(path, status=503)["type"].endswith(":restoring")
    operator.post("/seasons", {"id": "meanwhile"}, status=503)
    site.direct("predictions", prefix="").get("/readyz")

    scoreline("restore", SAMPLE)
    operator.post(f"{first}/records/{service}", data=entries, status=503)
    operator.post(f"{first}/finish", status=503)
    assert operator.get(f"{POOL}/log")["total"] == 4


def test_a_backup_that_breaks_off_leaves_the_last_one_in_place(tmp_path):
    (tmp_path / "site.backup").write_text("the last one")
    with MockServer(lambda _: Reply(body=SAMPLE.read_bytes()[:-20])) as gateway:
        scoreline = Scoreline(tmp_path, SCORELINE_URL=gateway.url, SCORELINE_ADMIN_TOKEN="token")
        assert "broke off" in scoreline.refusal("backup", "site.backup")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the last one"]


def test_only_the_operator_backs_up_and_restores(site):
    site.operator.put("/sign-up", {"open": True})
    player = story.sign_up(site.operator, "Ann")
    for client, status in [(site.stranger, 401), (player, 403)]:
        client.get("/admin/backup", status=status)
        for path in ("", "/r/records/table", "/r/finish"):
            client.post(f"/admin/restores{path}", status=status)
    for service in ("table", "predictions"):
        direct = site.direct(service, "/internal").using(player.token)
        direct.get("/records", status=401)
        direct.post("/restores/r/shut", status=401)


def test_a_full_store_is_backed_up_and_a_restore_that_does_not_fit_says_so(site, scoreline):
    scoreline("restore", SAMPLE)
    story.make_season(site.operator, "hills")
    site.operator.post("/pools", {"id": "large", "season": "hills"})
    story.import_crowd(site.operator, "large", 700)
    site.redis.config_set("maxmemory", 1)
    try:
        scoreline("backup", "site.backup")
        refusal = scoreline.refusal("restore", "site.backup", "--replace", "--no-backup")
    finally:
        site.redis.config_set("maxmemory", 0)
    assert "out of memory" in refusal
    assert "again" in refusal
    scoreline("restore", "site.backup", "--replace")
    assert site.operator.get("/pools/large/leaderboard")["total"] == 700


def test_an_automatic_ai_goes_on_picking_after_a_restore_and_a_rebuild(site, scoreline):
    season = Season(site.operator)
    pool = season.pool(show_public_picks=True)
    site.operator.post(f"{pool.path}/predictors", {"name": "AI", "kind": "ai", "automatic": True})

    def picks_on(fixture):
        return eventually(lambda: pool.get(f"/picks/{fixture}")["picks"])

    first = season.fixture()
    before = picks_on(first)
    scoreline("backup", "site.backup")
    site.redis.flushall()
    scoreline("restore", "site.backup")
    assert site.operator.get("/admin/drift")["drift"] == []
    scoreline("rebuild")
    assert [pick["predictor"] for pick in picks_on(season.fixture())] == ["AI"]
    assert picks_on(first) == before
