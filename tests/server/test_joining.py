"""Joining a table at home: who is who, and who may have which seat."""

import json
from random import Random

import pytest

from companion.table import Entrant, name_key
from tests.support.asgi_client import AsgiClient
from tests.support.tabletop import Tabletop

SECRET = "what only this phone knows"


class Home(Tabletop):
    def post(self, path, token=None, **body):
        reply = AsgiClient(self.table).request("POST", f"/api/{path}", json=body, token=token)
        self.wait(0)
        return reply

    def knock(self, name, **more):
        return self.post("join", name=name, **{"code": self.table.seats.join_code, **more})

    def join(self, name, **more):
        return self.knock(name, **more).json["token"]

    def seen_by(self, token):
        viewer = self.table.snapshot.viewer(token)
        return viewer and json.loads(self.table.snapshot.view(viewer))

    def reply_to_claim(self, token="screen", allow=True):
        return self.post(f"claims/{self.view()['claims'][0]['id']}", token, allow=allow)

    @property
    def seats(self):
        return [(seat["name"], seat["phone"]) for seat in self.view()["seats"]]


@pytest.fixture
def home(tmp_path):
    """Ann plays on her phone and Ben on the table screen. Ann has rolled."""
    opened = Home(tmp_path)
    opened.ann = opened.join("Ann")
    opened.start(players=[Entrant(guest=opened.seen_by(opened.ann)["me"]["id"]), Entrant("Ben", phone=False)])
    opened.answer([3])
    yield opened
    opened.close()


@pytest.mark.parametrize("name", ["Ann", "ben", "Ｂen\u200d"])
def test_typing_a_players_name_gives_neither_the_name_nor_the_seat(home, name):
    view = home.seen_by(home.join(name))
    assert (view["role"], view["me"]["name"], view["prompts"]) == ("guest", f"{name} 2", [])
    assert home.seats == [("Ann", True), ("Ben", False)]
    assert home.knock(name, if_taken="refuse").status_code == 409


def test_a_seat_with_no_phone_is_claimed_by_its_name_once_the_table_agrees(home):
    token = home.join("ben")
    assert home.reply_to_claim().status_code == 200
    assert (home.seen_by(token)["seat"], home.seen_by(token)["me"]["name"]) == (1, "Ben")
    assert [person["name"] for person in home.view()["people"]] == ["Ann", "Ben"]


@pytest.mark.parametrize("who_agrees", ["screen", "host", "her old phone"])
def test_somebody_who_comes_back_in_another_browser_gets_their_seat(home, who_agrees):
    before, reply = home.seen_by(home.ann), home.knock("ann", if_taken="claim")
    assert (reply.status_code, home.seen_by(reply.json["token"])) == (202, None)
    home.reply_to_claim(home.ann if who_agrees == "her old phone" else who_agrees)
    home.restart()
    after = home.seen_by(reply.json["token"])
    assert (after["me"], after["prompts"]) == (before["me"], before["prompts"])
    assert home.seen_by(home.ann) is None


def test_no_other_phone_can_agree_and_a_refusal_changes_nothing(home):
    impostor = home.join("Ben")
    assert [home.reply_to_claim(token).status_code for token in (impostor, home.ann, None)] == [403, 403, 401]
    home.reply_to_claim(allow=False)
    assert (home.view()["claims"], home.seen_by(impostor)["role"]) == ([], "guest")


def test_of_two_phones_that_claim_one_name_only_the_one_that_was_allowed_gets_it(home):
    first, second = (home.knock("Ann", if_taken="claim").json for _ in range(2))
    replies = [home.post(f"claims/{each['claim']}", "screen", allow=True) for each in (second, first)]
    assert [reply.status_code for reply in replies] == [200, 409]
    assert (home.seen_by(first["token"]), home.seen_by(second["token"])["seat"]) == (None, 0)


