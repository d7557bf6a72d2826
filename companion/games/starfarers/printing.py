"""Cards and tokens to print."""

from collections import Counter

from companion.engine.views import CardDeck, CardFace, Token
from companion.games.starfarers.art import EMBLEMS, PLANET_COLOURS, RACE_COLOURS
from companion.games.starfarers.box import RACES, RESOURCES, Consequence, Encounter
from companion.games.starfarers.illustrations import PEOPLES, UNKNOWN, of_story
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.messages import listed

_BACK_COLOURS = {"red": "red", "blue": "blue", "yellow": "yellow", "tinted": "purple"}
_ENDINGS = {
    **{f"give{count}": f"Give {count}" for count in range(4)},
    "avoid": "Avoid",
    "win": "Win",
    "lose": "Lose",
    "low": "Roll 1-2",
    "middle": "Roll 3",
    "high": "Roll 4-5",
    "always": "Then",
}


def _effects(outcome: Consequence) -> str:
    effects = (
        (outcome.refund, "gift back"),
        (outcome.forfeit, "lose both new cards"),
        (outcome.alms, "each opponent gives a card"),
        (outcome.rob, "rob each opponent"),
        (outcome.cards, "+" + listed({str(resource): n for resource, n in outcome.cards.items()})),
        (outcome.choice, f"+{outcome.choice} of choice"),
        (outcome.part, f"{outcome.part:+} expansion"),
        (outcome.stuck, "first ship stuck"),
        (outcome.jump, "space jump"),
        (outcome.ship, "free trade ship"),
        (outcome.fame, f"{outcome.fame:+} fame"),
        (outcome.again, "draw again"),
    )
    return ", ".join(text for applies, text in effects if applies) or "nothing"


def _encounter_face(kit: Kit, card: Encounter) -> CardFace:
    lines = [kit.opening_of(card)]
    if card.kind == "disguise":
        lines.append("After the gift: he is a pirate. Fight, or let him go.")
    if "win" in card.endings:
        lines.append(f"Rival: {card.rival}.")
    if card.kind == "wear":
        lines.append(card.endings["always"].text)
    lines += [f"{_ENDINGS[ending]}: {_effects(outcome)}." for ending, outcome in card.endings.items()]
    title = card.title or "Encounter"
    if card.picture:
        return CardFace(card.id, title, tuple(lines), pictures=(card.picture,))
    return CardFace(card.id, title, tuple(lines), illustration=of_story(kit, lines[:1]))


def card_decks(kit: Kit) -> list[CardDeck]:
    encounters = tuple(_encounter_face(kit, card) for card in kit.encounters.values())
    friendships = tuple(
        CardFace(
            c.id, c.title, (RACES[c.race], c.text), colour=RACE_COLOURS[c.race], illustration=PEOPLES[c.race]
        )
        for c in kit.friendships.values()
    )
    resources = tuple(
        CardFace(
            f"{resource}-{copy}",
            resource.title(),
            colour=PLANET_COLOURS[resource][0],
            emblem=EMBLEMS[resource],
        )
        for resource in RESOURCES
        for copy in range(1, kit.cards_of_each + 1)
    )
    return [
        CardDeck("encounters", "Encounters", "red", encounters, illustration=UNKNOWN),
        CardDeck(
            "friendships", "Friendship cards", "green", friendships, scanned=False, illustration="city-jade"
        ),
        CardDeck("resources", "Resources", "blue", resources, scanned=False),
    ]


def tokens(kit: Kit, colours: list[str]) -> list[Token]:
    stacks = {name: stack for name, stack in kit.stacks.items() if kit.large or "tinted" not in name}
    found = [
        Token(face, _BACK_COLOURS.get(name, "white"), count, name.removeprefix("tinted_"))
        for name, stack in stacks.items()
        for face, count in Counter(stack).items()
    ]
    found += [
        Token(RACES[race], RACE_COLOURS[race], back="2 points", diameter=26) for race in kit.star_map.posts_of
    ]
    for colour in colours:
        found += [
            Token(piece, colour, n, diameter=14) for piece, n in (("Colony", 9), ("Port", 3), ("Post", 7))
        ]
    return found
