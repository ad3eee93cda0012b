"""Tell what an import of picks did, or would do."""

from collections import Counter

from scoreline_predictions.imports.listing import Listing
from scoreline_predictions.imports.matching import Matching
from scoreline_predictions.imports.models import PicksImportReport, ReportedPick
from scoreline_predictions.picks.models import FinalScore
from scoreline_predictions.picks.sheet_models import CheckedSheet, WeighedPick
from scoreline_predictions.picks.store import Score
from scoreline_predictions.pools.models import Predictor
from scoreline_shared.messages import Message, noted, quoted
from scoreline_shared.sheets.notes import alias_notes, listed, skipped_notes


def report_on(
    listing: Listing,
    matching: Matching,
    sheet: CheckedSheet,
    players: dict[str, Predictor | None],
    *,
    pool: str,
    new_pool: bool,
    dry_run: bool,
) -> PicksImportReport:
    fixtures = (matching.fixtures[pick.match] for pick in listing.picks)
    rounds = sorted({fixture.round for fixture in fixtures if fixture.round})
    predictors = [
        Message("picks-note.predictor", name=each.name, kind=each.kind)
        for each in sheet.new_predictors
    ]
    names = [Message("picks-note.name", name=n, team=team) for n, team in matching.read_as.items()]
    names += [Message("picks-note.name", name=n, team=p.name) for n, p in players.items() if p]
    changes = [each for each in sheet.to_save if each.old or each.joker_from]
    added = sum(each.old is None for each in sheet.to_save)
    late = sum(each.late for each in sheet.to_save)
    coming = Counter(each.predictor.name for each in sheet.coming)
    notes = [
        *listing.notes,
        *listed("picks-note.rounds", rounds),
        *listed("picks-note.new-predictors", predictors),
        *listed("picks-note.names-read", names),
        *alias_notes(matching.new_aliases),
        *listed("picks-note.set-aside", [quoted(heading) for heading in listing.set_aside]),
        *skipped_notes(listing.skipped),
        *listed("picks-note.kept", _whose([e for e in sheet.kept if not e.predictor.automatic])),
        *listed("picks-note.coming", _counted(sheet.coming, automatic=False)),
        *listed("picks-note.automatic", _counted([*sheet.kept, *sheet.coming], automatic=True)),
    ]
    for reason, left in sheet.jokers_left.items():
        notes += listed("picks-note.jokers-left", _whose(left), reason=Message(reason))
    if listing.mapped:
        notes.append(Message("picks-note.columns", columns=list(listing.mapped)))
    if new_pool and sheet.has_jokers:
        notes.append(Message("picks-note.jokers-on"))
    if late:
        notes.append(Message("picks-note.late", count=late))
    return PicksImportReport(
        added=added,
        changed=len(sheet.to_save) - added,
        unchanged=sheet.unchanged,
        skipped=len(listing.skipped) + len(sheet.kept) + len(sheet.coming),
        late=late,
        **noted(notes),
        dry_run=dry_run,
        pool=pool,
        new_pool=new_pool,
        format=listing.format,
        rounds=rounds,
        new_predictors=[each.name for each in sheet.new_predictors],
        new_aliases=matching.new_aliases,
        read_as=matching.read_as,
        players_read_as={name: each and each.name for name, each in players.items()},
        changes=[_reported(each) for each in changes],
        kept=[_reported(each) for each in sheet.kept],
        coming=coming,
        set_aside=listing.set_aside,
        skipped_rows=listing.skipped,
        sheet=listing.sheet if dry_run else None,
    )


def _whose(picks: list[WeighedPick]) -> list[Message]:
    return [
        Message("picks-note.pick", name=each.predictor.name, fixture=each.pick.fixture.title)
        for each in picks
    ]


def _counted(picks: list[WeighedPick], *, automatic: bool) -> list[Message]:
    names = Counter(each.predictor.name for each in picks if each.predictor.automatic == automatic)
    return [Message("picks-note.member", name=name, count=n) for name, n in names.items()]


def _reported(each: WeighedPick) -> ReportedPick:
    def score(goals: Score) -> FinalScore:
        return FinalScore(home_score=goals[0], away_score=goals[1])

    pick = each.pick
    return ReportedPick(
        line=pick.match.line,
        predictor=each.predictor.name,
        fixture=pick.fixture.id,
        home=pick.fixture.home,
        away=pick.fixture.away,
        before=score(each.old) if each.old else None,
        in_file=score(pick.score),
        gains_joker=each.gains_joker,
        joker_from=each.joker_from.title if each.joker_from else None,
    )
