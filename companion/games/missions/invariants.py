"""What must hold after every action."""

from collections import Counter

from companion.games.missions.box import HAND
from companion.games.missions.state import MissionsPlay, galaxy_of, held_by, home_of
from companion.games.missions.steps import Briefing


def check(play: MissionsPlay) -> None:
    kit, state, galaxy = play.kit, play.state, galaxy_of(play)
    assert len(set(state.deck)) == len(state.deck), "no star card is in the deck twice"
    if kit.cards != "box":
        cards = [kit.star_deck[copy] for copy in state.deck] + [s.card for s in state.explored.values()]
        assert Counter(cards) == Counter(kit.star_deck.values()), "every star card is somewhere"
    for space, star in state.explored.items():
        assert space in galaxy.stars, "cards lie only on stars"
        assert kit.star_cards[star.card].effect != "hostile", "Hostile Aliens never stay"
        assert len(set(star.holders)) == len(star.holders), "one marker each on a star"
        assert len(star.holders) <= 1 or kit.is_civilization(star.card), "only Civilizations are shared"
    for seat, captain in enumerate(state.captains):
        assert galaxy.leaving(captain.space, captain.starpath), "a ship can always move"
        assert not captain.finished or captain.space == home_of(play, seat), "a finished ship stays home"
        assert len(held_by(play, seat)) <= kit.markers, "markers are limited"
        assert set(captain.cargo) <= set(captain.missions), "cargo belongs to a face-down mission"
        if not captain.declares and not isinstance(state.step, Briefing):
            assert len(captain.missions) + len(captain.done) == HAND, "four missions each"
