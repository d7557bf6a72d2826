"""The routes that back up and restore, all for the host."""

import os
from typing import IO

from flask import Blueprint, Response, request, send_file

from companion.features.backup.feature import Backups
from companion.server.auth import caller
from companion.server.route_helpers import call_table, reply, require_feature, runner
from companion.store.before_restore import list_replaced

routes = Blueprint("backup", __name__, url_prefix="/api")


@routes.get("/backup")
@routes.get("/convention/backup")
def back_up() -> Response:
    backups = _backups()
    call_table(lambda table: table.features.flush())
    return _download(backups.back_up(), "table-backup.zip")


@routes.post("/upload/backup")
def restore() -> Response:
    backups, table = _backups(), runner().table
    # Flask's own `stream` is empty when the sender gives no length.
    backups.restore(request.input_stream, request.content_length or 0, lambda: table.snapshot.version)
    return reply({"restarting": True}, 202)


@routes.get("/backup/replaced")
def replaced_data() -> Response:
    return reply(list_replaced(_backups().folder))


@routes.get("/backup/replaced/<name>")
def back_up_replaced(name: str) -> Response:
    return _download(_backups().back_up(name), f"{name}.zip")


@routes.delete("/backup/replaced/<name>")
def delete_replaced(name: str) -> Response:
    backups = _backups()
    backups.delete(name)
    return reply(list_replaced(backups.folder))


def _backups() -> Backups:
    caller("host")
    return require_feature(Backups, "This table makes no backups.")


def _download(archive: IO[bytes], name: str) -> Response:
    """With its length, a browser can tell a download that was cut short from a whole one."""
    response = send_file(archive, "application/zip", as_attachment=True, download_name=name)
    response.content_length = os.fstat(archive.fileno()).st_size
    return response
