"""What every data game adds to its recap. An award whose event a game never has is never given."""

from companion.engine.awards import Award

AWARDS = (
    Award("Hero", "test.passed", "Passed a test.", "Passed {count} tests."),
    Award("High Flyer", "jump.ahead", "Found a short cut.", "Found {count} short cuts."),
    Award(
        "Never Say Die", "jump.back", "Fell back, and kept going.", "Fell back {count} times, and kept going."
    ),
    Award("Light Fingers", "counter.stolen", "Robbed a rival.", "Robbed rivals {count} times."),
    Award("Bulldozer", "pawn.sent-back", "Sent a rival back.", "Sent rivals back {count} times.", to="by"),
    Award("Escape Artist", "pawn.freed", "Got out of a trap.", "Got out of {count} traps."),
    Award("Card Sharp", "card.played", "Played a card.", "Played {count} cards."),
)
