"""Where the bulk of a project's code is. A rule that names no files was written with that in mind."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate

from hypodb.checks import files
from hypodb.episodes.episode import Episode

_FEWEST_FILES = 30
"""A smaller project has no bulk to tell from the rest."""
_SAMPLE = 3000
_MINOR_LANGUAGE, _SIDE_FOLDER, _SMALL_FOLDER, _MAIN_FOLDER = 0.2, 0.1, 0.2, 0.4
_KINDRED = {"typescript": "javascript", "vue": "javascript", "kotlin": "java", "scala": "java", "c": "cpp"}
_MANIFESTS = (
    *("package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "composer.json", "pubspec.yaml"),
    *("pom.xml", "build.gradle", "build.gradle.kts", "Package.swift", "mix.exs", "Gemfile"),
)

_RUN_LOOSE = ("python", "javascript", "typescript", "ruby", "php")
_PART_OF_A_PROGRAM = (
    r"(?i)_*(?:index|main|app|server|cli|mod|bot|worker|auth|proxy|middleware|instrumentation|[aw]sgi|config|settings"
    r"|db|models|utils)_*\."
)

Listing = Callable[[], Sequence[str]] | None
Census = dict[str, Counter[str]]
"""For each language, how many of its files each top folder holds."""


def is_in_a_minor_language(episode: Episode, path: str, among: Sequence[str]) -> bool:
    """`among` are the languages that the rule could be about, or none where it could be any."""
    meant = set(map(_family, among))
    sizes = {name: one.total() for name, one in _census(episode.listing).items() if not meant or name in meant}
    own, total = sizes.get(_family(files.language_of(path)), 0), sum(sizes.values())
    return total >= _FEWEST_FILES and files.is_code(path) and own < _MINOR_LANGUAGE * total


def is_in_a_side_package(episode: Episode, path: str) -> bool:
    """It has a manifest of its own and little code, and most code of its language is elsewhere."""
    return _is_beside_the_main_folder(episode, path) or _is_inside_the_main_package(episode, path)


def _is_beside_the_main_folder(episode: Episode, path: str) -> bool:
    # A new folder may be the main one under another name.
    small = _top(path) in _tops(episode.listing) and _is_dwarfed(_by_folder(episode, path), _top(path))
    return small and any(is_a_package(episode, folder) for folder in folders_of(path))


def _is_inside_the_main_package(episode: Episode, path: str) -> bool:
    """The members of a workspace are all the project's own, so the root has to hold the bulk itself."""
    if not (own := _package_of(path, _packages(episode.listing))):
        return False
    packages = _by_package(episode.listing, _family(files.language_of(path)))
    return _is_dwarfed(packages, own) and packages[""] >= _MAIN_FOLDER * packages.total()


def is_a_loose_script(episode: Episode, path: str) -> bool:
    """It lies in the root under no usual name, where nearly all code of its language is in folders."""
    loose = "/" not in path and files.language_of(path) in _RUN_LOOSE and not re.match(_PART_OF_A_PROGRAM, path)
    return loose and _is_dwarfed(_by_folder(episode, path), "")


def _is_dwarfed(sizes: Counter[str], name: str) -> bool:
    total = sizes.total()
    return total >= _FEWEST_FILES and max(sizes.values()) >= _MAIN_FOLDER * total and sizes[name] < _SIDE_FOLDER * total


def is_in_a_small_folder(episode: Episode, path: str) -> bool:
    """Its top folder holds little of the code in its language."""
    folders = _by_folder(episode, path)
    small = files.is_product(path) and folders[_top(path)] < _SMALL_FOLDER * folders.total()
    return small and folders.total() >= _FEWEST_FILES


def folders_of(path: str) -> list[str]:
    return list(accumulate(f"{name}/" for name in path.split("/")[:-1]))


def is_a_package(episode: Episode, folder: str) -> bool:
    return episode.beside is not None and any(files.basename(path) in _MANIFESTS for path in episode.beside(folder))


def _by_folder(episode: Episode, path: str) -> Counter[str]:
    return _census(episode.listing).get(_family(files.language_of(path)), Counter())


@lru_cache(maxsize=8)
def _sources(listing: Listing) -> list[str]:
    code = list(filter(files.is_code, listing())) if listing else []
    return [
        path
        for path in code[:: len(code) // _SAMPLE + 1]
        if files.is_product(path) and not files.has_machine_name(path)
    ]


@lru_cache(maxsize=8)
def _census(listing: Listing) -> Census:
    census: Census = {}
    for path in _sources(listing):
        census.setdefault(_family(files.language_of(path)), Counter())[_top(path)] += 1
    return census


@lru_cache(maxsize=32)
def _by_package(listing: Listing, family: str) -> Counter[str]:
    own = (path for path in _sources(listing) if _family(files.language_of(path)) == family)
    return Counter(_package_of(path, _packages(listing)) for path in own)


@lru_cache(maxsize=8)
def _packages(listing: Listing) -> frozenset[str]:
    split = (path.rpartition("/") for path in (listing() if listing else ()) if path.endswith(_MANIFESTS))
    return frozenset(folder + slash for folder, slash, name in split if name in _MANIFESTS)


def _package_of(path: str, packages: frozenset[str]) -> str:
    return next((folder for folder in reversed(folders_of(path)) if folder in packages), "")


@lru_cache(maxsize=8)
def _tops(listing: Listing) -> frozenset[str]:
    return frozenset(map(_top, listing() if listing else ()))


def _top(path: str) -> str:
    return path.partition("/")[0] if "/" in path else ""


def _family(language: str | None) -> str:
    return _KINDRED.get(language or "", language or "")
