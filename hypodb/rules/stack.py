"""Which programming language a part of an instruction file is about."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

Family = tuple[str, ...]

_SHORTEST = 1200
"""The characters below which a file says too little to tell."""
_CUES: dict[Family, str] = {
    ("python",): r"python3?|pytest|ruff|mypy|pyright|flake8|pep[ -]?8|pyproject|pydantic|django|fastapi|uv run|\.pyi?",
    ("javascript", "typescript"): (
        r"typescript|javascript|[jt]sx|eslint|prettier|biome|vitest|jest|tsconfig|[jt]sdoc|pnpm|npm|yarn|react"
        r"|\.[cm]?[jt]s|```[jt]s"
    ),
    ("go",): r"golang(?:ci)?|gofu?mp?t|goimports|go (?:test|build|vet|mod|run)|\.go|```go",
    ("rust",): r"rust(?:fmt)?|cargo|clippy|crates?|\.rs",
    ("ruby",): r"ruby|rails|rubocop|rspec|gemfile|\.rb",
    ("java", "kotlin"): r"java|kotlin|gradlew?|maven|mvnw?|junit|\.kt",
    ("csharp",): r"csharp|dotnet|xunit|\.cs(?:proj)?",
    ("swift",): r"swift(?:ui|lint|format)?|xcodebuild",
    ("php",): r"php(?:unit|stan)?|laravel",
    ("dart",): r"dart|flutter",
    ("elixir",): r"elixir|\.exs?",
    ("c", "cpp"): r"cmake|clang-format|\.[ch]pp|```cpp",
}
_NAMES: dict[str, Family] = {
    **{name: (name,) for name in ("python", "go", "rust", "ruby", "java", "kotlin", "csharp", "swift", "php", "dart")},
    **dict.fromkeys(("javascript", "typescript"), ("javascript", "typescript")),
    "golang": ("go",),
}
_GENERAL_WORDS = r"mdc?|instructions|rules|style|guide(?:lines)?|cod(?:e|ing)|conventions|standards|best|practices"


@dataclass
class _Section:
    row: int
    level: int
    parent: "_Section | None" = None
    votes: Counter[Family] = field(default_factory=Counter)
    """For each family, the lines in the section and its subsections that mention it."""


class Stack:
    def __init__(self, lines: Sequence[str], path: str) -> None:
        self._lines, self._named = lines, _named_by(path)

    def languages_at(self, row: int) -> Family:
        """Those that the file is named after, or of the nearest section that is clearly about one, or of most lines.

        A section or a file needs several lines, so that a passing mention changes no check.
        """
        if self._named or not self._sections:
            return self._named
        section = self._sections[bisect_right(self._sections, row, key=lambda one: one.row) - 1]
        while section.parent:
            if family := _leader(section.votes, least=3, share=0.75):
                return family
            section = section.parent
        return _leader(section.votes, least=5, share=0.6)

    @cached_property
    def _sections(self) -> list[_Section]:
        if sum(map(len, self._lines)) < _SHORTEST:
            return []
        cues = {family: re.compile(rf"(?:\b|(?=[.`]))(?:{cue})\b") for family, cue in _CUES.items()}
        sections, fenced = [_Section(-1, 0)], False
        for row, line in enumerate(self._lines):
            fenced ^= line.lstrip().startswith(("```", "~~~"))
            if not fenced and (heading := re.match(r"(#{1,6}) ", line)):
                sections.append(_opened(row, len(heading[1]), sections[-1]))
            _vote(sections[-1], [family for family, cue in cues.items() if cue.search(line[:1000].lower())])
        return sections


def _named_by(path: str) -> Family:
    """As `java-style.md` is."""
    words = re.findall(rf"\b(?!(?:{_GENERAL_WORDS})\b)\w+", path.rpartition("/")[2].lower().replace("_", " "))
    return _NAMES.get(words[0], ()) if len(words) == 1 else ()


def _opened(row: int, level: int, previous: _Section) -> _Section:
    while previous.parent and previous.level >= level:
        previous = previous.parent
    return _Section(row, level, previous)


def _vote(section: _Section | None, families: list[Family]) -> None:
    while section and families:
        section.votes.update(families)
        section = section.parent


def _leader(votes: Counter[Family], least: int, share: float) -> Family:
    return next((family for family, count in votes.items() if count >= max(least, share * votes.total())), ())
