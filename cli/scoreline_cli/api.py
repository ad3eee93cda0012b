"""A client of the public API."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

import requests
from urllib3.exceptions import MaxRetryError

from scoreline_cli.terminal import Refusal
from scoreline_shared.messages import Message
from scoreline_shared.problems import TYPE_PREFIX

_CONNECT_SECONDS = 5
# A large import, or a check of a million players, answers only when it is done.
_READ_SECONDS = 900
_PIECE_BYTES = 64 * 1024


class Unreachable(Refusal):
    pass


class BrokenOff(Unreachable):
    """The site was reached, and may have acted."""


class ApiError(Refusal):
    """The API's refusal. `answer` is its whole body."""

    def __init__(self, message: str, status: int, answer: Mapping[str, Any]) -> None:
        super().__init__(message)
        self.status = status
        self.answer = answer
        self.kind = str(answer.get("type", "")).removeprefix(TYPE_PREFIX)


class Api:
    def __init__(self, url: str, token: str | None = None, public_url: str | None = None) -> None:
        self.url = url
        # For links that are handed to players.
        self.public_url = public_url or url
        self._token = token

    def get(self, path: str, **query: Any) -> Any:
        return self.exchange("GET", path, query=query)[1]

    def find(self, path: str) -> Any:
        """Like `get`, but None for what does not exist."""
        try:
            return self.get(path)
        except ApiError as error:
            if error.status == 404:
                return None
            raise

    def send(self, method: str, path: str, body: Mapping[str, Any] | None = None) -> Any:
        return self.exchange(method, path, json=body)[1]

    def upload(self, path: str, content: bytes, **query: Any) -> Any:
        headers = {"Content-Type": "application/octet-stream"}
        return self.exchange("POST", path, query=query, data=content, headers=headers)[1]

    def exchange(
        self, method: str, path: str, query: Mapping[str, Any] | None = None, **options: Any
    ) -> tuple[int, Any]:
        """The status and the answer. Options that are None or False stay out of the query."""
        params = {
            name: "true" if value is True else value
            for name, value in (query or {}).items()
            if value is not False
        }
        return self._request(method, f"/api/v1{path}", _READ_SECONDS, params=params, **options)

    def download(self, path: str, file: IO[bytes]) -> None:
        """Write the answer's body to a file as it arrives."""
        with self._response("GET", f"/api/v1{path}", _READ_SECONDS, stream=True) as response:
            if response.status_code != 200:
                self._read(response)
            try:
                file.writelines(response.iter_content(_PIECE_BYTES))
            except requests.RequestException:
                raise BrokenOff(f"The answer from {self.url} broke off.") from None

    def require_ready(self) -> None:
        self._request("GET", "/readyz", 2)

    def _request(self, method: str, path: str, seconds: int, **options: Any) -> tuple[int, Any]:
        with self._response(method, path, seconds, **options) as response:
            return response.status_code, self._read(response)

    @contextmanager
    def _response(
        self, method: str, path: str, seconds: int, **options: Any
    ) -> Iterator[requests.Response]:
        try:
            with requests.Session() as session:
                # Over plain HTTP, a proxy named in the environment would see the token.
                session.trust_env = self.url.startswith("https:")
                with session.request(
                    method,
                    self.url + path,
                    auth=self._with_token if self._token else None,
                    timeout=(_CONNECT_SECONDS, seconds),
                    allow_redirects=False,
                    **options,
                ) as response:
                    yield response
        except requests.exceptions.SSLError:
            raise Unreachable(f"No trusted TLS connection could be made to {self.url}.") from None
        except requests.RequestException as error:
            never_reached = isinstance(next(iter(error.args), None), MaxRetryError)
            kind = Unreachable if never_reached else BrokenOff
            raise kind(f"scoreline is not answering at {self.url}.") from None

    def _with_token(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _read(self, response: requests.Response) -> Any:
        status = response.status_code
        if status == 204:
            return None
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise ApiError(f"{self.url} answered {status}, and not as scoreline does.", status, {})
        if status < 300:
            return answer
        if status == 401 and not str(answer.get("code")).startswith("key."):
            cause = "refused this token" if self._token else "needs a token for this"
            message = f"{self.url} {cause}. Set SCORELINE_ADMIN_TOKEN to its admin token."
        else:
            message = Message.read(answer).text("option") or f"{self.url} answered {status}."
        raise ApiError(message, status, answer)
