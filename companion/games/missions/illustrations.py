"""The pictures on the star cards and the missions."""

from companion.games.missions.box import CIVILIZATIONS, Mission, StarCard
from companion.games.missions.kit import Kit
from companion.illustrations.names import for_subject

_GIFTS = dict(zip(CIVILIZATIONS, ("city-gold", "gateway-dusk", "city-ocean"), strict=True))


def of_star(card: StarCard) -> str:
    """By its name, so that a card that the owner adds has one too."""
    return "swarm-ember" if card.effect == "hostile" else _GIFTS.get(card.effect) or for_subject(card.name)


def of_mission(kit: Kit, mission: Mission) -> str:
    """It gives the mission away, so it is as secret as the title."""
    if mission.kind == "control":
        return of_star(kit.star_cards[mission.target])
    palette = for_subject(mission.title).rpartition("-")[2]
    return f"{'chart' if mission.kind == 'sector' else 'freighter'}-{palette}"
