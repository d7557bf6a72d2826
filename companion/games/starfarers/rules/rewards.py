"""What an encounter gives and takes."""

from companion.engine.messages import counted
from companion.engine.prompts import Amounts, Choose, Option, Prompt
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import MAX_PARTS, PARTS, RESOURCES, Consequence
from companion.games.starfarers.rules import bank, shipyard
from companion.games.starfarers.state import StarfarersPlay
from companion.games.starfarers.steps import (
    AnyStep,
    Cards,
    Donating,
    DrawingEncounter,
    Fitting,
    Launching,
    Paying,
    Stripping,
    Taking,
)


def grant(play: StarfarersPlay, outcome: Consequence) -> None:
    """Carry out what needs no choice, and put the rest on the agenda."""
    state, seat, flight = play.state, play.state.turn, play.state.underway
    if outcome.refund:
        gift = None if play.kit.real_cards else bank.tally(bank.collect(play, seat, flight.gift))
        play.emit("gift.returned", seat, cards=gift)
    if outcome.forfeit:
        lost = {resource: min(n, state.mover.hand[resource]) for resource, n in flight.swapped.items()}
        bank.pay(play, seat, lost)
        play.emit("swap.forfeited", seat, cards=None if play.kit.real_cards else bank.tally(lost))
    if outcome.cards:
        cards = bank.collect(play, seat, {str(resource): n for resource, n in outcome.cards.items()})
        play.emit("cards.collected", seat, cards=bank.tally(cards), source="encounter")
    if outcome.rob:
        for victim in play.others(seat):
            bank.steal(play, seat, victim)
    shipyard.change_fame(play, seat, outcome.fame)
    if outcome.stuck:
        flight.spent.append(flight.first)
        play.emit("ship.grounded", seat, cue="wrong", ship=flight.first)
    if outcome.jump:
        flight.jumps.append(flight.first)
        play.emit("jump.granted", seat, cue="warp", lesson="jump", ship=flight.first)
    choices: list[tuple[object, AnyStep]] = [
        (outcome.alms, Donating(play.others(seat))),
        (outcome.choice, Taking(seat, outcome.choice)),
        (outcome.part > 0, Fitting()),
        (outcome.part < 0, Stripping([seat])),
        (outcome.ship, Launching(seat, "trade_ship", "gift")),
        (outcome.again, DrawingEncounter()),
    ]
    state.next(*(step for applies, step in choices if applies))


def _ask_payment(play: StarfarersPlay, step: Paying) -> list[Prompt]:
    return [
        Amounts(
            key="pay",
            seat=play.state.turn,
            text=f"Pay {counted(step.count, 'card')}.",
            why="Any cards will do. They go to the bank.",
            doing="is paying",
            secret=True,
            things=bank.things(bank.counts(play.state.mover.hand)),
            min=step.count,
            max=step.count,
        )
    ]


def _pay(play: StarfarersPlay, step: Paying, prompt: Prompt | None, cards: Cards) -> None:
    bank.pay(play, play.state.turn, cards)
    play.emit("cards.paid", play.state.turn, cards=bank.tally(cards))
    play.state.finish()


def _pay_without_choice(play: StarfarersPlay, step: Paying) -> bool:
    state = play.state
    if play.kit.real_cards:
        play.emit("payment.due", state.turn, count=step.count)
        state.finish()
    elif state.mover.cards <= step.count:
        _pay(play, step, None, dict(state.mover.hand))
    else:
        return False
    return True


def _stock(play: StarfarersPlay, step: Taking) -> Cards:
    return {r: 0 if r == step.barred else min(step.count, play.state.bank[r]) for r in RESOURCES}


def _ask_take(play: StarfarersPlay, step: Taking) -> list[Prompt]:
    return [
        Amounts(
            key="take",
            seat=step.seat,
            text=f"Take {counted(step.count, 'card')} of your choice.",
            why="They come from the bank, so only what it holds can be picked.",
            doing="is picking cards",
            things=bank.things(bank.counts(_stock(play, step))),
            min=step.count,
            max=step.count,
        )
    ]


def _take(play: StarfarersPlay, step: Taking, prompt: Prompt | None, cards: Cards) -> None:
    bank.collect(play, step.seat, cards)
    if step.barred:
        play.state.underway.swapped = cards
    play.emit("cards.taken", step.seat, cards=bank.tally(cards))
    play.state.finish()


