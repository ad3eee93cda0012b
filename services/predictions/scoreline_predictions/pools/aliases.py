"""The names that a pool's sheets use for teams, for predictors and for columns."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from scoreline_predictions.pools.models import Pool
from scoreline_predictions.pools.store import retry_if_stale, write_args
from scoreline_shared.names import name_key
from scoreline_shared.storage.scripts import Script
from scoreline_shared.storage.store import Store
from scoreline_shared.team_names import team_key

_SAVE_ALIASES = Script("scoreline_predictions/pools/save_aliases.lua")

# In front of a player's name in the hash. No name holds a tab, so it is never a team's.
PLAYER_PREFIX = "\t"
# Nor does any hold a line break.
_COLUMNS = "\ncolumns"


@dataclass(frozen=True)
class Aliases:
    """Each name is spelt as a sheet had it. Those of format 1 are spelt as their `team_key`."""

    teams: Mapping[str, str] = field(default_factory=dict)
    # A predictor's id, which outlasts its name, or None for a column that is no player.
    players: Mapping[str, int | None] = field(default_factory=dict)
    # Which column is which, as the option `column` has it. None if nobody has said.
    columns: tuple[str, ...] | None = None

    def __len__(self) -> int:
        return len(self.teams) + len(self.players)

    def __or__(self, newer: "Aliases") -> "Aliases":
        old = self.without(newer.teams, newer.players)
        columns = self.columns if newer.columns is None else newer.columns
        return Aliases({**old.teams, **newer.teams}, {**old.players, **newer.players}, columns)

    def without(self, teams: Iterable[str] = (), players: Iterable[str] = ()) -> "Aliases":
        team_keys, player_keys = set(map(team_key, teams)), set(map(name_key, players))
        return Aliases(
            {name: team for name, team in self.teams.items() if team_key(name) not in team_keys},
            {name: id_ for name, id_ in self.players.items() if name_key(name) not in player_keys},
            self.columns,
        )

    def stored(self) -> dict[str, str]:
        players = {PLAYER_PREFIX + name: str(id_ or "") for name, id_ in self.players.items()}
        columns = {_COLUMNS: json.dumps(self.columns)} if self.columns else {}
        return {**self.teams, **players, **columns}


def read_aliases(store: Store, pool: Pool) -> Aliases:
    teams, players, columns = {}, {}, None
    for name, meaning in sorted(store.redis.hgetall(pool.keys.aliases).items()):
        if name == _COLUMNS:
            columns = tuple(json.loads(meaning))
        elif name.startswith(PLAYER_PREFIX):
            players[name.removeprefix(PLAYER_PREFIX)] = int(meaning) if meaning else None
        else:
            teams[name] = meaning
    return Aliases(teams, players, columns)


def save_aliases(store: Store, pool: Pool, before: Aliases, after: Aliases) -> None:
    """Writes only the difference, so that what someone else changed meanwhile stays."""
    old, new = before.stored(), after.stored()
    keys = pool.keys.named("pool", "aliases")
    args = {"forget": list(old.keys() - new.keys()), "remember": dict(new.items() - old.items())}
    if old != new:
        retry_if_stale(
            store, pool, lambda now: store.run(_SAVE_ALIASES, keys, write_args(now) | args)
        )
