"""The game in words: the rules as a newcomer is told them, and a sentence for each kind of event."""

from collections.abc import Mapping

from companion.engine.events import Facts
from companion.engine.messages import Format, Message, counting, depending_on
from companion.games.starfarers.box import HAZARDS, RACES, token_name, with_rings
from companion.games.starfarers.kit import ITEMS
from companion.games.starfarers.state import StarfarersPlay

SUMMARY = (
    "Settle far planets, befriend aliens and face down pirates, in a race for points.",
    "Roll two dice. Planets with that number pay a card to each colony and spaceport beside them.",
    "Trade with the bank or the others, and build ships, spaceports and parts for your mother ship.",
    "Roll the mother ship and fly. A black ball means an encounter, read by the player on your left.",
    "Colony ships found colonies between two planets. Trade ships found posts at alien bases.",
    "Points: colony 1, spaceport 2, most posts at a base 2, lair or ice planet 1, two fame rings 1.",
    "A full game goes to 15 points. A quick one has a lower goal, shown by each score, and few rounds.",
)

LESSONS = {
    "production": "On anyone's roll, planets with that number pay each colony or spaceport beside them.",
    "reserve": "While you have 8 points or fewer, you draw a free card on each of your turns.",
    "seven": "On a 7, hands of 8 or more lose half, and the roller takes a card from one opponent.",
    "bank": "The bank gives any card for three of a kind, or for two goods.",
    "offers": "Players trade at any price that they agree, but always with the player on move.",
    "building": "Ships earn points by founding. Boosters, cannons and freight rings help them get there.",
    "joining": "With five or six players, when the player on move builds, everyone else may build too.",
    "first-ship": "Ships 1, 2 and 3 have no, one and two rings. Your lowest in play meets the encounters.",
    "mother-ship": "Rolling the mother ship ends your building and sets the speed of all your ships.",
    "flight": "Each ship may fly up to your speed, through other pieces, but must stop on a free spot.",
    "exploring": "Flying past a planet lets you see its number in secret.",
    "hazards": "Pass a lair with enough cannons, or ice with enough freight rings, to win it for a point.",
    "artifacts": "Pass an artifact planet with enough boosters to win it for a point.",
    "founding": "Founding turns a ship into a colony or a post, and frees its transporter.",
    "friendship": "Each post earns a friendship card, and the most posts at a base are worth 2 points.",
    "encounter": "In an encounter you choose before you hear the outcome; then your base speed is 3.",
    "contest": "Fights add cannons to a roll and races add boosters. You must beat the other roll, not tie.",
    "fame": "Every two fame rings are worth a point.",
    "jump": "A space jump takes a ship to any spot where it could legally stop, instead of flying.",
    "quick": "In a quick game everyone gets the same number of turns, and then the most points win.",
}


def _known(fact: str, known: str, unknown: str) -> Message:
    """A message with a second form for when a fact is None, as it is where real cards are not counted."""
    return lambda facts: unknown if facts[fact] is None else known


def _roll(facts: Facts) -> str:
    if "bonus" in facts:
        return "{seat:name} rolls {total} + {bonus} = {strength}."
    if facts["purpose"] != "speed":
        return "{seat:name} rolls {total}."
    if facts["speed"] is None:
        return "{seat:name} rolls {faces:list}: an encounter!"
    return "{seat:name} rolls {faces:list}: speed {speed}."


_WON_OR_LOST = depending_on(
    "won", {True: "{seat:name} wins the {contest}.", False: "{seat:name} loses the {contest}."}
)

