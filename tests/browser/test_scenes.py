import io
import wave

from msgspec import to_builtins
from playwright.sync_api import expect

from companion.table.lights.shows import RunningShow, ShowView
from tests.browser.screens import SMALL, SMALL_PHONE, open_from_menu, serious_findings, tap
from tests.features.scenes.samples import samples
from tests.support.served import eventually

SCENES = """version = 1
[[scene]]
event = "dice.rolled"
size = "large"
seconds = 4
title = "<b>{seat:name}</b> rolls"
sound = "own"
say = "{seat:name} rolls."
buzz = ["seat"]
until = ["game.won"]
lights = [{ effect = "ripple" }]
"""
# A scene lasts for only seconds, so these note what happened.
SPIES = """() => {
    Object.assign(window, { spoken: [], buzzes: 0, played: [], shown: [] });
    speechSynthesis.speak = ({ text }) => spoken.push(text);
    navigator.vibrate = (pattern) => { buzzes += Array.isArray(pattern); };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...all) {
        played.push(this.buffer.duration);
        start.apply(this, all);
    };
    new MutationObserver((changes) => {
        for (const node of changes.flatMap((change) => [...change.addedNodes]))
            if (node.matches(".scene"))
                shown.push([node.className, node.querySelector("strong").textContent]);
    }).observe(document.getElementById("scene"), { childList: true });
}"""


def table_with_a_scene_on_each_roll(serve, screens):
    served, screens.scenes = serve(), True
    (served.folder / "scenes" / "sounds").mkdir(parents=True)
    (served.folder / "scenes" / "trivia.toml").write_text(SCENES)
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(4000))
    (served.folder / "scenes" / "sounds" / "own.wav").write_bytes(sound.getvalue())
    return served


def roll(served, token):
    served.act(token, served.view(token)["prompts"][0], None)


def test_a_scene_fills_the_table_buzzes_one_phone_and_speaks_from_one_speaker(serve, screens):
    served = table_with_a_scene_on_each_roll(serve, screens)
    tokens = served.new_game()
    host = screens.host(served, "/upkeep")
    host.get_by_role("radio", name="Cinematic").check()
    eventually(lambda: served.view()["extensions"]["scenes"]["mode"] == "cinematic")
    assert serious_findings(host) == []
    pages = [screens.table(served), *(screens.phone(served, token, size=SMALL_PHONE) for token in tokens)]
    for page in pages:
        page.evaluate(SPIES)
        page.keyboard.press("a")
        page.locator("#scores").click(position={"x": 1, "y": 1}, force=True)
    roll(served, tokens[0])
    seen = [eventually(lambda page=page: page.evaluate("shown")) for page in pages]
    assert seen == [[[f"scene scene-{shape}", "<b>Red</b> rolls"]] for shape in ("full", "full", "banner")]
    heard = [page.evaluate("[spoken, played.map((seconds) => seconds.toFixed(2)), buzzes]") for page in pages]
    assert heard == [[[" ", "Red rolls."], ["0.25"], 0], [[], [], 1], [[], [], 0]]
    expect(pages[0].locator(".scene-suspense")).to_be_visible()


def test_a_touch_skips_a_scene_without_answering_and_a_reload_does_not_replay_it(serve, screens):
    served = table_with_a_scene_on_each_roll(serve, screens)
    served.new_game(players=[{"name": name, "phone": False} for name in ("Red", "Green")])
    table = screens.table(served, SMALL, has_touch=True)
    table.evaluate(SPIES)
    roll(served, served.screen)
    during = served.view(served.screen)
    during["extensions"]["scenes"]["scene"] = to_builtins(samples()["trivia/borg.attacked"].view)
    eventually(lambda: table.evaluate("shown"))
    # A second player is handed this one view, so its scene is still playing however slow the test is.
    shown = table.evaluate(PLAY_TWO_VIEWS, during)
    assert shown.pop("told") == "/api/scenes/skip next"
    assert shown == {"at first": False, "when new": True, "after a touch": False, "pressed": False}


