"""What the host may overrule. Planets and ships take two prompts, to keep the host's view small."""

from companion.engine.corrections import Corrections
from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.games.starfarers.box import MAX_FAME, MAX_PARTS, PARTS, RESOURCES, is_hazard
from companion.games.starfarers.rules import bank, exploring
from companion.games.starfarers.state import Ship, StarfarersPlay, pawn_id

PREFIX = "fix-"
_WHY = "Everyone sees in the log that the host made a correction."


def _ships(play: StarfarersPlay) -> dict[str, tuple[int, Ship]]:
    fleets = enumerate(play.state.fleets)
    return {pawn_id(play, seat, ship.number): (seat, ship) for seat, fleet in fleets for ship in fleet.ships}


def _choose(key: str, seat: int, text: str, options: list[Option]) -> Choose:
    return Choose(
        key=PREFIX + key,
        seat=seat,
        text=text,
        why=_WHY,
        doing="is being corrected",
        required=False,
        options=tuple(options),
    )


def _counts(play: StarfarersPlay, seat: int) -> list[Option]:
    fleet = play.state.fleets[seat]
    counts = [(part, name, fleet.parts[part], MAX_PARTS[part]) for part, name in PARTS.items()]
    options = []
    for thing, name, count, most in [*counts, ("fame", "fame ring", fleet.fame, MAX_FAME)]:
        options += [Option(f"+{thing}", f"Add a {name}")] * (count < most)
        options += [Option(f"-{thing}", f"Remove a {name}")] * (count > 0)
    return options


def _offer(play: StarfarersPlay) -> list[Prompt]:
    state, kit = play.state, play.kit
    if state.winner is not None:
        return []
    prompts = _second_prompt(play)
    cards = [Option(f"+{r}", f"Add 1 {r}") for r in RESOURCES if state.bank[r]]
    cards += [Option(f"-{r}", f"Remove 1 {r}") for r in RESOURCES]
    for seat, player in enumerate(state.players):
        if not kit.real_cards:
            prompts.append(_choose(f"hand-{seat}", seat, f"Correct {player.name}'s hand", cards))
        prompts.append(
            _choose(f"count-{seat}", seat, f"Correct {player.name}'s mother ship", _counts(play, seat))
        )
    planets = [Option(f"planet:{n}", planet.name) for n, planet in enumerate(kit.star_map.planets)]
    prompts.append(_choose("planet", state.turn, "Correct the token on a planet", planets))
    ships = [
        Option(f"ship:{pawn}", f"{play.name(s)}'s ship {ship.number}")
        for pawn, (s, ship) in _ships(play).items()
    ]
    if ships:
        prompts.append(_choose("ship", state.turn, "Put a ship somewhere else", ships))
    return prompts


def _second_prompt(play: StarfarersPlay) -> list[Prompt]:
    state, star_map = play.state, play.kit.star_map
    kind, _, name = state.mending.partition(":")
    if kind == "planet":
        settled = any(
            int(name) in star_map.sites[site].planets for site in state.settled if site in star_map.sites
        )
        home = any(site.home and int(name) in site.planets for site in star_map.sites.values())
        faces = play.kit.number_faces + ([] if settled or home else play.kit.hazard_faces)
        text = f"Which token is on {star_map.planets[int(name)].name}? It will be face up."
        return [_choose("token", state.turn, text, list(exploring.token_options(faces)))]
    ships = _ships(play)
    if name not in ships:
        return []
    seat, ship = ships[name]
    taken = {other.space for _, other in ships.values()}.union(state.settled)
    return [
        Move(
            key=PREFIX + "place",
            seat=seat,
            text=f"Where does {play.name(seat)}'s ship {ship.number} belong?",
            why=_WHY,
            doing="is being corrected",
            required=False,
            pawn=name,
            options=tuple(
                Option(space, label) for space, label in star_map.labels.items() if space not in taken
            ),
        )
    ]


def _take_picked(play: StarfarersPlay) -> str:
    """The planet or ship that the host picked first. Any correction clears the pick."""
    picked, play.state.mending = play.state.mending.partition(":")[2], ""
    return picked


def _change_of(answer: str) -> tuple[str, int]:
    """Reads an answer such as "+ore"."""
    return answer[1:], 1 if answer[0] == "+" else -1


def _correct_hand(play: StarfarersPlay, prompt: Prompt, answer: str) -> None:
    _take_picked(play)
    hand, (resource, change) = play.state.fleets[prompt.seat].hand, _change_of(answer)
    if hand[resource] + change >= 0:
        bank.shift({resource: change}, play.state.bank, hand)
    play.emit("hand.corrected", prompt.seat)


def _correct_count(play: StarfarersPlay, prompt: Prompt, answer: str) -> None:
    _take_picked(play)
    fleet, (item, change) = play.state.fleets[prompt.seat], _change_of(answer)
    if item == "fame":
        fleet.fame += change
    else:
        fleet.parts[item] += change
    play.emit("mothership.corrected", prompt.seat, item=item, change=change)


def _pick(play: StarfarersPlay, prompt: Prompt, answer: str) -> None:
    play.state.mending = answer
    play.emit("correction.started", target=prompt.key.removeprefix(PREFIX))


def _correct_token(play: StarfarersPlay, prompt: Prompt, token: str) -> None:
    state, planet = play.state, int(_take_picked(play))
    state.tokens[planet] = token
    exploring.turn_up(state, planet)
    (state.hazards.add if is_hazard(token) else state.hazards.discard)(planet)
    play.emit("token.corrected", planet=play.kit.star_map.planets[planet].id, token=token)


def _place_ship(play: StarfarersPlay, prompt: Prompt, space: str) -> None:
    pawn = _take_picked(play)
    _, ship = _ships(play)[pawn]
    ship.space = space
    play.emit("pawn.placed", prompt.seat, pawn=pawn, ship=ship.number, space=space)


CORRECTIONS = Corrections(
    _offer,
    {
        "hand": _correct_hand,
        "count": _correct_count,
        "planet": _pick,
        "token": _correct_token,
        "ship": _pick,
        "place": _place_ship,
    },
    PREFIX,
)