# A kind that ends in ".due" tells the players what to do with real cards or tokens.
MESSAGES: dict[str, Message] = {
    # Setting up, and turns
    "tokens.due": depending_on(
        "tinted",
        {
            False: "Lay the tokens by their backs, face up only at home. Leave out tinted ones.",
            True: "Lay the tokens by their backs, face up only at home. Mix tinted and plain spares.",
        },
    ),
    "pile.due": "Shuffle {count} cards of each resource as the reserve pile, and deal {hand} to everyone.",
    "site.drafted": "{seat:name} puts a {item} on {space:space}.",
    "dice.rolled": _roll,
    "turn.ended": "{seat:name} ends the turn.",
    "goal.reached": "{player:name} reaches the goal. This round is the last.",
    "game.won": depending_on(
        "reason",
        {
            "points": "{seat:name} wins with {points} points!",
            "tie": "{seat:name} wins with {points} points, on the tie-break!",
        },
    ),
    # Production
    "planets.produced": lambda facts: "" if facts["planets"] else "No planet produces.",
    "cards.collected": "{seat:name} collects {cards:resources}.",
    "bank.short": "The bank has too little {resource} for everyone, so nobody gets any.",
    "seven.rolled": "",
    "discards.started": "Large hands lose half their cards.",
    "discards.due": "Everyone with more than 7 cards{limits:limits}: discard half.",
    "cards.discarded": "{seat:name} discards {cards:resources}.",
    "card.stolen": "{seat:name} takes a card from {victim:name}.",
    "card.seen": "The card is {resource}.",
    "theft.due": _known(
        "victim",
        "{seat:name}: take a card from {victim:name} without looking.",
        "{seat:name}: take a random card from one opponent.",
    ),
    "reserve.drawn": "{seat:name} draws {count:reserve_cards}.",
    "reserve.seen": "You draw {cards:resources}.",
    "reserve.due": "{seat:name}: draw {count:reserve_cards}.",
    "refill.due": (
        "If the reserve pile is empty, shuffle {count} of each resource from the bank into a new one, "
        "or as many as the bank has."
    ),
    "reserve.refilled": "The reserve pile is refilled from the bank.",
    # Trading
    "bank.traded": "{seat:name} trades {give:resources} with the bank for {get:resources}.",
    "offer.made": "{seat:name} offers {give:resources} for {get:resources}.",
    "offer.cleared": "{seat:name} offers no trade.",
    "offer.withdrawn": "{seat:name} withdraws the offer.",
    "offer.declined": "{seat:name} turns down {maker:name}'s offer.",
    "offer.lapsed": "{maker:name} cannot pay, so the offer lapses.",
    "offer.accepted": "{seat:name} gives {maker:name} {give:resources} for {get:resources}.",
    # Building
    "ship.ordered": "{seat:name} orders a {item:item}.",
    "ship.launched": "{seat:name} launches {item:item} {ship:rings}.",
    "ship.declined": "{seat:name} does without the {item:item}.",
    "ship.owed": "{seat:name} is owed a trade ship, once there is room for it.",
    "ship.claimed": "{seat:name} calls for the trade ship that is owed.",
    "ship.scrapped": "{seat:name} scraps ship {ship}.",
    "spaceport.built": "{seat:name} builds a spaceport at {space:space}.",
    "expansion.fitted": "{seat:name} fits a {item:item}.",
    "building.finished": "{seat:name} is done building.",
    # Flight and exploring
    "pawn.moved": depending_on(
        "how",
        {
            "steps": "{seat:name}'s {item:item} {ship} flies to {space:space}.",
            "jump": "{seat:name}'s {item:item} {ship} jumps to {space:space}.",
        },
    ),
    "ship.scouted": "{seat:name}'s ship {ship} scouts and returns.",
    "route.picked": "{seat:name} picks a route.",
    "route.flown": "",
    "planet.explored": "{seat:name} looks at {planet:planet}.",
    "token.seen": "{planet:planet} has the number {token}.",
    "token.revealed": "{planet:planet} has the number {token}.",
    "token.returned": "{seat:name} puts the token back.",
    "token.replaced": "{planet:planet} now has the number {token}.",
    "token.due": "Put a reserve token on {planet:planet}, face up.",
    "hazard.found": "{seat:name} finds the {token:token} at {planet:planet}.",
    "hazard.won": "{seat:name} wins the {token:hazard} at {planet:planet}: 1 point.",
    # Founding and friendship
    "colony.blocked": _known(
        "token",
        "{seat:name} cannot settle at {space:space}: the {token:token} is in the way.",
        "{seat:name} cannot settle at {space:space}: three players share only two sites of a system.",
    ),
    "colony.founded": "{seat:name} founds a colony at {space:space}.",
    "post.founded": "{seat:name} founds {space:space}.",
    "friendship.won": "{seat:name} takes the friendship token of the {race:race}: 2 points.",
    "friendship.taken": "{seat:name} takes {card:title}: {card:text}",
    "friendship.used": "{seat:name} uses {card:title}.",
    "friendship.kept": "{seat:name} does not use {card:title} this turn.",
    # Encounters
    "encounter.started": "",
    "encounter.evaded": "{seat:name} turns the encounter down.",
    "encounter.accepted": "{reader:name} draws the encounter card.",
    "encounter.drawn": "An encounter card is drawn.",
    "encounter.read": "{line}",
    "encounter.reported": '{seat:name} enters "{label}".',
    "encounter.decided": "{seat:name} decides: {label:lower}.",
    "encounter.forced": depending_on(
        "choice",
        {
            "bold": "{seat:name} cannot pay, and must fight.",
            "careful": "{seat:name} has nothing to pay with, and must refuse.",
        },
    ),
    "encounters.exhausted": "The encounter deck is empty, and is shuffled.",
    "encounters.shuffled": "The whole encounter deck is shuffled.",
    "gift.given": _known("cards", "{seat:name} gives {cards:resources}.", "{seat:name} gives {count:cards}."),
    "swap.made": "{seat:name} hands over 1 {resource}.",
    "swap.due": "{seat:name}: swap 1 card for 2 of other kinds.",
    "boosters.compared": "{seat:name} has {boosters:boosters}, and {rival:name} {rival_boosters}.",
    "contest.started": depending_on(
        "contest",
        {
            "race": "{seat:name} rolls for the other ship.",
            "fight": "{seat:name} rolls for the pirates.",
            "escape": "{seat:name} rolls for the pirates.",
        },
    ),
    "contest.ended": depending_on(
        "contest",
        {
            "race": _WON_OR_LOST,
            "fight": _WON_OR_LOST,
            "escape": depending_on(
                "won", {True: "{seat:name} gets away.", False: "{seat:name} is caught, and must fight."}
            ),
        },
    ),
    # What an encounter gives and takes
    "gift.returned": _known(
        "cards", "{seat:name} takes back {cards:resources}.", "{seat:name} takes back the gift."
    ),
    "swap.forfeited": _known(
        "cards", "{seat:name} hands back {cards:resources}.", "{seat:name} hands back both new cards."
    ),
    "cards.paid": "{seat:name} pays {cards:resources}.",
    "payment.due": "{seat:name}: pay the bank {count:cards}.",
    "cards.taken": "{seat:name} takes {cards:resources}.",
    "reward.due": "{seat:name}: take any {count:cards}.",
    "card.donated": "{seat:name} gives {to:name} a card.",
    "donations.due": "Everyone else: give {to:name} a card of your choice.",
    "fame.gained": "{seat:name} gains {count:fame_rings}.",
    "fame.lost": "{seat:name} loses {count:fame_rings}.",
    "expansion.lost": "{seat:name} loses a {item:item}.",
    "ship.grounded": "{seat:name}'s ship {ship:rings} cannot fly this turn.",
    "jump.granted": "{seat:name}'s ship {ship:rings} may make a space jump.",
    "jump.failed": "{seat:name} has too few boosters for the wormhole.",
    # The host's corrections
    "correction.started": "The host picks a {target} to correct.",
    "hand.corrected": "The host corrects {seat:name}'s hand.",
    "mothership.corrected": depending_on(
        "change",
        {
            1: "The host adds a {item:item} for {seat:name}.",
            -1: "The host removes a {item:item} for {seat:name}.",
        },
    ),
    "token.corrected": "The host corrects the token on {planet:planet} to {token:token}.",
    "pawn.placed": "The host puts {seat:name}'s ship {ship} on {space:space}.",
}


