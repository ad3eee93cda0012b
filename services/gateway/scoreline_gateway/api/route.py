"""One line of a route list."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Route:
    """A route under /api/v1 that a service answers and the gateway passes on."""

    method: str
    path: str
    # The name of the Access that the service declares and checks. A contract test compares them.
    access: str
    _: KW_ONLY
    # The body is a file: it may be larger, and the service has longer.
    upload: bool = False
    # The work can be long although the body is small.
    slow: bool = False
    # The service hashes a password, which is slow, so such requests queue apart from the rest.
    hashes: bool = False
    # The service writes in several steps, so a write that got no answer may be part done.
    in_steps: bool = False
    # The answer can be large, so it is passed on as it comes.
    streamed: bool = False
    # A GET whose answer is the same for all who may read it. One read, made as a stranger,
    # serves everyone who is waiting for it.
    shared: bool = False
    # A shared GET that the service answers 202 until it has worked it out. The gateway asks again.
    awaited: bool = False
    # A write to a season that answers 202 rather than 200 until every pool is scored.
    scored: bool = False
    # It may make seasons from others, whose secretaries the gateway then appoints to them.
    makes_seasons: bool = False
