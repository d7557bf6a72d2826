"""A day of strangers, with no host after the board has been named."""

import csv
import logging
from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import median

import pytest

from companion.games import Catalogue
from tests.features.convention.convention_table import HOST, SCREEN, Hall
from tests.games.pacing import seconds_for
from tests.support.served import any_answer

STEP = 2
# Nothing may stand still for longer than a quiet player is given, with two extensions.
MAX_STILLNESS = 3 * 60 + 2 * STEP
MAX_GAME = 26 * 60
# Arrivals an hour, for each twelfth of the day: lulls, and rushes that fill the waiting list.
TIDE = [25, 4, 40, 90, 10, 0, 30, 120, 15, 6, 45, 12]


@dataclass
class Visitor:
    name: str
    token: str
    arrived: float
    leaves: float
    wakes: float = 0.0
    played: bool = False
    busy_until: float = 0.0
    pondered: str = ""


class Day:
    def __init__(self, hall, seed):
        self.hall, self.chance = hall, Random(seed)
        self.visitors, self.counts, self.lengths, self.waits = [], Counter(), [], []
        self.awaited = set()

    def run(self, seconds):
        hall, chance = self.hall, self.chance
        opened = still_since = began = hall.now
        version, session = None, None
        cuts = [opened + seconds * share for share in (0.31, 0.64)]
        while hall.now < opened + seconds:
            if chance.random() < TIDE[int((hall.now - opened) / seconds * 12)] * STEP / 3600:
                self.arrive()
            for visitor in list(self.visitors):
                self.behave(visitor)
            hall.wait(STEP)
            if cuts and hall.now > cuts[0]:
                cuts.pop(0)
                hall.restart()
                hall.wall_offset += chance.choice([-1, 1]) * 86400 * 400
                still_since = hall.now
            view = hall.seen_by()
            stage = view["extensions"]["convention"]["stage"]
            assert not view["notice"]
            self.awaited = {view["seats"][each["seat"]]["name"] for each in view["waiting"]}
            if (view["version"], len(hall.convention.waiting_list.tickets)) != version:
                version, still_since = (view["version"], len(hall.convention.waiting_list.tickets)), hall.now
            assert hall.now - still_since <= MAX_STILLNESS, f"stuck in {stage}"
            playing = view["sitting"] if stage == "playing" else None
            if playing != session:
                if session:
                    self.counts["finished" if stage == "results" else "abandoned"] += 1
                    self.lengths += [hall.now - began] * (stage == "results")
                session, began = playing, hall.now
            assert not playing or hall.now - began <= MAX_GAME

    def arrive(self):
        hall, chance = self.hall, self.chance
        self.counts["arrivals"] += 1
        name, token = f"Cadet {self.counts['arrivals']}", SCREEN
        if chance.random() < 0.8:
            reply = hall.knock(name)
            token = reply.json.get("token")
        elif hall.stage == "attract":
            hall.roll(chance.randint(1, 6))
            name, reply = hall.waiting[0], None
        else:
            reply = hall.post("line", SCREEN, name=name)
        assert reply is None or reply.status_code in (200, 201, 409)
        if token:
            stay = chance.choice([20, 150, 400, 900, 1500, 2400])
            self.visitors.append(Visitor(name, token, hall.now, hall.now + stay))

    def behave(self, visitor):
        hall, chance = self.hall, self.chance
        if hall.now < visitor.busy_until or (hall.now < visitor.wakes and visitor.name not in self.awaited):
            return
        visitor.wakes = hall.now + chance.uniform(2, 9)
        view = hall.seen_by(visitor.token)
        if view is None or hall.now >= visitor.leaves:
            self.visitors.remove(visitor)
            self.counts["left in mid-turn"] += bool(view and view["prompts"])
            if view and visitor.token != SCREEN and chance.random() < 0.2:
                hall.post("/api/leave", visitor.token)
            return
        if chance.random() < 0.02:
            self.counts["reloads"] += 1
            assert hall.ask("GET", "/api/view", token=visitor.token).json == view
        if chance.random() < 0.008:
            visitor.busy_until = hall.now + 80
            return
        self.act(visitor, view)

    def ponders(self, visitor, game, prompt):
        """For the stated time, on average. One step has gone already, and the wait ends on another."""
        if visitor.pondered != prompt["id"]:
            seconds = seconds_for(game, prompt["key"], prompt["kind"], len(prompt.get("options", ())))
            visitor.pondered = prompt["id"]
            visitor.busy_until = self.hall.now + seconds - STEP - self.chance.uniform(0, STEP)
        return self.hall.now < visitor.busy_until

    def act(self, visitor, view):
        hall, chance, token = self.hall, self.chance, visitor.token
        facts = view["extensions"]["convention"]
        seat = next((seat["seat"] for seat in view["seats"] if seat["name"] == visitor.name), None)
        ticket = next((each["ticket"] for each in facts["line"] if each["name"] == visitor.name), None)
        own = [prompt for prompt in view["prompts"] if prompt["seat"] == seat]
        if own and not visitor.played:
            visitor.played = True
            self.waits.append(hall.now - visitor.arrived)
        if due := [prompt for prompt in own if prompt["required"]]:
            if self.ponders(visitor, view["game"], due[0]):
                return
            prompt = chance.choice(own if chance.random() < 0.1 else due)
            advice = hall.ask("GET", f"/api/hint?prompt={prompt['id']}", token=token).json
            if not advice["prompt"] or chance.random() < 0.2:
                advice = {"prompt": prompt["id"], "answer": any_answer(prompt, chance)}
            answer = (
                None
                if any(p["kind"] == "roll" for p in own if p["id"] == advice["prompt"])
                else advice["answer"]
            )
            assert hall.post("/api/actions", token, prompt=advice["prompt"], answer=answer).status_code == 200
        elif any(away["seat"] == seat for away in facts.get("away", [])):
            self.counts["returns"] += hall.post("back", token, seat=seat).status_code == 200
        elif any(call["ticket"] == ticket for call in facts["calls"]):
            assert hall.post("here", token, ticket=ticket).status_code == 200
            self.counts["take-overs" if facts["stage"] == "playing" else "calls answered"] += 1
        elif ticket and facts["stage"] == "lobby" and chance.random() < 0.2:
            hall.post("start", token)
        elif not ticket and seat is None and token != SCREEN and chance.random() < 0.03:
            hall.post("line", token, address=visitor.name)


