"""The named colours of pawns and cards, as screens and print show them."""

COLOURS = {
    "red": "#ff5a52",
    "green": "#3ddc84",
    "purple": "#b983ff",
    "blue": "#56c2ff",
    "yellow": "#ffd84a",
    "orange": "#ff9a3c",
    "pink": "#ff8fd0",
    "white": "#eef2f8",
}
