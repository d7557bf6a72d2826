import re
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest

from companion.engine.answers import any_answer
from companion.engine.events import Event
from companion.features.scenes.builder import by_event, choose_scene
from companion.features.scenes.feature import Scenes
from companion.features.scenes.files import load_rules
from companion.features.scenes.schema import SceneRule, WaveRule
from companion.features.scenes.views import Art
from companion.games import Catalogue
from companion.server.pages import WEB
from companion.table import Effect, Entrant, LightShow, Wave, as_hex
from tests.features.scenes.samples import LIBRARY, samples
from tests.support.asgi_client import AsgiClient
from tests.support.tabletop import Tabletop

DOCS = WEB.parent / "docs"
ON_EVERY_ROLL = """version = 1
[[scene]]
event = "dice.rolled"
size = "large"
title = "{seat:name} throws a {total}"
colour = "#00ff00"
lights = [{ effect = "glow", hold = 3 }]
"""


def write_scenes(table, text, game="trivia"):
    (table.folder / "scenes").mkdir(exist_ok=True)
    (table.folder / "scenes" / f"{game}.toml").write_text(text)


def scene(table):
    return table.view()["extensions"]["scenes"]["scene"]


@pytest.fixture
def scenes(table):
    return table.table.features.add(Scenes(table.table))


@pytest.fixture
def attacked(table, scenes):
    """The Borg have just attacked the player on move."""
    for seed in range(20):
        table.start("trivia", seed=seed, length="quick")
        generator = Random(seed)
        while table.table.running().winner is None:
            prompt = next(each for each in table.table.running().open.values() if each.required)
            table.wait(5)
            table.answer(any_answer(prompt, generator))
            if scenes.playing and scenes.playing.kind == "borg.attacked":
                return table
    raise AssertionError("The Borg never came.")


def test_the_borg_darken_the_board_close_in_and_wait_for_the_answer(attacked):
    table, view = attacked, attacked.view()
    seat = view["seats"][view["turn"]]
    ship = table.pawns[seat["colour"]]
    assert view["waiting"][0]["text"] == f"{seat['name']} is under attack by the Borg"
    assert (scene(table)["title"], scene(table)["buzz"]) == ("The Borg attack!", [seat["seat"]])
    spaces = {space.id: complex(space.x, space.y) for space in table.table.running().board.spaces}

    def green_distance():
        lit = {space: colour for space, colour in table.rig.leds().items() if any(colour) and space != ship}
        assert all(green > 3 * max(red, blue) or green == 1 for red, green, blue in lit.values())
        return sum(abs(spaces[space] - spaces[ship]) for space in lit) / len(lit)

    table.wait(0.45)
    assert [space for space, colour in table.rig.leds().items() if any(colour)] == [ship]
    table.wait(0.5)
    far = green_distance()
    table.wait(0.9)
    assert green_distance() < far * 0.8
    table.wait(10)
    assert scene(table) is None
    assert table.lit("suspense") == {ship}
    table.answer(next(iter(table.table.running().open.values())).options[0].id)
    assert table.lit("suspense") == {ship}
    table.answer(next(each for each in table.table.running().open.values() if each.required).options[0].id)
    assert table.lit("suspense") == set()
    assert scene(table)["kind"] in ("borg.repelled", "borg.assimilated")


def test_an_undo_ends_the_scene_and_its_suspense(attacked):
    attacked.table.game.undo()
    assert attacked.view()["extensions"]["scenes"]["suspense"] is attacked.view()["show"] is None


def test_no_scene_plays_again_after_a_restart(attacked):
    attacked.restart()
    attacked.table.features.add(Scenes(attacked.table))
    assert scene(attacked) is attacked.view()["show"] is None


