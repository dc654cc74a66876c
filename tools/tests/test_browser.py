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

from common import COURSE, ROOT, lessons, templates

from . import InFolder

LESSON = lessons()[1]
TAB, SHIFT, LEFT, RIGHT = "\ue004", "\ue008", "\ue012", "\ue014"
ERROR = '[data-mime-type="application/vnd.jupyter.stderr"]'
PHONE, PAPER = 390, 658  # Widths in pixels. The paper is A4, less its margins.
LIVE_PICTURE = ".jp-OutputArea:has(.navlab-live) img"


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
class Browser(InFolder):
    """A test with a browser of its own."""

    def start(self, *command, **options):
        process = subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options)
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

    def open(self, url: str):
        request(f"{self.driver}/url", {"url": url})

    def open_at(self, page: Path, width: int, media: str = "screen"):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        for command, params in {"setDeviceMetricsOverride": metrics, "setEmulatedMedia": {"media": media}}.items():
            request(f"{self.driver}/goog/cdp/execute", {"cmd": f"Emulation.{command}", "params": params})
        self.open(page.as_uri())

    def page_width(self) -> int:
        return self.js("return document.documentElement.scrollWidth")

    def press(self, *keys: str):
        """Holds the keys down together."""
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys]
        request(f"{self.driver}/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})

    def screenshot(self, name: str):
        if folder := os.environ.get("NAVLAB_SCREENSHOTS"):
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(request(f"{self.driver}/screenshot")["value"]))


