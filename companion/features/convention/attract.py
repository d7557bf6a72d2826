"""The idle table: the lights guide the pawns home, then bots play while the screen teases."""

from collections.abc import Iterator, Mapping
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from companion.content.library import ContentLibrary, GameSupplies
from companion.engine.colours import COLOURS
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.features.convention.settings import ConventionSettings
from companion.features.scenes.builder import IDLE
from companion.features.scenes.feature import Scenes
from companion.table import Entrant, LightCue, Table, bot_name, cue

TIDY_SECONDS = 20.0
MAX_TIDY_SECONDS = 120.0
VICTORY_SECONDS = 8.0
MAX_DEMO_SECONDS = 1200.0
ASKING_SECONDS = 14.0
TELLING_SECONDS = 5.0
MAX_TEASER_LENGTH = 130


class Teaser(Struct, frozen=True):
    subject: str
    text: str
    choices: list[str]
    answer: str | None
    is_question: bool = True


class Teasers:
    """Questions from the decks of the game on the table, one deck at a time."""

    def __init__(self, library: ContentLibrary, generator: Random) -> None:
        self._library = library
        self._generator = generator
        self._source: tuple[str, Mapping[str, str]] | None = None
        self._pile: list[tuple[set[str], Teaser]] = []
        """Each with the ids that its question may be flagged by."""

    def draw(self, game: AnyGame, options: Mapping[str, str], flagged: set[str]) -> Teaser:
        if not self._pile or self._source != (game.id, options):
            self._source, self._pile = (game.id, options), self._shuffled_deck(game, options)
        self._pile = [entry for entry in self._pile if flagged.isdisjoint(entry[0])]
        return self._pile.pop()[1] if self._pile else Teaser("", "Fancy a game?", [], None, is_question=False)

    def _shuffled_deck(self, game: AnyGame, options: Mapping[str, str]) -> list[tuple[set[str], Teaser]]:
        from companion.content.decks.dealing import decks_in
        from companion.content.decks.model import question_id_v1

        try:
            decks = decks_in(
                game.gather(GameSupplies(self._library, seed=str(self._generator.random())), options)
            )
        except UserError:  # the host has just removed a deck
            return []
        if not decks:
            return []
        deck = self._generator.choice(decks)
        pile = [
            (
                {deck.id_of(card, q), question_id_v1(q.category, q.text)},
                Teaser(
                    card.subject, q.text, sorted([q.answers[0], *q.wrong]) if q.wrong else [], q.answers[0]
                ),
            )
            for card in deck.cards
            for q in card.questions
            if q.difficulty != "hard" and len(q.text) <= MAX_TEASER_LENGTH and not q.media
        ]
        self._generator.shuffle(pile)
        return pile


class Attract:
    """The stage in which nobody is playing or waiting."""

    def __init__(
        self,
        table: Table,
        settings: ConventionSettings,
        teasers: Teasers,
        seed: int,
        now: float,
        *,
        tidy: bool,
    ) -> None:
        game = table.library.game(settings.game)
        bots = [Entrant(bot_name(colour), bot=True) for colour in list(game.colours)[: settings.seats]]
        self.session = table.game.start(game.id, bots, settings.options_for(game), seed, keep=False)
        pawns, players = game.pawns(self.session.play), self.session.players
        self.colours_of_pawns = {pawn.id: players[pawn.seat].colour for pawn in pawns}
        self.homes = {
            player.colour: [pawn.space for pawn in pawns if pawn.seat == seat and pawn.space]
            for seat, player in enumerate(players)
        }
        self.ends = now + MAX_DEMO_SECONDS
        self.tidying = tidy
        self.teaser: Teaser | None = None
        self._table, self._teasers, self._began = table, teasers, now
        self._answer: str | None = None
        self._teaser_ends = now
        if tidy:
            table.bots.hold(True)

    def tick(self, now: float) -> float:
        if self.tidying and now >= self._began + (
            MAX_TIDY_SECONDS if self._table.sensors.stray_spaces() else TIDY_SECONDS
        ):
            self.stop_tidying()
        if self.session.winner is not None:
            self.ends = min(self.ends, now + VICTORY_SECONDS)
        if now >= self._teaser_ends:
            self._tease(now)
        return min(self.ends, self._teaser_ends)

    def stop_tidying(self) -> None:
        self._table.bots.hold(False)
        self.tidying = False

    def cues(self) -> Iterator[LightCue]:
        if self.tidying:
            for colour, spaces in self.homes.items():
                yield cue("belongs", spaces, COLOURS[colour])
            yield cue("misplaced", self._table.sensors.stray_spaces())

    def _tease(self, now: float) -> None:
        if self.teaser and self._answer:
            self.teaser, self._answer = replace(self.teaser, answer=self._answer), None
            self._teaser_ends = now + TELLING_SECONDS
            if not self.tidying and (scenes := self._table.find_feature(Scenes)):
                scenes.play([IDLE])
        else:
            drawn = self._teasers.draw(self.session.game, self.session.setup.options, self._table.flags.ids())
            self.teaser, self._answer = replace(drawn, answer=None), drawn.answer
            self._teaser_ends = now + ASKING_SECONDS
