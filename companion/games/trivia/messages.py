"""The game in words: the rules as a newcomer is told them, and a sentence for each kind of event."""

from companion.content.decks.model import CATEGORIES
from companion.engine.events import Facts
from companion.engine.messages import Format, Message, depending_on

SUMMARY = (
    "Answer questions to win the quadrants' insignia, then pass a last test at Star Fleet Command.",
    "Roll, and fly clockwise. A space's colour picks the deck and its symbol picks the category.",
    "A right answer lets you roll again. A wrong one ends your turn.",
    "A right answer on a double-ringed space, one in its quadrant's own colour, wins that insignia.",
    "Wormholes and Engage! spaces are short cuts. Please Q, and you may move any ship.",
    "Lock Phasers! lets you play for a rival's insignia. The Borg attack your newest one.",
    "With all four insignia (three in a quick game), reach any wormhole for the final question.",
)

LESSONS = {
    "move": "Ships fly clockwise by the full count of the die.",
    "question": "A right answer lets you roll again, and a wrong one ends your turn.",
    "insignia": "Insignia are won on the double-ringed spaces, which match their quadrant's colour.",
    "occupied": "Ships never share a space on the track, so a ship flies on to the next free one.",
    "wormhole": "From a wormhole you may jump to any other free wormhole, and then you roll again.",
    "engage": "From Engage! you may jump to any free space of its colour, and play that space.",
    "q": "On a Q space, a right answer lets you move any ship, and a wrong one sends you to the Borg.",
    "phasers": "Lock Phasers! lets you take a rival's insignia by answering a question of its colour.",
    "borg": "The Borg take your newest insignia unless you answer a question of its colour.",
    "command": "Once you hold enough insignia, any wormhole that you reach takes you to the final question.",
    "final": "Your rivals pick the final question's deck and category, and you get one try each turn.",
    "run": "By a house rule, the die passes on after a short run of right answers.",
    "equal-turns": "The round is played out, so that everyone has had the same number of turns.",
}


def _in_the_decks_words(template: str) -> Message:
    return lambda facts: (
        template.replace("{category:category}", "{topic}") if facts.get("topic") else template
    )


def _verdict(facts: Facts) -> str:
    if not facts["answer"]:
        return "{seat:name} is {right:verdict}."
    if not facts["given"]:
        return "{seat:name} is {right:verdict}. The answer is “{answer}”."
    if facts["given"] == facts["answer"]:
        return "{seat:name} says “{given}”: {right:verdict}."
    return "{seat:name} says “{given}”: {right:verdict}. The answer is “{answer}”."


def _overruling(facts: Facts) -> str:
    return {
        (True, True): "The host overrules: {seat:name} was {right:verdict}. The card says “{answer}”.",
        (True, False): "The host overrules: {seat:name} was {right:verdict}.",
        (False, True): "{by:name} overrules: {seat:name} was {right:verdict}. The card says “{answer}”.",
        (False, False): "{by:name} overrules: {seat:name} was {right:verdict}.",
    }[facts["by"] is None, bool(facts["answer"])]


MESSAGES: dict[str, Message] = {
    # Turns
    "quick.started": depending_on(
        "head_start",
        {
            True: "Quick game: everyone starts with an insignia, and needs {goal}.",
            False: "Quick game: you need only {goal} insignia.",
        },
    ),
    "turn.limited": "That is {run} in a row, so the die passes on.",
    "final.passed": "{seat:name} passes the final test. The round is played out.",
    "game.tied": "{seats:players} are level. The highest roll wins.",
    "game.won": depending_on(
        "reason",
        {
            "final": "{seat:name} passes the final test and wins!",
            "insignia": "{seat:name} wins with the most insignia!",
            "right": "{seat:name} wins the tie-break with more right answers!",
            "wrong": "{seat:name} wins the tie-break with fewer wrong answers!",
            "roll": "{seat:name} wins the tie-break on the die!",
        },
    ),
    # Movement
    "pawn.moved": depending_on(
        "how",
        {
            "steps": "{seat:name} moves to {space:space}.",
            "jump": "{seat:name} warps to {space:space}.",
            "send": "{seat:name} has Q move {owner:name} to {space:space}.",
        },
    ),
    "pawn.stayed": "{seat:name} stays put.",
    "pawn.placed": "The host puts {seat:name}'s ship on {space:space}.",
    "wormhole.crossed": "",
    "jump.blocked": "There is nowhere free to jump to. Roll again.",
    "q.pleased": "",
    "q.refused": "Q grants no second favour.",
    "q.punished": "Q throws {seat:name} to the Borg.",
    # Questions
    "deck.picked": "{seat:name} picks {colour:deck} for the final question.",
    "category.picked": _in_the_decks_words("{seat:name} picks {category:category}."),
    "question.requested": "Draw a {colour} card for {seat:name}: {category:category}.",
    "question.asked": _in_the_decks_words("{seat:name} gets a question: {colour:deck}, {category:category}."),
    "answer.referred": "{seat:name} says “{given}”, which is close. The answer is “{answer}”.",
    "answer.judged": _verdict,
    "answer.overruled": _overruling,
    "play.erased": lambda facts: (
        "Play goes back to that answer. All that followed is erased, with the host's corrections."
        if facts["corrections"]
        else "Play goes back to that answer, and all that followed is erased."
    ),
    # Insignia
    "insignia.won": "{seat:name} wins the {colour} insignia.",
    "insignia.completed": "{seat:name} can now head for any wormhole and the final question.",
    "insignia.captured": depending_on(
        "binned",
        {
            True: "{seat:name}'s {colour} insignia goes back to the bin.",
            False: "{seat:name} hands over the {colour} insignia.",
        },
    ),
    "duel.unavailable": "No rival has an insignia to attack. Roll again.",
    "duel.declined": "{seat:name} holds fire.",
    "duel.started": "{seat:name} locks phasers on {defender:name}'s {colour} insignia.",
    "borg.scanned": "The Borg find nothing to take from {seat:name}, but the turn is over.",
    "borg.attacked": "The Borg attack {seat:name}'s {colour} insignia.",
    "borg.repelled": "{seat:name} fights off the Borg.",
    "borg.assimilated": "The Borg take {seat:name}'s {colour} insignia.",
}

FORMATS: dict[str, Format] = {
    "space": lambda play, space: play.kit.track[space].label,
    "deck": lambda play, colour: play.kit.titles[colour],
    "category": lambda play, category: CATEGORIES[category],
    "verdict": lambda play, right: "right" if right else "wrong",
    "players": lambda play, seats: " and ".join(map(play.name, seats)),
}
