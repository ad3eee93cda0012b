"""Connect to a Redis server or Cluster, and refuse one that could lose data."""

import ssl
from typing import Any
from urllib.parse import urlsplit

from redis import Redis, RedisCluster, exceptions
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from scoreline_shared.call import CLOCK_SKEW_SECONDS, SCRIPT_SECONDS
from scoreline_shared.problems import Unavailable

_OLDEST_REDIS = 7


class UnfitStore(Unavailable):
    kind, title = "unfit-store", "Store refused"


def _options() -> dict[str, Any]:
    return {
        "decode_responses": True,
        "protocol": 2,
        "socket_connect_timeout": 1,
        "socket_timeout": SCRIPT_SECONDS + CLOCK_SKEW_SECONDS,
        # A retried write could land after a newer one. Whoever sent it decides whether to repeat.
        "retry": Retry(NoBackoff(), 0),
    }


def connect_node(url: str) -> Redis:
    """The one server that the URL names, even if it is part of a Cluster."""
    return Redis.from_url(url, **_options())


def node_urls(node: Any, url: str) -> set[str]:
    """The URL of each node in the Cluster of the one at `url`; none if it stands alone."""
    if not _info(node).get("cluster_enabled"):
        return set()
    parts = urlsplit(url)
    credentials = "".join(parts.netloc.rpartition("@")[:2])
    urls = set()
    for host, _, port in (address.rpartition(":") for address in node.cluster("NODES")):
        if host:  # A node that has yet to meet the others has none.
            address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            urls.add(parts._replace(netloc=credentials + address).geturl())
    return urls


def connect(url: str, channel: str, *, disposable: bool) -> Any:
    """A Redis or a RedisCluster client, as the server needs."""
    try:
        node = connect_node(url)
        if not _info(node).get("cluster_enabled"):
            _require_fit(node, channel, disposable)
            return node
        node.close()
        cluster: Any = RedisCluster.from_url(url, **_options())
        for primary in cluster.get_primaries():
            _require_fit(cluster.get_redis_connection(primary), channel, disposable)
    except exceptions.RedisError as error:
        raise refusal_behind(error) or error from None
    return cluster


def refusal_behind(error: BaseException) -> UnfitStore | None:
    """For a failure that waiting will not mend."""
    if isinstance(error, UnfitStore):
        return error
    if isinstance(error, exceptions.AuthenticationError):
        return UnfitStore("store.wrong-password")
    if isinstance(error, exceptions.NoPermissionError):
        return UnfitStore("store.denied", cause=str(error))
    if isinstance(cause := error.__context__, ssl.SSLCertVerificationError):
        return UnfitStore("store.untrusted", cause=cause.verify_message.rstrip("."))
    return None


def _info(node: Any) -> Any:
    try:
        return node.info()
    except exceptions.ResponseError as error:
        # A hosted Redis may deny the command, or have no such command.
        if isinstance(error, exceptions.NoPermissionError) or "unknown command" in str(error):
            raise UnfitStore("store.no-info") from None
        raise


def _require_fit(node: Any, channel: str, disposable: bool) -> None:
    """A hosted Redis may leave fields out of INFO. Only what can be seen is refused."""
    info = _info(node)
    if info.get("loading"):  # Until it has replayed its file, Redis says that it keeps none.
        raise exceptions.BusyLoadingError("Redis is loading its data.")
    version = str(info.get("redis_version", _OLDEST_REDIS))
    if int(version.split(".")[0]) < _OLDEST_REDIS:
        raise UnfitStore("store.too-old", version=version, oldest=_OLDEST_REDIS)
    policy = info.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        raise UnfitStore("store.evicts", policy=policy)
    if not disposable and (info.get("aof_enabled") == 0 or _never_syncs(node)):
        raise UnfitStore("store.not-durable")
    try:
        node.publish(channel, "")
    except exceptions.NoPermissionError:
        raise UnfitStore("store.no-channel", channel=channel) from None


def _never_syncs(node: Any) -> bool:
    try:
        return bool(node.config_get("appendfsync").get("appendfsync") == "no")
    except exceptions.ResponseError:
        return False


def may_yet_run(error: Exception) -> bool:
    """Whether a command that failed so may be waiting in Redis: it was sent, and not answered."""
    if isinstance(error, exceptions.RedisClusterException):
        # It stands in for whichever error came while no node could be reached.
        return isinstance(error.__cause__, Exception) and may_yet_run(error.__cause__)
    lost = type(error) in (exceptions.ConnectionError, exceptions.TimeoutError)
    return lost and " connecting to " not in str(error)


def nudge_channel(service: str, url: str) -> str:
    """Pub/Sub ignores the database number, so the channel carries it."""
    location: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    return f"scoreline:{location.get('db', 0)}:{service}"
