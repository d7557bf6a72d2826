"""The cards and tokens, for printing."""

from msgspec.structs import replace

from companion.engine.board import Shape
from companion.engine.views import CardDeck, CardFace, Token
from companion.games.datagame.art.icons import icon_shapes, is_photo
from companion.games.datagame.box import Box
from companion.games.datagame.cards import EventCard, EventDeck
from companion.games.datagame.kit import Kit
from companion.games.datagame.wording import capitalised, effects_in_words, terms_in_words

COUNTERS_FOR_EACH_PLAYER = 5


def card_decks(kit: Kit) -> list[CardDeck]:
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
        )
        for name, deck in kit.box.cards_file.decks.items()
    ]


def _icon(box: Box, deck: EventDeck, name: str) -> tuple[Shape, ...]:
    return tuple(icon_shapes(box, name, deck.colour) or icon_shapes(box, deck.icon or "card", deck.colour))


def _face(box: Box, card: EventCard) -> CardFace:
    lines = [card.text, _sentence(effects_in_words(box, card.effects))]
    for choice in card.choices:
        price = terms_in_words(box, choice.model_copy(update={"effects": []}))
        outcome = (choice.text, _sentence(effects_in_words(box, choice.effects)))
        parts = (_sentence(price), *(outcome if any(outcome) else ("Nothing happens.",)))
        lines.append(f"{choice.label}: {' '.join(filter(None, parts))}")
    lines += [f"{by:+} to {test} tests." for test, by in card.helps.items()]
    if card.use:
        lines.append(f"Play before you roll: {effects_in_words(box, card.use)}.")
    words = tuple(line.replace("{player}", "the player") for line in lines if line)
    return CardFace(card.id, card.title, words, pictures=(card.picture,) if is_photo(card.picture) else ())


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
