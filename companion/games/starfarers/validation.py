"""Why a board or a set of cards cannot be played, in words that say what to change."""

from collections import Counter
from collections.abc import Iterator

from companion.engine.game import Content
from companion.engine.plan import Fault, Plan, Sheet
from companion.games.starfarers.board import Adjacency, StarMap
from companion.games.starfarers.box import (
    ENDINGS,
    HAZARDS,
    HOME_STACKS,
    MAX_PARTS,
    RACES,
    RESOURCES,
    Box,
    Encounters,
    Friendships,
    is_hazard,
)

HOME_SITES = 12
Finding = tuple[str, list[str]]


def faults(files: Content) -> Iterator[Fault]:
    plan, box = Plan.model_validate(files["board"]), Box.model_validate(files["box"])
    sheet = plan.sheets[0]
    if len(plan.sheets) > 1:
        yield Fault("This game is played on one sheet. Delete the others.", plan.sheets[1].id)
    findings = list(_shape_faults(Adjacency(sheet))) or list(_play_faults(sheet, box))
    for text, spaces in findings:
        yield Fault(text, sheet.id, tuple(spaces))
    for text in _box_faults(box):
        yield Fault(text, file="box")
    for text in _twins(Friendships.model_validate(files["friendships"])):
        yield Fault(text, file="friendships")
    for text in _encounter_faults(Encounters.model_validate(files["encounters"])):
        yield Fault(text, file="encounters")


def _shape_faults(adjacency: Adjacency) -> Iterator[Finding]:
    neighbours = (
        ("sun", "planet", 3, "Put three planets round it."),
        ("sun", "site", 3, "Mark a colony site between each two of its planets."),
        ("planet", "sun", 1, "Mark the corner where its system's three planets meet as a sun."),
        ("site", "planet", 2, "Move it between two planets of a system, or make it a plain intersection."),
        ("site", "sun", 1, "Move it next to one sun, or make it a plain intersection."),
        ("post", "base", 1, "Move it to a corner of one base, or make it a plain intersection."),
    )
    for kind, other, wanted, fix in neighbours:
        for spot in adjacency.all(kind):
            if (count := len(adjacency.beside(spot, other))) != wanted:
                yield f'The {kind} "{spot.id}" is beside {count} {other}(s), not {wanted}. {fix}', [spot.id]
    for sun in adjacency.all("sun"):
        stacks = [planet.traits["stack"] for planet in adjacency.beside(sun, "planet")]
        if len({(stack in HOME_STACKS, stack == "tinted") for stack in stacks}) > 1:
            yield f'The system round "{sun.id}" mixes home, far or tinted planets. Make them alike.', [sun.id]
    bases = adjacency.all("base")
    for base in bases:
        if sorted(post.traits["number"] for post in adjacency.beside(base, "post")) != list("12345"):
            yield f'The base "{base.id}" needs post sites numbered 1 to 5 on its corners.', [base.id]
    for race, name in RACES.items():
        own = [base.id for base in bases if base.traits["race"] == race]
        if len(own) > 1 or (not own and race != "travelers"):
            yield f"The {name} have {len(own)} bases. Give them one.", own


def _play_faults(sheet: Sheet, box: Box) -> Iterator[Finding]:
    star_map = StarMap(sheet, large=True)
    homes = [name for name, site in star_map.sites.items() if site.home]
    if len(homes) != HOME_SITES:
        yield f"There are {len(homes)} home sites. Draw four home systems, which have {HOME_SITES}.", homes
        return
    reached = star_map.distances(homes[0])
    if lost := [space for space in star_map.lanes if space not in reached]:
        yield f'{len(lost)} intersection(s), such as "{lost[0]}", cannot be reached. Link them up.', lost
    for site, docks in star_map.docks.items():
        if not docks:
            yield f'The site "{site}" has no plain intersection beside it for new ships. Link one.', [site]
    small = StarMap(sheet, large=False)
    if len(small.sites) == HOME_SITES:
        yield "There is no far system for three or four players. Add some, with dotted planets.", []
    for resource in RESOURCES:
        if all(planet.resource != resource for planet in small.planets):
            yield f"No planet produces {resource}. Change one so that it does.", []
    for stack, tokens in box.tokens.model_dump().items():
        planets = [planet.id for planet in star_map.planets if planet.stack == stack]
        if len(planets) > len(tokens):
            yield (
                f"{len(planets)} planets share {len(tokens)} {stack} tokens. Change a planet, or add tokens.",
                planets,
            )
    for trait, players, colonies in (("four", 4, 2), ("six", 6, 1)):
        marks = {s: mark for s in star_map.sites if (mark := star_map.adjacency.spots[s].traits.get(trait))}
        wanted = [mark for n in range(1, players + 1) for mark in [str(n)] * colonies + [f"{n} port"]]
        if marks and (sorted(marks.values()) != sorted(wanted) or marks.keys() != set(homes)):
            text = f"The beginners' set-up for {players} must give each player {colonies} home colony site(s)"
            yield f"{text} and a spaceport. Correct the marks, or clear them all.", list(marks)


def _box_faults(box: Box) -> Iterator[str]:
    stacks: dict[str, list[str]] = box.tokens.model_dump()
    for name in (*HOME_STACKS, "reserve", "tinted_reserve"):
        if any(map(is_hazard, stacks[name])):
            yield f"tokens.{name}: only far planets can hide a hazard. Use numbers here."
    hazards = {name: list(filter(is_hazard, stack)) for name, stack in stacks.items()}
    for token in sorted({token for stack in hazards.values() for token in stack}):
        kind, strength = token.split()
        if int(strength) > (most := MAX_PARTS[HAZARDS[kind][1]]):
            yield f'tokens: nobody could ever win "{token}". Make it {most} or less.'
    total, spares = sum(map(len, hazards.values())), len(box.tokens.reserve)
    if total - len(hazards["tinted"]) > spares or total > spares + len(box.tokens.tinted_reserve):
        yield "tokens.reserve: there are more hazards than tokens to replace them. Add reserve tokens."
    if len({ball.colour for ball in box.balls}) < len({(b.colour, b.value, b.encounter) for b in box.balls}):
        yield "balls: two balls of one colour differ. Make them alike, or rename one."


def _twins(deck: Friendships | Encounters) -> Iterator[str]:
    for name, count in Counter(card.id for card in deck.cards).items():
        if count > 1:
            yield f'Two cards are called "{name}". Rename one.'


def _encounter_faults(deck: Encounters) -> Iterator[str]:
    yield from _twins(deck)
    for kind in ENDINGS:
        if kind not in deck.openings:
            yield f'openings: "{kind}" is missing. Add its text.'
    for card in deck.cards:
        if card.endings.keys() != set(ENDINGS[card.kind]):
            yield f'The card "{card.id}" needs exactly these endings: {", ".join(ENDINGS[card.kind])}.'
    if all(any(outcome.again for outcome in card.endings.values()) for card in deck.cards):
        yield "Every card can lead to another, so an encounter might never end. Add one that does not."
