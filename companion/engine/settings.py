"""A game's options, described so that any screen can offer them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import force_setattr

from companion.errors import UserError

PEOPLE = "people"
TIMER = "timer"


class Setting(Struct, frozen=True):
    """One option of a game, and the values that it may take."""

    id: str
    label: str
    choices: dict[str, str]
    """Value to label. The first is the default."""
    help: str = ""
    per_seat: bool = False
    """Chosen for each player, and kept in `Player.settings`."""
    advanced: bool = False
    only_with: dict[str, tuple[str, ...]] = {}
    """It has an effect, and is offered, only while each of these other settings has one of these values."""
    default: str = ""
    """The first choice, which is filled in. A browser cannot tell, as it puts keys such as "1" first."""

    def __post_init__(self) -> None:
        force_setattr(self, "default", next(iter(self.choices), ""))


def settled(settings: Iterable[Setting], given: Mapping[str, object]) -> dict[str, str]:
    """A value for every setting: the given one, else its default."""
    known = {setting.id: setting for setting in settings}
    for name, value in given.items():
        if name not in known:
            raise UserError(
                f'There is no option "{name[:40]}". The options are: {", ".join(known) or "none"}.'
            )
        if str(value) not in known[name].choices:
            raise UserError(f'The option "{name}" must be one of: {", ".join(known[name].choices)}.')
    return {name: str(given.get(name, setting.default)) for name, setting in known.items()}


def people_setting(max_seats: int, help: str) -> Setting:
    """The option that sizes a quick game. Bots play fast, so its length depends on how many people play."""
    counts = {str(count): f"{count} people" for count in range(2, max_seats + 1)}
    choices = {"all": "The people playing", "1": "1 person"} | counts
    return Setting(
        PEOPLE, "Quick game sized for", choices, help, advanced=True, only_with={"length": ("quick",)}
    )


def people_count(options: Mapping[str, str], seats: int) -> int:
    """How many people a quick game is sized for."""
    people = options.get(PEOPLE, "all")
    return seats if people == "all" else int(people)


def timer_setting() -> Setting:
    """The house rule that limits how long a person may think about a question."""
    choices = {"off": "No limit"} | {str(seconds): f"{seconds} seconds" for seconds in (15, 30, 60)}
    help = "Running out of time counts as a wrong answer. Questions that a reader asks are not timed."
    return Setting(TIMER, "Question timer (house rule)", choices, help, advanced=True)


def timer_seconds(options: Mapping[str, str]) -> int | None:
    seconds = options.get(TIMER, "off")
    return None if seconds == "off" else int(seconds)
