"""The one place where views are made. Each is built up from what its viewer may know."""

from collections.abc import Mapping
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from companion.devices.events import Health
from companion.engine.prompts import Prompt
from companion.table import view_types as v
from companion.table.claims import Claims
from companion.table.hooks import Hooks
from companion.table.input.pawn_tracker import Misplaced
from companion.table.input.physical_input import PhysicalInput
from companion.table.lights.animation import Lighting
from companion.table.lights.cues import lit_move
from companion.table.notices import Notices
from companion.table.referee import Referee
from companion.table.seats import Seats
from companion.table.session import Session
from companion.table.snapshot import Parts, Snapshot, encode_part
from companion.table.tokens import TableKeys, TokenRegistry
from companion.table.viewer import HOST, SCREEN, SPECTATOR, Viewer

LOG_LINES = 8
DOING = {
    "roll": "is rolling",
    "move": "is moving",
    "choose": "is choosing",
    "amounts": "is choosing",
    "text": "is answering",
}


class ViewBuilder:
    """Takes snapshots. The parts that come from the saved game are built once for each version."""

    def __init__(
        self, referee: Referee, seats: Seats, claims: Claims, hooks: Hooks, notices: Notices, keys: TableKeys
    ) -> None:
        self._claims, self._keys = claims, keys
        self._referee, self._seats, self._hooks, self._notices = referee, seats, hooks, notices
        self._tokens = TokenRegistry(referee, keys)
        self._built_for: tuple[int, TokenRegistry] | None = None
        self._saved: Parts = ()
        self._own: Mapping[Viewer, Parts] = {}

    def snapshot(
        self,
        sensors: PhysicalInput,
        misplaced: list[Misplaced],
        lighting: Lighting,
        lit: bool,
        health: list[Health],
    ) -> Snapshot:
        referee, keys = self._referee, self._keys
        if not self._tokens.is_current(referee, keys):
            self._tokens = TokenRegistry(referee, keys)
        if self._built_for != (referee.version, self._tokens):
            self._saved, self._own = tuple(map(encode_part, self._saved_views(sensors))), self._own_parts()
            self._built_for = (referee.version, self._tokens)
        down = [device for device in health if not device.ok]
        in_detail = [v.DeviceDownView(device.name, device.detail) for device in down]
        return Snapshot(
            version=referee.version,
            shared=(*self._saved, *map(encode_part, self._unsaved_views(sensors, misplaced, lighting, lit))),
            own=self._own,
            rig=encode_part(v.RigView([v.DeviceDownView(device.name, UNSET) for device in down])),
            rig_in_detail=encode_part(v.RigView(in_detail, self._seats.join_code)),
            identities=self._tokens.identities,
            viewers=self._tokens.viewers,
            lighting=lighting,
        )

    def _saved_views(self, sensors: PhysicalInput) -> tuple[v.SetupView, v.SeatsView, v.GameView]:
        referee, people = self._referee, self._tokens.present
        if (session := referee.session) is None:
            return v.SetupView(people), v.SeatsView(), v.GameView(referee.version, referee.paused)
        game, play, pawns = session.game, session.play, sensors.expected.pawns.values()
        owned: list[list[v.PawnView]] = [[] for _ in session.players]
        for pawn in pawns:
            owned[pawn.seat].append(v.PawnView(pawn.id, pawn.label, pawn.mark))
        waiting = {prompt.seat: prompt for prompt in reversed(session.open.values()) if prompt.required}
        setup = v.SetupView(people, game.id, game.title, session.number, session.setup.options)
        seats = [
            v.SeatSummary(
                seat=seat,
                name=player.name,
                colour=player.colour,
                bot=player.bot,
                phone=player.phone,
                skill=player.skill,
                person=session.step.seating[seat] if player.phone else None,
                score=score,
                pawns=owned[seat],
            )
            for seat, (player, score) in enumerate(zip(session.players, session.scores, strict=True))
        ]
        standing = v.GameView(
            referee.version,
            referee.paused,
            turn=play.state.turn,
            winner=session.winner,
            last_round=play.state.last_round,
            held=session.step.held,
            pawns={pawn.id: pawn.space for pawn in pawns if pawn.space},
            waiting=[
                v.WaitingView(seat, _kind(p), f"{play.name(seat)} {p.doing or DOING[_kind(p)]}")
                for seat, p in sorted(waiting.items())
            ],
            public=game.public(play),
        )
        return setup, v.SeatsView(seats), standing

    def _own_parts(self) -> dict[Viewer, Parts]:
        session = self._referee.session
        logs = session.log.latest_lines(range(len(session.players)), LOG_LINES) if session else {None: []}
        public_log = encode_part(v.LogView(logs[None]))
        parts: dict[Viewer, Parts] = {}
        for viewer, own in self._own_views().items():
            log = logs[viewer.seat]
            parts[viewer] = public_log if log is logs[None] else encode_part(v.LogView(log)), encode_part(own)
        return parts

    def _own_views(self) -> dict[Viewer, v.OwnView]:
        session, anyone = self._referee.session, v.OwnView()
        views = {SPECTATOR: anyone, SCREEN: anyone, HOST: replace(anyone, undo=None)}
        if session is None:
            return views
        undo = session.step.undo
        label = session.log.text(undo.as_entry()) if undo else ""
        views[HOST] = replace(anyone, undo=undo and v.UndoView(undo.id, label, undo.reveals))
        seats = self._tokens.seats
        views[SCREEN] = replace(anyone, prompts=_prompts(session, seats[SCREEN]))
        for viewer in self._tokens.seated:
            assert viewer.seat is not None
            views[viewer] = v.OwnView(
                seat=viewer.seat,
                prompts=_prompts(session, seats[viewer]),
                mine=session.game.private(session.play, viewer.seat),
            )
        if undo and undo.seat is not None and not self._referee.paused:
            for viewer in (SCREEN, *self._tokens.seated):
                if undo.seat in seats[viewer]:
                    views[viewer] = replace(views[viewer], take_back=label, take_back_id=undo.id)
        return views

    def _unsaved_views(
        self, sensors: PhysicalInput, misplaced: list[Misplaced], lighting: Lighting, lit: bool
    ) -> tuple[v.LiveView, v.LightsView, v.FeaturesView]:
        session = self._referee.session
        move = lit_move(session, sensors) if session else None
        cursor, countdown, which = sensors.cursor, sensors.countdown, sensors.which()
        lights = v.LightsView(move.pawn if move else None, lighting.cues, lit)
        features = v.FeaturesView(lighting.show.view if lighting.show else None, self._hooks.views())
        live = v.LiveView(
            sensed={pawn: sighting.space for pawn, sighting in sensors.sightings.seen.items()},
            misplaced=misplaced,
            cursor=v.CursorView(cursor.prompt, cursor.option.id, cursor.option.label) if cursor else None,
            countdown=v.CountdownView(countdown.pawn, countdown.space, countdown.seconds)
            if countdown and not self._referee.paused
            else None,
            half_roll=sensors.tray.faces,
            which=which and v.WhichPawnView(which[0].space, which[1]),
            claims=self._claims.view(),
            policy=self._hooks.policy(),
            # Last, since a hook above may have failed and left one.
            notice=self._notices.text or self._referee.warning,
        )
        return live, lights, features


def _prompts(session: Session, seats: list[int]) -> list[dict[str, Any]]:
    return [prompt_view(key, prompt) for key, prompt in session.open.items() if prompt.seat in seats]


def prompt_view(prompt_id: str, prompt: Prompt) -> dict[str, Any]:
    return {"id": prompt_id, "kind": _kind(prompt), **asdict(prompt)}


def _kind(prompt: Prompt) -> str:
    return str(prompt.__struct_config__.tag)
