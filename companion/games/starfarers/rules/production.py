"""The production roll, the 7 and the reserve card."""

from companion.engine.messages import counted
from companion.engine.prompts import D6, Amounts, Choose, Face, Option, Prompt, Roll
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.rules import bank
from companion.games.starfarers.rules.turns import points
from companion.games.starfarers.state import StarfarersPlay, favours
from companion.games.starfarers.steps import (
    Building,
    Cards,
    Discarding,
    Producing,
    Resupplying,
    Stealing,
    Taking,
)

SAFE_HAND = 7
MAX_POINTS_FOR_RESERVE = 8


def _ask_roll(play: StarfarersPlay, step: Producing) -> list[Prompt]:
    return [
        Roll(
            key="produce",
            seat=play.state.turn,
            text="Roll two dice for production.",
            why="Planets with that number pay a card to every colony and spaceport beside them.",
            doing="is rolling for production",
            lesson="production",
            dice=(D6, D6),
        )
    ]


def _roll(play: StarfarersPlay, step: Producing, prompt: Prompt, faces: list[Face]) -> None:
    state, total = play.state, sum(map(int, faces))
    state.dice, state.balls, state.story = faces, [], None
    play.emit("dice.rolled", state.turn, cue="roll", purpose="production", faces=list(faces), total=total)
    state.finish(Resupplying(), Building())
    if total == 7:
        _seven(play)
    else:
        _produce(play, total)


def _produce(play: StarfarersPlay, total: int) -> None:
    state, kit = play.state, play.kit
    claims: list[Cards] = [{} for _ in state.fleets]
    producing: dict[str, None] = {}
    tokens, paying, sites = state.tokens, kit.paying[total], kit.star_map.sites
    for seat, fleet in enumerate(state.fleets):
        for site in fleet.colonies:
            for index in sites[site].planets:
                if tokens[index] in paying:
                    claim, planet = claims[seat], kit.star_map.planets[index]
                    claim[planet.resource] = claim.get(planet.resource, 0) + 1
                    producing[planet.id] = None
    if producing:
        play.emit(
            "planets.produced", cue="produce", spaces=tuple(producing), number=total, planets=list(producing)
        )
        _cancel_shortages(play, claims)
    else:
        play.emit("planets.produced", number=total, planets=[])
    for seat, claim in enumerate(claims):
        if claim:
            bank.collect(play, seat, claim)
    for seat in (state.turn, *kit.opponents[state.turn]):
        if claim := claims[seat]:
            for card in favours(kit, state.fleets[seat], "harvest"):
                if card.resource in claim:
                    claim[card.resource] += bank.collect(play, seat, {card.resource: card.amount})[
                        card.resource
                    ]
            play.emit("cards.collected", seat, cards=bank.tally(claim), source="production")
        elif reliefs := favours(kit, state.fleets[seat], "relief"):
            state.next(*(Taking(seat, card.amount) for card in reliefs))


def _cancel_shortages(play: StarfarersPlay, claims: list[Cards]) -> None:
    if play.kit.real_cards:
        return
    claimed = dict.fromkeys(RESOURCES, 0)
    for claim in claims:
        for resource, count in claim.items():
            claimed[resource] += count
    for resource, count in claimed.items():
        if count > play.state.bank[resource]:
            play.emit("bank.short", resource=resource)
            for claim in claims:
                claim.pop(resource, None)


def _safe_hand(play: StarfarersPlay, seat: int) -> int:
    shelters = favours(play.kit, play.state.fleets[seat], "shelter")
    return max([SAFE_HAND, *(card.amount for card in shelters)])


def _seven(play: StarfarersPlay) -> None:
    state = play.state
    play.emit("seven.rolled", state.turn)
    limits = {seat: _safe_hand(play, seat) for seat in range(len(state.fleets))}
    if play.kit.real_cards:
        spared = [{"seat": seat, "cards": cards} for seat, cards in limits.items() if cards > SAFE_HAND]
        play.emit("discards.due", cue="danger", lesson="seven", limits=spared)
        play.emit("theft.due", state.turn, victim=None)
        return
    state.next(Stealing())
    if seats := [seat for seat, limit in limits.items() if state.fleets[seat].cards > limit]:
        play.emit("discards.started", cue="danger", lesson="seven", seats=list(seats))
        state.next(Discarding(seats))


def _ask_discards(play: StarfarersPlay, step: Discarding) -> list[Prompt]:
    return [
        Amounts(
            key="discard",
            seat=seat,
            text=f"Give up {fleet.cards // 2} of your {fleet.cards} cards.",
            why="A 7 costs every large hand half its cards.",
            doing="is discarding",
            secret=True,
            lesson="seven",
            things=bank.things(bank.counts(fleet.hand)),
            min=fleet.cards // 2,
            max=fleet.cards // 2,
        )
        for seat, fleet in enumerate(play.state.fleets)
        if seat in step.seats
    ]


def _discard(play: StarfarersPlay, step: Discarding, prompt: Prompt, cards: Cards) -> None:
    bank.pay(play, prompt.seat, cards)
    play.emit("cards.discarded", prompt.seat, cards=bank.tally(cards))
    step.seats.remove(prompt.seat)
    if not step.seats:
        play.state.finish()


def victims(play: StarfarersPlay) -> list[int]:
    return [seat for seat in play.kit.opponents[play.state.turn] if bank.can_spare(play, seat, 1)]


def _ask_victim(play: StarfarersPlay, step: Stealing) -> list[Prompt]:
    state = play.state
    options = tuple(
        Option(
            str(seat),
            play.name(seat),
            f"{counted(state.fleets[seat].cards, 'card')}, {points(state, seat)} points",
            colour=state.players[seat].colour,
        )
        for seat in victims(play)
    )
    return [
        Choose(
            key="steal",
            seat=state.turn,
            text="Take a random card from whom?",
            why="Whoever rolls a 7 takes a card from one opponent.",
            doing="is picking someone to rob",
            lesson="seven",
            options=options,
        )
    ]


def _steal(play: StarfarersPlay, step: Stealing, prompt: Prompt, victim: str) -> None:
    bank.steal(play, prompt.seat, int(victim))
    play.state.finish()


def _steal_without_choice(play: StarfarersPlay, step: Stealing) -> bool:
    if len(seats := victims(play)) > 1:
        return False
    for victim in seats:
        bank.steal(play, play.state.turn, victim)
    play.state.finish()
    return True


def _resupply(play: StarfarersPlay, step: Resupplying) -> bool:
    state = play.state
    if points(state, state.turn) <= MAX_POINTS_FOR_RESERVE or favours(play.kit, state.mover, "stores"):
        bank.draw_reserve(play, state.turn)
    state.finish()
    return True


RULES: Rules = {
    Producing: Rule(_ask_roll, _roll),
    Discarding: Rule(_ask_discards, _discard),
    Stealing: Rule(_ask_victim, _steal, _steal_without_choice),
    Resupplying: Rule(skip=_resupply),
}
