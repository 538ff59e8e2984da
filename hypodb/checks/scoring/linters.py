"""What the settings of a project's own linters and formatters allow, where its rule does not say."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from hypodb.checks import files, kinds
from hypodb.checks.scoring.allowances import is_formatting
from hypodb.checks.scoring.layout import folders_of
from hypodb.episodes.episode import Load

_SCRIPT_SETTINGS = (
    *(f"eslint.config.{ending}" for ending in ("js", "mjs", "cjs", "ts", "mts")),
    *(".eslintrc.json", ".eslintrc.js", ".eslintrc.cjs", ".eslintrc", ".oxlintrc.json", "biome.json", "biome.jsonc"),
)
_PRETTIER_LANGUAGES = ("javascript", "typescript", "vue", "css", "html", "markdown", "yaml")
_SCRIPT_RULES = {
    "<any-type>": "no-explicit-any|noExplicitAny",
    "<type-assertion>": "consistent-type-assertions",
    "<return-types>": "explicit-function-return-type",
    "console": "no-console|noConsole",
    "<debug-print>": "no-console|noConsole",
}
_RUFF_CODES = {
    "<any-type>": "ANN401",
    "<broad-except>": "BLE001",
    "<inline-import>": "PLC0415",
    "<relative-import>": "TID252",
    "<wildcard-import>": "F403",
    "<unused-import>": "F401",
    "<debug-print>": "T201",
    "print()": "T201",
    "assert": "S101",
}
_RUFF_SETTINGS = ("pyproject.toml", "ruff.toml", ".ruff.toml")
_IGNORES_LENGTH = r"(?m)^(?:\w+[.-])*ignore *=[^\]=]{0,2000}\bE501\b"
_NAMES_A_PLACE = r"(?!\W*\*\.[\w{},*]+$).*\w"
"""A project that hides all its files, or all of one type, from a tool has another tool for them."""
_MOST_GLOBS, _LONGEST_GLOB, _MOST_STARS = 300, 200, 5
"""A repository's settings are not to stall a run."""
_NAMES_TESTS = r"""['"][^'"\n]*\b_*(?:tests?|spec)_*\b[^'"\n]*\*|\*[^'"\n]*\b_*(?:tests?|spec)_*\b"""


def is_allowed(check: kinds.Check, tree: Load, path: str) -> bool:
    """A linter lifts what the rule asks for this file, and so holds other files to it."""
    if _is_layout(check) and (_is_unformatted(tree, path) or _is_beyond_biome(tree, path)):
        return True
    language = files.language_of(path)
    if language == "python":
        codes = _ruff_codes(check)
        if not codes:
            return False
        lifted = list(_lifted_by_ruff(tree, path))
        return all(any(_selects(one, code) for one in lifted) for code in codes)
    if language not in ("javascript", "typescript") or not isinstance(check, kinds.Code) or not files.is_test(path):
        return False
    rules = (_SCRIPT_RULES.get(item.partition(".")[0]) for item in check.forbid or check.require)
    names = "|".join(filter(None, rules))
    return bool(names) and any(_is_off_in_tests(text, names) for _, text in _settings(tree, path, _SCRIPT_SETTINGS))


def may_leave_long(check: kinds.Length, tree: Load, path: str) -> bool:
    """The project's own tools may be content with a line that is longer than the rule says."""
    language = files.language_of(path)
    if check.of != "line" or language != "python":
        # Prettier and its like only aim at their width.
        return check.of == "line" and language in (*_PRETTIER_LANGUAGES, "rust", "go")
    settings = "\n".join(
        text for _, text in _settings(tree, path, (*_RUFF_SETTINGS, "setup.cfg", "tox.ini", ".flake8"))
    )
    widths = map(int, re.findall(r"line[-_]length *= *(\d{1,4})\b", settings))
    return any(width > check.max for width in widths) or bool(re.search(_IGNORES_LENGTH, settings))


def _is_layout(check: kinds.Check) -> bool:
    return is_formatting(check) or (isinstance(check, kinds.Length) and check.of == "line")


def _is_unformatted(tree: Load, path: str) -> bool:
    for folder, listed in _unformatted(tree, path):
        globs = _cheap(listed)
        places = tuple(glob for glob in globs if re.match(_NAMES_A_PLACE, glob) and files.is_glob(glob))
        taken_back = tuple(filter(files.is_glob, (glob[1:] for glob in globs if glob.startswith("!"))))
        inside = path.removeprefix(folder)
        if files.matches(places, inside) and not files.matches(taken_back, inside):
            return True
    return False


def _cheap(globs: list[str]) -> list[str]:
    return [glob for glob in globs[:_MOST_GLOBS] if len(glob) <= _LONGEST_GLOB and glob.count("*") <= _MOST_STARS]


