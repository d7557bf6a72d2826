"""Turns a print request into a PDF."""

import logging
import re
from functools import cached_property, partial

from companion.content.library import ContentLibrary
from companion.content.photo_store import PhotoStore
from companion.engine.board import Board, wiring_order
from companion.engine.game import AnyPlay
from companion.engine.views import CardDeck
from companion.errors import UserError
from companion.printing.board_art import paint
from companion.printing.canvas import Canvas
from companion.printing.cards import CardOptions, print_cards
from companion.printing.codes import card_code, new_sticker_code
from companion.printing.fonts import FontFinder, font_folders
from companion.printing.pieces import print_pieces
from companion.printing.request import (
    ALL_DECKS,
    MAX_CARDS,
    MAX_STICKER_SHEETS,
    PAPERS,
    Printout,
    PrintRequest,
)
from companion.printing.sample_game import PrintableDecks, default_players, set_up
from companion.printing.stickers import SPARES_PER_SHEET, card_label, print_stickers
from companion.printing.tiling import TiledDrawing, Tiling, print_poster, print_tiles
from companion.printing.wiring import print_wiring_list, wiring_drawing

ADDRESS = re.compile(r"https?://[A-Za-z0-9.:\[\]_-]{1,60}")


def _check(request: PrintRequest) -> None:
    if not 0 <= request.stickers <= MAX_STICKER_SHEETS:
        raise UserError(f"That is {request.stickers} sheets of stickers. Ask for 1 to {MAX_STICKER_SHEETS}.")
    if not (request.layers or request.pieces or request.cards or request.stickers):
        raise UserError("There is nothing to print. Pick a layer of the board, pieces, cards or stickers.")
    if (request.cards or request.stickers) and not ADDRESS.fullmatch(request.address):
        raise UserError(
            f'"{request.address[:80]}" is not an address for the QR codes. '
            'Give the one that phones use, with nothing after it, as in "http://192.168.1.20:8000".'
        )


class PdfRenderer:
    """Checks a request, and draws each part that it asks for on one canvas."""

    def __init__(self, library: ContentLibrary, request: PrintRequest) -> None:
        _check(request)
        # It warns of every font table that it does not know.
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        self._library, self._request = library, request
        self._game = library.game(request.game)
        self._seats = default_players(self._game) if request.players is None else request.players
        self._paper = PAPERS[request.paper]
        self._canvas = Canvas(self._game.title, FontFinder(font_folders()))
        self._notes: list[str] = []

    @cached_property
    def _play(self) -> AnyPlay:
        return set_up(self._library, self._game, self._seats, self._request.options)

    def render(self) -> Printout:
        request, canvas = self._request, self._canvas
        # Cards come first, so that their faces fall on odd pages.
        if request.cards:
            self._print_decks()
        if "board" in request.layers:
            self._print_board()
        if {"wiring", "underside"} & set(request.layers):
            self._print_wiring()
        if request.pieces:
            print_pieces(canvas, self._game, self._play, self._paper, request.look == "light")
        if request.stickers:
            blanks = [(new_sticker_code(), ()) for _ in range(request.stickers * SPARES_PER_SHEET)]
            print_stickers(canvas, "Spare stickers", "For any game", blanks, request.address, self._paper)
        if request.cards or request.stickers:
            self._notes.append(f"The QR codes lead to {request.address}.")
        if not canvas.pages:
            raise UserError(
                f"{self._game.title} has none of that to print with these options. Pick other parts."
            )
        return Printout(canvas.to_bytes(), canvas.pages, (*self._notes, *canvas.text_renderer.notes()))

    def _print_decks(self) -> None:
        decks = PrintableDecks(self._library, self._game, self._seats, self._request.options)
        names = [name for asked in self._request.cards for name in _deck_ids(asked, decks)]
        for deck in [decks.named(name) for name in dict.fromkeys(names)]:
            self._print_deck(deck)
        if self._request.faces != "stickers":
            self._notes.append(
                f"Print pages 1 to {self._canvas.pages} on both sides, flipping on the long edge."
            )

    def _print_deck(self, deck: CardDeck) -> None:
        request, game, first = self._request, self._game, self._request.first_card
        if not 1 <= first <= len(deck.cards):
            raise UserError(f"“{deck.title}” has no card {first}. Start from 1 to {len(deck.cards)}.")
        cards = deck.cards[first - 1 : first - 1 + MAX_CARDS]
        if (last := first + len(cards) - 1) < len(deck.cards):
            self._notes.append(
                f"“{deck.title}” has {len(deck.cards):,} cards, and these are {first} to {last}. "
                f"Print again from card {last + 1} for more."
            )
        if request.faces == "stickers":
            stickers = [
                (
                    card_code(game.id, deck.id, card.id),
                    card_label(card.title, () if card.answers else card.lines),
                )
                for card in cards
            ]
            name = f"Stickers: {deck.title}"
            print_stickers(self._canvas, name, game.title, stickers, request.address, self._paper)
            return
        options = CardOptions(
            game.id,
            game.title,
            deck,
            request.address,
            request.look == "light",
            request.faces == "code",
            self._library.decks.media,
        )
        if truncated := print_cards(self._canvas, options, cards, self._paper):
            self._notes.append(
                f"“{deck.title}”: text too long for a card ends in … on {truncated} of them. "
                "A scanned card shows its whole text."
            )

    def _print_board(self) -> None:
        photo_store = PhotoStore(self._library.folder) if self._library.folder else None
        sheets, look = self._game.sheets(self._play), self._request.look
        for sheet in sheets:
            picture = partial(paint, board=sheet, look=look, photo_store=photo_store)
            self._print_large(TiledDrawing(sheet.name, sheet.width, sheet.height, picture))
        if look == "photo" and not any(
            photo_store and photo_store.photo(p.name) for s in sheets for p in s.photos
        ):
            self._notes.append("This board has no photo, so it is drawn instead.")

    def _print_wiring(self) -> None:
        board = self._game.board(self._play)
        for layer in dict.fromkeys(self._request.layers):
            if layer != "board":
                self._print_large(wiring_drawing(board, underside=layer == "underside"))
        print_wiring_list(self._canvas, board, self._game.title, self._paper)
        others = (self._game.start(self._play.kit, self._play.state.players, seed) for seed in "abc")
        if any(not _same_wiring(board, self._game.board(other)) for other in others):
            self._notes.append(
                "This board's loose pieces have their spaces in different places, so the wiring plan suits "
                "one layout only. Fix the layout in the game's options, both here and in play."
            )

    def _print_large(self, drawing: TiledDrawing) -> None:
        if self._request.poster:
            print_poster(self._canvas, drawing, self._game.title)
        else:
            tiling = Tiling.fewest_pages(drawing, self._paper)
            print_tiles(self._canvas, tiling, self._game.title, self._paper)


def _deck_ids(asked: str, decks: PrintableDecks) -> list[str]:
    return list(decks.in_use) if asked == ALL_DECKS and asked not in decks.titles else [asked]


def _same_wiring(one: Board, other: Board) -> bool:
    pairs = zip(wiring_order(one), wiring_order(other), strict=False)
    return all(abs(a.x - b.x) + abs(a.y - b.y) < a.radius for a, b in pairs)
