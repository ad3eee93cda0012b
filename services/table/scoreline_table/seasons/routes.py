"""Make, read, change and delete seasons."""

from dataclasses import replace

from flask import Response

from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import ANYONE, OPERATOR, Routes, versioned
from scoreline_table.access import SECRETARY, Author, versions_seen
from scoreline_table.records.changes import Changes
from scoreline_table.records.presets import DEFAULT, PRESETS
from scoreline_table.records.season import Records, Season, Team
from scoreline_table.seasons.joining import joined
from scoreline_table.seasons.models import (
    ListedSeason,
    NewSeason,
    PresetList,
    SeasonDetail,
    SeasonList,
    SeasonPatch,
    season_detail,
)
from scoreline_table.seasons.past import Catalogue
from scoreline_table.seasons.restaging import restaged
from scoreline_table.storage import seasons
from scoreline_table.storage.commit import amend, create
from scoreline_table.storage.conditional import if_changed
from scoreline_table.storage.previous import drop_broken_links, link_to
from scoreline_table.times import require_no_bare_dates

routes = Routes()
SEASON = "/seasons/<slug:season>"


@routes.get("/presets", ANYONE)
def list_presets() -> PresetList:
    """The rules that a season can take by name."""
    return PresetList(presets=list(PRESETS.values()))


@routes.get("/seasons", ANYONE, answer=SeasonList)
def list_seasons(store: Store) -> Response:
    known = Catalogue(store)

    def listed() -> SeasonList:
        past = known.past_ids()
        found = [ListedSeason.of(s, known.versions[s.id], past=s.id in past) for s in known.seasons]
        return SeasonList(version=known.version, seasons=found)

    return versioned(lambda: known.version, listed)


@routes.post("/seasons", OPERATOR, status=201)
def create_season(store: Store, body: NewSeason) -> SeasonDetail:
    season = Season(
        id=body.id,
        name=body.name or body.id,
        timezone=body.timezone,
        rules=body.rules or DEFAULT,
        rules_chosen=body.rules is not None,
        relegation=body.relegation,
        stages=tuple(stage.record() for stage in body.stages),
        league=body.league,
        edition=body.edition,
        tier=body.tier,
    )
    season = joined(store, None, _with_previous(store, season, body))
    create(store, season, [Team(n, name) for n, name in enumerate(body.teams, 1)])
    return season_detail(seasons.read_records(store, season.id))


@routes.get(SEASON, ANYONE)
@if_changed
def read_season(store: Store, season: str) -> SeasonDetail:
    return season_detail(seasons.read_records(store, season))


@routes.patch(SEASON, SECRETARY, if_match=True)
def change_season(store: Store, caller: Author, season: str, body: SeasonPatch) -> SeasonDetail:
    """New rules re-rank the table. A null `relegation` goes back to the rules' own zone."""

    def plan(before: Records) -> Changes:
        if before.season.timezone and "timezone" in body.given() and body.timezone is None:
            require_no_bare_dates(before)
        chosen = before.season.rules_chosen or body.rules is not None
        changed = replace(before.season, **body.given(), rules_chosen=chosen)
        changed = joined(store, before.season, _with_previous(store, changed, body))
        return (
            Changes(season=changed)
            if body.stages is None
            else restaged(before, changed, body.stages)
        )

    amend(store, season, caller, plan, seasons.read_records)
    return season_detail(seasons.read_records(store, season))


@routes.delete(SEASON, OPERATOR, if_match=True)
def delete_season(store: Store, season: str) -> None:
    """Its pools keep their picks and points."""
    seasons.delete_season(store, season, versions_seen())
    drop_broken_links(store)


def _with_previous(store: Store, season: Season, body: NewSeason | SeasonPatch) -> Season:
    if "previous" not in body.model_fields_set:
        return season
    link = link_to(store, season, body.previous) if body.previous else None
    return replace(season, previous=link, previous_chosen=True)
