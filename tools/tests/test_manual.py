"""Runs the commands and the Java of the README and docs/, and follows their links."""

import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import execution
from common import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "data/README.md"]
# These wait for a person, or are the tests themselves; the browser test and CI run them.
RUN_ELSEWHERE = ("./navlab lab", "./navlab test")


def failures(page: Path) -> list[str]:
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    lines = [line for line in "".join(blocks).replace("\\\n", " ").splitlines() if line.strip()]
    found = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "data", folder / "data")
        (folder / "navlab").symlink_to(ROOT / "navlab")
        if java := execution.java_blocks(page):
            (folder / "page.jsh").write_text("\n".join(java), encoding="utf-8")
            lines.append("./navlab shell page.jsh")
        for line in lines:
            if not line.startswith(RUN_ELSEWHERE):
                result = subprocess.run(["bash", "-c", line], cwd=folder, capture_output=True, text=True)
                if result.returncode != int(line.partition("# exits ")[2] or 0):
                    found.append(f"{shlex.quote(line)} exits {result.returncode}: {result.stderr}")
    return found


class ManualTest(unittest.TestCase):
    maxDiff = None

    def test_commands_and_snippets_run(self):
        with ThreadPoolExecutor(execution.WORKERS) as pool:
            for page, found in zip(PAGES, pool.map(failures, PAGES)):
                with self.subTest(page.name):
                    self.assertEqual(found, [])

    def test_links_lead_somewhere(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))]
        self.assertEqual([(page.name, link) for page, link in links if not (page.parent / link).exists()], [])

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text(encoding="utf-8")
        self.assertEqual([page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme], [])
