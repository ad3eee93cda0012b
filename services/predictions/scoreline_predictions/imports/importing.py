"""Check a file of picks against a pool, and only then write."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from scoreline_predictions.accounts.models import Caller
from scoreline_predictions.imports.answers import Deadlines, with_counting_answers
from scoreline_predictions.imports.limits import MAX_ALIASES_OF_POOL
from scoreline_predictions.imports.listing import Given, Listing
from scoreline_predictions.imports.matching import Matching, match_fixtures
from scoreline_predictions.imports.models import PicksImportOptions, PicksImportReport
from scoreline_predictions.imports.players import ADDRESS, TO_MAKE, Players
from scoreline_predictions.imports.readers.recognise import read_picks
from scoreline_predictions.imports.report import report_on
from scoreline_predictions.imports.unfinished import unfinished_until_done
from scoreline_predictions.keys import PoolKeys
from scoreline_predictions.organising.lifecycle import create_pool
from scoreline_predictions.organising.models import NewPool
from scoreline_predictions.picks.sheet_models import SheetPick
from scoreline_predictions.picks.sheets import Rows, check_sheet, save_sheet
from scoreline_predictions.pools.aliases import Aliases, read_aliases, save_aliases
from scoreline_predictions.pools.locks import locks_at
from scoreline_predictions.pools.models import Pool, Predictor
from scoreline_predictions.pools.rules import Rules
from scoreline_predictions.pools.store import read_again, season_of
from scoreline_predictions.seasons.copies import copy_of
from scoreline_predictions.seasons.models import SeasonCopy
from scoreline_predictions.seasons.table import TableService
from scoreline_shared.names import name_key
from scoreline_shared.problems import Forbidden, InvalidInput, LimitExceeded
from scoreline_shared.storage.store import Store
from scoreline_shared.team_names import team_key

_ADDRESSES_NAMED = 100


def import_file(
    store: Store,
    table: TableService,
    target: Pool | NewPool,
    caller: Caller,
    data: bytes,
    options: PicksImportOptions,
) -> PicksImportReport:
    pool = target if isinstance(target, Pool) else None
    me = caller.account.name if caller.account else None
    season = season_of(store, pool) if pool else copy_of(table.named_season(target.season))
    remembered = read_aliases(store, pool) if pool else Aliases()
    rows = Rows(store, pool, me)
    players = Players.of(rows, remembered, options)
    listing = read_picks(data, _given(options, season, remembered, players, rows))
    if pool:
        # A large file takes a while to read, and locks are judged by the present time.
        pool = target = read_again(store, pool)
        if not pool.manages:
            raise Forbidden("pool.handed-over")
        season = season_of(store, pool)
    read_as = players.read_in(listing)
    named = {name: predictor for name, predictor in read_as.items() if predictor}
    made = {name_key(name): each for name, each in named.items() if each.id != TO_MAKE}
    with _showing_the_sheet(listing):
        matching = match_fixtures(listing, season, options.alias, remembered.teams)
        learnt = Aliases(teams=matching.new_aliases, columns=listing.mapped)
        if len(players.learnt(remembered, listing) | learnt) > MAX_ALIASES_OF_POOL:
            raise LimitExceeded("picks-file.too-many-aliases", limit=MAX_ALIASES_OF_POOL)
        _refuse_addresses(listing, named, rows)
        deadlines = _deadlines(matching, season, pool, options)
        counting = with_counting_answers(listing, named, deadlines)
        sheet = check_sheet(
            Rows(store, pool, me, made),
            season,
            _sheet_picks(counting, matching, named),
            late=options.late,
            players=listing.players,
        )
    if not options.dry_run:
        with store.in_steps(near=PoolKeys(target.id).pool):
            if isinstance(target, NewPool):
                rules = {"joker": True} if sheet.has_jokers else {}
                target = create_pool(store, table, target.model_copy(update=rules), caller)
            with unfinished_until_done(store, target):
                save_sheet(store, target, season, sheet)
                if len(made) < len(named):
                    # The predictors that addresses mean have their ids only now.
                    players = Players.of(Rows(store, target, me), remembered, options)
                save_aliases(
                    store, target, remembered, players.learnt(remembered, listing) | learnt
                )
    return report_on(
        counting,
        matching,
        sheet,
        read_as,
        pool=target.id,
        new_pool=pool is None,
        dry_run=options.dry_run,
    )


def _given(
    options: PicksImportOptions,
    season: SeasonCopy,
    remembered: Aliases,
    players: Players,
    rows: Rows,
) -> Given:
    teams = [name for team in season.details.teams for name in (team.name, *team.aliases)]
    teams += [*remembered.teams, *(alias.partition("=")[0] for alias in options.alias)]
    return Given(
        options.predictor,
        options.kind,
        options.round,
        options.encoding,
        season.details.timezone,
        options.column,
        remembered.columns or (),
        frozenset(map(team_key, teams)),
        season.details.round_names,
        players.not_players,
        cache(lambda name: bool(rows.named([name]))),
    )


@contextmanager
def _showing_the_sheet(listing: Listing) -> Iterator[None]:
    """The cure for a refusal may be to read a column otherwise, or to leave it out."""
    try:
        yield
    except InvalidInput as problem:
        raise problem.adding(sheet=listing.sheet and listing.sheet.model_dump()) from None


def _refuse_addresses(listing: Listing, named: dict[str, Predictor], rows: Rows) -> None:
    """A form collects addresses, and a predictor's name is shown to the whole pool."""
    picks = {it.predictor: it for it in listing.picks if it.answer and ADDRESS.search(it.predictor)}
    known = rows.named(picks)
    if unknown := [name for name in picks if name not in named and name_key(name) not in known]:
        refusal = picks[unknown[0]].source.refusal("picks-file.address", address=unknown[0])
        raise refusal.adding(addresses=unknown[:_ADDRESSES_NAMED])


def _deadlines(
    matching: Matching, season: SeasonCopy, pool: Pool | None, options: PicksImportOptions
) -> Deadlines:
    rules = pool.rules if pool else Rules()
    fixtures = {fixture.id: fixture for fixture in matching.fixtures.values()}
    return Deadlines(
        {match: fixture.id for match, fixture in matching.fixtures.items()},
        {id_: locks_at(fixture, rules) for id_, fixture in fixtures.items()},
        options.timezone or season.details.timezone,
        options.dates,
        pool.now if pool else time.time(),
    )


def _sheet_picks(
    listing: Listing, matching: Matching, named: dict[str, Predictor]
) -> list[SheetPick]:
    """A name that was given to a predictor takes that predictor's kind too."""
    to_make = {name: each.name for name, each in named.items() if each.id == TO_MAKE}
    return [
        SheetPick(
            pick.source,
            to_make.get(pick.predictor, pick.predictor),
            None if pick.predictor in named else pick.kind,
            matching.fixtures[pick.match],
            matching.score(pick.match, pick.score),
            pick.joker,
        )
        for pick in listing.picks
    ]
