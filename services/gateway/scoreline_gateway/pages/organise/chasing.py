"""A ready message for the group chat, naming who has yet to pick."""

from scoreline_gateway.origins import public_url
from scoreline_gateway.pages.base.wording import listed, moment
from scoreline_gateway.pages.play.visit import Answer, PoolVisit

_MOST_NAMED = 30


def chasing_text(visit: PoolVisit, waiting: Answer) -> str | None:
    """`waiting` is the first page of the pool's yet-to-pick list. Pundits and AIs read no chat."""
    names = [each["predictor"] for each in waiting["predictors"] if each["kind"] == "user"]
    if not names:
        return None
    if len(names) > _MOST_NAMED or waiting["next"]:
        names = [*names[:_MOST_NAMED], "others"]
    number = waiting["round"]
    round_ = waiting["round_name"] or (number and f"round {number}")
    lines = [", ".join(filter(None, (visit.pool["name"], round_)))]
    lines.append(f"Still to pick: {listed(names)}.")
    if lock := waiting.get("next_lock"):
        lines.append(f"The next lock is on {moment(lock, zone=waiting['timezone'])}.")
    lines.append(f"{public_url()}{visit.path}/picks")
    return "\n".join(lines)
