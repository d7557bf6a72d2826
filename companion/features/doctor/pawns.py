"""The pawns that a host can give tags to."""

from companion.content.library import ContentLibrary
from companion.devices.rig import alternate_pawn_id
from companion.engine.selfplay import bot_players


def pawns_of_every_game(library: ContentLibrary) -> list[dict[str, object]]:
    """Slow, since it sets each game up, so not for the table's thread. It reads none of the owner's files."""
    shipped = ContentLibrary(library.games)
    listed: list[dict[str, object]] = []
    for game in shipped.games.values():
        seats = game.seats[-1]
        players = bot_players(game, seats, shipped.seat_settings(game, {}))
        play = game.start(shipped.kit(game, seats), players, "")
        ids = {pawn.id for pawn in game.pawns(play)}
        pawns = [
            {"id": pawn.id, "label": pawn.label, "colour": players[pawn.seat].colour, "mark": pawn.mark}
            # Tags are listed under the running game's name for the pawn, which may be the other one.
            | {"names": sorted({pawn.id} | ({alternate_pawn_id(pawn.id)} - ids))}
            for pawn in game.pawns(play)
        ]
        listed.append({"id": game.id, "title": game.title, "pawns": pawns})
    return listed
