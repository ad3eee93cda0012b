"""The table service, as this one sees it."""

import requests
from flask import current_app

from scoreline_shared.expected_goals import ExpectedGoals
from scoreline_shared.peer import Peer
from scoreline_shared.problems import InvalidInput, NotFound, Unavailable
from scoreline_shared.snapshot import SeasonVersion, SeasonVersions, Snapshot


class TableService:
    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        # The sweep keeps them no more than a few seconds old.
        self.last_versions = SeasonVersions(version="", seasons=[])

    def versions(self) -> SeasonVersions:
        known = self.last_versions
        condition = {"If-None-Match": f'"{known.version}"'}
        response = self._peer.send_internal("GET", "/seasons", headers=condition)
        if response.status_code != 304:
            known = self.last_versions = SeasonVersions.model_validate_json(_body(response))
        return known

    def snapshot(self, season: str, since: str | None = None) -> Snapshot | None:
        """Given a version, it may leave out the fixtures that are as they were then."""
        response = self._peer.send_internal("GET", f"/seasons/{season}", params={"since": since})
        return (
            None if response.status_code == 404 else Snapshot.model_validate_json(_body(response))
        )

    def expected_goals(self, season: str, known: ExpectedGoals | None) -> ExpectedGoals | None:
        """`known` itself if it still holds, and None while they are being worked out."""
        condition = {"If-None-Match": f'"{known.version}"'} if known else {}
        path = f"/seasons/{season}/expected-goals"
        response = self._peer.send_internal("GET", path, headers=condition)
        if response.status_code in (202, 304):
            return known if response.status_code == 304 else None
        return ExpectedGoals.model_validate_json(_body(response))

    def season_in_path(self, season: str) -> SeasonVersion:
        for each in self.versions().seasons:
            if each.id == season:
                return each
        raise NotFound("pool.no-season", season=season)

    def named_season(self, season: str) -> Snapshot:
        """A season that a request's body names."""
        snapshot = self.snapshot(season)
        if snapshot is None:
            raise InvalidInput.at("season", "pool.no-season", season=season)
        return snapshot


def _body(response: requests.Response) -> bytes:
    if response.status_code != 200:
        raise Unavailable("pool.table-failed", status=response.status_code)
    return response.content


def current_table() -> TableService:
    table: TableService = current_app.extensions["table"]
    return table
