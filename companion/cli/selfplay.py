"""`companion selfplay`: bots play whole games on the shipped board."""

import argparse

import msgspec

from companion.content.library import ContentLibrary
from companion.engine.selfplay import bot_players, play_out
from companion.errors import UserError
from companion.games import Catalogue


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(Catalogue()))
    parser.add_argument("--players", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("--games", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="of the first game; the rest count up"
    )
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")
    parser.add_argument("--check", action="store_true", help="test the rules' invariants after every action")
    parser.add_argument("--json", action="store_true", help="a line of JSON for each game")


def run(arguments: argparse.Namespace) -> int:
    if arguments.games < 1:
        raise UserError(f"--games is {arguments.games}. Give 1 or more.")
    library = ContentLibrary(Catalogue())
    game = library.game(arguments.game)
    kit = library.kit(
        game, arguments.players, dict(option.partition("=")[::2] for option in arguments.option)
    )
    settings = library.seat_settings(game, {})
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        players = bot_players(game, arguments.players, settings)
        outcome = play_out(game, kit, players, seed, checking=arguments.check)
        if arguments.json:
            print(msgspec.json.encode(outcome).decode())
        else:
            winner = players[outcome.winner].name
            print(f"Seed {seed}: {winner} wins after {outcome.turns} turns and {outcome.actions} actions.")
    return 0
