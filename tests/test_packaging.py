import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, Repo

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation")


@pytest.mark.parametrize("route", ["wheel", "git URL"])
def test_an_installed_copy_runs_the_cycle_with_its_own_migrations(repo, tmp_path, route):
    source = Repo(tmp_path / "source", repo.env).init()
    for name in ("hypodb", "migrations"):
        shutil.copytree(ROOT / name, source.root / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source.root)
    source.git("add", "--all")
    source.git("commit", "--message=Source")
    package = f"git+{source.root.as_uri()}"
    if route == "wheel":
        subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, source.root], check=True)
        [package] = tmp_path.glob("*.whl")
    subprocess.run([*PIP, "install", *OFFLINE, "--target", tmp_path / "site", package], check=True)
    shutil.rmtree(source.root)

    repo.queue("Start", {"CLAUDE.md": "- Commit messages follow Conventional Commits.\n"})
    repo.commit("Oops", {"a.py": ""})
    options = {"cwd": repo.root, "env": repo.env | {"PYTHONPATH": str(tmp_path / "site")}, "text": True}
    assert "Being broken now: 1 rule" in subprocess.check_output(
        [tmp_path / "site/bin/hypodb", "experiment"], **options
    )
    probe = "from hypodb.store.schema import migrations_folder; print(migrations_folder())"
    assert subprocess.check_output([sys.executable, "-c", probe], **options).startswith(
        str(tmp_path.resolve() / "site")
    )
