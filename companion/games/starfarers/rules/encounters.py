"""An encounter card, from its opening to its ending. Cards of one kind ask alike, so no prompt tells."""

from companion.engine.messages import counted
from companion.engine.prompts import Amounts, Choose, Option, Prompt, Roll
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import Encounter
from companion.games.starfarers.rules import bank, contests, mother_ship, rewards, shipyard
from companion.games.starfarers.state import StarfarersPlay, Story
from companion.games.starfarers.steps import (
    Cards,
    Concluding,
    Contesting,
    Deciding,
    Gambling,
    Giving,
    Inspecting,
    Paying,
    Stripping,
    Swapping,
    Taking,
)

MAX_GIFT = 3
TOLL = 2
# For each kind: the question, the bold answer and the careful one.
QUESTIONS = {
    "disguise": ("The merchant is a pirate. Fight for your gift?", "Fight", "Let him go"),
    "demand": ("A pirate demands 2 cards.", "Fight", "Pay 2 cards"),
    "attack": ("A pirate attacks.", "Fight", "Try to flee"),
    "distress": ("A ship is in distress. Race to save it?", "Race to help", "Fly on"),
    "rescue": ("Pirates are attacking another ship.", "Fight them", "Fly on"),
    "wormhole": ("A wormhole opens. Try a space jump?", "Dive in", "Steer clear"),
    "swap": ("A smuggler offers 2 other cards for 1 of yours.", "Swap", "Refuse"),
    "plunder": ("For 1 card, a pirate will rob your rivals.", "Pay 1 card", "Refuse"),
}
_HINTS = {
    "distress": "Your roll and boosters must beat another player's.",
    "wormhole": "You need more boosters than another player, and the card says which.",
    "swap": "If you deal, a roll of the mother ship decides what comes of it.",
    "plunder": "If you deal, a roll of the mother ship decides what comes of it.",
}


def read_aloud(play: StarfarersPlay, story: Story) -> bool:
    """Whether a person reads the card from a phone. If not, the table screen does the reading."""
    reader = play.state.players[story.reader]
    return reader.phone and not reader.bot


def _narrate(play: StarfarersPlay, line: str) -> None:
    state = play.state
    state.story = story = state.story or Story(play.left_of(state.turn))
    story.lines.append(line)
    play.emit(
        "encounter.read", only=(story.reader,) if read_aloud(play, story) else None, reveals=True, line=line
    )


def open_card(play: StarfarersPlay, card: Encounter) -> None:
    state = play.state
    state.discards.append(card.id)
    state.underway.gift, state.underway.swapped = {}, {}
    _narrate(play, play.kit.opening_of(card))
    assert state.story
    state.story.card = card.id
    if card.kind in ("merchant", "traveler", "disguise"):
        state.next(Giving(card.id))
    elif card.kind == "wear":
        _narrate(play, card.endings["always"].text)
        state.next(worn_ships(play, card), Inspecting(card.id))
    else:
        state.next(Deciding(card.id))


def worn_ships(play: StarfarersPlay, card: Encounter) -> Stripping:
    fleets = enumerate(play.state.fleets)
    return Stripping([seat for seat, fleet in fleets if sum(fleet.parts.values()) > card.most_parts])


def _inspect(play: StarfarersPlay, step: Inspecting) -> bool:
    state, card = play.state, play.kit.encounters[step.card]
    most = max(fleet.parts["freight"] for fleet in state.fleets)
    for seat, fleet in enumerate(state.fleets):
        if most and fleet.parts["freight"] == most:
            shipyard.change_fame(play, seat, card.freight_fame)
    state.discards = []
    play.emit("encounters.shuffled")
    state.finish()
    rewards.grant(play, card.endings["always"])
    return True


def _ask_gift(play: StarfarersPlay, step: Giving) -> list[Prompt]:
    seat, why = play.state.turn, "Generous gifts usually do better, but not always."
    stranger = "Traveler" if play.kit.encounters[step.card].kind == "traveler" else "merchant"
    text, doing = f"Give the {stranger} up to 3 cards, or none.", "is choosing a gift"
    if play.kit.real_cards:
        options = tuple(Option(str(n), counted(n, "card")) for n in range(MAX_GIFT + 1))
        return [Choose(key="gift", seat=seat, text=text, why=why, doing=doing, options=options)]
    things, most = bank.things(bank.counts(play.state.mover.hand)), min(MAX_GIFT, play.state.mover.cards)
    return [
        Amounts(
            key="gift",
            seat=seat,
            text=text,
            why=why,
            doing=doing,
            secret=True,
            things=things,
            min=0,
            max=most,
        )
    ]


def _give(play: StarfarersPlay, step: Giving, prompt: Prompt | None, gift: Cards | str) -> None:
    state, seat = play.state, play.state.turn
    if isinstance(gift, str):
        size = int(gift)
        play.emit("gift.given", seat, count=size, cards=None)
    else:
        size, state.underway.gift = sum(gift.values()), gift
        bank.pay(play, seat, gift)
        play.emit("gift.given", seat, count=size, cards=bank.tally(gift))
    if play.kit.encounters[step.card].kind == "disguise":
        _narrate(play, play.kit.openings["disguise"])
        state.finish(Deciding(step.card))
    else:
        state.finish(Concluding(step.card, f"give{size}"))


