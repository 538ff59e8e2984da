"""Which store a project uses."""

from pathlib import Path

from sqlalchemy import select

from hypodb.config import FOLDER
from hypodb.errors import HypodbError
from hypodb.store.address import Server, parse_address
from hypodb.store.checkouts import Checkout
from hypodb.store.connection import Store
from hypodb.store.models.hypotheses import ProjectRow
from hypodb.text import printable
from hypodb.workspace.project import Project

DATABASE = "hypodb.sqlite"
_IGNORED = f"# The store is local. Commit the rest of this folder.\n/{DATABASE}*\n"


def open_store(project: Project, url: str | Server | None = None, *, scratch: bool = False) -> Store:
    """The project's store, created or upgraded as needed. With `scratch`, a copy whose changes are thrown away."""
    address = store_address(project, url)
    if not scratch and isinstance(address, Path) and not address.exists():
        _make_folder(address.parent, ignore=not url)
    store = (Store.scratch_copy if scratch else Store.open)(address, project.config.prior)
    if url:
        _claim(store, project)
        store.info["checkout"] = Checkout(project, in_team=isinstance(address, Server))
    return store


def store_address(project: Project, url: str | Server | None) -> Path | Server:
    if not url:
        return project.root / FOLDER / DATABASE
    return parse_address(url) if isinstance(url, str) else url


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
    first = select(ProjectRow.first_commit, ProjectRow.name).order_by(ProjectRow.id)
    with store.read() as session:
        owner = session.execute(first).first()
    if owner is None:
        with store.write() as session:
            if (owner := session.execute(first).first()) is None:
                session.add(ProjectRow(first_commit=repository.first_commit(), name=printable(project.root.name)))
    if owner and repository.resolve(owner.first_commit) is None:
        cause = f"The store {store.name} holds another project ({owner.name}, first commit {owner.first_commit[:8]})"
        raise HypodbError(cause, "Give this project a database of its own.")
