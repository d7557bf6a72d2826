"""The box as it is set up for play: tiles, cards and options."""

from collections.abc import Mapping
from functools import lru_cache, partial

from companion.engine.game import Content
from companion.engine.plan import Plan
from companion.engine.settings import Setting, people_count, people_setting
from companion.errors import UserError
from companion.games.missions.board import Galaxy
from companion.games.missions.box import CIVILIZATIONS, UNLISTED, Cards, StarCard
from companion.games.missions.tiles import SLOTS, read_tile_set

FULL_GOAL = 3
QUICK_GOAL = 2
# Whole rounds for two, three or four players.
QUICK_TURNS = 36
QUICK_TURNS_FOR_FEW = 60
FEW_PEOPLE = 2
BOOST = 12

_TILES = {"any": "Any"} | {str(number): f"Tile {number}" for number in range(1, SLOTS + 1)}
SETTINGS = [
    Setting(
        "length",
        "Length",
        {"full": "Full game", "quick": "Quick game (about ten minutes)"},
        "The quick game gives a teleport, limits the turns, and may ask for only two missions.",
    ),
    people_setting(4, "Three or more people need two missions. One or two need three, and get more turns."),
    Setting(
        "cards",
        "Cards",
        {"table": "Dealt by the table", "printed": "Printed cards, scanned", "box": "From the real box"},
        "With the real box you tap the name of each star card you draw, and declare your own missions.",
    ),
    Setting(
        "sectors",
        "Sector tiles",
        {"random": "Shuffled by the table", "numbered": "In number order, clockwise from Earth"},
        "To play them as you have laid them, name each slot's tile in the advanced options.",
    ),
    *(
        Setting(
            f"slot{n}",
            f"Tile in slot {n}",
            _TILES,
            "Slot 1 faces Earth; the rest go clockwise.",
            advanced=True,
        )
        for n in range(1, SLOTS + 1)
    ),
]


class Kit:
    """What stays fixed through a game: its board, cards and options, ready for use."""

    def __init__(self, content: Content, options: Mapping[str, str], seats: int) -> None:
        cards = Cards.model_validate(content["cards"])
        self.tile_set = read_tile_set(Plan.model_validate(content["board"]))
        self.galaxy = lru_cache(maxsize=4)(partial(Galaxy, self.tile_set))
        self.markers = cards.markers
        self.missions = {mission.id: mission for mission in cards.missions}
        self.mission_deck = [mission.id for mission in cards.missions if not mission.retired]
        self.star_cards = {card.id: card for card in cards.stars}
        self.star_cards[UNLISTED] = StarCard(id=UNLISTED, name="Another phenomenon")
        self.star_deck = {f"{card.id}-{n + 1}": card.id for card in cards.stars for n in range(card.copies)}
        """Each piece of card, to which star card it is a copy of."""
        self.longest_move = BOOST + sum(card.copies for card in cards.stars if card.effect == "plus-1")
        self.quick = options["length"] == "quick"
        # Their rounds go by so fast that two missions would be over in four minutes.
        few = people_count(options, seats) <= FEW_PEOPLE
        self.goal = QUICK_GOAL if self.quick and not few else FULL_GOAL
        self.quick_turns = QUICK_TURNS_FOR_FEW if few else QUICK_TURNS
        self.cards = options["cards"]
        self.shuffle_tiles = options["sectors"] == "random"
        self.laid = _laid_tiles(options)

    def is_civilization(self, card: str) -> bool:
        return self.star_cards[card].effect in CIVILIZATIONS


def _laid_tiles(options: Mapping[str, str]) -> dict[int, int]:
    """The slots that the players have filled themselves, each to its tile."""
    laid: dict[int, int] = {}
    for slot in range(SLOTS):
        if (number := options[f"slot{slot + 1}"]) == "any":
            continue
        for other, tile in laid.items():
            if tile == int(number) - 1:
                raise UserError(f"Tile {number} is in both slot {other + 1} and slot {slot + 1}. Change one.")
        laid[slot] = int(number) - 1
    return laid
