"""From 0.1.0 to this code, in the order of docs/deploying.md, while play goes on."""

import requests

from tests.faults.matchday import Matchday
from tests.harness.stack import Stack
from tests.harness.waiting import eventually
from tests.predictions.game import Season, score

ORDER = ("predictions", "table", "gateway")


def formats(stack):
    stores = {"predictions": stack.predictions_redis, "table": stack.table_redis}
    return [store.client.get(f"{name}:format") for name, store in stores.items()]


def test_results_and_picks_go_on_while_each_service_is_upgraded(old_release, tmp_path):
    stack = Stack(tmp_path, cluster=False, **old_release.variables)
    seen = []
    with stack, Matchday(stack.operator, seed=3, with_cup=False, with_live=False) as day:
        pool = f"/pools/{day.public.id}"
        pages = ["/", f"/seasons/{day.season.id}", f"{pool}/leaderboard", f"{pool}/grid"]
        for name in ORDER:
            seen.append(formats(stack))
            service = stack.services[name]
            day.start_writing()
            day.wait_for_writes()
            service.stop()
            del service.environment["PYTHONPATH"]
            service.start()
            day.wait_for_writes()
            day.wait_for_writes()
            day.audit()
            for page in pages:
                assert requests.get(stack.gateway.url + page, timeout=60).status_code == 200, page
    assert seen == [["1", "1"], ["2", "1"], ["2", "2"]]
    for service in stack.services.values():
        assert "Traceback" not in service.log.read_text()


def test_the_released_pools_and_pages_take_a_double_forfeit(old_release, tmp_path):
    with Stack(tmp_path, cluster=False, **old_release.variables) as stack:
        table = stack.services["table"]
        table.stop()
        del table.environment["PYTHONPATH"]
        table.start()
        season = Season(stack.operator)
        fixture, pool = season.fixture(venue="The Rec"), season.pool()
        pool.sign_up().put(f"{pool.path}/picks/{fixture}", score(0, 0))
        season.result(fixture, 0, 0)
        eventually(lambda: any(pool.points().values()))
        season.change(fixture, walkover="neither")
        eventually(lambda: not any(pool.points().values()))
        for page in ("", "/fixtures", "/teams/1"):
            assert requests.get(stack.gateway.url + season.path + page, timeout=60).ok, page
