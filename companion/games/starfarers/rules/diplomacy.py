"""The once-a-turn friendship cards that buy a fame ring or levy cards from the leaders."""

from companion.engine.prompts import Amounts, Choose, Option, Prompt, Thing
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import MAX_FAME, Friendship
from companion.games.starfarers.rules import bank, shipyard
from companion.games.starfarers.rules.production import victims
from companion.games.starfarers.rules.turns import points
from companion.games.starfarers.state import StarfarersPlay, unused_favour
from companion.games.starfarers.steps import Cards, Taxing, UsingFriendship

EFFECTS = ("fame", "tribute")
_LATER = Option("later", "Not this turn")


def _richer(play: StarfarersPlay) -> list[int]:
    own = points(play.state, play.state.turn)
    return [seat for seat in victims(play) if points(play.state, seat) > own]


def _may_be_usable(play: StarfarersPlay, effect: str) -> Friendship | None:
    """The card, unless everyone can see that it cannot be used now."""
    state, card = play.state, unused_favour(play, effect)
    if card and effect == "fame":
        return card if state.mover.fame < MAX_FAME and bank.can_spare(play, state.turn, card.amount) else None
    return card if card and _richer(play) else None


def options(play: StarfarersPlay) -> list[Option]:
    """What the player on move can use now. It depends on their hand, so it is secret."""
    found, hand = [], play.state.mover.hand
    if (card := _may_be_usable(play, "fame")) and (play.kit.real_cards or hand[card.resource] >= card.amount):
        found.append(Option("fame", f"Fame ring for {card.amount} {card.resource}", card.title))
    if card := _may_be_usable(play, "tribute"):
        found.append(Option("tribute", "Take cards from the leaders", card.title))
    return found


def use(play: StarfarersPlay, effect: str) -> None:
    state, card = play.state, unused_favour(play, effect)
    assert card, "only an unused card is offered"
    state.used.append(effect)
    if effect == "fame":
        bank.pay(play, state.turn, {card.resource: card.amount})
        shipyard.change_fame(play, state.turn, 1)
    else:
        play.emit("friendship.used", state.turn, card=card.id)
        state.next(Taxing(card.amount))


def _ask_first_use(play: StarfarersPlay, step: UsingFriendship) -> list[Prompt]:
    card = play.kit.friendships[step.friendship]
    usable = [option for option in options(play) if option.id == card.effect]
    return [
        Choose(
            key="use-friendship",
            seat=play.state.turn,
            text=f"Use {card.title} now?" if usable else f"You lack the {card.resource} for {card.title}.",
            why="On later turns, you use it while you trade and build.",
            doing=f"may use {card.title}",
            secret=card.effect == "fame" and not play.kit.real_cards,
            cover=f"Use {card.title} now?",
            options=(*usable, _LATER),
        )
    ]


def _first_use(play: StarfarersPlay, step: UsingFriendship, prompt: Prompt, choice: str) -> None:
    play.state.finish()
    if choice == _LATER.id:
        play.emit("friendship.kept", prompt.seat, card=step.friendship)
    else:
        use(play, choice)


def _no_use_now(play: StarfarersPlay, step: UsingFriendship) -> bool:
    effect = play.kit.friendships[step.friendship].effect
    if useless := effect not in EFFECTS or not _may_be_usable(play, effect):
        play.state.finish()
    return useless


def _ask_tribute(play: StarfarersPlay, step: Taxing) -> list[Prompt]:
    return [
        Amounts(
            key="tribute",
            seat=play.state.turn,
            text=f"Pick up to {step.most} players to take a card from.",
            why="They have more points than you.",
            doing="is collecting a levy",
            things=tuple(Thing(str(seat), play.name(seat), 0, 1) for seat in _richer(play)),
            min=1,
            max=step.most,
        )
    ]


def _tax(play: StarfarersPlay, step: Taxing, prompt: Prompt | None, picked: Cards) -> None:
    for seat, count in picked.items():
        if count:
            bank.steal(play, play.state.turn, int(seat))
    play.state.finish()


def _tax_them_all(play: StarfarersPlay, step: Taxing) -> bool:
    if len(seats := _richer(play)) <= step.most:
        _tax(play, step, None, {str(seat): 1 for seat in seats})
    return len(seats) <= step.most


RULES: Rules = {
    UsingFriendship: Rule(_ask_first_use, _first_use, _no_use_now),
    Taxing: Rule(_ask_tribute, _tax, _tax_them_all),
}