def test_claims_need_the_code_are_few_and_run_out(home):
    assert home.knock("Ann", if_taken="claim", code="WRONG").status_code == 401
    assert home.knock("Nobody", if_taken="claim").status_code == 409
    assert [home.knock("Ann", if_taken="claim").status_code for _ in range(4)] == [202, 202, 202, 409]
    assert home.knock("Ann").status_code == 201
    home.wait(121)
    assert home.view()["claims"] == []


def test_a_claim_on_a_seat_does_not_carry_over_to_the_next_game(home):
    home.knock("Ben", if_taken="claim")
    home.start(players=["Red", Entrant("Ben", phone=False)])
    assert home.view()["claims"] == []


def test_taking_over_a_living_players_seat_is_asked_first(home):
    cy = home.join("Cy")
    assert [home.post("seat", cy, seat=1).status_code for _ in range(2)] == [202, 202]
    assert [(claim["name"], claim["new_name"]) for claim in home.view()["claims"]] == [("Ben", "Cy")]
    assert home.seats[1] == ("Ben", False)
    home.reply_to_claim()
    assert home.seats[1] == ("Cy", True)


def test_before_the_first_move_a_seat_with_no_phone_is_given_to_whoever_picks_it(home):
    home.start(players=["Red", Entrant("Ben", phone=False)])
    cy = home.join("Cy")
    assert home.post("seat", cy, seat=1, ask_first=True).status_code == 202
    assert home.post("seat", cy, seat=1).status_code == 200
    assert (home.seats[1], home.view()["claims"]) == (("Cy", True), [])


def test_a_seat_that_the_host_moved_to_the_screen_goes_back_to_its_owners_new_phone(home):
    home.post("seats/0", "host", to="screen")
    token = home.join("Ann", if_taken="claim")
    home.reply_to_claim()
    assert (home.seen_by(token)["seat"], home.seen_by(home.ann)) == (0, None)
    assert [person["name"] for person in home.view()["people"]] == ["Ann"]


def test_a_join_that_is_sent_again_gives_the_same_person_even_after_a_restart_and_a_new_code(home):
    code, token = home.table.seats.join_code, home.join("Cy", secret=SECRET, if_taken="refuse")
    home.table.seats.change_code(at_once=True)
    home.restart()
    assert home.join("Cy", secret=SECRET, if_taken="refuse", code=code) == token
    assert [person["name"] for person in home.view()["people"]] == ["Ann", "Cy"]
    assert home.knock("Cy", secret=SECRET[::-1], if_taken="refuse").status_code == 409


def test_no_two_seats_of_a_new_game_share_a_name_and_a_guest_keeps_theirs(home):
    ann = Entrant(guest=home.seen_by(home.ann)["me"]["id"])
    home.start(players=[Entrant("ann", bot=True), Entrant("ANN", phone=False), ann])
    assert [name for name, _ in home.seats] == ["ann 3", "ANN 2", "Ann"]
    home.start(players=["x" * 40, "x" * 40])
    assert home.seats[1][0] == "x" * 38 + " 2"


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.soak) for n in range(1, 10))])
def test_whoever_comes_and_goes_no_two_seats_and_no_two_phones_share_a_name(home, seed):
    chance, tokens = Random(seed), [home.ann]
    for _ in range(100):
        name, seat = chance.choice(["Ann", "ann 2", "Ben", "Red bot", "Green bot"]), chance.randrange(2)
        match chance.randrange(6):
            case 0 | 1:
                reply = home.knock(name, if_taken=chance.choice(["number", "refuse", "claim"]))
                tokens.append(reply.json.get("token", home.ann))
            case 2:
                reply = home.post("seat", chance.choice(tokens), seat=seat)
            case 3:
                reply = home.post(f"seats/{seat}", "host", to=chance.choice(["bot", "screen"]))
            case 4 if home.view()["claims"]:
                reply = home.reply_to_claim(allow=chance.random() < 0.7)
            case _:
                tokens = [token for token in tokens if home.seen_by(token)] or ["screen"]
                reply = home.post("leave", chance.choice(tokens))
        assert reply.status_code != 500
        for group in ("seats", "people"):
            names = [name_key(each["name"]) for each in home.view()[group]]
            assert len(set(names)) == len(names)
