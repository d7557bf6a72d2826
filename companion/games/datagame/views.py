"""What the screens and the bots are told. Each view is built from what its viewer may know."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.board import Shape
from companion.engine.prompts import Option
from companion.engine.views import Score
from companion.games.datagame.art.icons import icon_shapes, is_photo
from companion.games.datagame.kit import DataPlay, Kit
from companion.games.datagame.rules import goal, questions, reading
from companion.games.datagame.state import Answered, Manner, Seat
from companion.games.datagame.steps import Answering, Choosing
from companion.games.datagame.wording import prize_in_words


class CounterView(Struct):
    id: str
    name: str
    colour: str
    icon: list[Shape]
    """In a box from -10 to 10."""
    token: bool
    secret: bool


class EventCardView(Struct, omit_defaults=True):
    id: str
    deck: str
    colour: str
    title: str
    text: str
    icon: list[Shape] = []
    picture: str = ""
    helps: dict[str, int] = {}


class ShownView(Struct):
    seat: int
    card: EventCardView
    told: list[str]
    reader: int | None
    """While somebody reads it out, only their own view has its text and what is told."""
    undecided: bool


class QuestionView(Struct, omit_defaults=True):
    """What its viewer may not know is never filled in."""

    seat: int
    heading: str
    manner: Manner
    stake: str = ""
    id: str = ""
    subject: str = ""
    text: str = ""
    choices: tuple[Option, ...] = ()
    answer: str = ""
    given: str = ""
    right: bool | None = None
    picture: str = ""
    sound: str = ""
    illustration: str = ""


class Holdings(Struct):
    """What everyone can see of one player."""

    spaces: list[str | None]
    counters: dict[str, int]
    cards: list[str]
    """The titles of the cards that lie face up."""
    hidden_cards: int
    misses: int
    waiting: bool


class Public(Struct):
    step: str
    choice: str
    """The path of the choice that is open, for bots."""
    free_play: bool
    has_secrets: bool
    """A player may come to hold cards, or has secret counters."""
    round: int
    rounds: int | None
    counters: list[CounterView]
    seats: list[Holdings]
    shown: ShownView | None
    question: QuestionView | None
    """The open question, or else the last one with its verdict, until the next throw."""


class Private(Struct):
    counters: dict[str, int]
    hand: list[EventCardView]
    reading: ShownView | None


def open_counters(play: DataPlay, seat: Seat) -> dict[str, int]:
    """Secret counters are shown once the game is won."""
    known, over = play.kit.rules.counters, play.state.winner is not None
    return {name: count for name, count in seat.counters.items() if over or not known[name].secret}


def public(play: DataPlay) -> Public:
    state, kit = play.state, play.kit
    step = state.agenda[0]
    return Public(
        step=str(step.__struct_config__.tag),
        choice=step.path if isinstance(step, Choosing) else "",
        free_play=kit.rules.free_play,
        has_secrets=bool(kit.box.cards) or any(each.secret for each in kit.rules.counters.values()),
        round=state.round_number(),
        rounds=kit.rounds,
        counters=[
            CounterView(
                name,
                each.name,
                each.colour,
                icon_shapes(kit.box, each.icon, each.colour),
                each.max == 1,
                each.secret,
            )
            for name, each in kit.rules.counters.items()
        ],
        seats=[_holdings(play, seat) for seat in state.seats],
        shown=_shown(play, None),
        question=_question(play),
    )


def private(play: DataPlay, seat: int) -> Private:
    own = play.state.seats[seat]
    to_read = _shown(play, seat) if reading.reader_now(play) == seat else None
    return Private(dict(own.counters), [_card(play.kit, card) for card in own.hand], to_read)


def _shown(play: DataPlay, viewer: int | None) -> ShownView | None:
    shown, reader = play.state.shown, reading.reader_now(play)
    if shown is None:
        return None
    card, name = _card(play.kit, shown.card), play.name(shown.seat)
    if reader not in (None, viewer):
        return ShownView(shown.seat, replace(card, text=""), [], reader, shown.undecided)
    card.text = card.text.replace("{player}", name)
    return ShownView(
        shown.seat, card, [text.replace("{player}", name) for text in shown.told], reader, shown.undecided
    )


def scores(play: DataPlay) -> list[Score]:
    return [_score(play, seat) for seat in play.state.seats]


def _score(play: DataPlay, seat: Seat) -> Score:
    kit, counters = play.kit, open_counters(play, seat)
    if kit.goal.holds:
        held, needed = goal.progress(kit, counters)
        noun = kit.rules.counters[next(iter(kit.goal.holds))].name if len(kit.goal.holds) == 1 else "needed"
        return Score(held, needed, f"{held} of {needed} {noun}")
    if kit.goal.spaces:
        whole = max(1, goal.steps_left(kit, kit.track.home))
        left = min(goal.steps_left(kit, space) for space in seat.spaces)
        return Score(max(0, whole - left), whole, f"{left} to go" if left else "Home")
    points = goal.points_of(kit, counters)
    return Score(points, 0, "1 point" if points == 1 else f"{points} points")


def _holdings(play: DataPlay, seat: Seat) -> Holdings:
    box = play.kit.box
    face_up = [box.cards[card].title for card in seat.hand if not box.is_secret(card)]
    hidden = len(seat.hand) - len(face_up)
    return Holdings(
        list(seat.spaces), open_counters(play, seat), face_up, hidden, seat.misses, bool(seat.trap)
    )


def _card(kit: Kit, name: str) -> EventCardView:
    card, deck = kit.box.cards[name], kit.box.cards_file.decks[kit.box.deck_of[name]]
    view = EventCardView(name, deck.title, deck.colour, card.title, card.text, helps=card.helps)
    if is_photo(card.picture):
        view.picture = card.picture
    else:
        view.icon = icon_shapes(kit.box, card.picture, deck.colour)
    return view


def _question(play: DataPlay) -> QuestionView | None:
    if asked := questions.open_question(play):
        view = _blank(play, play.state.turn, asked, questions.manner_of(play, asked))
        view.stake = prize_in_words(play.kit.box, asked.path)
        return view if view.manner == "aloud" else _with_words(play, view, asked)
    return _judged(play, play.state.answered) if play.state.answered else None


def _blank(play: DataPlay, seat: int, asked: Answering, manner: Manner) -> QuestionView:
    question = questions.question_of(play, asked)
    view = QuestionView(seat, question.category_name, manner, picture=question.picture, sound=question.sound)
    view.illustration = questions.illustration_of(play, asked)
    return view


def _with_words(play: DataPlay, view: QuestionView, asked: Answering) -> QuestionView:
    view.id, view.subject = questions.id_of(play, asked), questions.subject_of(play, asked)
    view.text = questions.question_of(play, asked).text
    view.choices = questions.choices_of(play, asked) if view.manner == "choices" else ()
    return view


def _judged(play: DataPlay, answered: Answered) -> QuestionView:
    view = _with_words(play, _blank(play, answered.seat, answered.asked, answered.manner), answered.asked)
    view.answer = questions.question_of(play, answered.asked).answers[0]
    view.given, view.right = answered.given, answered.right
    return view
