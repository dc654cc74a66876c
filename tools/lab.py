"""Opens JupyterLab on the course, or on a folder of your own, into which it copies the templates that are missing."""

import argparse
import os
import shutil
import sys
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from common import ROOT, lessons, run, say, templates, write_whole


def trust_course() -> None:
    """Sliders need a trusted notebook. A signature covers content, so it holds for fresh copies too."""
    notary = NotebookNotary()
    for path in lessons() + templates():
        notary.sign(nbformat.read(path, as_version=4))
    notary.store.close()


def main() -> None:
    parser = argparse.ArgumentParser("navlab lab", description=__doc__, epilog="Other options go to JupyterLab, as in --port=8890.")
    parser.add_argument("folder", nargs="?", metavar="DIR")
    first = sys.argv[1:2] if sys.argv[1:] and (sys.argv[1] in ("-h", "--help") or sys.argv[1][:1] != "-") else []
    folder = parser.parse_args(first).folder
    options = [f"--ServerApp.root_dir={ROOT}", "--LabApp.default_url=/lab/tree/notebooks/00-start.ipynb"]
    if folder:
        folder = Path(folder).expanduser().absolute()
        folder.mkdir(parents=True, exist_ok=True)
        for template in templates():
            if not os.path.lexists(folder / template.name):
                shutil.copyfile(template, folder / template.name)
                say(f"copied {template.name} into {folder}")
        options = [f"--ServerApp.root_dir={folder}"]
    trust_course()
    options += ["--MultiKernelManager.default_kernel_name=navlab"] + (["--allow-root"] if os.geteuid() == 0 else [])
    # JupyterLab would otherwise ask the network for news and updates.
    page_config = Path(os.environ["JUPYTER_CONFIG_DIR"], "labconfig/page_config.json")
    if not page_config.exists():
        write_whole(page_config, '{"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": true}}')
    os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *options, *sys.argv[1 + len(first) :]])


if __name__ == "__main__":
    run(main)
