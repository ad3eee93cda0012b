"""What the columns of a sheet of picks hold, going by their headings."""

import re
from collections.abc import Mapping
from copy import copy
from itertools import product

from scoreline_predictions.imports.limits import MAX_FORM_COLUMNS
from scoreline_predictions.imports.listing import Teams
from scoreline_predictions.imports.readers.match_headings import (
    PICK_WORDS,
    match_heading,
    says_versus,
    team_of_goals,
)
from scoreline_shared.sheets.headings import HEADINGS, LONGEST_HEADING
from scoreline_shared.sheets.layout import Columns, Layout
from scoreline_shared.sheets.mapping import PICKS
from scoreline_shared.sheets.matches import has_sides
from scoreline_shared.sheets.rows import Row
from scoreline_shared.sheets.values import is_score, plain
from scoreline_shared.team_names import team_key

_MORE = {
    "home": "equipo 1, équipe 1, squadra 1, mannschaft 1, ploeg 1",
    "away": "equipo 2, équipe 2, squadra 2, mannschaft 2, ploeg 2",
    "match": "begegnung, paarung, partie, encuentro, jogo, partida, confronto, rencontre, partita, "
    "incontro, wedstrijd",
    "score": "endstand, marcador, placar, eindstand",
    "time": "anstoß, anpfiff, horario, horaire, orario, tijd, aanvang",
}


def _picks_of(sides: str) -> str:
    triples = product(PICK_WORDS.split(","), sides.split(), ("", "score", "goals"))
    return ", ".join(f"{word} {side} {of}, {side} {of} {word}" for word, side, of in triples)


_FIELDS = {name: f"{words}, {_MORE.get(name, words)}" for name, words in HEADINGS.items()} | {
    "predictor": "predictor, predictor name, player, player name, name, user, username, "
    "participant, entrant, tipster, tipper, member, who, spieler, teilnehmer, nombre, jugador, "
    "participante, nome, jogador, apostador, nom, joueur, pseudo, giocatore, partecipante, naam, "
    "speler, deelnemer, your name",
    "kind": "kind, predictor kind, type, role",
    "pick": f"{PICK_WORDS}, your pick, your prediction",
    "joker": "joker",
    "void": "void",
    "home_pick": _picks_of("home heim local casa mandante domicile thuis"),
    "away_pick": _picks_of("away gast visitante fora extérieur trasferta ospite uit"),
    # It is the round only if its cells bear that out.
    "likely_round": "runde, rodada, ronda, semana, semaine, turno, speelronde, speeldag, ronde",
    # Microsoft Forms fills the first of these only for an answer that was edited.
    "timestamp": "last modified time, zeitpunkt der letzten änderung, "
    "hora de la última modificación, hora da última modificação, "
    "heure de la dernière modification, ora ultima modifica, tijd van laatste wijziging, "
    "laatste wijzigingstijd, "
    "timestamp, zeitstempel, marca temporal, carimbo de data/hora, horodateur, horodatage, "
    "informazioni cronologiche, tijdstempel, completion time, fertigstellungszeit, "
    "hora de finalización, hora de conclusão, heure de fin, ora di completamento, "
    "tijd van voltooien, submitted, submitted at, submission date, submission time",
    "email": "email, email address, your email, e-mail-adresse, correo electrónico, "
    "dirección de correo electrónico, endereço de e-mail, adresse e-mail, adresse de messagerie, "
    "indirizzo email, posta elettronica, e-mailadres",
}
FIRST_NAME = re.compile(r"first ?name|vorname|prénom|voornaam|^nombre$|^nome$")
SURNAME = re.compile(r"last ?name|surname|nachname|apellido|sobrenome|cognome|achternaam|^nom$")
_ASKS_A_NAME = re.compile(
    r"\b((nick|user|sur|vor|nach|spitz|nutzer|benutzer)?name|nombre|apellidos?|(sobre|cog)?nome"
    r"|(pré)?nom|(voor|achter|gebruikers)?naam)[0-9]?\b|who are you"
)
_YOUR = re.compile(r"\b(your?|dein|ihr|tu|su|[st]eu|votre|ton|tuo|je|jouw|uw)\b")


def lists_matches(columns: Columns) -> bool:
    """Whether the matches go down the sheet. In a form they go across."""
    return has_sides(columns) or "match" in columns


def _asks_a_name(text: str) -> bool:
    return not says_versus(text) and _ASKS_A_NAME.search(plain(text[:LONGEST_HEADING])) is not None


class PicksLayout(Layout):
    """It also knows a form's header, in which the field `picks` has a column for each match."""

    _teams: Teams = frozenset()

    def knowing(self, teams: Teams) -> "PicksLayout":
        """With the season's teams, as a column of its goals has only its name."""
        layout = copy(self)
        layout._teams = teams
        return layout

    def columns(self, header: Row, mapped: Mapping[int, str] | None = None) -> Columns:
        columns = super().columns(header, mapped)
        if mapped and "timestamp" in columns:
            # Naming one of the timestamps that Microsoft Forms keeps must not lose the other.
            usual = super().columns(header).get("timestamp", [])
            if columns["timestamp"][0] in usual:
                columns["timestamp"] = [i for i in usual if mapped.get(i) in (None, "timestamp")]
        if lists_matches(columns) or len(header.values) > MAX_FORM_COLUMNS:
            return columns
        known = {index for indexes in columns.values() for index in indexes}
        rest = {i: text for i, text in enumerate(header.values) if text.strip() and i not in known}
        names = [i for i, text in rest.items() if _asks_a_name(text)]
        matches = [i for i in rest if i not in names and match_heading(rest[i], self._teams)]
        if len(matches) == 1 and re.fullmatch(r"\S+", rest[matches[0]]):
            # One word with a hyphen, such as a player's name in a title.
            matches = []
        teams = [i for i in rest if team_key(team_of_goals(rest[i], self._teams)) in self._teams]
        picks = sorted({*columns.get(PICKS, []), *matches, *(teams if len(teams) > 1 else [])})
        if not picks or any(map(is_score, rest.values())):
            return columns
        # Further on, a form may ask for the top scorer's name.
        names = [i for i in names if i < picks[0] or _YOUR.search(plain(rest[i]))]
        if picks[0] == 1 and not header.values[0].strip() and 0 not in known:
            names.append(0)
        if chosen := [i for i, name in (mapped or {}).items() if name == "predictor"]:
            is_first = FIRST_NAME.search(plain(header.cell(chosen[0]).text))
            names = [i for i, text in rest.items() if is_first and SURNAME.search(plain(text))]
        if names:
            columns["predictor"] = [*columns.get("predictor", []), *names]
        says_whose = columns.keys() & {"predictor", "email", "timestamp"}
        if says_whose or sum(says_versus(rest[i]) for i in matches) > 1:
            columns[PICKS] = picks
        return columns

    def rank(self, row: Row) -> int:
        """A title may pass for a form's header, which therefore yields to any other."""
        rank = super().rank(row)
        return rank and (rank + 1 if lists_matches(self.columns(row, self.mapped(row))) else 1)


LAYOUT = PicksLayout(
    _FIELDS,
    is_header=lambda columns: lists_matches(columns) or PICKS in columns,
    needs="picks-file.columns",
    is_ours=lambda row: {"predictor", "void"} <= set(row.values),
    choices=(
        *("predictor", "match", "home", "away", "pick", "home_pick", "away_pick", PICKS),
        *("round", "kind", "joker", "timestamp"),
    ),
)