def spend(folder, game, seconds, caplog):
    hall = Hall(folder)
    try:
        hall.arrange(game)
        day = Day(hall, seed=1)
        with caplog.at_level(logging.WARNING):
            day.run(seconds)
        assert not caplog.records
        hall.until(lambda: hall.stage == "attract" and not hall.facts["tidying"])
        hall.wait(700)
        assert hall.seen_by()["people"] == []
        assert len(hall.store.sessions(10)) == 1, "no game is left on the disk but the demonstration"
        rows = list(csv.DictReader(hall.ask("GET", "days/1.csv", token=HOST).text.splitlines()))
        assert len({row["game_number"] for row in rows}) >= day.counts["finished"] + day.counts["abandoned"]
        assert hall.convention.results.today == 1
        return day
    finally:
        hall.close()


@pytest.mark.parametrize("game", list(Catalogue()))
def test_half_an_hour_of_strangers_needs_no_host(tmp_path, game, caplog):
    day = spend(tmp_path, game, 1800, caplog)
    assert day.counts["finished"] + day.counts["abandoned"] >= 1
    assert day.waits


@pytest.mark.soak
@pytest.mark.parametrize("game", list(Catalogue()))
def test_twelve_hours_of_strangers_need_no_host(tmp_path, game, caplog):
    day = spend(tmp_path, game, 12 * 3600, caplog)
    print(f"\n{game}: {dict(day.counts)}, {len(day.waits)} played")
    print(f"game: median {median(day.lengths) / 60:.1f} min, longest {max(day.lengths) / 60:.1f} min")
    assert day.counts["finished"] >= 15
    for mishap in ("abandoned", "left in mid-turn", "reloads", "returns", "take-overs", "calls answered"):
        assert day.counts[mishap], mishap
