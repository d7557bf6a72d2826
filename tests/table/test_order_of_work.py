"""What people wait for comes first, and housekeeping waits until nobody does."""

from companion.store.database import FILE_NAME
from companion.store.store import COMMITS_BETWEEN_CHECKPOINTS
from companion.table import Feature
from tests.support.served import eventually


def lit(table):
    return {space for space, colour in table.rig.leds().items() if any(colour)}


def test_a_throw_is_saved_and_lit_before_any_feature_hears_of_it(table):
    heard = []

    class Witness(Feature):
        name = "witness"

        def on_change(self, events):
            heard.append((table.store.version(), lit(table)))

    table.start()
    before = lit(table)
    table.table.features.add(Witness())
    table.roll(3)
    ((saved, spaces),) = heard
    assert saved == table.view()["version"]
    assert spaces >= table.lit("stop") > set()
    assert not table.lit("stop") <= before


def test_the_lights_follow_a_tap_on_a_screen_with_nothing_more_happening(table):
    table.start()
    (prompt,) = table.table.running().open.values()
    with table.threaded() as runner:
        runner.call(lambda own: own.game.act(prompt, [3]))
        assert table.lit("stop")
        eventually(lambda: lit(table) >= table.lit("stop"))


def test_an_idle_table_moves_the_journal_into_the_database(table):
    def is_in_the_database():
        return b"a note to look for" in (table.folder / FILE_NAME).read_bytes()

    for number in range(COMMITS_BETWEEN_CHECKPOINTS):
        table.table.notes.set("a note to look for", number)
    assert not is_in_the_database()
    with table.threaded():
        eventually(is_in_the_database)


def test_the_simulators_leds_show_an_action_as_soon_as_it_has_been_answered(serve):
    served = serve()
    tokens = served.new_game()
    for face in (6, 1, 3):
        token = tokens[served.view()["waiting"][0]["seat"]]
        (prompt,) = served.view(token)["prompts"]
        assert served.act(token, prompt, [face]).status == 200
    lit = served.get("/api/simulator", served.key).json["leds"]
    assert served.view(token)["prompts"][0]["options"][0]["id"] in lit
