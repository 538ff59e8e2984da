"""New dependencies, in manifests and in commands."""

import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from hypodb.checks import files
from hypodb.checks.kinds import NoNewDependency
from hypodb.checks.scoring import timeline
from hypodb.checks.scoring.result import Score, broken, followed, no_occasion
from hypodb.checks.shell.argv import Argv, unversioned
from hypodb.checks.shell.folders import is_scratch
from hypodb.checks.shell.looking import only_looks
from hypodb.episodes.episode import Edit, Episode

_RUNTIME_KEYS = ("dependencies", "require", "packages", "optional-dependencies", "optionalDependencies")
_DEVELOPMENT_KEYS = (
    *("devDependencies", "dev-dependencies", "build-dependencies", "dependency-groups", "require-dev", "dev-packages"),
)
_NOT_PACKAGES = {
    *("version", "node", "npm", "pnpm", "yarn", "bun", "vscode", "python", "php", "go", "edition"),
    *("resolver", "minversion", "opt-level", "packagemanager", "msrv"),
}
_LINES = {
    "package.json": r'"([@\w./-]+)"\s*:\s*"(?:[~^]|[<>]=?)?\d+\.[\dx](?![\d.]* ?[kKmM]?[Bs]\b)',
    "composer.json": r'"([\w.-]+/[\w.-]+)"\s*:\s*"[~^>\d]',
    "go.mod": r"^(?:require)?[ \t]*([\w.-]+\.[\w./-]+) v\d\S*[ \t]*$",
    "Gemfile": r"^[ \t]*gem ['\"]([\w-]+)",
    "requirements": r"^([A-Za-z][\w.-]*)[ \t]*(?:[\[<>=~!;#]|$)",
    "toml": (
        r"\"([A-Za-z][\w.-]*)(?:\[[\w,-]*\])? ?(?:[<>~=]=|[<>]) ?\d"
        r"|^([\w-]+) ?= ?(?:\"[~^=]?\d+(?:\.\d+)*\"|\{ ?version\b)"
    ),
}
_ENTRIES = {
    "pom.xml": (
        r"<dependency>\s*(?:<groupId>[\w.-]+</groupId>\s*)?<artifactId>(?P<name>[\w.-]+)</artifactId>"
        r"(?P<use>(?:\s*<\w+>[^<]*</\w+>){0,5})"
    ),
    "build.gradle": (
        r"^[ \t]*(?P<use>api|\w*(?:[Ii]mplementation|[Rr]untimeOnly|[Cc]ompileOnly))[( ]+"
        r"(?:['\"][\w.-]+:|libs\.)(?P<name>[\w.-]+)"
    ),
    "proj": r"<PackageReference Include=\"(?P<name>[\w.-]+)\"(?P<use>[^>]*)",
    "mix.exs": r"\{:(?P<name>\w+), \"[~>=\d](?P<use>[^}]*)",
    "Package.swift": r"\.package\(\s*url: \"[^\"]*/(?P<name>[\w-]+)(?P<use>)",
}
"""For manifests that are code or XML: one dependency, and the words that say what it is for."""
_NOT_DECLARED = (
    r"(?m)^[ \t]*(?:#|//).*|<!--[\s\S]*?(?:-->|\Z)|<dependencyManagement>[\s\S]*?(?:</dependencyManagement>|\Z)"
)
_NOT_SHIPPED = r"(?i)test|compileOnly|provided|PrivateAssets|:dev"
_NO_DEPENDENCIES = r'"(?:overrides|resolutions|engines|peerDependencies)":'
_PINS_ANOTHERS = r"(?i)\b(?:CVE-\d|GHSA-|transitive dep)"
_NAMES_A_PACKAGE = r"/(?:package\.json|pyproject\.toml|Cargo\.toml|gradle\.properties|build\.gradle(?:\.kts)?)$"
_ITS_NAME = r"""(?im)(?:"name": *|^name *= *|artifact_?id\W{1,4})["']?([@\w./-]+)"""
_MOST_MEMBERS = 10
_VERSION = r"(?<=\w)@(?:latest|next|[v^~]?\d\S*)"
_LOCAL = r"@(?:workspace|file|link):|\.(?:whl|tgz|tar\.gz)$"
_ADDERS = {
    **dict.fromkeys(("pnpm", "yarn", "bun"), ("add", "install")),
    **dict.fromkeys(("uv", "poetry", "pdm", "rye", "cargo", "bundle"), ("add",)),
    **dict.fromkeys(("npm", "pipenv"), ("install",)),
    "composer": ("require",),
    "go": ("get",),
}
_WRITERS = {
    "package.json": "npm|pnpm|yarn|bun",
    "pyproject.toml": "uv|poetry|pdm|rye",
    "requirements*.txt": "pip3?|python3?",
    "Pipfile": "pipenv",
    "Cargo.toml": "cargo",
    "go.mod": "go",
    "Gemfile": "bundle",
    "composer.json": "composer",
    "pubspec.yaml": "flutter|dart",
}


