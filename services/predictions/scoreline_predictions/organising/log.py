"""The log of what could change a pool's outcome. It never holds a pick's score."""

import json
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, ConfigDict

from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import season_of
from scoreline_predictions.predictors.store import predictors_by_id
from scoreline_shared.fields import Page
from scoreline_shared.storage.store import Store

# Entries hold ids, not names, so a deleted account leaves no name behind.
_GONE = "a former member"
_KINDS = {"user": "a player", "expert": "a pundit", "ai": "an AI", "guest": "a guest"}

_SENTENCES = {
    "kickoff_moved": "{title} moved from {old} to {new}.",
    "round_changed": "{title} moved from {old} to {new}.",
    "result_corrected": "{title} was corrected from {old} to {new}.",
    "status_changed": "{title} was {old} and is now {new}.",
    "sides_swapped": "{old} is now {title}. Picks were turned round with their teams.",
    "team_replaced": "{old} is now {title}. Picks on {old} are void, and their jokers are free.",
    "team_undecided": "{old} is now {title}. Picks on {old} are void unless they meet after all.",
    "pick_admitted": "{By} admitted the pick that {predictor} made after kickoff on {title}.",
    "picks_reopened": "Picks on {title} were reopened after they had been shown.",
    "late_picks": "{By} entered picks for {predictor} after the lock: {titles}.",
    "picks_cleared": "{By} cleared picks of {predictor} after the lock: {titles}.",
    "consent_given": "{By} agreed that the organiser may enter their picks.",
    "consent_withdrawn": "{By} no longer lets the organiser enter their picks.",
    "picks_for_member": "{By} entered picks for {predictor}, with their consent: {titles}.",
    "cleared_for_member": "{By} cleared any picks of {predictor}, with their consent: {titles}.",
    "left_behind": (
        "Of last season's predictors, {count} could not be carried over: an account was in too "
        "many pools, a name was taken, or this pool was full."
    ),
    "starting_points": "{By} changed the starting points of {predictor} from {old} to {new}.",
    "rules_changed": "{By} changed the rules: {changes}.",
    "handed_over": "{By} handed the pool over to {predictor}.",
    "row_claimed": "{By} took over the row of {row}, with a personal invite.",
    "claim_released": "{By} took the row of {row} back from {predictor}.",
    "predictor_renamed": "{By} renamed a predictor, who is now {predictor}.",
    "kind_changed": "{By} changed {predictor} from {old} to {new}.",
    "automatic_on": "{By} let {predictor} pick by itself.",
    "automatic_off": "{By} stopped {predictor} picking by itself, and can now see its picks.",
    "question_added": "{By} asked “{title}”, for {points} points.",
    "question_changed": "{By} changed “{title}”: {changes}.",
    "question_deleted": "{By} deleted “{title}”, with its answers and their points.",
    "question_settled": "{By} settled “{title}”. The right answer: {new}.",
    "question_corrected": "{By} corrected the right answer to “{title}” from {old} to {new}.",
    "question_unsettled": "{By} took back the right answer to “{title}”.",
    "question_decided": "The results settled “{title}”: {titles}.",
    "question_undecided": "The results no longer settle “{title}”.",
    "answers_reopened": "Answers to “{title}” were reopened after they had been shown.",
    "late_answer": "{By} answered “{title}” for {predictor} after the lock.",
    "answer_cleared": "{By} cleared the answer of {predictor} to “{title}” after the lock.",
    "member_left": "A member left, with their picks.",
    "predictor_removed": "{By} removed a predictor, with their picks.",
}


class LogEntry(BaseModel):
    """`text` says it in a sentence. The other fields depend on the `event`."""

    model_config = ConfigDict(extra="allow")

    at: datetime
    event: str
    text: str


class Log(BaseModel):
    total: int
    entries: list[LogEntry]


def read_log(store: Store, pool: Pool, page: Page) -> Log:
    """Newest first."""
    stored = store.redis.lrange(pool.keys.log, -page.offset - page.limit, -page.offset - 1)
    events = [json.loads(text) for text in reversed(stored)]
    ids = {event[role] for event in events for role in ("by", "predictor") if role in event}
    names = _names(store, pool, ids)
    rows = predictors_by_id(store, pool, {event["row"] for event in events if "row" in event})
    row_names = {row.id: row.claimed_from or row.name for row in rows}
    for event in events:
        if "row" in event:
            event["row"] = row_names.get(event["row"], "a former predictor")
    total = store.redis.llen(pool.keys.log)
    round_names = season_of(store, pool).details.round_names
    return Log(total=total, entries=[_entry(event, names, round_names) for event in events])


def _names(store: Store, pool: Pool, ids: set[int]) -> dict[int, str]:
    """A member who has claimed another row still answers for what their own one did."""
    names = {each.id: each.name for each in predictors_by_id(store, pool, ids)}
    gone = list(ids - names.keys())
    rows = store.redis.hmget(pool.keys.pool, [f"swapped:{each}" for each in gone]) if gone else []
    swaps = {old: int(new) for old, new in zip(gone, rows, strict=True) if new}
    later = _names(store, pool, set(swaps.values())) if swaps else {}
    return names | {old: later[new] for old, new in swaps.items() if new in later}


def _entry(event: dict[str, Any], names: dict[int, str], round_names: dict[int, str]) -> LogEntry:
    for role in {"by", "predictor"} & event.keys():
        event[role] = names.get(event[role], _GONE)
    words = event | {"By": event.get("by", "The operator").replace(_GONE, _GONE.capitalize())}
    if event["event"] == "kickoff_moved":
        for side in ("old", "new"):
            moment = event[side] = event[side] and datetime.fromtimestamp(event[side], UTC)
            words[side] = f"{moment:%d %b %Y %H:%M} UTC" if moment else "no date"
    elif event["event"] == "round_changed":
        words |= {side: _round_text(event[side], round_names) for side in ("old", "new")}
    elif event["event"] == "kind_changed":
        words |= {side: _KINDS[event[side]] for side in ("old", "new")}
    elif "titles" in event:
        words["titles"] = ", ".join(event["titles"])
    elif event["event"] == "rules_changed":
        words["changes"] = "; ".join(
            f"{rule.replace('_', ' ')} from {_rule_text(rule, change['old'], round_names)} "
            f"to {_rule_text(rule, change['new'], round_names)}"
            for rule, change in sorted(event["changes"].items())
        )
    return LogEntry(**event, text=_SENTENCES[event["event"]].format_map(words))


def _round_text(number: int | None, round_names: dict[int, str]) -> str:
    return round_names.get(number, f"round {number}") if number else "no round"


def _rule_text(rule: str, value: Any, round_names: dict[int, str]) -> str:
    if rule == "round_multipliers":
        rounds = sorted((int(number), times) for number, times in dict(value).items())
        raised = (f"{_round_text(n, round_names)} \N{MULTIPLICATION SIGN}{by}" for n, by in rounds)
        return ", ".join(raised) or "none"
    if rule == "first_round":
        return round_names.get(value, str(value))
    if rule == "scoring":
        return f"{value['exact']}/{value['goal_difference']}/{value['outcome']}"
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).replace("_", " ")
