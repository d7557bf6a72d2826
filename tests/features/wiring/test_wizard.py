import pytest
import tomli_w

from companion.content.board_editor import BoardEditor
from companion.devices.events import Arrived, Tapped
from companion.devices.hardware import RigHardware
from companion.devices.registry import build_drivers, configure
from companion.devices.rig import Rig
from companion.devices.simulated.rig import SimulatedRig
from companion.devices.simulated.strip import RecordingSpi
from companion.devices.simulated.wire import Wire
from companion.devices.wiring import BoardMapping
from companion.errors import ConflictError, UserError
from companion.features.wiring.feature import IDLE_SECONDS
from companion.features.wiring.mapping_session import WHITE, MappingSession
from companion.features.wiring.views import wizard_view
from companion.files import read_toml
from tests.devices.support import lights_on
from tests.features.wiring.measure_taps import effort
from tests.features.wiring.owner import Owner, write_oval
from tests.support.asgi_client import AsgiClient
from tests.support.served import eventually


@pytest.fixture
def owning(tmp_path):
    owners = []

    def make(**settings):
        owners.append(Owner(tmp_path, **settings))
        return owners[-1]

    yield make
    for each in owners:
        each.close()


@pytest.fixture
def owner(owning):
    return owning()


@pytest.fixture
def homemade(owning):
    """A hub with a chain of twelve magnets, and a string of thirty LEDs."""
    wire, bus = Wire(), RecordingSpi()
    drivers = [
        *build_drivers([configure("hub", "hub", port=wire.port, magnets=12)]),
        lights_on(bus, 30, gamma=1.0, max_milliamps=9999),
    ]
    made = owning(rig=lambda folder: RigHardware(Rig("homemade"), folder, drivers))
    made.wire, made.bus = wire, bus
    yield made
    wire.unplug()


def wired_rightly(owner):
    """Every space's light comes on under it, and a pawn on it is seen there."""
    spaces, pawn = owner.rig.layout.spaces, owner.rig.layout.pawns[0]
    colours = {space: (n + 1, 0, 0) for n, space in enumerate(spaces)}
    owner.rig.show(colours)
    if owner.rig.leds() != colours:
        return False
    for space in spaces:
        owner.rig.put(pawn, space, fresh=False)
        owner.wait(0)
        if owner.view()["sensed"].get(pawn) != space:
            return False
    return True


def test_a_scrambled_table_is_right_once_mapped_and_after_a_restart(owner):
    owner.start()
    assert not wired_rightly(owner)
    owner.begin()
    owner.map_the_rest()
    assert wired_rightly(owner)
    owner.restart()
    assert wired_rightly(owner)
    assert owner.wizard.drafts() == {}


def test_sixty_scrambled_spaces_take_under_five_minutes():
    done = effort(7)
    assert done["put"] == 60
    assert done["point"] + done["accept"] < 30
    assert done["seconds"] < 300


def test_each_board_keeps_its_own_mapping(owner):
    write_oval(owner.folder, 20)
    for board in ("standard", "oval"):
        owner.begin(board=board)
        owner.map_the_rest()
    for board in ("standard", "oval"):
        owner.start(board=board)
        assert wired_rightly(owner)


def test_it_resumes_at_the_same_led_after_a_restart_and_can_still_go_back(owner):
    owner.begin()
    owner.answer_the_lights()
    before = owner.seen()
    owner.answer_the_lights()
    left = owner.seen()
    owner.restart()
    assert owner.walk is None
    owner.begin(resume=True)
    assert owner.seen() == left != before
    owner.do(MappingSession.back)
    assert owner.seen() == before


def test_a_draft_outlives_the_removal_of_its_spaces(owner):
    write_oval(owner.folder, 20)
    owner.begin(board="oval")
    owner.do(MappingSession.point, "o19")
    owner.do(MappingSession.point, "o2")
    owner.wizard.leave()
    write_oval(owner.folder, 10)
    owner.begin(board="oval", resume=True)
    assert owner.walk.draft.leds == ("", "o2")


def test_a_late_tap_does_not_answer_the_next_question(owner):
    owner.begin()
    step = owner.wizard.step
    owner.wizard.answer(step, MappingSession.skip)
    with pytest.raises(ConflictError):
        owner.wizard.answer(step, MappingSession.skip)
    assert owner.walk.draft.leds == ("",)


def test_nothing_done_on_the_table_meanwhile_reaches_a_running_game(owner):
    owner.begin()
    owner.map_the_rest()
    owner.start()
    owner.roll(3)
    version, lit = owner.view()["version"], set(owner.rig.leds())
    owner.begin(parts="sensors")
    for space in ("s1", "s3"):
        owner.put("red", on=space)
        owner.wait(10)
    owner.rig.press("confirm")
    owner.tap("red")
    assert set(owner.rig.leds()) == {owner.walk.asked()}
    owner.wizard.leave()
    owner.wait(10)
    assert (owner.view()["version"], owner.misplaced) == (version, {"red": "s0"})
    owner.put("red", on="s0")
    assert set(owner.rig.leds()) == lit
    owner.put("red", on="s3")
    owner.wait(10)
    assert owner.pawns["red"] == "s3"


