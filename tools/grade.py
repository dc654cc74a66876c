"""Reruns every notebook in a folder and writes a CSV of the exercises that each passes. It runs their code as you."""

import argparse
import csv
import io
import itertools
import math
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import execution
from common import COURSE, ROOT, UserError, run, say, write_whole

CSV_VERSION = 1
Keys = dict[Path, list[str]]


def find_keys(folder: Path) -> list[Path]:
    """The lecturer's keys, then navlab's. Keys among the handed-in files come last, so that they can replace neither."""
    places = [Path("solutions"), COURSE / "solutions", folder / "solutions"]
    return [key for place in places for key in sorted(place.glob("[!.]*")) if key.suffix.lower() in (".yaml", ".yml")]


def read_keys(paths: list[Path]) -> Keys:
    """The ids of each key, from the reader that check(...) uses."""
    keys = {path.expanduser().resolve(): [] for path in paths}
    listing = subprocess.run([ROOT / "bin/navlab", "kernel", "--exercises", *keys], capture_output=True, encoding="utf-8")
    if listing.returncode:
        raise UserError(listing.stderr.strip())
    for warning in listing.stderr.splitlines():
        say(warning)
    for position, name in pairs(listing.stdout):
        list(keys.values())[int(position)].append(name)
    return keys


def pairs(text: str) -> list[list[str]]:
    return [line.split("\t", 1) for line in text.splitlines() if "\t" in line]


def is_data_folder(path: Path, keys: Keys) -> bool:
    """A folder with a notebook is another student's, and one with a key must stay out of reach."""
    return (path.is_dir() and not path.is_symlink() and not path.name.startswith(".") and not any(path.rglob("*.ipynb", case_sensitive=False))
            and not any(key.is_relative_to(path.resolve()) for key in keys))


def is_named_by(key: Path, notebook: Path) -> bool:
    return bool(re.search(rf"(?<![^\W_]){re.escape(key.stem)}(?![^\W_])", notebook.stem))


def rerun(path: Path, keys: Keys, seconds: float) -> tuple[str, str, dict[str, bool]]:
    """How the run ended, the notebook's text, and whether the last check of each id passed."""
    say(f"running {path.name}")
    try:
        notebook = execution.read(path)
    except (UserError, OSError):
        return "not a notebook", "", {}
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("r", encoding="utf-8", errors="replace") as marks:
        for neighbour in path.parent.iterdir():
            if neighbour.is_file() and neighbour.suffix.lower() != ".ipynb" and neighbour.resolve() not in keys:
                shutil.copy(neighbour, folder)
            elif is_data_folder(neighbour, keys):
                shutil.copytree(neighbour, Path(folder) / neighbour.name, symlinks=True)
        environment = {"NAVLAB_KEYS": "\n".join(map(str, keys)), "NAVLAB_MARKS": marks.name}
        try:
            execution.execute(notebook, Path(folder), environment=environment, seconds=seconds, keep_going=True)
            failures = len(list(execution.errors(notebook)))
            status = f"{failures} of its cells failed" if failures else "ok"
        except execution.NotebookFailure as failure:
            status = str(failure)
        return status, "\n".join(cell.source for cell in notebook.cells), {name: mark == "1" for mark, name in pairs(marks.read())}


def grade(path: Path, keys: Keys, every_key: bool, seconds: float) -> tuple[str, dict[str, bool]]:
    """The status, and a mark for every exercise of the notebook's keys. A deleted exercise is not passed."""
    # Where two keys of one folder share an id, the one that has the notebook's name wins.
    folders = [key.parent for key in keys]
    keys = dict(sorted(keys.items(), key=lambda entry: (folders.index(entry[0].parent), not is_named_by(entry[0], path))))
    status, text, passed = rerun(path, keys, seconds)
    asked = set(passed) | set(re.findall(r'\bcheck\(\s*"([^"\\]+)"\s*,', text))
    key_of = {name: key for key in reversed(keys) for name in keys[key]}
    if every_key:
        return status, {name: passed.get(name, False) for name in key_of}
    named = {key for key in keys if is_named_by(key, path) or f"solutions/{key.stem}.md" in text}
    own = {key_of[name] for name in asked if name in key_of} or named
    if unknown := sorted(set(passed) - set(key_of)):
        status += f"; no key for {', '.join(unknown)}"
    return status, {name: passed.get(name, False) for key in own for name in keys[key]}


def natural_order(name: str) -> list:
    """Puts 2.1 before 10.1."""
    return [int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"(\d+)", name))]


def as_text(cell: str) -> str:
    """Keeps a student's file name from acting as a spreadsheet formula."""
    return "'" + cell if cell[:1] in "=+-@\t\r" else cell


def main() -> None:
    parser = argparse.ArgumentParser("navlab grade", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--key", metavar="FILE", type=Path, action="append", help="grade this key's exercises and no others; may be "
                        "repeated (default: the keys that a notebook uses, from solutions/ and navlab's own)")
    parser.add_argument("--out", metavar="FILE.csv", type=Path, help="default: print it")
    parser.add_argument("--timeout", metavar="SECONDS", type=float, default=120, help="for each notebook (default: 120)")
    args = parser.parse_args()
    folder = args.folder.expanduser()
    paths = sorted(path for path in folder.rglob("*.ipynb", case_sensitive=False) if ".ipynb_checkpoints" not in path.parts)
    if not paths:
        raise UserError(f"{folder.absolute()}: no notebooks there. Name the folder that holds the .ipynb files.")
    if not 0 < args.timeout < math.inf:
        raise UserError("--timeout takes a number of seconds above zero.")
    if args.out and args.out.suffix.lower() != ".csv":
        raise UserError(f"{args.out}: the name must end in .csv.")
    keys = read_keys(args.key or find_keys(folder))
    for key in keys:
        if key.parent != (COURSE / "solutions").resolve():
            say(f"using the key {key}")
    for first, second in itertools.combinations(keys, 2):
        if first.parent == second.parent and (shared := sorted(set(keys[first]) & set(keys[second]))):
            say(f"warning: {first.name} and {second.name} both have the exercise {shared[0]!r}. A notebook gets the key that "
                f"has its name, or else {first.name}. To be sure, give each exercise its own id.")
    with ThreadPoolExecutor(execution.WORKERS) as pool:
        results = list(pool.map(lambda path: grade(path, keys, bool(args.key), args.timeout), paths))
    names = sorted({name for _, marks in results for name in marks}, key=natural_order)
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["notebook", "status", "passed", "checks", *(f"exercise {name}" for name in names), "version"])
    for path, (status, marks) in zip(paths, results):
        cells = [int(marks[name]) if name in marks else "" for name in names]
        table.writerow([as_text(str(path.relative_to(folder))), status, sum(marks.values()), len(marks), *cells, CSV_VERSION])
    if args.out:
        write_whole(args.out.expanduser(), text.getvalue())
    else:
        print(text.getvalue(), end="")


if __name__ == "__main__":
    run(main)
