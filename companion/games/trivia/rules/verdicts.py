"""What follows from a right or a wrong answer, and turning a verdict round."""

from msgspec.structs import replace

from companion.engine.messages import counted, joined
from companion.engine.play import Cue
from companion.engine.prompts import Choose, Option
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules import insignia, movement, turns
from companion.games.trivia.rules.dealing import choices_of, id_of, question_of, reader_for
from companion.games.trivia.rules.questions import manner_of
from companion.games.trivia.state import Appeal, Starship, Verdict
from companion.games.trivia.steps import (
    Answering,
    BorgAttack,
    Challenge,
    Final,
    MovingAnyShip,
    OnTrack,
    QContinuum,
)


def give_verdict(play: TriviaPlay, verdict: Verdict) -> None:
    state = play.state
    by_person = not state.players[verdict.seat].bot
    # Bots answer within seconds, and must not bury a person's verdict before anyone can object.
    if by_person or not (state.appeal and state.appeal.by_person):
        typed = by_person and verdict.manner == "typed"
        state.appeal = Appeal(
            verdict, _copied(state.ships), state.turns, state.run, by_person, typed, state.last_round
        )
    _announce(play, verdict)
    _carry_out(play, verdict)


def time_limit(play: TriviaPlay) -> int | None:
    """A reader keeps their own time, and a bot needs none."""
    asked = play.state.step
    if not isinstance(asked, Answering) or asked.near_miss or play.state.players[play.state.turn].bot:
        return None
    return play.kit.timer if manner_of(play, asked) in ("choices", "typed") else None


def time_out(play: TriviaPlay) -> None:
    state = play.state
    assert isinstance(state.step, Answering)
    play.emit("question.expired", state.turn)
    give_verdict(play, Verdict(state.turn, state.step, manner_of(play, state.step), "", right=False))


def _copied(ships: list[Starship]) -> list[Starship]:
    return [replace(ship, insignia=list(ship.insignia)) for ship in ships]


def _announce(play: TriviaPlay, verdict: Verdict) -> None:
    question = question_of(play, verdict.asked)
    solution = ""
    if question and verdict.manner == "choices":
        solution = next(
            each.id for each in choices_of(play, verdict.asked) if each.label == question.answers[0]
        )
    space = turns.ship_on_move(play).space
    cue: Cue = "right" if verdict.right else "wrong"
    play.emit(
        "answer.judged",
        verdict.seat,
        cue=cue,
        spaces=(space,),
        reveals=True,
        solution=solution,
        question=id_of(play, verdict.asked),
        right=verdict.right,
        given=verdict.given,
        answer=question.answers[0] if question else "",
        colour=verdict.asked.colour,
        category=verdict.asked.category,
        stake=verdict.asked.stake.name,
        space=space,
    )


def _carry_out(play: TriviaPlay, verdict: Verdict) -> None:
    state, ship = play.state, turns.ship_on_move(play)
    state.last = verdict
    if verdict.right:
        ship.right, state.run = ship.right + 1, state.run + 1
        _reward(play, verdict)
        return
    ship.wrong += 1
    match verdict.asked.stake:
        case QContinuum():
            movement.send_to_borg(play)
        case BorgAttack():
            insignia.lose_to_borg(play)
        case _:
            turns.end_turn(play)


def _reward(play: TriviaPlay, verdict: Verdict) -> None:
    colour = verdict.asked.colour
    match verdict.asked.stake:
        case OnTrack(earns):
            if earns:
                insignia.gain_insignia(play, colour)
            turns.roll_again(play)
        case QContinuum(earns):
            if earns:
                insignia.gain_insignia(play, colour)
            play.emit("q.pleased", verdict.seat, space=turns.ship_on_move(play).space)
            play.state.step = MovingAnyShip()
        case Challenge(defender):
            insignia.win_challenge(play, defender, colour)
        case BorgAttack(sent_by_q):
            insignia.beat_borg(play, sent_by_q)
        case Final():
            turns.pass_the_final(play)


def overrule_prompt(play: TriviaPlay, appeal: Appeal, seat: int, key: str) -> Choose:
    verdict, question = appeal.verdict, question_of(play, appeal.verdict.asked)
    was, instead = ("right", "wrong") if verdict.right else ("wrong", "right")
    said = f"answer “{verdict.given}”" if verdict.given else "last answer"
    card = f"The card says “{question.answers[0]}”. " if question else ""
    return Choose(
        key=key,
        seat=seat,
        text=f"{play.name(verdict.seat)}'s {said} was counted as {was}.",
        why=card + _what_is_lost(play, appeal),
        required=False,
        options=(Option(instead, f"Overrule: count it as {instead}"),),
    )


def _what_is_lost(play: TriviaPlay, appeal: Appeal) -> str:
    """The words stay the same while only bots play, so that the prompt stays open for a person to answer."""
    lost = [f"what {joined(map(play.name, appeal.played_since))} did next"] if appeal.played_since else []
    if appeal.corrections_since:
        lost.append(f"{counted(appeal.corrections_since, 'later correction')} by the host")
    if appeal.bots_played or any(player.bot for player in play.state.players):
        lost.append("any later turns of the bots")
    if not lost:
        return "Nothing has been played since, so overruling loses nothing."
    return f"Overruling takes play back to that answer, and erases {joined(lost)}."


def note_later_action(play: TriviaPlay, seat: int | None) -> None:
    """Called after each action, with None for the host's, so that an overrule can say what it erases."""
    if appeal := play.state.appeal:
        if seat is None:
            appeal.corrections_since += 1
        elif play.state.players[seat].bot:
            appeal.bots_played = True
        elif seat not in appeal.played_since:
            appeal.played_since = [*appeal.played_since, seat]


def readers_overrule(play: TriviaPlay) -> list[Choose]:
    """The reader may overrule a typed answer until a person is next asked something."""
    appeal = play.state.appeal
    if not appeal or not appeal.open_to_reader:
        return []
    reader = reader_for(play, appeal.verdict.asked.stake, appeal.verdict.seat)
    return [] if reader is None else [overrule_prompt(play, appeal, reader, "overrule")]


def overrule(play: TriviaPlay, by: int | None) -> None:
    """`by` is the reader's seat, or None for the host."""
    state, appeal = play.state, play.state.appeal
    assert appeal
    verdict = replace(appeal.verdict, right=not appeal.verdict.right, overruled=not appeal.verdict.overruled)
    turns_lost, corrections_lost = state.turns - appeal.turns, appeal.corrections_since
    erased = appeal.played_since or corrections_lost or appeal.bots_played
    appeal.verdict, appeal.open_to_reader = verdict, False
    appeal.played_since, appeal.corrections_since, appeal.bots_played = [], 0, False
    state.ships, state.turns, state.run = _copied(appeal.ships), appeal.turns, appeal.run
    state.turn, state.winner, state.last_round = verdict.seat, None, appeal.last_round
    space, question = turns.ship_on_move(play).space, question_of(play, verdict.asked)
    play.emit(
        "answer.overruled",
        verdict.seat,
        cue="right" if verdict.right else "wrong",
        spaces=(space,),
        by=by,
        question=id_of(play, verdict.asked),
        answer=question.answers[0] if question else "",
        right=verdict.right,
        space=space,
    )
    if erased:
        play.emit("play.erased", turns=turns_lost, corrections=corrections_lost)
    _carry_out(play, verdict)
