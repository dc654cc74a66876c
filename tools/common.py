"""What the notebook commands share: where things are, errors, and writing whole files."""

import os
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
    """A notebook by its path, or one of navlab's own by its name."""
    path = Path(name).expanduser()
    own = [notebook for notebook in lessons() + templates() if name in (notebook.name, notebook.stem)]
    if not path.is_file() and not own:
        raise UserError(f"{path.absolute()}: no such notebook. Check the name and the folder.")
    return path.absolute() if path.is_file() else own[0]


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise UserError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from None
    finally:
        if draft.is_file():
            draft.unlink()


def say(message: str) -> None:
    print(f"navlab: {message}", file=sys.stderr, flush=True)


def run(main) -> None:
    try:
        sys.exit(main())
    except UserError as error:
        say(str(error))
        sys.exit(2)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}. Check the name and its permissions.")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
