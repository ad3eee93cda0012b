"""Whom the names in a sheet stand for, where the organiser has said so, now or before."""

import re
from contextlib import suppress
from dataclasses import dataclass

from scoreline_predictions.imports.listing import Listing
from scoreline_predictions.imports.models import PicksImportOptions
from scoreline_predictions.picks.sheets import Rows
from scoreline_predictions.pools.aliases import Aliases
from scoreline_predictions.pools.models import GUESTS_ID, Predictor
from scoreline_shared.names import clean_name, name_key
from scoreline_shared.problems import InvalidInput

ADDRESS = re.compile(r"\S@\S+\.\S")
# The id of a predictor that an address is said to mean, and that the import has yet to make.
TO_MAKE = 0


@dataclass(frozen=True)
class Players:
    """Names are held by their `name_key`. None stands for "not a player"."""

    meanings: dict[str, Predictor | None]
    # Those that the options speak of.
    given: set[str]

    @classmethod
    def of(cls, rows: Rows, remembered: Aliases, options: PicksImportOptions) -> "Players":
        by_id = rows.with_ids(filter(None, remembered.players.values()))
        meanings = {
            name_key(name): by_id[id_] if id_ else None
            for name, id_ in remembered.players.items()
            if id_ is None or id_ in by_id
        }
        given = {name_key(name) for name in options.not_player}
        meanings |= dict.fromkeys(given)
        for option in options.player:
            key, predictor = _read_option(option, rows)
            if key in given and meanings.get(key, False) != (predictor or False):
                raise InvalidInput.at("player", "picks-file.two-meanings", option=option)
            given.add(key)
            meanings.pop(key, None)
            if predictor:
                meanings[key] = predictor
        return cls(meanings, given)

    @property
    def not_players(self) -> frozenset[str]:
        return frozenset(key for key, predictor in self.meanings.items() if predictor is None)

    def read_in(self, listing: Listing) -> dict[str, Predictor | None]:
        """Those that the file has, as it spells them."""
        return {
            n: self.meanings[key] for n in listing.names if (key := name_key(n)) in self.meanings
        }

    def learnt(self, remembered: Aliases, listing: Listing) -> Aliases:
        """An option about a name that the file lacks changes nothing."""
        named = {key: name for name in listing.names if (key := name_key(name)) in self.given}
        new = {
            name: predictor.id if predictor else None
            for name, predictor in self.read_in(listing).items()
            if named.get(name_key(name)) == name and not (predictor and predictor.id == TO_MAKE)
        }
        return remembered.without(players=named.values()) | Aliases(players=new)


def _read_option(option: str, rows: Rows) -> tuple[str, Predictor | None]:
    """THEIRS=OURS, of which either may hold an equals sign. None if a name stands for itself."""
    splits = [(option[:at], option[at + 1 :]) for at, sign in enumerate(option) if sign == "="]
    keys = [(name_key(theirs), name_key(ours)) for theirs, ours in splits]
    known = rows.named(ours for _, ours in splits)
    for theirs, ours in keys:
        if theirs and theirs == ours:
            return theirs, None
        if theirs and ours in known and known[ours].id != GUESTS_ID:
            return theirs, known[ours]
    if not splits or not all(keys[0]):
        raise InvalidInput.at("player", "picks-file.not-two-players", option=option)
    if ADDRESS.search(splits[0][0]) and not ADDRESS.search(splits[0][1]):
        with suppress(ValueError):
            return keys[0][0], Predictor(id=TO_MAKE, name=clean_name(splits[0][1]), kind="user")
    raise InvalidInput.at("player", "predictor.no-such-name", name=splits[-1][1].strip())
