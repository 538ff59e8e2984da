"""Parts of a project that a rule may not reach. History blames nothing that was accepted there."""

import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache

from hypodb.checks import files, kinds
from hypodb.checks.scoring import layout
from hypodb.checks.scoring.allowances import is_a_print, names_scripts
from hypodb.checks.vocabulary import is_name
from hypodb.episodes.episode import Episode, Load

_PART_OF_THE_PRODUCT = (
    r"(?:^|/)(?:migrations|db/migrate|alembic)/|\.(?:sql|sh|bash|zsh)$"
    r"|^(?:src|internal)/(?:features|api|modules)/(?:docs|templates)/"
)
"""Named like scripts or not shipped as code, but a rule that finds something there was written for it."""
_VENDORS = r"(?i)(?:[\w()!-]+: )?vendor(?:ed)? (?!.*\b(?:page|form|screen|dashboard|portal)s?\b)"


def may_lie_outside(check: kinds.Check, episode: Episode, path: str, languages: Sequence[str] = ()) -> bool:
    """`languages` are those in which the check can find anything, where that is not all."""
    if episode.tree is None:
        return False
    if is_off_the_bulk(check, episode, path, languages):
        return True
    # Where a crate is a program, none of it is library code.
    if "main.*" in check.except_paths and path.endswith(".rs") and _is_in_a_program(path, episode.tree):
        return True
    if not _is_about_style(check):
        return False
    if _is_aside(check, path) or _is_in_a_new_package(check, episode, path):
        return True
    if path in episode.new_paths and any(re.match(_VENDORS, message) for message in episode.commits):
        return True
    of_public = isinstance(check, kinds.Code) and any(item.startswith("<public-") for item in check.require)
    return of_public and path.endswith(".rs") and _is_hidden_in_its_crate(path, episode.tree)


def outskirts_of(check: kinds.Check) -> tuple[bool, bool]:
    """Two bans on the same files that are alike in this pass over the same ones."""
    return _is_for_the_bulk(check), _is_about_style(check)


def is_off_the_bulk(check: kinds.Check, episode: Episode, path: str, languages: Sequence[str] = ()) -> bool:
    """The file stands apart from most of the code, and nothing shows that the rule's author thought of it."""
    if not _is_for_the_bulk(check):
        return False
    if _is_about_habits(check):
        if not check.languages and layout.is_in_a_minor_language(episode, path, languages):
            return True
    # An example shows how the project is meant to be used, and so makes the same choices.
    elif files.is_beside_source(path):
        return False
    is_loose = not isinstance(check, kinds.NewFiles) and layout.is_a_loose_script(episode, path)
    return is_loose or layout.is_in_a_side_package(episode, path)


@lru_cache(maxsize=4096)
def _is_for_the_bulk(check: kinds.Check) -> bool:
    """Another package has other libraries to choose from. What is banned outright is as bad there."""
    of_libraries = isinstance(check, kinds.Code) and bool(check.prefer or any(map(is_a_print, check.forbid)))
    return (of_libraries or _is_about_habits(check)) and all(map(is_name, (*check.paths, *check.scope)))


def _is_about_habits(check: kinds.Check) -> bool:
    return _is_about_style(check) or isinstance(check, kinds.PairedPaths | kinds.NewFiles)


def is_in_another_package(check: kinds.NewFiles, episode: Episode, path: str) -> bool:
    """A place inside one package is for that package's files, and any other package has places of its own."""
    named = check.must_match and all(re.match(r"/?[\w.-]+/[\w.-]+/", glob) for glob in check.must_match)
    if episode.tree is None or not named or check.scope:
        return False
    others = (
        one for one in layout.folders_of(path) if not any(glob.lstrip("/").startswith(one) for glob in check.must_match)
    )
    return any(layout.is_a_package(episode, folder) for folder in others)


