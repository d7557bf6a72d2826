"""Getting an encounter card: dealt by the table, scanned, or read from the real deck and entered."""

from companion.engine.answers import Illegal
from companion.engine.messages import counted
from companion.engine.prompts import Choose, Option, Prompt, Text
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import Consequence
from companion.games.starfarers.rules import bank, contests, encounters, rewards
from companion.games.starfarers.state import StarfarersPlay, favours
from companion.games.starfarers.steps import (
    Challenging,
    Contesting,
    DrawingEncounter,
    Evading,
    Gambling,
    Inspecting,
    Paying,
    Reporting,
)

_DEAL = Option("deal", "Let the table deal one")
# What a real card can do, a tap for each. To validate these would build their schema at every start.
_RESULTS = {
    "fame": Consequence.model_construct(text="Gain a fame ring", fame=1),
    "shame": Consequence.model_construct(text="Lose a fame ring", fame=-1),
    "fit": Consequence.model_construct(text="Gain an expansion", part=1),
    "strip": Consequence.model_construct(text="Lose an expansion", part=-1),
    "stuck": Consequence.model_construct(text="First ship cannot fly", stuck=True),
    "jump": Consequence.model_construct(text="Space jump", jump=True),
    "ship": Consequence.model_construct(text="Free trade ship", ship=True),
}
_CARD_RESULTS = {
    "take": Consequence.model_construct(text="Take a card", choice=1),
    "rob": Consequence.model_construct(text="Rob every opponent", rob=True),
    "alms": Consequence.model_construct(text="Every opponent gives a card", alms=True),
}


def _ask_evasion(play: StarfarersPlay, step: Evading) -> list[Prompt]:
    card = favours(play.kit, play.state.mover, "evade")[0]
    return [
        Choose(
            key="evade",
            seat=play.state.turn,
            text="Meet this encounter, or turn it down?",
            why=f"{card.title}: {card.text}",
            doing="may turn the encounter down",
            options=(Option("meet", "Meet it"), Option("evade", f"Pay {counted(card.amount, 'card')}")),
        )
    ]


def _evade(play: StarfarersPlay, step: Evading, prompt: Prompt | None, choice: str) -> None:
    state = play.state
    if choice == "evade":
        play.emit("encounter.evaded", state.turn)
        state.finish(Paying(favours(play.kit, state.mover, "evade")[0].amount))
        return
    for card in favours(play.kit, state.mover, "slipstream"):
        state.underway.base = card.amount
    play.emit("encounter.accepted", player=state.turn, reader=play.left_of(state.turn))
    state.finish(DrawingEncounter())


def _cannot_evade(play: StarfarersPlay, step: Evading) -> bool:
    cards = favours(play.kit, play.state.mover, "evade")
    if cards and bank.can_spare(play, play.state.turn, cards[0].amount):
        return False
    _evade(play, step, None, "meet")
    return True


def _deal(play: StarfarersPlay) -> None:
    state, discards = play.state, set(play.state.discards)
    card = state.chance.pick("encounters", [name for name in play.kit.encounters if name not in discards])
    state.finish()
    encounters.open_card(play, play.kit.encounters[card])


def _draw_unless_scanning(play: StarfarersPlay, step: DrawingEncounter) -> bool:
    if len(play.state.discards) == len(play.kit.encounters):
        play.state.discards = []
        play.emit("encounters.exhausted")
    if play.kit.encounter_deck == "table":
        _deal(play)
    elif play.kit.encounter_deck == "real":
        play.state.finish(Reporting())
    return play.kit.encounter_deck != "scan"


def _ask_scan(play: StarfarersPlay, step: DrawingEncounter) -> list[Prompt]:
    reader, doing = play.left_of(play.state.turn), "is drawing an encounter"
    return [
        Text(
            key="scan",
            seat=reader,
            text="Draw the top encounter card, and scan it or type its code.",
            why=f"Keep it from {play.name(play.state.turn)}, who must choose before hearing any outcome.",
            doing=doing,
            secret=True,
            deck="encounters",
            longest=24,
        ),
        Choose(
            key="deal",
            seat=reader,
            text="No card to hand?",
            why="The table can deal from its own deck.",
            doing=doing,
            required=False,
            options=(_DEAL,),
        ),
    ]


