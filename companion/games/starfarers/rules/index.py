"""The rule for each step of a turn. Every chapter lists its own at its end."""

from companion.engine.steps import Rules
from companion.games.starfarers.rules import (
    building,
    contests,
    diplomacy,
    encounter_deck,
    encounters,
    exploring,
    flight,
    founding,
    mother_ship,
    production,
    rewards,
    routing,
    setup,
    shipyard,
)

RULES: Rules = (
    setup.RULES | production.RULES | building.RULES | shipyard.RULES | mother_ship.RULES
    | encounter_deck.RULES | encounters.RULES | contests.RULES | rewards.RULES
    | flight.RULES | routing.RULES | exploring.RULES | founding.RULES | diplomacy.RULES
)  # fmt: skip
