"""What the name of a stage or a round says of its matches. Each stage gets one English name."""

import re
from functools import lru_cache

from scoreline_shared.sheets.values import named_round, plain
from scoreline_table.imports.listing import (
    FINAL,
    FINALS,
    GROUP_STAGE,
    LEAGUE_PHASE,
    PLAY_OFFS,
    SECOND_GROUP_STAGE,
    THIRD_PLACE,
    Label,
    round_of,
)

_LONGEST = 200
_LONGEST_PREFIX = 50


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_LEG = _words(r"(?:1st|first) leg|leg 1|hinspiele?|((?:2nd|second|return) leg|leg 2|rückspiele?)")
_REPLAY = _words("replays?")
_GROUP = _words(r"(?:group|gruppe|grupo|pool) ([a-z][0-9]?|[0-9]{1,2})")
_SECOND_GROUPS = _words("(?:second|2nd|2) (?:group (?:stage|phase)|gruppenphase)|zwischenrunde")
_THIRD_PLACE = _words(
    r"(?:(?:match|play ?off) for )?(?:third|3rd)(?:(?: v| and)? (?:4th|fourth)(?: place)?| place)"
    r"(?: play ?off| match| final)?"
    r"|bronze(?: final)?|(?:spiel )?(?:um )?(?:den )?(?:platz (?:3|drei)|(?:3|dritten) platz)"
    r"|kleines finale"
)
_ROUND_OF = _words(r"(?:round of|last|r(?=16|32|64)) ?([0-9]{1,3})|1 (4|8|16|32) ?finale?s?")
_OF_FINAL = "(?: d[ei])? ?fina(?:l(?:e?s|[ei])?|is)"
# By how many teams they have.
_NAMED_ROUNDS = {
    32: _words("sechzehntelfinale"),
    16: _words(f"achtelfinale|(?:octavos|oitav[ao]s|huiti[èe]mes?|ottavi|achtste){_OF_FINAL}"),
    8: _words(
        f"quarter(?: ?finals?|s)|viertelfinale|qf|(?:[cq]uart(?:[ao]?s|i)?|kwart){_OF_FINAL}"
    ),
    4: _words(f"(?:semi|demi|meias?|halve){_OF_FINAL}|semis?|halbfinale|sf"),
    2: _words("(?:grand )?fina(?:le?|is)(?! round| stage| phase)|endspiel"),
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NUMBERED = _words(r"(?:round|runde) ([0-9]{1,2})|([0-9]{1,2})(?:st|nd|rd|th)? (?:round|runde)")
_NUMBER = _words(rf"([0-9]{{1,3}})(?:st|nd|rd|th)?|({'|'.join(_ORDINALS)})")
_MATCHDAY = _words(r"match ?day|spieltag|week")
_PLAY_OFF = _words(r"play ?offs?")
_QUALIFYING = _words(r"qualif(?:ication|ying|iers?|ikation)")
_KNOCKOUT = _words(r"knock ?out(?: stage| phase)?|k o|finals")
_UP_OR_DOWN = _words(r"promotion|aufstieg|relegation|play ?outs?")
_PHASE = _words(
    r"championship|relegation|europe|(?:meister|abstiegs|qualifikations)(?:gruppe|runde)"
)
_TABLES = {
    GROUP_STAGE: _words(r"groups?(?: stage| phase)?|gruppen(?:phase|spiele?|spieltag)|vorrunde"),
    LEAGUE_PHASE: _words(r"league (?:phase|stage)|ligaphase"),
    "Apertura": _words("apertura"),
    "Clausura": _words("clausura"),
}
_OUTSIDE_THE_LEAGUE = _words(
    r"cup|trophy|shield|vase|\w*pokal\w*|copa|coppa|coupe|taça|\w*beker\w*|friendl(?:y|ies)"
    r"|freundschaftsspiele?|testspiele?|amistosos?|amigável|amical|amichevole|oefenwedstrijd"
)


@lru_cache(maxsize=1024)
def is_cup_or_friendly(text: str) -> bool:
    return _OUTSIDE_THE_LEAGUE.search(plain(text)) is not None


def group_name(text: str) -> str | None:
    """Without the word for a group: "A" of "Group A" and of "GROUP_A"."""
    name = re.sub(r"^(group|gruppe|grupo|pool)[ _]+", "", text.strip(), flags=re.IGNORECASE)
    return (name.upper() if len(name) < 3 else name) or None


@lru_cache(maxsize=1024)
def read_label(text: str) -> Label:
    """`text` is a stage's name, a round's, or both."""
    text = " ".join(re.findall(r"[^\W_]+", text[:_LONGEST]))
    text = text.capitalize() if text.isupper() else text
    found = _LEG.search(text)
    leg = found and (2 if found[1] else 1)
    text, replay = _REPLAY.subn("", _LEG.sub("", text))
    if name := _knockout_round(text):
        return Label("knockout", f"{name} replays" if replay else name, leg=leg)
    if _SECOND_GROUPS.search(text):
        group = _GROUP.search(_SECOND_GROUPS.sub("", text))
        return Label(
            "table", SECOND_GROUP_STAGE, named_round(text), group=group and group[1].upper()
        )
    if group := _GROUP.search(text):
        return Label("table", GROUP_STAGE, _number(_GROUP.sub("", text)), group=group[1].upper())
    number = named_round(text) or _number(text)
    if _PHASE.search(text) and (_MATCHDAY.search(text) or not _UP_OR_DOWN.search(text)):
        if _MATCHDAY.search(text) or not _PLAY_OFF.search(text):
            return Label("phase", _prefix(_PHASE.findall(text)[0]), number)
    elif re.search(r"relegation (round|group)$|relegation (round|group) [0-9]{2}", text.lower()):
        return Label("phase", "Relegation", number)
    if name := _play_offs(text, number):
        return Label("play-offs", f"{name} replays" if replay else name, number, leg)
    if table := next((name for name, words in _TABLES.items() if words.search(text)), None):
        return Label("table", table, number)
    may_be_a_cups = number and not _MATCHDAY.search(text)
    return Label("league", f"Round {number}" if may_be_a_cups else None, number, leg)


def _knockout_round(text: str) -> str | None:
    if found := _THIRD_PLACE.search(text):
        return _after_prefix(text[: found.start()], THIRD_PLACE)
    if found := _ROUND_OF.search(text):
        return _after_prefix(text[: found.start()], round_of(int(found[1] or 2 * int(found[2]))))
    for teams, words in _NAMED_ROUNDS.items():
        if found := words.search(text):
            after = _PLAY_OFF.search(text, found.end())
            return _after_prefix(
                text[: found.start()] + (after[0] if after else ""), round_of(teams)
            )
    return None


def _play_offs(text: str, number: int | None) -> str | None:
    """Ties, by the sound of it, though some leagues call their last table so."""
    if text.lower() == FINALS.lower():
        return FINALS
    if _QUALIFYING.search(text):
        return (
            f"Qualifying round {number}" if number and not _MATCHDAY.search(text) else "Qualifying"
        )
    if "preliminary" in text.lower():
        return _prefix(re.sub("(?i)round.*", "", text)) + " round"
    if not any(words.search(text) for words in (_PLAY_OFF, _UP_OR_DOWN, _KNOCKOUT)):
        return None
    if found := _NUMBERED.search(text):
        return _after_prefix(text[: found.start()], f"Round {found[1] or found[2]}")
    name = _prefix(re.sub(r"(?i)\bround\b", "", _NUMBER.sub("", _MATCHDAY.sub("", text))))
    return re.sub("(?i)(play-off)$", r"\1s", name) or PLAY_OFFS


def _number(text: str) -> int | None:
    found = _NUMBER.search(text)
    return found and (int(found[1]) if found[1] else _ORDINALS.index(found[2].lower()) + 1)


def _prefix(text: str) -> str:
    words = " ".join(_PLAY_OFF.sub("play-off", _KNOCKOUT.sub("", text)).split())
    return (words[:1].upper() + words[1:_LONGEST_PREFIX]).strip()


def _after_prefix(text: str, name: str) -> str:
    """Only a final with nothing before it is the competition's own."""
    prefix = _prefix(_NUMBERED.sub("", text))
    if prefix.isdigit() or prefix.lower() in ("", "the", "cup", FINAL.lower()):
        return name
    return f"{prefix} {name.lower()}"
