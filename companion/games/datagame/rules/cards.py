"""Drawing event cards, keeping them, and playing them from the hand."""

from collections import Counter
from collections.abc import Iterator

from companion.engine.answers import Illegal
from companion.engine.prompts import Choose, Option, Prompt, Text
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.rules import reading
from companion.games.datagame.rules.movement import doing
from companion.games.datagame.state import LastThrow, ShownCard
from companion.games.datagame.steps import AnyStep, Choosing, Discarding, Drawing, Reading


def pile(play: DataPlay, deck: str) -> list[str]:
    """The cards that are left to draw. They have no order: each draw is made by chance."""
    state = play.state
    out = Counter([*state.discards, *(card for seat in state.seats for card in seat.hand)])
    out.update(step.card for step in state.agenda if isinstance(step, Discarding))
    cards = play.kit.box.cards_file.decks[deck].cards
    return [card.id for card in cards for _ in range(card.copies - out[card.id])]


def _drawable(play: DataPlay, deck: str) -> list[str]:
    """The pile, or the discards that are about to be shuffled into a new one."""
    return pile(play, deck) or [card for card in play.state.discards if play.kit.box.deck_of[card] == deck]


def _scanner(play: DataPlay, deck: str) -> int:
    """A card that is read aloud is drawn by its reader, so that the player does not see how it ends."""
    reader = reading.reader_for(play, play.state.turn, deck)
    return play.state.turn if reader is None else reader


def scan_prompt(play: DataPlay, seat: int, deck: str, key: str = "scan", *, required: bool = True) -> Text:
    return Text(
        key=key,
        seat=seat,
        text=f"Draw the top card of {play.kit.box.cards_file.decks[deck].title}, and scan it.",
        why="" if pile(play, deck) else "Shuffle the discards first.",
        doing="is drawing a card",
        required=required,
        secret=True,
        cover="Scan a card",
        deck=deck,
        longest=40,
    )


def drawing_prompts(play: DataPlay, step: Drawing) -> Iterator[Prompt]:
    seat = _scanner(play, step.deck)
    is_bot = play.state.players[seat].bot
    if not is_bot:
        yield scan_prompt(play, seat, step.deck)
    yield Choose(
        key="deal",
        seat=seat,
        text="No card to hand?",
        doing="is drawing a card",
        required=is_bot,
        options=(Option("deal", "Let the table deal one"),),
    )


def take(play: DataPlay, step: Drawing, prompt: Prompt, card: str) -> None:
    play.state.replace_step(*draw(play, play.state.turn, step.deck, card if prompt.deck else None))


def deal_unless_scanning(play: DataPlay, step: Drawing) -> bool:
    if play.kit.scanning and not play.state.players[play.state.turn].bot and _drawable(play, step.deck):
        return False
    play.state.replace_step(*draw(play, play.state.turn, step.deck))
    return True


def draw(play: DataPlay, seat: int, deck: str, scanned: str | None = None) -> list[AnyStep]:
    """Returns the steps that play the card."""
    state, box = play.state, play.kit.box
    if scanned is not None and scanned not in _drawable(play, deck):
        raise Illegal(
            f"That card is not in the pile of {box.cards_file.decks[deck].title}. "
            "Draw another, or let the table deal."
        )
    left = pile(play, deck)
    if not left and any(box.deck_of[card] == deck for card in state.discards):
        state.discards = [card for card in state.discards if box.deck_of[card] != deck]
        play.emit("deck.shuffled", deck=deck)
        left = pile(play, deck)
    if not left:
        play.emit("deck.empty", seat, deck=deck)
        return []
    card = box.cards[scanned or state.chance.pick(f"deck/{deck}", left)]
    if box.is_secret(card.id):
        state.seats[seat].hand.append(card.id)
        play.emit("card.dealt", seat, reveals=True, deck=deck)
        play.emit("card.seen", seat, only=(seat,), deck=deck, card=card.id)
        return []
    play.emit("card.drawn", seat, reveals=True, deck=deck, card=card.id)
    has_words = card.text or any(choice.text for choice in card.choices)
    state.shown = ShownCard(card.id, seat, reader=reading.reader_for(play, seat, deck) if has_words else None)
    effects = doing(f"cards.{card.id}.effects", card.effects)
    if card.choices:
        return [*effects, Choosing(f"cards.{card.id}"), Discarding(card.id)]
    return [Reading(), *effects, Discarding(card.id)]


def keep(play: DataPlay, named: str) -> None:
    state, box = play.state, play.kit.box
    if not named:
        in_play = next((step for step in state.agenda if isinstance(step, Discarding)), None)
        if in_play is None:
            return
        state.agenda.remove(in_play)
        named = in_play.card
    elif named in state.discards:
        state.discards.remove(named)
    elif named not in pile(play, box.deck_of[named]):
        play.emit("card.unavailable", state.turn, card=named)
        return
    state.mover.hand.append(named)
    play.emit("card.kept", state.turn, cue="gain", lesson="keep", card=named)


def discard(play: DataPlay, step: Discarding) -> bool:
    play.state.discards.append(step.card)
    play.state.replace_step()
    return True


def spend(play: DataPlay, card: str) -> None:
    play.state.mover.hand.remove(card)
    play.state.discards.append(card)
    play.emit("card.spent", play.state.turn, reveals=play.kit.box.is_secret(card), card=card)


def use_prompts(play: DataPlay) -> Iterator[Prompt]:
    box = play.kit.box
    usable = [box.cards[card] for card in dict.fromkeys(play.state.mover.hand) if box.cards[card].use]
    if usable:
        yield Choose(
            key="use",
            seat=play.state.turn,
            text="Play a card before you roll.",
            required=False,
            secret=any(box.is_secret(card.id) for card in usable),
            cover="Your cards",
            options=tuple(Option(card.id, f"Play {card.title}", card.text) for card in usable),
        )


def use(play: DataPlay, card: str) -> None:
    state = play.state
    state.mover.hand.remove(card)
    state.shown, state.answered = ShownCard(card, state.turn), None
    state.story = ""
    state.throw = LastThrow(state.throw.faces, state.mover.spaces[0])
    play.emit("card.played", state.turn, reveals=play.kit.box.is_secret(card), card=card)
    state.agenda[:0] = [*doing(f"cards.{card}.use", play.kit.box.cards[card].use), Discarding(card)]
