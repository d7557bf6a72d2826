"""The pictures on cards. They are the same at every table, so fetching one tells nothing of a game."""

from flask import Blueprint, Response, abort

routes = Blueprint("illustrations", __name__, url_prefix="/api")

# An upgrade may redraw a picture under its old name.
A_DAY = 24 * 60 * 60


@routes.get("/illustrations/<name>")
def illustration(name: str) -> Response:
    from companion.illustrations.catalogue import as_svg, shapes_of

    if not (shapes := shapes_of(name)):
        abort(404, "There is no such illustration.")
    return Response(as_svg(shapes), mimetype="image/svg+xml", headers={"Cache-Control": f"max-age={A_DAY}"})
