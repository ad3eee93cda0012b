"""What a table's figures leave unexplained: odd rules, withdrawals, matches not played."""

from collections.abc import Iterator, Sequence

from scoreline_shared.messages import Message
from scoreline_table.records.rules import Rules
from scoreline_table.records.season import Fixture, Records, Team
from scoreline_table.records.withdrawals import fixtures_as_shown, withdrawn_from
from scoreline_table.standings.models import View
from scoreline_table.standings.ranking import Place


def rules_notes(rules: Rules, places: Sequence[Place]) -> Iterator[Message]:
    """Why the points, or their order, are not what the results add up to."""
    if "points_per_game" in rules.steps:
        yield Message("table.points-per-game")
    split = rules.split
    if split and split.halve and any(place.split_group for place in places):
        halved = sum(split.halves(place.split_group or 0) for place in places)
        whose = (
            Message("table.halved-top", teams=halved)
            if halved < len(places)
            else Message("table.halved-all")
        )
        if split.halve == "down":
            yield Message("table.halved-down", whose=whose, games=split.after_games)
        else:
            yield Message("table.halved-up", whose=whose, games=split.after_games)


def table_notes(records: Records, view: View) -> Iterator[Message]:
    """Every withdrawal, and each such match in the view that was given a reason."""
    for team in records.teams.values():
        if team.withdrawn:
            yield _because(_withdrawal(team), team.reason)
    for fixture in fixtures_as_shown(records):
        if not fixture.reason or not fixture.teams_known:
            continue
        if withdrawn_from(records.fixtures[fixture.id], records.teams):
            continue
        if view.covers(fixture.round, fixture.day(records.season.clock)) and (
            said := _outcome(fixture, records.teams)
        ):
            yield _because(said, fixture.reason)


def _because(said: Message, reason: str | None) -> Message:
    return Message("table.because", said=said, reason=reason) if reason else said


def _withdrawal(team: Team) -> Message:
    if team.withdrawn == "struck_out":
        return Message("table.struck-out", team=team.name)
    return Message("table.withdrawn", team=team.name)


def _outcome(fixture: Fixture, teams: dict[int, Team]) -> Message | None:
    home, away = teams[fixture.home].name, teams[fixture.away].name
    if fixture.walkover == "neither":
        return Message("table.double-forfeit", home=home, away=away)
    if fixture.walkover:
        winner = home if fixture.walkover == "home" else away
        return Message("table.walkover", home=home, away=away, winner=winner)
    if fixture.status == "awarded":
        score = f"{fixture.home_score}-{fixture.away_score}"
        return Message("table.awarded", home=home, away=away, score=score)
    if fixture.status == "postponed":
        return Message("table.postponed", home=home, away=away)
    if fixture.status == "cancelled":
        return Message("table.cancelled", home=home, away=away)
    return None
