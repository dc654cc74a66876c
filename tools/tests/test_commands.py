"""The launcher's own commands, run as a user would from another folder."""

import contextlib
import html
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path
from unittest import mock
from urllib.parse import unquote

from common import ROOT, UserError, find_notebook, write_whole
from link import public_address

from . import InFolder


class RenderTest(InFolder):
    def test_settings_reach_the_kernel_as_values_and_the_reports_command_repeats_them(self):
        for folder, text in (("a", "first"), ("b", "second")):
            (self.folder / "old" / folder).mkdir(parents=True)
            (self.folder / "old" / folder / "my run.txt").write_text(text)
        first = ('var runFile = sample("x");\nvar otherFile = "../old/b/my run.txt";\nvar name = "a;b";\nvar speed = 0.5; // m/s\n'
                 'var fit = Alignment.NONE;\nvar loud = false;\nvar twice = 2 * speed;\nvar reportFile = "r.html";')
        report = ('Report.of(String.join(" ", Files.readString(Path.of(runFile)), Files.readString(Path.of(otherFile)), name, twice + " " + fit + " " + loud))'
                  ".withInputs(runFile, otherFile).write(reportFile);")
        notebook = self.notebook("sub/n.ipynb", first, report)
        self.navlab("render", "sub/n", "--set", f"runFile={self.folder}/old/a/my run.txt", "--set", 'name=");\\u000a é',
                    "--set", "speed=4", "--set", "fit=rigid", "--set", "loud=true")
        page = (self.folder / "sub/r.html").read_text()
        self.assertIn('<h1>first second ");\\u000a é 8.0 RIGID true</h1>', html.unescape(page))
        self.assertNotIn(self.folder.name, page)

        elsewhere = (self.folder / "old").rename(self.folder / "elsewhere")
        shutil.copy(notebook, elsewhere)
        command = html.unescape(re.search("<pre>(navlab .*)</pre>", page)[1])
        subprocess.run(command, shell=True, cwd=elsewhere, env=os.environ | {"PATH": f"{ROOT}:{os.environ['PATH']}"}, check=True, capture_output=True)
        self.assertEqual((elsewhere / "r.html").read_text(), page)

    def test_a_bare_name_means_the_users_own_notebook_first(self):
        with contextlib.chdir(self.folder):
            self.assertEqual(find_notebook("my-decay"), ROOT / "notebooks/templates/my-decay.ipynb")
            own = self.notebook("my-decay.ipynb")
            self.assertEqual(find_notebook("my-decay"), own)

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


class OutputTest(InFolder):
    def test_a_reports_command_does_not_put_an_input_where_it_writes(self):
        self.navlab("traj", ROOT / "data/warehouse_slam.tum", "--save_as_tum", "--report", "r.html")
        self.assertIn("<pre>navlab traj data/warehouse_slam.tum --save_as_tum", (self.folder / "r.html").read_text())

    def test_a_link_and_a_pipe_are_written_through_and_permissions_are_kept(self):
        real, link, pipe = (self.folder / name for name in ("real.html", "link.html", "pipe"))
        real.write_text("old")
        real.chmod(0o640)
        link.symlink_to(real)
        write_whole(link, "new")
        self.assertEqual((link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777), (True, "new", 0o640))
        os.mkfifo(pipe)
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        write_whole(pipe, "through")
        self.assertEqual((pipe.is_fifo(), os.read(reader, 99)), (True, b"through"))

    def test_a_protected_file_is_refused_and_an_interrupt_leaves_no_draft(self):
        page = self.folder / "page.html"
        page.write_text("old")
        with mock.patch.object(Path, "replace", side_effect=KeyboardInterrupt), self.assertRaises(KeyboardInterrupt):
            write_whole(page, "new")
        page.chmod(0o444)
        with self.assertRaisesRegex(UserError, "write-protected"):
            write_whole(page, "new")
        self.assertEqual(([*self.folder.iterdir()], page.read_text()), ([page], "old"))


