"""Enter a round's results on one screen."""

from datetime import UTC, datetime

from flask import Response, render_template, request

from scoreline_gateway.api.answers import Answer
from scoreline_gateway.api.visitor import Visitor
from scoreline_gateway.pages.base.forms import Form, marking
from scoreline_gateway.pages.base.notices import done
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.wording import counted
from scoreline_gateway.pages.league import rounds
from scoreline_gateway.pages.league.parts import brief_table, read_season
from scoreline_gateway.pages.limits import FIXTURES_ON_A_PAGE
from scoreline_gateway.pages.operate import captains, doubts, scoresheet, ties, waiting
from scoreline_gateway.pages.operate.access import SEASON_PAGES, SECRETARY
from scoreline_shared.problems import Changed, Conflict, InvalidInput

pages = Pages(SEASON_PAGES)

_OVERDUE = "overdue"


@pages.page("", SECRETARY)
def results(season: str) -> str:
    found, now = read_season(season), datetime.now(UTC)
    fixtures = Visitor().get(f"/seasons/{season}/fixtures")["fixtures"]
    overdue = rounds.in_order([f for f in fixtures if scoresheet.is_overdue(f, now)])
    wanted, touched = request.args.get("round"), scoresheet.touched_rows(Form(request.form))
    chosen = _OVERDUE if wanted == _OVERDUE else rounds.chosen_round(wanted, found)
    listed = overdue if wanted == _OVERDUE else rounds.of_round(fixtures, chosen)
    shown = listed[(_page() - 1) * FIXTURES_ON_A_PAGE :][:FIXTURES_ON_A_PAGE]
    # A refused form keeps what was typed, also in a row that has left this list meanwhile.
    shown += [f for f in fixtures if f["uid"] in touched and f not in shown]
    return render_template(
        "operate/results.html",
        season=found,
        chosen=chosen,
        others=[(_OVERDUE, f"Overdue ({len(overdue)})"), *rounds.other_choices(fixtures)],
        fixtures=rounds.in_order(shown),
        has_fixtures=bool(fixtures),
        overdue={f["id"] for f in overdue},
        touched=touched,
        near={f["id"] for f in shown if scoresheet.suits_the_touchline(f, now)},
        table=None if _is_knockout(shown) else brief_table(found),
        paging=(_page(), len(listed), FIXTURES_ON_A_PAGE),
        shown_score=scoresheet.shown_score,
        takes_a_score=scoresheet.takes_a_score,
        ties=ties,
        deciders=ties.deciders(found, fixtures),
        waiting=waiting.items(found, fixtures),
        disputes=waiting.disputes(fixtures),
        reported=Visitor().get(f"/seasons/{season}/reports"),
        report_key=captains.report_key,
    )


results.form("settle")(waiting.settle)
results.form("accept")(captains.accept_report)


@results.form("results")
def save_results(form: Form, season: str) -> Response:
    path, found = f"/seasons/{season}/fixtures", read_season(season)
    listed = Visitor().get(path)
    deciders = ties.deciders(found, listed["fixtures"])
    entries = scoresheet.read_entries(form, listed["fixtures"], deciders)
    if not entries:
        return done("Nothing had changed.")
    scoring = [entry.fixture for entry in entries if entry.result]
    doubts.ask_about_results(form, scoring, found["timezone"])
    api = Visitor().matching(f'"{listed["version"]}"')
    answers, overtaken, refused = [], [], {}
    for entry in entries:
        try:
            answers.append(_save(api, f"{path}/{entry.fixture['id']}/result", entry))
        except Changed:
            overtaken.append(entry)
        except (Conflict, InvalidInput) as refusal:
            refused[f"row-{entry.fixture['uid']}"] = refusal.message
    if overtaken:
        refused |= scoresheet.overtaken(overtaken, Visitor().get(path)["fixtures"])
    if refused:
        raise marking("form.results-part-saved", refused)
    later = " Pools will be scored shortly." if answers and answers[-1].status != 200 else ""
    sequel = ties.sequel([answer.json() for answer in answers])
    return done(f"Saved {counted(len(entries), 'result')}.{later}{sequel}")


def _save(api: Visitor, result: str, entry: scoresheet.Entry) -> Answer:
    if not entry.result:
        return api.send("DELETE", result)
    status = "awarded" if entry.fixture["status"] == "awarded" else "finished"
    return api.send("PUT", result, ties.as_body(entry.result) | {"status": status})


def _is_knockout(fixtures: list[rounds.Fixture]) -> bool:
    return bool(fixtures) and all(fixture["knockout"] for fixture in fixtures)


def _page() -> int:
    return max(1, request.args.get("page", 1, int))
