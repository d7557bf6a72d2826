"""What this game adds to its recap."""

from companion.engine.awards import Award

AWARDS = (
    Award("Diplomat", "post.founded", "Founded a trading post.", "Founded {count} trading posts."),
    Award("Pioneer", "colony.founded", "Founded a colony.", "Founded {count} colonies."),
    Award("Trailblazer", "hazard.won", "Tamed a dangerous planet.", "Tamed {count} dangerous planets."),
    Award("Merchant", "offer.accepted", "Struck a deal.", "Struck {count} deals.", to="maker"),
    Award(
        "Daredevil",
        "encounter.decided",
        "Made the bold choice in an encounter.",
        "Made the bold choice in {count} encounters.",
        where={"choice": "bold"},
    ),
    Award("Shipwright", "expansion.fitted", "Fitted an expansion.", "Fitted {count} expansions."),
    Award("Scout", "planet.explored", "Explored a planet.", "Explored {count} planets."),
)
