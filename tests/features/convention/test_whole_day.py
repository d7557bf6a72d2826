"""A day of strangers, with no host after the board has been named."""

import csv
import logging
from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import median

import pytest

from companion.games import Catalogue
from tests.features.convention.convention_table import HOST, SCREEN, ConventionTable
from tests.games.pacing import seconds_for
from tests.support.served import any_answer

STEP = 2
# Nothing may stand still for longer than a quiet player is given, with two extensions.
MAX_STILLNESS = 3 * 60 + 2 * STEP
MAX_GAME = 26 * 60
# Arrivals an hour, for each twelfth of the day: lulls, and rushes that fill the waiting list.
ARRIVALS = [25, 4, 40, 90, 10, 0, 30, 120, 15, 6, 45, 12]


@dataclass
class Visitor:
    name: str
    token: str
    arrived: float
    leaves: float
    wakes: float = 0.0
    played: bool = False
    busy_until: float = 0.0
    thinking_about: str = ""


class SimulatedDay:
    def __init__(self, table, seed):
        self.table, self.chance = table, Random(seed)
        self.visitors, self.counts, self.lengths, self.waits = [], Counter(), [], []
        self.awaited = set()

    def run(self, seconds):
        table, chance = self.table, self.chance
        opened = still_since = began = table.now
        version, session = None, None
        cuts = [opened + seconds * share for share in (0.31, 0.64)]
        while table.now < opened + seconds:
            if chance.random() < ARRIVALS[int((table.now - opened) / seconds * 12)] * STEP / 3600:
                self.arrive()
            for visitor in list(self.visitors):
                self.behave(visitor)
            table.wait(STEP)
            if cuts and table.now > cuts[0]:
                cuts.pop(0)
                table.restart()
                table.wall_offset += chance.choice([-1, 1]) * 86400 * 400
                still_since = table.now
            view = table.seen_by()
            stage = view["extensions"]["convention"]["stage"]
            assert not view["notice"]
            self.awaited = {view["seats"][each["seat"]]["name"] for each in view["waiting"]}
            if (view["version"], len(table.convention.waiting_list.tickets)) != version:
                version, still_since = (
                    (view["version"], len(table.convention.waiting_list.tickets)),
                    table.now,
                )
            assert table.now - still_since <= MAX_STILLNESS, f"stuck in {stage}"
            playing = view["sitting"] if stage == "playing" else None
            if playing != session:
                if session:
                    self.counts["finished" if stage == "results" else "abandoned"] += 1
                    self.lengths += [table.now - began] * (stage == "results")
                session, began = playing, table.now
            assert not playing or table.now - began <= MAX_GAME

    def arrive(self):
        table, chance = self.table, self.chance
        self.counts["arrivals"] += 1
        name, token = f"Cadet {self.counts['arrivals']}", SCREEN
        if chance.random() < 0.8:
            reply = table.try_to_join(name)
            token = reply.json.get("token")
        elif table.stage == "attract":
            table.roll(chance.randint(1, 6))
            name, reply = table.waiting[0], None
        else:
            reply = table.post("line", SCREEN, name=name)
        assert reply is None or reply.status_code in (200, 201, 409)
        if token:
            stay = chance.choice([20, 150, 400, 900, 1500, 2400])
            self.visitors.append(Visitor(name, token, table.now, table.now + stay))

    def behave(self, visitor):
        table, chance = self.table, self.chance
        if table.now < visitor.busy_until or (table.now < visitor.wakes and visitor.name not in self.awaited):
            return
        visitor.wakes = table.now + chance.uniform(2, 9)
        view = table.seen_by(visitor.token)
        if view is None or table.now >= visitor.leaves:
            self.visitors.remove(visitor)
            self.counts["left in mid-turn"] += bool(view and view["prompts"])
            if view and visitor.token != SCREEN and chance.random() < 0.2:
                table.post("/api/leave", visitor.token)
            return
        if chance.random() < 0.02:
            self.counts["reloads"] += 1
            assert table.ask("GET", "/api/view", token=visitor.token).json == view
        if chance.random() < 0.008:
            visitor.busy_until = table.now + 80
            return
        self.act(visitor, view)

    def is_thinking(self, visitor, game, prompt):
        """For the stated time, on average. One step has gone already, and the wait ends on another."""
        if visitor.thinking_about != prompt["id"]:
            seconds = seconds_for(game, prompt["key"], prompt["kind"], len(prompt.get("options", ())))
            visitor.thinking_about = prompt["id"]
            visitor.busy_until = self.table.now + seconds - STEP - self.chance.uniform(0, STEP)
        return self.table.now < visitor.busy_until

    def act(self, visitor, view):
        table, chance, token = self.table, self.chance, visitor.token
        facts = view["extensions"]["convention"]
        seat = next((seat["seat"] for seat in view["seats"] if seat["name"] == visitor.name), None)
        ticket = next((each["ticket"] for each in facts["line"] if each["name"] == visitor.name), None)
        own = [prompt for prompt in view["prompts"] if prompt["seat"] == seat]
        if own and not visitor.played:
            visitor.played = True
            self.waits.append(table.now - visitor.arrived)
        if due := [prompt for prompt in own if prompt["required"]]:
            if self.is_thinking(visitor, view["game"], due[0]):
                return
            prompt = chance.choice(own if chance.random() < 0.1 else due)
            advice = table.ask("GET", f"/api/hint?prompt={prompt['id']}", token=token).json
            if not advice["prompt"] or chance.random() < 0.2:
                advice = {"prompt": prompt["id"], "answer": any_answer(prompt, chance)}
            answer = (
                None
                if any(p["kind"] == "roll" for p in own if p["id"] == advice["prompt"])
                else advice["answer"]
            )
            assert (
                table.post("/api/actions", token, prompt=advice["prompt"], answer=answer).status_code == 200
            )
        elif any(away["seat"] == seat for away in facts.get("away", [])):
            self.counts["returns"] += table.post("back", token, seat=seat).status_code == 200
        elif any(call["ticket"] == ticket for call in facts["calls"]):
            assert table.post("here", token, ticket=ticket).status_code == 200
            self.counts["take-overs" if facts["stage"] == "playing" else "calls answered"] += 1
        elif ticket and facts["stage"] == "lobby" and chance.random() < 0.2:
            table.post("start", token)
        elif not ticket and seat is None and token != SCREEN and chance.random() < 0.03:
            table.post("line", token, address=visitor.name)