def score_dependencies(check: NoNewDependency, episode: Episode) -> Score:
    manifests = [edit for edit in episode.edits if _is_manifest(edit) and files.is_about(check, edit.path)]
    for edit in sorted(manifests, key=lambda one: one.created):
        # One that another manifest already had, or lost in the same change, has only moved.
        known = {name for other in manifests for name in _sides(other, False)[0]}
        if new := {name for name in added_by(edit, check.runtime_only) - known if not _is_own(name, episode)}:
            if edit.created and "/" in edit.path and not episode.shows_commands:
                return no_occasion("the project gained a package, which the rule may not be about")
            if episode.tree and any(re.search(_PINS_ANOTHERS, text.partition("\n")[0]) for text in episode.commits):
                return no_occasion("the commit may only set the version of what another dependency brings")
            return broken(f"{edit.path} gains {', '.join(sorted(new))}", edit.path)
    # A command does not show which package it adds to, unless the rule names only the sort of manifest.
    sorts = all("/" not in glob and files.matches(("<manifests>",), glob) for glob in check.paths)
    for run in timeline.runs(episode) if sorts and not timeline.narrowed(replace(check, paths=())) else ():
        if run.folder.foreign or (is_scratch(run.folder.path) and run.folder.is_outside):
            continue
        if _adds(run.argv, check.runtime_only) and not only_looks(run.argv) and _may_write(check.paths, run.argv):
            if not all(re.search(_VERSION, word) for word in run.argv.words[1:]):
                return broken(run.text)
            return no_occasion("the command may only change a version")
    changed = any(files.is_about(check, edit.path) for edit in episode.edits)
    return followed("no dependency was added") if changed else no_occasion("nothing was changed")


def _is_own(name: str, episode: Episode) -> bool:
    """A workspace's member may be asked for by version, like any other package."""
    if episode.tree is None or episode.listing is None:
        return False
    folders = {f"/{last}/" for last in _endings(name)}
    paths = (path for path in (*episode.listing(), *episode.new_paths) if any(one in f"/{path}" for one in folders))
    naming = (path for path in paths if re.search(_NAMES_A_PACKAGE, path) and _is_in_the_product(path))
    found = (re.search(_ITS_NAME, episode.tree(path) or "") for path in islice(naming, _MOST_MEMBERS))
    return any(_canonical(one[1]) == name for one in found if one)


def _canonical(name: str) -> str:
    return name.lower().replace("_", "-")


def _endings(name: str) -> list[str]:
    return [name[found.start() :] for found in re.finditer(r"(?<![^/-])[^/-]", name)]


def as_additions(command: str, manifests: str) -> str:
    """The command without the versions of packages that the manifests lack, which then cannot pass for upgrades."""
    known = _words(manifests)
    return re.sub(rf"(?<!\S)([@\w][\w./-]*){_VERSION}", lambda one: one[0] if one[1] in known else one[1], command)


def _words(manifest: str) -> set[str]:
    return set(re.findall(r"[@\w][\w./-]*", manifest.replace(".workspace", " ")))


def _may_write(manifests: tuple[str, ...], argv: Argv) -> bool:
    return not manifests or any(re.fullmatch(_WRITERS.get(name, "$^"), argv.program) for name in manifests)


def added_by(edit: Edit, runtime_only: bool) -> set[str]:
    if not _is_manifest(edit) or (runtime_only and re.search(r"dev|test|docs", files.basename(edit.path))):
        return set()
    # What a workspace's root depends on is tooling, and is not shipped.
    if runtime_only and edit.versions and '"workspaces"' in edit.versions().after:
        return set()
    new = _sides(edit, runtime_only)[1] - _sides(edit, False)[0]
    if not edit.versions:
        # The line that was replaced may have named the package in a form that no pattern here reads.
        new -= set(map(_canonical, _words(edit.removed)))
    if files.basename(edit.path) != "pubspec.yaml" and not _entry_pattern(files.basename(edit.path)):
        return new
    # These can declare one package in many ways, so a name that stood anywhere in the file is not new.
    before = re.sub(r"[._-]", "", (edit.versions().before if edit.versions else edit.removed).lower())
    return {name for name in new if re.sub(r"[._-]", "", name.lower()) not in before}


def _entry_pattern(name: str) -> str:
    return _ENTRIES.get(re.sub(r"\.kts$|.*\.[cf]s(?=proj$)", "", name), "")