class BrowserTest(Browser):
    def picture(self, selector: str) -> str:
        return until(selector, lambda: self.js(f"return document.querySelector('{selector}')?.src"))

    def text(self) -> str:
        return self.js("return document.body.innerText")

    def drag(self, handle: str, pixels: int = 0):
        """Without a distance, this is a click."""
        x, y = until(handle, lambda: self.js(f"""const handle = [...document.querySelectorAll('{handle}')].find(node => node.offsetParent);
            handle?.scrollIntoView({{block: 'center', behavior: 'instant'}});
            const box = handle?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)"""))
        drag = [{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0},
                {"type": "pointerMove", "x": x + pixels, "y": y, "duration": 200}, {"type": "pointerUp", "button": 0}]
        request(f"{self.driver}/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": drag}]})

    def assert_slider_moves(self, handle: str, picture: str):
        for move in (lambda: self.drag(handle, -90), lambda: self.press(RIGHT), lambda: self.press(LEFT)):
            before = self.picture(picture)
            move()
            until(f"{picture} to change", lambda: self.picture(picture) != before)
        self.assertFalse(self.js("return !!document.querySelector('.jp-collapseHeadingButton.jp-mod-collapsed')"))

    def command(self, name: str):
        self.js(f"window.finished = false; jupyterapp.commands.execute('{name}').finally(() => window.finished = true)")
        until(name, lambda: self.js("return window.finished"))

    def start_lab(self):
        settings = self.folder / "settings/@jupyterlab/notebook-extension"
        settings.mkdir(parents=True)
        (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
        port, self.token = free_port(), secrets.token_hex()
        self.server = f"http://127.0.0.1:{port}"
        self.start(ROOT / "navlab", "lab", self.folder, "--no-browser", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={self.token}",
                   "--expose-app-in-browser", f"--LabApp.user_settings_dir={self.folder}/settings", f"--LabApp.workspaces_dir={self.folder}/settings")
        until("JupyterLab", lambda: request(f"{self.server}/api/status?token={self.token}"))

    def open_lesson(self):
        self.js(f"jupyterapp.commands.execute('docmanager:open', {{path: '{LESSON.name}'}})")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        until("the kernel", lambda: self.js("return window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"))

    def type_in_first_cell(self, code: str):
        """Leaves the cursor at the end."""
        self.js(f"""const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.type == 'code');
            notebook.activeCell.model.sharedModel.setSource({json.dumps(code)});
            notebook.mode = 'edit';
            notebook.activeCell.editor.focus();
            notebook.activeCell.editor.setCursorPosition(notebook.activeCell.editor.getPositionAt({len(code)}))""")

    def test_a_student_works_through_the_primer(self):
        # One test of many steps, since JupyterLab takes long to start.
        shutil.copy(LESSON, self.folder)
        shutil.copytree(COURSE / "solutions", self.folder / "solutions")
        (self.folder / templates()[0].name).write_text("mine")
        self.start_lab()
        self.assertEqual([path.name for path in templates() if (self.folder / path.name).read_text() == "mine"], [templates()[0].name])
        self.open(f"{self.server}/lab/tree/{LESSON.name}?token={self.token}")
        self.wait_for_kernel()
        for step in (self.a_stored_slider_moves, self.shift_tab_helps, self.run_all_stops_at_an_error, self.an_unset_variable_names_its_cell,
                     self.a_live_slider_moves, self.a_column_shows_its_values, self.a_report_carries_the_unsaved_first_cell,
                     self.a_saved_live_slider_is_a_picture, self.the_worked_answers_open_as_a_page):
            try:
                step()
            finally:
                self.screenshot(step.__name__)

    def a_stored_slider_moves(self):
        self.assert_slider_moves(".navlab-slider input:enabled", ".navlab-slider img")

    def shift_tab_helps(self):
        self.type_in_first_cell("double m = Ate.of(truth, ;")
        self.press(SHIFT, TAB)
        tooltip = until("the tooltip", lambda: self.js("return document.querySelector('.jp-Tooltip')?.innerText"))
        self.assertRegex(tooltip, r"Ate\.of\(Trajectory reference, .*\)\n +\w+")

    def run_all_stops_at_an_error(self):
        self.type_in_first_cell('var run = Trajectory.read("slip.tum");')
        self.command("notebook:run-all-cells")
        until("no cell to wait", lambda: "[*]" not in self.text())
        self.assertEqual(self.js("return document.querySelectorAll('.jp-OutputArea-child').length"), 1)
        self.assertIn("slip.tum: no such file", self.text())

    def an_unset_variable_names_its_cell(self):
        self.type_in_first_cell("run.size()")
        self.command("notebook:run-cell")
        self.assertIn("'run' has no value, because cell [1] failed", self.text())

    def a_live_slider_moves(self):
        self.type_in_first_cell('DoubleColumn.create("depth", 0.375, 17.5)')
        self.command("notebook:run-all-cells")
        self.assertFalse(self.js(f"return document.querySelector('{ERROR}')?.innerText"))
        self.assert_slider_moves(".noUi-handle", LIVE_PICTURE)

    def a_column_shows_its_values(self):
        self.assertEqual(self.js("return document.querySelector('.jp-OutputArea table').innerText").split(), ["depth", "0.375", "17.5"])

    def a_report_carries_the_unsaved_first_cell(self):
        (self.folder / "run.txt").write_text("mine")
        self.type_in_first_cell('var runFile = "";\nvar limit = 0.5;')
        self.command("docmanager:save")
        self.type_in_first_cell('var runFile = "run.txt";  var limit = 0.75;  Report.of("Fine.").withInputs(runFile).write("r.html")')
        self.command("notebook:run-cell")
        self.assertIn(f"<pre>navlab render {LESSON.name} --set runFile=run.txt --set limit=0.75</pre>", (self.folder / "r.html").read_text())

    def a_saved_live_slider_is_a_picture(self):
        last = self.picture(LIVE_PICTURE)
        self.command("docmanager:save")
        self.js("const panel = jupyterapp.shell.currentWidget; return panel.sessionContext.shutdown().then(() => panel.dispose())")
        self.open_lesson()
        until("the widgets to be looked for", lambda: self.js("return !document.body.textContent.includes('Loading widget')"))
        self.assertEqual(self.picture(LIVE_PICTURE), last)
        self.js(f"document.querySelector('{LIVE_PICTURE}').scrollIntoView()")
        self.assertNotIn("model not found", self.text())

    def the_worked_answers_open_as_a_page(self):
        self.drag('a[href*="solutions"]')
        until("the page", lambda: self.js("return document.querySelector('.jp-MarkdownViewer pre code')"))

    def test_an_exported_slider_moves_without_a_network(self):
        self.navlab("render", LESSON.stem)
        self.open((self.folder / f"site/{LESSON.stem}.html").as_uri())
        self.assert_slider_moves(".navlab-slider input", ".navlab-slider img")
        self.screenshot("exported")
