"""What a rule for code is not meant for, though its author did not say so."""

import re
from functools import lru_cache

from hypodb.checks import files
from hypodb.checks.code.source import Source
from hypodb.checks.kinds import Check

_SIGNATURES = r"<.*(?:docstrings|type-hints|return-types)>"
_ABORTS = r"\.(?:unwrap|expect)\(\)|panic(?:!|\(\))?|unreachable!|assert|<non-null-assertion>"
_PRINTS = r"print\(\)|console\b.*|e?println!|fmt\.Print.*|System\.out.*|puts|<debug-print>"
_MODULE_FORMS = r"<(?:commonjs|default-export|relative-import|parent-import|import-extensions|inline-import)>"
_SILENCED = (
    r"noqa|(?:eslint|oxlint)-disable|biome-ignore|nolint|(?:pylint|rubocop|swiftlint): ?disable|\[(?:allow|expect)\("
)
_DIRECTIVES = r"#|/|@ts-|\w+-(?:disable|ignore)|<(?:suppression|comment|secret)>"


def spares_tests(item: str) -> bool:
    """Tests are seldom typed or documented, and stopping short is how they fail."""
    return bool(re.fullmatch(f"{_SIGNATURES}|{_ABORTS}", item))


def spares_scripts(item: str) -> bool:
    """An example or a script prints, and stands outside the package and its imports."""
    return spares_tests(item) or bool(re.fullmatch(f"{_PRINTS}|{_MODULE_FORMS}", item))


def can_be_silenced(item: str) -> bool:
    return not re.match(_DIRECTIVES, item)


@lru_cache(maxsize=4096)
def names_tests(check: Check) -> bool:
    return "<tests>" in check.paths or any(map(files.is_test, _samples(check)))


@lru_cache(maxsize=4096)
def names_scripts(check: Check) -> bool:
    return "shell" in check.languages or any(map(files.is_beside_source, _samples(check)))


def _samples(check: Check) -> list[str]:
    """For each glob of the check, a file and a folder that it might stand for."""
    return [glob.replace("*", "x") + end for glob in (*check.paths, *check.scope) for end in ("", "/x")]


def is_spared(check: Check, path: str, *, tests: bool, scripts: bool) -> bool:
    """A rule that names such files, or stands in their folder, does mean them."""
    if files.is_test(path):
        return tests and not names_tests(check)
    return scripts and files.is_beside_source(path) and not names_scripts(check)


def logs_traceback(source: Source, line: int) -> bool:
    """`logger.error(..., exc_info=True)` writes the same record as `logger.exception`."""
    calls = (source.of(node) for node in source.nodes("call") if source.line_at(node.start_byte) == line)
    return any(re.search(r"\bexc_info=(?!False|None)", call) for call in calls)


def is_silenced(source: Source, line: int) -> bool:
    """A linter is told to allow the line, on the line itself or on one of its own above."""
    own, above = source.lines[line - 1], source.lines[line - 2] if line > 1 else ""
    return bool(re.search(_SILENCED, own) or (re.match(r"\s*(?:\{?/[/*]|#)", above) and re.search(_SILENCED, above)))
