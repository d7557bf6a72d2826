"""What screens and lights show of the convention. It is the same for everyone, and small."""

from collections.abc import Iterator
from typing import Any

from companion.engine.colours import COLOURS
from companion.features.convention.attract import Attract
from companion.features.convention.convention import Convention
from companion.features.convention.idle_timeout import MAX_EXTENSIONS
from companion.features.convention.lobby import Lobby
from companion.features.convention.match import Match
from companion.table import LightCue, cue


def facts(convention: Convention, now: float) -> dict[str, Any]:
    settings, crowd = convention.settings, convention.crowd
    invited = settings.network != "radio"
    quick = convention.table.library.games[settings.game].quick
    shown: dict[str, Any] = {
        "stage": "attract",
        "edition": convention.edition,
        "game": settings.game,
        "quick": bool(quick) and quick.items() <= (dict(quick) | settings.options).items(),
        "crowd": invited,
        "line": [
            {"ticket": t.number, "name": t.name, "person": t.person} for t in convention.waiting_list.tickets
        ],
        "calls": [],
        "leaders": convention.results.leaders,
        "crowd_leaders": crowd.leaders,
    }
    match stage := convention.stage:
        case Attract():
            shown |= {"tidying": stage.tidying, "teaser": stage.teaser}
        case Lobby():
            shown |= _of_the_lobby(convention, stage)
        case Match():
            shown |= _of_the_match(convention, stage, now)
            shown |= {"poll": crowd.poll, "solved": crowd.solved} if invited else {}
    return shown


def _deadline(convention: Convention, moment: float | None) -> float | None:
    """On the table's clock, which the signs tell. Screens count down by themselves."""
    if moment is None or convention.table.paused:
        return None
    return round(moment + convention.paused_for, 1)


def _of_the_lobby(convention: Convention, lobby: Lobby) -> dict[str, Any]:
    return {
        "stage": "lobby",
        "places": [{"colour": colour, "ticket": t and t.number} for colour, t in lobby.places.items()],
        "here": [ticket.number for ticket in convention.waiting_list.tickets if lobby.is_here(ticket)],
        "calls": [
            {"ticket": number, "seat": None, "ends": _deadline(convention, ends)}
            for number, ends in lobby.calls.items()
        ],
        "ends": _deadline(convention, lobby.due),
    }


def _of_the_match(convention: Convention, match: Match, now: float) -> dict[str, Any]:
    session, minutes = match.session, convention.settings.minutes
    running = session.winner is None and not session.play.state.last_round
    return {
        "stage": "playing" if session.winner is None else "results",
        "quick": bool(session.game.quick) and session.game.quick.items() <= session.setup.options.items(),
        "clock": _deadline(convention, match.began + minutes * 60 if minutes and running else None),
        "ends": _deadline(convention, match.ends),
        "open": sorted(match.seats_for(None, now)),
        "calls": [
            {"ticket": number, "seat": seat, "ends": _deadline(convention, ends)}
            for number, (seat, ends) in match.calls.items()
        ],
        "warned": [
            {
                "seat": seat,
                "ends": _deadline(convention, wait.ends),
                "more": wait.extensions < MAX_EXTENSIONS,
            }
            for seat, wait in match.idle.warned(now).items()
        ],
        "away": [
            {"seat": seat, "person": occupant.person}
            for seat, occupant in match.progress.occupants.items()
            if occupant.away and session.winner is None
        ],
    }


def cues(convention: Convention) -> Iterator[LightCue]:
    match stage := convention.stage:
        case Attract():
            yield from stage.cues()
        case Lobby():
            for colour, ticket in stage.places.items():
                meaning = "owned" if ticket is None else "belongs" if stage.is_here(ticket) else "call"
                yield cue(meaning, convention.homes[colour], COLOURS[colour])
        case Match() if stage.session is convention.table.session:
            yield from stage.cues(convention.now)
