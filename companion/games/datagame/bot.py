"""A bot for any data game. It weighs a space or a choice by its effects, and heads for what it lacks."""

from collections.abc import Mapping, Sequence
from random import Random

from companion.engine.answers import any_answer
from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.engine.views import Decision, SeatView
from companion.games.datagame import effects
from companion.games.datagame.kit import Kit
from companion.games.datagame.rules import goal
from companion.games.datagame.views import Private, Public

# Worth is measured in steps towards the goal.
WINNING = 1000.0
A_TURN = 3.5
A_CARD = 3.0
ALL_THAT_IS_NEEDED = 100.0
CARELESSNESS = {"easy": 0.5, "normal": 0.05, "hard": 0.0}


class DataBot:
    """Makes one decision from one seat's view."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._sources = {name: self._spaces_that_give(name) for name in kit.goal.holds}

    def __call__(self, view: SeatView, generator: Random) -> Decision | None:
        prompt = next((prompt for prompt in view.prompts if prompt.required), None)
        if prompt is None:
            return None
        if extra := self._optional(view):
            return extra
        if not isinstance(prompt, Move | Choose) or len(prompt.options) == 1:
            return Decision(prompt, any_answer(prompt, generator))
        options = list(prompt.options)
        generator.shuffle(options)
        if generator.random() < CARELESSNESS[view.skill]:
            return Decision(prompt, options[0].id)
        return Decision(prompt, max(options, key=lambda option: self._option(view, prompt, option)).id)

    def _optional(self, view: SeatView) -> Decision | None:
        kit = self._kit
        for prompt in view.prompts:
            if prompt.key == "claim" and self._has_won(view):
                return Decision(prompt, "won")
            if prompt.key == "use" and isinstance(prompt, Choose):
                for option in prompt.options:
                    if self._worth(kit.box.cards[option.id].use, view.private.counters) > 0:
                        return Decision(prompt, option.id)
        return None

    def _has_won(self, view: SeatView) -> bool:
        wanted, spaces = self._kit.goal, view.public.seats[view.seat].spaces
        arrived = not wanted.spaces or all(space in wanted.spaces for space in spaces)
        return wanted.type != "score" and arrived and goal.holds_enough(self._kit, view.private.counters)

    def _option(self, view: SeatView, prompt: Prompt, option: Option) -> float:
        public: Public = view.public
        private: Private = view.private
        if isinstance(prompt, Move):
            return self._stop(option, private.counters)
        if prompt.key == "steal":
            return goal.points_of(self._kit, public.seats[int(option.id)].counters)
        if prompt.key == "choose":
            offer = self._kit.box.effects[public.choice]
            assert isinstance(offer, effects.OfferChoices)
            return self._choice(offer.choices[int(option.id) - 1], private.counters)
        return 0

    def _stop(self, option: Option, held: Mapping[str, int]) -> float:
        kit, track = self._kit, self._kit.track
        ready = goal.holds_enough(kit, held)
        if ready and option.id in kit.goal.spaces:
            return WINNING
        lacking = [name for name, count in kit.goal.holds.items() if held[name] < count]
        targets = kit.goal.spaces if ready else [space for name in lacking for space in self._sources[name]]
        end = track.jumps[option.id][0] if option.id in track.jumps else option.id
        distance = track.distances_to(targets).get(end, len(track.spots)) if targets else 0
        passing = sum(self._worth(track.kind(space).passing, held) for space in option.route[:-1])
        return self._worth(track.kind(option.id).land, held) + passing - distance

    def _choice(self, choice: effects.Choice, held: Mapping[str, int]) -> float:
        price = sum(self._count(name, -count, held) for name, count in choice.costs.items())
        return self._worth(choice.effects, held) + price - A_CARD * bool(choice.spends_card)

    def _worth(self, listed: Sequence[effects.Effect], held: Mapping[str, int]) -> float:
        return sum(self._effect(effect, held) for effect in listed)

    def _effect(self, effect: effects.Effect, held: Mapping[str, int]) -> float:
        match effect:
            case effects.MoveBy():
                return A_TURN if effect.by == "roll" else effect.by
            case effects.RollAgain():
                return A_TURN
            case effects.MissTurns():
                return -A_TURN * effect.turns
            case effects.Wait():
                return -3 * A_TURN
            case effects.Gain() | effects.Lose() | effects.Steal():
                amount = 3 if effect.amount == "roll" else effect.amount
                worth = self._count(effect.counter, -amount if effect.do == "lose" else amount, held)
                who = "player" if isinstance(effect, effects.Steal) else effect.who
                return worth * {"player": 1, "rivals": -0.5, "everyone": 0}[who]
            case effects.Draw() | effects.Keep():
                return A_CARD
            case effects.Ask():
                return 0.6 * self._worth(effect.right, held) + 0.4 * self._worth(effect.wrong, held)
            case effects.RollTest():
                return (self._worth(effect.success, held) + self._worth(effect.failure, held)) / 2
            case effects.OfferChoices():
                return max(self._choice(choice, held) for choice in effect.choices if choice.is_free)
        return 0

    def _count(self, name: str, by: int, held: Mapping[str, int]) -> float:
        counter, holds = self._kit.rules.counters[name], self._kit.goal.holds
        before, after = held[name], max(0, min(counter.max, held[name] + by))
        needed = min(after, holds.get(name, 0)) - min(before, holds.get(name, 0))
        return (after - before) * counter.points + needed * ALL_THAT_IS_NEEDED / max(1, sum(holds.values()))

    def _spaces_that_give(self, counter: str) -> list[str]:
        kinds = {
            path.split(".")[1]
            for path, effect in self._kit.box.effects.items()
            if path.startswith("kinds.") and isinstance(effect, effects.Gain) and effect.counter == counter
        }
        return [spot.id for spot in self._kit.track.spots.values() if spot.kind in kinds]
