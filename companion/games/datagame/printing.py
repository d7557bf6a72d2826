"""The cards and tokens, for printing."""

from msgspec.structs import replace

from companion.engine.board import Shape
from companion.engine.views import CardDeck, CardFace, Token
from companion.games.datagame.art.icons import icon_shapes
from companion.games.datagame.box import Box
from companion.games.datagame.cards import EventCard, EventDeck
from companion.games.datagame.kit import Kit
from companion.games.datagame.wording import capitalised, effects_in_words, terms_in_words

COUNTERS_FOR_EACH_PLAYER = 5


def card_decks(kit: Kit) -> list[CardDeck]:
    """The table deals them, so they need no codes."""
    return [
        CardDeck(
            name,
            deck.title,
            deck.colour,
            tuple(
                replace(_face(kit.box, card), icon=_icon(kit.box, deck, card.picture))
                for card in deck.cards
                for _ in range(card.copies)
            ),
            icon=_icon(kit.box, deck, ""),
            scanned=False,
        )
        for name, deck in kit.box.cards_file.decks.items()
    ]


def _icon(box: Box, deck: EventDeck, name: str) -> tuple[Shape, ...]:
    return tuple(icon_shapes(box, name, deck.colour) or icon_shapes(box, deck.icon or "card", deck.colour))


def _face(box: Box, card: EventCard) -> CardFace:
    lines = [card.text, _sentence(effects_in_words(box, card.effects))]
    for choice in card.choices:
        price = terms_in_words(box, choice.model_copy(update={"effects": []}))
        outcome = effects_in_words(box, choice.effects) or "nothing happens"
        lines.append(f"{choice.label}: {_sentence(price)} {_sentence(outcome)}".replace(":  ", ": "))
    lines += [f"{by:+} to {test} tests." for test, by in card.helps.items()]
    if card.use:
        lines.append(f"Play before you roll: {effects_in_words(box, card.use)}.")
    return CardFace(card.id, card.title, tuple(filter(None, lines)))


def _sentence(words: str) -> str:
    return words and f"{capitalised(words)}."


def tokens(kit: Kit) -> list[Token]:
    return [
        Token(
            each.one or each.name,
            each.colour,
            kit.rules.players.max * min(each.max, COUNTERS_FOR_EACH_PLAYER),
        )
        for each in kit.rules.counters.values()
    ]