def _is_beyond_biome(tree: Load, path: str) -> bool:
    """Its settings list the files to take, and among them those to skip."""
    if files.language_of(path) not in ("javascript", "typescript"):
        return False
    if not (found := list(_settings(tree, path, ("biome.json", "biome.jsonc")))):
        return False
    folder, text = found[-1]
    section = re.search(r'"files"\s*:\s*\{((?:"[^"\n]*"|[^"}])*)', text)
    lists = re.findall(r'"(includes?|ignore)"\s*:\s*\[((?:"[^"\n]*"|[^"\]])*)', section[1] if section else "")
    globs = _cheap([f"!{one}" if key == "ignore" else one for key, body in lists for one in body.split('"')[1::2]])
    taken = tuple(one.removeprefix("./") for one in globs if not one.startswith("!"))
    skipped = tuple(one.lstrip("!").removeprefix("./") for one in globs if one.startswith("!"))
    takes_back = any(one[:1] == "!" and other[:1] != "!" for one, other in pairwise(globs))
    if takes_back or {".", ""} & set(taken) or not all(map(files.is_glob, (*taken, *skipped))):
        return False
    inside = path.removeprefix(folder)
    return files.matches(skipped, inside) or bool(taken and not files.matches(taken, inside))


def _unformatted(tree: Load, path: str) -> Iterator[tuple[str, list[str]]]:
    """The globs that the formatters of the file's language are told to skip, with the folder that they start from."""
    language = files.language_of(path)
    if language == "python":
        for folder, text in _settings(tree, path, _RUFF_SETTINGS):
            ruff = _ruff_table(text)
            lists = (ruff.get("exclude"), ruff.get("extend-exclude"), _table(ruff, "format").get("exclude"))
            yield folder, [str(glob) for one in lists if isinstance(one, list) for glob in one]
    elif language in _PRETTIER_LANGUAGES:
        for folder, text in _settings(tree, path, (".prettierignore",)):
            yield folder, [line.strip() for line in text.splitlines()]
        for folder, text in _settings(tree, path, (".oxfmtrc.json", ".oxfmtrc.jsonc")):
            yield folder, re.findall(r'"([^"\n]+)"', text.partition('"ignorePatterns"')[2].partition("]")[0])


def _settings(tree: Load, path: str, names: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The folder and text of each such file in the root, and in the first two folders on the way to `path`."""
    for folder in ("", *folders_of(path)[:2]):
        for name in names:
            if text := tree(folder + name):
                yield folder, text


def _is_off_in_tests(settings: str, names: str) -> bool:
    """Such settings are often a program, so the list of files that stands last before the rule is taken for its own."""
    for found in re.finditer(rf"""(?:{names})['"]?\s*:\s*\[?\s*(?:['"](?:off|allow)['"]|0\b)""", settings):
        lists = re.findall(r"""\b(?:files|includes?)['"]?\s*:\s*\[([^\]]{0,2000})\]""", settings[: found.start()])
        if lists and re.search(_NAMES_TESTS, lists[-1]):
            return True
    return False


def _selects(prefix: str, code: str) -> bool:
    """`B` is a linter of its own, and not the start of `BLE`. Pylint's codes have a letter more."""
    return prefix == "ALL" or bool(re.fullmatch(rf"{re.escape(prefix)}{'[A-Z]' * (prefix == 'PL')}\d*", code))


def _ruff_codes(check: kinds.Check) -> list[str]:
    if isinstance(check, kinds.Length):
        return ["E501"] if check.of == "line" else []
    items = (*check.forbid, *check.require) if isinstance(check, kinds.Code) else ()
    return list(filter(None, map(_ruff_code, items)))


def _ruff_code(item: str) -> str | None:
    if item.endswith("docstrings>"):
        return "D103"
    return "ANN201" if item.endswith(("type-hints>", "-types>")) else _RUFF_CODES.get(item)


def _lifted_by_ruff(tree: Load, path: str) -> Iterator[str]:
    """The beginnings of the codes that `per-file-ignores` lists for the file."""
    for folder, text in _settings(tree, path, _RUFF_SETTINGS):
        for glob, codes in _ignores(text):
            if files.is_glob(glob) and files.matches((glob,), path.removeprefix(folder)):
                yield from codes


@lru_cache(maxsize=32)
def _ruff_table(text: str) -> dict[str, Any]:
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return {}
    return _table(_table(data, "tool"), "ruff") or data


@lru_cache(maxsize=32)
def _ignores(text: str) -> list[tuple[str, list[str]]]:
    ruff = _ruff_table(text)
    tables = (
        _table(one, f"{more}per-file-ignores") for one in (ruff, _table(ruff, "lint")) for more in ("", "extend-")
    )
    listed = (item for table in tables for item in table.items() if isinstance(item[1], list))
    return [(glob, [str(code) for code in codes if code]) for glob, codes in listed]


def _table(data: dict[str, Any], key: str) -> dict[str, Any]:
    return found if isinstance(found := data.get(key), dict) else {}
