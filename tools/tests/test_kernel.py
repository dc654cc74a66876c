"""Talks to one real kernel as JupyterLab does: help, errors, and interrupts."""

import re
import subprocess
import unittest

from jupyter_client.manager import start_new_kernel

PATIENCE = 120


class KernelTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.manager, cls.client = start_new_kernel(PATIENCE, kernel_name="navlab", stdout=subprocess.DEVNULL)
        cls.addClassCleanup(cls.manager.shutdown_kernel, now=True)
        cls.addClassCleanup(cls.client.stop_channels)

    def run_cell(self, code: str, on_print=lambda: None) -> str:
        """All text that the cell shows."""
        shown = []

        def collect(message):
            content = message["content"]
            shown.append(content.get("text", "") + content.get("data", {}).get("text/plain", "") + "\n".join(content.get("traceback", [])))
            if "text" in content:
                on_print()

        self.count = self.client.execute_interactive(code, output_hook=collect, timeout=PATIENCE)["content"]["execution_count"]
        return re.sub(r"\x1b\[[\d;]*m", "", "".join(shown))

    def help(self, code: str) -> str:
        """What Shift+Tab shows at the bar."""
        reply = self.client.inspect(code.replace("|", ""), code.index("|"), reply=True, timeout=PATIENCE)["content"]
        return " ".join(reply["data"].get("text/plain", "").split())

    def test_help_is_on_the_call_around_the_cursor(self):
        for code, wanted in {
            "Rpe.of(|": r"Rpe Rpe\.of\(\w+ (?!arg)\w+, .*\) [A-Z]\w* ",
            "double m = Ate.of(truth, |;": r"Ate Ate\.of\(Trajectory reference",
            "double m = Ate.of(truth, ;|": r"Ate Ate\.of\(Trajectory reference",
            "slider|": r"slider\(String label, double\[\] values.* one chart for each",
            'print("🤖 (", ran|ge(0, 1, 0.5))': r"range\(double from.* Evenly spaced values, to included",
            'slider("a, (b", range(0, 1, (0.5)), | // range(': r"^Slider Prelude\.slider",
            "import java.time.*;\ndouble f(double v) { return 1; }\nvar p = point(1, 2)\n  .distanceTo(|": r"Point\.distanceTo\(Point \w+\)",
            "var unrun = point(1, 2);\nunrun.plus(|)": r"Point\.plus\(",
            "new Segment(|": r"Segment\(Point start, Point end\) .*\w+ \w+",
            "plot(A|te.of(": r"^Ate Ate\.of\(",
            "Ate|": r"^Ate [A-Z]\w* ",
            'Trajectory.read(|sample("a"))': r"^Trajectory Trajectory\.read\(",
            'slider("x", range(0, 1, 1), x -> { var at = point(x, 0); return Figure.map("").label("", at.plus(|': r"^Point Point\.plus",
            "hypot(3, 4)|": r"Math\.hypot\(double x, double y\) Returns sqrt",
            "|": "^$",
            "noSuchName(|": "^$",
        }.items():
            with self.subTest(code):
                self.assertRegex(self.help(code), wanted)

    def test_an_error_aborts_the_waiting_cells_and_no_later_one(self):
        sent = [self.client.execute(code) for code in ("int ran = 0;", "slip", "ran = 1;")]
        sent += [self.client.is_complete("1"), self.client.execute("ran = 2;")]
        replies = [self.client.get_shell_msg(timeout=PATIENCE) for _ in sent]
        self.assertEqual([reply["parent_header"]["msg_id"] for reply in replies], sent)
        self.assertEqual([reply["content"]["status"] for reply in replies], ["ok", "error", "aborted", "complete", "aborted"])
        self.assertEqual(self.run_cell("ran"), "0")

    def test_a_variable_of_a_failed_cell_names_that_cell(self):
        self.assertRegex(self.run_cell('var run = Trajectory.read("gone.tum");'), r"\A\S*gone.tum: no such file[^\n]*\s*\Z")
        wanted = f"'run' has no value, because cell [{self.count}] failed"
        for code in ("run.size()", "plot(run)", "int poses() { return run.size(); }\nposes()", "run",
                     "IntSupplier count = () -> run.size();\ncount.getAsInt()"):
            with self.subTest(code):
                shown = self.run_cell(code)
                self.assertIn(wanted, shown)
                self.assertNotIn("REPL", shown)
        self.assertEqual(self.run_cell('var run = "fixed"; run'), "fixed")
        self.run_cell('String name; name = "".substring(1);')
        self.assertIn(f"'name' has no value, because cell [{self.count}]", self.run_cell("name.length()"))

    def test_a_variable_that_a_changed_type_resets_names_its_own_cell(self):
        self.run_cell('var textFile = Path.of("a");')
        self.run_cell('var label = String.valueOf(textFile);')
        self.run_cell('var textFile = "b";')
        self.assertRegex(self.run_cell("label.length()"), "'label' has no value.* Rerun the cell that holds: var label")
        self.assertEqual(self.run_cell("var label = String.valueOf(textFile); label"), "b")

    def test_an_interrupt_stops_a_statement_and_a_rendering(self):
        self.run_cell('double nap() { print("asleep"); try { Thread.sleep(1_000_000); } catch (InterruptedException e) { throw new Error(e); } return 1; }')
        self.assertIn("interrupted", self.run_cell("double slow = nap();", self.manager.interrupt_kernel))
        cell = self.count
        self.assertIn(f"'slow' has no value, because cell [{cell}]", self.run_cell("slow + 1"))
        shown = self.run_cell('new Object() { public String toString() { return "" + nap(); } }', self.manager.interrupt_kernel)
        self.assertIn("interrupted", shown)

    def test_a_users_import_leaves_the_preloaded_ones(self):
        self.assertEqual(self.run_cell("import java.util.*;\nimport java.nio.file.*;\npoint(1, 2)"), "(1, 2)")
