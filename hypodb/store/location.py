"""Which store a project uses."""

import re
from pathlib import Path

from sqlalchemy import select

from hypodb.config import FOLDER
from hypodb.errors import HypodbError
from hypodb.store.connection import Store
from hypodb.store.models.hypotheses import ProjectRow
from hypodb.text import printable
from hypodb.workspace.project import Project

DATABASE = "hypodb.sqlite"
_IGNORED = f"# The store is local. Commit the rest of this folder.\n/{DATABASE}*\n"


def open_store(project: Project, url: str | None = None, *, scratch: bool = False) -> Store:
    """The project's store, created or upgraded as needed. With `scratch`, a copy whose changes are thrown away."""
    path = store_path(project, url)
    if not scratch and not path.exists():
        _make_folder(path.parent, ignore=not url)
    store = (Store.scratch_copy if scratch else Store.open)(path, project.config.prior)
    if url:
        _claim(store, project)
    return store


def store_path(project: Project, url: str | None) -> Path:
    if not url:
        return project.root / FOLDER / DATABASE
    found = re.fullmatch(r"([a-z][\w+.-]*)://(.*)", url, re.IGNORECASE | re.DOTALL)
    if not found:
        return Path(url).expanduser().absolute()
    # The rest of a URL can hold a password, so only its scheme is ever shown.
    remedy = "Give an SQLite file, as a path or as sqlite:///PATH."
    if found[1].partition("+")[0].lower() != "sqlite":
        raise HypodbError(f"This release cannot keep a store in {found[1]}", remedy)
    if not found[2].startswith("/") or found[2] in ("/", "/:memory:"):
        raise HypodbError("The database URL names no file", remedy)
    return Path(found[2][1:]).absolute()


def _make_folder(folder: Path, ignore: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if ignore and not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text(_IGNORED)
    except OSError as error:
        remedy = "Make the folder writable, or keep the store elsewhere with --db PATH."
        raise HypodbError(f"Cannot create a store in {folder}: {error.strerror}", remedy) from error


def _claim(store: Store, project: Project) -> None:
    """A store holds one project, known by its first commit. A shallow clone cannot tell, and is let through."""
    repository = project.repository
    if repository is None or project.head() is None or repository.shallow_commits():
        return
    with store.read() as session:
        owner = session.execute(select(ProjectRow.first_commit, ProjectRow.name).order_by(ProjectRow.id)).first()
    if owner is None:
        with store.write() as session:
            session.add(ProjectRow(first_commit=repository.first_commit(), name=printable(project.root.name)))
    elif repository.resolve(owner.first_commit) is None:
        cause = f"The store {store.name} holds another project ({owner.name}, first commit {owner.first_commit[:8]})"
        raise HypodbError(cause, "Give this project a database of its own.")
