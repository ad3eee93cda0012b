"""A round in brief, as a page and as text for a group chat."""

from collections.abc import Iterator

from flask import render_template

from scoreline_gateway.origins import public_url
from scoreline_gateway.pages.base.routes import Pages
from scoreline_gateway.pages.base.wording import counted, figure, some_of
from scoreline_gateway.pages.play.visit import Answer, Place, PoolVisit
from scoreline_shared.ordinals import ordinal
from scoreline_shared.problems import Unauthenticated
from scoreline_shared.web.inputs import read_query
from scoreline_shared.web.routes import ANYONE

pages = Pages("/pools/<slug:pool>")


@pages.page("/recap", ANYONE)
def recap_page(pool: str) -> str:
    asked = read_query(Place).round
    try:
        visit = PoolVisit(pool)
    except Unauthenticated:
        # A chat app fetches the link as a stranger, and would show only "Sign in".
        return render_template("play/recap_closed.html", round=asked)
    rounds = visit.get("/rounds")
    played = [each["round"] for each in rounds["rounds"] if each["state"] != "waiting"]
    chosen = asked or max(played, default=None)
    recap = visit.get(f"/rounds/{chosen}/recap") if chosen else None
    if recap is None or recap["state"] == "waiting":
        return visit.render("play/recap.html", recap=None)
    title = f"{recap['round_name'] or f'Round {chosen}'} recap"
    told = {"winner": _winner(recap), "climb": _climb(recap), "call": _call(recap)}
    address = f"{public_url()}{visit.path}/recap?round={chosen}"
    lines = [f"{visit.pool['name']}: {title}", *_lines(recap, told), address]
    return visit.render(
        "play/recap.html",
        recap=recap,
        title=title,
        told=told,
        text="\n".join(lines),
        played=played,
        names=rounds["round_names"],
    )


def _lines(recap: Answer, told: dict[str, str]) -> Iterator[str]:
    yield told["winner"]
    if told["climb"]:
        yield f"Biggest climb: {told['climb']}"
    if told["call"]:
        yield f"Best call: {told['call']}"
    if recap["rivals"]:
        rivals = (f"{row['predictor']} {figure(row['points'])}" for row in recap["rivals"])
        yield f"To beat: {', '.join(rivals)}."


def _winner(recap: Answer) -> str:
    if recap["winner"]:
        return f"{recap['winner']} won with {counted(recap['points'], 'point')}."
    if joint := recap["joint_winners"]:
        names = some_of(joint["names"], joint["total"])
        return f"{names} shared the round with {counted(joint['points'], 'point')} each."
    if not recap["leaders"]:
        return "Nobody scored." if recap["state"] == "complete" else "Nobody has scored yet."
    best, *others = recap["leaders"]
    place = "joint top" if others and others[0]["points"] == best["points"] else "top"
    return f"{best['predictor']} is {place} so far with {counted(best['points'], 'point')}."


def _climb(recap: Answer) -> str:
    if not (climb := recap["climb"]):
        return ""
    before, after = climb["previous_position"], climb["position"]
    among = f" No one in the top {figure(climb['among'])} rose further." if climb["among"] else ""
    places = counted(before - after, "place")
    return f"{climb['predictor']}, up {places} from {ordinal(before)} to {ordinal(after)}.{among}"


def _call(recap: Answer) -> str:
    if not (call := recap["best_call"]):
        return ""
    home, away = call["result"]["home_score"], call["result"]["away_score"]
    match = f"{call['home']} {home}\N{EN DASH}{away} {call['away']}"
    what = (
        f"{match} exactly"
        if call["exact"]
        else f"the {'draw' if home == away else 'winner'} in {match}"
    )
    share = f"{figure(call['total'])} of {counted(call['picks'], 'pick')}"
    return f"{some_of(call['names'], call['total'])} had {what} ({share})."
