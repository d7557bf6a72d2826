"""Landing: exploring, taking control, Advanced Civilizations, Hostile Aliens and homeward rivals."""

from companion.engine.answers import Illegal
from companion.games.missions.box import DEAL
from companion.games.missions.rules.missions import review_missions
from companion.games.missions.rules.turns import dock_if_home, end_turn
from companion.games.missions.state import (
    MissionsPlay,
    Star,
    galaxy_of,
    held_by,
    home_of,
    is_homeward,
    on_move,
    place,
)
from companion.games.missions.steps import Claiming, DrawingStarCard, Sending

DECLINE = "decline"


def land(play: MissionsPlay) -> None:
    """The player on move has ended their own move."""
    seat, captain = play.state.turn, on_move(play)
    captain.landed = True
    if captain.space in galaxy_of(play).port_at:
        review_missions(play, seat, captain.space)
        dock_if_home(play, seat)
    send_next(play, homeward_rivals_on(play, seat, captain.space))


def homeward_rivals_on(play: MissionsPlay, seat: int, space: str) -> list[int]:
    captains = play.state.captains
    return [
        rival for rival in play.others(seat) if captains[rival].space == space and is_homeward(play, rival)
    ]


def send_next(play: MissionsPlay, rivals: list[int]) -> None:
    """Rivals are sent away before a card is drawn, since Hostile Aliens would end the turn."""
    state, space = play.state, on_move(play).space
    if state.winner is not None:
        return
    if rivals:
        state.step = Sending(rivals)
    elif space in state.explored:
        _visit(play)
    elif space not in galaxy_of(play).stars:
        end_turn(play)
    elif play.kit.cards == "table":
        draw(play, DEAL)
    else:
        state.step = DrawingStarCard()


def draw(play: MissionsPlay, answer: str) -> None:
    """`answer` is a scanned card's id, the name of a card from the real box, or a request to deal."""
    deck, copies = play.state.deck, play.kit.star_deck
    if answer == DEAL and not deck:
        play.emit("deck.exhausted", space=on_move(play).space)
        end_turn(play)
    elif answer == DEAL:
        _discover(play, copies[deck[0]], deck[0])
    elif play.kit.cards == "box":
        _discover(play, answer, next((copy for copy in deck if copies[copy] == answer), None))
    elif answer in deck:
        _discover(play, copies[answer], answer)
    elif answer in copies:
        raise Illegal("That star card is already in play. Set it aside and draw another.")
    else:
        raise Illegal("That is not a star card of this game. Scan one, or let the table deal.")


def _discover(play: MissionsPlay, card_id: str, copy: str | None) -> None:
    state, seat, captain = play.state, play.state.turn, on_move(play)
    card, star = play.kit.star_cards[card_id], captain.space
    state.latest = seat, star, card_id
    if copy:
        state.deck.remove(copy)
    if card.effect != "hostile":
        state.explored[star] = Star(card_id)
        play.emit(
            "star.discovered",
            seat,
            cue="gain",
            spaces=(star,),
            reveals=True,
            lesson="explore",
            space=star,
            card=card_id,
        )
        _visit(play, discovered=True)
        return
    if copy:
        state.deck.append(copy)
    captain.space, captain.starpath, captain.landed = home_of(play, seat), "", False
    captain.disabled = True
    play.emit(
        "aliens.attacked",
        seat,
        cue="danger",
        spaces=(star, captain.space),
        reveals=True,
        lesson="hostile",
        space=star,
        card=card_id,
        home=captain.space,
    )
    end_turn(play)


def would_control(play: MissionsPlay, seat: int, space: str) -> bool:
    """Whether landing on this explored star is any use."""
    return seat not in play.state.explored[space].holders and space not in play.state.captains[seat].visited


def _visit(play: MissionsPlay, discovered: bool = False) -> None:
    seat, captain = play.state.turn, on_move(play)
    star = play.state.explored[captain.space]
    if not would_control(play, seat, captain.space):
        _finish_landing(play)
        return
    if play.kit.is_civilization(star.card):
        effect = play.kit.star_cards[star.card].effect
        captain.visited.append(captain.space)
        captain.boosted |= effect == "move-12"
        captain.teleports += effect == "teleport"
        play.emit(
            "civilization.visited",
            seat,
            cue="gain",
            lesson="civilization",
            gift=effect,
            **place(play, captain.space),
        )
    if len(held_by(play, seat)) < play.kit.markers:
        _take_control(play, quietly=discovered)
    elif movable_markers(play, seat):
        play.state.step = Claiming()
    else:
        claim(play, DECLINE)


def movable_markers(play: MissionsPlay, seat: int) -> list[str]:
    explored = play.state.explored
    return [space for space in held_by(play, seat) if not play.kit.is_civilization(explored[space].card)]


def claim(play: MissionsPlay, marker_from: str) -> None:
    seat = play.state.turn
    if marker_from == DECLINE:
        play.emit("star.declined", seat, **place(play, on_move(play).space))
        _finish_landing(play)
    else:
        play.state.explored[marker_from].holders.remove(seat)
        play.emit("star.abandoned", seat, **place(play, marker_from))
        _take_control(play)


def put_marker(play: MissionsPlay, seat: int, space: str) -> None:
    star = play.state.explored[space]
    star.holders = [*star.holders, seat] if play.kit.is_civilization(star.card) else [seat]


def _take_control(play: MissionsPlay, quietly: bool = False) -> None:
    seat, space = play.state.turn, on_move(play).space
    star, where = play.state.explored[space], place(play, space)
    if star.holders and play.kit.is_civilization(star.card):
        play.emit("star.shared", seat, cue="gain", spaces=(space,), **where)
    elif star.holders:
        play.emit(
            "star.captured",
            seat,
            cue="gain",
            spaces=(space,),
            lesson="take-over",
            loser=star.holders[0],
            **where,
        )
    elif not quietly:
        play.emit("star.claimed", seat, cue="gain", spaces=(space,), **where)
    put_marker(play, seat, space)
    _finish_landing(play)


def _finish_landing(play: MissionsPlay) -> None:
    review_missions(play, play.state.turn, on_move(play).space)
    end_turn(play)
