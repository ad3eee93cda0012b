import hashlib
import json
from importlib.resources import files

from flask import Response, current_app, render_template

from scoreline_gateway.pages.base.routes import Pages
from scoreline_shared.web.routes import ANYONE

pages = Pages()

_WORKER = files(__package__).joinpath("service-worker.js").read_text(encoding="utf-8")
_ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable", 512, "maskable")]
_PITCH = "#0c2f25"


@pages.page("/manifest.webmanifest", ANYONE)
def manifest() -> Response:
    icons = [
        {
            "src": _asset(f"app/{name}.png"),
            "type": "image/png",
            "sizes": f"{size}x{size}",
            "purpose": purpose,
        }
        for name, size, purpose in _ICONS
    ]
    app = {
        "id": "/",
        "name": current_app.extensions["settings"].site_name,
        "start_url": "/play",
        "scope": "/",
        "display": "standalone",
        "theme_color": _PITCH,
        "background_color": _PITCH,
        "icons": icons,
    }
    return Response(json.dumps(app), mimetype="application/manifest+json")


@pages.page("/offline", ANYONE)
def offline_page() -> str:
    """The one page that a browser keeps, so it is the same for everyone."""
    return render_template("app/offline.html")


@pages.page("/service-worker.js", ANYONE)
def service_worker() -> Response:
    """At the root, as a worker serves only the addresses below its own."""
    site = {
        # A browser installs the worker again when its text changes.
        "version": hashlib.sha256(render_template("app/offline.html").encode()).hexdigest()[:12],
        "kept": [_asset(name) for name in ("base/site.css", "base/icon.svg", "app/offline.js")],
        "icon": _asset("app/icon-192.png"),
        "badge": _asset("app/badge.png"),
    }
    return Response(f"const SITE = {json.dumps(site)};\n{_WORKER}", mimetype="text/javascript")


def _asset(name: str) -> str:
    return str(current_app.extensions["assets"].url(name))