def test_a_forgotten_wizard_gives_the_table_back_and_keeps_its_place(owner):
    owner.start()
    owner.begin()
    owner.wait(IDLE_SECONDS - 1)
    owner.answer_the_lights()
    owner.wait(IDLE_SECONDS - 1)
    owner.roll(2)
    assert owner.view()["waiting"][0]["kind"] == "roll"
    owner.wait(1)
    assert owner.walk is None
    assert WHITE not in owner.rig.leds().values()
    owner.roll(2)
    assert owner.view()["waiting"][0]["kind"] == "move"
    assert len(owner.wizard.drafts()["race"].leds) == 1


def test_a_new_game_takes_the_table_back(owner):
    write_oval(owner.folder, 20)
    owner.begin(board="oval")
    owner.start()
    assert (owner.walk, owner.rig.layout.key) == (None, "race")


def test_a_pawn_slid_over_a_learned_sensor_teaches_nothing(owner):
    owner.begin(parts="sensors")
    for space in ("s0", "s1", "s1", "s0"):
        owner.place(space)
    assert owner.walk.asked() == "s2"
    assert "already under s0" in owner.walk.note


def test_a_sensor_learned_in_the_wrong_place_can_be_moved(owner):
    owner.begin(parts="sensors")
    owner.place("s5")
    owner.do(MappingSession.point, "s5")
    owner.place("s5")
    assert list(owner.walk.draft.sensors.values()) == ["s5"]


def test_saving_nothing_is_refused(owner):
    owner.begin()
    owner.do(MappingSession.finish)
    owner.do(MappingSession.finish)
    with pytest.raises(UserError, match="nothing to save"):
        owner.wizard.save()


def test_skipped_leds_several_a_space_and_a_spare_end(homemade):
    homemade.begin(parts="lights")
    homemade.do(MappingSession.skip)
    for space in ("s5", "s5", "s4", "s4", "s3"):
        homemade.do(MappingSession.point, space)
    homemade.do(MappingSession.accept, 5)
    homemade.do(MappingSession.finish)
    homemade.wizard.save()
    homemade.start()
    homemade.rig.show({"s5": WHITE, "s1": WHITE, "s0": WHITE})
    eventually(lambda: [n for n, led in enumerate(homemade.bus.colours()) if any(led)] == [1, 2, 9, 10])


def test_a_few_magnets_are_learned_and_the_rest_of_their_chain_is_dropped(homemade):
    homemade.begin(parts="sensors")
    homemade.do(MappingSession.skip)
    assert homemade.walk.asked() == "s1"
    homemade.do(MappingSession.point, "s7")
    homemade.wire.say("MAG m2 1")
    eventually(lambda: homemade.wait(0) or homemade.walk.asked() == "s8")
    homemade.do(MappingSession.finish)
    homemade.wizard.save()
    homemade.start()
    assert [space for space in homemade.rig.layout.spaces if homemade.rig.senses(space)] == ["s7"]
    assert homemade.rig.mapping("race").leds is None


def test_a_tap_pad_can_be_put_under_a_space_but_a_restated_tag_teaches_nothing(homemade):
    homemade.begin(parts="sensors")
    homemade.report(Arrived("hub/r1", None, "AB", fresh=False), Tapped("hub/pad", "AB"))
    assert homemade.walk.draft.sensors == {"hub/pad": "s0"}


def test_mapping_one_part_keeps_the_other_and_forgetting_drops_both(owner):
    owner.begin()
    owner.map_the_rest()
    whole = owner.rig.mapping("race")
    owner.begin(parts="lights")
    owner.map_the_rest()
    assert owner.rig.mapping("race") == whole
    owner.wizard.forget("race")
    assert owner.rig.mapping("race") == BoardMapping()


def test_a_rig_with_nothing_to_map_says_so(owning):
    with pytest.raises(UserError, match="no lights or sensors"):
        owning(rig=lambda folder: RigHardware(Rig("bare"), folder, [])).begin()


def test_wiring_under_the_slots_holds_however_the_tiles_are_dealt(owning):
    owner = owning(games=["missions"])
    owner.begin("missions", anchor="slots")
    surveyed = owner.walk.survey.layout.spaces
    owner.map_the_rest()
    owner.start("missions", seed=5)
    assert owner.rig.layout.spaces != surveyed
    assert wired_rightly(owner)


