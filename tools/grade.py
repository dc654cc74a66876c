"""Reruns every notebook in a folder and writes a CSV of the checks that each passes. It runs their code as you."""

import argparse
import csv
import io
import math
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import execution
from common import UserError, run, say, write_whole


def grade(path: Path, seconds: float) -> tuple[str, dict[str, bool]]:
    """How the run ended, and its verdicts. An exercise that is asked but never reached counts as not passed."""
    say(f"running {path.name}")
    try:
        notebook = execution.read(path)
    except (UserError, OSError):
        return "not a notebook", {}
    code = "\n".join(cell.source for cell in execution.code_cells(notebook))
    asked = dict.fromkeys(re.findall(r'\bcheck\(\s*"(\d+\.\d+)"', code), False)
    with tempfile.TemporaryDirectory() as folder:
        for neighbour in path.parent.iterdir():
            if neighbour.is_file() and neighbour.suffix.lower() != ".ipynb":
                shutil.copy(neighbour, folder)
        try:
            execution.execute(notebook, Path(folder), seconds=seconds, keep_going=True)
            failures = len(list(execution.errors(notebook)))
            status = f"{failures} of its cells failed" if failures else "ok"
        except execution.NotebookFailure as failure:
            status = str(failure)
    return status, asked | {name: passed for name, passed in execution.verdicts(notebook.cells).items() if name in asked}


def as_text(cell: str) -> str:
    """Keeps a student's file name from acting as a spreadsheet formula."""
    return "'" + cell if cell[:1] in "=+-@\t\r" else cell


def main() -> None:
    parser = argparse.ArgumentParser("navlab grade", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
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
    with ThreadPoolExecutor(execution.WORKERS) as pool:
        results = list(pool.map(lambda path: grade(path, args.timeout), paths))
    names = sorted({name for _, verdicts in results for name in verdicts}, key=lambda name: [int(part) for part in name.split(".")])
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["notebook", "status", "passed", "checks", *(f"exercise {name}" for name in names), "version"])
    for path, (status, verdicts) in zip(paths, results):
        marks = [int(verdicts[name]) if name in verdicts else "" for name in names]
        table.writerow([as_text(str(path.relative_to(folder))), status, sum(verdicts.values()), len(verdicts), *marks, 1])
    if args.out:
        write_whole(args.out.expanduser(), text.getvalue())
    else:
        print(text.getvalue(), end="")


if __name__ == "__main__":
    run(main)