def avoids_a_cycle(check: kinds.Check, load: Load, path: str, line: str) -> bool:
    """The line imports a Python module that imports this one at its top, and so could not stand at the top itself."""
    found = re.match(r"(?:from|import) (\.*)([\w.]+)", line)
    if not (found and isinstance(check, kinds.Code) and "<inline-import>" in check.forbid and path.endswith(".py")):
        return False
    folders = ["", *layout.folders_of(path)]
    starts = folders[-len(found[1]) :][:1] if found[1] else folders
    others = (load(start + found[2].replace(".", "/") + end) for start in starts for end in (".py", "/__init__.py"))
    *_, package, name = map(re.escape, f"/{path}".removesuffix(".py").removesuffix("/__init__").split("/"))
    whole = rf"(?:from|import) (?:\.+|(?:[\w.]+\.)?{package}\.){name}\b(?!\.)"
    own = rf"(?m)^(?:{whole}|from (?:\.|\S*\b{package}) import .*\b{name}\b)"
    return any(re.search(own, other) for other in others if other)


def is_no_public_api(check: kinds.Check, episode: Episode, path: str, line: int) -> bool:
    """A Python package that lists its API in `__all__` has no other. Ruby has no such list, and hides no class."""
    if (load := episode.tree) is None or "<public-docstrings>" not in getattr(check, "require", ()):
        return False
    if not path.endswith(".py"):
        return path.endswith(".rb") and "@api public" not in (load(path) or "")
    packages = "".join(f"\n{load(f'{folder}__init__.py') or ''}" for folder in layout.folders_of(path))
    if not re.search(r"""\n__all__\b[^\])]*["'][A-Za-z]""", packages) or "__all__" in (text := load(path) or ""):
        return False
    owner = next((name for start, name in reversed(_top_level(text)) if start <= line), "")
    module = f"(?:{'|'.join(map(re.escape, path.removesuffix('.py').split('/')[-2:]))})"
    return not re.search(rf"""\b{owner}\b|["']{module}["']|\b{module} import \*""", packages)


@lru_cache(maxsize=4)
def _top_level(text: str) -> list[tuple[int, str]]:
    lines = enumerate(text.split("\n"), 1)
    return [(at, found[1]) for at, one in lines if (found := re.match(r"(?:async def|def|class) (\w+)", one))]


def _is_about_style(check: kinds.Check) -> bool:
    """An example or a package may have a style of its own."""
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


def _in_crate(path: str) -> tuple[str, str]:
    """The crate's `src` folder and the path below it. The folder is empty where the file is in none."""
    crate, found, inside = f"/{path}".rpartition("/src/")
    return f"{crate}/src".lstrip("/") if found else "", inside


def _is_in_a_program(path: str, load: Load) -> bool:
    folder, _ = _in_crate(path)
    return bool(folder) and load(f"{folder}/lib.rs") is None and load(f"{folder}/main.rs") is not None


def _is_hidden_in_its_crate(path: str, load: Load) -> bool:
    """Rust's `pub` reaches no further than the modules around it do, and nothing in a program is an API."""
    folder, inside = _in_crate(path)
    if not folder:
        return False
    if inside == "main.rs" or inside.startswith("bin/"):
        return True
    if (parent := load(f"{folder}/lib.rs")) is None:
        return _is_in_a_program(path, load)
    exports, text = "", load(path) or ""
    modules = inside.removesuffix(".rs").removesuffix("/mod").split("/")
    own = {*re.findall(r"(?m)^(?:pub (?:async )?\w+|impl(?:<[^{]*?>)?) (\w+)", text), "*", "self"}
    for at, module in enumerate(modules):
        exports += " ".join(re.findall(r"(?m)^[ \t]*pub use [^;]*;", parent))
        hidden = r"(?:pub\([^)]*\) |#\[doc\(hidden\)\]\s+pub )?"
        is_private = re.search(rf"(?m)^[ \t]*{hidden}mod {re.escape(module)};", parent)
        through = " ".join(re.findall(rf"\b{re.escape(module)}::[^;]*;", exports))
        if is_private and own.union(modules[at + 1 :]).isdisjoint(re.findall(r"(\w+|\*)(?!\w|::)", through)):
            return True
        folder = f"{folder}/{module}"
        parent = load(f"{folder}.rs") or load(f"{folder}/mod.rs") or ""
    return False
