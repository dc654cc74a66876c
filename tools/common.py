"""What the notebook commands share: where things are, errors, and writing whole files."""

import os
import shutil
import stat
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COURSE = ROOT / "notebooks"


class UserError(Exception):
    """Bad input. The message says what is wrong and what to do."""


def lessons() -> list[Path]:
    return sorted(COURSE.glob("[0-9][0-9]-*.ipynb"))


def templates() -> list[Path]:
    return sorted(COURSE.glob("templates/*.ipynb"))


def find_notebook(name: str) -> Path:
    """A notebook by its path, with or without .ipynb. Only if there is none, one of navlab's own by its name."""
    path = Path(name).expanduser().absolute()
    for candidate in (path, Path(f"{path}.ipynb")):
        if candidate.is_file():
            return candidate
    own = [notebook for notebook in lessons() + templates() if name in (notebook.name, notebook.stem)]
    if not own:
        raise UserError(f"{path}: no such notebook. Check the name and the folder.")
    if name == own[0].name:
        say(f"there is no {name} in this folder, so navlab's own is used.")
    return own[0]


def write_whole(path: Path, content: str | bytes) -> None:
    """Replaces a file whole or not at all, and keeps its permissions. A link, a pipe or a device is written through."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        target = path.resolve()
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)):
            raise UserError(f"{path}: this file is write-protected. Choose another name, or make it writable.")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.touch()
            if target.exists():
                shutil.copymode(target, draft)
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UserError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from None


def say(message: str) -> None:
    print(f"navlab: {message}", file=sys.stderr, flush=True)


def run(main) -> None:
    try:
        status = main()
        sys.stdout.flush()
    except UserError as error:
        say(str(error))
        status = 2
    except OSError as error:
        if error.filename:
            say(f"{error.filename}: {error.strerror}. Check the name and its permissions.")
        elif not isinstance(error, BrokenPipeError):
            say(f"the output could not be written ({error.strerror}).")
        # Python would try the same write again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 2
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)
