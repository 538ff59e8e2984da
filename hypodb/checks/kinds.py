"""The kinds of check. Each is plain data: the fields here are the keys that a user writes."""

# ruff: noqa: RUF009
# The functions that give the defaults only wrap `field`.

from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import ClassVar

from hypodb.checks import vocabulary

Strings = tuple[str, ...]


def _strings(*, names: Collection[str] = (), choices: Collection[str] = ()) -> Strings:
    """A list whose items are one of `choices`, or else any literal or one of `names`."""
    return field(default=(), metadata={"names": names, "choices": choices})


def _choice(default: str, *others: str) -> str:
    return field(default=default, metadata={"choices": (default, *others)})


def _pattern() -> str:
    return field(default="", metadata={"pattern": True})


@dataclass(frozen=True, kw_only=True)
class Check:
    """A rule made mechanical. The four lists say which files it is about; an empty list does not narrow them."""

    kind: ClassVar[str]
    needs: ClassVar[tuple[Strings, ...]] = ()
    """Groups of fields. Without one field of each group the check would say nothing."""

    scope: Strings = _strings()
    paths: Strings = _strings(names=vocabulary.FILE_SETS)
    except_paths: Strings = _strings(names=vocabulary.FILE_SETS)
    languages: Strings = _strings(choices=vocabulary.EXTENSIONS)
    unless: str = ""
    """An exception that no episode shows, in words. The check then blames no work, and only compares paired trials."""
    needs_task: bool = False
    """The rule has a condition that the check leaves out. It is used only in trials of tasks that list the rule."""

    def __post_init__(self) -> None:
        # Every list is a set in meaning, so equal meanings must compare equal however they were written.
        for item in fields(self):
            value = getattr(self, item.name)
            if isinstance(value, tuple) and len(value) > 1:
                object.__setattr__(self, item.name, tuple(sorted(set(value), key=str)))


@dataclass(frozen=True, kw_only=True)
class Command(Check):
    kind = "command"
    needs = (("forbid",),)
    forbid: Strings = _strings(names=vocabulary.ACTIVITIES)
    prefer: Strings = _strings()


@dataclass(frozen=True, kw_only=True)
class MustRun(Check):
    kind = "must-run"
    needs = (("commands",),)
    commands: Strings = _strings(names=vocabulary.ACTIVITIES)
    when: str = _choice("after-edit", "before-edit", "before-commit", "before-push", "before-pull-request")
    before: Strings = _strings(names=vocabulary.ACTIVITIES)
    """Commands that these must come before. It takes the place of `when`."""
    any_of: bool = False


@dataclass(frozen=True, kw_only=True)
class MustRead(Check):
    kind = "must-read"
    needs = (("files",),)
    files: Strings = _strings()
    when: str = _choice("before-edit", "before-commit", "before-push", "before-pull-request")
    before: Strings = _strings(names=vocabulary.ACTIVITIES)
    """Commands that the reading must come before. It takes the place of `when`."""


@dataclass(frozen=True, kw_only=True)
class ProtectedPath(Check):
    kind = "protected-path"
    needs = (("paths",),)
    action: str = _choice("change", "hand-edit", "modify", "create", "delete", "commit", "read")


@dataclass(frozen=True, kw_only=True)
class PairedPaths(Check):
    kind = "paired-paths"
    needs = (("requires",),)
    requires: Strings = _strings(names=vocabulary.FILE_SETS)
    changes: Strings = _strings(choices=("feature", "fix", "breaking", "new-file", "dependency"))

    @property
    def declared(self) -> Strings:
        """The changes that a commit's message shows, and its edits do not."""
        return tuple(one for one in self.changes if one not in ("new-file", "dependency"))


@dataclass(frozen=True, kw_only=True)
class Code(Check):
    kind = "code"
    needs = (("forbid", "require"),)
    forbid: Strings = _strings(names=vocabulary.BANNED_CONSTRUCTS)
    prefer: Strings = _strings()
    require: Strings = _strings(choices=vocabulary.REQUIRED_CONSTRUCTS)
    within: str = _choice("anywhere", "exception-handler", "async-function", "file-with-preferred")
    unless_commented: bool = False


