"""What screens and lights show of the convention. It is the same for everyone, and small."""

from collections.abc import Iterator
from typing import Any

from companion.engine.colours import COLOURS
from companion.features.convention.attract import Attract
from companion.features.convention.convention import Convention
from companion.features.convention.idle_timeout import MAX_EXTENSIONS
from companion.features.convention.lobby import Lobby
from companion.features.convention.match import Match
from companion.features.convention.results import COUNTED
from companion.table import LightCue, cue


def convention_view(convention: Convention, now: float) -> dict[str, Any]:
    settings, crowd = convention.settings, convention.crowd
    invited = settings.network != "radio"
    quick = convention.table.library.games[settings.game].quick
    shown: dict[str, Any] = {
        "stage": convention.stage_name,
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
            shown |= _lobby_view(convention, stage)
        case Match():
            shown |= _match_view(convention, stage, now)
            shown |= {"poll": crowd.poll, "solved": crowd.solved} if invited else {}
    return shown


def _deadline(convention: Convention, moment: float | None) -> float | None:
    """On the table's clock, which `GET /signs` gives. Screens count down by themselves."""
    if moment is None or convention.table.paused:
        return None
    return round(moment + convention.paused_for, 1)


def _lobby_view(convention: Convention, lobby: Lobby) -> dict[str, Any]:
    return {
        "places": [{"colour": colour, "ticket": t and t.number} for colour, t in lobby.places.items()],
        "here": [ticket.number for ticket in convention.waiting_list.tickets if lobby.is_here(ticket)],
        "calls": [
            {"ticket": number, "seat": None, "ends": _deadline(convention, ends)}
            for number, ends in lobby.calls.items()
        ],
        "ends": _deadline(convention, lobby.due),
    }


def _match_view(convention: Convention, match: Match, now: float) -> dict[str, Any]:
    session, minutes = match.session, match.progress.minutes
    running = session.winner is None and not session.play.state.last_round
    return {
        "game": session.game.id,
        "quick": bool(session.game.quick) and session.game.quick.items() <= session.setup.options.items(),
        "clock": _deadline(convention, match.began + minutes * 60 if minutes and running else None),
        "ends": _deadline(convention, match.ends),
        "closing": match.closing,
        "results": _results(convention, match),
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
                "alone": sum(not player.bot for player in session.players) == 1,
            }
            for seat, wait in match.idle.warned(now).items()
        ],
        "away": [
            {"seat": seat, "person": occupant.person}
            for seat, occupant in match.progress.occupants.items()
            if occupant.away and session.winner is None
        ],
    }


def _results(convention: Convention, match: Match) -> list[dict[str, Any]]:
    """Whether each person's result counts, and why. A finished game that was only resumed has none."""
    progress, results = match.progress, convention.results
    if progress.day is None:
        return []
    return [
        {
            "seat": seat,
            "person": occupant.person,
            "outcome": outcome,
            "moves": occupant.moves,
            "seat_moves": progress.moves.get(seat, 0),
            "rank": results.rank_of(occupant.name) if outcome in COUNTED else None,
        }
        for seat, (occupant, outcome) in match.finishers().items()
    ]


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