@pytest.mark.parametrize("game", sorted({sample.game for sample in samples().values()}))
def test_the_led_string_is_sent_each_scene(game, tmp_path):
    """The bytes on the simulated wire are the show's frame, after gamma and the cap on current."""
    table = Tabletop(tmp_path, Catalogue())
    table.start(game, ("Red", "Green", "Blue"))
    for sample in (each for each in samples().values() if each.game == game):
        table.wait(6)
        table.table.lights.play_show(sample.show)
        shown = []
        for _ in range(4):
            table.wait(sample.show.seconds / 5)
            lighting, leds = table.table.snapshot.lighting, table.rig.leds()
            wanted = lighting.frame(table.now)
            lit = {space for space, colour in leds.items() if any(colour)}
            assert lit <= set(as_hex(wanted)), sample.name
            for space, colour in wanted.items():
                if max(colour) > 100 and space in leds:
                    assert leds[space][colour.index(max(colour))] == max(leds[space]) > 0, sample.name
            shown += lit & set(lighting.show.frame(table.now))
        assert shown, sample.name
    table.close()


def test_an_owners_scene_comes_first_and_the_api_shows_its_lights(table, scenes):
    write_scenes(table, ON_EVERY_ROLL)
    table.start("trivia")
    table.roll(4)
    table.wait(1)
    assert scene(table)["title"] == "Red throws a 4"
    assert set(AsgiClient(table.table).request("GET", "/api/lights").json.values()) == {"#00ff00"}


def test_a_throw_skips_a_scene_and_still_counts(table, scenes):
    table.start("trivia")
    table.roll(6)
    table.roll(1)
    table.wait(0.5)
    assert scene(table)["kind"] == "rolloff.won"
    table.roll(3)
    view = table.view()
    assert any(line["facts"].get("total") == 3 for line in view["log"])
    assert (scene(table) or {}).get("kind") != "rolloff.won"


def test_bots_wait_for_a_scene_until_it_is_skipped(table, scenes):
    write_scenes(table, ON_EVERY_ROLL)
    table.start("trivia", ("Red", Entrant("Helm", bot=True)))
    table.roll(4)
    version, first = table.table.version, scene(table)["id"]
    table.wait(2.9)
    client = AsgiClient(table.table)
    assert (
        client.request("POST", "/api/scenes/skip", data=b'{"id": "old"}', token="screen").status_code == 200
    )
    table.wait(0)
    assert table.table.version == version
    client.request("POST", "/api/scenes/skip", data=b'{"id": "%b"}' % first.encode(), token="screen")
    table.wait(0)
    assert table.table.version == version + 1


def test_the_quiet_switch_stops_scenes_and_is_kept(attacked, scenes):
    scenes.set_mode("quiet")
    assert (scene(attacked), attacked.view()["show"], attacked.lit("suspense")) == (None, None, set())
    attacked.restart()
    again = attacked.table.features.add(Scenes(attacked.table))
    again.play([Event(kind="round.last")])
    assert (again.mode, scene(attacked)) == ("quiet", None)


def test_a_private_event_neither_starts_a_scene_nor_ends_one(table, scenes):
    write_scenes(table, ON_EVERY_ROLL)
    table.start("trivia")
    secret = [Event(kind="dice.rolled", only=(0,), facts={"seat": 0, "total": 5})]
    scenes.on_change(secret)
    scenes.play(secret)
    assert scene(table) is table.view()["show"] is None
    table.roll(4)
    before = table.view()
    scenes.on_change(secret)
    assert table.view() == before


def test_one_action_plays_its_biggest_scene():
    rules, _ = load_rules(LIBRARY, LIBRARY.game("trivia"))

    def chosen(*kinds):
        return choose_scene(by_event(rules), [Event(kind=kind) for kind in kinds])[0].event

    assert chosen("answer.judged", "insignia.won", "answer.judged") == "insignia.won"
    assert chosen("insignia.captured", "insignia.won") == "insignia.captured"
    assert chosen("q.punished", "borg.attacked") == "borg.attacked"
    assert chosen("game.won", "insignia.won") == "game.won"


def test_a_game_with_no_file_has_the_shared_scenes(table, scenes):
    table.start("race")
    scenes.play([Event(kind="game.won", facts={"seat": 1})])
    assert scene(table)["title"] == "Green wins!"