def _take_without_choice(play: StarfarersPlay, step: Taking) -> bool:
    if play.kit.real_cards:
        play.emit("reward.due", step.seat, count=step.count)
        play.state.finish()
    elif sum((stock := _stock(play, step)).values()) <= step.count:
        _take(play, step, None, stock)
    else:
        return False
    return True


def held_resources(hand: Cards) -> tuple[Option, ...]:
    return tuple(Option(resource, resource.title()) for resource in RESOURCES if hand[resource])


def _ask_donors(play: StarfarersPlay, step: Donating) -> list[Prompt]:
    return [
        Choose(
            key="donate",
            seat=seat,
            text=f"Give {play.name(play.state.turn)} one card.",
            why="The encounter makes every opponent give a card of their choice.",
            doing="is picking a card to give",
            secret=True,
            options=held_resources(play.state.fleets[seat].hand),
        )
        for seat in step.seats
    ]


def _donate(play: StarfarersPlay, step: Donating, prompt: Prompt, resource: str) -> None:
    _hand_over(play, prompt.seat, resource)
    step.seats.remove(prompt.seat)


def _hand_over(play: StarfarersPlay, seat: int, resource: str) -> None:
    state = play.state
    bank.shift({resource: 1}, state.fleets[seat].hand, state.mover.hand)
    play.emit("card.donated", seat, to=state.turn)
    play.emit("card.seen", seat, only=(seat, state.turn), reveals=True, resource=resource)


def _donate_without_choice(play: StarfarersPlay, step: Donating) -> bool:
    state = play.state
    if play.kit.real_cards:
        play.emit("donations.due", to=state.turn)
    for seat in [seat for seat in step.seats if state.fleets[seat].cards <= 1]:
        step.seats.remove(seat)
        for option in held_resources(state.fleets[seat].hand):
            _hand_over(play, seat, option.id)
    if not step.seats:
        state.finish()
    return not step.seats


def _room_for(play: StarfarersPlay) -> list[str]:
    return [part for part, most in MAX_PARTS.items() if play.state.mover.parts[part] < most]


def _ask_part(play: StarfarersPlay, step: Fitting) -> list[Prompt]:
    return [
        Choose(
            key="fit",
            seat=play.state.turn,
            text="Pick a free expansion.",
            why="It goes on your mother ship and counts at once.",
            doing="is picking an expansion",
            options=tuple(shipyard.PART_OPTIONS[part] for part in _room_for(play)),
        )
    ]


def _fit(play: StarfarersPlay, step: Fitting, prompt: Prompt, part: str) -> None:
    shipyard.fit(play, prompt.seat, part)
    play.state.finish()


def _fit_without_choice(play: StarfarersPlay, step: Fitting) -> bool:
    if len(parts := _room_for(play)) > 1:
        return False
    for part in parts:
        shipyard.fit(play, play.state.turn, part)
    play.state.finish()
    return True


def _fitted(play: StarfarersPlay, seat: int) -> list[str]:
    return [part for part in PARTS if play.state.fleets[seat].parts[part]]


def _ask_losses(play: StarfarersPlay, step: Stripping) -> list[Prompt]:
    return [
        Choose(
            key="strip",
            seat=seat,
            text="Give up one expansion.",
            why="The encounter costs your mother ship a part of your choice.",
            doing="is giving up an expansion",
            options=tuple(shipyard.PART_OPTIONS[part] for part in _fitted(play, seat)),
        )
        for seat in step.seats
    ]


def _lose_part(play: StarfarersPlay, seat: int, part: str) -> None:
    play.state.fleets[seat].parts[part] -= 1
    play.emit("expansion.lost", seat, cue="wrong", item=part)


def _strip(play: StarfarersPlay, step: Stripping, prompt: Prompt, part: str) -> None:
    _lose_part(play, prompt.seat, part)
    step.seats.remove(prompt.seat)


def _strip_without_choice(play: StarfarersPlay, step: Stripping) -> bool:
    for seat in [seat for seat in step.seats if len(_fitted(play, seat)) <= 1]:
        step.seats.remove(seat)
        for part in _fitted(play, seat):
            _lose_part(play, seat, part)
    if not step.seats:
        play.state.finish()
    return not step.seats


RULES: Rules = {
    Paying: Rule(_ask_payment, _pay, _pay_without_choice),
    Taking: Rule(_ask_take, _take, _take_without_choice),
    Donating: Rule(_ask_donors, _donate, _donate_without_choice),
    Fitting: Rule(_ask_part, _fit, _fit_without_choice),
    Stripping: Rule(_ask_losses, _strip, _strip_without_choice),
}
