"""What only the host may do to a convention table."""

from typing import Any

from companion.features.convention.attract import Attract
from companion.features.convention.convention import Convention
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
        "names": sorted(_names(convention), key=str.casefold),
    }


def skip(convention: Convention) -> None:
    """Move on from whatever is being waited for."""
    match stage := convention.stage:
        case Attract():
            stage.stop_tidying()
        case Lobby():
            for ticket in convention.waiting_list.tickets:
                if ticket.number in stage.calls:
                    convention.waiting_list.drop(ticket)
            stage.hurry(convention.now)
        case Match() if stage.session.winner is None:
            convention.table.skip_turn()
        case Match():
            convention.end_the_game()


def reset(convention: Convention) -> None:
    """Back to attract, with nobody waiting. The day's results stay."""
    convention.waiting_list.tickets = []
    convention.end_the_game()
    convention.table.seats.change_code(at_once=True)


def set_filter(convention: Convention, words: list[str]) -> None:
    """Names that it now refuses come off the screens at once."""
    name_filter = filter_of(words)
    save_record(convention.table.notes, "filter", name_filter)
    convention.admission.filter = name_filter
    for name in _names(convention):
        if convention.admission.filter.refuses(name):
            remove_name(convention, name)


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
                occupant.name, occupant.named, occupant.away = REMOVED, False, False
    convention.results.remove_name(name)
    convention.crowd.remove_name(name)
    convention.save_everything()


def export(convention: Convention, day: int) -> bytes:
    results = convention.results.day(day)
    if day == convention.results.today:
        crowd = convention.crowd.scores()
    else:
        crowd = load_record(convention.table.notes, f"crowd {day}", Scores())
    return as_csv(day, results, ranked(crowd.onlookers.values()))


def _names(convention: Convention) -> set[str]:
    names = convention.results.names() | {ticket.name for ticket in convention.waiting_list.tickets}
    names |= {onlooker.name for onlooker in convention.crowd.scores().onlookers.values()}
    names |= {person.name for person in convention.table.seats.waiting()}
    if isinstance(convention.stage, Match):
        progress = convention.stage.progress
        names |= {occupant.name for occupant in [*progress.occupants.values(), *progress.left]}
    return names - {"", REMOVED}
