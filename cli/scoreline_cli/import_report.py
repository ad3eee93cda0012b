"""An import's answer, in words."""

from collections.abc import Mapping
from typing import Any

from scoreline_shared.messages import notes_of


def describe_import(target: str, report: Mapping[str, Any]) -> str:
    counts = (f"{report[kind]:,} {kind}" for kind in ("added", "changed", "unchanged", "skipped"))
    notes = (f"\n  {note}" for note in notes_of(report, "option"))
    return f"{target}: {', '.join(counts)}.{''.join(notes)}"


def describe_divisions(report: Mapping[str, Any]) -> str:
    lines = []
    for part in report["parts"]:
        place = f"tier {part['tier']}" if part["tier"] else "a cup"
        lines.append(describe_import(f"{part['name']} ({place}, {part['season']})", part["report"]))
    lines += [f"{part}: left out." for part in report["left_out"]]
    if report["secretaries"] != []:
        names = ", ".join(report["secretaries"] or ["none, as accounts could not be reached"])
        lines.append(f"Secretaries of the new seasons: {names}.")
    return "\n".join(lines)


def describe_pick(change: Mapping[str, Any]) -> str:
    new, old = change["in_file"], change["before"]
    scores = [new] if old in (None, new) else [old, new]
    text = " becomes ".join("{home_score}-{away_score}".format(**score) for score in scores)
    if change["gains_joker"]:
        text += ", with the joker" + (f" from {was}" if (was := change["joker_from"]) else "")
    return f"{change['predictor']}, {change['home']} v {change['away']}: {text}."
