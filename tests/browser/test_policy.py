"""The screens take the table's house rules from `view.policy`, whichever feature has set them."""

import pytest
from playwright.sync_api import expect

from tests.browser.made_up_game import PROMPT, MadeUpGame

ROLL = PROMPT | {"id": "a", "key": "roll", "kind": "roll", "text": "Roll.", "bag": False}
DIE = ROLL | {"dice": [{"name": "Die", "faces": [1, 2]}]}
BALLS = ROLL | {"key": "shake", "bag": True, "dice": [{"name": "ball", "faces": ["red", "blue"]}] * 2}


@pytest.mark.parametrize(
    ("name", "prompt", "offer"),
    [(None, DIE, "I threw a real die"), ("starfarers", BALLS, "I shook the real one")],
)
def test_real_dice_can_be_entered_only_where_the_policy_allows(serve, screens, name, prompt, offer):
    game = MadeUpGame(serve(), screens, game=name)
    game.ask(prompt)
    expect(game.page.get_by_text(offer)).to_be_visible()
    game.view["policy"]["typed_dice"] = False
    game.ask(prompt)
    expect(game.page.locator("[data-roll]")).to_be_visible()
    expect(game.page.get_by_text(offer)).to_have_count(0)


@pytest.mark.parametrize("name", ["trivia", "missions"])
def test_a_quick_game_is_labelled_as_the_policy_says(serve, screens, name):
    game = MadeUpGame(serve(), screens, game=name)
    card = game.page.locator("#card")
    game.view["public"] |= {"quick": True, "started": True, "round": 1, "rounds": 5}
    game.ask()
    expect(card).to_contain_text("Quick game")
    game.view["policy"]["quick_label"] = "Short game"
    game.ask()
    expect(card).to_contain_text("Short game")
    game.view["policy"]["quick_label"] = None
    game.ask()
    expect(card).not_to_contain_text(" game")
