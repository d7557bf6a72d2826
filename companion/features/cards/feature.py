"""From a code, a link or a tag to the answer of a prompt that asks for a card.

A refusal depends only on public facts, the card in the scanner's hand, and the scanner's own scans.
"""

from contextlib import suppress

from msgspec import Struct

from companion.devices.events import DeviceEvent, Tapped
from companion.devices.uids import spellings
from companion.engine.play import Event
from companion.engine.prompts import Prompt
from companion.errors import ConflictError, UserError
from companion.features.cards.enrolment import CardName, Enrolment, Mark
from companion.printing.codes import card_code, code_in, is_sticker
from companion.table import Feature, Session, Table, Viewer

CLAIM_SECONDS = 30.0
ENROL_SECONDS = 120.0
NOT_A_CODE = "That is not a card's code. A code is eight letters and digits, printed beside the QR code."


class CardIndex(Struct, frozen=True):
    """The cards of the game in play."""

    titles: dict[str, str]
    by_code: dict[str, CardName]

    @classmethod
    def of(cls, session: Session) -> "CardIndex":
        game, decks = session.game.id, session.game.card_decks(session.play.kit)
        names = [CardName(game, deck.id, card.id) for deck in decks for card in deck.cards]
        names += [CardName(game, deck.id, card) for deck in decks for card in deck.retired]
        return cls(
            {deck.id: deck.title for deck in decks}, {card_code(game, n.deck, n.card): n for n in names}
        )


class ScannerView(Struct):
    reader: bool
    """Some of this game's cards have tags."""
    shared: bool
    """More than one seat may draw, so a scan has to be claimed."""
    claimant: int | None


