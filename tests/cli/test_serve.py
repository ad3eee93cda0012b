import contextlib
import json
import signal
import socket
import stat
from urllib.parse import urlsplit

import pytest
import redis
import requests

from scoreline_cli.stack.logs import Log
from tests.cli.mock_feeds import MockServer, Reply
from tests.cli.running import Scoreline, living
from tests.harness.processes import RedisServer
from tests.harness.waiting import eventually


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """Their home's path has spaces and quotes, and is far too long for a Unix socket."""
    home = tmp_path_factory.mktemp("serve") / ('a "long" name, 100% o\'mine ' * 5).strip()
    home.mkdir()
    return Scoreline(home)


@pytest.fixture(scope="module")
def folder(user):
    return user.home / ".local/share/scoreline"


@pytest.fixture(scope="module")
def serve(user):
    with user.serving("--public-url", "https://scores.example/") as running:
        running.token = user("token").strip()
        running.operator = running.stranger.using(running.token)
        running.operator.post("/seasons", {"id": "kept", "teams": ["Ash", "Birch"]})
        yield running


def answers(serve, path):
    with contextlib.suppress(requests.RequestException):
        return serve.operator.request("GET", path).ok


def test_commands_find_the_stack_with_no_options(serve, user):
    assert "Birch" in user("table", "kept")


def test_a_folder_is_named_by_option_or_variable(serve, folder, alone):
    assert "Birch" in alone("table", "kept", "--data", folder)
    assert "Birch" in alone("--data", folder, "table", "kept")
    assert "Birch" in alone("table", "kept", SCORELINE_DATA=str(folder))
    assert "No stack is running" in alone.refusal("table", "kept")


def test_a_folders_token_goes_only_to_its_own_stack(serve, user, slug):
    sheet = user.home / "sheet.csv"
    sheet.write_text("home,away\nAsh,Birch\n")
    with MockServer(lambda _: Reply(401, b"{}")) as other:
        refusal = user.refusal("import", sheet, "--season", slug, SCORELINE_URL=other.url)
    assert "SCORELINE_ADMIN_TOKEN" in refusal
    assert [request.headers["Authorization"] for request in other.requests] == [None]
    assert "1 added" in user("import", sheet, "--season", slug, SCORELINE_URL=serve.url)


def test_logs_go_to_files_and_the_token_to_neither_them_nor_the_terminal(serve, folder):
    log = folder / "logs/table.log"
    eventually(lambda: log.exists() and "/seasons" in log.read_text())
    assert json.loads(log.read_text().splitlines()[-1])["service"] == "table"
    assert "{" not in serve.output()
    for text in (serve.output(), *(file.read_text() for file in log.parent.iterdir())):
        assert serve.token not in text


def test_redis_is_private_and_durable(serve, folder):
    for path in (folder, folder / "admin-token", folder / "running.json", folder / "redis"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    assert serve.child("redis-server").net_connections("inet") == []
    with contextlib.chdir(folder / "redis"), redis.Redis(unix_socket_path="redis.sock") as client:
        config = client.config_get("append*", "maxmemory-policy")
    assert (config["appendonly"], config["appendfsync"]) == ("yes", "always")
    assert config["maxmemory-policy"] == "noeviction"


def test_the_gateway_and_links_use_the_public_url(serve, user):
    pool = serve.operator.post("/pools", {"id": "office", "season": "kept"})
    assert f"https://scores.example/join/{pool['invite']}" in user("pools")
    variables = serve.child("scoreline_gateway").environ()
    assert variables["SCORELINE_PUBLIC_URL"] == "https://scores.example"


def test_a_folder_in_use_is_refused(serve, user):
    assert f"in use by another `scoreline serve`, at {serve.url}" in user.refusal(
        "serve", "--port", 0
    )
    assert "Birch" in user("table", "kept")


def test_a_busy_port_is_refused(alone):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in alone.refusal("serve", "--port", port)


def test_a_missing_redis_server_is_named(alone):
    assert "redis-server is not installed" in alone.refusal("serve", "--port", 0, PATH="")


def test_a_service_that_cannot_start_gives_its_cause(alone):
    assert "SCORELINE_WORKERS" in alone.refusal("serve", "--port", 0, SCORELINE_WORKERS="none")


@pytest.mark.parametrize("name", ["redis-server", "scoreline_table", "scoreline_gateway"])
def test_a_child_that_dies_is_replaced_and_its_workers_go(serve, name):
    child = serve.child(name)
    workers = child.children()
    for worker in workers:
        worker.suspend()  # So that it cannot notice its parent's death and leave by itself.
    child.kill()
    eventually(lambda: serve.child(name) not in (None, child))
    eventually(lambda: not living(workers))
    eventually(lambda: answers(serve, "/seasons/kept/table"))


def test_a_killed_stack_leaves_nothing_and_starts_again_with_its_data(alone):
    with alone.serving() as first:
        token = alone("token").strip()
        first.stranger.using(token).post("/seasons", {"id": "kept", "teams": ["Ash"]})
        processes = first.descendants()
    assert "No stack is running" in alone.refusal("table", "kept")
    with alone.serving("--port", urlsplit(first.url).port) as second:
        assert living(processes) == []
        assert "Ash" in alone("table", "kept")
        assert alone("token").strip() == token
        assert_stops_cleanly(second, signal.SIGINT)


def test_with_both_redis_urls_no_redis_is_started(alone, tmp_path):
    with contextlib.closing(RedisServer(tmp_path / "own")) as own:
        own.start()
        urls = {f"SCORELINE_{name}_REDIS_URL": own.url for name in ("TABLE", "PREDICTIONS")}
        with alone.serving(SCORELINE_ADMIN_TOKEN="their-own-token", **urls) as serve:
            serve.stranger.using("their-own-token").post("/seasons", {"id": "theirs"})
            assert serve.child("redis-server") is None
            assert own.client.keys("*theirs*")
            assert_stops_cleanly(serve, signal.SIGHUP)


def test_a_stop_during_start_up_leaves_nothing(alone):
    with alone.background("serve", "--port", 0) as serve:
        eventually(lambda: serve.child("scoreline_table"))
        assert_stops_cleanly(serve, signal.SIGTERM)


def assert_stops_cleanly(serve, number):
    processes = serve.descendants()
    serve.process.send_signal(number)
    assert serve.process.wait(60) == 0
    assert living(processes) == []
    assert "Traceback" not in serve.output()


def test_a_log_is_bounded_and_keeps_its_newest_whole_lines(tmp_path):
    source = tmp_path / "source"
    source.write_text("".join(f"line {number:06}\n" for number in range(100_000)))
    log = Log(tmp_path / "kept.log", max_bytes=50_000)
    log.follow(source.open("rb"))
    assert eventually(lambda: log.last_words().endswith("line 099999"))
    files = sorted(tmp_path.glob("kept.log*"), reverse=True)
    lines = "".join(file.read_text() for file in files).splitlines()
    assert lines == source.read_text().splitlines()[-len(lines) :]
    assert 50_000 <= sum(file.stat().st_size for file in files) < 300_000


def test_mail_links_to_the_local_address_and_only_its_sender_has_the_password(alone, mailbox):
    variables = mailbox.variables | {"SCORELINE_PUBLIC_URL": ""}
    with alone.serving(**variables) as serve:
        operator = serve.stranger.using(alone("token").strip())
        operator.post("/mail/test", {"email": "serve@players.example"})
        assert mailbox.wait_for("serve@players.example").links == [f"{serve.url}/"]
        assert "SCORELINE_SMTP_URL" not in serve.child("scoreline_gateway").environ()
