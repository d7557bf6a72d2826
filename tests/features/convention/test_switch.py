from tests.support.served import KEY


def turn(served, on):
    return served.request("PUT", "/api/mode", {"convention": on}, KEY)


def is_limited(served):
    """One address may have 300 streams, and one person 8."""
    token = served.join(f"Guest {len(served.view(KEY)['people'])}")
    streams = [served.listen(token) for _ in range(9)]
    refused = streams[-1].response.status == 429
    for stream in streams:
        stream.close()
    return refused


def test_the_mode_and_its_limits_follow_the_switch_which_outlives_a_restart(serve):
    served = serve(pace=60)
    served.new_game()
    assert not is_limited(served)
    assert turn(served, True).status == 200
    assert "convention" in served.view()["extensions"]
    assert is_limited(served)
    served.kill()
    served.start()
    assert served.get("/api/mode", KEY).json == {"convention": True, "fixed": False}

    assert turn(served, False).status == 200
    assert served.get("/api/convention", KEY).status == 404
    assert not is_limited(served)
    assert served.post("/api/games/1/resume", {}, KEY).status == 200
    assert [seat["name"] for seat in served.view()["seats"]] == ["Red", "Green"]
    served.kill()
    served.start()
    assert "convention" not in served.view()["extensions"]


def test_turning_it_off_ends_the_demonstration_and_the_flag_cannot_be_overruled(serve):
    served = serve(pace=60)
    turn(served, True)
    assert served.view()["game"]
    turn(served, False)
    assert served.view()["game"] is None
    assert "--convention" in turn(serve("--convention"), False).json["detail"]
