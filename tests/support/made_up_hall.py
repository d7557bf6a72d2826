"""What a hall of tables would publish, for trying the hall's pages without the tables."""

from random import Random

from msgspec import json

from companion.engine.colours import COLOURS
from companion.features.broker.messages import Credit, Problem, PublishedSeat, TableResults, TableState

TITLES = ("Star Trek Trivia Game", "Starfarers of Catan", "Game of the Goose")
NAMES = ("Navigator", "Helm", "WWWWWWWWWWWWWWWW", "Ops", "<b>Comms</b>", "Science", "Штурман", "Security")


def publish_tables(client, count):
    """Table 1 is full, Table 2 is ready, and Table 3 has a device down. Each ninth is offline."""
    generator = Random(1)
    for number in range(1, count + 1):
        players = zip(generator.sample(NAMES, 4), COLOURS, strict=False)
        seats = [PublishedSeat(name, colour, points=generator.randrange(12)) for name, colour in players]
        free = 4 if number == 2 else int(number % 5 == 0)
        state = TableState(
            f"id{number}",
            f"Table {number}",
            f"http://table-{number}.test:8000",
            convention=True,
            stage="attract" if number == 2 else "playing",
            title=TITLES[number % 3],
            seats=[] if number == 2 else seats,
            turn=number % 4,
            free=free,
            waiting=0 if free else number % 4,
            wait=0 if free else 3 + number % 11,
            problems=[Problem("device", "Not working: pad. Check the plugs.")] * (number == 3),
        )
        credits = [Credit(f"g{number}", seat.name, seat is seats[0], seat.points) for seat in seats]
        for leaf, payload in (
            ("status", b"online" if number % 9 else b"offline"),
            ("state", json.encode(state)),
            ("results", json.encode(TableResults(state.id, 1, 1, credits))),
        ):
            client.publish(f"tabletop/Table-{number}/{leaf}", payload)
