"""Headless Chromium, driven through chromedriver's HTTP protocol (WebDriver) on loopback."""

import json
import os
import re
import shutil
import subprocess
from http.client import HTTPConnection

import pytest

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1200,900",
]
KEYS = {"Shift": "\ue008", "Space": "\ue00d", "End": "\ue010", "Home": "\ue011"}
KEYS |= {"Left": "\ue012", "Right": "\ue014", "Tab": "\ue004"}
PATIENCE = 60  # seconds, on a busy machine


class Browser:
    def __init__(self, port, binary):
        self.port, self.session = port, "/session"
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # where the sandbox cannot start
        options = {"binary": binary, "args": FLAGS + ["--no-sandbox"] * as_root}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "WARNING"}}
        self.session += "/" + self.send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def send(self, path, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, self.session + path, json.dumps(body) if body else "{}")
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value

    def open(self, url):
        self.send("/url", url=url)
        self.wait_until("document.getElementById('position').textContent")

    def evaluate(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def wait_until(self, condition):
        script = f"const poll = () => ({condition}) ? arguments[0]() : setTimeout(poll, 10); poll()"
        self.send("/execute/async", script=script, args=[])

    def each(self, selector, expression="e.textContent"):
        """The value of an expression for each element `e` that the selector finds."""
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map(e => {expression})")

    def text(self, selector):
        [text] = self.each(selector)
        return text

    def press(self, *chords):
        """Real key presses, such as "Right" or "Shift+Left"."""
        actions = []
        for keys in [chord.split("+") for chord in chords]:
            actions += [{"type": "keyDown", "value": KEYS[key]} for key in keys]
            actions += [{"type": "keyUp", "value": KEYS[key]} for key in reversed(keys)]
        self.send("/actions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def click(self, selector):
        """A real click, in the middle of an element."""
        [element] = self.send("/element", using="css selector", value=selector).values()
        self.send(f"/element/{element}/click")

    def tap(self, selector, beside=0):
        """A real touch, in the middle of an element or some pixels to the right of that."""
        element = self.send("/element", using="css selector", value=selector)
        actions = [{"type": "pointerMove", "origin": element, "x": beside, "y": 0}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        self.send("/actions", actions=[finger | {"actions": actions}])

    def emulate(self, phone=False, scheme="light"):
        width, height = (390, 720) if phone else (1280, 720)
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone}
        # Points do not glide, so they can be measured at once.
        media = {"prefers-color-scheme": scheme, "prefers-reduced-motion": "reduce"}
        for command, params in {
            "setDeviceMetricsOverride": screen,
            "setTouchEmulationEnabled": {"enabled": phone},
            "setEmulatedMedia": {"features": [{"name": k, "value": v} for k, v in media.items()]},
        }.items():
            self.send("/goog/cdp/execute", cmd=f"Emulation.{command}", params=params)

    def complaints(self):
        """Errors and warnings in the console, which include any attempt to use the network."""
        return [entry["message"] for entry in self.send("/se/log", type="browser")]


@pytest.fixture(scope="module")
def browser():
    driver = shutil.which("chromedriver")
    binary = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not (driver and binary):
        pytest.skip("needs Chromium and chromedriver on the PATH")
    with subprocess.Popen([driver, "--port=0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            announced = (re.search(r"successfully on port (\d+)", line) for line in process.stdout)
            chromium = Browser(int(next(filter(None, announced))[1]), binary)
            yield chromium
            chromium.send("", "DELETE")
        finally:
            process.terminate()
