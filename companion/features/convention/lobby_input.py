"""What dice, buttons and the tap pad mean between games."""

from companion.devices.events import Pressed, Rolled, Tapped
from companion.features.convention.convention import Convention
from companion.features.convention.lobby import Lobby

# Two dice land one after the other, and the second must not start the game that the first asked for.
SAME_THROW_SECONDS = 3.0


def on_lobby_input(convention: Convention, event: Rolled | Pressed | Tapped) -> None:
    """Anything opens a lobby. There, Next or a pawn adds a player, and a throw or another button starts."""
    lobby, colour = convention.stage, None
    if isinstance(event, Tapped):
        colour = convention.colours_of_pawns.get(convention.table.hardware.pawn_of(event.uid) or "")
    if not isinstance(lobby, Lobby):
        if not convention.waiting_list.tickets:
            convention.mark_present(ticket := convention.add_guest())
            if isinstance(convention.stage, Lobby) and colour and colour in convention.stage.places:
                convention.stage.move(ticket, colour)
        return
    called = [ticket for ticket in lobby.places.values() if ticket and ticket.number in lobby.calls]
    if isinstance(event, Tapped):
        if colour and colour in lobby.places:
            ticket = lobby.places[colour] = lobby.places[colour] or convention.add_guest()
            convention.mark_present(ticket)
    elif event == Pressed("next"):
        if None in lobby.places.values():
            convention.mark_present(convention.add_guest())
    elif called and event == Pressed("confirm"):
        convention.mark_present(called[0])
    elif not lobby.present():
        convention.mark_present(convention.add_guest())
    elif convention.now >= lobby.opened + SAME_THROW_SECONDS:
        lobby.hurry(convention.now)
