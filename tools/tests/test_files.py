"""Pipes, links, devices, signals and locales, which only a real process can show."""

import gzip
import json
import os
import signal
import stat
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from common import ROOT

NAVLAB = str(ROOT / "bin/navlab")
TRUTH = ROOT / "data/warehouse_truth.tum"


class FilesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def shell(self, command: str, **variables: str) -> subprocess.CompletedProcess:
        environment = os.environ | {"NAVLAB": NAVLAB, "TRUTH": str(TRUTH), "DATA": str(ROOT / "data")} | variables
        return subprocess.run(["bash", "-c", command], cwd=self.folder, env=environment, capture_output=True, text=True)

    def save(self, name: str) -> subprocess.CompletedProcess:
        return self.shell(f'"$NAVLAB" ape tum "$TRUTH" "$TRUTH" --silent --save_results {name}')

    @unittest.skipUnless(Path("/dev/full").exists(), "no /dev/full")
    def test_a_failed_write_to_stdout_exits_2(self):
        result = self.shell('"$NAVLAB" traj "$TRUTH" --json >/dev/full')
        self.assertEqual(result.returncode, 2)
        self.assertIn("output is incomplete", result.stderr)

    def test_a_closed_pipe_prints_nothing(self):
        self.assertEqual(self.shell('"$NAVLAB" traj "$TRUTH" | true').stderr, "")

    def test_a_link_is_written_through_and_the_file_keeps_its_permissions(self):
        (real := self.folder / "real.zip").touch(mode=0o600)
        (self.folder / "link.zip").symlink_to("real.zip")
        self.assertEqual(self.save("link.zip").returncode, 0)
        self.assertTrue((self.folder / "link.zip").is_symlink())
        self.assertEqual((real.read_bytes()[:2], stat.S_IMODE(real.stat().st_mode)), (b"PK", 0o600))

    def test_a_write_protected_file_is_refused(self):
        (kept := self.folder / "kept.zip").touch(mode=0o444)
        self.assertIn("write-protected", self.save("kept.zip").stderr)
        self.assertEqual((kept.read_bytes(), os.listdir(self.folder)), (b"", ["kept.zip"]))

    def test_a_pipe_is_written_through(self):
        os.mkfifo(pipe := self.folder / "pipe.zip")
        self.assertEqual(self.save("pipe.zip & timeout 60 cat pipe.zip >copy; wait $!").returncode, 0)
        self.assertTrue(pipe.is_fifo())
        self.assertEqual((self.folder / "copy").read_bytes()[:2], b"PK")

    def test_ctrl_c_leaves_no_draft(self):
        os.mkfifo(self.folder / "unread.zip")  # Nobody reads it, so the command waits with its other file as a draft.
        command = [NAVLAB, "ape", "tum", TRUTH, TRUTH, "--save_results", "unread.zip", "--report", "r.html"]
        default_signal = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL, preexec_fn=default_signal) as process:
            while process.poll() is None and not list(self.folder.glob(".*.part")):
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
        self.assertEqual((process.returncode, os.listdir(self.folder)), (130, ["unread.zip"]))

    def test_text_comes_from_a_pipe_or_a_gz(self):
        (self.folder / "run.tum.gz").write_bytes(gzip.compress(TRUTH.read_bytes()))
        result = self.shell('"$NAVLAB" ape --json run.tum.gz <(cat "$TRUTH")')
        self.assertEqual(json.loads(result.stdout)["max"], 0)

    def test_a_recording_in_a_pipe_gets_true_advice(self):
        result = self.shell('cat "$DATA/warehouse_run.mcap" | "$NAVLAB" traj /dev/stdin')
        self.assertEqual(result.returncode, 2)
        self.assertIn("pipe", result.stderr)

    def test_a_locale_that_is_not_installed_still_opens_any_name(self):
        (self.folder / "größe.tum").write_bytes(TRUTH.read_bytes())
        for name in ("xx_XX.UTF-8", "xx_XX"):
            self.assertIn("größe", self.shell('"$NAVLAB" traj größe.tum', LANG=name, LC_ALL="", LC_CTYPE="").stdout)
