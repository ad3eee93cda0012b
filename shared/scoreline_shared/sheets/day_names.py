"""Months and weekdays in English, German, Spanish, Portuguese, French, Italian and Dutch."""

import re

from scoreline_shared.sheets.headings import header_key

_MONTH_NAMES = (
    "january januar jänner enero janeiro janvier gennaio januari",
    "february februar febrero fevereiro février febbraio februari",
    "march märz mrz marzo março mars maart mrt",
    "april abril avril aprile",
    "may mai mayo maio maggio mei",
    "june juni junio junho juin giugno",
    "july juli julio julho juillet luglio",
    "august agosto août augustus",
    "september septiembre setembro septembre settembre",
    "october oktober octubre outubro octobre ottobre",
    "november noviembre novembro novembre",
    "december dezember diciembre dezembro décembre dicembre",
)
_WEEKDAY_NAMES = (
    "monday montag lunes segunda lundi lunedì maandag",
    "tuesday dienstag martes terça mardi martedì dinsdag",
    "wednesday mittwoch miércoles quarta mercredi mercoledì woensdag",
    "thursday donnerstag jueves quinta jeudi giovedì donderdag",
    "friday freitag viernes sexta vendredi venerdì vrijdag",
    "saturday samstag sonnabend sábado samedi sabato zaterdag",
    "sunday sonntag domingo dimanche domenica zondag",
)
MONTHS = [names[:3] for names in _MONTH_NAMES]


def _by_beginning(groups: tuple[str, ...], shortest: int) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for number, names in enumerate(groups):
        for name in map(header_key, names.split()):
            for length in range(shortest, len(name) + 1):
                found.setdefault(name[:length], set()).add(number)
    return found


_MONTHS, _WEEKDAYS = _by_beginning(_MONTH_NAMES, 3), _by_beginning(_WEEKDAY_NAMES, 2)
_FIRST_WORD = re.compile(r"([^\W\d]+)(?:-feira)?[.,]* (.*)")
# After "mar", which is Tuesday only if a whole date follows it.
_WHOLE_DATE = re.compile(r"[0-9]+ ?[-/.] ?[0-9]|[0-9]+(er)?\W+(?!at )[^\W\d]{3}")


def weekdays_in(text: str) -> set[int]:
    """Those that its first word may mean, with Monday as 0. `text` is in lower case."""
    found = _FIRST_WORD.fullmatch(text)
    if not found or (header_key(found[1]) in _MONTHS and not _WHOLE_DATE.match(found[2])):
        return set()
    return _WEEKDAYS.get(header_key(found[1]), set())


def without_weekday(text: str) -> str:
    return text.partition(" ")[2] if weekdays_in(text) else text


def in_english(text: str) -> str:
    """Makes "15 aug 2025" of "15 de agosto de 2025"."""

    def month(word: re.Match[str]) -> str:
        numbers = _MONTHS.get(header_key(word[0]), set())
        return MONTHS[min(numbers)] if len(numbers) == 1 else word[0]

    return re.sub(r"[^\W\d]{3,}", month, re.sub(r" del?(?= )|(?<=1)er\b", "", text))
