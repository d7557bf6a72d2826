"""Routes that enrol the cards of a real box, and that bring a real card into play."""

import threading
from collections.abc import Callable
from typing import Annotated, Literal

from flask import Blueprint, Response, current_app, request
from msgspec import Meta, Struct

from companion.errors import ConflictError
from companion.features.cards.enrolment import CardName, Mark
from companion.features.cards.feature import CardScanner
from companion.server.auth import PLAYERS, caller
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature, runner
from companion.table import Table

routes = Blueprint("cards", __name__, url_prefix="/api")
routes.record_once(lambda state: state.app.extensions.update(photo_reader_lock=threading.Lock()))

SECONDS_IN_THE_QUEUE = 15

Name = Annotated[str, Meta(min_length=1, max_length=100)]


class ScanRequest(Struct):
    code: str
    prompt: str = ""


class ClaimRequest(Struct):
    prompt: str = ""


class EnrolCardRequest(Struct):
    game: Name
    deck: Name
    card: Name
    sticker: str | None = None
    """With none, the card waits for a tag on the table's reader."""


def scanner() -> CardScanner:
    return require_feature(CardScanner, "This table scans no cards.")


def code_in_upload(photo: bytes) -> str:
    """One at a time, for a small Pi's memory. Players queue apart from the host's longer jobs."""
    from companion.features.cards.photo_reader import code_in_photo
    from companion.worker import run_in_worker

    lock: threading.Lock = current_app.extensions["photo_reader_lock"]
    if not lock.acquire(timeout=SECONDS_IN_THE_QUEUE):
        raise ConflictError("The table is still reading other photos. Try again, or type the card's code.")
    try:
        return run_in_worker(code_in_photo, photo)
    finally:
        lock.release()


@routes.post("/scan")
def scan() -> Response:
    viewer, reader, scanned = caller(*PLAYERS), scanner(), body(ScanRequest)
    return apply_change(lambda _: reader.scan(viewer, scanned.code, scanned.prompt))


@routes.post("/upload/scan")
def scan_photo() -> Response:
    viewer, reader, prompt = caller(*PLAYERS), scanner(), request.args.get("prompt", "")
    call_table(lambda _: reader.check_turn(viewer, prompt))
    code = code_in_upload(request.get_data())
    return apply_change(lambda _: reader.scan(viewer, code, prompt))


@routes.post("/scan/reader")
def claim_reader() -> Response:
    viewer, reader, claim = caller(*PLAYERS), scanner(), body(ClaimRequest)
    return apply_change(lambda _: reader.claim_reader(viewer, claim.prompt))


def _enrolment_after(job: Callable[[CardScanner], None]) -> Response:
    caller("host")
    reader = scanner()

    def status(_: Table) -> dict[str, object]:
        job(reader)
        return reader.enrolment_status()

    return reply(call_table(status))


@routes.get("/enrolment")
def enrolment() -> Response:
    return _enrolment_after(lambda _: None)


@routes.post("/enrolment")
def enrol() -> Response:
    caller("host")
    wanted = body(EnrolCardRequest)
    card = CardName(runner().table.library.game(wanted.game).id, wanted.deck, wanted.card)
    if (sticker := wanted.sticker) is None:
        return _enrolment_after(lambda reader: reader.await_tag(card))
    return _enrolment_after(lambda reader: reader.enrol_sticker(card, sticker))


@routes.delete("/enrolment/waiting")
def stop_waiting() -> Response:
    return _enrolment_after(lambda reader: reader.await_tag(None))


@routes.delete("/enrolment/<any(tag, sticker):kind>/<value>")
def remove(kind: Literal["tag", "sticker"], value: str) -> Response:
    return _enrolment_after(lambda reader: reader.enrolment.remove(Mark(kind, value)))


@routes.post("/upload/sticker")
def read_sticker() -> Response:
    caller("host")
    return reply({"code": code_in_upload(request.get_data())})
