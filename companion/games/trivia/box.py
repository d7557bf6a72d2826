"""The words on the box: its ships, decks, categories and spaces."""

SHIPS = {"red": "Enterprise", "green": "Enterprise-D", "purple": "Defiant", "blue": "Voyager"}
DECK_COLOURS = tuple(SHIPS)
STANDARD_DECKS = {"red": "tos", "green": "tng", "purple": "ds9", "blue": "voy"}
BOX_TITLES = {
    "red": "The Original Series",
    "green": "The Next Generation",
    "purple": "Deep Space Nine",
    "blue": "Voyager",
}

CATEGORY_HINTS = {
    "tricorder": "What happened, and with what",
    "lifeforms": "Who's who",
    "astrometrics": "Places, and turns of the plot",
    "temporal": "Dates, history, and what came next",
    "q": "Anything at all",
}
SPECIAL_SPACES = {
    "engage": "Engage!",
    "wormhole": "Wormhole",
    "phasers": "Lock Phasers!",
    "borg": "Borg space",
    "command": "Star Fleet Command",
}
