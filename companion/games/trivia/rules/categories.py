"""Questions whose category somebody picks: challenges, the Borg and Star Fleet Command."""

from companion.content.decks.model import CATEGORIES
from companion.engine.prompts import Choose, Option
from companion.games.trivia.box import CATEGORY_HINTS
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.dealing import ask
from companion.games.trivia.steps import BorgAttack, Challenge, Final, PickingCategory


def final_picker(play: TriviaPlay) -> int:
    """The first person on the finalist's left. A bot picks only when every rival is one."""
    return min(play.others(play.state.turn), key=lambda seat: bool(play.state.players[seat].bot))


def colour_prompt(play: TriviaPlay) -> Choose:
    finalist = play.name(play.state.turn)
    return Choose(
        key="colour",
        seat=final_picker(play),
        text=f"Pick the deck for {finalist}'s final question.",
        why=f"Agree it with the other rivals. Pick what {finalist} knows least.",
        doing=f"is picking the deck for {finalist}'s final question",
        lesson="final",
        options=tuple(
            Option(colour, title, colour.title(), colour=colour) for colour, title in play.kit.titles.items()
        ),
    )


def pick_colour(play: TriviaPlay, seat: int, colour: str) -> None:
    play.emit("deck.picked", seat, colour=colour, finalist=play.state.turn)
    play.state.step = PickingCategory(Final(), colour)


def category_prompt(play: TriviaPlay, step: PickingCategory) -> Choose:
    seat, title = play.state.turn, play.kit.titles[step.colour]
    doing = "is picking a category"
    match step.stake:
        case Challenge(defender):
            text, lesson = (
                f"Pick a category to attack {play.name(defender)}'s {step.colour} insignia.",
                "phasers",
            )
            doing = f"is attacking {play.name(defender)}'s {step.colour} insignia"
        case BorgAttack():
            text, lesson = f"Pick a category to defend your {step.colour} insignia from the Borg.", "borg"
            doing = "is under attack by the Borg"
        case _:
            text, lesson = f"Pick the category of {play.name(seat)}'s final question.", "final"
            seat = final_picker(play)
    return Choose(
        key="category",
        seat=seat,
        text=text,
        why=f"The question will come from {title}.",
        doing=doing,
        lesson=lesson,
        options=tuple(_option(symbol, play.kit.topic(step.colour, symbol)) for symbol in CATEGORIES),
    )


def pick_category(play: TriviaPlay, step: PickingCategory, seat: int, category: str) -> None:
    play.emit(
        "category.picked",
        seat,
        category=category,
        topic=play.kit.topic(step.colour, category),
        stake=step.stake.name,
    )
    ask(play, step.stake, step.colour, category)


def _option(symbol: str, topic: str) -> Option:
    name = CATEGORIES[symbol]
    return Option(symbol, topic, name) if topic else Option(symbol, name, CATEGORY_HINTS[symbol])