PLAY_TWO_VIEWS = """async (view) => {
    const { ScenePlayer } = await import("/static/scenes/player.js");
    document.body.click();
    const found = { pressed: false };
    const post = async (path, { id }) => { found.told = `${path} ${id}`; };
    const player = new ScenePlayer("table", { post, send: () => new Promise(() => {}) });
    const showing = () => Boolean(document.querySelector(".scene-full"));
    player.follow(view, false);
    found["at first"] = showing();
    view.extensions.scenes.scene.id = "next";
    player.follow(view, false);
    found["when new"] = showing();
    const button = document.querySelector("#side button");
    button.onclick = () => { found.pressed = true; };
    button.click();
    found["after a touch"] = showing();
    return found;
}"""


# As Chromium behaves without speech-dispatcher. With no long timer, only the error can warn.
NO_VOICES = """() => {
    window.spoken = [];
    const later = setTimeout;
    window.setTimeout = (run, ms) => ms < 10_000 && later(run, ms);
    speechSynthesis.getVoices = () => [];
    speechSynthesis.speak = (utterance) => {
        spoken.push(utterance.text);
        const failure = { utterance, error: "synthesis-failed" };
        utterance.dispatchEvent(new SpeechSynthesisErrorEvent("error", failure));
    };
}"""


def test_the_narrator_wakes_inside_a_tap_and_says_when_there_is_no_voice(serve, screens):
    served = serve()
    phone = screens.phone(served, served.new_game()[0])
    phone.evaluate(NO_VOICES)
    open_from_menu(phone, "Settings")
    tap(phone, phone.get_by_label("Read cards aloud"))
    assert phone.evaluate("spoken") == [" "]
    phone.get_by_text("This device has no voice").first.wait_for(state="attached")


MOVING_PARTS = """async (scenes) => {
    const { overlay } = await import("/static/scenes/overlay.js");
    return scenes.map((scene) => {
        document.getElementById("scene").replaceChildren(overlay(scene, "full"));
        return [scene.art, document.getElementById("scene").getAnimations({ subtree: true }).length];
    });
}"""


def test_no_picture_has_more_moving_parts_than_a_small_computer_can_paint(serve, screens):
    """Each part that moves by itself is a layer to paint in every frame."""
    served, screens.scenes = serve(), True
    page = screens.table(served, reduced_motion="no-preference")
    counts = dict(page.evaluate(MOVING_PARTS, to_builtins([sample.view for sample in samples().values()])))
    assert {art: count for art, count in counts.items() if not 0 < count <= 40} == {}


def test_a_page_works_out_the_same_frames_and_can_draw_and_sound_every_scene(serve, screens):
    page = screens.table(serve(), reduced_motion="reduce")
    moments = [0.21, 0.77, 1.33, 2.09, 2.91]
    for sample in samples().values():
        spaces = [{"id": space.id, "x": space.x, "y": space.y} for space in sample.board.spaces]
        frames, animations = page.evaluate(DRAW, to_builtins([sample.show, spaces, moments, sample.view]))
        show = RunningShow(ShowView("1", 0, sample.show), sample.board.spaces, 0)
        for moment, frame in zip(moments, frames, strict=True):
            ours, dark = show.frame(moment), (0, 0, 0)
            for space in {*ours, *frame}:
                pairs = zip(ours.get(space, dark), frame.get(space, dark), strict=True)
                assert all(abs(a - b) <= 1 for a, b in pairs), (sample.name, moment, space)
        assert animations == 0
    peaks = page.evaluate(PEAKS)
    assert {name: peak for name, peak in peaks.items() if not 0.03 < peak < 1} == {}


DRAW = """async ([show, spaces, moments, scene]) => {
    const { RunningShow } = await import("/static/scenes/light-show.js");
    const { overlay } = await import("/static/scenes/overlay.js");
    document.getElementById("scene").replaceChildren(overlay(scene, "full"));
    const running = new RunningShow(show, spaces);
    return [moments.map((each) => Object.fromEntries(running.frame(each))), document.getAnimations().length];
}"""
PEAKS = """async () => {
    const { SOUNDS } = await import("/static/scenes/sounds.js");
    const { synthesise } = await import("/static/scenes/synthesiser.js");
    const { VOLUME } = await import("/static/scenes/speaker.js");
    const peaks = {};
    for (const [name, notes] of Object.entries(SOUNDS)) {
        const context = new OfflineAudioContext(1, 4 * 22050, 22050);
        synthesise(notes, context.destination);
        const samples = (await context.startRendering()).getChannelData(0);
        peaks[name] = VOLUME * samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    }
    return peaks;
}"""
