"""`companion selfplay`: bots play whole games on the shipped board."""

import argparse
from typing import get_args

import msgspec

from companion.cli.arguments import add_data_folder
from companion.content.library import ContentLibrary
from companion.engine.play import Skill
from companion.engine.selfplay import bot_players, play_out
from companion.errors import UserError
from companion.games import Catalogue

DEFAULT_PLAYERS = 4
SKILLS: dict[str, Skill] = {skill: skill for skill in get_args(Skill)}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(Catalogue()))
    parser.add_argument("--players", type=int, metavar="N", help="default: 4, or one for each skill")
    parser.add_argument(
        "--skills", metavar="LIST", help="one for each seat, such as hard,normal,easy (default: all normal)"
    )
    parser.add_argument("--games", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="of the first game; the rest count up"
    )
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")
    parser.add_argument("--check", action="store_true", help="test the rules' invariants after every action")
    parser.add_argument("--json", action="store_true", help="a line of JSON for each game")
    add_data_folder(parser)


def _skills(text: str, players: int | None) -> list[Skill]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in SKILLS:
            raise UserError(f'--skills has "{name}". Give each seat one of: {", ".join(SKILLS)}.')
    if players not in (None, len(names)):
        raise UserError(f"--skills names {len(names)}, but --players is {players}. Give one for each seat.")
    return [SKILLS[name] for name in names]


def run(arguments: argparse.Namespace) -> int:
    if arguments.games < 1:
        raise UserError(f"--games is {arguments.games}. Give 1 or more.")
    library = ContentLibrary(Catalogue(arguments.data), arguments.data)
    game = library.game(arguments.game)
    skills = [] if arguments.skills is None else _skills(arguments.skills, arguments.players)
    usual = min(game.seats, key=lambda seats: abs(seats - DEFAULT_PLAYERS))
    seats = (len(skills) or usual) if arguments.players is None else arguments.players
    kit = library.kit(game, seats, dict(option.partition("=")[::2] for option in arguments.option))
    settings = library.seat_settings(game, {})
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        players = bot_players(game, seats, settings)
        for player, skill in zip(players, skills, strict=False):
            player.skill = skill
        outcome = play_out(game, kit, players, seed, checking=arguments.check)
        if arguments.json:
            print(msgspec.json.encode(outcome).decode())
        else:
            winner = players[outcome.winner].name
            print(f"Seed {seed}: {winner} wins after {outcome.turns} turns and {outcome.actions} actions.")
    return 0
