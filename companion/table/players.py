"""People's names, and turning the host's list of players into seats."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from msgspec import Struct

from companion.content.library import ContentLibrary, check_seats
from companion.engine.game import AnyGame
from companion.engine.play import Player, Skill
from companion.errors import UserError
from companion.store.records import Person

MAX_NAME_LENGTH = 40
# Joiners are part of spelling in Persian and Indic scripts, and of many emoji.
JOINERS = "\u200c\u200d"
# These and the variation selectors change how a name is drawn, but not how it is called out.
UNSPOKEN = dict.fromkeys([*map(ord, JOINERS), *range(0xFE00, 0xFE10)])


class Entrant(Struct, forbid_unknown_fields=True):
    """One line of the host's list of players for a new game."""

    name: str = ""
    bot: bool | Skill | None = False
    skill: Skill = "normal"
    phone: bool = True
    guest: int | None = None
    colour: str = ""
    settings: dict[str, str] = {}


def plain_text(text: str) -> str:
    """One line in any script, but nothing invisible: no control codes and no changes of writing direction."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(
        c for c in spaced if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs", "Co")
    ).strip()


def plain_name(name: str, longest: int = MAX_NAME_LENGTH) -> str:
    plain = plain_text(name[: longest * 10])
    if not 0 < len(plain.strip(JOINERS + " ")) <= longest:
        raise UserError(f"A name needs 1 to {longest} characters.")
    return plain


def name_key(name: str) -> str:
    """Equal for two names that nobody could tell apart by calling them out."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(UNSPOKEN).split())


def same_name(name: str, other: str) -> bool:
    return name_key(name) == name_key(other)


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or if that is taken, "Ann 2", "Ann 3" and so on."""
    keys, numbers, candidate = set(map(name_key, taken)), count(2), name
    while name_key(candidate) in keys:
        suffix = f" {next(numbers)}"
        candidate = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate


def bot_name(colour: str) -> str:
    return f"{colour.title()} bot"


def create_players(
    game: AnyGame, library: ContentLibrary, entrants: Sequence[Entrant], people: Mapping[int, Person]
) -> list[Player]:
    check_seats(game, len(entrants))
    guests = [entrant.guest for entrant in entrants if entrant.guest is not None]
    if len(set(guests)) < len(guests) or not set(guests) <= people.keys():
        raise UserError("A guest is listed twice, or has left. Pick the players again.")
    wanted = [entrant.colour for entrant in entrants if entrant.colour]
    if len(set(wanted)) < len(wanted) or not set(wanted) <= game.colours.keys():
        raise UserError(f"Each player needs a different colour, from: {', '.join(game.colours)}.")
    spare = (colour for colour in game.colours if colour not in wanted)
    players = []
    for entrant in entrants:
        colour = entrant.colour or next(spare)
        bot = bool(entrant.bot) and entrant.guest is None
        default_name = colour.title() if entrant.guest is None else people[entrant.guest].name
        players.append(
            Player(
                name=plain_name(entrant.name or default_name),
                colour=colour,
                bot=bot,
                phone=not bot and (entrant.phone or entrant.guest is not None),
                skill=entrant.bot if isinstance(entrant.bot, str) else entrant.skill,
                settings=library.seat_settings(game, entrant.settings),
            )
        )
    # Where two share a name, a guest keeps it before anyone else does, and a person before a bot.
    named: list[str] = []
    for _, player in sorted(
        zip(entrants, players, strict=True), key=lambda p: (p[0].guest is None, p[1].bot)
    ):
        player.name = distinct_name(player.name, named)
        named.append(player.name)
    return players
