"""Tests of what lies around the library: notebooks, manual, launcher and notebook commands. Run by ./navlab test."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import nbformat

from common import ROOT


class InFolder(unittest.TestCase):
    """A test with a scratch folder, whose name has a space and an accent."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="navlab é "))).resolve()

    def navlab(self, *words, exit=0, **options) -> subprocess.CompletedProcess:
        result = subprocess.run([ROOT / "navlab", *words], cwd=self.folder, capture_output=True, text=True, **options)
        self.assertEqual(result.returncode, exit, result.stdout + result.stderr)
        self.assertNotIn("Traceback", result.stderr)
        return result

    def notebook(self, name: str, *cells: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells]), path)
        return path
