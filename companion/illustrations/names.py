"""Which picture a card gets. This module draws nothing, so that views can use it cheaply."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32


class Palette(NamedTuple):
    tones: tuple[str, ...]
    """From the night to the highlights."""
    accent: str


PALETTES = {
    "dusk": Palette(("#150f35", "#5b2a86", "#e2588b", "#ffe0ae"), "#4fd8c8"),
    "ember": Palette(("#1f0a1c", "#7a1c3a", "#f0642f", "#ffe6ab"), "#58c4f5"),
    "ocean": Palette(("#06132e", "#124a86", "#2fb0d8", "#e6fbff"), "#ffa93d"),
    "jade": Palette(("#04191f", "#0d5a55", "#4cc38a", "#f3ffcf"), "#ff8160"),
    "gold": Palette(("#1a1230", "#6d3b52", "#e89a3c", "#fff3c4"), "#4dbbea"),
}

# For a subject with none of the words below. The choice among them is arbitrary, so it hints at nothing.
SCENERY = (
    *("ringed-world", "moonrise", "comet", "arches", "asteroids", "galaxy", "cruiser"),
    *("outpost", "nebula", "pulsar", "city", "freighter", "observatory"),
)

# The first motif with a word in the subject wins. A motif shows only what its words already say.
WORDS = {
    "black-hole": "black-hole singularity",
    "red-giant": "red-giant",
    "white-dwarf": "white-dwarf",
    "neutron-star": "neutron",
    "pulsar": "pulsar",
    "nebula": "nebula cloud",
    "crystals": "crystal gem mineral geology",
    "living-world": "earth world geography country travel",
    "derelict": "derelict wreck relic",
    "outpost": "outpost station colony base",
    "wormhole": "wormhole mirror parallel crossover threshold",
    "hourglass": "time timeless yesterday tomorrow year day past future forever",
    "raider": "war battle battlefield enemy siege arms warrior pirate hostile wrath terror",
    "cruiser": "ship starship uss voyage journey flight flyer",
    "machine": "computer machine technology robot engineering invention",
    "laboratory": "science chemistry physics doctor medicine math mathematics",
    "garden": "nature animal plant biology paradise eden garden food drink",
    "theatre": "film movie cinema television tv entertainment theatre art music",
    "trophy": "sport game leisure arena olympic football",
    "hall": "history law court politics mythology god king",
    "city": "city civilization civilisation capital",
    "book": "book literature author language word knowledge quiz trivia",
    "observatory": "astronomy space",
}

# Every other motif may be in any palette.
_OWN_PALETTES = {"red-giant": "ember", "white-dwarf": "ocean", "living-world": "ocean", "black-hole": "gold"}


@lru_cache(maxsize=1024)
def for_subject(subject: str) -> str:
    """It is given nothing but the subject, so it can tell nothing that the subject does not."""
    words = re.findall(r"\w+", subject.casefold())
    phrase = f"-{'-'.join(words)}-"
    # Python's own hash differs from run to run, and a card must match the one that was printed.
    scene, palette = divmod(crc32(phrase.encode(errors="replace")), len(PALETTES))
    named = (
        motif
        for motif, keys in WORDS.items()
        if any(f"-{key}-" in phrase or f"-{key}s-" in phrase for key in keys.split())
    )
    motif = next(named, SCENERY[scene % len(SCENERY)])
    return f"{motif}-{_OWN_PALETTES.get(motif, list(PALETTES)[palette])}"


def for_question(subject: str, deck_title: str, topic: str) -> str:
    """An imported card with no subject bears its deck's title. Its topic then stands in."""
    return for_subject(topic if topic and subject in ("", deck_title) else subject)
