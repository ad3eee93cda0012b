"""Import a file of several divisions. All are checked before any is written."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from scoreline_shared.messages import Fault, Message
from scoreline_shared.names import clean_name
from scoreline_shared.problems import InvalidFile, Problem
from scoreline_shared.storage.store import Store
from scoreline_shared.team_names import UnknownTeams, team_key
from scoreline_table.access import Author
from scoreline_table.imports.importing import import_listing
from scoreline_table.imports.listing import Listing
from scoreline_table.imports.models import ImportOptions, ImportReport
from scoreline_table.imports.readers.parts import ManySeasons
from scoreline_table.imports.readers.recognise import read_for
from scoreline_table.imports.report import question_in
from scoreline_table.leagues.making import new_season
from scoreline_table.leagues.models import ImportedPart, LeagueImportOptions, LeagueImportReport
from scoreline_table.leagues.placing import CUP, SKIP, place_parts, split_by_teams
from scoreline_table.leagues.steps import one_by_one
from scoreline_table.records.leagues import Edition, label_of_years, short_name
from scoreline_table.records.season import Records, Season
from scoreline_table.seasons.joining import require_room
from scoreline_table.seasons.secretaries import require_secretary_of
from scoreline_table.storage.commit import create
from scoreline_table.storage.seasons import read_records


@dataclass(frozen=True)
class _Part:
    label: str | None
    listing: Listing
    season: Season
    is_new: bool = False


def import_league(
    store: Store,
    league: str,
    edition: Edition,
    upload: bytes,
    options: LeagueImportOptions,
    author: Author,
    taken: set[str],
) -> LeagueImportReport:
    """`edition` has no label if the file is to give it one. `taken` are the season ids in use."""
    seasons = [read_records(store, each.id) for each in edition.seasons]
    found = _read(upload, options, seasons)
    if isinstance(found, Listing):
        listings = split_by_teams(found, seasons)
        parts = [_Part(None, listings[it.id], it) for it in edition.seasons if it.id in listings]
        left_out = []
    else:
        edition = replace(edition, label=edition.label or _years_of(list(found.values())))
        parts = _placed(found, edition, seasons, options, taken)
        left_out = [label for label in found if all(label != part.label for part in parts)]
    new = [part.season for part in parts if part.is_new]
    require_room(edition.seasons, len(new))
    require_secretary_of(part.season for part in parts if not part.is_new)

    reports = _check(store, parts, options, author)
    if not options.dry_run:
        reports = _write(store, parts, options, author)
    answers = [
        ImportedPart(
            part=part.label,
            season=part.season.id,
            name=short_name(part.season),
            tier=part.season.tier,
            report=report.model_copy(update={"new_season": part.is_new}),
        )
        for part, report in zip(parts, reports, strict=True)
    ]
    return LeagueImportReport(
        league=league,
        edition=edition.label,
        secretaries_from={it.id: [s.id for s in edition.core] for it in new if not options.dry_run},
        dry_run=options.dry_run,
        parts=sorted(answers, key=lambda each: (each.tier is None, each.tier)),
        left_out=left_out,
    )


def _read(
    upload: bytes, options: ImportOptions, seasons: list[Records]
) -> Listing | dict[str, Listing]:
    """Each part by its label, or the whole file if it has only one."""
    # The reader goes by a season's zone, dates and last columns, and here by all the divisions'.
    first = max(
        (it.season for it in seasons), key=lambda s: bool(s.columns), default=Season("", "")
    )
    fixtures = (each for season in seasons for each in season.fixtures.values())
    known = Records(first, fixtures=dict(enumerate(fixtures)))

    def read(part: str | None) -> Listing:
        return read_for(known, upload, options.model_copy(update={"part": part}))

    try:
        whole = read(options.part)
        return {options.part: whole} if options.part else whole
    except ManySeasons as many:
        if options.part:
            raise
        labels = many.members["parts"]
    require_room((), len(labels))
    return {label: read(label) for label in labels}


def _years_of(listings: list[Listing]) -> str:
    """A season that begins from July to December is taken to run into the next year."""
    days = [match.day for each in listings for match in each.matches if match.day]
    first = min(days, default=datetime.now(UTC).date())
    last = max(days, default=first)
    return label_of_years(first.year, max(last.year, first.year + (first.month >= 7)))


def _placed(
    found: dict[str, Listing],
    edition: Edition,
    seasons: list[Records],
    options: LeagueImportOptions,
    taken: set[str],
) -> list[_Part]:
    known, parts = {each.id: each for each in edition.seasons}, []
    for label, where in place_parts(found, seasons, options.division).items():
        if where in known:
            parts.append(_Part(label, found[label], known[where]))
        elif where != SKIP:
            try:
                name = clean_name(label)
            except Fault as fault:
                raise InvalidFile("league.in", division=label, cause=fault.message) from None
            ids = taken | {part.season.id for part in parts}
            season = new_season(edition, name, None if where == CUP else int(where), ids)
            parts.append(_Part(label, found[label], season, is_new=True))
    if not parts:
        raise InvalidFile("league.all-skipped")
    return parts


def _check(
    store: Store, parts: list[_Part], options: LeagueImportOptions, author: Author
) -> list[ImportReport]:
    """Unknown names are asked about together, as one answer may add teams to every division."""
    reports, unknown = [], []
    for part in parts:

        def read(store: Store, season: str, part: _Part = part) -> Records:
            return Records(part.season) if part.is_new else read_records(store, season)

        trial = _options_for(part, options, dry_run=True)
        try:
            report = import_listing(store, part.season.id, part.listing, trial, author, read)
            if report.needs_answer and not options.dry_run:
                raise question_in(report)
            reports.append(report)
        except UnknownTeams as problem:
            unknown.append(_named(problem, part))
        except Problem as problem:
            raise _named(problem, part) from None
    if unknown:
        raise UnknownTeams("alias.unknown-teams", sentences=[it.message for it in unknown]).adding(
            unknown=[name for each in unknown for name in each.members["unknown"]],
            teams=[name for each in unknown for name in each.members["teams"]],
            may_be_marks=all(each.members.get("may_be_marks") for each in unknown),
        )
    return reports


def _write(
    store: Store, parts: list[_Part], options: LeagueImportOptions, author: Author
) -> list[ImportReport]:
    """New seasons come last, as their secretary is appointed only once the request has succeeded.

    All of them are made before any is filled, so a repeat knows a first file that broke off.
    """
    reports: dict[str, ImportReport] = {}
    with one_by_one(store) as saved:

        def fill(part: _Part) -> None:
            id_, own = part.season.id, _options_for(part, options, dry_run=False)
            reports[id_] = import_listing(store, id_, part.listing, own, author, read_records)
            saved.append(part.season)

        new = [part for part in parts if part.is_new]
        for part in (part for part in parts if not part.is_new):
            fill(part)
        for part in new:
            create(store, part.season, [], author)
        for part in new:
            fill(part)
    return [reports[part.season.id] for part in parts]


def _options_for(part: _Part, options: ImportOptions, *, dry_run: bool) -> ImportOptions:
    """Only the aliases of this part's own names."""
    names = {team_key(name) for match in part.listing.matches for name in match.teams}
    own = [
        alias
        for alias in options.alias
        if "=" not in alias
        or any(team_key(alias[:n]) in names for n, sign in enumerate(alias) if sign == "=")
    ]
    return options.model_copy(update={"alias": own, "dry_run": dry_run})


def _named(problem: Problem, part: _Part) -> Problem:
    named = problem.copy()
    named.message = Message("league.in", division=short_name(part.season), cause=problem.message)
    return named
