"""The MFRC522 reader and the ISO 14443 A tags in its field, over one SPI transfer function."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

COMMAND, IRQ, ERROR, FIFO, FIFO_LEVEL, FRAMING, COLLISION = 0x01, 0x04, 0x06, 0x09, 0x0A, 0x0D, 0x0E
MODE, TX_CONTROL, TX_ASK = 0x11, 0x14, 0x15
TIMER_MODE, PRESCALER, RELOAD_HIGH, RELOAD_LOW, VERSION = 0x2A, 0x2B, 0x2C, 0x2D, 0x37
IDLE, TRANSCEIVE, SOFT_RESET = 0x00, 0x0C, 0x0F
REQA, CASCADE_TAG, SELECT_LEVELS = 0x26, 0x88, (0x93, 0x95, 0x97)

# The timer ticks every 25 microseconds. Tags answer within 0.1 ms, so 2 ms of silence is no tag.
TICK_25_US = 0xA9
SETTINGS = (
    (TIMER_MODE, 0x80),
    (PRESCALER, TICK_25_US),
    (RELOAD_HIGH, 0),
    (RELOAD_LOW, 80),
    (TX_ASK, 0x40),
    (MODE, 0x3D),
    (COLLISION, 0x00),  # Bits after a collision read as zero.
)
MAX_TAGS = 6
POWER_UP_MS = 5


class NoResponseError(Exception):
    """The chip itself does not answer."""


class GarbledReplyError(Exception):
    """Something is in the field, but its answer made no sense."""


def with_crc(frame: bytes) -> bytes:
    crc = 0x6363
    for byte in frame:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ 0x8408 if crc & 1 else crc >> 1
    return frame + bytes((crc & 0xFF, crc >> 8))


HALT = with_crc(b"\x50\x00")


class Mfrc522:
    def __init__(self, transfer: "Callable[[bytes], bytes]", sleep_ms: "Callable[[int], None]") -> None:
        self._transfer, self._sleep_ms = transfer, sleep_ms
        self._started = False

    def scan(self) -> tuple[list[str], bool]:
        """The uids in the field, and whether that is surely all of them. Raises NoResponseError.

        The antenna is on only meanwhile: neighbours then cannot disturb each other, and halted tags wake.
        """
        # A dip in its supply resets the chip without a word.
        if not self._started or self._read(PRESCALER) != TICK_25_US:
            self._start()
        uids: list[str] = []
        self._write(TX_CONTROL, 0x83)
        try:
            self._sleep_ms(POWER_UP_MS)
            while len(uids) < MAX_TAGS and self._exchange(bytes((REQA,)), last_bits=7):
                uid = "".join([f"{byte:02X}" for byte in self._select()])
                if uid in uids:
                    break
                uids.append(uid)
                self._exchange(HALT)
        except GarbledReplyError:
            return uids, False
        finally:
            self._write(TX_CONTROL, 0x80)
        return uids, True

    def _start(self) -> None:
        self._started = False
        # Clones give all sorts of versions, but an open or shorted line gives these two.
        if self._read(VERSION) in (0x00, 0xFF):
            raise NoResponseError
        self._write(COMMAND, SOFT_RESET)
        self._sleep_ms(50)
        for register, value in SETTINGS:
            self._write(register, value)
        if self._read(PRESCALER) != TICK_25_US:
            raise NoResponseError
        self._started = True

    def _select(self) -> bytes:
        uid = b""
        for level in SELECT_LEVELS:
            part = self._anticollision(level)
            answer = self._exchange(with_crc(bytes((level, 0x70)) + part))
            if answer is None or len(answer[0]) != 3:
                raise GarbledReplyError
            sak, collided = answer
            if not collided and with_crc(sak[:1]) != sak:
                raise GarbledReplyError
            if part[0] != CASCADE_TAG:
                return uid + part[:4]
            uid += part[1:4]
        raise GarbledReplyError

    def _anticollision(self, level: int) -> bytes:
        """Four bytes of one tag's uid and their check byte, found by naming ever more of its bits."""
        part, known, guessed = bytearray(5), 0, False
        for _ in range(80):
            whole, odd = known // 8, known % 8
            frame = bytes((level, (2 + whole) << 4 | odd)) + bytes(part[: (known + 7) // 8])
            answer = self._exchange(frame, last_bits=odd, first_bit=odd)
            if answer is None:
                if not guessed:
                    raise GarbledReplyError
                part[(known - 1) // 8] ^= 1 << (known - 1) % 8
                guessed = False
                continue
            reply, collided = answer
            if len(reply) > 5 - whole:
                raise GarbledReplyError
            for offset, byte in enumerate(reply):
                part[whole + offset] |= byte & (0xFF << odd if offset == 0 else 0xFF)
            if not collided:
                if len(reply) != 5 - whole or part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
                    raise GarbledReplyError
                return bytes(part)
            # Every bit up to the last 1 came no later than the collision, so some tag has them all.
            ones = [bit for bit in range(known, 32) if part[bit // 8] >> bit % 8 & 1]
            guessed = not ones
            if known >= 32:
                raise GarbledReplyError
            if guessed:
                part[known // 8] |= 1 << known % 8
            known = ones[-1] + 1 if ones else known + 1
        raise GarbledReplyError

    def _exchange(self, frame: bytes, last_bits: int = 0, first_bit: int = 0) -> "tuple[bytes, bool] | None":
        """The reply and whether several tags collided in it, or None if no tag answered."""
        framing = first_bit << 4 | last_bits
        self._write(COMMAND, IDLE)
        self._write(IRQ, 0x7F)
        self._write(FIFO_LEVEL, 0x80)
        self._transfer(bytes((FIFO << 1,)) + frame)
        self._write(FRAMING, framing)
        self._write(COMMAND, TRANSCEIVE)
        self._write(FRAMING, 0x80 | framing)
        for _ in range(25):
            irq = self._read(IRQ)
            if irq == 0xFF:
                break
            if irq & 0x30:
                return self._reply()
            if irq & 0x01:
                return None
            self._sleep_ms(1)
        self._started = False
        raise NoResponseError

    def _reply(self) -> tuple[bytes, bool]:
        errors, length = self._read(ERROR), self._read(FIFO_LEVEL)
        collided = bool(errors & 0x08)
        if length > 5 or (errors & 0x13 and not collided):
            raise GarbledReplyError
        return bytes(self._transfer(bytes((0x80 | FIFO << 1,)) * length + b"\x00")[1:]), collided

    def _read(self, register: int) -> int:
        return self._transfer(bytes((0x80 | register << 1, 0)))[1]

    def _write(self, register: int, value: int) -> None:
        self._transfer(bytes((register << 1, value)))
