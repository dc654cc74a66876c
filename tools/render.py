"""Runs notebooks headless to HTML. With none named, builds a static site of the course, the manual and the Javadoc."""

import argparse
import json
import math
import os
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat

import execution
import pages
import website
from common import UserError, find_notebook, lessons, run, say, templates, write_whole

SETTING = re.compile(r"^\w+ (?P<name>\w+) *= *(?P<value>(\"(\\.|[^\"\\])*\"|[^\";\n])*);", re.MULTILINE)
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
ARITHMETIC = re.compile(r"[-+(.]*\d[-+*/()\d._ eE]*")
CONSTANT = re.compile(r"([A-Z]\w*\.)[A-Z][A-Z_\d]*")


def apply_settings(notebook, settings: list[str], folder: Path) -> None:
    """Replaces values in the first code cell. A file name is given from the caller's folder, and used from `folder`."""
    cell = next(iter(execution.code_cells(notebook)), nbformat.v4.new_code_cell())
    for setting in settings:
        name, equals, text = setting.partition("=")
        known = {match["name"]: match for match in SETTING.finditer(cell.source)}
        if not equals or name not in known:
            raise UserError(f"--set {setting}: write NAME=VALUE, with a name of the first cell: {', '.join(known) or 'it has none'}.")
        old = known[name]
        literal = java_literal(name, text, old["value"].strip(), folder)
        cell.source = cell.source[: old.start("value")] + literal + cell.source[old.end("value") :]


def java_literal(name: str, text: str, old: str, folder: Path) -> str:
    """The value as Java, of the same kind as the `old` one. Text never becomes code."""
    if ARITHMETIC.fullmatch(old):
        if not NUMBER.fullmatch(text) or not math.isfinite(float(text)):
            raise UserError(f"--set {name}={text}: {name} takes a number such as {old}.")
        return str(int(float(text)) if not re.search("[.eE]", old) and float(text).is_integer() else float(text))
    if old in ("true", "false"):
        if text.lower() not in ("true", "false"):
            raise UserError(f"--set {name}={text}: {name} takes true or false.")
        return text.lower()
    if constant := CONSTANT.fullmatch(old):
        word = text.removeprefix(constant[1]).upper()
        if not re.fullmatch(r"[A-Z][A-Z_\d]*", word):
            raise UserError(f"--set {name}={text}: {name} takes a name such as {old.removeprefix(constant[1])}.")
        return constant[1] + word
    if NUMBER.fullmatch(text) and '"' not in old and not name.endswith("File"):  # A number that the cell computed.
        return text
    if text and name.endswith("File"):
        text = os.path.relpath(Path(text).expanduser().absolute(), folder.resolve())
    return f"Path.of({json.dumps(text)})" if old.startswith("Path.of(") else json.dumps(text)


def render(path: Path, out: Path, settings: list[str], site) -> Path:
    notebook = execution.read(path)
    # navlab's own notebooks run in the output folder, so that what they write does not land in the checkout.
    folder = out if path.resolve() in lessons() + templates() else path.parent
    apply_settings(notebook, settings, folder)
    out.mkdir(parents=True, exist_ok=True)
    target = out / f"{path.stem}.html"
    before = target.exists() and target.stat().st_mtime_ns
    execution.execute(notebook, folder, environment=execution.session(path))
    if target.is_file() and target.stat().st_mtime_ns != before:
        raise UserError(f"{target}: the notebook wrote this file, and its own page has the same name. Rename the report, or give another --out.")
    page = pages.of_notebook(notebook, path.stem)
    if site:
        return site.write(path, page)
    write_whole(target, website.alone(page, path.resolve()))
    return target


def update(path: Path):
    with tempfile.TemporaryDirectory() as folder:
        write_whole(path, nbformat.writes(execution.test_lesson(path, Path(folder))) + "\n")
    return path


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

    site = None if args.notebooks or args.update else website.Site(out)

    def attempt(path: Path) -> bool:
        say(f"running {path.name}")
        start = time.monotonic()
        try:
            print(update(path) if args.update else render(path, out, args.set, site), flush=True)
        except execution.NotebookFailure as failure:
            say(f"{path}: {failure}")
            return False
        say(f"{path.name} took {time.monotonic() - start:.1f} s")
        return True

    with ThreadPoolExecutor(execution.WORKERS) as pool:
        try:
            succeeded = all(list(pool.map(attempt, paths)))
        except KeyboardInterrupt:
            execution.stop_kernels()
            raise
    if succeeded and site:
        print(site.finish())
    return 0 if succeeded else 1


if __name__ == "__main__":
    run(main)
