"""Numbers, times and ids as people read them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from scoreline_shared.ordinals import ordinal

_MINUS = "\N{MINUS SIGN}"


def figure(number: float | None) -> str:
    """A dash for none, a real minus sign, and no more decimals than it needs."""
    if number is None:
        return "\N{EN DASH}"
    return f"{number:,.2f}".rstrip("0").rstrip(".").replace("-", _MINUS)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", _MINUS) if number else "0"


def percentages(chances: Sequence[float]) -> list[str]:
    """Of outcomes that are not certain and leave none out. The whole numbers add up to 100."""
    shares = [int(100 * chance) for chance in chances]
    most_cut = sorted(range(len(shares)), key=lambda n: shares[n] - 100 * chances[n])
    for n in most_cut[: 100 - sum(shares)]:
        shares[n] += 1
    return [{0: "<1%", 100: ">99%"}.get(share, f"{share}%") for share in shares]


def chance(share: float, rough: bool = False) -> str:
    """0% and 100% only for what is certain. A rough figure goes in fives."""
    step = 5 if rough else 1
    if 0 < share < step / 100:
        return f"<{step}%"
    if 1 - step / 100 < share < 1:
        return f">{100 - step}%"
    return f"{step * round(100 * share / step)}%"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{figure(number)} {one if abs(number) == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def some_of(names: Sequence[str], total: int) -> str:
    """The first names of a longer list, and how many more it has."""
    more = total - len(names)
    return listed([*names, counted(more, "other")] if more else names)


def moment(iso: str, style: str = "full", zone: str | None = None) -> str:
    """What a browser without scripts shows. times.js knows the same styles."""
    time = datetime.fromisoformat(iso)
    if time.tzinfo:
        time = time.astimezone(ZoneInfo(zone or "UTC"))
    day, clock = f"{time:%a} {time.day} {time:%b}", f"{time:%H:%M %Z}"
    styles = {"day": day, "clock": clock, "date": f"{time.day} {time:%b %Y}"}
    return styles.get(style, f"{day}, {clock}")


FILTERS: dict[str, Callable[..., Any]] = {
    word.__name__: word
    for word in (figure, signed, ordinal, percentages, chance, counted, listed, some_of, moment)
}
