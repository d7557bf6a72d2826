"""The rules as a newcomer is told them, and a sentence for each kind of event.

An event with the fact `text` carries a sentence from the game's files, which is told in place of this one.
"""

from companion.engine.events import Facts
from companion.engine.messages import Format, Message, counting, depending_on

LESSONS = {
    "fork": "Where there is more than one way, you pick. You cannot turn round in the middle of a move.",
    "exact": "You need the exact number to finish. A throw that is too high does not move you.",
    "bounce": "If you throw more than you need to finish, you count the rest backwards.",
    "swap": "When you land on a rival, they go back to where you came from.",
    "send-back": "When you land on a rival, they go back to the start.",
    "wait": "A waiting player is freed when another lands on the same space.",
    "keep": "A kept card can help in a test, open a choice, or be played before you roll.",
    "test": "In a test, you roll and add what your cards give you.",
    "final": "If you miss the final question, you stay there and try again next turn.",
    "last-round": "When this round is over, the player who is ahead wins.",
    "free-play": "There is no referee. You may place your piece, draw cards and change counters at any time.",
}


def _verdict(facts: Facts) -> str:
    if not facts["given"]:
        return "{seat:name} is {right:verdict}. The answer is “{answer}”."
    if facts["given"] == facts["answer"]:
        return "{seat:name} says “{given}”: {right:verdict}."
    return "{seat:name} says “{given}”: {right:verdict}. The answer is “{answer}”."


def _tested(plain: str, with_bonus: str) -> Message:
    return lambda facts: with_bonus if facts["bonus"] else plain


def _rolled(facts: Facts) -> str:
    faces = facts["faces"]
    if len(faces) > 1 and all(isinstance(face, int) for face in faces):
        return "{seat:name} rolls {faces:list}, which makes {total}."
    return "{seat:name} rolls {faces:list}." if faces else "{seat:name} rolls {total}."


MESSAGES: dict[str, Message] = {
    # Turns
    "quick.started": "Quick game: it ends after {rounds:rounds} at the latest.",
    "dice.rolled": _rolled,
    "turn.extended": "{seat:name} rolls again.",
    "turn.lost": "{seat:name} must miss {turns:turns}.",
    "turn.missed": "{seat:name} misses this turn.",
    "turn.limited": "That is enough for one turn, so play passes on.",
    "turn.capped": "That is all the rolls that a quick game allows, so play passes on.",
    "turn.ended": "{seat:name} ends the turn.",
    "goal.ready": "{seat:name} has all that is needed, and can head for {space:space}.",
    "final.reached": "{seat:name} faces the final question.",
    "game.tied": "{seats:names} are level, so the table draws lots.",
    "game.won": depending_on(
        "reason",
        {
            "reach": "{seat:name} reaches {space:space} and wins!",
            "hold": "{seat:name} has collected enough, and wins!",
            "final": "{seat:name} answers the final question and wins!",
            "score": "{seat:name} wins with the best score!",
            "ahead": "{seat:name} is ahead at the end, and wins!",
            "lot": "{seat:name} wins the draw!",
            "claim": "{seat:name} wins!",
        },
    ),
    # Movement
    "pawn.moved": "{seat:name} moves to {space:space}.",
    "pawn.bounced": "{seat:name} overshoots, and bounces back.",
    "pawn.blocked": "{seat:name} cannot move.",
    "pawn.swapped": "{by:name} takes {seat:name}'s place, and {seat:name} goes to {space:space}.",
    "pawn.sent-back": "{by:name} sends {seat:name} back to the start.",
    "pawn.placed": "The host puts {seat:name} on {space:space}.",
    "pawn.trapped": "{seat:name} must wait to be freed.",
    "pawn.waiting": "{seat:name} is still waiting.",
    "pawn.freed": depending_on(
        "how",
        {
            "visitor": "{seat:name} is rescued.",
            "roll": "{seat:name} breaks free.",
            "time": "{seat:name} has waited long enough.",
            "stuck": "Nobody is left to come to the rescue, so {seat:name} goes free.",
            "host": "The host lets {seat:name} play on.",
        },
    ),
    "space.entered": "",
    "jump.ahead": "{seat:name} leaps to {space:space}.",
    "jump.back": "{seat:name} falls back to {space:space}.",
    # Counters. The game adds the fact `what` as it writes the sentence: "3 coins", or "the key".
    "counter.gained": "{seat:name} gains {what}.",
    "token.won": "{seat:name} wins {what}!",
    "counter.lost": "{seat:name} loses {what}.",
    "counter.stolen": "{seat:name} takes {what} from {victim:name}.",
    "counter.changed": "{seat:name} counts their {counter:counter} in secret.",
    "counter.raided": "{seat:name} raids {victim:name}'s {counter:counter}.",
    "counter.corrected": "The host corrects {seat:name}'s {counter:counter}.",
    "steal.failed": "There is nothing for {seat:name} to take.",
    # Cards, choices and tests
    "card.drawn": "{seat:name} draws “{card:card}”.",
    "card.dealt": "{seat:name} draws a card from {deck:deck}.",
    "card.seen": "Your card is “{card:card}”.",
    "card.kept": "{seat:name} keeps “{card:card}”.",
    "card.played": "{seat:name} plays “{card:card}”.",
    "card.spent": "{seat:name} gives up “{card:card}”.",
    "card.unavailable": "There is no “{card:card}” left to take.",
    "deck.shuffled": "The discards of {deck:deck} are shuffled.",
    "deck.empty": "There are no cards left in {deck:deck}.",
    "choice.made": "{seat:name} chooses “{label}”.",
    "story.told": "",
    "test.passed": _tested(
        "{seat:name} succeeds.", "With help that makes {total}, and {seat:name} succeeds."
    ),
    "test.failed": _tested("{seat:name} fails.", "With help that makes {total}, but {seat:name} fails."),
    # Questions
    "category.picked": "{seat:name} picks {category}.",
    "question.asked": "{seat:name} gets a question on {category}.",
    "answer.referred": "{seat:name} says “{given}”, which is close. The answer is “{answer}”.",
    "answer.judged": _verdict,
    "answer.overruled": "The host overrules: {seat:name} was {right:verdict}.",
}

FORMATS: dict[str, Format] = {
    "space": lambda play, space: play.kit.track.label(space or None),
    "card": lambda play, card: play.kit.box.cards[card].title,
    "deck": lambda play, deck: play.kit.box.cards_file.decks[deck].title,
    "counter": lambda play, name: play.kit.rules.counters[name].name,
    "verdict": lambda play, right: "right" if right else "wrong",
    "turns": counting("turn"),
    "rounds": counting("round"),
}
