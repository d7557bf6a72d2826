"""The manual's pages on data games say what the interpreter does."""

import re
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import get_args

from companion.cli import main
from companion.engine.messages import MESSAGES
from companion.engine.selfplay import bot_players, decisions
from companion.games import Catalogue
from companion.games.datagame.art.icons import ICONS
from companion.games.datagame.effects import Effect
from companion.games.datagame.game import DataGame
from companion.games.datagame.loading import FILES
from tests.games.datagame.scenario import DATA, LIBRARY, SHIPPED
from tests.games.test_events import documented

DOCS = Path(__file__).parents[3] / "docs"


def test_the_events_page_lists_every_kind_with_its_facts():
    listed = documented("Every game")
    for kind, facts in documented("Data games").items():
        listed[kind] = listed.get(kind, set()) | facts
    assert listed.keys() == MESSAGES.keys() | DataGame.messages.keys()
    seen = defaultdict(set)
    for game in (*map(LIBRARY.game, SHIPPED), Catalogue(DATA)["heist"]):
        kit = LIBRARY.kit(game, 4, game.quick)
        play = game.start(kit, bot_players(game, 4), "2")
        for _ in decisions(game, play, [game.bot(kit)] * 4, Random(2)):
            for event in play.events:
                seen[event.kind] |= event.facts.keys() - {"seat"}
    assert len(seen) > 25
    assert {kind: facts - listed[kind] for kind, facts in seen.items() if facts - listed[kind]} == {}


def test_the_reference_names_every_key_effect_and_icon():
    words = set(
        re.findall(
            r"[\w-]+", " ".join(re.findall("`([^`]+)`", (DOCS / "reference/game-files.md").read_text()))
        )
    )
    schemas = [schema.model_json_schema() for name, schema in FILES.items() if name != "board"]
    keys = {
        key for file in schemas for schema in (file, *file["$defs"].values()) for key in schema["properties"]
    }
    effects = {get_args(effect.model_fields["do"].annotation)[0] for effect in get_args(Effect)}
    assert (keys | effects | ICONS.keys()) - words == set()


def test_the_guides_example_is_a_sound_game(tmp_path):
    rules, cards = re.findall(r"```toml\n(.*?)```", (DOCS / "guides/making-a-game.md").read_text(), re.DOTALL)
    data, folder = ["--data", str(tmp_path)], tmp_path / "games/our-race"
    main(["game", "save", "snakes", "--title", "Our race", *data])
    (folder / "game.toml").write_text((folder / "game.toml").read_text() + "\n" + rules)
    (folder / "cards.toml").write_text(cards)
    (folder / "board.toml").write_text((folder / "board.toml").read_text().replace('"plain"', '"well"', 30))
    assert main(["game", "check", "our-race", *data]) == 0
    assert main(["selfplay", "our-race", "--check", "--players", "2", *data]) == 0
