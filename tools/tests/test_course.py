"""Runs every notebook and its solutions on the real kernel, compares the text with what is committed, and tries the reports."""

import html
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

import nbformat

import execution
from common import COURSE, ROOT, lessons, templates

from . import InFolder
from .test_browser import PAPER, PHONE, Browser

FOLDER = tempfile.TemporaryDirectory()
SECTIONS = ["Goals", "Predict", "The maths", "Exercises", "What the model leaves out", "Use your own file", "Further reading"]


def text_outputs(notebook) -> list[str]:
    """Everything shown, but for picture bytes, which vary with a machine's fonts."""
    shown = []
    for cell in execution.code_cells(notebook):
        for output in cell.outputs:
            data = output.get("data", {})
            text = output.get("text", "") + data.get("text/plain", "") + data.get("text/html", "") + str(sorted(data))
            shown += re.sub(r"iVBORw0KGgo[\w+/=]+", "PNG", text).splitlines()
    return shown


def tearDownModule():
    FOLDER.cleanup()


def run(path: Path):
    Path(FOLDER.name, path.stem).mkdir()
    return execution.test_lesson(path, Path(FOLDER.name, path.stem))


@cache
def runs() -> dict[Path, Future]:
    """Each notebook runs once, for all tests."""
    with ThreadPoolExecutor(execution.WORKERS) as pool:
        return {path: pool.submit(run, path) for path in lessons() + templates()}


def reports(notebook: Path) -> list[Path]:
    runs()[notebook].result()
    return sorted(Path(FOLDER.name, notebook.stem).glob("*.html"))


class ReportTest(InFolder):
    def repeat(self, template: Path):
        """Runs the report's command among copies of the listed inputs."""
        (report,) = reports(template)
        page = report.read_text(encoding="utf-8")
        folder = self.folder / template.stem
        folder.mkdir()
        for name in re.findall(r">([^<>]+)</td><td[^>]*>[0-9a-f]{64}<", page):
            shutil.copy(ROOT / "data" / name, folder)
        # If the command left a file out, this copy would fail, and not fall back on a sample.
        notebook = execution.read(template)
        first = execution.code_cells(notebook)[0]
        first.source = first.source.replace('sample("', 'sample("no-')
        nbformat.write(notebook, folder / template.name)
        command = shlex.split(html.unescape(re.findall("<pre>navlab ([^<]*)</pre>", page)[-1]))
        result = subprocess.run([ROOT / "navlab", *command], cwd=folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue((folder / report.name).read_text(encoding="utf-8") == page, "the repeated report differs")

    def test_the_command_in_each_templates_report_repeats_it(self):
        runs()
        with ThreadPoolExecutor(execution.WORKERS) as pool:
            for template, repeated in [(template, pool.submit(self.repeat, template)) for template in templates()]:
                with self.subTest(template.name):
                    repeated.result()


class ReportsInBrowserTest(Browser):
    def test_the_reports_fit_a_phone_and_a_sheet_of_paper(self):
        shrunken = "return [...document.images].filter(i => i.offsetWidth && i.offsetWidth < 0.95 * i.naturalWidth).map(i => i.alt)"
        for notebook in [COURSE / "13-capstone.ipynb", *templates()]:
            (report,) = reports(notebook)
            with self.subTest(report.name):
                self.open_at(report, PHONE)
                self.assertLessEqual(self.page_width(), PHONE)
                self.assertEqual(self.js(shrunken), [])
                self.open_at(report, PAPER, media="print")
                self.assertLessEqual(self.page_width(), PAPER)


class CourseTest(unittest.TestCase):
    maxDiff = None

    def test_every_notebook_runs_and_its_stored_outputs_are_current(self):
        for path, fresh in runs().items():
            with self.subTest(path.name):
                stored = text_outputs(execution.read(path))
                self.assertEqual(stored, text_outputs(fresh.result()), f"run ./navlab render --update {path.stem}")

    def test_every_lesson_has_its_parts_and_stays_small(self):
        self.assertGreater(len(lessons()), 8)
        for path in lessons()[1:]:
            with self.subTest(path.name):
                source = "\n".join(cell.source for cell in execution.read(path).cells)
                self.assertEqual([title for title in SECTIONS if f"## {title}" not in source], [])
                self.assertGreaterEqual(len(set(re.findall(r'check\("([\d.]+)"', source))), 3)
                self.assertIn(f"(solutions/{path.stem}.md)", source)
                self.assertLess(path.stat().st_size, 1_000_000)

    def test_the_start_page_links_every_notebook(self):
        start = (COURSE / "00-start.ipynb").read_text(encoding="utf-8")
        self.assertEqual([path.name for path in lessons()[1:] + templates() if f"{path.name})" not in start], [])