def test_a_feature_plays_a_show_of_its_own_which_no_scene_skips(table, scenes):
    table.start("trivia")
    table.table.lights.play_show(LightShow(10, (Wave("glow", "#0000ff", ("tos-03",), hold=9),)))
    scenes.skip()
    table.wait(8)
    assert {space for space, colour in table.rig.leds().items() if any(colour)} == {"tos-03"}
    table.wait(2.1)
    assert table.view()["show"] is None


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('colour = "teal"', "scene[1].colour: is no colour"),
        ('title = "{seat"', "scene[1].title: has a stray brace"),
        ('title = "{seat.__class__}"', "scene[1].title: has a stray brace"),
        ("seconds = 60", "scene[1].seconds: 60 will not do"),
        ('art = "cube"', "scene[1].art: 'cube' will not do"),
        ('lights = [{ effect = "ripple", at = 2.5 }]', "light 1 arrives after 3.65 s"),
        ('lights = [{ effect = "glow", fade = 0 }]', "scene[1].lights[1].fade: 0 will not do"),
        ("[", "not valid TOML"),
        ("#" * 100_001, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_explained_and_the_shipped_scenes_play_on(table, scenes, line, fault):
    write_scenes(table, f'version = 1\n[[scene]]\nevent = "round.last"\n{line}\n')
    table.start("trivia")
    [told] = AsgiClient(table.table).request("GET", "/api/scenes", token="host").json["faults"]
    assert "trivia.toml" in told
    assert fault in told
    scenes.play([Event(kind="round.last")])
    assert scene(table)["title"] == "Last round"


def test_a_fact_that_the_event_lacks_leaves_its_words_out(table, scenes):
    write_scenes(table, ON_EVERY_ROLL.replace("{total}", "{nothing}").replace("#00ff00", "{nothing}"))
    table.start("trivia")
    table.roll(4)
    assert (scene(table)["title"], scene(table)["text"], table.view()["notice"]) == ("", "Red rolls 4.", "")


def test_the_owners_sounds_are_listed_and_served(table, scenes):
    folder = table.folder / "scenes" / "sounds"
    folder.mkdir(parents=True)
    for name, size in {"menace.wav": 4, "long.mp3": 2_000_001, "notes.txt": 1, "My Horn.wav": 1}.items():
        (folder / name).write_bytes(b"x" * size)
    client = AsgiClient(table.table)
    settings = client.request("GET", "/api/scenes", token="host").json
    assert (settings["sounds"], len(settings["faults"])) == (["menace"], 3)
    assert client.request("GET", "/api/scenes/sounds/menace", token="screen").data == b"xxxx"
    assert client.request("GET", "/api/scenes/sounds/notes", token="screen").status_code == 404


@pytest.mark.parametrize("name", samples())
def test_each_scene_has_all_its_words_and_a_sound_that_exists(name):
    rule, view = samples()[name].rule, samples()[name].view
    for part in ("title", "badge", "say", "buzz"):
        assert bool(getattr(view, part)) == bool(getattr(rule, part)), part
    assert view.text or not rule.text
    assert all(side.name for side in view.sides)
    assert view.size == "small" or (view.title and view.sound and view.seconds >= 2)
    assert not view.sound or view.sound in sound_names()


def sound_names():
    return re.findall(
        r'^  "?([a-z-]+)"?: ', (WEB / "scenes" / "sounds.js").read_text().split("SOUNDS")[1], re.M
    )


def test_the_reference_names_every_key_effect_picture_and_sound():
    page = (DOCS / "reference" / "scenes.md").read_text()
    names = [
        *SceneRule.model_fields,
        *WaveRule.model_fields,
        *get_args(Effect),
        *get_args(Art),
        *sound_names(),
    ]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_guides_examples_load(tmp_path):
    library = SimpleNamespace(folder=tmp_path, games={})
    examples = re.findall(r"```toml\n(.*?)```", (DOCS / "guides" / "scenes.md").read_text(), re.S)
    (tmp_path / "scenes").mkdir()
    (tmp_path / "scenes" / "trivia.toml").write_text("\n".join(examples))
    rules, faults = load_rules(library, LIBRARY.game("trivia"))
    assert (faults, [rule.event for rule in rules[:2]]) == ([], ["dice.rolled", "wormhole.crossed"])
