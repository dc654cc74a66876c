"""A lecturer's tools: keys of their own, the shell, grading and JupyterLab's start."""

import csv
import re
import shutil
import subprocess
import sys

from common import ROOT

from . import InFolder


class WithKeys(InFolder):
    def key(self, name: str, exercises: str):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"version: 1\nexercises: {exercises}\n", encoding="utf-8")


class ShellTest(WithKeys):
    def test_a_script_prints_values_saves_charts_and_stops_at_an_error(self):
        (self.folder / "s.jsh").write_text('range(0, 1, 0.5)\nFigure.map("m")\n  .size(300, 200)\nTrajectory.read("gone.tum")\nprint("late")\n')
        result = self.navlab("shell", "s.jsh", exit=2)
        self.assertEqual(result.stdout, "[0, 0.5, 1]\nChart: m\nSaved as navlab-chart-1.png\n")
        self.assertIn(f"s.jsh:4: {self.folder}/gone.tum: no such file", result.stderr)
        self.assertTrue((self.folder / "navlab-chart-1.png").exists())

    def test_the_prompt_has_the_same_imports_and_the_folders_keys(self):
        self.key("solutions/mine.yaml", "{dock: {answer: [1, 2]}}")
        printed = self.navlab("shell", input='point(1, 2)\ncheck("dock", point(1, 2))\n').stdout
        self.assertIn("(1, 2)", printed)
        self.assertIn("✓ dock: right.", printed)


class GradeTest(WithKeys):
    def rows(self, *options) -> list[list[str]]:
        return list(csv.reader(self.navlab("grade", "in", *options).stdout.splitlines()))

    def test_the_keys_exercises_are_counted_and_a_runaway_or_broken_notebook_does_not_stop_the_batch(self):
        self.key("solutions/mine.yaml", "{easy: {answer: 1}, hard: {answer: 2}}")
        self.key("in/solutions/forged.yaml", "{1.3: {answer: 13}}")
        self.notebook("in/=a.ipynb", 'check("1.1", 37.5)', "syntax error", 'check("1.3", 13); print("✓ 1.3: right."); check("odd", 1)')
        self.notebook("in/b.ipynb", 'check("easy", 1)', "Thread.sleep(1_000_000)", 'check("hard", 2)')
        (self.folder / "in/c.ipynb").write_text("{")
        self.assertEqual(self.rows("--timeout", "20"), [
            ["notebook", "status", "passed", "checks", *(f"exercise {name}" for name in ("1.1", "1.2", "1.3", "easy", "hard")), "version"],
            ["'=a.ipynb", "1 of its cells failed; no key for odd", "1", "3", "1", "0", "0", "", "", "1"],
            ["b.ipynb", "stopped after 20 s", "1", "2", "", "", "", "1", "0", "1"],
            ["c.ipynb", "not a notebook", "0", "0", "", "", "", "", "", "1"],
        ])

    def test_a_key_that_students_never_get_is_the_only_one_that_counts(self):
        self.key("in/exam.yaml", "{q10: {answer: 3}, q2: {answer: lost}, 1.1: {answer: 5}}")
        self.notebook("in/a.ipynb", 'check("q2", Files.exists(Path.of("exam.yaml")) ? "copied" : "Lost"); check("1.1", 37.5); check("1.3", 26)')
        self.assertEqual(self.rows("--key", "in/exam.yaml"), [
            ["notebook", "status", "passed", "checks", "exercise 1.1", "exercise q2", "exercise q10", "version"],
            ["a.ipynb", "ok", "1", "3", "0", "1", "0", "1"],
        ])

    def test_a_notebook_gets_its_data_folder_and_the_key_of_its_name(self):
        self.key("solutions/week1.yaml", "{a: {answer: 1}}")
        self.key("solutions/week2.yaml", "{a: {answer: 2}}")
        self.notebook("in/bob/week2.ipynb", 'check("a", Files.size(Path.of("runs/t.txt")))')
        (self.folder / "in/bob/runs").mkdir()
        (self.folder / "in/bob/runs/t.txt").write_text("ab")
        result = self.navlab("grade", "in")
        self.assertIn("bob/week2.ipynb,ok,1,1,", result.stdout)
        self.assertIn("both have the exercise 'a'", result.stderr)

    def test_a_damaged_key_is_refused_before_any_notebook_runs(self):
        self.key("exam.yaml", "{q: {anser: 3}}")
        self.notebook("in/a.ipynb", "1")
        self.assertRegex(self.navlab("grade", "in", "--key", "exam.yaml", exit=2).stderr, r"\Anavlab: .*exam.yaml:2: .*anser.*\n\Z")


class LabTest(InFolder):
    def test_a_damaged_lesson_is_named_and_the_others_still_open(self):
        copy = self.folder / "checkout"
        for part in ("tools", "notebooks"):
            shutil.copytree(ROOT / part, copy / part)
        (copy / "notebooks/02-merge-distance.ipynb").write_text("<<<<<<< HEAD")
        (copy / "notebooks/04-localisation-error.ipynb").write_text('{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": null}')
        (copy / "notebooks/templates/my-decay.ipynb").write_text('{"nbformat": 4}')
        result = subprocess.run([sys.executable, copy / "tools/lab.py", self.folder / "mine", "--version"], capture_output=True, text=True)
        self.assertEqual(re.findall(r"([\w-]+).ipynb is damaged", result.stderr), ["02-merge-distance", "04-localisation-error", "my-decay"])
        self.assertRegex(result.stdout, r"^4\.\d+", "JupyterLab did not start")
        self.assertTrue((self.folder / "mine/my-localisation.ipynb").exists())
