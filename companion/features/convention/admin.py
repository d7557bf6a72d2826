"""What only the host may do to a convention table."""

import re
from typing import Any

from msgspec.structs import replace

from companion.engine.answers import Illegal, any_answer
from companion.engine.selfplay import next_decision
from companion.features.convention.attract import Attract
from companion.features.convention.crowd import Scores, ranked
from companion.features.convention.feature import Convention
from companion.features.convention.lobby import Lobby, bot_name
from companion.features.convention.match import Match
from companion.features.convention.name_filter import filter_of, same
from companion.features.convention.records import keep, recall
from companion.features.convention.results import REMOVED, as_csv
from companion.table.bots import generator_for
from companion.table.referee import Referee

MAX_SKIPPED_ACTIONS = 60


def overview(convention: Convention) -> dict[str, Any]:
    return {
        "arrangement": convention.arrangement,
        "chosen": bool(convention.chosen.game),
        "trouble": convention.trouble,
        "filter": convention.door.filter.words,
        "day": convention.ledger.today,
        "games": convention.ledger.games,
        "names": sorted(_names(convention), key=str.casefold),
    }


def skip(convention: Convention) -> None:
    """Move on from whatever is being waited for."""
    match stage := convention.stage:
        case Attract():
            stage.stop_tidying()
        case Lobby():
            for ticket in convention.line.tickets:
                if ticket.number in stage.calls:
                    convention.line.drop(ticket)
            stage.hurry(convention.now)
        case Match() if stage.session.winner is None:
            _play_for_the_slow(convention.table.referee)
        case Match():
            convention.end_the_game()


def _play_for_the_slow(referee: Referee) -> None:
    """To the end of the turn, as a bot would. They keep their seats."""
    session = referee.running()
    slow, turn = {p.seat for p in session.open.values() if p.required}, session.play.state.turns
    for _ in range(MAX_SKIPPED_ACTIONS):
        due = [prompt for prompt in session.open.values() if prompt.required and prompt.seat in slow]
        if not due or session.play.state.turns != turn:
            return
        own, generator = [p for p in session.open.values() if p.seat == due[0].seat], generator_for(session)
        decision = next_decision(session.game, session.play, own, lambda _: session.bot, generator)
        try:
            if decision:
                referee.act(decision.prompt, decision.answer)
                continue
        except Illegal:
            pass
        referee.act(due[0], any_answer(due[0], generator))


def reset(convention: Convention) -> None:
    """Back to attract, with nobody waiting. The day's results stay."""
    convention.line.tickets = []
    convention.table.seats.change_code()
    convention.end_the_game()


def set_filter(convention: Convention, words: list[str]) -> None:
    """Names that it now refuses come off the screens at once."""
    name_filter = filter_of(words)
    keep(convention.table.referee.store, "filter", name_filter)
    convention.door.filter = name_filter
    for name in _names(convention):
        if convention.door.filter.refuses(name):
            remove_name(convention, name)


def remove_name(convention: Convention, name: str) -> None:
    """From the seats, the waiting list, the log and today's lists."""
    table = convention.table
    convention.line.tickets = [ticket for ticket in convention.line.tickets if not same(ticket.name, name)]
    for person in list(table.referee.people.values()):
        if same(person.name, name):
            table.seats.remove(person.id)
    if isinstance(match := convention.stage, Match):
        for seat, player in enumerate(match.session.players):
            if same(player.name, name):
                table.seats.hand_over(seat, bot=True, name=bot_name(player.colour))
        for sitter in [*match.progress.sitters.values(), *match.progress.left]:
            if same(sitter.name, name):
                sitter.name, sitter.named, sitter.away = REMOVED, False, False
        mention = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        log = [replace(entry, text=mention.sub("A visitor", entry.text)) for entry in match.session.log]
        match.session.log.clear()
        match.session.log.extend(log)
    convention.ledger.strike(name)
    convention.crowd.strike(name)
    convention.save_everything()
    table.touch()


def export(convention: Convention, day: int) -> bytes:
    results = convention.ledger.day(day)
    convention.save_everything()
    crowd = recall(convention.table.referee.store, f"crowd {day}", Scores())
    return as_csv(day, results, ranked(crowd.onlookers.values()))


def _names(convention: Convention) -> set[str]:
    names = convention.ledger.names() | {ticket.name for ticket in convention.line.tickets}
    names |= {onlooker.name for onlooker in convention.crowd.scores().onlookers.values()}
    names |= {person.name for person in convention.table.seats.waiting()}
    if isinstance(convention.stage, Match):
        progress = convention.stage.progress
        names |= {sitter.name for sitter in [*progress.sitters.values(), *progress.left]}
    return names - {"", REMOVED}
