"""Records as Redis holds them. Later releases must open these, so the shapes stay plain."""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from typing import Any

from pydantic import TypeAdapter

from scoreline_table.records.live import StoredLive
from scoreline_table.records.season import Adjustment, Fixture, Score, Season, Team
from scoreline_table.records.stages import Slot

_Value = str | int | date | Score | Slot | None

_ADAPTERS: dict[type, TypeAdapter[Any]] = {k: TypeAdapter(k) for k in (Season, Team, Adjustment)}
_FIXTURE = TypeAdapter(Fixture)
_IN_JSON = frozenset({"home_slot", "away_slot", "extra_time", "penalties"})

decode_season: Callable[[str], Season] = _ADAPTERS[Season].validate_json
decode_team: Callable[[str], Team] = _ADAPTERS[Team].validate_json
decode_adjustment: Callable[[str], Adjustment] = _ADAPTERS[Adjustment].validate_json
decode_live: Callable[[str], StoredLive] = TypeAdapter(StoredLive).validate_json


def encode_record(record: Season | Team | Adjustment) -> str:
    return _ADAPTERS[type(record)].dump_json(record, exclude_none=True).decode()


def encode_fields(**values: _Value) -> dict[str, str]:
    """Fields of a fixture's hash. None and False become "", which scripts store as no field."""
    return {name: _encode_field(value) for name, value in values.items()}


def _encode_field(value: _Value) -> str:
    if value is None or isinstance(value, bool):
        return "1" if value else ""
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat().replace("+00:00", "Z")
    if isinstance(value, Slot):
        return value.model_dump_json(exclude_defaults=True)
    return json.dumps(value) if isinstance(value, tuple) else str(value)


def encode_fixture(fixture: Fixture) -> dict[str, str]:
    """The whole hash, so what is not set is left out."""
    return {
        name: _encode_field(value)
        for name in Fixture.__dataclass_fields__
        if name != "id" and (value := getattr(fixture, name)) is not None and value is not False
    }


def decode_fixture(fixture_id: int, fields: Mapping[str, str]) -> Fixture:
    text = fields.get("kickoff")
    kickoff = (datetime if "T" in text else date).fromisoformat(text) if text else None
    nested = {name: json.loads(fields[name]) for name in _IN_JSON.intersection(fields)}
    return _FIXTURE.validate_python({**fields, **nested, "id": fixture_id, "kickoff": kickoff})
