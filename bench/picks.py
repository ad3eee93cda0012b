"""64 players saving picks at once."""

from collections.abc import Iterator
from pathlib import Path

from bench.baselines.servers import LIKE_A_SERVICE, LIKE_THE_GATEWAY, flask_app
from bench.report import Row, medians, require
from bench.world import running
from bench.wrk import load

SCRIPT = f"--script={Path(__file__).with_suffix('.lua')}"


def measure(folder: Path) -> Iterator[Row]:
    with running(folder) as world:
        world.add_season("league")
        invite = world.call("POST", "/pools", {"id": "office", "season": "league"})["invite"]
        people = ({"name": f"P{n}", "password": "password", "invite": invite} for n in range(64))
        tokens = [world.call("POST", "/accounts", person)["token"] for person in people]
        redis_url = world.stack.predictions_redis.url

        def save(url: str, path: str) -> float:
            return load(SCRIPT, url, "--", path, *tokens).rate

        with (
            flask_app(folder, "direct", LIKE_A_SERVICE, REDIS_URL=redis_url) as upstream,
            flask_app(folder, "proxy", LIKE_THE_GATEWAY, UPSTREAM=upstream) as proxy,
        ):
            ours, baseline = medians(
                5,
                lambda: save(world.stack.gateway.url, "/api/v1/pools/office/picks"),
                lambda: save(proxy, "/picks"),
            )
        for token in tokens:
            picks = world.stack.stranger.using(token).get("/pools/office/picks?round=1")["picks"]
            kept = [pick["home_score"] is not None for pick in picks]
            require(kept == [True] * 10, "every player has a pick on every fixture")
    yield Row("Save picks, against a plain proxy and one HSET", "/s", ours, baseline, at_least=0.6)
