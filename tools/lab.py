"""Opens JupyterLab on the course, or on a folder of your own, into which it copies the templates that are missing."""

import argparse
import json
import os
import shutil
import sys
from pathlib import Path

from nbformat.sign import NotebookNotary

import execution
from common import COURSE, ROOT, UserError, lessons, run, say, templates, write_whole

START = "00-start.ipynb"
LAB_CONFIG = {
    # JupyterLab would otherwise ask the network for news and updates,
    "page_config.json": {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}},
    # and open the worked answers and the manual as raw Markdown.
    "default_setting_overrides.json": {"@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}}},
}


def trust_course() -> list[Path]:
    """Sliders need a trusted notebook. A signature covers content, so it holds for fresh copies too. Returns the damaged ones."""
    notary, damaged = NotebookNotary(), []
    for path in lessons() + templates():
        try:
            notary.sign(execution.read(path))
        except (UserError, OSError):
            say(f"{path} is damaged or cannot be read. Restore it, for example with 'git restore'. The other notebooks still work.")
            damaged.append(path)
    notary.store.close()
    return damaged


def main() -> None:
    parser = argparse.ArgumentParser("navlab lab", description=__doc__, epilog="Other options go to JupyterLab, as in --port=8890.")
    parser.add_argument("folder", nargs="?", metavar="DIR")
    first = sys.argv[1:2] if sys.argv[1:] and (sys.argv[1] in ("-h", "--help") or sys.argv[1][:1] != "-") else []
    folder = parser.parse_args(first).folder
    damaged = trust_course()
    start = "" if COURSE / START in damaged else START
    options = [f"--ServerApp.root_dir={ROOT}", f"--LabApp.default_url=/lab/tree/notebooks/{start}"]
    if folder:
        folder = Path(folder).expanduser().absolute()
        folder.mkdir(parents=True, exist_ok=True)
        for template in templates():
            if template not in damaged and not os.path.lexists(folder / template.name):
                shutil.copyfile(template, folder / template.name)
                say(f"copied {template.name} into {folder}")
        options = [f"--ServerApp.root_dir={folder}"]
    options += ["--MultiKernelManager.default_kernel_name=navlab"] + (["--allow-root"] if os.geteuid() == 0 else [])
    for name, settings in LAB_CONFIG.items():
        if not (path := Path(os.environ["JUPYTER_CONFIG_DIR"], "labconfig", name)).exists():
            write_whole(path, json.dumps(settings))
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *options, *sys.argv[1 + len(first) :]])


if __name__ == "__main__":
    run(main)
