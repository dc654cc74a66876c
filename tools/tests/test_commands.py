"""The launcher's own commands, run as a user would from another folder."""

import csv
import os
import subprocess
from urllib.parse import unquote

from common import ROOT
from link import public_address

from . import InFolder


class RenderTest(InFolder):
    def test_settings_reach_the_kernel_as_values_and_the_report_as_a_command(self):
        (self.folder / "my run.txt").write_text("from my file")
        first = 'var runFile = sample("x");\nvar name = "a;b";\nvar speed = 0.5; // m/s\nvar reportFile = "r.html";'
        self.notebook("sub/n.ipynb", first, 'print(Files.readString(Path.of(runFile)), name, 1 / speed); Report.of("Fine.").write(reportFile);')
        self.navlab("render", "sub/n.ipynb", "--set", f"runFile={self.folder}/my run.txt", "--set", 'name=");\\u000a', "--set", "speed=4")
        page = (self.folder / "site/n.html").read_text()
        self.assertIn('from my file ");\\u000a 0.25', page)
        report = (self.folder / "sub/r.html").read_text()
        self.assertIn("navlab render n.ipynb", report)
        self.assertNotIn(self.folder.name, report)

    def test_a_failed_cell_gives_its_java_message_and_no_page(self):
        self.notebook("n.ipynb", "new byte[1 << 30].length")
        self.assertIn("NAVLAB_HEAP", self.navlab("render", "n.ipynb", exit=1, env=os.environ | {"NAVLAB_HEAP": "300m"}).stderr)
        self.assertFalse((self.folder / "site/n.html").exists())

    def test_a_page_never_replaces_the_report_of_its_notebook(self):
        self.notebook("n.ipynb", 'Report.of("Fine.").write("n.html")')
        self.assertIn("same name", self.navlab("render", "n.ipynb", "--out", ".", exit=2).stderr)
        self.assertIn("<h1>Fine.</h1>", (self.folder / "n.html").read_text())

    def test_bad_arguments_are_named(self):
        self.assertIn("no such notebook", self.navlab("render", "gone.ipynb", exit=2).stderr)
        self.assertIn("reportFile", self.navlab("render", "my-decay", "--set", "sped=1", exit=2).stderr)


class ShellTest(InFolder):
    def test_a_script_prints_values_saves_charts_and_stops_at_an_error(self):
        (self.folder / "s.jsh").write_text('range(0, 1, 0.5)\nFigure.map("m")\n  .size(300, 200)\nTrajectory.read("gone.tum")\nprint("late")\n')
        result = self.navlab("shell", "s.jsh", exit=2)
        self.assertEqual(result.stdout, "[0, 0.5, 1]\nChart: m\nSaved as navlab-chart-1.png\n")
        self.assertIn(f"s.jsh:4: {self.folder}/gone.tum: no such file", result.stderr)
        self.assertTrue((self.folder / "navlab-chart-1.png").exists())

    def test_the_prompt_has_the_same_imports(self):
        self.assertIn("(1, 2)", self.navlab("shell", input="point(1, 2)\n").stdout)


class GradeTest(InFolder):
    def test_checks_are_counted_and_a_runaway_or_broken_notebook_does_not_stop_the_batch(self):
        self.notebook("in/=a.ipynb", 'check("1.1", 37.5)', "syntax error", 'check("1.3", 13)')
        self.notebook("in/b.ipynb", 'check("1.1", 37.5)', "Thread.sleep(1_000_000)", 'check("1.3", 26)')
        (self.folder / "in/c.ipynb").write_text("{")
        rows = list(csv.reader(self.navlab("grade", "in", "--timeout", "20").stdout.splitlines()))
        self.assertEqual([row[:6] for row in rows], [
            ["notebook", "status", "passed", "checks", "exercise 1.1", "exercise 1.3"],
            ["'=a.ipynb", "1 of its cells failed", "1", "2", "1", "0"],
            ["b.ipynb", "stopped after 20 s", "1", "2", "1", "0"],
            ["c.ipynb", "not a notebook", "0", "0", "", ""],
        ])


class LinkTest(InFolder):
    def git(self, *words) -> str:
        return subprocess.check_output(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *words], cwd=self.folder, text=True).strip()

    def commit(self, remote: str) -> str:
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("add", ".")
        self.git("commit", "--quiet", "--message=Add a notebook")
        self.git("remote", "add", "origin", remote)
        return self.git("rev-parse", "HEAD")

    def fork(self):
        for part in ("bin/imports.jsh", "binder/environment.yml"):
            (self.folder / part).parent.mkdir()
            (self.folder / part).write_bytes((ROOT / part).read_bytes())

    def test_a_link_is_pinned_and_warns_until_it_would_work(self):
        self.fork()
        notebook = self.notebook("my notes.ipynb")
        commit = self.commit("https://user:s3cret@github.com/acme/navlab.git")
        result = self.navlab("link", notebook)
        self.assertIn(f"https://mybinder.org/v2/gh/acme/navlab/{commit}?urlpath=lab%2Ftree%2Fmy%2520notes.ipynb)", result.stdout)
        self.assertRegex(result.stderr, "(?s)not pushed.*is public")
        self.assertNotIn("s3cret", result.stdout + result.stderr)
        self.git("update-ref", "refs/remotes/origin/main", commit)
        self.assertEqual(self.navlab("link", notebook, "--hub", "https://binder.example.com/").stderr, "")
        self.notebook("my notes.ipynb", "1")
        self.assertIn("has changed", self.navlab("link", notebook).stderr)

    def test_a_notebook_in_another_repository_is_pulled_into_navlabs_environment(self):
        outer = self.folder
        self.folder = outer / "navlab"
        self.folder.mkdir()
        self.fork()
        (self.folder / "tools").mkdir()
        for script in ("link.py", "common.py"):
            (self.folder / "tools" / script).write_bytes((ROOT / "tools" / script).read_bytes())
        environment = self.commit("git@github.com:acme/navlab.git")
        self.folder = outer / "review"
        notebook = self.notebook("n.ipynb")
        self.commit("ssh://git@git.example.com:2222/site/review.git")
        self.git("tag", "v1")
        link = subprocess.run(["python", outer / "navlab/tools/link.py", notebook], capture_output=True, text=True).stdout
        self.assertIn(
            f"/gh/acme/navlab/{environment}?urlpath=git-pull?repo=https://git.example.com/site/review&urlpath=lab/tree/review/n.ipynb&branch=v1",
            unquote(unquote(link)),
        )

    def test_no_spelling_of_a_remote_keeps_its_credentials(self):
        for remote in ("https://t0ken@git.example.com/a/b", "https://u:p@ss/w@git.example.com/a/b.git/", "me@git.example.com:a/b.git", "https://git.example.com/a/b?token=t0ken"):
            self.assertEqual(public_address(remote), "https://git.example.com/a/b")
