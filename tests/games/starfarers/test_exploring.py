import pytest

from companion.games.starfarers import GAME
from tests.games.starfarers.scenario import BLUE, RED, Scenario

# "f10" is the top corner of Vega's ore planet, and "g10" is one step above it.


def approaching(face, seats=4, **parts):
    game = Scenario.building(seats)
    game.token("vega-ore", face)
    game.ships(RED, ("colony", "g10"))
    game.red.parts.update(parts)
    game.shake()
    return game


def test_a_ship_that_reaches_a_planet_sees_its_token_in_secret():
    game = approaching("9")
    game.answer("fly-1", "f10")
    assert GAME.private(game.play, RED).tokens["vega-ore"] == "9"
    assert "vega-ore" not in GAME.private(game.play, BLUE).tokens
    assert GAME.public(game.play).tokens["vega-ore"] == ""
    assert "number 9" in game.log(RED)
    assert "number 9" not in game.log(BLUE)


def test_a_ship_with_speed_to_spare_doubles_back_to_pass_a_planet():
    game = approaching("9")
    game.answer("fly-1", "g11")
    assert [event.spaces for event in game.play.events if event.cue == "path"] == [("f10", "g10", "g11")]
    assert GAME.private(game.play, RED).tokens["vega-ore"] == "9"


def test_a_ship_may_scout_and_end_where_it_began():
    game = approaching("9")
    game.answer("orders", "scout:1")
    assert (game.red.ships[0].space, GAME.private(game.play, RED).tokens["vega-ore"]) == ("g10", "9")


def test_a_planet_out_of_reach_stays_unseen():
    game = approaching("9")
    game.answer("fly-1", "g13")
    assert "vega-ore" not in GAME.private(game.play, RED).tokens


def test_where_the_ways_to_a_stop_pass_different_planets_the_player_picks_one():
    game = Scenario.building()
    game.token("vega-ore", "9")
    game.token("mira-fuel", "5")
    game.ships(RED, ("colony", "g10"))
    game.shake(5)
    game.answer("fly-1", "g9")
    ways = {option.label: option.id for option in game.prompt("way").options}
    assert set(ways) == {"Past Vega ore", "Past Mira fuel"}
    game.answer("way", ways["Past Mira fuel"])
    assert {"vega-ore", "mira-fuel"} & GAME.private(game.play, RED).tokens.keys() == {"mira-fuel"}


HAZARDS = [("lair 4", "cannon", 4), ("ice 3", "freight", 3), ("artifact 5", "booster", 5)]


@pytest.mark.parametrize(("face", "part", "needed"), HAZARDS)
def test_a_hazard_is_shown_to_all_and_resists_too_few_parts(face, part, needed):
    game = approaching(face, **{part: needed - 1})
    game.answer("fly-1", "f10")
    assert (GAME.public(game.play).tokens["vega-ore"], game.points()) == (face, 4)


@pytest.mark.parametrize(("face", "part", "needed"), HAZARDS)
def test_a_hazard_falls_for_a_point_at_no_cost_and_a_reserve_token_replaces_it(face, part, needed):
    game = approaching(face, **{part: needed})
    game.answer("fly-1", "f10")
    assert (game.points(), game.red.parts[part]) == (5, needed)
    assert sorted([GAME.public(game.play).tokens["vega-ore"], *game.state.spare_tokens]) == sorted(
        game.kit.spare_tokens
    )


def test_a_hazard_falls_to_a_ship_that_is_already_beside_it():
    game = Scenario.building()
    game.token("vega-ore", "lair 4")
    game.ships(RED, ("colony", "f10"))
    game.red.parts["cannon"] = 4
    game.shake()
    assert game.red.trophies == ["lair 4"]


def test_scientists_do_not_count_as_cannons_against_a_lair():
    game = approaching("lair 4", cannon=3)
    game.red.friendships.append("lances")
    game.answer("fly-1", "f10")
    assert game.red.trophies == []


def test_the_sites_beside_a_hazard_cannot_be_settled():
    game = approaching("lair 4", booster=1)
    game.answer("fly-1", game.site("Vega ore/food"))
    assert game.waiting() == [(BLUE, "produce")]