def listed(cards: Mapping[str, int]) -> str:
    """Such as "2 ore, 1 fuel"."""
    return ", ".join([f"{count} {resource}" for resource, count in cards.items() if count]) or "nothing"


def _limits(play: StarfarersPlay, limits: list[dict[str, int]]) -> str:
    return "".join(f" ({play.name(limit['seat'])}: more than {limit['cards']})" for limit in limits)


FORMATS: dict[str, Format] = {
    "space": lambda play, space: play.kit.star_map.labels[space],
    "planet": lambda play, planet: next(each.name for each in play.kit.star_map.planets if each.id == planet),
    "token": lambda play, token: token_name(token),
    "hazard": lambda play, token: HAZARDS[token.split()[0]][0],
    "item": lambda play, item: "fame ring" if item == "fame" else ITEMS[item],
    "race": lambda play, race: RACES[race],
    "title": lambda play, card: play.kit.friendships[card].title,
    "text": lambda play, card: play.kit.friendships[card].text,
    "resources": lambda play, cards: listed(cards),
    "limits": _limits,
    "rings": lambda play, ship: with_rings(ship),
    "lower": lambda play, label: label.lower(),
    "cards": counting("card"),
    "reserve_cards": counting("reserve card"),
    "boosters": counting("booster"),
    "fame_rings": counting("fame ring"),
}
