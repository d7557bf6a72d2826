"""What a person is told of where to fly."""

from math import ceil

from companion.games.starfarers.rules.exploring import turn_up
from tests.games.starfarers.scenario import BLUE, RED, YELLOW, Scenario


def beside_a_far_site(seats=4):
    game = Scenario.building(seats)
    site = next(name for name, site in game.star_map.sites.items() if not site.home)
    game.ships(RED, ("colony", game.beside(site)))
    return game, site


def lair_beside(game, site, *, known):
    planet = game.star_map.sites[site].planets[0]
    game.token(game.star_map.planets[planet].id, "lair 4")
    if known:
        turn_up(game.state, planet)
        game.state.hazards.add(planet)


def stops(game):
    return {stop.id: stop for stop in game.prompt("fly-1").options}


def test_a_site_by_a_known_lair_is_suggested_only_with_the_cannons_to_win_it():
    game, site = beside_a_far_site()
    lair_beside(game, site, known=True)
    game.shake()
    assert stops(game)[site].tone == "plain"
    assert stops(game)[site].hint == "Blocked by the pirate lair (4 cannons). You have 0 cannons"
    game.red.parts["cannon"] = 4
    assert (stops(game)[site].tone, stops(game)[site].hint) == ("new", "")


def test_an_unseen_lair_changes_no_advice_but_the_wasted_flight_is_explained():
    game, site = beside_a_far_site()
    game.shake()
    before = stops(game)
    lair_beside(game, site, known=False)
    assert stops(game) == before
    game.answer("fly-1", site)
    assert game.state.turn == BLUE
    assert "the pirate lair (4 cannons) is in the way." in game.log()


def test_three_players_are_not_sent_to_the_third_site_of_a_system():
    game, site = beside_a_far_site(seats=3)
    first, second = (other for other in game.star_map.sites[site].system if other != site)
    game.settle(BLUE, first)
    game.settle(YELLOW, second)
    game.shake()
    assert (stops(game)[site].tone, stops(game)[site].hint[:13]) == ("plain", "Three players")
    game.answer("fly-1", site)
    assert "three players share only two sites of a system." in game.log()


def test_with_no_site_in_reach_the_way_to_each_near_system_is_shown_with_its_turns():
    game = Scenario.building()
    game.shake(3)
    star_map, start = game.star_map, game.red.ships[0].space
    suggested = [stop for stop in stops(game).values() if stop.tone == "new"]
    assert 1 <= len(suggested) <= 4 < len(stops(game))
    assert suggested[0].label == "Towards Vega"
    for stop in suggested:
        sites = [s for s, name in star_map.system_names.items() if stop.label == f"Towards {name}"]
        whole, left = (min(star_map.distances(space)[site] for site in sites) for space in (start, stop.id))
        assert left == whole - 3
        assert stop.hint.startswith(f"Stop at {stop.id.upper()}. {ceil(left / 3)} more turn")


def test_a_trade_ship_with_too_few_freight_rings_is_warned_when_built_and_when_flown():
    game = Scenario.building()
    game.give(RED, **game.kit.costs["trade_ship"])
    offered = next(option for option in game.prompt("build").options if option.id == "trade_ship")
    assert offered.hint == "Warning: a post needs 1 freight ring, and you have 0"
    game.ships(RED, ("trade", game.beside(game.star_map.posts_of["merchants"][0])))
    game.shake()
    assert game.prompt("fly-1").text.endswith("A post needs 1 freight ring, and you have 0.")
    game.red.parts["freight"] = 1
    assert "freight" not in game.prompt("fly-1").text
    assert stops(game)[game.star_map.posts_of["merchants"][0]].tone == "new"
