"""Colonies, trading posts, friendship cards and friendship tokens."""

from collections.abc import Mapping

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import RACES, Friendship
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.rules.exploring import turn_up
from companion.games.starfarers.state import Ship, StarfarersPlay
from companion.games.starfarers.steps import Befriending, NamingToken, UsingFriendship


def is_open(kit: Kit, settled: Mapping[str, int], site: str) -> bool:
    """Whether a colony may ever stand on a site. Three players share only two sites of a far system."""
    if site in settled:
        return False
    return kit.seats > 3 or sum([other in settled for other in kit.star_map.sites[site].system]) < 2


def open_sites(kit: Kit, settled: Mapping[str, int]) -> set[str]:
    free = kit.star_map.sites.keys() - settled.keys()
    return free if kit.seats > 3 else {site for site in free if is_open(kit, settled, site)}


def next_post(kit: Kit, settled: Mapping[str, int], race: str) -> str | None:
    return next((post for post in kit.star_map.posts_of[race] if post not in settled), None)


def places_left(play: StarfarersPlay, item: str) -> bool:
    kit, settled = play.kit, play.state.settled
    if item == "colony_ship" and kit.seats <= 3:
        return bool(open_sites(kit, settled))
    places = kit.star_map.posts if item == "trade_ship" else kit.star_map.sites
    return len(places) > len(settled) or not places.keys() <= settled.keys()


def can_found(play: StarfarersPlay, ship: Ship) -> bool:
    state, kit = play.state, play.kit
    if ship.item == "colony_ship":
        site = kit.star_map.sites.get(ship.space)
        return bool(
            site and is_open(kit, state.settled, ship.space) and state.hazards.isdisjoint(site.planets)
        )
    post = kit.star_map.posts.get(ship.space)
    if not post or state.mover.parts["freight"] < post.number:
        return False
    return next_post(kit, state.settled, post.race) == ship.space


def found(play: StarfarersPlay, ship: Ship) -> None:
    play.state.mover.ships.remove(ship)
    play.state.settled[ship.space] = play.state.turn
    (_found_colony if ship.item == "colony_ship" else _found_post)(play, ship.space)


def _found_colony(play: StarfarersPlay, site: str) -> None:
    state, star_map, seat = play.state, play.kit.star_map, play.state.turn
    state.mover.colonies.append(site)
    play.emit("colony.founded", seat, cue="gain", spaces=(site,), space=site)
    for planet in star_map.sites[site].planets:
        if planet in state.face_down:
            turn_up(state, planet)
            if play.kit.real_cards:
                state.next(NamingToken(planet))
            else:
                play.emit(
                    "token.revealed",
                    reveals=True,
                    planet=star_map.planets[planet].id,
                    token=state.tokens[planet],
                )


def _found_post(play: StarfarersPlay, post: str) -> None:
    state, seat, race = play.state, play.state.turn, play.kit.star_map.posts[post].race
    state.mover.posts.append(post)
    play.emit("post.founded", seat, cue="gain", spaces=(post,), space=post, race=race)
    owners = [state.settled[space] for space in play.kit.star_map.posts_of[race] if space in state.settled]
    # Of those tied for the most, `max` keeps the first: the one with the lowest-numbered post.
    ally = max(owners, key=owners.count)
    if state.allies.get(race) != ally:
        state.allies[race] = ally
        play.emit("friendship.won", ally, cue="gain", lesson="friendship", race=race, space=post)
    state.next(Befriending(race))


def _on_offer(play: StarfarersPlay, race: str) -> list[Friendship]:
    taken = {name for fleet in play.state.fleets for name in fleet.friendships}
    return [card for card in play.kit.friendships.values() if card.race == race and card.id not in taken]


def _ask_card(play: StarfarersPlay, step: Befriending) -> list[Prompt]:
    cards = _on_offer(play, step.race)
    return [
        Choose(
            key="friendship",
            seat=play.state.turn,
            text=f"Pick a friendship card from the {RACES[step.race]}.",
            why="It lasts for the rest of the game, but trading is over for this turn."
            if any(card.effect in ("rate", "barter") for card in cards)
            else "It works at once, and for the rest of the game.",
            doing="is picking a friendship card",
            lesson="friendship",
            options=tuple(Option(card.id, card.title, card.text) for card in cards),
        )
    ]


def _take_card(play: StarfarersPlay, step: Befriending, prompt: Prompt | None, name: str) -> None:
    state, card = play.state, play.kit.friendships[name]
    state.mover.friendships.append(name)
    play.emit("friendship.taken", state.turn, card=card.id, race=card.race)
    state.finish(UsingFriendship(name))


def _take_last_card(play: StarfarersPlay, step: Befriending) -> bool:
    cards = _on_offer(play, step.race)
    if len({card.text for card in cards}) > 1:
        return False
    if cards:
        _take_card(play, step, None, cards[0].id)
    else:
        play.state.finish()
    return True


RULES: Rules = {Befriending: Rule(_ask_card, _take_card, _take_last_card)}
