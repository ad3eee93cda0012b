"""Which reports hold, and what a new one does.

A fixture's record holds its reports. storage/fixture.lua drops them for good when it gets a result,
is called off or loses a team.
"""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from scoreline_shared.messages import Message
from scoreline_shared.problems import Conflict, Forbidden, InvalidInput
from scoreline_table.access import Author
from scoreline_table.bracket.filling import fill
from scoreline_table.fixtures.editing import edit, find_fixture
from scoreline_table.records.changes import Changes, applied, check
from scoreline_table.records.live import Live
from scoreline_table.records.season import NO_RESULT, Fixture, Records
from scoreline_table.records.withdrawals import as_shown
from scoreline_table.storage.encoding import encode_fields


@dataclass(frozen=True, slots=True)
class Report:
    # The ids of the captain's team, and of the two teams that the score was given for.
    by: int
    home: int
    away: int
    score: Live
    at: datetime


_STORED = TypeAdapter(list[Report])


def why_closed(fixture: Fixture, records: Records, at: datetime) -> Message | None:
    """For a fixture with its slots filled: why it cannot be reported at that moment."""
    shown, kickoff = as_shown(fixture, records.teams), fixture.starts_at(records.season.clock)
    if shown.has_result:
        return Message("report.has-result")
    if shown.status != "scheduled":
        return Message("report.not-on", status=shown.status)
    if not shown.teams_known:
        return Message("report.teams-unknown")
    if kickoff is None:
        return Message("report.no-date")
    return Message("report.too-early") if at < kickoff else None


def reports_of(fixture: Fixture, records: Records) -> dict[int, Report]:
    """For a fixture with its slots filled, by team. Each team keeps its goals in a swap.

    A report from before the kickoff is not of this match, which has been moved since.
    """
    holding = {}
    for report in _STORED.validate_json(fixture.reports or "[]"):
        if why_closed(fixture, records, report.at):
            continue
        if (report.home, report.away) == (fixture.home, fixture.away):
            holding[report.by] = report
        elif (report.away, report.home) == (fixture.home, fixture.away):
            turned = report.score.turned()
            holding[report.by] = replace(report, home=fixture.home, away=fixture.away, score=turned)
    return holding


def reporting(
    before: Records,
    fixture_id: int,
    team: int,
    score: Live | None,
    between: list[str] | None,
    now: datetime,
) -> tuple[Changes, Author]:
    """What one captain's report changes, and in whose name. No score takes the report back."""
    records = fill(before).records
    fixture, name = find_fixture(records, fixture_id), records.teams[team].name
    captain = Author(f"captain of {name}", "captain")
    if team not in (fixture.home, fixture.away):
        raise Forbidden("report.not-your-match", team=name)
    if closed := why_closed(fixture, records, now):
        if score and _result_of(fixture) == score:  # A repeat of the report that made the result.
            return Changes(), captain
        raise Conflict(closed)
    result = score and _as_result(before, fixture_id, score, between)
    others = reports_of(fixture, records)
    earlier = others.pop(team, None)
    if score == (earlier.score if earlier else None):
        return Changes(), captain

    home, away = records.teams[fixture.home].name, records.teams[fixture.away].name
    entry = {"kind": "report", "teams": [home, away], "team": name, "score": _logged(score)}
    noted = {"entry": entry, "author": captain.for_scripts()["author"]}
    if result and any(other.score == score for other in others.values()):
        return replace(result, report=noted), Author(f"captains of {home} and {away}", "captain")
    own = [Report(team, fixture.home, fixture.away, score, now)] if score else []
    stored = _STORED.dump_json([*others.values(), *own], exclude_none=True).decode()
    written = replace(before.fixtures[fixture_id], reports=stored if others or own else None)
    return Changes(fixtures=[written], source="person", about=fixture_id, report=noted), captain


def _as_result(before: Records, fixture_id: int, score: Live, between: list[str] | None) -> Changes:
    """Every report is checked as a result, so that it can always become one."""
    given = {name: value for name, value in asdict(score).items() if name in NO_RESULT}
    changes = edit(before, fixture_id, NO_RESULT | given | {"between": between})
    check(before, changes)
    tie = fill(applied(before, changes)).ties.get(fixture_id)
    if tie and tie.last.id == fixture_id and tie.is_played and not tie.verdict():
        raise InvalidInput.at("penalties", "report.level-tie")
    return changes


def _result_of(fixture: Fixture) -> Live | None:
    score = fixture.score
    return score and Live(*score, extra_time=fixture.extra_time, penalties=fixture.penalties)


def _logged(score: Live | None) -> dict[str, Any] | None:
    """As a fixture's history has its scores."""
    if score is None:
        return None
    later = encode_fields(extra_time=score.extra_time, penalties=score.penalties)
    return asdict(score) | {name: text or None for name, text in later.items()}
