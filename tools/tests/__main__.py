"""Runs the tests named on the command line, or all of them, and closes with one line of counts."""

import sys
import unittest

from common import ROOT

loader = unittest.TestLoader()
names = [f"tests.{name}" for name in sys.argv[1:]]
suite = loader.loadTestsFromNames(names) if names else loader.discover(ROOT / "tools/tests", top_level_dir=ROOT / "tools")
result = unittest.TextTestRunner(verbosity=2, durations=5).run(suite)
failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
print(f"{result.testsRun - failed - len(result.skipped)} passed, {failed} failed, {len(result.skipped)} skipped")
sys.exit(0 if result.wasSuccessful() else 1)
