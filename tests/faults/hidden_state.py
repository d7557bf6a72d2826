"""What each game keeps secret, and saved games that differ in nothing else.

Seat 0 has a phone and seat 3 plays on the table screen. The secrets are those of seats 1 and 2, or nobody's.
"""

import copy
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from random import Random
from types import SimpleNamespace

from msgspec import Raw, json
from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.engine.play import Play
from companion.engine.selfplay import next_decision
from companion.games import Catalogue
from companion.games.datagame.rules import questions
from companion.games.datagame.rules.cards import pile
from companion.games.trivia.rules.dealing import choices_of, question_of, reader_for
from companion.games.trivia.steps import Answering
from companion.store.keys import Keys, write_keys
from companion.store.store import Store
from companion.table import Entrant
from companion.table.referee import Referee
from companion.table.session import saved_state
from tests.support.served import KEY
from tests.support.tabletop import skip_syncs

KEEPERS = (1, 2)


def change_the_answer(play, state, content, generator):
    """The open question has another answer. If it has choices, they stay in their places."""
    asked = play.state.step
    if not isinstance(asked, Answering):
        return False
    if play.kit.answers == "aloud" and reader_for(play, asked.stake) not in KEEPERS:
        return False
    question = question_of(play, asked)
    change = {"answers": ["Something else"]}
    if question.wrong:
        right, decoy, *others = question.answers[0], *question.wrong
        change = {"answers": [decoy], "wrong": [right, *others]}
        wanted = [{right: decoy, decoy: right}.get(c.label, c.label) for c in choices_of(play, asked)]
        while [c.label for c in choices_of(SimpleNamespace(state=state, kit=play.kit), asked)] != wanted:
            state.chance.seed = str(generator.random())

    def rewrite(part):
        if isinstance(part, dict) and part.get("text") == question.text:
            part.update(change)
        for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            rewrite(inner)

    rewrite(content)
    return True


def change_the_missions(play, state, content, generator):
    """Other missions, and another order to the bottom of the star deck."""
    for captain in (state.captains[seat] for seat in KEEPERS):
        others = sorted(play.kit.missions.keys() - captain.done)
        captain.missions, captain.cargo = generator.sample(others, len(captain.missions)), []
    state.deck[1:] = reversed(state.deck[1:])
    return True


def change_the_hands(play, state, content, generator):
    """The two hands are dealt again, and so are the tokens that the others have not looked at."""
    hands = [state.fleets[seat].hand for seat in KEEPERS]
    cards = [card for hand in hands for card, count in hand.items() for _ in range(count)]
    generator.shuffle(cards)
    for hand in hands:
        dealt = [cards.pop() for _ in range(sum(hand.values()))]
        hand.update({card: dealt.count(card) for card in hand})
    for planet in sorted(state.fleets[0].unseen & state.fleets[3].unseen):
        state.tokens[planet] = generator.choice(["3", "6", "11"])
    return True


def change_the_dice(play, state, content, generator):
    """Other throws are to come."""
    state.chance.seed = str(generator.random())
    return True


def change_the_answer_to_read(play, state, content, generator):
    """In a data game, the question that is being read aloud has another answer."""
    asked = questions.open_question(play)
    if not asked or questions.reader_of(play) not in KEEPERS:
        return False
    card, line = asked.place
    content[f"deck:{asked.deck}"]["cards"][card]["questions"][line]["answers"] = ["Something else"]
    return True


def change_the_secret_cards(play, state, content, generator):
    """In a data game, each of the keepers' secret cards is changed for another of its deck."""
    box, changed = play.kit.box, Play(play.kit, state)
    for hand in (state.seats[seat].hand for seat in KEEPERS):
        for place, card in enumerate(hand):
            if box.is_secret(card):
                hand[place] = generator.choice(pile(changed, box.deck_of[card]))
    return True


@dataclass(frozen=True)
class Secret:
    change: object
    """Alters a copy of the state and the content, or returns False if there is no secret just now."""
    revealed_by: tuple[str, ...]
    """The kinds of event with which the rules show it to everyone. After any other, it is still a secret."""
    options: tuple[dict, ...] = ({},)
    held: bool = True
    """Somebody at the table knows it."""


SECRETS = {
    "trivia": Secret(
        change_the_answer,
        ("answer.judged", "answer.referred"),
        tuple({"answers": way} for way in ("aloud", "typed", "choices")),
    ),
    "missions": Secret(change_the_missions, ("mission.completed",)),
    "starfarers": Secret(change_the_hands, ("token.revealed",)),
    "snakes": Secret(change_the_dice, ("dice.rolled",), held=False),
    "goose": Secret(change_the_dice, ("dice.rolled",), held=False),
    "wheel": Secret(change_the_answer_to_read, ("answer.judged",), ({"answers": "aloud"},)),
    "quest": Secret(change_the_secret_cards, ("card.played",)),
}


def save_twins(folder, game, number):
    """Two data folders with the same moment of bots' play, the second with the secret changed."""
    secret, players = SECRETS[game], [Entrant(phone=seat != 3) for seat in range(4)]
    with closing(Store(folder / "source")) as source:
        skip_syncs(source)
        referee = Referee(source, ContentLibrary(Catalogue()), lambda events: None)
        for seed in count(number, 100):
            session = referee.start(game, players, secret.options[number % len(secret.options)], seed)
            setup, content = source.session(session.number)
            if found := _play_to_a_secret(referee, secret, content, 15 + number * 7 % 60, Random(seed)):
                break
        log = source.log(session.number, 1000)
    other_state, other_content = found
    other_step = replace(session.step, state=Raw(json.encode(other_state)))
    return [
        _save(folder / "one", setup, content, session.step, log),
        _save(folder / "two", setup, other_content, other_step, log),
    ]


def _play_to_a_secret(referee, secret, content, actions, generator):
    """The changed state and content, after more than so many actions. None if the game is won first."""
    session = referee.running()
    for played in count():
        if session.winner is not None:
            return None
        if played > actions and session.play.state.turn in (0, *KEEPERS):
            copies = saved_state(session.game, session.step), copy.deepcopy(content)
            before = json.encode(copies)
            if secret.change(session.play, *copies, generator) and json.encode(copies) != before:
                return copies
        prompts = list(session.open.values())
        decision = next_decision(session.game, session.play, prompts, lambda _: session.bot, generator)
        referee.act(decision.prompt, decision.answer)


def _save(folder, setup, content, step, log):
    with closing(Store(folder)) as store, store.transaction():
        write_keys(folder, Keys(KEY, "screen"))
        store.set_note("join code", "AAAAAA")
        seating = [store.add_person(f"seat-{seat}", f"Seat {seat}", False).id for seat in range(4)]
        store.add_person("guest", "Guest", True)
        store.add_step(store.add_session(setup, content), replace(step, seating=seating, undo=None), log, [])
    return folder