def simulate_day(folder, game, seconds, caplog):
    table = ConventionTable(folder)
    try:
        table.configure(game)
        day = SimulatedDay(table, seed=1)
        with caplog.at_level(logging.WARNING):
            day.run(seconds)
        assert not caplog.records
        table.until(lambda: table.stage == "attract" and not table.shown["tidying"])
        table.wait(700)
        assert table.seen_by()["people"] == []
        assert len(table.store.sessions(10)) == 1, "no game is left on the disk but the demonstration"
        rows = list(csv.DictReader(table.ask("GET", "days/1.csv", token=HOST).text.splitlines()))
        assert len({row["game_number"] for row in rows}) >= day.counts["finished"] + day.counts["abandoned"]
        assert table.convention.results.today == 1
        return day
    finally:
        table.close()


# The data games share one interpreter. The soak run below plays them all.
@pytest.mark.parametrize("game", ["missions", "starfarers", "trivia", "quest"])
def test_half_an_hour_of_strangers_needs_no_host(tmp_path, game, caplog):
    day = simulate_day(tmp_path, game, 1800, caplog)
    assert day.counts["finished"] + day.counts["abandoned"] >= 1
    assert day.waits


@pytest.mark.soak
@pytest.mark.parametrize("game", list(Catalogue()))
def test_twelve_hours_of_strangers_need_no_host(tmp_path, game, caplog):
    day = simulate_day(tmp_path, game, 12 * 3600, caplog)
    print(f"\n{game}: {dict(day.counts)}, {len(day.waits)} played")
    print(f"game: median {median(day.lengths) / 60:.1f} min, longest {max(day.lengths) / 60:.1f} min")
    assert day.counts["finished"] >= 15
    for mishap in ("abandoned", "left in mid-turn", "reloads", "returns", "take-overs", "calls answered"):
        assert day.counts[mishap], mishap
