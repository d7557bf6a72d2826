"""The game in words: the rules as a newcomer is told them, and a sentence for each kind of event."""

from companion.engine.events import Facts
from companion.engine.messages import Format, Message, counting, depending_on
from companion.games.missions.rules.missions import task
from companion.games.missions.state import MissionsPlay, galaxy_of

SUMMARY = (
    "Explore the stars, complete your secret missions, and race home to your starbase.",
    "On your turn, roll two dice for warp, or move one space on impulse. Every legal stop lights up.",
    "Go the full count along a starpath, or stop early on an unexplored star, a planet or a starbase.",
    "An unexplored star gives you a star card and control of it. Land by exact count to take over a rival's.",
    "You change starpath colour only at a sector boundary, a planet or a starbase.",
    "Doubles let you move a rival instead. Land on a rival who is heading home, and you send them anywhere.",
    "You need three missions, or two in a quick game of three or more people. It also limits the turns.",
)

LESSONS = {
    "speed": "Each turn, either roll both dice for warp or move one space on impulse.",
    "count": "Move the full count, unless you stop on an unexplored star, a planet or a starbase.",
    "starpaths": "A ship keeps to its starpath's colour until a sector boundary, a planet or a starbase.",
    "doubles": "On doubles you may move one rival by the full count in place of your own ship.",
    "explore": "The first to land on a star draws its card and controls it.",
    "take-over": "Landing on a rival's star by exact count takes control of it.",
    "mission": "A mission turns face up as soon as it is done, and stays done even if you lose the star.",
    "civilization": "An Advanced Civilization helps each captain who lands there, and control is shared.",
    "move-12": "Move 12 replaces your roll this turn, and is lost if you do not use it.",
    "teleport": "A teleport takes you to any space in place of a move, and keeps until you use it.",
    "hostile": "Hostile Aliens send your ship back to its starbase. You must fly it off next turn.",
    "markers": "With every marker in use, you must give up one star to control another.",
    "homeward": "With enough missions done, reach your own starbase to win; you need no exact count.",
    "send": "Ending your move on a homeward rival lets you send that ship to any space.",
}


def _roll(facts: Facts) -> str:
    if facts["purpose"] == "first":
        return "{seat:name} rolls {total}."
    if len(set(facts["faces"])) == 1:
        return "{seat:name} rolls {faces:list}: warp {total}, doubles."
    return "{seat:name} rolls {faces:list}: warp {total}."


# "{space:space}{card:aside}" reads "Orion B (Red Giant)", or "Orion B" where no card lies.
MESSAGES: dict[str, Message] = {
    # Setting up, and turns
    "tiles.laid": "The sector tiles, clockwise from Earth: {tiles:tiles}.",
    "quick.started": "Quick game: complete {goal} missions and fly home. Everyone starts with a teleport.",
    "round.last": "This is the last round of the quick game.",
    "ship.docked": "{seat:name} is home! The round is played out, so all have equal turns.",
    "game.won": depending_on(
        "reason",
        {
            "first": "{seat:name} is home with {missions} missions, and wins!",
            "home": "{seat:name} is home, and wins!",
            "missions": depending_on(
                "tie_break",
                {
                    False: "{seat:name} has completed the most missions, and wins!",
                    True: "{seat:name} has completed the most missions, and wins on the tie-break!",
                },
            ),
            "stars": "{seat:name} controls the most stars, and wins on the tie-break!",
            "nearest": "{seat:name} is nearest home, and wins on the tie-break!",
            "later": "{seat:name} started later, and wins on the tie-break!",
        },
    ),
    # Movement
    "dice.rolled": _roll,
    "pawn.moved": depending_on(
        "how",
        {
            "steps": "{seat:name} flies {count:spaces} to {space:space}{card:aside}.",
            "push": "{seat:name} moves {owner:name}'s ship {count:spaces} to {space:space}{card:aside}.",
            "jump": "{seat:name} teleports to {space:space}{card:aside}.",
            "send": "{seat:name} sends {owner:name} to {space:space}{card:aside}.",
        },
    ),
    "rival.spared": "{seat:name} lets {rival:name} stay.",
    "starpath.picked": "{seat:name} picks the {starpath} starpath.",
    "teleport.readied": "{seat:name} readies a teleport.",
    "teleport.kept": "{seat:name} keeps the teleport for later.",
    # Stars
    "deck.exhausted": "The star deck is empty, so the star stays unexplored.",
    "star.discovered": "{seat:name} explores {space:space}: {card:card}.",
    "aliens.attacked": (
        "{card:card} at {space:space}! {seat:name}'s ship is disabled and goes back to its starbase."
    ),
    "civilization.visited": depending_on(
        "gift",
        {
            "move-12": "{seat:name} will warp 12 next turn.",
            "teleport": "{seat:name} gains a teleport.",
            "plus-1": "{seat:name} may add 1 to every move from now on.",
        },
    ),
    "star.claimed": "{seat:name} takes control of {space:space}{card:aside}.",
    "star.shared": "{seat:name} shares control of {space:space}{card:aside}.",
    "star.captured": "{seat:name} takes {space:space}{card:aside} from {loser:name}.",
    "star.declined": "{seat:name} has no marker to spare, and does not take control.",
    "star.abandoned": "{seat:name} takes a marker back from {space:space}{card:aside}.",
    # Missions
    "missions.dealt": "The table deals {seat:name}'s missions.",
    "mission.scanned": "{seat:name} scans mission card {number} of {of}.",
    "mission.completed": '{seat:name} completes the mission "{mission:mission}": {mission:task}',
    "mission.declared": "{seat:name} declares a mission complete, and shows the card.",
    "ship.homeward": "{seat:name} is homeward bound!",
    # The host's corrections
    "turn.skipped": "The host ends {seat:name}'s turn.",
    "pawn.placed": "The host puts {seat:name}'s ship on {space:space}{card:aside}.",
    "marker.added": "The host gives {seat:name} control of {space:space}{card:aside}.",
    "marker.removed": "The host takes {seat:name}'s marker off {space:space}{card:aside}.",
    "mission.revoked": "The host takes back a mission that {seat:name} declared.",
    "star.reset": "The host makes {space:space}{card:aside} unexplored again.",
}


def _tiles(play: MissionsPlay, numbers: list[int]) -> str:
    return ", ".join(f"{number} {play.kit.tile_set.tiles[number - 1].sheet.name}" for number in numbers)


FORMATS: dict[str, Format] = {
    "space": lambda play, space: galaxy_of(play).labels[space],
    "spaces": counting("space"),
    "card": lambda play, card: play.kit.star_cards[card].name,
    "aside": lambda play, card: f" ({play.kit.star_cards[card].name})" if card else "",
    "mission": lambda play, mission: play.kit.missions[mission].title,
    "task": lambda play, mission: task(play.kit, play.kit.missions[mission]),
    "tiles": _tiles,
}
