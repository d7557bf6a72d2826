"""Free play: the table keeps the turns, pawns, hands and counters, and the players keep the rules."""

from collections.abc import Iterator

from companion.engine.prompts import Amounts, Choose, Face, Move, Option, Prompt, Roll, Thing
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.paths import walk
from companion.games.datagame.rules import cards, choices, counters, goal, reading
from companion.games.datagame.rules.movement import emit_move, pawn_id
from companion.games.datagame.state import ShownCard, colours_of, total_of
from companion.games.datagame.steps import FreeEnding, FreeMoving, FreeRolling
from companion.games.datagame.wording import space_button, throw_in_words

MAX_GAINED_AT_ONCE = 99


def _turn_prompt(play: DataPlay, *, required: bool) -> Choose:
    return Choose(
        key="end",
        seat=play.state.turn,
        text="End your turn when you are done.",
        doing="is finishing the turn",
        required=required,
        options=(Option("end", "End turn"),),
    )


def roll_prompts(play: DataPlay, step: FreeRolling) -> Iterator[Prompt]:
    yield Roll(
        key="roll",
        seat=play.state.turn,
        text="Roll.",
        why="The lights will show where you could go.",
        doing="is rolling",
        lesson="free-play",
        dice=play.kit.box.dice,
    )
    yield _turn_prompt(play, required=False)


def roll(play: DataPlay, step: FreeRolling, prompt: Prompt, faces: list[Face]) -> None:
    if prompt.key == "end":
        _end(play)
    else:
        play.emit(
            "dice.rolled", play.state.turn, cue="roll", purpose="move", faces=faces, total=total_of(faces)
        )
        play.state.replace_step(FreeMoving(tuple(faces)))


def _lit_moves(play: DataPlay, step: FreeMoving) -> Iterator[Move]:
    kit, count, colours = play.kit, total_of(step.faces), colours_of(step.faces)
    for number, here in enumerate(play.state.mover.spaces):
        routes = walk(
            kit.track, here, count, colours, finish=kit.rules.movement.finish, goals=kit.goal.spaces
        )
        if routes:
            yield Move(
                key=f"move-{number}",
                seat=play.state.turn,
                text="Move to a lit space, or put your piece anywhere.",
                why=f"The throw would take you {throw_in_words(count, colours)}.",
                doing="is moving",
                pawn=pawn_id(play, play.state.turn, number),
                options=tuple(
                    Option(each.spaces[-1], space_button(kit.track.label(each.end)), route=each.spaces)
                    for each in routes
                ),
            )


def move_prompts(play: DataPlay, step: FreeMoving) -> Iterator[Prompt]:
    yield from _lit_moves(play, step)
    yield _turn_prompt(play, required=False)


def skip_move(play: DataPlay, step: FreeMoving) -> bool:
    if any(_lit_moves(play, step)):
        return False
    play.state.replace_step(FreeEnding())
    return True


def move(play: DataPlay, step: FreeMoving, prompt: Prompt, answer: str) -> None:
    if prompt.key == "end":
        _end(play)
    else:
        place(play, prompt, answer)


def ending_prompts(play: DataPlay, step: FreeEnding) -> Iterator[Prompt]:
    yield _turn_prompt(play, required=True)
    yield Choose(
        key="again",
        seat=play.state.turn,
        text="Throw again, if your rules say so.",
        required=False,
        options=(Option("again", "Throw again"),),
    )


def end_or_roll(play: DataPlay, step: FreeEnding, prompt: Prompt, answer: str) -> None:
    if answer == "again":
        play.emit("turn.extended", play.state.turn)
        play.state.replace_step(FreeRolling())
    else:
        _end(play)


def _end(play: DataPlay) -> None:
    play.emit("turn.ended", play.state.turn)
    play.state.replace_step()


# What anybody may do at any time


def side_prompts(play: DataPlay) -> Iterator[Prompt]:
    spaces = tuple(Option(space, space_button(play.kit.track.label(space))) for space in play.kit.track.spots)
    for seat, own in enumerate(play.state.seats):
        for number, here in enumerate(own.spaces):
            pawn = pawn_id(play, seat, number)
            if elsewhere := tuple(option for option in spaces if option.id != here):
                yield Move(
                    key=f"place-{number}",
                    seat=seat,
                    text="Put your piece on any space.",
                    required=False,
                    lit=False,
                    pawn=pawn,
                    options=elsewhere,
                )
        yield from _card_prompts(play, seat)
        yield from _unfolding_prompts(play, seat)
        yield from _counter_prompts(play, seat)
        yield Choose(
            key="claim",
            seat=seat,
            text="Have you won?",
            required=False,
            options=(Option("won", "I have won"),),
        )


