"""Reports and the site as their readers get them: links that lead somewhere, and pages in a browser without a network."""

import base64
import html
import re
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import execution
import pages
import website
from common import COURSE, lessons, templates

from . import InFolder
from .test_browser import PAPER, PHONE, Browser, request

FOLDER = tempfile.TemporaryDirectory()


def tearDownModule():
    FOLDER.cleanup()


@cache
def site() -> Path:
    """The whole site, from the notebooks' stored outputs. That they are current is the course's test."""
    built = website.Site(Path(FOLDER.name))
    for path in lessons() + templates():
        built.write(path, pages.of_notebook(execution.read(path), path.stem))
    Path(FOLDER.name, "a-report.html").write_text('<meta name="navlab-report-version" content="1"><body>')
    return built.finish().parent


class SiteTest(InFolder):
    maxDiff = None

    def test_no_link_is_dead_or_raw_and_every_page_leads_to_the_index(self):
        texts = {page: page.read_text(encoding="utf-8") for page in site().rglob("*.html")}
        faults = []
        for page, text in texts.items():
            targets = set()
            for tag, link in re.findall(r'<(a|img|script|link)\b[^>]*? (?:href|src)="(?!data:)([^"]*)"', text):
                url = urlsplit(html.unescape(link))
                target = (page.parent / unquote(url.path)).resolve() if url.path else page
                targets.add(target)
                if url.scheme:
                    wrong = tag != "a"
                else:
                    anchor = f'id="{html.escape(unquote(url.fragment))}"'
                    wrong = not target.is_file() or target.suffix in (".md", ".ipynb") or (
                        url.fragment and anchor not in texts[target] and f'id="{url.fragment}"' not in texts[target])
                faults += [f"{page.relative_to(site())}: {link}"] if wrong else []
            if site() / "index.html" not in targets and "window.location.replace" not in text:
                faults.append(f"{page.relative_to(site())}: no link to the index")
        self.assertEqual(faults, [])

    def test_the_javadoc_has_the_promised_classes_of_all_modules_and_no_others(self):
        classes = {page.parent.name + "." + page.stem for page in site().glob("api/io/github/navlab/*/*.html")}
        self.assertLessEqual({"core.DecayLaw", "navigation.ErrorBudget", "view.Report", "io.InputException"}, classes)
        self.assertFalse({"io.Text", "cli.Main", "recording.Recording", "notebook.Kernel"} & classes)

    def test_every_formula_is_set(self):
        for page in [*site().glob("*.html"), *site().glob("docs/*.html"), *site().glob("notebooks/solutions/*.html")]:
            text = page.read_text(encoding="utf-8")
            formulas = "".join(re.findall(r"<math.*?</math>", text, re.DOTALL))
            self.assertEqual(re.findall(r'<code class="tex">.*', text) + re.findall(r"\\[a-zA-Z]+", formulas), [], page.name)

    def test_the_capstones_decision_is_computed_from_the_southward_failure(self):
        printed = "".join(output.get("text", "") + output.get("data", {}).get("text/plain", "")
                          for cell in execution.code_cells(execution.read(COURSE / "13-capstone.ipynb")) for output in cell.outputs)
        self.assertRegex(printed, r"(?s)error of \(0, -0.213\) m, navigation aborts.*fails today: its margin is 0\.9.*then it passes")


class PagesInBrowserTest(Browser):
    def test_a_report_fits_a_phone_with_unshrunken_charts_and_prints_whole(self):
        (self.folder / "s.jsh").write_text("""
            var chart = Figure.map("A title that is far too long for one line of a phone's screen").line("a long name of a run", List.of(point(0, 0), point(3, 2)));
            var wide = new Summary("Fine.").row("x".repeat(60), "y".repeat(60)).thenDetails().line("A detail.");
            Report.of(Result.of(wide, List.of(sample("warehouse_truth.tum"))), chart, slider("v", range(0, 1, 1), v -> chart))
                .withCommand("navlab", "z".repeat(200)).write("r.html");
            """)
        self.navlab("shell", "s.jsh")
        shown = "return [...document.images].filter(i => i.offsetWidth).map(i => i.offsetWidth / i.naturalWidth)"
        for width in (PHONE, 1200):
            self.open_at(self.folder / "r.html", width)
            self.assertLessEqual(self.page_width(), width)
            self.assertEqual([round(scale, 1) for scale in self.js(shown)], [1, 1])
        self.open_at(self.folder / "r.html", PAPER, media="print")
        self.assertLessEqual(self.page_width(), PAPER)
        self.assertTrue(self.js("return document.querySelector('details p').checkVisibility()"))
        self.assertEqual(base64.b64decode(request(f"{self.driver}/print", {})["value"])[:4], b"%PDF")

    def test_formulas_show_without_a_network(self):
        for page in ("12-stopping-distance.html", "docs/core.html"):
            self.open_at(site() / page, 1200)
            above, below = self.js("return [...document.querySelector('mfrac').children].map(part => part.getBoundingClientRect())")
            self.assertLessEqual(above["bottom"], below["top"])
            self.assertNotIn("$$", self.js("return document.body.innerText"))
