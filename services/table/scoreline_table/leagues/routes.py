"""Read leagues, and work on all of a league's divisions at once."""

from flask import Response

from scoreline_shared.names import league_id
from scoreline_shared.problems import Conflict, InvalidInput, NotFound
from scoreline_shared.storage.store import Store
from scoreline_shared.web.routes import ANYONE, Routes, versioned
from scoreline_table.access import Author
from scoreline_table.leagues import making, rolling
from scoreline_table.leagues.importing import import_league
from scoreline_table.leagues.models import (
    AddedDivision,
    Division,
    DryRun,
    EditionAnswer,
    LeagueAnswer,
    LeagueImportOptions,
    LeagueImportReport,
    LeagueList,
    LeagueRollOver,
    NewDivision,
    OneLeague,
    RolledLeague,
)
from scoreline_table.leagues.promotion import propose
from scoreline_table.leagues.steps import one_by_one
from scoreline_table.records.leagues import Edition, League, short_name
from scoreline_table.seasons.joining import require_room
from scoreline_table.seasons.past import Catalogue
from scoreline_table.seasons.secretaries import LEAGUE_SECRETARY, require_secretary_of
from scoreline_table.storage.commit import commit, create
from scoreline_table.storage.seasons import read_outline, read_records, retrying

routes = Routes()
LEAGUE = "/leagues/<slug:league>"


@routes.get("/leagues", ANYONE, answer=LeagueList)
def list_leagues(store: Store) -> Response:
    """A league is there for as long as a season names it."""
    known = Catalogue(store)
    return versioned(
        lambda: known.version,
        lambda: LeagueList(
            version=known.version, leagues=[_answer(known, it) for it in known.leagues.values()]
        ),
    )


@routes.get(LEAGUE, ANYONE, answer=OneLeague)
def read_league(store: Store, league: str) -> Response:
    known = Catalogue(store)
    found = _find(known, league)
    return versioned(
        lambda: known.version,
        lambda: OneLeague(version=known.version, **dict(_answer(known, found))),
    )


@routes.post(f"{LEAGUE}/imports", LEAGUE_SECRETARY)
def import_divisions(
    store: Store, caller: Author, league: str, query: LeagueImportOptions, upload: bytes
) -> LeagueImportReport:
    """Import every part of a file into its division. Makes the league if it is new."""
    known = Catalogue(store)
    if found := known.leagues.get(league):
        edition = _edition(known, found, query.edition)
    else:
        if league_id(query.name or league) != league:
            raise InvalidInput.at("name", "league.other-id", id=league_id(query.name or league))
        edition = Edition(query.name or league, query.edition or "", ())
    return import_league(store, league, edition, upload, query, caller, set(known.versions))


@routes.post(f"{LEAGUE}/seasons", LEAGUE_SECRETARY, status=201)
def add_division(store: Store, caller: Author, league: str, body: NewDivision) -> AddedDivision:
    """Add a cup for the teams of every division, or a further division."""
    known = Catalogue(store)
    edition = _edition(known, _find(known, league), body.edition)
    require_room(edition.seasons, 1)
    divisions = [read_outline(store, each.id) for each in edition.divisions]
    season, teams = making.added(edition, divisions, body, known.versions)
    create(store, season, teams, caller)
    return AddedDivision(
        league=league,
        edition=edition.label,
        secretaries_from={season.id: [each.id for each in edition.core]},
        season=season.id,
        name=short_name(season),
        tier=season.tier,
        teams=[team.name for team in teams],
    )


@routes.post(f"{LEAGUE}/roll-over", LEAGUE_SECRETARY)
def roll_league_over(
    store: Store, caller: Author, league: str, query: DryRun, body: LeagueRollOver
) -> RolledLeague:
    """Make every division's next season, with promotion and relegation. A repeat finishes it."""
    if not (body.edition or query.dry_run):
        raise InvalidInput.at("edition", "league.name-edition")
    return retrying(lambda: _roll_over(store, caller, league, body, dry_run=query.dry_run))


def _roll_over(
    store: Store, author: Author, league: str, wanted: LeagueRollOver, *, dry_run: bool
) -> RolledLeague:
    known = Catalogue(store)
    last, edition = rolling.editions_of(_find(known, league), wanted)
    require_secretary_of(last.divisions)
    divisions, made = ([read_records(store, s.id) for s in it.divisions] for it in (last, edition))
    proposal = propose(divisions)
    steps = rolling.plan(divisions, proposal, wanted, edition, made, known.versions)
    written = [(step, step.before) for step in steps if step.before]
    replaced = [before.season for step, before in written if step.replaces]
    # Until then, a failure may be why the caller is not their secretary.
    under_way = any(each.fixtures for each in made)
    require_secretary_of(edition.divisions if under_way else replaced)
    if not dry_run:
        if replaced and not wanted.redo:
            raise Conflict("league.made-otherwise", seasons=[each.name for each in replaced])
        if proposal.doubts and not wanted.checked and not made:
            raise Conflict("league.doubts", doubts=proposal.doubts)
        with one_by_one(store) as saved:
            for step, before in written:
                commit(store, before, step.changes, author)
                saved.append(before.season)
    heirs = [(step, before) for step, before in written if before.is_new or not under_way]
    return RolledLeague(
        league=league,
        edition=edition.label,
        secretaries_from={b.season.id: [s.answer.season] for s, b in heirs if not dry_run},
        dry_run=dry_run,
        after=last.label,
        made_before=bool(made),
        replaces=[each.id for each in replaced],
        divisions=[step.answer for step in steps],
        doubts=[each.document() for each in proposal.doubts],
        notes=[each.document() for each in proposal.notes],
    )


def _find(known: Catalogue, league: str) -> League:
    if league not in known.leagues:
        raise NotFound("league.missing", league=league)
    return known.leagues[league]


def _edition(known: Catalogue, league: League, label: str | None) -> Edition:
    """The one to change. It must be named while two are being played."""
    if label is None and len(on := known.editions_on(league)) > 1:
        raise InvalidInput.at("edition", "league.which-edition", editions=[it.label for it in on])
    edition = league.edition(label) if label else league.editions[-1]
    if edition is None:
        raise InvalidInput.at("edition", "league.no-edition", edition=label)
    require_secretary_of(edition.core)
    return edition


def _answer(known: Catalogue, league: League) -> LeagueAnswer:
    on = known.editions_on(league)
    editions = [
        EditionAnswer(
            edition=each.label,
            past=each not in on,
            seasons=[Division(season=s.id, name=short_name(s), tier=s.tier) for s in each.seasons],
        )
        for each in reversed(league.editions)
    ]
    current = known.current(league).label
    return LeagueAnswer(id=league.id, name=league.name, current=current, editions=editions)
