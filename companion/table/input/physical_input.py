"""What dice, pawns, taps and buttons mean for the open prompts."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.events import Arrived, Cocked, DeviceEvent, Forgotten, Left, Pressed, Rolled, Tapped
from companion.devices.interface import Hardware
from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.errors import ConflictError, SaveError
from companion.table.input.dice_tray import DiceTray
from companion.table.input.dropouts import DropoutFilter
from companion.table.input.expected import ExpectedBoard
from companion.table.input.magnets import Magnets, Stray
from companion.table.input.pawn_tracker import PawnTracker, Sighting

# How long a pawn must rest before it counts, in seconds. People slide pawns, and pause while they count.
REST_ON_THE_ONLY_STOP = 0.3
REST_AMONG_STOPS = 1.0
REST_ON_THE_WAY = 3.0
RETRY_SECONDS = 10.0


class Pick(Struct, frozen=True):
    prompt: str
    option: Option


class Countdown(Struct, frozen=True):
    prompt: str
    pawn: str
    space: str
    seconds: float
    ends: float


class PhysicalInput:
    """Turns device events into answers. It lasts as long as one game is on the table.

    It reads no clock. Events come with the time at which they arrived, and `advance` moves its timers on, so
    what it makes of them does not depend on how late the table's thread is.
    """

    def __init__(self, hardware: Hardware, answer: Callable[[str, object], None]) -> None:
        self._hardware = hardware
        self._dropouts = DropoutFilter()
        self._paused = False
        self._answer = answer
        self.expected = ExpectedBoard()
        self.sightings = PawnTracker(hardware.senses)
        self.magnets = Magnets(self.sightings)
        self.tray = DiceTray(hardware.single_die)
        self.cursor: Pick | None = None
        self.countdown: Countdown | None = None
        self.selected: str | None = None
        """The move prompt that a player has picked out of several."""
        self._in_hand: str | None = None
        self._set_off: set[str] = set()
        """Pawns that have been lifted from their rightful place since the prompts last changed."""
        self._interrupted: dict[str, tuple[Sighting, bool]] = {}
        """Pawns that were in mid-move when their sensor restarted, and whether a countdown was running."""

    def follow(self, expected: ExpectedBoard, now: float, *, paused: bool) -> None:
        """Whatever was half done for a prompt goes when the prompt does."""
        if expected.roll() != self.expected.roll():
            self.tray.clear()
        if expected.prompts.keys() != self.expected.prompts.keys():
            self._in_hand = None
            self._set_off.clear()
        self.expected = expected
        if self.cursor and self.cursor.prompt not in expected.prompts:
            self.cursor = None
        if self.countdown and self.countdown.prompt not in expected.prompts:
            self.countdown = None
        if self.countdown and self._paused and not paused:
            self.countdown = replace(self.countdown, ends=now + self.countdown.seconds)
        self._paused = paused
        if self.selected not in expected.prompts:
            self.selected = None
        self.sightings.follow(expected)
        self.magnets.follow(expected, now)
        # A pawn that has just been joined can now leave with no signal, as when the newcomer sends it off.
        self.sightings.follow(expected)
        self._name_strays(now)

    def on_device_event(self, event: DeviceEvent, at: float) -> None:
        """Call `advance(at)` first."""
        for when, settled in self._dropouts.filter(event, at):
            self._handle(settled, when)

    def _handle(self, event: DeviceEvent, now: float) -> None:
        match event:
            case Rolled():
                self._rolled(event)
            case Cocked(die):
                self.tray.pick_up(die)
            case Pressed(button):
                self._pressed(button)
            case Tapped(_, uid):
                if (pawn := self._hardware.pawn_of(uid)) in self.expected.pawns and pawn:
                    self._tapped(pawn, now)
            case Arrived(fresh=False) if self._resume_move(event, now):
                pass
            case Arrived(sensor, str(space), None, fresh):
                if not self.sightings.on(space):
                    self.magnets.strays[space] = Stray(space, sensor, fresh)
                    self._name_strays(now)
            case Arrived(sensor, str(space), str(uid), fresh):
                if (pawn := self._hardware.pawn_of(uid)) in self.expected.pawns and pawn:
                    self.magnets.strays.pop(space, None)
                    self._put_down(pawn, space, sensor, fresh, now, by_magnet=False)
            case Left(_, str(space), uid):
                self.magnets.strays.pop(space, None)
                for pawn in self.sightings.on(space):
                    if uid is None or self._hardware.pawn_of(uid) == pawn:
                        self._lifted(pawn, space, now)
            case Forgotten(prefix):
                self._forget(prefix)

    def settle_before(self, prompt: Prompt, answer: object) -> None:
        """A player who says "done" while their pawn's countdown runs means that move to stand."""
        if self.countdown and isinstance(prompt, Choose) and not self.expected.roll():
            is_legal = any(option.id == answer for option in prompt.options)
            if is_legal and self.expected.prompts[self.countdown.prompt].seat == prompt.seat:
                self._finish_countdown()

    def advance(self, now: float) -> None:
        """Runs the timers up to `now`. Every event that arrived before then must have been given."""
        while expired := self._dropouts.expired(now):
            self._handle(expired[1], expired[0])
        if (ends := self._countdown_ends()) is not None and now >= ends:
            self._finish_countdown()

    def due(self, now: float) -> float | None:
        """When `advance` will next have something to do, or a lifted pawn will have been gone too long."""
        moments = (self._dropouts.due, self._countdown_ends(), self.sightings.grace_ends(now))
        return min((moment for moment in moments if moment is not None), default=None)

    def _countdown_ends(self) -> float | None:
        if self.countdown is None or self._paused or self._dropouts.in_doubt(self.countdown.space):
            return None
        return self.countdown.ends

    def stray_spaces(self) -> list[str]:
        seen = self.sightings.seen.items()
        away = [at.space for pawn, at in seen if at.space and at.space != self.expected.belongs(pawn)]
        return [*away, *self.magnets.strays]

    # Dice and buttons

    def _rolled(self, thrown: Rolled) -> None:
        if self.countdown and not self.expected.roll():
            # The next throw shows that the move is over.
            self._finish_countdown()
        if (roll := self.expected.roll()) and (faces := self.tray.land(roll[1], thrown)):
            self._answer(roll[0], faces)

    def _pressed(self, button: str) -> None:
        roll, picks = self.expected.roll(), self._picks()
        if button == "next":
            self._step(picks)
        elif button == "confirm" and self.countdown:
            self._finish_countdown()
        elif button == "confirm" and self.cursor:
            self._answer(self.cursor.prompt, self.cursor.option.id)
        elif roll:
            self._answer(roll[0], None)
        elif button == "confirm":
            due = [pick for pick in picks if self.expected.prompts[pick.prompt].required]
            if len(due) == 1:
                self._answer(due[0].prompt, due[0].option.id)

    def _picks(self) -> list[Pick]:
        """What the buttons step through: the open choices of the one player who holds up play."""
        due = [prompt.seat for prompt in self.expected.prompts.values() if prompt.required]
        seat = self.expected.turn if self.expected.turn in due or not due else due[0]
        prompts = sorted(self.expected.prompts.items(), key=lambda item: not item[1].required)
        return [
            Pick(key, option)
            for key, prompt in prompts
            if isinstance(prompt, Move | Choose) and prompt.seat == seat and not prompt.secret
            if self.selected in (None, key) or not isinstance(prompt, Move)
            for option in prompt.options
        ]

    def _step(self, picks: list[Pick]) -> None:
        if picks:
            self.countdown = None
            self.cursor = picks[(picks.index(self.cursor) + 1) % len(picks) if self.cursor in picks else 0]

    # The tap pad

    def _tapped(self, pawn: str, now: float) -> None:
        if (question := self.which()) and pawn in question[1]:
            self.name_stray(pawn, now)
            return
        self._in_hand = pawn
        moves = self.expected.moves(pawn)
        about_it = [pick for pick in self._picks() if pick.option.pawn == pawn]
        asked = self.expected.prompts[self.cursor.prompt] if self.cursor else None
        its_own = asked and (
            asked.pawn == pawn if isinstance(asked, Move) else asked.seat == self.expected.pawns[pawn].seat
        )
        if self.countdown and self.countdown.pawn == pawn:
            self._finish_countdown()
        elif len(about_it) == 1:
            self._answer(about_it[0].prompt, about_it[0].option.id)
        elif about_it:
            self._step(about_it)
        elif self.cursor and its_own:
            self._answer(self.cursor.prompt, self.cursor.option.id)
        elif moves:
            key, move = moves[0]
            if move.required and len(move.options) == 1:
                self._answer(key, move.options[0].id)
            else:
                self.select(key)

    def select(self, prompt: str) -> None:
        if self.selected != prompt:
            self.selected, self.cursor = prompt, None

    # Sensed spaces

    def _lifted(self, pawn: str, space: str, now: float) -> None:
        if self.sightings.lift(pawn, space, now):
            self.sightings.let_go(pawn, self.expected)
        if space == self.expected.belongs(pawn):
            self._set_off.add(pawn)
        if self.countdown and self.countdown.pawn == pawn:
            self.countdown = None
        moves = self.expected.moves(pawn)
        if moves and self.selected not in dict(moves):
            self.select(moves[0][0])

    def _put_down(
        self, pawn: str, space: str, sensor: str, fresh: bool, now: float, *, by_magnet: bool
    ) -> None:
        self._interrupted.pop(pawn, None)
        before = self.sightings.seen.get(pawn)
        if before and before.space == space and self._hardware.senses(space):
            return
        moves = self._after_settling(pawn, space) if fresh else []
        self.sightings.seen[pawn] = Sighting(space, sensor, now, frozenset(dict(moves)), by_magnet)
        if self.countdown and self.countdown.pawn == pawn:
            self.countdown = None
        for key, move in sorted(moves, key=lambda move: move[0] != self.selected):
            if any(option.id == space and self._is_meant(move, option) for option in move.options):
                seconds = self._rest_needed(move, space)
                self.countdown, self.cursor = Countdown(key, pawn, space, seconds, now + seconds), None
                return

    def _after_settling(self, pawn: str, space: str) -> list[tuple[str, Move]]:
        """The pawn's open moves. Its reaching a stop shows that a pawn still counting down has finished."""
        moves = self.expected.moves(pawn)
        on_a_stop = any(o.id == space and self._is_meant(move, o) for _, move in moves for o in move.options)
        if not (on_a_stop and self.countdown and self.countdown.pawn != pawn):
            return moves
        asked = {(move.seat, move.key) for _, move in moves}
        with suppress(ConflictError):
            self._finish_countdown()
        return [(key, move) for key, move in self.expected.moves(pawn) if (move.seat, move.key) in asked]

    def _is_meant(self, move: Move, option: Option) -> bool:
        """Putting a pawn back can choose to stay. It is never a loop, nor the end of being guided home."""
        if option.id != self.expected.belongs(move.pawn):
            return True
        return move.required and not option.route and move.pawn in self._set_off

    def _rest_needed(self, move: Move, space: str) -> float:
        in_doubt = space == self.expected.belongs(move.pawn) or (not move.required and self.expected.roll())
        if in_doubt or any(space in o.route[:-1] for o in move.options if o.id != space):
            return REST_ON_THE_WAY
        return REST_ON_THE_ONLY_STOP if len(move.options) == 1 else REST_AMONG_STOPS

    def _finish_countdown(self) -> None:
        countdown, self.countdown = self.countdown, None
        if countdown:
            try:
                self._answer(countdown.prompt, countdown.space)
            except (ConflictError, SaveError):
                # The table is paused or the disk is full, but the pawn is still there.
                self.countdown = replace(countdown, ends=countdown.ends + RETRY_SECONDS)
                raise

    def _forget(self, prefix: str) -> None:
        for pawn, sighting in self.sightings.seen.items():
            if sighting.sensor.startswith(prefix) and sighting.during:
                self._interrupted[pawn] = (sighting, bool(self.countdown and self.countdown.pawn == pawn))
        self.sightings.forget(prefix)
        self.magnets.forget(prefix)
        if self.countdown and self.countdown.pawn not in self.sightings.seen:
            self.countdown = None

    def _resume_move(self, restated: Arrived, now: float) -> bool:
        """A sensor that comes back with a pawn where it was just put is no reason to doubt that move."""
        for pawn, (sighting, counting) in self._interrupted.items():
            is_it = (
                sighting.by_magnet if restated.uid is None else self._hardware.pawn_of(restated.uid) == pawn
            )
            still_open = not sighting.during.isdisjoint(self.expected.prompts)
            if is_it and still_open and restated.space and sighting.space == restated.space:
                del self._interrupted[pawn]
                if counting:
                    self._put_down(
                        pawn, restated.space, restated.sensor, True, now, by_magnet=sighting.by_magnet
                    )
                else:
                    self.sightings.seen[pawn] = sighting
                return True
        return False

    # Magnets

    def _name_strays(self, now: float) -> None:
        while named := next(self._certain_strays(), None):
            self._name(*named, now)

    def _certain_strays(self) -> Iterator[tuple[Stray, list[str]]]:
        for stray in list(self.magnets.strays.values()):
            pawns, certain = self.magnets.suspects(self.expected, stray, self._in_hand)
            if certain:
                yield stray, pawns

    def _name(self, stray: Stray, pawns: list[str], now: float) -> None:
        del self.magnets.strays[stray.space]
        self._in_hand = None
        for pawn in pawns:
            self._put_down(pawn, stray.space, stray.sensor, stray.fresh, now, by_magnet=True)

    def which(self) -> tuple[Stray, list[str]] | None:
        """A magnet that could be more than one pawn, for people to settle."""
        for stray in self.magnets.strays.values():
            if pawns := self.magnets.suspects(self.expected, stray)[0]:
                return stray, pawns
        return None

    def name_stray(self, pawn: str, now: float) -> None:
        question = self.which()
        if question is None or pawn not in question[1]:
            raise ConflictError("The table is not asking about that pawn.")
        self._name(question[0], [pawn], now)
        self._name_strays(now)
