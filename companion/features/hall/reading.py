"""Reading what arrives from the broker, which anyone may have sent."""

import re
from typing import TypeVar

import msgspec
from msgspec import json
from msgspec.structs import replace

from companion.engine.colours import COLOURS
from companion.errors import UserError
from companion.features.broker.messages import Problem, TableResults, TableState
from companion.table import plain_name

T = TypeVar("T")

MAX_STATE_BYTES = 32 * 1024
MAX_RESULTS_BYTES = 1536 * 1024
MAX_NAME_LENGTH = 40
MAX_TITLE_LENGTH = 80
MAX_PROBLEM_LENGTH = 200
STAGES = ("idle", "attract", "lobby", "playing", "results")
ADDRESS = re.compile(r"http://(?:[A-Za-z0-9.-]{1,100}|\[[0-9a-fA-F:]{2,45}\])(?::[0-9]{1,5})?")


class UnreadableError(Exception):
    pass


def read_state(payload: bytes) -> TableState:
    state = _decode(payload, TableState, MAX_STATE_BYTES)
    seats = [
        replace(seat, name=_plain(seat.name), colour=seat.colour if seat.colour in COLOURS else "white")
        for seat in state.seats
    ]
    return replace(
        state,
        name=_plain(state.name),
        address=state.address if ADDRESS.fullmatch(state.address) else "",
        stage=state.stage if state.stage in STAGES else "idle",
        game=None,
        title=_plain(state.title or "", MAX_TITLE_LENGTH),
        seats=seats,
        turn=state.turn if state.turn in range(len(seats)) else None,
        winner=state.winner if state.winner in range(len(seats)) else None,
        problems=[Problem(_plain(p.kind), _plain(p.text, MAX_PROBLEM_LENGTH)) for p in state.problems],
    )


def read_results(payload: bytes) -> TableResults:
    results = _decode(payload, TableResults, MAX_RESULTS_BYTES)
    credits = [replace(credit, name=name) for credit in results.credits if (name := _plain(credit.name))]
    return replace(results, credits=credits)


def _decode(payload: bytes, shape: type[T], max_bytes: int) -> T:
    if len(payload) > max_bytes:
        raise UnreadableError
    try:
        return json.decode(payload, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise UnreadableError from None


def _plain(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    try:
        return plain_name(text[:longest], longest)
    except UserError:
        return ""
