"""What each viewer is shown, built from what they may know."""

from functools import cache

from msgspec import Struct

from companion.engine.prompts import Face
from companion.engine.views import Pawn, Score
from companion.games.starfarers.box import RACES, TRANSPORTERS, with_rings
from companion.games.starfarers.illustrations import PEOPLES, of_story
from companion.games.starfarers.kit import ITEMS
from companion.games.starfarers.rules import mother_ship, shipyard, trading
from companion.games.starfarers.rules.encounters import read_aloud
from companion.games.starfarers.rules.turns import points
from companion.games.starfarers.state import BLOCKER, Fleet, Offer, Ship, StarfarersPlay, Story, pawn_id
from companion.games.starfarers.steps import (
    Befriending,
    Cards,
    Flying,
    NamingToken,
    Peeking,
    Producing,
    Resupplying,
    Routing,
    Taxing,
    UsingFriendship,
)

_IN_FLIGHT = (Flying, Routing, Peeking, NamingToken, Befriending, UsingFriendship, Taxing)


class FleetView(Struct):
    points: int
    cards: int
    parts: dict[str, int]
    thrust: int
    firepower: int
    fame: int
    colonies: list[str]
    ports: list[str]
    posts: list[str]
    ships: list[Ship]
    friendships: list[str]
    """Titles."""
    allies: list[str]
    trophies: list[str]


class StoryView(Struct):
    reader: int
    lines: list[str]
    """Empty while a person is reading them out from a phone."""
    title: str
    picture: str
    """Both are empty unless the owner has given the card one."""


class FriendshipView(Struct):
    title: str
    illustration: str


class Public(Struct):
    phase: str
    """"setup", "production", "building", "encounter" or "flight"."""
    turn: int
    goal: int
    real_cards: bool
    costs: dict[str, dict[str, int]]
    rounds_left: int | None
    """In a quick game, this one included."""
    fleets: list[FleetView]
    friendships: dict[str, str]
    """The cards that have been taken, which lie face up: title to text."""
    friendship_cards: dict[str, FriendshipView]
    """The same cards, by their ids."""
    illustration: str
    """The encounter's. While a person reads the card out, it is left to them to unmask a pirate."""
    blocked: list[str]
    tokens: dict[str, str]
    """By planet. A face-down token is empty."""
    bank: Cards
    reserve: int
    dice: list[Face]
    balls: list[Face]
    speed: int | None
    offers: list[Offer]
    offers_made: int
    """By the player on move, this turn."""
    story: StoryView | None


class Quote(Struct, omit_defaults=True):
    item: str
    cost: Cards
    missing: Cards = {}
    obstacle: str = ""


class Private(Struct):
    hand: Cards
    rates: Cards
    quotes: list[Quote]
    tokens: dict[str, str]
    """The face-down tokens that this player has seen."""
    friendships: dict[str, str]
    """Title to text."""
    reading: list[str]
    illustration: str
    """For what is being read."""


def _phase(play: StarfarersPlay) -> str:
    state = play.state
    if not state.turns:
        return "setup"
    if state.flight:
        return "flight" if isinstance(state.agenda[-1], _IN_FLIGHT) else "encounter"
    return (
        "production"
        if any(isinstance(step, (Producing, Resupplying)) for step in state.agenda)
        else "building"
    )


def _fleet_view(play: StarfarersPlay, seat: int, fleet: Fleet) -> FleetView:
    kit = play.kit
    return FleetView(
        points(play.state, seat),
        fleet.cards,
        dict(fleet.parts),
        mother_ship.thrust(kit, fleet),
        mother_ship.firepower(kit, fleet),
        fleet.fame,
        list(fleet.colonies),
        list(fleet.ports),
        list(fleet.posts),
        [Ship(ship.number, ship.item, ship.space) for ship in fleet.ships],
        [kit.friendships[name].title for name in fleet.friendships],
        [RACES[race] for race, ally in play.state.allies.items() if ally == seat],
        list(fleet.trophies),
    )


