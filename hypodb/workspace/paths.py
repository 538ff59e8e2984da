"""Files go by a path from the project's root, or by `~/...` or an absolute path when they lie outside it."""

import os
from pathlib import Path, PurePath


def name_of(path: Path, root: Path) -> str:
    """The name of the file that a path leads to, through any links."""
    real = Path(os.path.realpath(path))
    if real.is_relative_to(root):
        name = real.relative_to(root).as_posix()
        return f"./{name}" if name.startswith("~") else name
    home = Path.home().resolve()
    return f"~/{real.relative_to(home).as_posix()}" if real.is_relative_to(home) else real.as_posix()


def locate(name: str, root: Path) -> Path:
    return Path.home() / name[2:] if name.startswith("~/") else root / name


def is_personal(name: str) -> bool:
    """Whether an instruction file is one person's own, and not the project's."""
    return is_outside(name) or name.lower().endswith(".local.md")


def is_outside(name: str) -> bool:
    return name.startswith(("~/", "../")) or PurePath(name).is_absolute()


def stays_inside(name: str) -> bool:
    """Whether a name, as it is written, is that of one of the project's files. Git's own are not."""
    return not is_outside(name) and "\0" not in name and {"..", ".git"}.isdisjoint(name.lower().split("/"))
