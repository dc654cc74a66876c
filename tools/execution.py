"""Runs a notebook on the navlab kernel, so that the same code gives the same file."""

import os
import re
import subprocess
import threading
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from common import COURSE, UserError

WIDGET = "application/vnd.jupyter.widget-view+json"
WORKERS = min(4, os.cpu_count() or 1)
LARGEST_BYTES = 100 << 20
RUNNING = set()
STOPPED = threading.Event()


class NotebookFailure(Exception):
    """A cell failed, or the kernel did."""


def read(path: Path) -> nbformat.NotebookNode:
    if path.stat().st_size > LARGEST_BYTES:
        raise UserError(f"{path}: larger than the limit of {LARGEST_BYTES >> 20} MiB. Clear its outputs.")
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
        return notebook
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, nbformat.ValidationError):
        raise UserError(f"{path}: this is not a Jupyter notebook. Save it again from JupyterLab.") from None


def code_cells(notebook) -> list:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def execute(notebook, folder: Path, *, environment=None, seconds=None, keep_going=False) -> None:
    """Replaces the notebook's outputs. `seconds` limits the whole run."""
    for cell in code_cells(notebook):
        cell.outputs, cell.execution_count = [], None
        cell.metadata.pop("execution", None)
    deadline = seconds and time.monotonic() + seconds
    client = NotebookClient(
        notebook,
        kernel_name="navlab",
        startup_timeout=180,
        timeout_func=lambda cell: deadline and max(0.01, deadline - time.monotonic()),
        iopub_timeout=60,
        allow_errors=keep_going,
        force_raise_errors=not keep_going,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        shutdown_kernel="immediate",
    )
    client.log.disabled = True
    RUNNING.add(client)
    try:
        client.execute(cwd=str(folder), env=os.environ | (environment or {}), stdout=subprocess.DEVNULL)
    except CellExecutionError:
        raise NotebookFailure(next(errors(notebook))) from None
    except CellTimeoutError:
        raise NotebookFailure(f"stopped after {seconds:g} s") from None
    except (DeadKernelError, RuntimeError):
        if STOPPED.is_set():
            raise NotebookFailure("interrupted") from None
        raise NotebookFailure("the kernel died; if memory ran out, raise NAVLAB_HEAP") from None
    finally:
        RUNNING.discard(client)
        _remove_what_varies(notebook)


def session(path: Path) -> dict[str, str]:
    """The variable in which JupyterLab names a kernel's notebook. A report reads the first cell's names from that file."""
    return {"JPY_SESSION_NAME": str(path)}


def stop_kernels() -> None:
    """Ends the kernels that other threads wait for. Ctrl-C reaches neither those threads nor the kernels."""
    STOPPED.set()
    for client in list(RUNNING):
        if process := getattr(getattr(client.km, "provisioner", None), "process", None):
            process.kill()


def errors(notebook):
    """The Java message of each failed cell, which nbclient's own exception leaves out."""
    for number, cell in enumerate(code_cells(notebook), 1):
        for output in cell.outputs:
            if output.output_type == "error":
                trace = re.sub(r"\x1b\[[\d;]*m|-{20,}", "", "\n".join(output.traceback))
                yield f"code cell {number} failed:\n{trace.strip()}"


def verdicts(cells) -> dict[str, bool]:
    """Whether the last check(...) of each exercise passed."""
    printed = "\n".join(output.get("text", "") for cell in cells for output in cell.get("outputs", []))
    return {name: mark == "✓" for mark, name in re.findall(r"^([✓✗…]) (\d+\.\d+): ", printed, re.MULTILINE)}


def test_lesson(path: Path, folder: Path):
    """Runs one of navlab's own notebooks, then its worked solutions, which must pass every exercise."""
    notebook = read(path)
    count = len(notebook.cells)
    solutions = COURSE / "solutions" / f"{path.stem}.md"
    if solutions.exists():
        notebook.cells += map(nbformat.v4.new_code_cell, java_blocks(solutions))
    execute(notebook, folder, environment=session(path))
    set_in_lesson, solved = verdicts(notebook.cells[:count]), verdicts(notebook.cells[count:])
    if any(set_in_lesson.values()) or solved != dict.fromkeys(set_in_lesson, True):
        printed = "".join(output.get("text", "") for cell in notebook.cells[count:] for output in cell.outputs)
        raise NotebookFailure(f"{list(set_in_lesson)} must be open, and solved by {solutions.name}:\n{printed}")
    del notebook.cells[count:]
    return notebook


def java_blocks(page: Path) -> list[str]:
    return re.findall(r"^```java\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def _remove_what_varies(notebook) -> None:
    notebook.metadata.get("language_info", {}).pop("version", None)
    notebook.metadata.pop("widgets", None)
    for cell in code_cells(notebook):
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET, None)
            if output.get("name") == "stderr":
                output.text = re.sub(r"^.*: \d+%\n", "", output.text, flags=re.MULTILINE)
        cell.outputs = [output for output in cell.outputs if output.get("text") != ""]
