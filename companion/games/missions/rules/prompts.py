"""The prompts of each step. Move options are lit for all to see, so they hold public facts only."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.prompts import D6, Choose, Move, Option, Prompt, Roll, Text, Tone
from companion.games.missions.board import Route
from companion.games.missions.box import DEAL, HAND
from companion.games.missions.rules import landing, movement
from companion.games.missions.rules.turns import unbriefed
from companion.games.missions.state import MissionsPlay, described, galaxy_of, home_of, is_homeward, on_move

DICE = (D6, D6)
STARPATH_LABELS = {"amber": "Amber starpath (solid)", "violet": "Violet starpath (dashed)"}
TONE_ORDER = ("new", "capture", "home", "plain")


def _offer(key: str, seat: int, label: str, text: str, why: str, lesson: str = "") -> Choose:
    options = (Option(key, label),)
    return Choose(
        key=key,
        seat=seat,
        text=text,
        why=why,
        doing="is deciding",
        options=options,
        required=False,
        lesson=lesson,
    )


def briefing(play: MissionsPlay) -> Iterator[Prompt]:
    for seat in unbriefed(play):
        yield Text(
            key="mission",
            seat=seat,
            text=f"Draw mission card {len(play.state.captains[seat].missions) + 1} of {HAND} and scan it.",
            why="Keep it hidden. The table turns it face up when it is done.",
            doing="is scanning mission cards",
            deck="missions",
            secret=True,
            longest=40,
        )
        yield _offer(
            "deal-missions", seat, "Let the table deal", "No cards to hand?", "The table deals the rest."
        )


def declarations(play: MissionsPlay) -> Iterator[Prompt]:
    for seat, captain in enumerate(play.state.captains):
        if captain.declares and play.state.turns and len(captain.done) < HAND:
            options = (
                Option("declare", "Declare a mission", "Turn its card face up for all to see"),
                Option(DEAL, "Use the table's missions", "In place of the cards in your hand"),
            )
            yield Choose(
                key="declare",
                seat=seat,
                text="Finished a mission?",
                why="The table cannot see your cards, so say as soon as one is done.",
                doing="is declaring a mission",
                options=options,
                required=False,
            )


def at_helm(play: MissionsPlay) -> Iterator[Prompt]:
    seat, captain = play.state.turn, on_move(play)
    if captain.boosted:
        why = "The Civilization's gift replaces your roll, this turn only. Impulse stops are lit too."
        yield _flight(play, seat, "warp", "Warp 12: move your ship to a lit space.", why, "move-12")
    else:
        aim = (
            "Hostile Aliens sent you here, so it does not count. Leave your starbase, then return to win."
            if captain.disabled and is_homeward(play, seat)
            else "After Hostile Aliens, your ship must leave its starbase this turn."
            if captain.disabled
            else "Get back to your starbase to win."
            if is_homeward(play, seat)
            else "Explore stars to complete the missions in your hand."
            if captain.declares
            else "Explore stars to complete your missions. Press Your cards to see them."
            if play.state.players[seat].phone
            else "Explore stars to complete your missions. To see them, hold the eye by your name."
        )
        yield Roll(
            key="roll",
            seat=seat,
            text="Roll the dice to go to warp.",
            why=aim,
            doing="is choosing a speed",
            dice=DICE,
            lesson="speed",
        )
        most = max(movement.speed(play, seat).counts)
        text = f"Impulse: move {'one space' if most == 1 else f'up to {most} spaces'}, no roll."
        yield _flight(play, seat, "impulse", text, "Impulse is an exact count, so it can take over a star.")
    if captain.teleports:
        why = "Go straight to any space instead of flying, as if you had thrown just enough."
        yield _offer("use-teleport", seat, "Teleport", "Or use your teleport.", why, "teleport")


def warping(play: MissionsPlay, dice: tuple[int, int]) -> Iterator[Prompt]:
    seat, count, doubles = play.state.turn, sum(dice), dice[0] == dice[1]
    why = "Go the full count, or stop early on an unexplored star, a planet or a starbase."
    if doubles and on_move(play).disabled:
        why, doubles = "After Hostile Aliens your own ship must leave its starbase, even on doubles.", False
    yield _flight(play, seat, "warp", f"Warp {count}: move your ship to a lit space.", why, "count")
    for rival in play.others(seat) if doubles else ():
        if not play.state.captains[rival].finished:
            text = f"Doubles: or move {play.name(rival)}'s ship {count} spaces instead."
            why = "It goes the full count and gains nothing where it stops. Your own ship then stays put."
            yield _flight(play, rival, f"push-{play.state.players[rival].colour}", text, why, "doubles")


def _flight(play: MissionsPlay, ship: int, key: str, text: str, why: str, lesson: str = "") -> Move:
    options = [
        _stop(play, ship, space, next(iter(ways.values())))
        for space, ways in movement.stops(play, ship).items()
    ]
    return Move(
        key=key,
        seat=play.state.turn,
        pawn=play.state.players[ship].colour,
        text=text,
        why=why,
        doing="is choosing where to fly",
        options=_best_first(play, ship, options),
        required=key == "warp",
        lesson=lesson,
    )


def _best_first(play: MissionsPlay, ship: int, options: list[Option]) -> tuple[Option, ...]:
    if ship != play.state.turn or not is_homeward(play, ship):
        return tuple(sorted(options, key=lambda option: (TONE_ORDER.index(option.tone), not option.hint)))
    home = home_of(play, ship)
    away = galaxy_of(play).distances(home, "") | {home: 0}
    return tuple(
        replace(option, hint=f"{away[option.id]} from home. {option.hint}".strip())
        if away[option.id]
        else option
        for option in sorted(options, key=lambda option: away[option.id])
    )


def _stop(play: MissionsPlay, ship: int, space: str, route: Route = ()) -> Option:
    tone, hint = _meaning(play, ship, space)
    if ship == play.state.turn and (rivals := landing.homeward_rivals_on(play, ship, space)):
        chase = f"Send {' and '.join(map(play.name, rivals))} away"
        tone, hint = "capture" if tone == "plain" else tone, f"{hint}. {chase}" if hint else chase
    return Option(space, galaxy_of(play).labels[space], hint, route, tone)


def _meaning(play: MissionsPlay, ship: int, space: str) -> tuple[Tone, str]:
    state, star, home = play.state, play.state.explored.get(space), space == home_of(play, ship)
    if ship != state.turn:
        return (
            ("home", f"Brings {play.name(ship)} home to win")
            if home and is_homeward(play, ship)
            else ("plain", "")
        )
    if home:
        return "home", "Home to win" if is_homeward(play, ship) else "Your starbase"
    if star is None:
        return ("new", "Unexplored") if space in galaxy_of(play).stars else ("plain", "")
    card = play.kit.star_cards[star.card].name
    if not landing.would_control(play, ship, space):
        return "plain", f"{card}: {'yours' if ship in star.holders else 'visited'} already"
    if star.holders and not play.kit.is_civilization(star.card):
        return "capture", f"{card}: take it from {play.name(star.holders[0])}"
    return "capture", f"{card}: {'share' if star.holders else 'take'} control"


def teleporting(play: MissionsPlay) -> Iterator[Prompt]:
    seat, here = play.state.turn, on_move(play).space
    yield Move(
        key="teleport",
        seat=seat,
        pawn=play.state.players[seat].colour,
        text="Teleport: put your ship on any other space.",
        why="It counts as an exact landing, so it can explore, take over or bring you home.",
        doing="is teleporting",
        options=_best_first(
            play, seat, [_stop(play, seat, space) for space in galaxy_of(play).labels if space != here]
        ),
    )
    yield _offer(
        "keep-teleport", seat, "Keep it for later", "Changed your mind?", "A teleport keeps until used."
    )


def arriving(play: MissionsPlay, ship: int) -> Prompt:
    galaxy, space = galaxy_of(play), play.state.captains[ship].space
    options = tuple(
        Option(
            colour,
            label,
            f"Leads to {' or '.join(galaxy.labels[hop.to] for hop in galaxy.leaving(space, colour))}",
        )
        for colour, label in STARPATH_LABELS.items()
    )
    return Choose(
        key="starpath",
        seat=play.state.turn,
        text=f"Both starpaths reach {galaxy.labels[space]}. Which did the ship come by?",
        why="It must leave on the same colour.",
        doing="is picking a starpath",
        options=options,
        lesson="starpaths",
    )


def sending(play: MissionsPlay, rival: int) -> Prompt:
    here = on_move(play).space
    options = [_stop(play, rival, space) for space in galaxy_of(play).labels if space != here]
    options.sort(key=lambda option: -galaxy_of(play).distances(home_of(play, rival), "")[option.id])
    return Move(
        key="send",
        seat=play.state.turn,
        pawn=play.state.players[rival].colour,
        text=f"You caught {play.name(rival)} on the way home. Put that ship on any space.",
        why="The further from its starbase, the longer you have. The furthest spaces are listed first.",
        doing=f"is sending {play.name(rival)} away",
        options=(*options, Option(here, galaxy_of(play).labels[here], "Let it stay")),
        lesson="send",
    )


def drawing(play: MissionsPlay) -> Iterator[Prompt]:
    kit, seat, star = play.kit, play.state.turn, galaxy_of(play).labels[on_move(play).space]
    why, doing = f"It shows what you have found at {star}.", "is drawing a star card"
    if kit.cards == "printed":
        text = "Draw a star card and scan it."
        yield Text(key="draw", seat=seat, text=text, why=why, doing=doing, deck="stars", longest=40)
        yield _offer(DEAL, seat, "Let the table deal", "No card to hand?", "The table draws one for you.")
        return
    # The owner's deck may hold more of a phenomenon than the list says, but never more Civilizations.
    left = {kit.star_deck[copy] for copy in play.state.deck}
    named = [
        Option(c.id, c.name) for c in kit.star_cards.values() if c.id in left or not kit.is_civilization(c.id)
    ]
    options = (*named, Option(DEAL, "Let the table deal"))
    yield Choose(
        key="draw",
        seat=seat,
        text="Draw a star card and tap its name.",
        why=why,
        doing=doing,
        options=options,
    )


def claiming(play: MissionsPlay) -> Prompt:
    seat = play.state.turn
    markers = [
        Option(space, described(play, space), space=space) for space in landing.movable_markers(play, seat)
    ]
    return Choose(
        key="claim",
        seat=seat,
        text=f"You are out of markers. Give up a star to control {described(play, on_move(play).space)}?",
        why="Missions that are face up stay complete.",
        doing="is moving a marker",
        options=(*markers, Option(landing.DECLINE, "Do not take control")),
        lesson="markers",
    )
