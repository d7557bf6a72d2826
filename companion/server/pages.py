"""The pages and their files."""

from pathlib import Path

from flask import Blueprint, Response, abort, send_from_directory

from companion.server.route_helpers import call_table, runner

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
    folder, inside = WEB / "compat" if name.startswith(RELEASED_FOLDERS) else WEB, name
    match name.split("/", 2):
        case ["games", game_id, file] if not (WEB / "games" / game_id).is_dir():
            folder, inside = _panels_folder(game_id), file
    return send_from_directory(folder, inside, mimetype=MIME_TYPES.get(Path(name).suffix))


def _panels_folder(game_id: str) -> Path:
    """Of a plug-in or a data game. A game that is being played may have lost its files since it began."""
    game = runner().table.library.games.get(game_id) or call_table(
        lambda table: table.session.game if table.session else None
    )
    if game is None or game.id != game_id:
        abort(404)
    return WEB / "games" / game.panels if game.panels else game.folder / "web"


@routes.get("/favicon.ico")
def no_icon() -> Response:
    return Response(status=204)
