"""`scoreline serve` on a small filesystem that fills up. docs/deploying.md says what must hold."""

import contextlib
import subprocess

import pytest
import requests

from tests.cli.running import Scoreline
from tests.harness.waiting import eventually
from tests.predictions.game import Season, score


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a filesystem cannot be mounted here")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(file):
    with contextlib.suppress(OSError), file.open("ab", buffering=0) as filling:
        while True:
            filling.write(bytes(4096))


def test_on_a_full_disk_writes_are_refused_reads_come_back_and_nothing_lands_later(
    small_disk, tmp_path
):
    scoreline = Scoreline(tmp_path, SCORELINE_DATA=str(small_disk / "data"))
    with scoreline.serving() as site:
        operator = site.stranger.using(scoreline("token").strip())
        season = Season(operator)
        fixture, pool = season.fixture(), season.pool()
        player, path = pool.sign_up(), f"{pool.path}/picks/{fixture}"
        gateway = site.child("scoreline_gateway")
        workers = gateway.children()
        fill(small_disk / "filler")

        # The last page of Redis's file has room for a few more.
        answers = (player.request("PUT", path, json=score(n, 0)).status_code for n in range(199))
        refused, status = next((n, status) for n, status in enumerate(answers) if status != 200)
        assert status == 503

        def stored():
            answer = player.request("GET", f"{pool.path}/picks")
            return answer.ok and [answer.json()["picks"][0]["home_score"]]

        last_saved = [refused - 1 if refused else None]
        assert eventually(stored, seconds=90) == last_saved
        # Each new route and status is a new metric, which is what used to kill the workers.
        for page in ("", "/fixtures", "/pools", "/share", "/embed", "/teams/1", "/teams/99"):
            for prefix in ("", "/api/v1"):
                url = f"{site.url}{prefix}{season.path}{page}"
                eventually(lambda url=url: requests.get(url, timeout=60).status_code < 500)
        assert gateway.children() == workers
        # Neither a refused write nor the timers bring Redis down again.
        redis = site.child("redis-server")
        assert player.request("PUT", path, json=score(0, 7)).status_code == 503
        assert requests.get(f"{site.url}{season.path}/fixtures", timeout=60).status_code == 200
        assert (stored(), site.child("redis-server")) == (last_saved, redis)

        (small_disk / "filler").unlink()
        assert eventually(stored, seconds=90) == last_saved
        eventually(lambda: player.request("PUT", path, json=score(0, 7)).ok, seconds=90)
        assert operator.get("/admin/drift")["drift"] == []
