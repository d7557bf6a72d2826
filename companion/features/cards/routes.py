"""Routes by which a real card comes into play."""

import threading

from flask import Blueprint, Response, current_app, request
from msgspec import Struct

from companion.errors import ConflictError
from companion.features.cards.feature import Scanner
from companion.server.auth import PLAYERS, body, call_table, caller, done, runner

routes = Blueprint("scanning", __name__, url_prefix="/api")
routes.record_once(lambda state: state.app.extensions.update(darkroom_door=threading.Lock()))

SECONDS_IN_THE_QUEUE = 15


class Scan(Struct):
    code: str
    prompt: str = ""


class Claim(Struct):
    prompt: str = ""


def scanner() -> Scanner:
    found = runner().table.extensions["cards"]
    assert isinstance(found, Scanner)
    return found


def code_in_upload(photo: bytes) -> str:
    """One at a time, for a small Pi's memory. Players queue apart from the host's longer jobs."""
    from companion.features.cards.photo_reader import code_in_photo
    from companion.worker import run_in_worker

    door: threading.Lock = current_app.extensions["darkroom_door"]
    if not door.acquire(timeout=SECONDS_IN_THE_QUEUE):
        raise ConflictError("The table is still reading other photos. Try again, or type the card's code.")
    try:
        return run_in_worker(code_in_photo, photo)
    finally:
        door.release()


@routes.post("/scan")
def scan() -> Response:
    viewer, reader, scanned = caller(*PLAYERS), scanner(), body(Scan)
    return done(lambda _: reader.scan(viewer, scanned.code, scanned.prompt))


@routes.post("/upload/scan")
def scan_photo() -> Response:
    viewer, reader, prompt = caller(*PLAYERS), scanner(), request.args.get("prompt", "")
    call_table(lambda _: reader.check_turn(viewer, prompt))
    code = code_in_upload(request.get_data())
    return done(lambda _: reader.scan(viewer, code, prompt))


@routes.post("/scan/reader")
def claim_reader() -> Response:
    viewer, reader, claim = caller(*PLAYERS), scanner(), body(Claim)
    return done(lambda _: reader.claim_reader(viewer, claim.prompt))
