"""Runs the commands and the Java of the README and docs/, compares what they print, and follows their links.

NAVLAB_UPDATE=all, or a page's name, first rewrites the printed examples and the pictures. NAVLAB_PAGES names the
folder of an earlier manual, which must only run.
"""

import os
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

MANUAL = Path(os.environ.get("NAVLAB_PAGES", ROOT))
PAGES = [MANUAL / "README.md", *sorted(MANUAL.glob("docs/*.md")), MANUAL / "data/README.md"]
# These wait for a person, or are the tests themselves; the browser test and CI run them.
RUN_ELSEWHERE = ("./navlab lab", "./navlab test")
UPDATE = os.environ.get("NAVLAB_UPDATE", "")
LEFT_OUT = "...\n"
EXAMPLE = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def shows(shown: str, printed: str) -> bool:
    return re.fullmatch(re.escape(shown).replace(re.escape(LEFT_OUT), "(?:.*\n)*"), printed) is not None


def refreshed(shown: str, printed: str) -> str:
    """What is printed now, cut to as many first and last lines as the example had."""
    if shows(shown, printed):
        return shown
    head, *rest = ("\n" + shown).split("\n" + LEFT_OUT)
    lines = printed.splitlines(keepends=True)
    first, last = head.count("\n"), rest[-1].count("\n") if rest else 0
    return "".join(lines[:first] + [LEFT_OUT] + lines[len(lines) - last :]) if rest and first + last < len(lines) else printed


def failures(page: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    found = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "data", folder / "data")
        (folder / "navlab").symlink_to(ROOT / "navlab")

        def run(line: str) -> str:
            result = subprocess.run(["bash", "-c", line], cwd=folder, capture_output=True, text=True)
            if result.returncode != int(line.partition("# exits ")[2] or 0):
                found.append(f"{shlex.quote(line)} exits {result.returncode}: {result.stderr}")
            return result.stdout

        def example(match: re.Match) -> str:
            shown = refreshed(match[2], run(match[1]))
            if shown != match[2] and not UPDATE and MANUAL == ROOT:
                found.append(f"{match[1]} now prints\n{shown}")
            return f"$ {match[1]}\n{shown}"

        def block(match: re.Match) -> str:
            if match[1] == "console":
                return EXAMPLE.sub(example, match[0])
            for line in match[2].replace("\\\n", " ").splitlines():
                if line.strip() and not line.startswith(RUN_ELSEWHERE):
                    run(line)
            return match[0]

        current = re.sub(r"^```(sh|console)\n(.*?)^```", block, text, flags=re.MULTILINE | re.DOTALL)
        if java := execution.java_blocks(page):
            (folder / "page.jsh").write_text("\n".join(java), encoding="utf-8")
            run("./navlab shell page.jsh")
        if UPDATE and not found:
            page.write_text(current, encoding="utf-8")
            for picture in folder.glob("out/pictures/*.png"):
                shutil.copy(picture, ROOT / "docs/pictures")
    return found


class ManualTest(unittest.TestCase):
    maxDiff = None

    def test_commands_and_snippets_run(self):
        pages = [page for page in PAGES if UPDATE in ("", "all", page.stem)]
        with ThreadPoolExecutor(execution.WORKERS) as pool:
            for page, found in zip(pages, pool.map(failures, pages)):
                with self.subTest(page.name):
                    self.assertEqual(found, [])

    def test_links_lead_somewhere(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))]
        self.assertEqual([(page.name, link) for page, link in links if not (page.parent / link).exists()], [])

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text(encoding="utf-8")
        self.assertEqual([page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme], [])
