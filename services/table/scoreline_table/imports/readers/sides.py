"""The ways in which a file says who is at home, other than by naming them first."""

import re
from collections import Counter
from collections.abc import Sequence

from scoreline_shared.sheets.headings import header_key, header_keys
from scoreline_table.imports.listing import Ground

_WORDS: dict[Ground, str] = {
    "home": "h home heim thuis local casa dom domicile",
    "away": "a away auswärts uit visitante fuera fora ext extérieur trasferta",
    "neutral": "n neutral",
}
_GROUNDS = {header_key(word): side for side, words in _WORDS.items() for word in words.split()}
_OPPONENTS = header_keys(
    "opponent, opponents, opposition",
    "gegner, rival, adversário, adversaire, avversario, tegenstander",
)
# Not the sign in an e-mail address.
_AT = re.compile(r" @ ?|@ |@(?![^\s@]+\.\w)| at ", re.IGNORECASE)


def named_side(text: str) -> Ground | None:
    return _GROUNDS.get(header_key(text))


def names_opponents(heading: str) -> bool:
    return header_key(heading) in _OPPONENTS


def visitors_and_hosts(text: str) -> tuple[str, str] | None:
    """The teams of "Elm @ Oak" and of "Elm at Oak"."""
    sides = _AT.split(" ".join(text.split()))
    return (sides[0], sides[1]) if len(sides) == 2 and all(sides) else None


def is_a_clubs_list(pairs: Sequence[tuple[str, str]]) -> bool:
    """One team plays in every match, or a few that never meet are always named first."""
    counts = Counter(name for pair in pairs for name in pair)
    firsts = {first for first, _ in pairs}
    are_few = 2 * len(firsts) <= len(pairs) and firsts.isdisjoint(second for _, second in pairs)
    return len(pairs) in counts.values() or are_few
