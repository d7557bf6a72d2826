"""What screens and lights show of the convention. It is the same for everyone, and small."""

from collections.abc import Iterator

from companion.engine.colours import COLOURS
from companion.features.convention import view_types as v
from companion.features.convention.attract import Attract
from companion.features.convention.convention import Convention
from companion.features.convention.idle_timeout import MAX_EXTENSIONS
from companion.features.convention.lobby import Lobby
from companion.features.convention.match import Match
from companion.features.convention.results import COUNTED
from companion.table import LightCue, cue


def convention_view(convention: Convention, now: float) -> v.ConventionView:
    settings, crowd = convention.settings, convention.crowd
    quick = convention.table.library.games[settings.game].quick
    view = v.ConventionView(
        stage=convention.stage_name,
        edition=convention.edition,
        game=settings.game,
        quick=bool(quick) and quick.items() <= (dict(quick) | settings.options).items(),
        crowd=settings.network != "radio",
        line=[v.TicketView(t.number, t.name, t.person) for t in convention.waiting_list.tickets],
        calls=[],
        leaders=convention.results.leaders,
        crowd_leaders=crowd.leaders,
    )
    match stage := convention.stage:
        case Attract():
            view.tidying, view.teaser = stage.tidying, stage.teaser
        case Lobby():
            _add_lobby(view, convention, stage)
        case Match():
            _add_match(view, convention, stage, now)
            if view.crowd:
                view.poll, view.solved = crowd.poll, crowd.solved
    return view


def _deadline(convention: Convention, moment: float | None) -> float | None:
    """Screens count down by themselves."""
    if moment is None or convention.table.game.paused:
        return None
    return round(moment + convention.paused_for, 1)


def _add_lobby(view: v.ConventionView, convention: Convention, lobby: Lobby) -> None:
    view.places = [v.PlaceView(colour, t.number if t else None) for colour, t in lobby.places.items()]
    view.here = [ticket.number for ticket in convention.waiting_list.tickets if lobby.is_here(ticket)]
    view.calls = [
        v.CallView(number, None, _deadline(convention, ends)) for number, ends in lobby.calls.items()
    ]
    view.ends = _deadline(convention, lobby.due)


def _add_match(view: v.ConventionView, convention: Convention, match: Match, now: float) -> None:
    session, minutes = match.session, match.progress.minutes
    running = session.winner is None and not session.play.state.last_round
    alone = sum(not player.bot for player in session.players) == 1
    view.game = session.game.id
    view.quick = bool(session.game.quick) and session.game.quick.items() <= session.setup.options.items()
    view.clock = _deadline(convention, match.began + minutes * 60 if minutes and running else None)
    view.ends, view.closing = _deadline(convention, match.ends), match.closing
    view.results = _results(convention, match)
    view.open = sorted(match.seats_for(None, now))
    view.calls = [
        v.CallView(number, seat, _deadline(convention, ends)) for number, (seat, ends) in match.calls.items()
    ]
    view.warned = [
        v.WarningView(seat, _deadline(convention, wait.ends), wait.extensions < MAX_EXTENSIONS, alone)
        for seat, wait in match.idle.warned(now).items()
    ]
    view.away = [
        v.AwayView(seat, occupant.person)
        for seat, occupant in match.progress.occupants.items()
        if occupant.away and session.winner is None
    ]


def _results(convention: Convention, match: Match) -> list[v.ResultView]:
    """Whether each person's result counts, and why. A finished game that was only resumed has none."""
    progress, results = match.progress, convention.results
    if progress.day is None:
        return []
    return [
        v.ResultView(
            seat=seat,
            person=occupant.person,
            outcome=outcome,
            moves=occupant.moves,
            seat_moves=progress.moves.get(seat, 0),
            rank=results.rank_of(occupant.name) if outcome in COUNTED else None,
        )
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
