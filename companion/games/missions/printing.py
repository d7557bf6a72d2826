"""Cards and markers to print."""

from companion.engine.views import CardDeck, CardFace, Token
from companion.games.missions.illustrations import of_mission, of_star
from companion.games.missions.kit import Kit
from companion.games.missions.rules.missions import task
from companion.games.missions.tiles import BASES


def card_decks(kit: Kit) -> list[CardDeck]:
    cards = {copy: kit.star_cards[card] for copy, card in kit.star_deck.items()}
    found = tuple(
        CardFace(copy, card.name, (card.text,), illustration=of_star(card)) for copy, card in cards.items()
    )
    dealt = [kit.missions[name] for name in kit.mission_deck]
    missions = tuple(
        CardFace(m.id, m.title, (m.text, task(kit, m)), illustration=of_mission(kit, m)) for m in dealt
    )
    retired = tuple(mission.id for mission in kit.missions.values() if mission.retired)
    return [
        CardDeck("stars", "Star cards", "yellow", found, illustration="galaxy-gold"),
        CardDeck("missions", "Missions", "blue", missions, retired=retired, illustration="cruiser-ocean"),
    ]


def tokens(kit: Kit) -> list[Token]:
    return [Token(colour[0].upper(), colour, kit.markers, diameter=14) for colour in BASES]
