"""Filling a scene in from one public event: its words, its colours and its spaces."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from companion.engine.colours import COLOURS
from companion.engine.events import Event
from companion.engine.messages import sentence
from companion.engine.views import Pawn
from companion.features.scenes.views import SceneView, SideView
from companion.table import LightShow, Session, Wave

if TYPE_CHECKING:
    from companion.features.scenes.schema import SceneRule, WaveRule

# Convention mode's own event. It is in no log, so it has no sentence.
IDLE = Event(kind="table.idle")
SIZES = ("small", "medium", "large")

RulesByEvent = Mapping[str, Sequence["SceneRule"]]


def by_event(rules: Iterable["SceneRule"]) -> RulesByEvent:
    found: dict[str, list[SceneRule]] = {}
    for rule in rules:
        found.setdefault(rule.event, []).append(rule)
    return found


def choose_scene(rules: RulesByEvent, events: Iterable[Event]) -> tuple["SceneRule", Event] | None:
    """An action's public events start one scene: the largest, then the highest priority, then the last."""
    found = []
    for event in events:
        if event.only is None:
            fitting = (r for r in rules.get(event.kind, ()) if r.when.items() <= event.facts.items())
            if (rule := next(fitting, None)) and rule.size != "off":
                found.append((rule, event))
    return max(reversed(found), key=lambda pair: (SIZES.index(pair[0].size), pair[0].priority), default=None)


class SceneBuilder:
    """It reads the event, the players and where the pawns stand, and never the rest of the game's state."""

    def __init__(self, rule: "SceneRule", event: Event, session: Session) -> None:
        self._rule, self._event, self._session = rule, event, session
        turn = session.play.state.turn
        self._facts = {"seat": turn, "turn": turn, **event.facts}

    def light_show(self) -> LightShow:
        waves = (self._wave(wave) for wave in self._rule.lights)
        return LightShow(self._rule.seconds, tuple(filter(None, waves)), self._rule.dark)

    def view(self, show_id: str) -> SceneView:
        rule = self._rule
        assert rule.size != "off"
        return SceneView(
            id=show_id,
            kind=self._event.kind,
            size=rule.size,
            seconds=rule.seconds,
            colour=self._colour(rule.colour),
            art=rule.art,
            title=self._words(rule.title),
            text=self._text(),
            badge=self._words(rule.badge),
            sides=tuple(
                SideView(self._words(side.name), self._words(side.score), self._colour(side.colour))
                for side in rule.sides
            ),
            sound=rule.sound,
            say=self._words(rule.say),
            buzz=tuple(seat for fact in rule.buzz for seat in self._seats(self._facts.get(fact))),
        )

    def spaces(self, names: Iterable[str]) -> tuple[str, ...]:
        """Each name is a fact that holds spaces or seats, or `spaces` for those that the event lights."""
        found: list[str] = []
        for name in names:
            value = self._event.spaces if name == "spaces" else self._facts.get(name)
            if seats := self._seats(value):
                found += [pawn.space for pawn in self._pawns if pawn.seat in seats and pawn.space]
            else:
                found += [each for each in _listed(value) if isinstance(each, str) and each]
        return tuple(found)

    @cached_property
    def _pawns(self) -> list[Pawn]:
        return self._session.game.pawns(self._session.play)

    def _wave(self, rule: "WaveRule") -> Wave | None:
        spaces = self.spaces(rule.on)
        if rule.on and not spaces and rule.effect in ("glow", "comet", "beam"):
            return None
        colour = self._colour(rule.colour or self._rule.colour)
        timing = (rule.at, rule.travel, rule.rise, rule.hold, rule.fade)
        return Wave(rule.effect, colour, spaces, *timing, rule.level, rule.reach, rule.angle)

    def _seats(self, value: object) -> list[int]:
        return [
            each for each in _listed(value) if type(each) is int and 0 <= each < len(self._session.players)
        ]

    def _colour(self, text: str) -> str:
        if text.startswith("#"):
            return text.lower()
        value = self._facts.get(text[1:-1]) if text.startswith("{") else text
        if seats := self._seats(value):
            value = self._session.players[seats[0]].colour
        return COLOURS.get(str(value), COLOURS["white"])

    def _text(self) -> str:
        if self._rule.text is not None:
            return self._words(self._rule.text)
        return "" if self._event == IDLE else self._session.sentence(self._event)

    def _words(self, template: str) -> str:
        try:
            return sentence(template, self._facts, self._session.play, self._session.game.formats)
        except (LookupError, TypeError, ValueError, AttributeError):
            # The template names a fact that this event lacks, or a format that does not suit it.
            return ""


def _listed(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else [value]
