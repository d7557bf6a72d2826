"""Putting a deck of event cards into a game that is made of data."""

from copy import deepcopy
from itertools import count
from typing import Any

from companion.errors import UserError
from companion.gamefiles.checking import Files, game_of
from companion.gamefiles.store import GameStore
from companion.games.datagame.box import Box
from companion.games.datagame.cards import EventDeck
from companion.games.datagame.effects import Draw
from companion.games.datagame.rulebook import PLAIN

FREE_PLAY, NOWHERE = "free play", "nowhere yet"
"""Places that are no kind of space. A kind's id has no blanks."""
_SHEET_KEYS = ("id", "title", "text", "picture", "copies", "choices")


def places_in(files: Files) -> dict[str, str]:
    """Where a deck's cards can be drawn, the likeliest first."""
    rules = game_of(files).box.rules
    if rules.free_play:
        return {FREE_PLAY: "Whenever a player likes"}
    used = [space.get("kind", PLAIN) for space in files["board"]["sheets"][0]["spaces"]]
    kinds = sorted(
        dict.fromkeys(used), key=lambda kind: (bool(rules.all_kinds[kind].land), -used.count(kind))
    )
    places = {
        kind: f"On “{rules.all_kinds[kind].label or kind}” spaces ({used.count(kind)})" for kind in kinds
    }
    return places | {FREE_PLAY: "Whenever a player likes, with no referee", NOWHERE: "Nowhere yet"}


def add_deck(store: GameStore, game_id: str, name: str, deck: EventDeck, place: str) -> tuple[str, str, str]:
    """Returns the game's id and title, and the place.

    A shipped game is copied, and so is one that loses its referee.
    """
    revision, files = store.revision(game_id), deepcopy(store.read(game_id))
    places, box = places_in(files), Box.of(files)
    is_drawn = any(isinstance(each, Draw) and each.deck == name for each in box.effects.values())
    place = place or (NOWHERE if is_drawn and NOWHERE in places else next(iter(places)))
    if place not in places:
        raise UserError(f'Cards cannot be drawn at "{place[:40]}". Pick from: {", ".join(places)}.')
    decks = files.setdefault("cards", {"version": 1}).setdefault("decks", {})
    others = {card for card, owner in box.deck_of.items() if owner != name}
    decks[name] = _merged(deck, decks.get(name, {}), others)
    rules, frees = files["game"], place == FREE_PLAY and not box.rules.free_play
    if frees:
        rules["free_play"] = True
    elif place not in (FREE_PLAY, NOWHERE):
        landing = rules.setdefault("kinds", {}).setdefault(place, {}).setdefault("land", [])
        if (draw := {"do": "draw", "deck": name}) not in landing:
            landing.append(draw)
    is_copy = frees or any(each.id == game_id and each.shipped for each in store.listing())
    if is_copy:
        rules["title"] = f"{rules['title']} with {deck.title}"[:60].strip()
    result = store.save(files, "" if is_copy else game_id, revision)
    if not result.saved:
        raise UserError("\n".join(f"{fault.file}.toml: {fault.text}" for fault in result.faults[:10]))
    return result.id, rules["title"], "as before" if is_drawn and place == NOWHERE else places[place]


def _merged(deck: EventDeck, before: dict[str, Any], taken: set[str]) -> dict[str, Any]:
    """The sheet's words and pictures, with whatever effects the game had given the same cards and choices."""
    new = deck.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    old_cards, own = {card["id"]: card for card in before.get("cards", ())}, {card.id for card in deck.cards}
    for card in new["cards"]:
        if card["id"] in taken:
            names = (f"{card['id'][:34]}-{number}" for number in count(2))
            card["id"] = next(name for name in names if name not in taken | own)
            own.add(card["id"])
        old = old_cards.get(card["id"], {})
        card |= {key: value for key, value in old.items() if key not in _SHEET_KEYS and key not in card}
        old_choices = {choice["label"]: choice for choice in old.get("choices", ())}
        for choice in card.get("choices", ()):
            kept = old_choices.get(choice["label"], {}).items()
            choice |= {key: value for key, value in kept if key != "text" and key not in choice}
    return new | {key: value for key, value in before.items() if key not in ("title", "cards")}
