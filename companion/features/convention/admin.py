"""What only the host may do to a convention table."""

from typing import Any

from msgspec import Struct

from companion.errors import ConflictError
from companion.features.convention.attract import Attract
from companion.features.convention.convention import Convention, StageName
from companion.features.convention.crowd import Scores, ranked
from companion.features.convention.lobby import Lobby
from companion.features.convention.match import Match
from companion.features.convention.name_filter import filter_of
from companion.features.convention.records import load_record, save_record
from companion.features.convention.results import REMOVED, as_csv
from companion.table import same_name


def overview(convention: Convention) -> dict[str, Any]:
    return {
        "arrangement": convention.settings,
        "chosen": bool(convention.chosen.game),
        "trouble": convention.trouble,
        "filter": convention.admission.filter.words,
        "day": convention.results.today,
        "games": convention.results.games,
        "names": sorted(convention.names(), key=str.casefold),
    }


class SkipTarget(Struct):
    """What the host means to skip, so that a late tap skips nothing else."""

    ticket: int | None = None
    seat: int | None = None
    stage: StageName | None = None


def skip(convention: Convention, target: SkipTarget) -> None:
    if target.stage not in (None, convention.stage_name):
        raise ConflictError("The table has moved on already.")
    if target.ticket is not None:
        pass_over(convention, target.ticket)
    elif target.seat is not None:
        skip_turn(convention, target.seat)
    else:
        move_on(convention)


def move_on(convention: Convention) -> None:
    """Moves on from whatever is being waited for. A name that is being called goes before a player's turn."""
    stage = convention.stage
    if isinstance(stage, Lobby | Match):
        for ticket in list(stage.calls):
            pass_over(convention, ticket)
    match stage:
        case Attract():
            stage.stop_tidying()
        case Lobby():
            stage.hurry(convention.now)
        case Match() if stage.session.winner is not None:
            convention.end_game()
        case Match() if not stage.calls:
            stage.skip_turn()


def pass_over(convention: Convention, number: int) -> None:
    """As if the call to this ticket had run out."""
    stage, ticket = convention.stage, convention.waiting_list.numbered(number)
    if ticket is None or not isinstance(stage, Lobby | Match) or number not in stage.calls:
        raise ConflictError("That name is no longer being called.")
    if isinstance(stage, Lobby):
        convention.waiting_list.drop(ticket)
    else:
        ticket.fresh = True


def skip_turn(convention: Convention, seat: int) -> None:
    match = convention.stage
    if not isinstance(match, Match) or seat not in match.idle.waits:
        raise ConflictError("The game is no longer waiting for that player.")
    match.skip_turn()


def reset(convention: Convention) -> None:
    """Back to attract, with nobody waiting. The day's results stay."""
    convention.waiting_list.tickets = []
    convention.end_game()
    convention.table.seats.change_code(at_once=True)


def set_filter(convention: Convention, words: list[str]) -> None:
    """Names that it now refuses come off the screens at once."""
    name_filter = filter_of(words)
    save_record(convention.table.notes, "filter", name_filter)
    convention.admission.filter = name_filter
    for name in name_filter.unwanted(convention.names()):
        remove_name(convention, name)


def block_name(convention: Convention, name: str) -> None:
    """Keeps out this name alone: "Nova K" is somebody else than "Nova"."""
    set_filter(convention, [*convention.admission.filter.words, f'"{name}"'])


def remove_name(convention: Convention, name: str) -> None:
    """From the seats, the waiting list, the log and today's lists."""
    table = convention.table
    convention.waiting_list.tickets = [
        ticket for ticket in convention.waiting_list.tickets if not same_name(ticket.name, name)
    ]
    table.seats.remove_name(name)
    if isinstance(match := convention.stage, Match):
        for occupant in [*match.progress.occupants.values(), *match.progress.left]:
            if same_name(occupant.name, name):
                occupant.name, occupant.away = REMOVED, False
    # The convention's own hook saves all of the above.
    table.features.forget_name(name)


def export(convention: Convention, day: int) -> bytes:
    results = convention.results.day(day)
    if day == convention.results.today:
        crowd = convention.crowd.scores()
    else:
        crowd = load_record(convention.table.notes, f"crowd {day}", Scores())
    return as_csv(day, results, ranked(crowd.onlookers.values()))
