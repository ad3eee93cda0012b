"""Picks, players and their kinds, as people write them in a cell."""

import re
from collections.abc import Collection
from dataclasses import replace

from scoreline_predictions.imports.listing import KINDS, Listing
from scoreline_predictions.pools.models import Kind
from scoreline_shared.names import name_key
from scoreline_shared.sheets.headings import header_key, header_keys
from scoreline_shared.sheets.listed import NamedMatch
from scoreline_shared.sheets.rows import UNCOMPUTED, Cell
from scoreline_shared.sheets.values import (
    Score,
    is_date_or_time,
    is_score,
    plain,
    read_score,
)
from scoreline_shared.team_names import team_key

ACTUAL_SCORE = re.compile(
    r"\b(actual|results?|outcome|(final|official|real|correct|ht|ft) score|half.?time|full.?time"
    r"|(end)?ergebnis(se)?|halbzeit|r[eé]sulta(dos?|ts?|at)|risultat[oi]|(eind)?uitslag(en)?"
    r"|ruststand|(placar|marcador|score) (real|réel|final|oficial))\b"
    r"|^(res|erg\.?|ht|final|real|official)$"
)
ABOUT_THE_MATCH = re.compile(
    r"\b(points?|pts|totals?|date|time|deadline|kick.?off|punkte|puntos|pontos|punti|punten)\b"
    r"|^(venue|ground|stadium|location|pitch|referee|tv|notes?|comments?|remarks|no\.?|#"
    r"|id|vs?\.?|match (no\.?|number|id)|played( on)?|d[ií]a|tag|jour|giorno)$"
)

# What a spreadsheet makes of 2:1. Past 12, it is more likely a kickoff than a score.
_CLOCK = re.compile(r"(0?[0-9]|1[0-2]):(0[0-9]|1[0-2])(?::00)?( ?a\.? ?m\.?)?")
_TIME_OF_DAY = re.compile(r"(1[0-9]|2[0-3]):[0-5][05](:00)?|[0-9:]+ ?p\.? ?m\.?")
# As it is typed in a form: "2 a 1", "Oak 2-1 Elm", "2-1 to Oak" or, in a cup, "1-1 Wales".
_IN_WORDS = re.compile(
    r"(?:(?P<home>\D+) )?(?P<for>[0-9])(?: ?[-:x\u00d7] ?| (?:(?:to|zu|[aàv]) )?)(?P<against>[0-9])"
    r"(?:,? \(?(?:to |for )?(?P<team>[^()]+?)(?: win)?\)?)?"
)
_OUTCOMES = header_keys(
    "home, away, draw, tie, home win, away win, win, loss, lose, h, d, a, w, l, 1, x, 2, heim, "
    "heimsieg, unentschieden, auswärtssieg, local, empate, visitante, nul, n, pareggio, gelijkspel"
)
_KIND_WORDS: dict[Kind, frozenset[str]] = {
    "user": header_keys("player"),
    "expert": header_keys("pundit, analyst, experte, expertin, experto, especialista, esperto"),
    "ai": header_keys("bot, computer, supercomputer, model, ki, ia"),
    "guest": header_keys("celebrity, celeb, gast, invitado, convidado, invité, ospite"),
}
_WITH_KIND = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")


def read_pick(cell: Cell, match: NamedMatch) -> Score | None:
    text = plain(cell.text)
    if is_score(text):
        return read_score(cell)
    if clock := _CLOCK.fullmatch(text):
        return int(clock[1]) % 12 if clock[3] else int(clock[1]), int(clock[2])
    if (said := _IN_WORDS.fullmatch(text)) and _teams_agree(said, match):
        return int(said["for"]), int(said["against"])
    if text and is_outcome(text, match):
        raise cell.refusal("cell.outcome-only")
    return read_score(cell)


def _teams_agree(said: re.Match[str], match: NamedMatch) -> bool:
    """Whether the score has the home side first. Beside one team, it may have the winner first."""
    home, away, named = map(team_key, (match.home, match.away, said["team"] or ""))
    if said["home"]:
        return (team_key(said["home"]), named) == (home, away)
    lead = int(said["for"]) - int(said["against"])
    return not named or (named == home and lead >= 0) or (named == away and lead <= 0)


def is_outcome(text: str, match: NamedMatch) -> bool:
    return header_key(text) in _OUTCOMES or _names_a_side(text.removesuffix(" win"), match)


def _names_a_side(text: str, match: NamedMatch) -> bool:
    return team_key(text) in (team_key(match.home), team_key(match.away))


def may_be_a_pick(text: str) -> bool:
    """A spreadsheet may have made a date of every one of a player's picks."""
    return is_pick(text) or is_date_or_time(text) or text == UNCOMPUTED


def is_pick(text: str) -> bool:
    said = plain(text)
    in_words = _IN_WORDS.fullmatch(said)
    return is_score(said) or bool(_CLOCK.fullmatch(said) or (in_words and not in_words["team"]))


def are_picks(texts: Collection[str]) -> bool:
    return 2 * sum(map(is_pick, texts)) > len(texts) and not are_kickoffs(texts)


def may_head_picks(heading: str) -> bool:
    return not any(it.search(plain(heading)) for it in (ACTUAL_SCORE, ABOUT_THE_MATCH))


def is_pick_in_words(text: str) -> bool:
    return _IN_WORDS.fullmatch(plain(text)) is not None


def are_kickoffs(texts: Collection[str]) -> bool:
    times = sum(_TIME_OF_DAY.fullmatch(plain(text)) is not None for text in texts)
    return 2 * times > len(texts) and not all(map(is_score, texts))


def kind_called(text: str) -> Kind | None:
    key = header_key(text)
    return next((kind for kind in KINDS if key == kind or key in _KIND_WORDS[kind]), None)


def read_kind(cell: Cell) -> Kind | None:
    kind = kind_called(cell.text)
    if cell.text and kind is None:
        raise cell.refusal("cell.not-a-kind", kinds=[*KINDS])
    return kind


def without_kind(cell: Cell, listing: Listing, others: Collection[str]) -> tuple[Cell, Kind | None]:
    """The name and the kind in "Sam (pundit)".

    It stays whole if the pool has a predictor of that name, or if Sam is among `others`,
    which are the `name_key` of each name in the sheet.
    """
    found = _WITH_KIND.fullmatch(cell.text[:200])
    kind = kind_called(found[2]) if found else None
    if not (found and kind):
        return cell, None
    if header_key(found[2]) != kind and (
        listing.given.has_predictor(cell.text) or name_key(found[1]) in others
    ):
        return cell, None
    return replace(cell, text=found[1]), kind
