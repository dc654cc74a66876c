"""Runs notebooks headless to HTML. With none named, builds the whole course as a static site."""

import argparse
import html
import json
import os
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

import execution
from common import UserError, find_notebook, lessons, run, say, templates, write_whole

SETTING = re.compile(r"^\w+ (?P<name>\w+) *= *(?P<value>(\"(\\.|[^\"\\])*\"|[^\";\n])*);", re.MULTILINE)
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
INDEX = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>navlab</title>
<style>body{{font:16px/1.5 sans-serif;color:#222;max-width:46em;margin:2em auto;padding:0 1em}}dd{{margin:0 0 1em}}</style>
</head><body><h1>navlab</h1><dl>
{}
</dl></body></html>
"""


def apply_settings(notebook, settings: list[str], folder: Path) -> None:
    """Replaces values in the first code cell. A file name is given from the caller's folder, and used from `folder`."""
    cell = next(iter(execution.code_cells(notebook)), nbformat.v4.new_code_cell())
    for setting in settings:
        name, equals, text = setting.partition("=")
        known = {match["name"]: match for match in SETTING.finditer(cell.source)}
        if not equals or name not in known:
            raise UserError(f"--set {setting}: write NAME=VALUE, with a name of the first cell: {', '.join(known) or 'it has none'}.")
        old = known[name]
        if NUMBER.fullmatch(old["value"].strip()):
            whole = old["value"].strip().lstrip("-").isdigit()
            if not NUMBER.fullmatch(text) or (whole and not float(text).is_integer()):
                raise UserError(f"--set {setting}: {name} takes a number such as {old['value']}.")
            literal = str(int(float(text)) if whole else float(text))
        else:
            is_file = text and name.endswith("File")
            literal = json.dumps(os.path.relpath(Path(text).expanduser().resolve(), folder.resolve()) if is_file else text)
        cell.source = cell.source[: old.start("value")] + literal + cell.source[old.end("value") :]


def render(path: Path, out: Path, settings: list[str]):
    notebook = execution.read(path)
    # navlab's own notebooks run in the output folder, so that what they write does not land in the checkout.
    folder = out if path.resolve() in lessons() + templates() else path.parent
    apply_settings(notebook, settings, folder)
    out.mkdir(parents=True, exist_ok=True)
    target = out / f"{path.stem}.html"
    before = target.exists() and target.stat().st_mtime_ns
    shown = [re.sub(r"^(\w+File=).*/", r"\1", setting) for setting in settings]
    execution.execute(notebook, folder, environment={"JPY_SESSION_NAME": path.name, "NAVLAB_SETTINGS": "\n".join(shown)})
    if target.exists() and target.stat().st_mtime_ns != before:
        raise UserError(f"{target}: the notebook wrote this file, and its own page has the same name. Rename the report, or give another --out.")
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True, require_js_url="data:,")
    page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": heading(notebook, path)[0]}})
    page = re.sub(r'href="(?:[\w./-]*/)?([\w-]+)\.ipynb', r'href="\1.html', page)
    page = page.replace("</head>", "<style>.highlight pre{white-space:pre-wrap !important}</style></head>", 1)
    write_whole(target, page)
    return target


def update(path: Path):
    with tempfile.TemporaryDirectory() as folder:
        write_whole(path, nbformat.writes(execution.test_lesson(path, Path(folder))) + "\n")
    return path


def heading(notebook, path: Path) -> tuple[str, str]:
    """The title and the abstract below it."""
    top = next((cell.source for cell in notebook.cells if cell.cell_type == "markdown"), "")
    title = re.search(r"^# (.*)\n*((?:.+\n?)*)", top, re.MULTILINE)
    return (title[1], re.sub(r"[*`]", "", title[2])) if title else (path.stem, "")


def write_index(paths: list[Path], out: Path) -> None:
    entries = []
    for path in paths:
        title, abstract = map(html.escape, heading(execution.read(path), path))
        entries.append(f'<dt><a href="{path.stem}.html">{title}</a></dt><dd>{abstract}</dd>')
    write_whole(out / "index.html", INDEX.format("\n".join(entries)))
    print(out / "index.html")


def main() -> int:
    parser = argparse.ArgumentParser("navlab render", description=__doc__)
    parser.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help="a file, or the name of a lesson or template")
    parser.add_argument("--out", default="site", metavar="DIR", help="where the pages go (default: site)")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="replace a value of the first cell")
    parser.add_argument("--update", action="store_true", help="store fresh outputs in the notebooks instead")
    args = parser.parse_intermixed_args()
    paths = [find_notebook(name) for name in args.notebooks] or lessons() + templates()
    out = Path(args.out).expanduser()
    if args.set and (args.update or len(paths) != 1):
        raise UserError("--set applies to one notebook, and not with --update. Name one.")
    if len({path.stem for path in paths}) < len(paths):
        raise UserError("two notebooks have the same name, and so would their pages. Render them into separate folders.")

    def attempt(path: Path) -> bool:
        say(f"running {path.name}")
        start = time.monotonic()
        try:
            print(update(path) if args.update else render(path, out, args.set), flush=True)
        except execution.NotebookFailure as failure:
            say(f"{path}: {failure}")
            return False
        say(f"{path.name} took {time.monotonic() - start:.1f} s")
        return True

    with ThreadPoolExecutor(execution.WORKERS) as pool:
        succeeded = all(list(pool.map(attempt, paths)))
    if succeeded and not args.notebooks and not args.update:
        write_index(paths, out)
    return 0 if succeeded else 1


if __name__ == "__main__":
    run(main)
