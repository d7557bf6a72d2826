"""A Pico that watches readers, magnet sensors and buttons, and tells the Pi over USB."""

import time

from buttons import Button
from link import SerialLink, UsbSerial
from machine import SPI, Pin
from magnets import MagnetChain
from readers import Reader

READER_SCK, READER_MOSI, READER_MISO = 18, 19, 16
READER_SELECTS = (2, 3, 4, 5, 6, 7, 8, 9)
CHAIN_CLOCK, CHAIN_UNUSED, CHAIN_DATA, CHAIN_LOAD = 10, 11, 12, 13
BUTTONS = (("roll", 20), ("next", 21), ("confirm", 22))
# Also the least time that a lone reader's antenna is off, in which halted tags lose power.
REST_MS = 5


def run(settings: dict) -> None:
    link = SerialLink(UsbSerial(), "hub 1")
    readers = _readers(settings["readers"], link)
    chains = [_magnets(settings["magnets"], link)] if settings["magnets"] else []
    buttons = [Button(name, Pin(pin, Pin.IN, Pin.PULL_UP), link) for name, pin in BUTTONS]
    turn = 0
    while True:
        # One reader a round, so that one antenna is on at a time and buttons never wait long.
        if readers:
            turn = (turn + 1) % len(readers)
            readers[turn].poll()
        for part in chains + buttons:
            part.poll()
        if ["SYNC"] in link.poll():
            link.send_state([line for part in readers + chains for line in part.state()])
        time.sleep_ms(REST_MS)


def _readers(names: list[str], link: SerialLink) -> list[Reader]:
    # Every select goes high first: a reader whose select floats would talk over the others.
    selects = [Pin(pin, Pin.OUT, value=1) for pin in READER_SELECTS]
    bus = SPI(0, baudrate=1_000_000, sck=Pin(READER_SCK), mosi=Pin(READER_MOSI), miso=Pin(READER_MISO))
    return [Reader(name, bus, selects[n], READER_SELECTS[n], link) for n, name in enumerate(names)]


def _magnets(count: int, link: SerialLink) -> MagnetChain:
    # A 74HC165 shifts on the rising edge, so the clock idles high and bits are read on the falling one.
    bus = SPI(
        1,
        baudrate=250_000,
        polarity=1,
        phase=0,
        sck=Pin(CHAIN_CLOCK),
        mosi=Pin(CHAIN_UNUSED),
        miso=Pin(CHAIN_DATA),
    )
    return MagnetChain(count, bus, Pin(CHAIN_LOAD, Pin.OUT, value=1), link)
