"""Parts of a project that its rules of style may not reach. History blames nothing that was accepted there."""

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from hypodb.checks import files, kinds
from hypodb.checks.scoring.allowances import names_scripts
from hypodb.checks.vocabulary import is_name
from hypodb.episodes.episode import Episode

_PART_OF_THE_PRODUCT = (
    r"(?:^|/)(?:migrations|db/migrate|alembic)/|\.(?:sql|sh|bash|zsh)$"
    r"|^(?:src|internal)/(?:features|api|modules)/(?:docs|templates)/"
)
"""Named like scripts or not shipped as code, but a rule that finds something there was written for it."""
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod")
_VENDORS = r"(?i)(?:[\w()!-]+: )?vendor(?:ed)? (?!.*\b(?:page|form|screen|dashboard|portal)s?\b)"


def may_lie_outside(check: kinds.Check, episode: Episode, path: str) -> bool:
    if episode.tree is None or not _is_about_style(check):
        return False
    if _is_aside(check, path) or _is_in_a_new_package(check, episode, path):
        return True
    if path in episode.new_paths and any(re.match(_VENDORS, message) for message in episode.commits):
        return True
    of_public = isinstance(check, kinds.Code) and any(item.startswith("<public-") for item in check.require)
    return of_public and path.endswith(".rs") and _is_hidden_in_its_crate(path, episode.tree)


def is_in_another_package(check: kinds.NewFiles, episode: Episode, path: str) -> bool:
    """A place inside one package is for that package's files, and any other package has places of its own."""
    named = check.must_match and all(re.match(r"/?[\w.-]+/[\w.-]+/", glob) for glob in check.must_match)
    if episode.tree is None or not named or check.scope:
        return False
    folders = accumulate(f"{name}/" for name in path.split("/")[:-1])
    others = (one for one in folders if not any(glob.lstrip("/").startswith(one) for glob in check.must_match))
    return any(episode.tree(folder + name) is not None for folder in others for name in _MANIFESTS)


def _is_about_style(check: kinds.Check) -> bool:
    """An example or a package may have a style of its own. The wrong API is as wrong there as anywhere."""
    if isinstance(check, kinds.Code):
        return all(map(is_name, check.forbid)) and "<secret>" not in check.forbid
    return isinstance(check, kinds.Length | kinds.Naming)


def _is_aside(check: kinds.Check, path: str) -> bool:
    aside = files.is_code(path) and files.is_beside_source(path) and not re.search(_PART_OF_THE_PRODUCT, path)
    return aside and not names_scripts(check)


def _is_in_a_new_package(check: kinds.Check, episode: Episode, path: str) -> bool:
    """One that arrives whole was often written elsewhere, or has settings of its own."""
    folders = _packages_among(episode.new_paths)
    named = (*check.paths, *check.scope)
    return any(path.startswith(folder) and not any(folder in glob for glob in named) for folder in folders)


@lru_cache(maxsize=4)
def _packages_among(made: frozenset[str]) -> list[str]:
    return [f"{posixpath.dirname(one)}/" for one in made if "/" in one and files.matches(("<manifests>",), one)]


def _is_hidden_in_its_crate(path: str, load: Callable[[str], str | None]) -> bool:
    """Rust's `pub` reaches no further than the modules around it do, and nothing in a program is an API."""
    crate, found, inside = f"/{path}".rpartition("/src/")
    folder = f"{crate}/src".lstrip("/")
    if not found:
        return False
    if inside == "main.rs" or inside.startswith("bin/"):
        return True
    if (parent := load(f"{folder}/lib.rs")) is None:
        return load(f"{folder}/main.rs") is not None
    exports = ""
    for module in inside.removesuffix(".rs").removesuffix("/mod").split("/"):
        exports += " ".join(re.findall(r"(?m)^[ \t]*pub use [^;]*", parent))
        hidden = r"(?:pub\([^)]*\) |#\[doc\(hidden\)\]\s+pub )?"
        is_private = re.search(rf"(?m)^[ \t]*{hidden}mod {re.escape(module)};", parent)
        if is_private and not re.search(rf"\b{re.escape(module)}::", exports):
            return True
        folder = f"{folder}/{module}"
        parent = load(f"{folder}.rs") or load(f"{folder}/mod.rs") or ""
    return False
