"""Firefox, over WebDriver BiDi. It speaks that by itself, and Debian has no geckodriver for Selenium."""

import base64
import json
import os
import subprocess
from itertools import count
from pathlib import Path

import websocket

from tests.browser.engines.page import Page
from tests.support.served import eventually

PATIENCE_SECONDS = 120


class Firefox(Page):
    name = "firefox"

    def __init__(self, cleanup, folder, proxy_port, display):
        (profile := folder / "firefox").mkdir()
        _write_preferences(profile, proxy_port)
        command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port=0"]
        log = cleanup.enter_context((folder / "firefox.log").open("w"))
        environment = os.environ | {"HOME": str(folder)}
        process = cleanup.enter_context(subprocess.Popen(command, stdout=log, stderr=log, env=environment))
        cleanup.callback(process.terminate)
        port = json.loads(
            eventually(lambda: _text_of(profile / "WebDriverBiDiServer.json"), PATIENCE_SECONDS)
        )
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{port['ws_port']}/session", PATIENCE_SECONDS, suppress_origin=True
        )
        cleanup.callback(self._socket.close)
        self._ids, self._errors = count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self._errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def take_errors(self):
        self.evaluate("() => {}")
        errors, self._errors = self._errors, []
        return errors

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def resize(self, **size):
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def evaluate(self, function, argument=None):
        script = f"(async () => JSON.stringify(await (\n{function}\n)({json.dumps(argument)}) ?? null))()"
        reply = self._call(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def tap(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}, *press]
        self._perform(type="pointer", id="finger", parameters={"pointerType": "touch"}, actions=steps)

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform(type="key", id="keys", actions=steps)

    def _perform(self, **source):
        self._call("input.performActions", context=self._tab, actions=[source])

    def screenshot(self, path):
        data = self._call("browsingContext.captureScreenshot", context=self._tab)["data"]
        Path(path).write_bytes(base64.b64decode(data))


def _write_preferences(profile, proxy_port):
    preferences = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": proxy_port}
    # As on a phone: touch events, and scroll bars that take no room.
    preferences |= {"dom.w3c_touch_events.enabled": 1, "ui.useOverlayScrollbars": 1}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))


def _text_of(path):
    return path.exists() and path.read_text()
