"""Runs every notebook and its solutions on the real kernel, and compares the text with what is committed."""

import re
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import execution
from common import COURSE, lessons, templates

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


def run(path: Path):
    with tempfile.TemporaryDirectory() as folder:
        return execution.test_lesson(path, Path(folder))


class CourseTest(unittest.TestCase):
    maxDiff = None

    def test_every_notebook_runs_and_its_stored_outputs_are_current(self):
        with ThreadPoolExecutor(execution.WORKERS) as pool:
            for path, fresh in [(path, pool.submit(run, path)) for path in lessons() + templates()]:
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
