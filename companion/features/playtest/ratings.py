"""What players thought of a game: one rating for each seat, which only its author and the host can read."""

import re

from msgspec import Struct
from msgspec.structs import replace

from companion.content.playtest.report import MAX_STARS
from companion.errors import ConflictError, UserError
from companion.store.records import game_note
from companion.table import REMOVED_NAME, Feature, Session, Table, plain_text, same_name

NOTE = "ratings"
SWITCH_NOTE = "ask for ratings"
MAX_COMMENT_LENGTH = 500
MAX_PLAYERS_REMEMBERED = 256


class Rating(Struct, frozen=True):
    person: int
    name: str
    """Empty once the host has removed it."""
    stars: int
    comment: str


class GameRatings(Struct, frozen=True):
    version: int = 1
    seats: dict[int, Rating] = {}


class OwnRating(Struct, frozen=True):
    """What a phone is told."""

    sitting: int | None = None
    """The game that it may rate, if there is one."""
    stars: int = 0
    comment: str = ""


class _Finisher(Struct, frozen=True):
    game: int
    seat: int
    name: str


class Ratings(Feature):
    """A player may rate the last game that they finished, even once the table has moved on from it."""

    name = "ratings"

    def __init__(self, table: Table) -> None:
        self._table = table
        self._session = table.session
        self._finishers: dict[int, _Finisher] = {}
        """By person, of the games that have left the table."""
        self._unnamed: set[int] = set()

    def on_game_switched(self) -> None:
        last, self._session = self._session, self._table.session
        latest = _finishers_of(last)
        earlier = [each for each in self._finishers.items() if each[0] not in latest]
        self._finishers = dict([*earlier, *latest.items()][-MAX_PLAYERS_REMEMBERED:])

    @property
    def asking(self) -> bool:
        return self._table.notes.get(SWITCH_NOTE, bool, True)

    def set_asking(self, asking: bool) -> None:
        self._table.notes.set(SWITCH_NOTE, asking)

    def of(self, person: int | None) -> OwnRating:
        if (finisher := self._finisher(person)) is None:
            return OwnRating()
        rating = self._saved(finisher.game).seats.get(finisher.seat)
        if rating is None:
            return OwnRating(finisher.game)
        # Whoever sat there first has had the seat's say.
        return (
            OwnRating(finisher.game, rating.stars, rating.comment) if rating.person == person else OwnRating()
        )

    def rate(self, person: int | None, game: int, stars: int, comment: str) -> OwnRating:
        comment = plain_text(comment)
        if not 1 <= stars <= MAX_STARS:
            raise UserError(f"Give from 1 to {MAX_STARS} stars.")
        if len(comment) > MAX_COMMENT_LENGTH:
            raise UserError(f"That comment is too long. Keep it to {MAX_COMMENT_LENGTH} characters.")
        finisher = self._finisher(person)
        if person is None or finisher is None or self.of(person).sitting != game:
            raise ConflictError("You can rate only the last game that you finished.")
        seats = self._saved(game).seats
        unnamed = person in self._unnamed or (finisher.seat in seats and not seats[finisher.seat].name)
        rating = Rating(person, "" if unnamed else finisher.name, stars, comment)
        self._table.notes.set(game_note(game, NOTE), GameRatings(seats=seats | {finisher.seat: rating}))
        return OwnRating(game, stars, comment)

    def on_name_removed(self, name: str) -> None:
        """It also goes from what others wrote. The stars still count."""
        finishers = [*self._finishers.items(), *_finishers_of(self._table.session).items()]
        self._unnamed |= {person for person, finisher in finishers if same_name(finisher.name, name)}
        notes = self._table.notes
        with notes.transaction():
            for game, ratings in notes.of_games(NOTE, GameRatings).items():
                seats = {seat: _without(name, rating) for seat, rating in ratings.seats.items()}
                if seats != ratings.seats:
                    notes.set(game_note(game, NOTE), GameRatings(seats=seats))

    def _finisher(self, person: int | None) -> _Finisher | None:
        if person is None or not self.asking:
            return None
        return _finishers_of(self._table.session).get(person) or self._finishers.get(person)

    def _saved(self, game: int) -> GameRatings:
        return self._table.notes.get(game_note(game, NOTE), GameRatings, GameRatings())


def _finishers_of(session: Session | None) -> dict[int, _Finisher]:
    if session is None or session.winner is None:
        return {}
    return {
        person: _Finisher(session.number, seat, player.name)
        for seat, (player, person) in enumerate(zip(session.players, session.step.seating, strict=True))
        if person is not None and not player.bot
    }


def _without(name: str, rating: Rating) -> Rating:
    comment = rating.comment
    if spelled := plain_text(name):
        comment = re.sub(rf"(?<!\w){re.escape(spelled)}(?!\w)", REMOVED_NAME, comment, flags=re.IGNORECASE)
    return replace(rating, name="" if same_name(rating.name, name) else rating.name, comment=comment)
