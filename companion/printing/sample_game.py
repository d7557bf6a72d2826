"""A game set up only to be printed, and the decks that it can have."""

from collections.abc import Mapping

from companion.content.library import ContentLibrary
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.play import Player
from companion.engine.views import CardDeck
from companion.errors import UserError
from companion.printing.codes import card_code

DEFAULT_PLAYERS = 4


def default_players(game: AnyGame) -> int:
    return min(game.seats, key=lambda seats: abs(seats - DEFAULT_PLAYERS))


def set_up(
    library: ContentLibrary, game: AnyGame, seats: int, options: Mapping[str, str], seed: str = ""
) -> AnyPlay:
    kit, settings = library.kit(game, seats, options), library.seat_settings(game, {})
    players = [Player(colour.title(), colour, settings=settings) for colour in list(game.colours)[:seats]]
    return game.start(kit, players, seed)


class PrintableDecks:
    """The decks of the game as it is set up, and any library deck that one of its settings can choose."""

    def __init__(
        self, library: ContentLibrary, game: AnyGame, seats: int, options: Mapping[str, str]
    ) -> None:
        self._library, self._game, self._seats, self._options = library, game, seats, options
        self.in_use = self._decks_with({})
        offered = [setting for setting in library.settings(game) if not setting.per_seat]
        names = library.decks.names()
        deck_settings = [setting for setting in offered if setting.choices.keys() == names.keys()]
        self._deck_setting = deck_settings[0].id if deck_settings else ""
        self.titles = {deck.id: deck.title for deck in self.in_use.values()}
        self.titles |= {name: title for name, title in names.items() if deck_settings}

    def named(self, name: str) -> CardDeck:
        found = self.in_use.get(name)
        if found is None and name in self.titles:
            found = self._decks_with({self._deck_setting: name}).get(name)
        if found is None:
            known = ", ".join(self.titles) or "none"
            raise UserError(
                f'{self._game.title} has no deck "{name[:40]}" with these options. It has: {known}.'
            )
        return found

    def _decks_with(self, more: Mapping[str, str]) -> dict[str, CardDeck]:
        kit = self._library.kit(self._game, self._seats, {**self._options, **more}, whole_decks=True)
        return {deck.id: deck for deck in self._game.card_decks(kit)}


def deck_titles(library: ContentLibrary, game_id: str) -> dict[str, str]:
    game = library.game(game_id)
    return PrintableDecks(library, game, game.seats[-1], {}).titles


def card_list(library: ContentLibrary, game_id: str, deck_id: str) -> list[dict[str, str]]:
    """Enough to tell the cards apart. The host may be playing, so questions are left out."""
    game = library.game(game_id)
    return [
        {
            "id": card.id,
            "title": card.title,
            "text": "" if card.answers else " ".join(card.lines),
            "code": card_code(game_id, deck_id, card.id),
        }
        for card in PrintableDecks(library, game, game.seats[-1], {}).named(deck_id).cards
    ]
