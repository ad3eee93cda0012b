"""What people call the columns that sheets of fixtures and of picks have in common."""

import unicodedata
from itertools import product

LONGEST_HEADING = 100


def header_key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def header_keys(*lists: str) -> frozenset[str]:
    """Of headings that have commas between them."""
    return frozenset(header_key(heading) for each in lists for heading in each.split(","))


# In English, German, Spanish, Portuguese, French, Italian and Dutch: the words for the home side,
# the away side, a team, its name and goals, and those that may join two of them.
_LANGUAGES = (
    ("home host", "away visitor visiting guest", "team club", "name", "score goals", ""),
    ("heim", "gast auswärts auswaerts", "mannschaft team verein", "name", "tore ergebnis", ""),
    ("local casa", "visitante visita fuera", "equipo club", "nombre", "goles marcador", "de del"),
    (
        "mandante casa visitado visitada",
        "visitante fora",
        "time equipe equipa clube",
        "nome",
        "gols golos placar",
        "da de do",
    ),
    (
        "domicile dom recevant recevante locale",
        "extérieur extérieure ext visiteur visiteuse",
        "équipe club",
        "nom",
        "buts score",
        "à",
    ),
    ("casa ospitante", "trasferta ospite ospiti fuori", "squadra", "nome", "gol reti", "di in"),
    ("thuis", "uit bezoekers", "ploeg team club", "naam", "doelpunten score goals", ""),
)


def _compounds(side: int, *, of_goals: bool) -> str:
    """Such as "equipo local", "HomeTeamName" and "Tore Gast"."""
    found = []
    for language in _LANGUAGES:
        sides, (teams, names, goals, joins) = language[side].split(), map(str.split, language[2:])
        named = [a + b for a, b in product(sides, teams)]
        named += map("".join, product(teams, ["", *joins], sides))
        for word, of in product(goals if of_goals else names, [*sides, *named]):
            found += [of + word, *(word + join + of for join in ("", *joins))]
        if not of_goals:
            found += named
    return ", ".join(found)


HEADINGS = {
    # "Local" comes last, as in Portuguese it is the venue.
    "home": "home team, home, home side, home club, team 1, team a, host, hosts, heim, "
    f"heimmannschaft, {_compounds(0, of_goals=False)}, domicile, casa, thuis, mandante, visitado, "
    "recevant, locaux, gospodarz, gospodarze, domácí, ev sahibi, γηπεδούχος, local",
    "away": "away team, away, away side, away club, team 2, team b, visitor, visitors, "
    "visiting team, gast, gastmannschaft, auswärts, visitante, extérieur, trasferta, uit, "
    f"{_compounds(1, of_goals=False)}, visiteur, visiteurs, ospite, ospiti, fora, bezoekers, "
    "gość, goście, hosté, deplasman, φιλοξενούμενος",
    "match": "fixture, match, game, fixtures, matches, teams, matchup, spiel, partido",
    "home_score": "home score, home goals, fthg, hg, home team score, home team goals, "
    "score home, goals home, home ft, score 1, goals 1, score a, h score, h goals, heimtore, "
    f"home result, {_compounds(0, of_goals=True)}",
    "away_score": "away score, away goals, ftag, ag, away team score, away team goals, "
    "score away, goals away, away ft, score 2, goals 2, score b, a score, a goals, gasttore, "
    f"away result, {_compounds(1, of_goals=True)}",
    "score": "score, final score, full time score, ft score, actual score, result, final result, "
    "full time result, actual result, ft, full time, actual, results, scores, scoreline, goals, "
    "ergebnis, resultado, risultato, résultat, uitslag, wynik, výsledek, skóre, skor, sonuç, "
    "σκορ, αποτέλεσμα",
    "round": "round, round number, round no, matchday, matchweek, gameweek, week, week no, "
    "week number, gw, md, mw, wk, rd, rnd, spieltag, jornada, giornata, journée, "
    "kolejka, kolo, hafta, αγωνιστική",
    "date": "kickoff date, date, match date, fixture date, game date, date time, date and time, "
    "datum, fecha, data, when, day, tarih, ημερομηνία",
    "kickoff": "kickoff, ko, start, starts",
    "time": "time, kickoff time, ko time, start time, match time, uhrzeit, zeit, hora, heure, ora, "
    "godzina, čas, saat, ώρα",
    "status": "status, match status",
}
