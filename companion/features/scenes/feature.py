"""Starting, skipping and ending scenes as the game goes on."""

from collections.abc import Iterator

from msgspec import Struct

from companion.devices.events import DeviceEvent, Pressed, Rolled, Tapped
from companion.engine.events import Event
from companion.features.scenes.builder import RulesByEvent, SceneBuilder, by_event, choose_scene
from companion.features.scenes.files import find_sounds, load_rules
from companion.features.scenes.views import Mode, ScenesView, SceneView, SuspenseView
from companion.table import Feature, LightCue, Table, cue

MODE_NOTE = "scenes"
# What a full screen has hidden, such as the right answer, stays on show this long before a bot moves on.
READING_SECONDS = 1.5


class Suspense(Struct, frozen=True):
    view: SuspenseView
    spaces: tuple[str, ...]
    until: frozenset[str]
    turn: int


class Scenes(Feature):
    """Nothing of a scene is saved, so none plays again after a restart."""

    name = "scenes"

    def __init__(self, table: Table) -> None:
        self._table = table
        self.mode: Mode = table.notes.get(MODE_NOTE, Mode, "normal")  # type: ignore[arg-type]
        self.sounds, self.faults = find_sounds(table.data_folder)
        self._rules: RulesByEvent | None = None
        """For a game that was resumed at the start, they are read when an event first needs them."""
        self._scene: SceneView | None = None
        self._suspense: Suspense | None = None

    def reload(self) -> RulesByEvent:
        """Reads the files again. One that has a fault is left out, and the rest still play."""
        session = self._table.session
        rules, faults = load_rules(self._table.library, session.game) if session else ([], [])
        self._rules = by_event(rules)
        self.sounds, sound_faults = find_sounds(self._table.data_folder)
        self.faults = [*faults, *sound_faults]
        return self._rules

    def set_mode(self, mode: Mode) -> None:
        self._table.notes.set(MODE_NOTE, mode)
        self.mode = mode
        if mode == "quiet":
            self._suspense = None
            self.skip()

    @property
    def playing(self) -> SceneView | None:
        show = self._table.lights.show
        return self._scene if self._scene and show and show.id == self._scene.id else None

    def play(self, events: list[Event]) -> None:
        """Starts the scene that these events call for, if there is one."""
        session = self._table.session
        if self.mode == "quiet" or not session:
            return
        if not (chosen := choose_scene(self.reload() if self._rules is None else self._rules, events)):
            return
        rule, event = chosen
        builder = SceneBuilder(rule, event, session)
        fills_screen = rule.size == "large" or (rule.size, self.mode) == ("medium", "cinematic")
        wait = rule.seconds + (READING_SECONDS if fills_screen else 0)
        self._scene = scene = builder.view(self._table.lights.play_show(builder.light_show(), bots_wait=wait))
        if rule.until:
            self._suspense = Suspense(
                SuspenseView(scene.title, scene.colour),
                builder.spaces(["space"]) or builder.spaces(["turn"]),
                frozenset([*rule.until, "action.undone", "game.won"]),
                session.play.state.turns,
            )

    def skip(self, scene_id: str | None = None) -> None:
        """With an id, only that scene, so a late touch cannot skip the next."""
        if (scene := self.playing) and scene_id in (None, scene.id):
            self._table.lights.stop_show()

    def on_game_switched(self) -> None:
        self._suspense = None
        self.reload()

    def on_change(self, events: list[Event]) -> None:
        public, session = [event for event in events if event.only is None], self._table.session
        held, turn = self._suspense, session and session.play.state.turns
        if held and (turn != held.turn or any(event.kind in held.until for event in public)):
            self._suspense = None
        if public or self._table.game.paused:
            self.skip()
        self.play(public)

    def on_device_event(self, event: DeviceEvent) -> DeviceEvent:
        if isinstance(event, Rolled | Pressed | Tapped):
            self.skip()
        return event

    def cues(self) -> Iterator[LightCue]:
        if self._suspense:
            yield cue("suspense", self._suspense.spaces, self._suspense.view.colour)

    def view(self) -> ScenesView:
        suspense = self._suspense.view if self._suspense and not self._table.game.paused else None
        return ScenesView(self.mode, self.playing, suspense, tuple(self.sounds))