class CardScanner(Feature):
    """Answers a prompt for a real card when its code or tag is scanned."""

    name = "cards"

    def __init__(self, table: Table, enrolment: Enrolment) -> None:
        self.enrolment = enrolment
        self.enrolling: CardName | None = None
        """The card that the next tag on the table's reader is stuck to."""
        self.enrolled: CardName | None = None
        self.refusal = ""
        self._table = table
        self._index: CardIndex | None = None
        self._last_scanned: dict[Viewer | None, CardName] = {}
        self._claimant: int | None = None
        self._claim_ends = self._enrol_ends = 0.0

    # Phones and the table screen

    def scan(self, viewer: Viewer, scanned: str, prompt_id: str = "") -> None:
        if (code := code_in(scanned)) is None:
            raise UserError(NOT_A_CODE)
        if is_sticker(code):
            card = self.enrolment.marks().get(Mark("sticker", code))
            if card is None:
                raise UserError("That sticker is not enrolled. The host can enrol it on the Print page.")
        else:
            card = self._cards().by_code.get(code)
        self._play(viewer, card, self._asked_of(viewer, prompt_id))

    def check_turn(self, viewer: Viewer, prompt_id: str = "") -> None:
        if not self._asked_of(viewer, prompt_id):
            raise self._out_of_turn()

    def claim_reader(self, viewer: Viewer, prompt_id: str) -> None:
        """The next cards on the table's reader are this prompt's seat's."""
        self.check_turn(viewer, prompt_id)
        self._claim(self._asked_of(viewer, prompt_id)[0].seat)

    def _asked_of(self, viewer: Viewer, prompt_id: str) -> list[Prompt]:
        actions = self._table.as_viewer(viewer)
        if prompt_id:
            return [prompt for prompt in [actions.prompt(prompt_id)] if prompt.deck]
        return [prompt for prompt in self._asking() if prompt.seat in actions.seats()]

    def _asking(self) -> list[Prompt]:
        return [prompt for prompt in self._table.running().open.values() if prompt.deck]

    def _cards(self) -> CardIndex:
        self._index = self._index or CardIndex.of(self._table.running())
        return self._index

    def _play(self, scanner: Viewer | None, card: CardName | None, asking: list[Prompt]) -> None:
        """`scanner` is None for the table's reader, whose refusals everyone sees."""
        session, titles = self._table.running(), self._cards().titles
        if not asking:
            if card and self._last_scanned.get(scanner) == card:
                raise ConflictError("That card has been scanned already. Nothing has changed.")
            raise self._out_of_turn()
        wanted = " or ".join(dict.fromkeys(f"“{titles.get(p.deck, p.deck)}”" for p in asking))
        if card is None or card.game != session.game.id or card.deck not in titles:
            raise UserError(f"That card is not in this game's decks. Check the code, or draw from {wanted}.")
        fitting = [prompt for prompt in asking if prompt.deck == card.deck]
        if not fitting:
            whence = f"“{titles[card.deck]}”" if scanner else "another deck"
            raise UserError(f"That card is from {whence}. Put it back, and draw from {wanted}.")
        if len({prompt.seat for prompt in fitting}) > 1:
            how = "Open that player's question and type its code" if scanner else "Tap your pawn first"
            raise UserError(f"Several players are drawing. Whose card is it? {how}.")
        self._table.game.act(fitting[0], card.card)
        self._last_scanned[scanner] = card

    def _out_of_turn(self) -> ConflictError:
        session = self._table.running()
        drawing = sorted({prompt.seat for prompt in self._asking() if prompt.required})
        if drawing:
            names = " and ".join(map(session.play.name, drawing))
            return ConflictError(f"It is for {names} to scan a card now, not you. Nothing has changed.")
        return ConflictError("Nobody needs to draw a card just now. Nothing has changed.")

    # The table's reader

    def on_device_event(self, event: DeviceEvent) -> DeviceEvent | None:
        if not isinstance(event, Tapped):
            return event
        pawn = self._table.hardware.pawn_of(event.uid)
        if self.enrolling:
            self._enrol_tag(self.enrolling, event.uid, pawn)
            return None
        if self._table.session is None:
            return event
        asking = self._asking()
        if pawn:
            owner = self._table.sensors.expected.pawns.get(pawn)
            if owner and any(prompt.seat == owner.seat and prompt.required for prompt in asking):
                self._claim(owner.seat)
            return event
        card = self._card_with(event.uid)
        if card is None and asking:
            raise UserError("That tag is on no enrolled card. The host can enrol it on the Print page.")
        if card is None:
            return event
        claimed = [prompt for prompt in asking if prompt.seat == self._claimant]
        self._play(None, card, claimed or asking)
        if claimed and self._claimant is not None:
            self._claim(self._claimant)
        return None

    def _claim(self, seat: int) -> None:
        self._claimant, self._claim_ends = seat, self._table.clock() + CLAIM_SECONDS

    def await_tag(self, card: CardName | None) -> None:
        self.enrolling, self.enrolled, self.refusal = card, None, ""
        self._enrol_ends = self._table.clock() + ENROL_SECONDS

    def is_on_a_card(self, uid: str) -> bool:
        return self._card_with(uid) is not None

    def _card_with(self, uid: str) -> CardName | None:
        marks = self.enrolment.marks()
        return next(filter(None, (marks.get(Mark("tag", known)) for known in spellings(uid))), None)

    def enrol_sticker(self, card: CardName, sticker: str) -> None:
        code = code_in(sticker)
        if code is None:
            raise UserError('That is not a sticker\'s code. Copy it from the sticker, as in "SACD-EFHJ".')
        if not is_sticker(code):
            raise UserError(
                "That code belongs to a card already. Use a spare sticker, whose code starts with S."
            )
        self.enrolment.add(Mark("sticker", code), card)

    def enrolment_status(self) -> dict[str, object]:
        marks = [{"mark": mark, "card": card} for mark, card in self.enrolment.marks().items()]
        return {"marks": marks, "waiting": self.enrolling, "done": self.enrolled, "refusal": self.refusal}

    def _enrol_tag(self, card: CardName, uid: str, pawn: str | None) -> None:
        try:
            if pawn:
                raise UserError(f'That tag is the pawn "{pawn}". Tap the one on the card.')
            self.enrolment.add(Mark("tag", uid), card)
        except UserError as error:
            self.refusal = str(error)
        else:
            self.enrolling, self.enrolled, self.refusal = None, card, ""

    # The table's loop

    def on_game_switched(self) -> None:
        self._index, self._last_scanned, self._claimant = None, {}, None

    def on_change(self, events: list[Event]) -> None:
        if self._claimant is not None and all(p.seat != self._claimant for p in self._asking()):
            self._claimant = None

    def tick(self, now: float) -> float | None:
        if self.enrolling and now >= self._enrol_ends:
            self.enrolling = None
        if self._claimant is not None and now >= self._claim_ends:
            self._claimant = None
        ends = [self._enrol_ends] * bool(self.enrolling) + [self._claim_ends] * (self._claimant is not None)
        return min(ends, default=None)

    def view(self) -> ScannerView | None:
        session = self._table.session
        drawing = {p.seat for p in self._asking() if p.required or not p.secret} if session else set()
        if not session or not drawing:
            return None
        tagged = False
        with suppress(UserError):
            marks = self.enrolment.marks().items()
            tagged = any(mark.kind == "tag" and card.game == session.game.id for mark, card in marks)
        return ScannerView(tagged, len(drawing) > 1, self._claimant)