def _scan(play: StarfarersPlay, step: DrawingEncounter, prompt: Prompt, code: str) -> None:
    card = play.kit.encounters.get(code.lower())
    if prompt.key == "scan" and not card:
        raise Illegal("That is not an encounter card of this game. Check the code, or let the table deal.")
    if prompt.key == "scan" and code.lower() in play.state.discards:
        raise Illegal("That card has been played since the last shuffle. Draw another.")
    play.emit("encounter.drawn", prompt.seat)
    if prompt.key == "scan" and card:
        play.state.finish()
        encounters.open_card(play, card)
    else:
        _deal(play)


def _ask_report(play: StarfarersPlay, step: Reporting) -> list[Prompt]:
    kit, seat = play.kit, play.state.turn
    options = [
        Option("done", "That is all: fly"),
        Option("fight", "Roll a fight"),
        Option("race", "Roll a race"),
        Option("wormhole", "Try a wormhole"),
        Option("gamble", "Roll for a deal"),
    ]
    results = _RESULTS if kit.real_cards else _RESULTS | _CARD_RESULTS
    options += [Option(name, outcome.text) for name, outcome in results.items()]
    if play.state.mover.cards:
        options.append(Option("pay", "Pay a card"))
    for card in kit.encounters.values():
        if card.kind == "wear":
            medal = "Then the most freight rings win fame" if card.freight_fame else ""
            options.append(
                Option(f"wear:{card.id}", f"Wear and tear above {card.most_parts} expansions", medal)
            )
    return [
        Choose(
            key="report",
            seat=seat,
            text=f"{play.name(play.left_of(seat))} reads a real card. Tap each thing that happens.",
            why="The companion keeps the score, and works out fights, races and wormholes.",
            doing="is facing an encounter",
            options=tuple(options) if step.begun else (*options, _DEAL),
        )
    ]


def _report(play: StarfarersPlay, step: Reporting, prompt: Prompt, choice: str) -> None:
    state, step.begun = play.state, True
    assert isinstance(prompt, Choose)
    label = next(option.label for option in prompt.options if option.id == choice)
    play.emit("encounter.reported", state.turn, choice=choice, label=label)
    match choice.split(":"):
        case ["done"]:
            state.finish()
        case ["deal"]:
            _deal(play)
        case ["fight" | "race" | "wormhole"]:
            state.next(Challenging(choice))
        case ["gamble"]:
            state.next(Gambling(""))
        case ["pay"]:
            state.next(Paying(1))
        case ["wear", name]:
            state.finish(encounters.worn_ships(play, play.kit.encounters[name]), Inspecting(name))
        case _:
            rewards.grant(play, (_RESULTS | _CARD_RESULTS)[choice])


def _ask_rival(play: StarfarersPlay, step: Challenging) -> list[Prompt]:
    players = play.state.players
    return [
        Choose(
            key="rival",
            seat=play.state.turn,
            text="Whose boosters must yours outnumber?"
            if step.contest == "wormhole"
            else f"Who rolls against you in the {step.contest}?",
            why="The card names a player to your left or right.",
            doing="is naming an opponent",
            options=tuple(
                Option(str(s), players[s].name, colour=players[s].colour)
                for s in play.others(play.state.turn)
            ),
        )
    ]


def _challenge(play: StarfarersPlay, step: Challenging, prompt: Prompt, rival: str) -> None:
    play.state.finish()
    if step.contest != "wormhole":
        contests.begin(play, Contesting("", step.contest, int(rival)))
    elif contests.has_more_boosters(play, int(rival)):
        rewards.grant(play, _RESULTS["jump"])
    else:
        play.emit("jump.failed", prompt.seat, cue="wrong")


RULES: Rules = {
    Evading: Rule(_ask_evasion, _evade, _cannot_evade),
    DrawingEncounter: Rule(_ask_scan, _scan, _draw_unless_scanning),
    Reporting: Rule(_ask_report, _report),
    Challenging: Rule(_ask_rival, _challenge),
}