def _rounds_left(play: StarfarersPlay) -> int | None:
    if play.state.last_round:
        return 1
    return play.kit.rounds and play.kit.rounds - max(0, play.state.turns - 1) // play.kit.seats


def public(play: StarfarersPlay) -> Public:
    state, kit, story = play.state, play.kit, play.state.story
    planets = enumerate(kit.star_map.planets)
    taken = [kit.friendships[name] for fleet in state.fleets for name in fleet.friendships]
    return Public(
        phase=_phase(play),
        turn=state.turn,
        goal=kit.goal,
        real_cards=kit.real_cards,
        costs={item: dict(cost) for item, cost in kit.costs.items()},
        rounds_left=_rounds_left(play),
        fleets=[_fleet_view(play, seat, fleet) for seat, fleet in enumerate(state.fleets)],
        friendships={card.title: card.text for card in taken},
        friendship_cards={card.id: FriendshipView(card.title, PEOPLES[card.race]) for card in taken},
        illustration=of_story(kit, story.lines, unmasks=not read_aloud(play, story)) if story else "",
        blocked=[site for site, seat in state.settled.items() if seat == BLOCKER],
        tokens={planet.id: "" if n in state.face_down else state.tokens[n] for n, planet in planets},
        bank=dict(state.bank),
        reserve=sum(state.reserve.values()),
        dice=state.dice,
        balls=state.balls,
        speed=mother_ship.speed(play) if state.flight else None,
        offers=[
            Offer(offer.seat, offer.give, offer.get, list(offer.to), offer.words) for offer in state.offers
        ],
        offers_made=state.offered.count(state.turn),
        story=_story_view(play, story) if story else None,
    )


def _story_view(play: StarfarersPlay, story: Story) -> StoryView:
    card, lines = play.kit.encounters.get(story.card), [] if read_aloud(play, story) else list(story.lines)
    return StoryView(story.reader, lines, card.title if card else "", card.picture if card else "")


def private(play: StarfarersPlay, seat: int) -> Private:
    state, kit, fleet = play.state, play.kit, play.state.fleets[seat]
    quotes = []
    for item, cost in kit.costs.items():
        missing = (
            {} if kit.real_cards else {r: n - fleet.hand[r] for r, n in cost.items() if n > fleet.hand[r]}
        )
        quotes.append(Quote(item, cost, missing, shipyard.obstacle(play, seat, item)))
    seen = [] if kit.real_cards else sorted(state.face_down - fleet.unseen)
    reading = list(state.story.lines) if state.story and state.story.reader == seat else []
    return Private(
        hand=dict(fleet.hand),
        rates=trading.rates(play, seat),
        quotes=quotes,
        tokens={kit.star_map.planets[planet].id: state.tokens[planet] for planet in seen},
        friendships={kit.friendships[name].title: kit.friendships[name].text for name in fleet.friendships},
        reading=reading,
        illustration=of_story(kit, reading) if reading else "",
    )


def pawns(play: StarfarersPlay) -> list[Pawn]:
    found = []
    for seat, fleet in enumerate(play.state.fleets):
        flying = {ship.number: ship for ship in fleet.ships}
        for number in range(1, TRANSPORTERS + 1):
            ship = flying.get(number)
            label, mark = _label_and_mark(number, ship.item if ship else "")
            found.append(Pawn(pawn_id(play, seat, number), seat, label, ship.space if ship else None, mark))
    return found


@cache
def _label_and_mark(number: int, item: str) -> tuple[str, str]:
    name = ITEMS[item].capitalize() if item else "Transporter"
    return f"{name} {with_rings(number)}", f"{item[:1].upper()}{number}"


def scores(play: StarfarersPlay) -> list[Score]:
    totals = [points(play.state, seat) for seat in range(play.kit.seats)]
    # Five or six scores share the width of a small screen.
    unit = "" if play.kit.large else " points"
    return [Score(total, play.kit.goal, f"{total} of {play.kit.goal}{unit}") for total in totals]


def glow(play: StarfarersPlay) -> dict[str, str]:
    players = play.state.players
    return {
        site: "white" if seat == BLOCKER else players[seat].colour
        for site, seat in play.state.settled.items()
    }