def _nothing_to_give(play: StarfarersPlay, step: Giving) -> bool:
    if empty := not bank.can_spare(play, play.state.turn, 1):
        _give(play, step, None, {})
    return empty


def _ask_decision(play: StarfarersPlay, step: Deciding) -> list[Prompt]:
    kind = play.kit.encounters[step.card].kind
    question, bold, careful = QUESTIONS[kind]
    return [
        Choose(
            key="decide",
            seat=play.state.turn,
            text=question,
            why=_HINTS.get(kind, "In a fight, your roll and cannons must beat another player's."),
            doing="is facing an encounter",
            lesson="encounter",
            options=(Option("bold", bold), Option("careful", careful)),
        )
    ]


def _decide(play: StarfarersPlay, step: Deciding, prompt: Prompt | None, choice: str) -> None:
    state, card = play.state, play.kit.encounters[step.card]
    rival = contests.rival(play, card.rival)
    if prompt:
        _, bold, careful = QUESTIONS[card.kind]
        play.emit(
            "encounter.decided",
            state.turn,
            reveals=True,
            choice=choice,
            label=bold if choice == "bold" else careful,
        )
    state.finish()
    match card.kind, choice:
        case "attack", "careful":
            contests.begin(play, Contesting(card.id, "escape", rival))
        case "demand", "careful":
            state.next(Paying(TOLL), Concluding(card.id, "avoid"))
        case _, "careful":
            state.next(Concluding(card.id, "avoid"))
        case "swap", _:
            state.next(Swapping(), Gambling(card.id))
        case "plunder", _:
            state.next(Paying(1), Gambling(card.id))
        case "wormhole", _:
            state.next(Concluding(card.id, "win" if contests.has_more_boosters(play, rival) else "lose"))
        case "distress", _:
            contests.begin(play, Contesting(card.id, "race", rival))
        case _:
            contests.begin(play, Contesting(card.id, "fight", rival))


def _cannot_pay(play: StarfarersPlay, step: Deciding) -> bool:
    seat, kind = play.state.turn, play.kit.encounters[step.card].kind
    if kind == "demand" and not bank.can_spare(play, seat, TOLL):
        play.emit("encounter.forced", seat, choice="bold")
        _decide(play, step, None, "bold")
    elif kind in ("swap", "plunder") and not bank.can_spare(play, seat, 1):
        play.emit("encounter.forced", seat, choice="careful")
        _decide(play, step, None, "careful")
    else:
        return False
    return True


def _ask_swap(play: StarfarersPlay, step: Swapping) -> list[Prompt]:
    return [
        Choose(
            key="swap",
            seat=play.state.turn,
            text="Which card do you hand over?",
            why="You then pick 2 cards of other kinds.",
            doing="is dealing with a smuggler",
            secret=True,
            options=rewards.held_resources(play.state.mover.hand),
        )
    ]


def _swap(play: StarfarersPlay, step: Swapping, prompt: Prompt | None, resource: str) -> None:
    seat = play.state.turn
    bank.pay(play, seat, {resource: 1})
    play.emit("swap.made", seat, resource=resource)
    play.state.finish(Taking(seat, 2, barred=resource))


def _swap_without_choice(play: StarfarersPlay, step: Swapping) -> bool:
    state = play.state
    if state.mover.cards > 1:
        return False
    if state.mover.cards:
        _swap(play, step, None, rewards.held_resources(state.mover.hand)[0].id)
    else:
        if play.kit.real_cards:
            play.emit("swap.due", state.turn)
        state.finish()
    return True


def _ask_gamble(play: StarfarersPlay, step: Gambling) -> list[Prompt]:
    return [
        Roll(
            key="gamble",
            seat=play.state.turn,
            text="Roll the mother ship to see what comes of the deal.",
            why="Only the balls count, and black is 0.",
            doing="is rolling for the deal",
            dice=play.kit.balls,
            bag=True,
        )
    ]


def _gamble(play: StarfarersPlay, step: Gambling, prompt: Prompt, balls: list[int | str]) -> None:
    total = mother_ship.shown(play, balls)
    play.emit("dice.rolled", prompt.seat, cue="roll", purpose="deal", faces=list(balls), total=total)
    play.state.finish()
    if step.card:
        play.state.next(Concluding(step.card, "low" if total < 3 else "middle" if total == 3 else "high"))


def _conclude(play: StarfarersPlay, step: Concluding) -> bool:
    endings = play.kit.encounters[step.card].endings
    outcome = next(outcome for ending, outcome in endings.items() if ending == step.ending)
    play.state.finish()
    _narrate(play, outcome.text)
    rewards.grant(play, outcome)
    return True


RULES: Rules = {
    Giving: Rule(_ask_gift, _give, _nothing_to_give),
    Deciding: Rule(_ask_decision, _decide, _cannot_pay),
    Swapping: Rule(_ask_swap, _swap, _swap_without_choice),
    Gambling: Rule(_ask_gamble, _gamble),
    Concluding: Rule(skip=_conclude),
    Inspecting: Rule(skip=_inspect),
}
