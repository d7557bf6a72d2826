"""What must hold after every action."""

from collections import Counter

from companion.games.datagame.kit import DataPlay
from companion.games.datagame.steps import Discarding


def check(play: DataPlay) -> None:
    state, kit = play.state, play.kit
    assert state.agenda, "a turn always has a step"
    for seat in state.seats:
        assert all(space is None or space in kit.track.spots for space in seat.spaces), "pawns are on spaces"
        for name, counter in kit.rules.counters.items():
            assert 0 <= seat.counters[name] <= counter.max, f"{name} stays within its limits"
    out = Counter([*state.discards, *(card for seat in state.seats for card in seat.hand)])
    out.update(step.card for step in state.agenda if isinstance(step, Discarding))
    for card, count in out.items():
        assert count <= kit.box.cards[card].copies, f"{card} is never copied"
