"""From an order to a PDF."""

import logging
import re
from functools import cached_property, partial

from companion.content.library import ContentLibrary
from companion.content.photo_store import PhotoStore
from companion.engine.board import Board, wiring_order
from companion.engine.game import AnyPlay
from companion.engine.views import CardDeck
from companion.errors import UserError
from companion.printing.art import paint
from companion.printing.canvas import Canvas
from companion.printing.cards import Run, print_cards
from companion.printing.codes import card_code, new_sticker_code
from companion.printing.fonts import FontFinder, font_folders
from companion.printing.pieces import print_pieces
from companion.printing.request import EVERY_DECK, MAX_CARDS, MAX_STICKER_SHEETS, PAPERS, Order, Printout
from companion.printing.sample_game import Decks, set_up, usual_players
from companion.printing.stickers import BLANKS_A_SHEET, naming, print_stickers
from companion.printing.tiling import Drawing, Tiling, print_poster, print_tiles
from companion.printing.wiring import print_wiring_list, wiring_drawing

ADDRESS = re.compile(r"https?://[A-Za-z0-9.:\[\]_-]{1,60}")


def _check(order: Order) -> None:
    if not 0 <= order.stickers <= MAX_STICKER_SHEETS:
        raise UserError(f"That is {order.stickers} sheets of stickers. Ask for 1 to {MAX_STICKER_SHEETS}.")
    if not (order.layers or order.pieces or order.cards or order.stickers):
        raise UserError("There is nothing to print. Pick a layer of the board, pieces, cards or stickers.")
    if (order.cards or order.stickers) and not ADDRESS.fullmatch(order.address):
        raise UserError(
            f'"{order.address[:80]}" is not an address for the QR codes. '
            'Give the one that phones use, with nothing after it, as in "http://192.168.1.20:8000".'
        )


class Press:
    def __init__(self, library: ContentLibrary, order: Order) -> None:
        _check(order)
        # It warns of every font table that it does not know.
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        self._library, self._order = library, order
        self._game = library.game(order.game)
        self._seats = usual_players(self._game) if order.players is None else order.players
        self._paper = PAPERS[order.paper]
        self._canvas = Canvas(self._game.title, FontFinder(font_folders()))
        self._notes: list[str] = []

    @cached_property
    def _play(self) -> AnyPlay:
        return set_up(self._library, self._game, self._seats, self._order.options)

    def run(self) -> Printout:
        order, canvas = self._order, self._canvas
        # Cards come first, so that their faces fall on odd pages.
        if order.cards:
            self._print_decks()
        if "board" in order.layers:
            self._print_board()
        if {"wiring", "underside"} & set(order.layers):
            self._print_wiring()
        if order.pieces:
            print_pieces(canvas, self._game, self._play, self._paper, order.look == "light")
        if order.stickers:
            blanks = [(new_sticker_code(), ()) for _ in range(order.stickers * BLANKS_A_SHEET)]
            print_stickers(canvas, "Spare stickers", "For any game", blanks, order.address, self._paper)
        if order.cards or order.stickers:
            self._notes.append(f"The QR codes lead to {order.address}.")
        if not canvas.pages:
            raise UserError(
                f"{self._game.title} has none of that to print with these options. Pick other parts."
            )
        return Printout(canvas.finished(), canvas.pages, (*self._notes, *canvas.lettering.notes()))

    def _print_decks(self) -> None:
        decks = Decks(self._library, self._game, self._seats, self._order.options)
        names = [name for asked in self._order.cards for name in _meant(asked, decks)]
        for deck in [decks.named(name) for name in dict.fromkeys(names)]:
            self._print_deck(deck)
        if self._order.faces != "stickers":
            self._notes.append(
                f"Print pages 1 to {self._canvas.pages} on both sides, flipping on the long edge."
            )

    def _print_deck(self, deck: CardDeck) -> None:
        order, game, first = self._order, self._game, self._order.first_card
        if not 1 <= first <= len(deck.cards):
            raise UserError(f"“{deck.title}” has no card {first}. Start from 1 to {len(deck.cards)}.")
        cards = deck.cards[first - 1 : first - 1 + MAX_CARDS]
        if (last := first + len(cards) - 1) < len(deck.cards):
            self._notes.append(
                f"“{deck.title}” has {len(deck.cards):,} cards, and these are {first} to {last}. "
                f"Print again from card {last + 1} for more."
            )
        if order.faces == "stickers":
            stickers = [
                (card_code(game.id, deck.id, card.id), naming(card.title, () if card.answers else card.lines))
                for card in cards
            ]
            name = f"Stickers: {deck.title}"
            print_stickers(self._canvas, name, game.title, stickers, order.address, self._paper)
            return
        run = Run(game.id, game.title, deck, order.address, order.look == "light", order.faces == "code")
        if cut_short := print_cards(self._canvas, run, cards, self._paper):
            self._notes.append(
                f"“{deck.title}”: text too long for a card ends in … on {cut_short} of them. "
                "A scanned card shows its whole text."
            )

    def _print_board(self) -> None:
        album = PhotoStore(self._library.folder) if self._library.folder else None
        sheets, look = self._game.sheets(self._play), self._order.look
        for sheet in sheets:
            picture = partial(paint, board=sheet, look=look, album=album)
            self._print_large(Drawing(sheet.name, sheet.width, sheet.height, picture))
        if look == "photo" and not any(album and album.photo(p.name) for s in sheets for p in s.photos):
            self._notes.append("This board has no photo, so it is drawn instead.")

    def _print_wiring(self) -> None:
        board = self._game.board(self._play)
        for layer in dict.fromkeys(self._order.layers):
            if layer != "board":
                self._print_large(wiring_drawing(board, underside=layer == "underside"))
        print_wiring_list(self._canvas, board, self._game.title, self._paper)
        others = (self._game.start(self._play.kit, self._play.state.players, seed) for seed in "abc")
        if any(not _wired_alike(board, self._game.board(other)) for other in others):
            self._notes.append(
                "This board's loose pieces have their spaces in different places, so the wiring plan suits "
                "one layout only. Fix the layout in the game's options, both here and in play."
            )

    def _print_large(self, drawing: Drawing) -> None:
        if self._order.poster:
            print_poster(self._canvas, drawing, self._game.title)
        else:
            tiling = Tiling.fewest_pages(drawing, self._paper)
            print_tiles(self._canvas, tiling, self._game.title, self._paper)


def _meant(asked: str, decks: Decks) -> list[str]:
    return list(decks.in_use) if asked == EVERY_DECK and asked not in decks.titles else [asked]


def _wired_alike(one: Board, other: Board) -> bool:
    pairs = zip(wiring_order(one), wiring_order(other), strict=False)
    return all(abs(a.x - b.x) + abs(a.y - b.y) < a.radius for a, b in pairs)
