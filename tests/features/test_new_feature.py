"""The feature of docs/guides/adding-a-feature.md, run as it is printed."""

import re
from contextlib import closing
from pathlib import Path

from companion.features.registry import BLUEPRINTS
from tests.support import asgi_client
from tests.support.full_table import HOST, SCREEN, FullTable

GUIDE = (Path(__file__).parents[2] / "docs/guides/adding-a-feature.md").read_text()


def test_the_count_of_rolls_is_shown_outlasts_a_restart_and_is_reset_by_the_host_alone(tmp_path, monkeypatch):
    example = {"__name__": "roll_count"}
    for code in re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL):
        exec(code.replace("from companion.features.roll_count.feature import RollCount", ""), example)
    monkeypatch.setattr(asgi_client, "BLUEPRINTS", [*BLUEPRINTS, example["routes"]])

    with closing(FullTable(tmp_path)) as table:
        table.table.features.add(example["RollCount"](table.table))
        table.start("trivia")
        table.roll(3)
        table.restart()
        table.table.features.add(example["RollCount"](table.table))
        assert table.ask("POST", "/api/roll-count/reset", SCREEN).status_code == 403
        assert table.shown("roll_count") == {"rolls": 1}
        assert table.ask("POST", "/api/roll-count/reset", HOST).status_code == 200
        assert table.shown("roll_count") == {"rolls": 0}
