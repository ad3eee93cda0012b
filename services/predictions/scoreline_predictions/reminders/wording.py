"""What reminders and recaps say."""

from collections.abc import Sequence
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from scoreline_predictions.leaderboard.models import LeaderboardRow
from scoreline_predictions.outbox.letters import Link, Notice
from scoreline_predictions.pools.models import Pool
from scoreline_predictions.recap.models import Recap
from scoreline_predictions.reminders.unpicked import Unpicked
from scoreline_shared.messages import Message

_MATCHES_NAMED = 3


def picks_path(pool: str, round_: int | None) -> str:
    return f"/pools/{pool}/picks?round={round_ or 'none'}"


def reminder_notice(waiting: Sequence[Unpicked]) -> Notice:
    """`waiting` is in order of lock."""
    pools = {each.pool.id: each.pool.name for each in waiting}
    count = sum(len(each.fixtures) for each in waiting)
    title = (
        Message("reminder.title", count=count, pool=waiting[0].pool.name)
        if len(pools) == 1
        else Message("reminder.title-of-several", count=count, pools=len(pools))
    )
    links = [
        Link(
            label=str(Message("reminder.link", place=_place(each))),
            path=picks_path(each.pool.id, each.round),
        )
        for each in waiting
    ]
    return Notice(
        title=str(title),
        lines=[str(_line(each)) for each in waiting],
        links=links,
        deadline=datetime.fromtimestamp(waiting[0].lock, UTC),
    )


def recap_notice(pool: Pool, recap: Recap, overall: LeaderboardRow | None) -> Notice:
    if recap.scoring:
        # Another result has just come in, and has reached only some rows.
        lines, overall = [Message("recap.over")], None
    elif joint := recap.joint_winners:
        names = _some_of(joint.names, joint.total)
        lines = [Message("recap.shared", names=names, points=round(joint.points))]
    elif recap.winner:
        lines = [Message("recap.won", name=recap.winner, points=round(recap.points or 0))]
    else:
        lines = [Message("recap.nobody-scored")]
    if (me := recap.me) and overall:
        size = recap.predictors
        lines += [
            Message("recap.own-round", points=round(me.points), place=me.position, size=size),
            Message("recap.own-season", points=round(overall.points), place=overall.position),
        ]
    place = _round_of(pool, recap.round, recap.round_name)
    path = f"/pools/{pool.id}/recap?round={recap.round}"
    return Notice(
        title=str(Message("recap.title", place=place)),
        lines=list(map(str, lines)),
        links=[Link(label=str(Message("recap.link")), path=path)],
    )


def _line(unpicked: Unpicked) -> Message:
    lock = datetime.fromtimestamp(unpicked.lock, ZoneInfo(unpicked.season.timezone or "UTC"))
    count = len(unpicked.fixtures)
    titles = [fixture.title for fixture in unpicked.fixtures[:_MATCHES_NAMED]]
    return Message(
        "reminder.line",
        place=_place(unpicked),
        matches=_some_of(titles, count),
        count=count,
        lock=f"{lock:%a} {lock.day} {lock:%b, %H:%M %Z}",
    )


def _place(unpicked: Unpicked) -> Message | str:
    if unpicked.round is None:
        return unpicked.pool.name
    return _round_of(unpicked.pool, unpicked.round, unpicked.season.round_names.get(unpicked.round))


def _round_of(pool: Pool, number: int, name: str | None) -> Message:
    if name:
        return Message("reminder.named-round", pool=pool.name, name=name)
    return Message("reminder.round", pool=pool.name, round=number)


def _some_of(names: Sequence[str], total: int) -> Message | str:
    if more := total - len(names):
        return Message("reminder.and", others=[*names], last=Message("reminder.more", count=more))
    *others, last = names
    return Message("reminder.and", others=others, last=last) if others else last