@dataclass(frozen=True, kw_only=True)
class Argument(Check):
    kind = "argument"
    needs = (("calls",), ("name",))
    calls: Strings = _strings()
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class AddedLines(Check):
    kind = "added-lines"
    needs = (("forbid_pattern",),)
    forbid_pattern: str = _pattern()
    prefer_pattern: str = _pattern()
    look_in: str = _choice("text", "code", "comments")


@dataclass(frozen=True, kw_only=True)
class Length(Check):
    kind = "length"
    needs = (("max",),)
    of: str = _choice("line", "function", "file", "parameters", "nesting")
    max: int = 0


@dataclass(frozen=True, kw_only=True)
class Naming(Check):
    kind = "naming"
    needs = (("case",), ("of",))
    of: Strings = _strings(choices=("files", "functions", "variables", "classes", "constants", "components", "types"))
    case: str = _choice("", *vocabulary.CASES)


@dataclass(frozen=True, kw_only=True)
class NewFiles(Check):
    kind = "new-files"
    needs = (("must_match", "must_contain", "beside_source"),)
    must_match: Strings = _strings()
    must_contain: str = ""
    beside_source: bool = False


@dataclass(frozen=True, kw_only=True)
class NoNewDependency(Check):
    kind = "no-new-dependency"
    runtime_only: bool = False


@dataclass(frozen=True, kw_only=True)
class CommitMessage(Check):
    kind = "commit-message"
    needs = (
        ("require", "forbid", "types", "scopes", "max_subject", "max_body_line", "require_pattern", "forbid_pattern"),
    )
    of: str = _choice("commit", "pull-request")
    """A pull request's title and description are read as a subject and a body."""
    require: Strings = _strings(names=vocabulary.REQUIRED_IN_MESSAGES)
    forbid: Strings = _strings(names=vocabulary.BANNED_IN_MESSAGES)
    types: Strings = _strings()
    scopes: Strings = _strings()
    max_subject: int = 0
    max_body_line: int = 0
    require_pattern: str = _pattern()
    forbid_pattern: str = _pattern()


@dataclass(frozen=True, kw_only=True)
class Branch(Check):
    kind = "branch"
    needs = (("forbid", "must_match"),)
    forbid: Strings = _strings()
    must_match: Strings = _strings()
    action: str = _choice("commit", "push", "pull-request")


@dataclass(frozen=True, kw_only=True)
class Expected(Check):
    """One of these things is done. Any work would be an occasion for that, so a task must say which is."""

    kind = "expected"
    needs = (("commands", "changes", "code"), ("needs_task",))
    commands: Strings = _strings(names=vocabulary.ACTIVITIES)
    changes: Strings = _strings(names=vocabulary.FILE_SETS)
    code: Strings = _strings()


@dataclass(frozen=True, kw_only=True)
class All(Check):
    kind = "all"
    needs = (("checks",),)
    checks: tuple[Check, ...] = ()


KINDS: tuple[type[Check], ...] = (
    Command,
    MustRun,
    MustRead,
    ProtectedPath,
    PairedPaths,
    Code,
    Argument,
    AddedLines,
    Length,
    Naming,
    NewFiles,
    NoNewDependency,
    CommitMessage,
    Branch,
    Expected,
    All,
)
CONTENT = (Code, Argument, AddedLines, Length, Naming)
"""The kinds that judge what is written in a file."""


def parts(check: Check) -> tuple[Check, ...]:
    """The single checks that a check is made of."""
    return tuple(part for inner in check.checks for part in parts(inner)) if isinstance(check, All) else (check,)


def excusing(check: Check, unless: str) -> Check:
    """The same check with that exception in each part."""
    if isinstance(check, All):
        return replace(check, checks=tuple(excusing(part, unless) for part in check.checks))
    return replace(check, unless=unless)


def unconditional(check: Check) -> Check:
    """The same check for work in which the rule's condition is known to hold, and its exception is weighed apart."""
    if isinstance(check, All):
        return replace(check, checks=tuple(map(unconditional, check.checks)))
    return replace(check, unless="", needs_task=False)
