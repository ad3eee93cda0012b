"""The words that files use for the state of a match."""

from typing import Literal

from scoreline_shared.sheets.headings import header_key
from scoreline_shared.sheets.values import Score
from scoreline_shared.snapshot import Status
from scoreline_table.imports.listing import Outcome
from scoreline_table.records.season import Walkover

State = Status | Literal["in play", "home walkover", "away walkover", "neither walkover"]

WALKOVERS: dict[State | None, Walkover] = {
    "home walkover": "home",
    "away walkover": "away",
    "neither walkover": "neither",
}

_WORDS: dict[State, str] = {
    "scheduled": "scheduled, timed, fixture, upcoming, not started, not played, unplayed, ns, "
    "rescheduled, rearranged, confirmed, tba, tbc, tbd, geplant, angesetzt, programado, pendiente, "
    "por jugar, agendado, à venir, à jouer, programmé, da giocare, programmata, gepland, te spelen",
    "finished": "finished, played, ft, full time, final, complete, completed, result, aet, "
    "beendet, gespielt, finalizado, jugado, terminado, encerrado, terminé, joué, terminata, "
    "giocata, finita, gespeeld, afgelopen",
    "awarded": "awarded, awd, forfeit, forfeited, walkover, wo",
    "postponed": "postponed, p-p, p, ppd, pst, postp, abandoned, a-a, abd, off, verlegt, "
    "verschoben, abgesagt, abgesetzt, ausgefallen, aplazado, suspendido, adiado, "
    "reporté, rinviata, rinviato, uitgesteld, afgelast, afg",
    "cancelled": "cancelled, canceled, c-c, canc, void, v-v, annulled, annulliert, "
    "cancelado, anulado, annulé, annullata, geannuleerd, vervallen",
    "in play": "in play, live, paused, ht, half time, in progress, extra time, penalty shootout, "
    "suspended, interrupted",
    "home walkover": "h-w, home walkover, home w/o, hwo",
    "away walkover": "a-w, away walkover, away w/o, awo",
    "neither walkover": "l-l, neither walkover, double forfeit, double walkover, both forfeit",
}
_STATES = {header_key(word): state for state, words in _WORDS.items() for word in words.split(",")}


def named_state(text: str) -> State | None:
    return _STATES.get(header_key(text))


def outcome_of(
    state: State | None, score: Score | None, extra_time: Score | None, penalties: Score | None
) -> tuple[Outcome, bool]:
    """Only a match that is over keeps its score. A feed may say "over" before it has one.

    Also whether the score at 90 minutes is assumed: the highest draw that extra time allows.
    """
    if state in WALKOVERS:
        return Outcome("awarded", walkover=WALKOVERS[state]), False
    at_90 = score or (extra_time and (min(extra_time), min(extra_time)))
    if at_90 and state in (None, "finished", "awarded"):
        status: Status = "awarded" if state == "awarded" else "finished"
        return Outcome(status, at_90, None, extra_time, penalties), score is None
    return Outcome(state) if state in ("postponed", "cancelled") else Outcome(), False
