"""What everyone may know, and what each captain alone knows."""

from msgspec import Struct

from companion.games.missions.box import HAND, Mission
from companion.games.missions.illustrations import of_mission, of_star
from companion.games.missions.rules.missions import next_place, progress, task
from companion.games.missions.rules.movement import bonuses
from companion.games.missions.rules.turns import TURNS
from companion.games.missions.state import MissionsPlay, galaxy_of, held_by, home_of, is_homeward


class StarView(Struct, frozen=True):
    card: str
    name: str
    holders: tuple[int, ...]


class SectorView(Struct, frozen=True):
    faces: str
    tile: int
    name: str
    stars: tuple[str, ...]
    """From A to E."""


class FaceUpMission(Struct, frozen=True):
    title: str
    task: str
    """Empty for a card from the real box, which the table has not seen."""
    id: str = ""
    illustration: str = ""


class ShipView(Struct, frozen=True):
    space: str
    starpath: str
    home: str
    markers: int
    done: tuple[str, ...]
    """The titles of its face-up missions."""
    face_up: tuple[FaceUpMission, ...]
    homeward: bool
    finished: bool
    visited: tuple[str, ...]
    warp_bonus: int
    impulse_bonus: int
    teleports: int
    boosted: bool


class DrawnCard(Struct, frozen=True):
    seat: int
    where: str
    name: str
    text: str
    effect: str
    illustration: str


class Public(Struct, frozen=True):
    goal: int
    quick: bool
    started: bool
    closing: bool
    """This is the last round."""
    sectors: tuple[SectorView, ...]
    explored: dict[str, StarView]
    ships: tuple[ShipView, ...]
    latest: DrawnCard | None


class Lead(Struct, frozen=True):
    """A space where landing would advance a mission."""

    space: str
    label: str
    completes: bool


class MissionView(Struct, frozen=True):
    id: str
    title: str
    text: str
    task: str
    have: int
    need: int
    leads: tuple[Lead, ...]
    seeks: str
    """The star card that would advance it, if any would."""
    illustration: str


class Private(Struct, frozen=True):
    missions: tuple[MissionView, ...]
    declares: bool
    """A person in this seat holds mission cards from the real box."""


def public(play: MissionsPlay) -> Public:
    kit, state, galaxy = play.kit, play.state, galaxy_of(play)
    tiles = [kit.tile_set.tiles[index] for index in state.arrangement]
    latest = None
    if state.latest:
        card = kit.star_cards[state.latest[2]]
        latest = DrawnCard(
            state.latest[0], galaxy.labels[state.latest[1]], card.name, card.text, card.effect, of_star(card)
        )
    return Public(
        goal=kit.goal,
        quick=kit.quick,
        started=state.turns > 0,
        closing=TURNS.is_last_round(play),
        sectors=tuple(
            SectorView(slot.faces, tile.number, tile.sheet.name, tuple(stars))
            for slot, tile, stars in zip(kit.tile_set.frame.slots, tiles, galaxy.sectors, strict=True)
        ),
        explored={
            space: StarView(star.card, kit.star_cards[star.card].name, tuple(star.holders))
            for space, star in state.explored.items()
        },
        ships=tuple(_ship(play, seat) for seat in range(len(state.captains))),
        latest=latest,
    )


def _ship(play: MissionsPlay, seat: int) -> ShipView:
    captain = play.state.captains[seat]
    warp_bonus, impulse_bonus = bonuses(play, seat)
    face_up = tuple(_face_up(play, name) for name in captain.done[:HAND])
    return ShipView(
        space=captain.space,
        starpath=captain.starpath,
        home=home_of(play, seat),
        markers=play.kit.markers - len(held_by(play, seat)),
        done=tuple(mission.title for mission in face_up),
        face_up=face_up,
        homeward=is_homeward(play, seat),
        finished=captain.finished,
        visited=tuple(captain.visited),
        warp_bonus=warp_bonus,
        impulse_bonus=impulse_bonus,
        teleports=captain.teleports,
        boosted=captain.boosted,
    )


def _face_up(play: MissionsPlay, name: str) -> FaceUpMission:
    if not name:
        return FaceUpMission("Declared mission", "")
    mission = play.kit.missions[name]
    return FaceUpMission(mission.title, task(play.kit, mission), name, of_mission(play.kit, mission))


def private(play: MissionsPlay, seat: int) -> Private:
    captain = play.state.captains[seat]
    missions = tuple(_mission(play, seat, play.kit.missions[name]) for name in captain.missions)
    return Private(missions, captain.declares and not play.state.players[seat].bot)


def _mission(play: MissionsPlay, seat: int, mission: Mission) -> MissionView:
    have, need, useful = progress(play, seat, mission)
    leads = tuple(Lead(space, galaxy_of(play).labels[space], have + 1 == need) for space in useful)
    place = next_place(play, seat, mission)
    seeks = place if place in play.kit.star_cards else ""
    return MissionView(
        mission.id,
        mission.title,
        mission.text,
        task(play.kit, mission),
        have,
        need,
        leads,
        seeks,
        of_mission(play.kit, mission),
    )
