"""How what git ignores reaches a copy, and how it can lead back to the user's checkout."""

import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from hypodb.checks.shell.parse import invocations
from hypodb.errors import HypodbError
from hypodb.optimize.settings import Settings
from hypodb.text import listing
from hypodb.workspace.git import Repository

_INSTALLED = frozenset({"node_modules", ".venv", "venv", "vendor"})
_SCRATCH = frozenset({"__pycache__", ".cache", ".vite", ".vite-temp", ".vitest", ".tmp", ".lock", ".git"})


class Dependencies:
    def __init__(self, settings: Settings, repository: Repository) -> None:
        self._settings, self._root = settings, repository.root
        untracked = repository.paths("ls-files", "-z", "--others", "--directory")
        installed = [] if settings.setup else [path for path in untracked if self._is_installed(path)]
        modules = [entry.partition("\t")[2] for entry in repository.paths("ls-files", "-z", "-s") if entry[:2] == "16"]
        wanted = [self._wanted(path, repository) for path in settings.links]
        self.links = sorted({path.rstrip("/") for path in (*installed, *modules, *wanted)})
        self._editable = list(dict.fromkeys(self._editable_folders()))

    def environment(self, copy: Path) -> dict[str, str]:
        env = {}
        if self._editable:
            folders = [*(str(copy / folder) for folder in self._editable), os.environ.get("PYTHONPATH", "")]
            env["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
        if self._settings.setup:
            tools = [str(copy / folder) for folder in (".venv/bin", "node_modules/.bin")]
            env["PATH"] = os.pathsep.join([*tools, os.environ.get("PATH", os.defpath)])
        elif self.links:
            # `uv run` would otherwise point the user's own environment at a copy.
            env["UV_NO_SYNC"] = "1"
        return env

    def warnings(self) -> Iterator[str]:
        if self._editable:
            yield (
                "An editable install, or PYTHONPATH, makes Python import from your checkout, which the metric would "
                "then measure in place of the attempt. Each worktree is put first on PYTHONPATH; if the metric resets "
                "that, or needs built extensions, give --setup."
            )
        if packages := list(self._linked_packages()):
            yield (
                f"{listing(packages)} leads back into your checkout, so the metric would measure the checkout's code "
                "in place of the attempt's. Install in the worktree with --setup."
            )
        commands = " ".join([*self._settings.metric_commands, self._settings.guard])
        if any(not self._in_link(path) for path in re.findall(rf"{re.escape(str(self._root))}(?![\w.-])\S*", commands)):
            yield "A command names your checkout by its full path, where no attempt is ever made. Use relative paths."

    def fingerprint(self, scripts: Collection[Path]) -> dict[str, tuple[int, int]]:
        """What an agent could change from its copy without git seeing it."""
        found = {}
        for path in (*map(str, scripts), *_files_under(self._root / link for link in self.links)):
            try:
                status = os.lstat(path)
            except OSError:
                continue
            found[path] = (status.st_size, status.st_mtime_ns)
        return found

    def _is_installed(self, path: str) -> bool:
        folder = self._root / path
        # An install writes a package's version beside its source, and the package imports it.
        if folder.name in ("_version.py", "version.py"):
            return True
        return folder.is_dir() and (folder.name in _INSTALLED or (folder / "pyvenv.cfg").exists())

    def _wanted(self, typed: str, repository: Repository) -> str:
        path = os.path.relpath(self._root / self._settings.folder / typed, self._root)
        inside = not path.startswith("..") and path.split("/")[0] != ".git" and (self._root / path).exists()
        if not inside or repository.paths("ls-files", "-z", "--", f":(literal){path}"):
            remedy = "Name a file or folder of the project that git does not track."
            raise HypodbError(f"Cannot link {typed} into the worktrees", remedy)
        return path

    def _in_link(self, path: str) -> bool:
        return any(Path(path).is_relative_to(self._root / link) for link in self.links)

    def _in_checkout(self, path: str) -> str | None:
        real = Path(os.path.realpath(path))
        inside = Path(path).is_absolute() and real.is_relative_to(self._root) and not self._in_link(str(real))
        return real.relative_to(self._root).as_posix() if inside and "site-packages" not in real.parts else None

    def _editable_folders(self) -> Iterator[str]:
        entries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        for site in self._site_folders():
            for file in (*site.glob("*.pth"), *site.glob("*.egg-link")):
                entries += file.read_text(errors="replace").splitlines()
            # Other back ends map each package to its own folder or file.
            for file in (*site.glob("__editable__*.py"), *site.glob("_editable_impl_*.py")):
                mapped = re.findall(r"""['"](/[^'"\n]+)['"]""", file.read_text(errors="replace"))
                entries += [str(Path(path.removesuffix("/__init__.py")).parent) for path in mapped]
        return filter(None, map(self._in_checkout, entries))

    def _site_folders(self) -> set[Path]:
        """Those of the linked environments, and of each one that holds a program that the commands start."""
        commands = [*self._settings.metric_commands, self._settings.guard]
        programs = ["python3", "python", *(one.raw[0] for command in commands for one in invocations(command))]
        prefixes = [Path(found).absolute().parent.parent for program in programs if (found := shutil.which(program))]
        prefixes += [Path.home() / ".local", *(self._root / link for link in self.links)]
        prefixes += [
            Path(prefix) for prefix in (os.environ.get("VIRTUAL_ENV"), os.environ.get("CONDA_PREFIX")) if prefix
        ]
        shims = [version for prefix in prefixes if (prefix / "shims").is_dir() for version in prefix.glob("versions/*")]
        return {site for prefix in (*prefixes, *shims) for site in prefix.glob("lib/python*/*-packages")}

    def _linked_packages(self) -> Iterator[str]:
        for modules in (self._root / link for link in self.links if link.endswith("node_modules")):
            for package in sorted((*modules.glob("*"), *modules.glob("@*/*"))):
                if package.is_symlink() and self._in_checkout(str(package)):
                    yield package.relative_to(self._root).as_posix()


def _files_under(tops: Iterable[Path]) -> Iterator[str]:
    for top in tops:
        if top.is_file():
            yield str(top.resolve())
        for parent, folders, names in os.walk(top):
            folders[:] = [name for name in folders if name not in _SCRATCH]
            yield from (f"{parent}/{name}" for name in names if name not in _SCRATCH)