class BinderTest(InFolder):
    def test_after_the_build_a_terminal_installs_nothing(self):
        """The real postBuild and launcher, with stand-ins for the programs that they start. `.ci/binder` has the real ones."""
        for part in ("navlab", "pom.xml", "binder/postBuild", "binder/environment.yml", "lib/app/pom.xml"):
            (self.folder / part).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / part, self.folder / part)
        (self.folder / "lib/app/src/main").mkdir(parents=True)
        stand_ins = {"env/bin/mvn": "mkdir -p lib/app/target; touch lib/app/target/navlab.jar", "env/bin/jupyter": "",
                     "env/bin/micromamba": "exit 1", "bin/navlab": 'echo "$JAVA_HOME"'}
        for name, script in stand_ins.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / name).chmod(0o755)
        terminal = {"HOME": str(self.folder), "PATH": f"{self.folder}/env/bin:/usr/bin:/bin"}
        subprocess.run("binder/postBuild", cwd=self.folder, env=terminal | {"NB_PYTHON_PREFIX": f"{self.folder}/env"}, check=True, capture_output=True)
        result = subprocess.run(["./navlab", "ape"], cwd=self.folder, env=terminal, capture_output=True, text=True)
        self.assertEqual((result.stdout, result.stderr), (f"{self.folder}/env/lib/jvm\n", ""))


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

    def beside_a_fork(self, name: str, remote: str):
        """Makes a repository with one notebook. Returns navlab's commit, and a function that gives the link and the warnings."""
        outer = self.folder
        self.folder = outer / "navlab"
        self.folder.mkdir()
        self.fork()
        (self.folder / "notebooks").mkdir()
        shutil.copytree(ROOT / "tools", self.folder / "tools")
        environment = self.commit("git@github.com:acme/navlab.git")
        self.git("update-ref", "refs/remotes/origin/main", environment)
        self.folder = outer / name
        notebook = self.notebook("n.ipynb")
        self.commit(remote)

        def link() -> tuple[str, str]:
            result = subprocess.run(["python", outer / "navlab/tools/link.py", notebook], capture_output=True, text=True, env=os.environ | {"HOME": str(outer)})
            return unquote(unquote(result.stdout)), result.stderr

        return environment, link

    def test_a_notebook_in_another_repository_is_pulled_into_a_free_folder_by_a_pushed_tag(self):
        environment, link = self.beside_a_fork("notebooks", "ssh://git@git.example.com:2222/site/notebooks.git")
        self.git("tag", "--annotate", "--message=First", "v1")
        address, warnings = link()
        self.assertIn(f"/gh/acme/navlab/{environment}?urlpath=git-pull?repo=https://git.example.com/site/notebooks"
                      "&urlpath=lab/tree/my-notebooks/n.ipynb&branch=v1&targetPath=my-notebooks", address)
        self.assertIn("tag v1 is not pushed", warnings)
        self.git("clone", "--quiet", "--bare", ".", "../server.git")
        self.git("fetch", "--quiet", "--tags", "../server.git")
        self.assertNotIn("tag v1", link()[1])
        self.git("remote", "add", "other", "../server.git")
        self.assertIn("tag v1 is not pushed", link()[1])

    def test_a_branch_has_its_name_on_the_remote(self):
        _, link = self.beside_a_fork("review", "https://git.example.com/site/review.git")
        self.git("update-ref", "refs/remotes/origin/other", "HEAD")
        self.assertIn("not pushed to the branch main", link()[1])
        self.git("branch", "--quiet", "--set-upstream-to=origin/other")
        address, warnings = link()
        self.assertIn("&branch=other&targetPath=review", address)
        self.assertNotIn("not pushed", warnings)

    @unittest.skipUnless(shutil.which("ssh"), "needs ssh, which reads the configuration")
    def test_ssh_names_become_web_addresses(self):
        (self.folder / ".ssh").mkdir()
        (self.folder / ".ssh/config").write_text("Host work github.com-work\n  HostName ssh.github.com\n  Port 443\n"
                                                 "Host devops\n  HostName ssh.dev.azure.com\nHost git.example.com\n  HostName 192.0.2.1\n")
        addresses = {
            "https://github.com/a/b": ("work:a/b.git", "git@github.com-work:a/b", "ssh://git@ssh.github.com:443/a/b.git"),
            "https://dev.azure.com/org/project/_git/b": ("git@ssh.dev.azure.com:v3/org/project/b", "devops:v3/org/project/b",
                                                         "org@vs-ssh.visualstudio.com:v3/org/project/b", "https://org@dev.azure.com/org/project/_git/b"),
            "https://git.example.com/a/b": ("git@git.example.com:a/b",),
        }
        with mock.patch.dict(os.environ, HOME=str(self.folder)):
            for address, remotes in addresses.items():
                self.assertEqual([public_address(remote) for remote in remotes], [address] * len(remotes))

    def test_no_spelling_of_a_remote_keeps_its_credentials(self):
        for remote in ("https://t0ken@git.example.com/a/b", "https://u:p@ss/w@git.example.com/a/b.git/", "me@git.example.com:a/b.git", "https://git.example.com/a/b?token=t0ken"):
            self.assertEqual(public_address(remote), "https://git.example.com/a/b")
