"""The host's saved settings: starting games on the table screen, and moves that confirm themselves."""

import pytest

from companion.features.home.feature import FORCED_MOVE_SECONDS, HomePlay, HostSettings

PLAYERS = [{"name": "Ada"}, {"name": "Helm", "bot": True, "skill": "hard"}]
TRIVIA = {"game": "trivia", "players": PLAYERS, "options": {"length": "quick"}}


@pytest.fixture
def home(table):
    """Red has rolled a 1, which has one stop."""
    feature = table.table.features.add(HomePlay(table.table))
    feature.configure(HostSettings(forced_moves=True))
    table.start("trivia")
    for face in (6, 1, 1):
        table.answer([face])
    return feature


def test_a_move_with_one_stop_confirms_itself_after_a_moment(table, home):
    table.wait(FORCED_MOVE_SECONDS - 0.1)
    assert table.view()["pawns"]["red"] == "tos-01"
    table.wait(0.2)
    assert table.view()["pawns"]["red"] == "tos-02"


@pytest.mark.parametrize("reason", ["off", "sensed", "paused", "undone"])
def test_a_forced_move_waits_when_it_should(table, home, reason):
    match reason:
        case "off":
            home.configure(HostSettings())
        case "sensed":
            table.put("red", "tos-01")
        case "paused":
            table.table.game.pause(True)
        case "undone":
            table.wait(FORCED_MOVE_SECONDS)
            table.table.game.undo()
    table.wait(10 * FORCED_MOVE_SECONDS)
    assert table.view()["pawns"]["red"] == "tos-01"


def test_the_table_screen_starts_and_repeats_games_only_once_the_host_has_allowed_it(serve):
    served = serve()
    assert served.post("/api/screen/games", TRIVIA, served.screen).status == 403
    served.post("/api/settings", {"screen_starts": True}, served.key)
    served.post("/api/settings", {"forced_moves": True}, served.key)
    served.stop()
    served.start()
    saved = served.get("/api/settings", served.key).json
    assert saved == {"screen_starts": True, "forced_moves": True, "version": 1}

    phone = served.join("Grace")
    players = [*PLAYERS, {"guest": served.view(phone)["me"]["id"]}]
    started = served.post("/api/screen/games", TRIVIA | {"players": players}, served.screen)
    assert list(started.json) == ["version"]
    first = served.view()
    assert served.post("/api/screen/again", {"sitting": first["sitting"]}, served.screen).status == 200
    assert served.post("/api/screen/again", {"sitting": first["sitting"]}, served.screen).status == 409

    second = served.view(phone)
    assert (second["sitting"], second["options"], second["seat"]) == (
        first["sitting"] + 1,
        first["options"],
        2,
    )
    seats = [(seat["name"], seat["bot"], seat["phone"], seat["skill"]) for seat in second["seats"]]
    assert seats == [
        ("Ada", False, False, "normal"),
        ("Helm", True, False, "hard"),
        ("Grace", False, True, "normal"),
    ]


def test_a_convention_table_never_lets_the_screen_start_a_game(serve):
    served = serve("--convention")
    served.post("/api/settings", {"screen_starts": True}, served.key)
    assert served.post("/api/screen/games", TRIVIA, served.screen).status == 403
