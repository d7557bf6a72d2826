"""The one place where views are made. Each is built up from what its viewer may know."""

from typing import TYPE_CHECKING, Any

from msgspec import Raw, json
from msgspec.structs import asdict

from companion.engine.prompts import Prompt
from companion.table.lights.cues import lit_move
from companion.table.session import Session
from companion.table.snapshot import Snapshot
from companion.table.tokens import TokenRegistry, identity
from companion.table.viewer import HOST, SCREEN, Viewer

if TYPE_CHECKING:
    from companion.table.table import Table

LOG_LINES = 8
DOING = {
    "roll": "is rolling",
    "move": "is moving",
    "choose": "is choosing",
    "amounts": "is choosing",
    "text": "is answering",
}
NO_GAME = {
    **dict.fromkeys(("game", "title", "sitting", "turn", "winner", "public", "focus")),
    **{"options": {}, "seats": [], "pawns": {}, "waiting": [], "last_round": False, "held": False},
}


def take_snapshot(table: "Table", register: TokenRegistry) -> Snapshot:
    session = table.referee.session
    onlooker = {
        "seat": None,
        "prompts": [],
        "mine": None,
        "take_back": None,
        "log": Raw(json.encode(session.log_for(None, LOG_LINES) if session else [])),
        "down": [{"name": health.name} for health in table.health if not health.ok],
    }
    own = {
        HOST: json.encode(onlooker | _for_the_host(table)),
        SCREEN: json.encode(onlooker | _for_the_screen(table)),
    }
    for viewer, person in register.seated.items():
        own[viewer] = json.encode(onlooker | identity(viewer, person) | _for_a_seat(table, viewer))
    public = (_of_the_game(table, session) if session else NO_GAME) | _of_the_table(table)
    return Snapshot(
        version=table.referee.version,
        viewers=register.viewers,
        public=json.encode(public | {"people": register.present}),
        own=own,
        onlooker=json.encode(onlooker),
        onlookers=register.onlookers,
        lighting=table.lighting,
    )


def shown(prompt_id: str, prompt: Prompt) -> dict[str, Any]:
    terms = asdict(prompt)
    return {"id": prompt_id, "kind": _kind(prompt), **terms}


def _kind(prompt: Prompt) -> str:
    return str(prompt.__struct_config__.tag)


def _of_the_game(table: "Table", session: Session) -> dict[str, Any]:
    game, play, pawns = session.game, session.play, table.controls.expected.pawns.values()
    move = lit_move(session, table.controls)
    waiting = {prompt.seat: prompt for prompt in reversed(session.open.values()) if prompt.required}
    return {
        "game": game.id,
        "title": game.title,
        "sitting": session.number,
        "options": session.setup.options,
        "turn": play.state.turn,
        "winner": session.winner,
        "last_round": play.state.last_round,
        "held": session.step.held,
        "seats": [
            {
                "seat": seat,
                "name": player.name,
                "colour": player.colour,
                "bot": player.bot,
                "phone": player.phone,
                "skill": player.skill,
                "person": session.step.seating[seat] if player.phone else None,
                "score": score,
                "pawns": [{"id": p.id, "label": p.label, "mark": p.mark} for p in pawns if p.seat == seat],
            }
            for seat, (player, score) in enumerate(zip(session.players, game.scores(play), strict=True))
        ],
        "pawns": {pawn.id: pawn.space for pawn in pawns if pawn.space},
        "waiting": [
            {"seat": seat, "kind": _kind(p), "text": f"{play.name(seat)} {p.doing or DOING[_kind(p)]}"}
            for seat, p in sorted(waiting.items())
        ],
        "public": game.public(play),
        "focus": move and move.pawn,
    }


def _of_the_table(table: "Table") -> dict[str, Any]:
    controls = table.controls
    cursor, countdown, which = controls.cursor, controls.countdown, controls.which()
    extensions = {name: extension.public() for name, extension in table.extensions.items()}
    return {
        "version": table.referee.version,
        "paused": table.referee.paused,
        "sensed": {pawn: sighting.space for pawn, sighting in controls.sightings.seen.items()},
        "misplaced": table.misplaced,
        "cues": table.lighting.cues,
        "cursor": cursor
        and {"prompt": cursor.prompt, "option": cursor.option.id, "label": cursor.option.label},
        "countdown": countdown
        and {"pawn": countdown.pawn, "space": countdown.space, "seconds": countdown.seconds},
        "half_roll": controls.tray.faces,
        "which": which and {"space": which[0].space, "pawns": which[1]},
        "notice": table.notice or table.referee.warning,
        "extensions": {name: facts for name, facts in extensions.items() if facts is not None},
    }


def _for_the_tables_own(table: "Table") -> dict[str, Any]:
    down = [{"name": health.name, "detail": health.detail} for health in table.health if not health.ok]
    return {"join_code": table.seats.join_code, "down": down}


def _for_the_host(table: "Table") -> dict[str, Any]:
    undo = table.referee.session.step.undo if table.referee.session else None
    return {
        **identity(HOST),
        "undo": undo and {"label": undo.label, "reveals": undo.reveals},
    } | _for_the_tables_own(table)


def _for_the_screen(table: "Table") -> dict[str, Any]:
    return {**identity(SCREEN), "prompts": _prompts(table, SCREEN)} | _for_the_tables_own(table)


def _for_a_seat(table: "Table", viewer: Viewer) -> dict[str, Any]:
    session, seat = table.referee.running(), viewer.seat
    assert seat is not None
    undo = session.step.undo
    return {
        "seat": seat,
        "prompts": _prompts(table, viewer),
        "mine": session.game.private(session.play, seat),
        "log": session.log_for(seat, LOG_LINES),
        "take_back": undo.label if undo and undo.seat == seat else None,
    }


def _prompts(table: "Table", viewer: Viewer) -> list[dict[str, Any]]:
    seats = table.referee.seats_of(viewer)
    return [
        shown(key, prompt) for key, prompt in table.controls.expected.prompts.items() if prompt.seat in seats
    ]
