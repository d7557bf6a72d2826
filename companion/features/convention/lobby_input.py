"""What dice, buttons and the tap pad mean between games."""

from companion.devices.events import Pressed, Rolled, Tapped
from companion.features.convention.convention import Convention
from companion.features.convention.lobby import Lobby

# Two dice land one after the other, and the second must not start the game that the first asked for.
SAME_THROW_SECONDS = 3.0


def on_lobby_input(convention: Convention, event: Rolled | Pressed | Tapped) -> None:
    """Anything opens a lobby. There, Next or a pawn adds a player, and a throw or another button starts."""
    lobby, admission = convention.stage, convention.admission
    if not isinstance(lobby, Lobby):
        convention.mark_present(admission.sign_up(""))
        return
    called = [ticket for ticket in lobby.places.values() if ticket and ticket.number in lobby.calls]
    if isinstance(event, Tapped):
        _tapped(convention, lobby, convention.table.hardware.pawn_of(event.uid) or "")
    elif event == Pressed("next"):
        if None in lobby.places.values():
            convention.mark_present(admission.sign_up(""))
    elif called and event == Pressed("confirm"):
        convention.mark_present(called[0])
    elif not lobby.present():
        convention.mark_present(admission.sign_up(""))
    elif convention.now >= lobby.opened + SAME_THROW_SECONDS:
        lobby.hurry(convention.now)


def _tapped(convention: Convention, lobby: Lobby, pawn: str) -> None:
    if colour := convention.colours_of_pawns.get(pawn):
        ticket = lobby.places[colour] = lobby.places[colour] or convention.admission.sign_up("")
        convention.mark_present(ticket)
