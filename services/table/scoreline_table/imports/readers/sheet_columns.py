"""What the columns of a sheet of fixtures hold: by their headings, and then by their cells."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from scoreline_shared.sheets.dates import is_date, parse_clock
from scoreline_shared.sheets.headings import HEADINGS, header_key
from scoreline_shared.sheets.layout import Columns, Layout
from scoreline_shared.sheets.limits import MAX_MAPPED_COLUMNS, MAX_TITLE_ROWS
from scoreline_shared.sheets.matches import has_sides
from scoreline_shared.sheets.rows import UNCOMPUTED, Row
from scoreline_shared.sheets.tables import Table
from scoreline_shared.sheets.values import (
    is_blank,
    is_date_or_time,
    is_score,
    named_round,
    split_match,
)
from scoreline_table.imports.readers.sheet_rows import is_export
from scoreline_table.imports.readers.sheet_stages import EXPORT_ONLY
from scoreline_table.imports.readers.sheet_types import column_of_types
from scoreline_table.imports.readers.sides import visitors_and_hosts
from scoreline_table.imports.readers.statuses import named_state

_SURE = HEADINGS | {
    "home_score": HEADINGS["home_score"] + ", h",
    "away_score": HEADINGS["away_score"] + ", a",
    "walkover": "walkover",
    "timezone": "timezone, tz",
    "stage": "stage, phase, type, match type",
    "side": "h/a, h/a/n, h or a, home/away, home or away, heim/auswärts, local/visitante, "
    "casa/fuera, casa/fora, dom/ext, domicile/extérieur, casa/trasferta, thuis/uit",
    "group": "group, pool, gruppe, grupo",
    "number": "number, match number, match no, game number, game no, no, nr, num",
    "extra_time": "extra time, aet, after extra time",
    "penalties": "penalties, pens, shoot-out, pso",
    "country": "country",
    "division": "div, division, league, competition",
    "season": "season, saison",
    "venue": "venue, ground, pitch, location, stadium, venue name, spielort, spielstätte, stadion, "
    "sportplatz, platz, estadio, campo, cancha, sede, lugar, stade, terrain, lieu, stadio, "
    "impianto, luogo, sportpark, accommodatie, locatie, veld, field, court",
    "notes": "status / notes",
}
# These mean other things too, as HT does. One counts only for a field that no sure heading names,
# and only if its cells bear it out.
_LIKELY = {
    "home": "ht, equipo 1, équipe 1, squadra 1, mannschaft 1, time 1, ploeg 1, gastgeber",
    "away": "at, guest, guests, equipo 2, équipe 2, squadra 2, mannschaft 2, time 2, ploeg 2, "
    "visita, fuera, fuori, gäste",
    "match": "begegnung, paarung, partie, encuentro, jogo, partida, confronto, rencontre, partita, "
    "incontro, gara, wedstrijd",
    "score": "endstand, tore, marcador, placar, punteggio, eindstand, stand, res",
    "round": "runde, rodada, ronda, semana, semaine, turno, speelronde, speeldag, ronde",
    "date": "date utc, inicio, spieldatum, termin, fecha y hora, fecha hora, data hora, "
    "data e hora, date et heure, data e ora, speeldatum, wedstrijddatum, "
    "datum tijd, dia, tag, jour, giorno",
    "time": "anstoß, anpfiff, beginn, horario, horaire, coup d'envoi, orario, tijd, aanvang, "
    "aanvangstijd, tijdstip",
    "status": "estado, statut, stato, situação",
    "division": "division name, league name, divisão, divisione, divisie, staffel, spielklasse, "
    "comp, liga, ligue, lega, klasse, afdeling, reeks, série, wettbewerb, competición, competição, "
    "competizione, competitie, championnat, campionato, campeonato, categoría, catégorie, "
    "torneo, torneio",
    "season": "temporada, stagione, seizoen",
    "played": "played, finished, gespielt, jugado, jogado, joué, giocata, gespeeld",
}
_LIKELY_KEYS = {header_key(word) for words in _LIKELY.values() for word in words.split(",")}

LAYOUT = Layout(
    {
        name: ", ".join(each[name] for each in (_SURE, _LIKELY) if name in each)
        for name in _SURE | _LIKELY
    }
    | {column: column for column in EXPORT_ONLY},
    is_header=lambda columns: has_sides(columns) or ("match" in columns and len(columns) > 1),
    needs="import.columns",
    choices=(
        *("home", "away", "match", "score", "home_score", "away_score", "date", "time", "round"),
        *("venue", "division", "status", "stage", "group", "side"),
    ),
    is_ours=is_export,
    takes_bad_rows=True,
)

# In a column that says whether a match was played.
NOT_PLAYED = {"false", "no", "n", "0", "falsch", "nein", "falso", "nao", "faux", "non", "nee"}

# Who won, as a column beside the score has it.
WINNERS = {
    **dict.fromkeys(("h", "1", "home", "homewin"), 1),
    **dict.fromkeys(("d", "x", "draw"), 0),
    **dict.fromkeys(("a", "2", "away", "awaywin"), -1),
}


def _is_time(text: str) -> bool:
    with suppress(ValueError):
        return parse_clock(text) is not None
    return is_date(text)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


_BORNE_OUT: dict[str, Callable[[str], object]] = {
    "home": _has_letters,
    "away": _has_letters,
    "match": lambda text: split_match(text) or visitors_and_hosts(text),
    "score": lambda text: re.match(r"[0-9]+ ?[-:x\u2013] ?[0-9]", text),
    "round": lambda text: text.isdigit() or named_round(text),
    "date": is_date,
    "time": _is_time,
    "status": named_state,
    "played": lambda text: header_key(text) in NOT_PLAYED,
}


def settled(table: Table, rows: list[Row]) -> Table:
    """With each doubtful column kept, dropped or given to another field."""
    columns = {name: kept for name in table.columns if (kept := _believed(table, name, rows))}
    # In Portuguese, "Local" beside "Mandante" is the venue.
    home, away = columns.get("home", []), columns.get("away", [])
    if len(home) > len(away) == 1 and table.heading(home[-1]) == "local":
        columns.setdefault("venue", [home[-1]])
        columns["home"] = home[:-1]
    if not (has_sides(columns) or "match" in columns):
        raise table.header.refusal("import.no-team-columns")
    table = replace(table, columns=columns)
    _refuse_a_second_block(table)
    if "stage" not in columns:
        _keep(columns, "stage", column_of_types(table, rows))
    if goals := _goal_columns(table, rows) or _under_a_merged_heading(table, rows):
        for name in ("home", "away", "score"):
            _keep(columns, name, [i for i in columns.get(name, []) if i not in goals])
        for name, index in zip(("home_score", "away_score"), goals, strict=True):
            columns.setdefault(name, [index])
    elif between := _between_the_teams(table, rows):
        columns["score"] = [*between, *columns.get("score", [])]
    scores = columns.get("score", [])
    letters = [i for i in scores if i not in table.mapped and _holds_winners(rows, i)]
    if letters and (goals or letters != scores):
        _keep(columns, "score", [i for i in scores if i not in letters])
        columns["winner"] = letters
    return table


def refuse_unread_kickoffs(table: Table, rows: list[Row], *, has_dates: bool) -> None:
    """For a sheet that gave no times. Without its dates and times, picks would lock wrongly."""

    def is_missed(text: str) -> bool:
        if has_dates:
            return re.fullmatch(r"([01][0-9]|2[0-3])[:h][0-5][05](:00| Uhr)?", text) is not None
        return is_date_or_time(text) if text.isdigit() else is_date(text)

    known = {column for columns in table.columns.values() for column in columns}
    for column in sorted(set(range(MAX_MAPPED_COLUMNS)) - known):
        texts = list(_texts(rows[:MAX_TITLE_ROWS], column))
        if texts and all(map(is_missed, texts)):
            cell = next(row.cell(column) for row in rows if row.cell(column).text)
            raise cell.refusal("cell.unread-kickoff")


def _refuse_a_second_block(table: Table) -> None:
    """Where a person named the first of two lists that stand side by side."""
    sides = {table.heading(i) for i, name in table.mapped.items() if name in ("home", "away")}
    for column in table.other_columns() if sides else ():
        if table.heading(column) in sides - {""}:
            raise table.header.cell(column).refusal("cell.twin-columns")


def _keep(columns: Columns, name: str, indexes: list[int]) -> None:
    if indexes:
        columns[name] = indexes
    else:
        columns.pop(name, None)


def _texts(rows: list[Row], column: int) -> Iterator[str]:
    cells = (row.values[column].strip() for row in rows if column < len(row.values))
    return (text for text in cells if text and text != UNCOMPUTED and not is_blank(text))


def _believed(table: Table, name: str, rows: list[Row]) -> list[int]:
    indexes = table.columns[name]
    sure = [i for i in indexes if i in table.mapped or table.heading(i) not in _LIKELY_KEYS]
    if sure or name not in _BORNE_OUT:
        return sure or indexes[:1]
    return [i for i in indexes if any(map(_BORNE_OUT[name], _texts(rows, i)))][:1]


def _holds_winners(rows: list[Row], column: int) -> bool:
    texts = set(_texts(rows, column))
    letters = {text for text in texts if header_key(text) in WINNERS}
    return bool(letters) and all(map(named_state, texts - letters))


def _between_the_teams(table: Table, rows: list[Row]) -> list[int]:
    """The column that has "v" until there is a score."""
    columns = table.columns
    if not has_sides(columns) or columns["away"][0] != columns["home"][0] + 2:
        return []
    between = columns["home"][0] + 1
    if between in table.mapped or table.heading(between) not in ("", "v", "vs", "x"):
        return []
    has_other = any(is_score(it) for i in columns.get("score", []) for it in _texts(rows, i))
    is_result = (
        is_score(text.split(" (")[0]) or named_state(text) for text in _texts(rows, between)
    )
    return [between] if not has_other and any(is_result) else []


def _goal_columns(table: Table, rows: list[Row]) -> list[int]:
    """The home side's and the away side's, or none."""
    columns = table.columns
    given = [columns[field][0] for field in ("home_score", "away_score") if field in columns]
    if len(given) == 2:
        return given
    if given:
        raise table.header.cell(given[0]).refusal("cell.one-goals-column")
    scores = columns.get("score", [])[:2]
    if len(scores) == 2 and len({table.heading(i) for i in scores}) == 1:
        away_first = has_sides(columns) and columns["away"][0] < columns["home"][0]
        return scores[::-1] if away_first else scores
    if not scores and has_sides(columns) and len(columns["home"]) == len(columns["away"]) == 2:
        seconds = [columns["home"][1], columns["away"][1]]
        is_twin = table.heading(seconds[0]) == table.heading(columns["home"][0])
        if is_twin or any(text.isdigit() for text in _texts(rows, seconds[0])):
            return seconds
    return []


def _under_a_merged_heading(table: Table, rows: list[Row]) -> list[int]:
    """One heading, "Score", over a cell for each side's goals and perhaps a dash between them."""
    columns = table.columns
    if "score" not in columns or (has_sides(columns) and columns["away"] < columns["home"]):
        return []
    first = columns["score"][0]
    for second in (first + 1, first + 2):
        if table.header.cell(second).text or second in table.mapped:
            break
        if any(row.cell(first).text.isdigit() and row.cell(second).text.isdigit() for row in rows):
            return [first, second]
    return []
