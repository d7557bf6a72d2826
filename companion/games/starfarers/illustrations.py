"""The pictures on the encounters and the friendship cards."""

from collections.abc import Sequence

from companion.games.starfarers.kit import Kit

UNKNOWN = "contact-jade"
OPENINGS = {
    "merchant": "barge-gold",
    "traveler": "visitor-dusk",
    "disguise": "unmasked-ember",
    "demand": "blockade-dusk",
    "attack": "raider-ember",
    "distress": "distress-ember",
    "rescue": "ambush-ocean",
    "wormhole": "wormhole-dusk",
    "swap": "smuggler-jade",
    "plunder": "hoard-ember",
    "wear": "inspection-ocean",
}
PEOPLES = {
    "green-folk": "garden-jade",
    "scientists": "observatory-ocean",
    "merchants": "market-gold",
    "diplomats": "hall-ember",
    "travelers": "gateway-dusk",
}


def of_story(kit: Kit, lines: Sequence[str], *, unmasks: bool = True) -> str:
    """Chosen from the words told so far, and never from the card, so it tells no more than they do."""
    by_words = {
        words: OPENINGS[kind] for kind, words in kit.openings.items() if unmasks or kind != "disguise"
    }
    return next((by_words[line] for line in reversed(lines) if line in by_words), UNKNOWN)
