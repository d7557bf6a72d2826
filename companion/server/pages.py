"""The pages and their files."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

routes = Blueprint("pages", __name__)

# A wheel holds the pages inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parents[1]
WEB = _PACKAGE / "web" if (_PACKAGE / "web").is_dir() else _PACKAGE.parent / "web"
# Panels written for the first release import from these folders, which web/compat holds as aliases.
RELEASED_FOLDERS = ("shell/", "play/", "board/")
# Some systems' own tables get these wrong, and browsers refuse a module of the wrong type.
MIME_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


@routes.get("/")
@routes.get("/<page>")
def page(page: str = "index") -> Response:
    return static_file(f"{page}.html")


@routes.get("/static/<path:name>")
def static_file(name: str) -> Response:
    folder = WEB / "compat" if name.startswith(RELEASED_FOLDERS) else WEB
    return send_from_directory(folder, name, mimetype=MIME_TYPES.get(Path(name).suffix))


@routes.get("/favicon.ico")
def no_icon() -> Response:
    return Response(status=204)