def _card_prompts(play: DataPlay, seat: int) -> Iterator[Prompt]:
    box, hand = play.kit.box, play.state.seats[seat].hand
    if decks := tuple(Option(name, f"Draw: {deck.title}") for name, deck in box.cards_file.decks.items()):
        yield Choose(key="draw", seat=seat, text="Draw a card.", required=False, options=decks)
    if play.kit.scanning and not play.state.players[seat].bot:
        for name in box.cards_file.decks:
            yield cards.scan_prompt(play, seat, name, f"scan-{name}", required=False)
    if hand:
        yield Choose(
            key="play",
            seat=seat,
            text="Play a card, for all to see.",
            required=False,
            secret=True,
            cover="Your cards",
            options=tuple(
                Option(card, f"Play {box.cards[card].title}", box.cards[card].text)
                for card in dict.fromkeys(hand)
            ),
        )


def _unfolding_prompts(play: DataPlay, seat: int) -> Iterator[Prompt]:
    """A choice only tells its text. What follows from it is up to the players."""
    shown = play.state.shown
    if shown and shown.undecided and shown.seat == seat:
        card = play.kit.box.cards[shown.card]
        yield Choose(
            key="decide",
            seat=seat,
            text=f"{card.title}: what do you do?",
            required=False,
            options=tuple(Option(str(number), each.label) for number, each in enumerate(card.choices, 1)),
        )
    elif shown and not shown.undecided and reading.reader_now(play) == seat:
        yield reading.done_prompt(seat, required=False)


def _show(play: DataPlay, card: str) -> None:
    assert play.state.shown
    play.state.discards.append(card)
    play.state.shown.undecided = bool(play.kit.box.cards[card].choices)


def _draw(play: DataPlay, seat: int, deck: str, scanned: str | None = None) -> None:
    if cards.draw(play, seat, deck, scanned) and play.state.shown:
        _show(play, play.state.shown.card)


def _decide(play: DataPlay, number: str) -> None:
    shown = play.state.shown
    assert shown
    choice, shown.undecided = play.kit.box.cards[shown.card].choices[int(number) - 1], False
    play.emit("choice.made", shown.seat, reveals=True, label=choice.label)
    choices.emit_story(play, choice.text, shown.seat)
    if not choice.text:
        reading.finish(play)


def _counter_prompts(play: DataPlay, seat: int) -> Iterator[Prompt]:
    known, held = play.kit.rules.counters, play.state.seats[seat].counters
    room = {name: min(MAX_GAINED_AT_ONCE, known[name].max - count) for name, count in held.items()}
    for key, text, limits in (("gain", "Take counters.", room), ("lose", "Give up counters.", held)):
        if things := tuple(Thing(name, known[name].name, 0, most) for name, most in limits.items() if most):
            yield Amounts(
                key=key,
                seat=seat,
                text=text,
                required=False,
                secret=any(counter.secret for counter in known.values()),
                cover=text.rstrip("."),
                things=things,
                min=1,
                max=sum(limits.values()),
            )


def act_on_the_side(play: DataPlay, prompt: Prompt, answer: object) -> None:
    state, seat = play.state, prompt.seat
    if isinstance(prompt, Move):
        place(play, prompt, str(answer))
    elif isinstance(answer, dict):
        for name, count in answer.items():
            if count:
                counters.change(play, seat, name, count if prompt.key == "gain" else -count)
    elif prompt.key == "draw":
        _draw(play, seat, str(answer))
    elif prompt.deck:
        _draw(play, seat, prompt.deck, str(answer))
    elif prompt.key == "decide":
        _decide(play, str(answer))
    elif prompt.key == "read":
        reading.finish(play)
    elif prompt.key == "play":
        state.seats[seat].hand.remove(str(answer))
        state.shown = ShownCard(str(answer), seat)
        _show(play, str(answer))
        play.emit("card.played", seat, reveals=True, card=answer)
    else:
        goal.win(play, seat, "claim")


def is_on_the_side(prompt: Prompt) -> bool:
    return prompt.key.partition("-")[0] in (
        "place",
        "draw",
        "scan",
        "decide",
        "read",
        "play",
        "gain",
        "lose",
        "claim",
    )


def place(play: DataPlay, prompt: Prompt, space: str) -> None:
    """Wherever the mover puts a pawn after a throw, that is the move."""
    assert isinstance(prompt, Move)
    state, number = play.state, int(prompt.key.rpartition("-")[2])
    spaces = state.seats[prompt.seat].spaces
    origin, spaces[number] = spaces[number], space
    route = next(option.route for option in prompt.options if option.id == space)
    emit_move(play, prompt.seat, number, origin, space, route)
    if prompt.seat == state.turn and isinstance(state.agenda[0], FreeMoving):
        state.replace_step(FreeEnding())
