"""A game's options, described so that any screen can offer them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from companion.errors import UserError


class Setting(Struct, frozen=True):
    id: str
    label: str
    choices: dict[str, str]
    """Value to label. The first is the default."""
    help: str = ""
    per_seat: bool = False
    """Chosen for each player, and kept in `Player.settings`."""
    advanced: bool = False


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
    return {name: str(given.get(name, next(iter(setting.choices)))) for name, setting in known.items()}