def test_wiring_on_the_tiles_is_kept_by_the_tiles_own_spaces(owning):
    owner = owning(games=["missions"])
    owner.begin("missions", anchor="tiles", parts="lights")
    owner.map_the_rest()
    owner.start("missions", seed=5)
    assert sorted(owner.rig.mapping("missions").leds) == sorted(owner.rig.layout.spaces)


def test_a_slot_has_a_place_for_a_space_that_only_one_tile_has(owning):
    owner = owning(games=["missions"])
    library = owner.referee.library
    plan = read_toml(library.path(library.game("missions"), "board"))
    next(space for space in plan["sheets"][-1]["spaces"] if space["kind"] == "step")["y"] += 8
    (owner.folder / "boards/missions").mkdir(parents=True)
    (owner.folder / "boards/missions/odd.toml").write_text(tomli_w.dumps(plan))
    owner.begin("missions", "odd")
    assert len(owner.walk.survey.order) == len(owner.walk.survey.layout.spaces) + 6


def board_facts(owner, path):
    return AsgiClient(owner.table).request("GET", f"/api/wiring/boards/{path}", token="host").json


def test_a_board_traced_from_nothing_has_the_default_wiring_though_the_shipped_one_is_mapped(
    owning, tmp_path
):
    write_oval(tmp_path)
    owner = owning(scramble=None)
    owner.begin()
    owner.map_the_rest()
    facts = board_facts(owner, "race/oval")
    assert (facts["mapped"], facts["learned"], facts["dark"]) == (False, False, 0)
    owner.start(board="oval")
    owner.rig.show({"o7": WHITE})
    eventually(lambda: owner.rig.leds().keys() == {"o7"})
    assert owner.rig.wiring_faults() == []


def test_mapping_only_the_sensors_of_such_a_board_saves_none_of_the_shipped_boards_leds(owning, tmp_path):
    write_oval(tmp_path, 8)
    owner = owning(scramble=None)
    owner.begin()
    owner.map_the_rest()
    owner.begin(board="oval", parts="sensors")
    owner.map_the_rest()
    assert read_toml(tmp_path / "learned/simulated table.toml")["boards"]["race/oval"].keys() == {"sensors"}


def test_a_copy_of_the_shipped_board_shares_its_mapping_and_is_told_of_spaces_that_it_leaves_dark(owner):
    owner.begin()
    owner.map_the_rest()
    editor, race = BoardEditor(owner.table.library), owner.games["race"]
    plan = editor.read(race, "board")
    plan["sheets"][0]["spaces"][3]["id"] = "renamed"
    name = editor.save(race, {"board": plan}, unproven=True).board
    facts = board_facts(owner, f"race/{name}")
    assert (facts["mapped"], facts["learned"], facts["dark"]) == (True, False, 1)


@pytest.mark.parametrize("deleted_by", ["this release", "the first release"])
def test_a_new_board_takes_nothing_from_a_deleted_one_of_the_same_name(owner, deleted_by):
    write_oval(owner.folder, 8)
    owner.begin(board="oval")
    owner.map_the_rest()
    owner.start(board="oval")
    owner.begin(board="oval")
    editor, race = BoardEditor(owner.table.library), owner.games["race"]
    plan, mapping = editor.read(race, "board", "oval"), owner.rig.mapping("race/oval")
    if deleted_by == "this release":
        editor.remove(race, "board", "oval")
    else:
        editor.own_path(race, "board", "oval").unlink()
        owner.restart()
    name = editor.save(race, {"board": plan}, unproven=True).board
    facts = board_facts(owner, f"race/{name}")
    assert (facts["mapped"], facts["draft"], editor.library.board_titles(race)[name]) == (False, None, "Oval")
    assert owner.rig.mapping("race/oval") == mapping, "the game on the old board keeps its lights"


def test_the_page_is_told_why_the_wizard_closed(owner):
    endings = {
        "idle": lambda: owner.wait(IDLE_SECONDS),
        "game": owner.start,
        "left": owner.wizard.leave,
        "saved": owner.wizard.save,
        "discarded": lambda: owner.wizard.discard("race"),
    }
    for why, end in endings.items():
        owner.begin()
        owner.answer_the_lights()
        assert wizard_view(owner.wizard)["ended"] is None
        end()
        assert wizard_view(owner.wizard)["ended"] == why


def test_a_board_is_mapped_across_two_strings_of_different_kinds(owning):
    strings = [
        configure("near", "neopixel_spi", count=7, gamma=1.0, max_milliamps=9999),
        configure("far", "wled", host="127.0.0.1", gamma=1.0),
    ]
    owner = owning(rig=lambda folder: SimulatedRig(folder, 7, devices=strings))
    owner.start()
    assert not wired_rightly(owner)
    owner.begin()
    owner.map_the_rest()
    assert owner.rig.strings() == {"near": range(7), "far": range(7, 12)}
    assert wired_rightly(owner)
