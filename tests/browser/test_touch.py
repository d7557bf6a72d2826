"""Seeded games by touch alone. Before every tap, each control is in sight, finger-sized and uncovered.

Set $SCREENSHOTS to a folder to get a picture of each kind of prompt at each size.
"""

from random import Random

import pytest

from companion.content.library import ContentLibrary
from companion.gamefiles.store import GameStore
from tests.browser.screens import PANEL, SMALL, SMALL_PHONE
from tests.browser.touch_player import TouchPlayer, kind_of
from tests.games.datagame.scenario import shipped
from tests.support.served import any_answer

NAMES = ["Alexandra", "Bo", "Christopher", "Dmitri", "Eve", "Francesca", "Gus", "Henrietta"]
MAX_ACTIONS = 3000
# Each way of playing: the game, the number of players, and the options.
WAYS = {
    "trivia-choices": ("trivia", 4, {}),
    "trivia-typed": ("trivia", 2, {"answers": "typed"}),
    "trivia-aloud": ("trivia", 2, {"answers": "aloud"}),
    "trivia-scanned": ("trivia", 2, {"cards": "scanned"}),
    "trivia-box": ("trivia", 3, {"answers": "box"}),
    "missions-dealt": ("missions", 4, {}),
    "missions-box": ("missions", 3, {"cards": "box"}),
    "missions-printed": ("missions", 2, {"cards": "printed"}),
    "starfarers-kept": ("starfarers", 3, {"setup": "draft"}),
    "starfarers-real": ("starfarers", 4, {"cards": "real", "encounters": "real"}),
    "starfarers-six": ("starfarers", 6, {"encounters": "scan"}),
    "snakes-eight": ("snakes", 8, {}),
    "goose-alone": ("goose", 1, {}),
    "wheel-choices": ("wheel", 4, {}),
    "quest-cards": ("quest", 4, {}),
    "free-play": ("by-our-rules", 2, {}),
}
# The short form: between them, these games meet every kind of prompt. Each names some that it must meet.
SHORT = [
    ("trivia-typed", "table", "roll.roll move.move answer.text"),
    ("trivia-aloud", "table", "verdict.choose"),
    ("trivia-scanned", "phone", "scan.text deal.choose answer.choose"),
    ("missions-box", "table", "warp.move impulse.move draw.choose declare.choose"),
    ("starfarers-kept", "phone", "draft.choose build.choose offer.amounts fly.move"),
    ("starfarers-real", "table", "shake.roll build.choose name.choose report.choose"),
    ("quest-cards", "table", "move.move choose.choose test.roll"),
]


def next_answer(served, tokens, generator):
    """A bot's advice, or now and then an optional action that it would not think of. None once it is won."""
    prompts = [(token, each) for token in dict.fromkeys(tokens) for each in served.view(token)["prompts"]]
    if not (due := [pair for pair in prompts if pair[1]["required"]]):
        return None
    token, prompt = due[0]
    replies = [pair for pair in prompts if pair[1]["key"].startswith("reply")]
    optional = [
        pair for pair in prompts if not pair[1]["required"] and pair[1]["key"] not in ("offer", "claim")
    ]
    if prompt["deck"]:
        token, prompt = next(
            pair for pair in optional if pair[1]["key"].startswith("deal") and pair[0] == token
        )
    elif replies or (optional and generator.random() < 0.1):
        token, prompt = generator.choice(replies or optional)
    else:
        # A bot keeps the answer to a question to itself, and then its hint names no prompt.
        hint = served.get(f"/api/hint?prompt={prompt['id']}", token).json
        if advised := next((each for _, each in prompts if each["id"] == hint.get("prompt")), None):
            return token, advised, hint["answer"]
    return token, prompt, any_answer(prompt, generator)


def play(serve, screens, way, place, every_step):
    """On the table screen one page plays every seat. A phone plays the first, and the rest go by HTTP."""
    (game, count, options), served = WAYS[way], serve()
    players = [{"name": name, "phone": place == "phone"} for name in NAMES[:count]]
    if way == "free-play":
        files = shipped("quest")
        files["game"] |= {"title": "By our rules", "free_play": True}
        GameStore(ContentLibrary({}, served.folder)).save(files)
    tokens = served.new_game(game, players, length="quick", **options)
    served.post("/api/settings", {"screen_starts": True}, served.key)
    if place == "phone":
        page, sizes = screens.phone(served, tokens[0], size=SMALL_PHONE), [SMALL_PHONE]
    else:
        page, sizes, tokens = screens.table(served, SMALL, has_touch=True), [SMALL, PANEL], [served.screen]
    return play_to_the_end(TouchPlayer(served, page, tokens[0], sizes, way, every_step), tokens)


def play_to_the_end(player, tokens):
    """Returns the kinds of prompt and result that the player met."""
    served, page, every_step = player.served, player.page, player.every_step
    generator, watched = Random(1), set()
    for _ in range(MAX_ACTIONS):
        if not (step := next_answer(served, tokens, generator)):
            break
        token, prompt, reply = step
        for card in served.view(token)["prompts"] if prompt["key"].startswith("deal") else []:
            if card["deck"] and token == player.token and kind_of(card) not in player.met:
                player.look_at(card)
        if token == player.token and (every_step or kind_of(prompt) not in player.met):
            player.answer(prompt, reply)
            continue
        if token != player.token and (every_step or kind_of(prompt) not in watched):
            watched.add(kind_of(prompt))
            player.catch_up()
            player.inspect(f"watching {kind_of(prompt)}")
        player.sleep(not every_step)
        assert served.act(token, prompt, reply).status == 200
    assert served.view()["winner"] is not None
    player.catch_up()
    page.locator(".podium").wait_for()
    player.inspect("ending")
    assert not player.faults, "\n".join(f"{step}: {faults}" for step, faults in player.faults.items())
    return player.met


@pytest.mark.parametrize(("way", "place", "kinds"), SHORT, ids=[f"{way}-{place}" for way, place, _ in SHORT])
def test_the_first_prompt_of_each_kind_is_answered_by_touch(serve, screens, way, place, kinds):
    assert play(serve, screens, way, place, every_step=False) >= set(kinds.split())


@pytest.mark.soak
@pytest.mark.parametrize("place", ["table", "phone"])
@pytest.mark.parametrize("way", WAYS)
def test_a_whole_game_is_played_by_touch(serve, screens, way, place):
    play(serve, screens, way, place, every_step=True)