def _is_manifest(edit: Edit) -> bool:
    if edit.opaque or not files.matches(("<manifests>",), edit.path):
        return False
    return not edit.generated and _is_in_the_product(edit.path)


def _is_in_the_product(path: str) -> bool:
    """Some manifests are build scripts, so only the folder says whether this one is the product's."""
    aside = files.is_beside_source(posixpath.join(posixpath.dirname(path), "x"))
    return not (files.has_machine_name(path) or files.is_test(path) or aside)


def _sides(edit: Edit, runtime_only: bool) -> tuple[set[str], set[str]]:
    before, after = edit.versions() if edit.versions else (edit.removed, edit.added)
    name = files.basename(edit.path)
    if not edit.versions and re.match(_NO_DEPENDENCIES, after.lstrip()) and after.count("{") == 1:
        return set(), set()
    if not edit.versions and runtime_only and re.search(r"(?i)dev-?dependencies|dependency-groups", after):
        return set(), set()
    return _names(name, before, runtime_only), _names(name, after, runtime_only)


def _names(name: str, text: str, runtime_only: bool) -> set[str]:
    if name == "pubspec.yaml":
        return _pub_packages(text, runtime_only)
    if pattern := _entry_pattern(name):
        entries = re.finditer(pattern, re.sub(_NOT_DECLARED, "", text), re.MULTILINE)
        return {one["name"] for one in entries if not (runtime_only and re.search(_NOT_SHIPPED, one["use"]))}
    found = set(_declared(_parsed(name, text), _RUNTIME_KEYS + (() if runtime_only else _DEVELOPMENT_KEYS)))
    # A fragment has lost the headings that say what its lines are.
    if not found and not re.search(r"(?m)^\[(?:project|package|tool|build-system|workspace)\b|\A\s*\{", text):
        pattern = _LINES.get(name) or _LINES["requirements" if name.startswith("requirements") else "toml"]
        found = {line[line.lastindex or 0] for line in re.finditer(pattern, text, re.MULTILINE)}
    names = set(map(_canonical, found))
    return {package for package in names - _NOT_PACKAGES if not package.endswith(("-version", "pythonversion"))}


def _pub_packages(text: str, runtime_only: bool) -> set[str]:
    sections = re.findall(r"(?m)^(dev_)?dependencies:.*((?:\n(?: .*|#.*)?$)*)", text)
    # A fragment may begin below its heading.
    bodies = [text.partition(":\n")[0]] if text.startswith(" ") and not runtime_only else []
    bodies += (body for dev, body in sections if not (dev and runtime_only))
    return {name for body in bodies for name in re.findall(r"(?m)^  (?!sdk|flutter:)(\w+): *['\"]?[\^>\d]", body)}


def _parsed(name: str, text: str) -> object:
    import tomllib

    if name.startswith("requirements"):
        return {}
    try:
        return json.loads(text) if name.endswith(".json") else tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}


def _declared(table: object, keys: tuple[str, ...]) -> Iterator[str]:
    if not isinstance(table, dict):
        return
    for key, value in table.items():
        if key in keys and not (key == "packages" and isinstance(value, list)):
            yield from _packages(value)
        elif key in ("project", "tool", "poetry", "uv", "workspace"):
            yield from _declared(value, keys)


def _packages(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        yield from (found[0] for item in value if isinstance(item, str) and (found := re.match(r"[\w.-]+", item)))
    elif isinstance(value, dict):
        for name, wanted in value.items():
            if isinstance(wanted, list):
                yield from _packages(wanted)
            elif not re.search(r"^(?:workspace|file|link):|'(?:path|workspace)':", str(wanted)):
                yield name


def _adds(argv: Argv, runtime_only: bool) -> bool:
    own = (argv.program == "pnpm" and argv.has("--workspace")) or any(re.search(_LOCAL, word) for word in argv.words)
    if (
        own
        or argv.has("--global", "--no-save", "--update")
        or (runtime_only and argv.has("-D", "--dev", "--save-dev", "--group"))
    ):
        return False
    program, words = unversioned(argv.program), argv.words
    if (program, *words[:1]) == ("uv", "pip"):
        program, words = "pip", words[1:]
    if (program, *words[:1]) in (("flutter", "pub"), ("dart", "pub")) or (program == "dotnet" and "package" in words):
        return "add" in words[:2]
    if program == "pip" and argv.has("-r", "--requirement", "--editable", "--upgrade"):
        return False
    adders = ("install",) if program == "pip" else _ADDERS.get(program, ())
    return len(words) > 1 and words[0] in adders and bool(re.match(r"[@a-zA-Z]", words[1]))
