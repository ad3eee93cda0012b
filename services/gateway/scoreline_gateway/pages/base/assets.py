"""The stylesheet, scripts, icons and font, at addresses that change whenever any of them does."""

import gzip
import hashlib
from pathlib import Path

from flask import Flask, Response, request

from scoreline_gateway.pages.base.headers import protect
from scoreline_shared.problems import NotFound

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class Assets:
    """One digest covers them all, so that a script can import another by a relative path."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
        self._plain = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self._packed = {name: gzip.compress(body) for name, body in self._plain.items()}
        self._digest = hashlib.sha256(b"".join(self._plain.values())).hexdigest()[:12]

    def url(self, name: str) -> str:
        return f"/assets/{self._digest}/{name}"

    def add_to(self, app: Flask) -> None:
        app.extensions["assets"] = self
        app.add_url_rule("/assets/<digest>/<path:name>", "asset", self._serve)

    def _serve(self, digest: str, name: str) -> Response:
        if name not in self._plain:
            raise NotFound("request.nothing-here")
        response = Response(self._plain[name], mimetype=_TYPES[Path(name).suffix])
        if request.accept_encodings["gzip"]:
            response.set_data(self._packed[name])
            response.content_encoding = "gzip"
        # A site may embed the table in a sandboxed frame, where scripts count as foreign.
        response.access_control_allow_origin = "*"
        response.vary.add("Accept-Encoding")
        # During a deploy, a page of one release may ask a gateway of another.
        lasting = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = lasting if digest == self._digest else "no-store"
        return protect(response)
