"""A bot that steers for the insignia it lacks. Its answers are settled by its skill, in `questions`."""

from random import Random

from companion.engine.answers import any_answer
from companion.engine.prompts import Choose, Move, Text
from companion.engine.views import Decision, SeatView
from companion.games.trivia.board import Stop, Track
from companion.games.trivia.rules.destinations import ONLY_A_ROLL
from companion.games.trivia.rules.insignia import DECLINE
from companion.games.trivia.views import Public


class TriviaBot:
    """Makes one decision from one seat's view."""

    def __init__(self, track: Track) -> None:
        self._track = track

    def __call__(self, view: SeatView, generator: Random) -> Decision | None:
        prompt = next((prompt for prompt in view.prompts if prompt.required), None)
        match prompt:
            case None:
                return None
            case Text(key="scan"):
                return Decision(next(each for each in view.prompts if each.key == "deal"), "deal")
            case Move(options=(_, _, *_)):
                return self._steer(view, prompt, generator)
            case Choose(key="challenge"):
                return Decision(prompt, _target(view, prompt, generator))
        return Decision(prompt, any_answer(prompt, generator))

    def _steer(self, view: SeatView, prompt: Move, generator: Random) -> Decision:
        public: Public = view.public
        ship = public.ships[view.seat]
        unplayed = {ship.space, *(option.id for option in prompt.options if option.hint == ONLY_A_ROLL)}

        def worth(space: str) -> float:
            stop = self._track[space]
            if public.step in ("engaging", "q-move") and space not in unplayed:
                return self._landing(public, ship.insignia, stop)
            return self._prospects(public, ship.insignia, stop)

        spaces = [option.id for option in prompt.options]
        generator.shuffle(spaces)
        return Decision(prompt, max(spaces, key=worth))

    def _landing(self, public: Public, held: list[str], stop: Stop) -> float:
        if stop.kind == "borg":
            return -1
        if len(held) >= public.goal:
            return 2 if stop.kind == "wormhole" else self._prospects(public, held, stop) / 2
        if stop.earns_insignia and stop.colour not in held:
            return 2 + self._prospects(public, [*held, stop.colour], stop)
        return self._prospects(public, held, stop) / 2

    def _prospects(self, public: Public, held: list[str], start: Stop) -> float:
        """The share of rolls from here that do some good."""
        reach = [stop for stop, _ in zip(self._track.ahead(start.id), range(6), strict=False)]
        if len(held) >= public.goal:
            return next((1 - steps / 6 for steps, stop in enumerate(reach) if stop.kind == "wormhole"), 0)
        return sum(stop.earns_insignia and stop.colour not in held for stop in reach) / 6


def _target(view: SeatView, prompt: Choose, generator: Random) -> str:
    """A colour that it lacks, from the leader. Failing that, it fires only on a rival about to win."""
    public: Public = view.public
    held = public.ships[view.seat].insignia

    def worth(target: str) -> float:
        if target == DECLINE:
            return public.goal - 1.5
        seat, colour = target.split("-")
        needed = colour not in held and len(held) < public.goal
        return len(public.ships[int(seat)].insignia) + public.goal * needed

    targets = [option.id for option in prompt.options]
    generator.shuffle(targets)
    return targets[0] if view.skill == "easy" else max(targets, key=worth)
