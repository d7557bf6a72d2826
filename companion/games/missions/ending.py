"""What this game adds to its recap."""

from companion.engine.awards import Award

AWARDS = (
    Award("Star Charter", "star.discovered", "Discovered a star.", "Discovered {count} stars."),
    Award("Claim Jumper", "star.captured", "Took a star from a rival.", "Took {count} stars from rivals."),
    Award(
        "Ambassador",
        "civilization.visited",
        "Called on an Advanced Civilization.",
        "Called on Advanced Civilizations {count} times.",
    ),
    Award(
        "Survivor", "aliens.attacked", "Lived through Hostile Aliens.", "Lived through {count} alien attacks."
    ),
    Award("Flag Planter", "star.claimed", "Claimed a star.", "Claimed {count} stars."),
)
