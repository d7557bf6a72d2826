"""What the host may overrule. Planets and ships take two prompts, to keep the host's view small."""

from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.games.starfarers import bank, exploring
from companion.games.starfarers.box import MAX_FAME, MAX_PARTS, PARTS, RESOURCES, is_hazard
from companion.games.starfarers.state import Ship, Voyage, pawn_id

PREFIX = "fix-"
_WHY = "Everyone sees in the log that the host made a correction."


def _ships(play: Voyage) -> dict[str, tuple[int, Ship]]:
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


def _counts(play: Voyage, seat: int) -> list[Option]:
    fleet = play.state.fleets[seat]
    counts = [(part, name, fleet.parts[part], MAX_PARTS[part]) for part, name in PARTS.items()]
    options = []
    for thing, name, count, most in [*counts, ("fame", "fame ring", fleet.fame, MAX_FAME)]:
        options += [Option(f"+{thing}", f"Add a {name}")] * (count < most)
        options += [Option(f"-{thing}", f"Remove a {name}")] * (count > 0)
    return options


def corrections(play: Voyage) -> list[Prompt]:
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
    planets = [Option(f"planet:{n}", planet.name) for n, planet in enumerate(kit.chart.planets)]
    prompts.append(_choose("planet", state.turn, "Correct the token on a planet", planets))
    ships = [
        Option(f"ship:{pawn}", f"{play.name(s)}'s ship {ship.number}")
        for pawn, (s, ship) in _ships(play).items()
    ]
    if ships:
        prompts.append(_choose("ship", state.turn, "Put a ship somewhere else", ships))
    return prompts


def _second_prompt(play: Voyage) -> list[Prompt]:
    state, chart = play.state, play.kit.chart
    kind, _, name = state.mending.partition(":")
    if kind == "planet":
        settled = any(int(name) in chart.sites[site].planets for site in state.settled if site in chart.sites)
        home = any(site.home and int(name) in site.planets for site in chart.sites.values())
        faces = play.kit.number_faces + ([] if settled or home else play.kit.hazard_faces)
        text = f"Which token is on {chart.planets[int(name)].name}? It will be face up."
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
                Option(space, label) for space, label in chart.labels.items() if space not in taken
            ),
        )
    ]


def correct(play: Voyage, prompt: Prompt, answer: str) -> None:
    state, seat, chart = play.state, prompt.seat, play.kit.chart
    fleet, thing, change = state.fleets[seat], answer[1:], 1 if answer[0] == "+" else -1
    picked, state.mending = state.mending.partition(":")[2], ""
    match prompt.key.split("-")[1]:
        case "hand":
            if fleet.hand[thing] + change >= 0:
                bank.shift({thing: change}, state.bank, fleet.hand)
            play.emit("hand.corrected", seat)
        case "count":
            if thing == "fame":
                fleet.fame += change
            else:
                fleet.parts[thing] += change
            play.emit("mothership.corrected", seat, item=thing, change=change)
        case "token":
            planet = int(picked)
            state.tokens[planet] = answer
            exploring.turn_up(state, planet)
            (state.hazards.add if is_hazard(answer) else state.hazards.discard)(planet)
            play.emit("token.corrected", planet=chart.planets[planet].id, token=answer)
        case "place":
            _, ship = _ships(play)[picked]
            ship.space = answer
            play.emit("pawn.placed", seat, pawn=picked, ship=ship.number, space=answer)
        case what:
            state.mending = answer
            play.emit("correction.started", target=what)
