"""The game as the engine sees it. The rules themselves are in the other files of this folder."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from companion.engine.board import Board
from companion.engine.game import Content, Game, Supplies
from companion.engine.plan import Fault, Plan
from companion.engine.play import Player
from companion.engine.prompts import Answer, Move, Prompt
from companion.engine.roll_off import RollOff
from companion.engine.settings import Setting
from companion.engine.views import Bot, CardDeck, CardFace, Pawn, Score, Token
from companion.games.missions import (
    art,
    asking,
    bot,
    orders,
    overrules,
    stars,
    travel,
    turns,
    views,
)
from companion.games.missions.cards import DEAL, HAND, Cards, card_faults
from companion.games.missions.faults import board_faults
from companion.games.missions.kit import SETTINGS, Kit
from companion.games.missions.messages import FORMATS, LESSONS, MESSAGES, SUMMARY
from companion.games.missions.pieces import BASES, LEGEND
from companion.games.missions.state import (
    Arriving,
    AtHelm,
    Briefing,
    Sending,
    State,
    Teleporting,
    Voyage,
    chart_of,
    held_by,
    home_of,
    is_homeward,
)


class Missions(Game[Kit, State]):
    id = "missions"
    title = "Star Trek Game (1979)"
    summary = SUMMARY
    lessons = LESSONS
    messages = MESSAGES
    formats = FORMATS
    seats = range(2, 5)
    colours = {colour: f"{colour.title()} starship" for colour in BASES}
    forms = {"board": Plan, "cards": Cards}
    legend = LEGEND
    # Nobody at a demo table will lay the tiles afresh for each game.
    quick = {"length": "quick", "sectors": "numbered"}
    state_type = State

    def settings(self, supplies: Supplies) -> list[Setting]:
        return list(SETTINGS)

    def faults(self, files: Content) -> Iterable[Fault]:
        return [
            *board_faults(Plan.model_validate(files["board"])),
            *card_faults(Cards.model_validate(files["cards"])),
        ]

    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> Kit:
        return Kit(content, options, seats)

    def start(self, kit: Kit, players: list[Player], seed: str) -> Voyage:
        return turns.set_up(kit, players, seed)

    def prompts(self, play: Voyage) -> list[Prompt]:
        return asking.open_prompts(play)

    def corrections(self, play: Voyage) -> list[Prompt]:
        return list(overrules.corrections(play))

    def apply(self, play: Voyage, prompt: Prompt, answer: Answer) -> None:
        match play.state.step, answer:
            case RollOff() as roll_off, [int(one), int(other)]:
                if (first := roll_off.record(play, one + other, [one, other])) is not None:
                    play.state.first = first
                    turns.begin_turn(play, first)
            case _, [int(one), int(other)]:
                travel.throw(play, one, other)
            case _, str(chosen) if prompt.key.startswith(overrules.PREFIX):
                overrules.overrule(play, prompt, chosen)
            case _, str(stop) if isinstance(prompt, Move):
                _move(play, prompt, stop)
            case _, str(chosen):
                _choose(play, prompt, chosen)
        turns.excuse_if_home(play)

    def check(self, play: Voyage) -> None:
        kit, state, chart = play.kit, play.state, chart_of(play)
        assert len(set(state.deck)) == len(state.deck), "no star card is in the deck twice"
        if kit.cards != "box":
            cards = [kit.star_deck[copy] for copy in state.deck] + [s.card for s in state.explored.values()]
            assert Counter(cards) == Counter(kit.star_deck.values()), "every star card is somewhere"
        for space, star in state.explored.items():
            assert space in chart.stars, "cards lie only on stars"
            assert kit.star_cards[star.card].effect != "hostile", "Hostile Aliens never stay"
            assert len(set(star.holders)) == len(star.holders), "one marker each on a star"
            assert len(star.holders) <= 1 or kit.is_civilization(star.card), "only Civilizations are shared"
        for seat, captain in enumerate(state.captains):
            assert chart.leaving(captain.space, captain.starpath), "a ship can always move"
            assert not captain.finished or captain.space == home_of(play, seat), "a finished ship stays home"
            assert len(held_by(play, seat)) <= kit.markers, "markers are limited"
            assert set(captain.cargo) <= set(captain.missions), "cargo belongs to a face-down mission"
            if not captain.declares and not isinstance(state.step, Briefing):
                assert len(captain.missions) + len(captain.done) == HAND, "four missions each"

    def board(self, play: Voyage) -> Board:
        return art.whole_board(play.kit.pieces, play.state.arrangement, chart_of(play))

    def pawns(self, play: Voyage) -> list[Pawn]:
        return [
            Pawn(player.colour, seat, self.colours[player.colour], play.state.captains[seat].space)
            for seat, player in enumerate(play.state.players)
        ]

    def scores(self, play: Voyage) -> list[Score]:
        goal, scores = play.kit.goal, []
        for seat, captain in enumerate(play.state.captains):
            done = min(len(captain.done), goal)
            news = "Home" if captain.finished else "Heading home" if is_homeward(play, seat) else ""
            scores.append(Score(done, goal, news or f"{done} of {goal} missions"))
        return scores

    def public(self, play: Voyage) -> views.Public:
        return views.public(play)

    def private(self, play: Voyage, seat: int) -> views.Private:
        return views.private(play, seat)

    def glow(self, play: Voyage) -> Mapping[str, str | tuple[str, ...]]:
        players, explored = play.state.players, play.state.explored
        owners = {space: tuple(players[s].colour for s in star.holders) for space, star in explored.items()}
        return {space: held if len(held) > 1 else held[0] for space, held in owners.items() if held}

    def why_not(self, play: Voyage, move: Move, space: str) -> str:
        if space not in chart_of(play).labels:
            return "That is not a space on this board."
        if move.key == "teleport":
            return "The ship is there already. Teleport to any other space."
        return travel.why_not(play, _ship_of(play, move), space)

    def bot(self, kit: Kit) -> Bot:
        return partial(bot.decide, kit)

    def sheets(self, play: Voyage) -> list[Board]:
        return list(art.loose_sheets(play.kit.pieces, chart_of(play)))

    def card_decks(self, kit: Kit) -> list[CardDeck]:
        cards = {copy: kit.star_cards[card] for copy, card in kit.star_deck.items()}
        found = tuple(CardFace(copy, card.name, (card.text,)) for copy, card in cards.items())
        missions = tuple(
            CardFace(m.id, m.title, (m.text, orders.task(kit, m))) for m in kit.missions.values()
        )
        return [
            CardDeck("stars", "Star cards", "yellow", found),
            CardDeck("missions", "Missions", "blue", missions),
        ]

    def tokens(self, kit: Kit) -> list[Token]:
        return [Token(colour[0].upper(), colour, kit.markers, diameter=14) for colour in BASES]


def _ship_of(play: Voyage, move: Move) -> int:
    return [player.colour for player in play.state.players].index(move.pawn)


def _move(play: Voyage, move: Move, stop: str) -> None:
    match play.state.step:
        case Teleporting():
            travel.teleport(play, stop)
        case Sending(rivals):
            travel.send(play, rivals, stop)
        case _:
            travel.fly(play, _ship_of(play, move), stop)


def _choose(play: Voyage, prompt: Prompt, chosen: str) -> None:
    seat = prompt.seat
    match prompt.key, play.state.step:
        case "starpath", Arriving(ship):
            play.emit("starpath.picked", seat, starpath=chosen)
            travel.arrive(play, ship, chosen)
        case "use-teleport", _:
            play.emit("teleport.readied", seat)
            play.state.step = Teleporting()
        case "keep-teleport", _:
            play.emit("teleport.kept", seat)
            play.state.step = AtHelm()
        case "draw" | "deal", _:
            stars.draw(play, chosen)
        case "claim", _:
            stars.claim(play, chosen)
        case "mission", _:
            orders.scan_mission(play, seat, chosen)
        case "declare", _ if chosen != DEAL:
            orders.declare(play, seat)
        case "declare" | "deal-missions", step:
            play.emit("missions.dealt", seat, reveals=True)
            turns.deal_missions(play, seat)
            if isinstance(step, Briefing):
                turns.finish_briefing(play)
            else:
                orders.review_missions(play, seat)
