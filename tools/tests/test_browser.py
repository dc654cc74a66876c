"""Drives JupyterLab and an exported page in headless Chromium, on loopback. NAVLAB_SCREENSHOTS names a folder for pictures."""

import base64
import json
import os
import secrets
import shutil
import socket
import subprocess
import time
import unittest
import urllib.request
from pathlib import Path

from common import ROOT, lessons, templates

from . import InFolder

LESSON = lessons()[1]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def request(url: str, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, data, method=method), timeout=120) as response:
        return json.load(response)


def until(what: str, probe):
    for _ in range(240):
        try:
            if answer := probe():
                return answer
        except OSError:
            pass
        time.sleep(0.25)
    raise AssertionError(f"waited in vain for {what}")


@unittest.skipUnless(shutil.which("chromedriver"), "needs chromium and chromedriver on PATH")
class BrowserTest(InFolder):
    def start(self, *command):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)

    def setUp(self):
        super().setUp()
        port = free_port()
        self.start("chromedriver", f"--port={port}")
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--window-size=1300,1100",
                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        until("chromedriver", lambda: request(f"http://127.0.0.1:{port}/status"))
        session = request(f"http://127.0.0.1:{port}/session", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}})
        self.driver = f"http://127.0.0.1:{port}/session/{session['value']['sessionId']}"
        self.addCleanup(request, self.driver, method="DELETE")

    def js(self, script: str):
        return request(f"{self.driver}/execute/sync", {"script": script, "args": []})["value"]

    def screenshot(self, name: str):
        if folder := os.environ.get("NAVLAB_SCREENSHOTS"):
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(request(f"{self.driver}/screenshot")["value"]))

    def assert_moving_changes(self, handle: str, picture: str):
        source = f"return document.querySelector('{picture}')?.src"
        before = until(picture, lambda: self.js(source))
        x, y = self.js(f"""const handle = document.querySelector('{handle}');
            handle.scrollIntoView({{block: 'center', behavior: 'instant'}});
            const box = handle.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)""")
        drag = [{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0},
                {"type": "pointerMove", "x": x - 90, "y": y, "duration": 200}, {"type": "pointerUp", "button": 0}]
        request(f"{self.driver}/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": drag}]})
        until(f"{picture} to change", lambda: self.js(source) != before)

    def test_a_lesson_opens_trusted_runs_and_both_kinds_of_slider_move(self):
        shutil.copy(LESSON, self.folder)
        (self.folder / templates()[0].name).write_text("mine")
        settings = self.folder / "settings/@jupyterlab/notebook-extension"
        settings.mkdir(parents=True)
        (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
        port, token = free_port(), secrets.token_hex()
        self.start(ROOT / "navlab", "lab", self.folder, "--no-browser", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}",
                   "--expose-app-in-browser", f"--LabApp.user_settings_dir={self.folder}/settings", f"--LabApp.workspaces_dir={self.folder}/settings")
        until("JupyterLab", lambda: request(f"http://127.0.0.1:{port}/api/status?token={token}"))
        self.assertEqual([(self.folder / path.name).read_text() == "mine" for path in templates()], [True, False, False])
        request(f"{self.driver}/url", {"url": f"http://127.0.0.1:{port}/lab/tree/{LESSON.name}?token={token}"})
        until("the kernel", lambda: self.js("return window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"))
        self.assert_moving_changes(".navlab-slider input:enabled", ".navlab-slider img")
        self.screenshot("stored")

        self.js("jupyterapp.commands.execute('notebook:run-all-cells').then(() => window.finished = true)")
        until("all cells", lambda: self.js("return window.finished"))
        self.assertFalse(self.js("return document.querySelector('[data-mime-type=\"application/vnd.jupyter.stderr\"]')?.innerText"))
        self.assert_moving_changes(".noUi-handle", ".widget-html img")
        self.screenshot("live")

    def test_an_exported_slider_moves_without_a_network(self):
        self.navlab("render", LESSON.stem)
        request(f"{self.driver}/url", {"url": (self.folder / f"site/{LESSON.stem}.html").as_uri()})
        self.assert_moving_changes(".navlab-slider input", ".navlab-slider img")
        self.screenshot("exported")
